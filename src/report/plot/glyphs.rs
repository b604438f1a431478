//! The outlines of letters, as shaded pixels.

use std::sync::LazyLock;

use ab_glyph::FontVec;

use super::font::Font;
use super::sheet::Point;

/// Where Linux, macOS and Windows keep a font with Chinese, Japanese and Korean.
const SYSTEM_FONTS: [&str; 9] = [
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    r"C:\Windows\Fonts\msyh.ttc",
    r"C:\Windows\Fonts\simsun.ttc",
];
/// The file is read only when the built-in font lacks a letter.
static SYSTEM_FONT: LazyLock<Option<FontVec>> = LazyLock::new(|| {
    SYSTEM_FONTS.iter().find_map(|path| FontVec::try_from_vec(std::fs::read(path).ok()?).ok())
});

/// A function that takes a pixel and the share of it that is covered.
type Shade<'a> = &'a mut dyn FnMut(i32, i32, f32);

/// Shades a line of text whose baseline starts at `(x, y)`.
pub fn write(text: &str, font: Font, (mut x, y): Point, shade: Shade) {
    for letter in text.chars() {
        let (at, advance) = ((x, y), font.advance(letter));
        let is_drawn = glyph(font.face(), letter, font.size, at, shade)
            || advance == 0.0
            || SYSTEM_FONT.as_ref().is_some_and(|face| glyph(face, letter, font.size, at, shade));
        if !is_drawn {
            code_point(letter, font, at, shade);
        }
        x += advance;
    }
}

/// Returns whether the face has the letter.
fn glyph(face: &impl ab_glyph::Font, letter: char, em: f64, at: Point, shade: Shade) -> bool {
    let id = face.glyph_id(letter);
    let height = em as f32 * face.height_unscaled() / face.units_per_em().unwrap_or(1.0);
    let glyph = id.with_scale_and_position(height, (at.0 as f32, at.1 as f32));
    if let Some(outline) = face.outline_glyph(glyph).filter(|_| id.0 != 0) {
        let (left, top) = (outline.px_bounds().min.x as i32, outline.px_bounds().min.y as i32);
        outline.draw(|x, y, cover| shade(left + x as i32, top + y as i32, cover));
    }
    id.0 != 0
}

/// A letter that no font has is shown as its number in two rows, so that names still differ.
fn code_point(letter: char, font: Font, (x, baseline): Point, shade: Shade) {
    let code = u32::from(letter);
    let digits = if code > 0xffff { format!("{code:06X}") } else { format!("{code:04X}") };
    let (em, columns) = (font.size, digits.len() / 2);
    let step = 0.8 * em / columns as f64;
    for (index, digit) in digits.chars().enumerate() {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        let at = (x + 0.1 * em + column * step, baseline + (0.55 * row - 0.4) * em);
        glyph(font.face(), digit, 1.5 * step, at, shade);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_that_no_font_has_are_visible_and_distinct() {
        // Unicode never assigns these two, so no system font has them either.
        let [one, other] = ["\u{fdd0}", "\u{fdd1}"].map(|text| {
            let mut pixels = Vec::new();
            write(text, Font::BODY, (0.0, 0.0), &mut |x, y, cover| pixels.push((x, y, cover)));
            pixels
        });
        assert!(!one.is_empty() && !other.is_empty() && one != other);
    }
}
