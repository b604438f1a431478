//! Painting a drawing as PNG.
//!
//! Plotters' bitmaps leave thick lines jagged, space letters unevenly and know one font at a time,
//! so strokes and glyphs reach them as shaded pixels.

use std::sync::LazyLock;

use ab_glyph::FontVec;
use plotters::prelude::{BitMapBackend, DrawingBackend};
use plotters::style::{Color, RGBAColor};

use super::drawing::{Drawing, Point, SCALE, Shape, units};
use super::font::{Align, Font};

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
/// Read only when the built-in font lacks a letter.
static SYSTEM_FONT: LazyLock<Option<FontVec>> = LazyLock::new(|| {
    SYSTEM_FONTS.iter().find_map(|path| FontVec::try_from_vec(std::fs::read(path).ok()?).ok())
});

/// From the middle of the small letters down to the baseline, in ems.
const BASELINE: f64 = 0.27;
/// 96 CSS pixels to the inch.
const PIXELS_A_METRE: f64 = 96.0 / 0.0254;
const IN_MEMORY: &str = "memory takes any picture";

impl Drawing {
    pub fn png(&self) -> Vec<u8> {
        let (width, height) = self.size_in_units();
        let mut pixels = vec![255; 3 * width as usize * height as usize];
        let mut bitmap = Bitmap(BitMapBackend::with_buffer(&mut pixels, (width, height)));
        self.shapes.iter().for_each(|shape| bitmap.paint(shape));
        drop(bitmap);

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        let density = (SCALE * PIXELS_A_METRE) as u32;
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
        encoder.write_header().and_then(|mut png| png.write_image_data(&pixels)).expect(IN_MEMORY);
        file
    }
}

struct Bitmap<'a>(BitMapBackend<'a>);

/// Where a line of text starts, and which way it runs.
#[derive(Clone, Copy)]
struct Pen {
    origin: (i32, i32),
    font: Font,
}

impl Bitmap<'_> {
    fn paint(&mut self, shape: &Shape) {
        match shape {
            Shape::Block { from, to, colour } => {
                self.0.draw_rect(units(*from), units(*to), colour, true).expect(IN_MEMORY);
            }
            Shape::Area { points, colour } => {
                self.0.fill_polygon(points.iter().copied().map(units), colour).expect(IN_MEMORY);
            }
            Shape::Line { points, width, colour } => {
                for ends in points.windows(2) {
                    self.stroke(ends[0], ends[1], width / 2.0, colour.to_rgba());
                }
            }
            Shape::Dot { at, radius, colour } => self.stroke(*at, *at, *radius, *colour),
            Shape::Text { at, text, font } => self.text(*at, text, *font, || SYSTEM_FONT.as_ref()),
        }
    }

    fn shade(&mut self, pixel: (i32, i32), colour: RGBAColor, cover: f64) {
        if cover > 0.0 {
            let colour = colour.mix(cover.min(1.0)).to_backend_color();
            self.0.draw_pixel(pixel, colour).expect(IN_MEMORY);
        }
    }

    /// Shades all that lies within `radius` of a segment.
    fn stroke(&mut self, from: Point, to: Point, radius: f64, colour: RGBAColor) {
        let (from, to, radius) = (units(from), units(to), radius * SCALE);
        let (run, rise) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let (squared, reach) = ((run * run + rise * rise).max(1.0), radius.ceil() as i32);
        for y in from.1.min(to.1) - reach..from.1.max(to.1) + reach {
            for x in from.0.min(to.0) - reach..from.0.max(to.0) + reach {
                let (across, down) = (f64::from(x - from.0) + 0.5, f64::from(y - from.1) + 0.5);
                let along = ((across * run + down * rise) / squared).clamp(0.0, 1.0);
                let (across, down) = (across - along * run, down - along * rise);
                self.shade((x, y), colour, radius + 0.5 - (across * across + down * down).sqrt());
            }
        }
    }

    fn text(&mut self, at: Point, text: &str, font: Font, spare: fn() -> Option<&'static FontVec>) {
        let font = Font { size: font.size * SCALE, ..font };
        let pen = Pen { origin: units(at), font };
        let mut x = match font.align {
            Align::Start => 0.0,
            Align::Middle => -font.width(text) / 2.0,
            Align::End => -font.width(text),
        };
        for letter in text.chars() {
            let (at, advance) = ((x, (BASELINE * font.size).round()), font.advance(letter));
            let is_drawn = self.glyph(pen, at, font.face(), letter)
                || advance == 0.0
                || spare().is_some_and(|face| self.glyph(pen, at, face, letter));
            if !is_drawn {
                self.code_point(pen, at, letter);
            }
            x += advance;
        }
    }

    /// Says whether the face has the letter.
    fn glyph(&mut self, pen: Pen, at: Point, face: &impl ab_glyph::Font, letter: char) -> bool {
        let id = face.glyph_id(letter);
        let height =
            pen.font.size as f32 * face.height_unscaled() / face.units_per_em().unwrap_or(1.0);
        let glyph = id.with_scale_and_position(height, (at.0 as f32, at.1 as f32));
        if let Some(outline) = face.outline_glyph(glyph).filter(|_| id.0 != 0) {
            let (corner, (left, top)) = (outline.px_bounds().min, pen.origin);
            outline.draw(|x, y, cover| {
                let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                let pixel =
                    if pen.font.is_turned { (left + y, top - x) } else { (left + x, top + y) };
                self.shade(pixel, pen.font.colour.to_rgba(), cover.into());
            });
        }
        id.0 != 0
    }

    /// A letter that no font has, as its number in two rows, so that names still differ.
    fn code_point(&mut self, pen: Pen, (x, baseline): Point, letter: char) {
        let code = u32::from(letter);
        let digits = if code > 0xffff { format!("{code:06X}") } else { format!("{code:04X}") };
        let (em, across) = (pen.font.size, digits.len() / 2);
        let step = 0.8 * em / across as f64;
        let small = Pen { font: Font { size: (1.5 * step).min(0.6 * em), ..pen.font }, ..pen };
        for (place, digit) in digits.chars().enumerate() {
            let (column, row) = ((place % across) as f64, (place / across) as f64);
            let at = (x + 0.1 * em + column * step, baseline + (0.55 * row - 0.4) * em);
            self.glyph(small, at, pen.font.face(), digit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted_with_no_system_font(text: &str) -> Vec<u8> {
        let mut pixels = vec![255; 3 * 80 * 40];
        let mut bitmap = Bitmap(BitMapBackend::with_buffer(&mut pixels, (80, 40)));
        bitmap.text((2.0, 10.0), text, Font::BODY, || None);
        drop(bitmap);
        pixels
    }

    #[test]
    fn letters_that_no_font_has_are_visible_and_distinct() {
        let [blank, one, other] = [" ", "玩", "家"].map(painted_with_no_system_font);
        assert!(one != blank && other != blank && one != other);
    }
}
