//! Measuring and fitting text. Only the built-in font counts, so a layout is the same everywhere.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef};
use plotters::style::RGBColor;
use unicode_width::UnicodeWidthChar;

use super::drawing::colour;
use crate::report::words::one_line;

#[derive(Clone, Copy)]
pub struct Font {
    /// The em, in pixels.
    pub size: f64,
    pub is_bold: bool,
    pub colour: RGBColor,
    pub align: Align,
    /// Whether it reads upwards.
    pub is_turned: bool,
}

#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Font {
    pub const BODY: Self = Self {
        size: 12.0,
        is_bold: false,
        colour: colour::INK,
        align: Align::Start,
        is_turned: false,
    };
    pub const BOLD: Self = Self { is_bold: true, ..Self::BODY };
    pub const TITLE: Self = Self { size: 15.0, ..Self::BOLD };
    pub const NOTE: Self = Self { size: 11.0, colour: colour::MUTED, ..Self::BODY };

    pub fn centred(self) -> Self {
        Self { align: Align::Middle, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: Align::End, ..self }
    }

    pub fn turned(self) -> Self {
        Self { is_turned: true, ..self }
    }

    pub fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub fn line_height(self) -> f64 {
        (self.size * 1.35).round()
    }

    pub fn face(self) -> &'static FontRef<'static> {
        static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
            [dejavu::sans::regular(), dejavu::sans::bold()]
                .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is sound"))
        });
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

    /// How many bytes of these letters fit.
    fn fitting(self, letters: impl Iterator<Item = char>, mut room: f64) -> usize {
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
        let (head, tail) =
            (self.fitting(text.chars(), half), self.fitting(text.chars().rev(), half));
        format!("{}…{}", &text[..head], &text[text.len() - tail..])
    }

    /// Breaks at spaces where it can. The last line allowed is shortened to hold the rest.
    pub fn wrap(self, text: &str, room: f64, most_lines: usize) -> Vec<String> {
        let text = one_line(text);
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while self.width(rest) > room && lines.len() + 1 < most_lines {
            let fits = &rest[..self.fitting(rest.chars(), room)];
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
