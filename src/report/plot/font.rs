//! Measuring and fitting text. Only the built-in font counts, so a layout is the same everywhere.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontStyle, RGBColor, TextStyle, register_font};
use unicode_width::UnicodeWidthChar;

use super::colour;
use super::sheet::SCALE;
use crate::report::words::one_line;

/// Verdana is as wide as the font that the layout was measured in.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// Plotters divides every font size by this.
pub const SIZE_TO_EM: f64 = 1.24;

/// The regular and the bold face. Plotters is given them too, since it measures legends.
static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    let faces =
        [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())];
    faces.map(|(style, bytes)| {
        let face =
            register_font(FAMILY, style, bytes).ok().and(FontRef::try_from_slice(bytes).ok());
        face.expect("the built-in font is sound")
    })
});

#[derive(Clone, Copy)]
pub struct Font {
    /// The em, in pixels.
    pub size: f64,
    pub is_bold: bool,
    pub colour: RGBColor,
    pub align: HPos,
}

impl Font {
    pub const BODY: Self =
        Self { size: 12.0, is_bold: false, colour: colour::INK, align: HPos::Left };
    pub const BOLD: Self = Self { is_bold: true, ..Self::BODY };
    pub const TITLE: Self = Self { size: 15.0, ..Self::BOLD };
    pub const NOTE: Self = Self { size: 11.0, colour: colour::MUTED, ..Self::BODY };

    pub fn centred(self) -> Self {
        Self { align: HPos::Center, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: HPos::Right, ..self }
    }

    pub fn style(self) -> TextStyle<'static> {
        LazyLock::force(&FACES);
        let weight = if self.is_bold { FontStyle::Bold } else { FontStyle::Normal };
        let font = FontDesc::new(FAMILY.into(), self.size * SCALE * SIZE_TO_EM, weight);
        font.color(&self.colour).pos(Pos::new(self.align, VPos::Center))
    }

    pub fn line_height(self) -> f64 {
        (self.size * 1.35).round()
    }

    pub fn height(self, lines: &[String]) -> f64 {
        lines.len() as f64 * self.line_height()
    }

    pub fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.is_bold)]
    }

    /// A letter that the font lacks gets a whole em, as a Chinese character needs.
    pub fn advance(self, letter: char) -> f64 {
        let (face, glyph) = (self.face(), self.face().glyph_id(letter));
        let ems = match (glyph.0, letter.width()) {
            (0, Some(0)) => 0.0,
            (0, _) => 1.0,
            _ => face.h_advance_unscaled(glyph) / face.units_per_em().unwrap_or(1.0),
        };
        self.size * f64::from(ems)
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn widest<T: AsRef<str>>(self, texts: impl IntoIterator<Item = T>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    fn bytes_that_fit(self, letters: impl Iterator<Item = char>, mut room: f64) -> usize {
        let fits = |&letter: &char| {
            room -= self.advance(letter);
            room >= 0.0
        };
        letters.take_while(fits).map(char::len_utf8).sum()
    }

    /// Cuts out the middle of what is too wide, since names that are alike differ at an end.
    pub fn shorten(self, text: &str, room: f64) -> String {
        let text = one_line(text);
        if self.width(&text) <= room {
            return text;
        }
        let half = (room - self.advance('…')) / 2.0;
        let head = self.bytes_that_fit(text.chars(), half);
        let tail = self.bytes_that_fit(text.chars().rev(), half);
        format!("{}…{}", &text[..head], &text[text.len() - tail..])
    }

    /// Lines break at spaces where they can. The last line allowed is shortened to hold the rest.
    pub fn wrap(self, text: &str, room: f64, most_lines: usize) -> Vec<String> {
        let text = one_line(text);
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while self.width(rest) > room && lines.len() + 1 < most_lines {
            let fits = &rest[..self.bytes_that_fit(rest.chars(), room)];
            let gap = fits.rfind(' ').or_else(|| fits.rfind([',', '-']));
            let (line, after) = rest.split_at(gap.map_or(fits.len(), |gap| gap + 1));
            lines.push(line.trim_end().into());
            rest = after.trim_start();
        }
        lines.extend((!rest.is_empty()).then(|| self.shorten(rest, room)));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitted_text_stays_within_its_room() {
        let font = Font::BODY;
        assert_eq!(font.width("玩家"), 24.0);
        assert_eq!(font.shorten("一二三四五六七八", 60.0), "一二…七八");
        assert_eq!(font.wrap("one two three", 60.0, 3), ["one two", "three"]);
        let lines = font.wrap(&"W".repeat(100), 60.0, 3);
        assert!(lines.len() == 3 && font.widest(&lines) <= 60.0);
    }
}
