//! The boxes and arrows of which diagrams are made.

use plotters::prelude::{DrawingBackend, RGBColor};

use super::font::Font;
use super::sheet::{MARGIN, Point, Sheet};
use super::{PAGE_WIDTH, colour};

pub const PADDING: f64 = 8.0;
pub const MOST_LINES: usize = 6;
pub const SMALL: Font = Font { size: 11.0, ..Font::BODY };

/// Adds a dark box, where a diagram starts or breaks off.
pub fn terminal(sheet: &mut Sheet<impl DrawingBackend>, (left, right): (f64, f64), words: &str) {
    let top = sheet.height;
    sheet.block((left, top), (right, top + 28.0), colour::INK);
    let font = Font { colour: colour::WHITE, ..Font::BOLD.centred() };
    sheet.text(((left + right) / 2.0, top + 15.0), words, font);
    sheet.height += 28.0;
}

/// Whether a diagram must be a single column of cards, as on a phone.
pub fn is_narrow(sheet: &Sheet<impl DrawingBackend>) -> bool {
    sheet.width < PAGE_WIDTH
}

/// Adds a box as wide as the sheet, with some paragraphs. An arrow with a note may lead down to it.
pub fn card(
    sheet: &mut Sheet<impl DrawingBackend>,
    way_in: Option<&str>,
    colour: RGBColor,
    paragraphs: &[(&str, Font)],
) {
    const GAP: f64 = 22.0;
    let (sides, above) = ((MARGIN, sheet.width - MARGIN), sheet.height);
    let top = above + if way_in.is_some() { GAP } else { PADDING };
    if let Some(note) = way_in {
        arrow(sheet, (sides.0 + 2.0 * PADDING, above), (sides.0 + 2.0 * PADDING, top));
        sheet.text((sides.0 + 3.0 * PADDING, above + GAP / 2.0 - 1.0), note, Font::NOTE);
    }
    let wrapped = |&(text, font): &(&str, Font)| {
        (font.wrap(text, sides.1 - sides.0 - 2.0 * PADDING, MOST_LINES), font)
    };
    let paragraphs: Vec<_> =
        paragraphs.iter().filter(|(text, _)| !text.is_empty()).map(wrapped).collect();
    sheet.height = top
        + 2.0 * PADDING
        + paragraphs.iter().map(|(lines, font)| font.height(lines)).sum::<f64>();
    frame(sheet, sides, (top, sheet.height), 0.0, colour);
    paragraphs
        .iter()
        .fold(top + PADDING, |y, (lines, font)| sheet.lines((sides.0 + PADDING, y), lines, *font));
}

/// Draws a box. Sides that come to a point `tip` deep mark a question.
pub fn frame(
    sheet: &Sheet<impl DrawingBackend>,
    (left, right): (f64, f64),
    (top, bottom): (f64, f64),
    tip: f64,
    colour: RGBColor,
) {
    let middle = top.midpoint(bottom);
    let outline = [
        (left, middle),
        (left + tip, top),
        (right - tip, top),
        (right, middle),
        (right - tip, bottom),
        (left + tip, bottom),
        (left, middle),
    ];
    sheet.polygon(&outline, colour::tint(colour, 0.12));
    sheet.line(&outline, colour);
}

/// An arrow runs straight down, or straight to the right.
pub fn arrow(sheet: &Sheet<impl DrawingBackend>, from: Point, (x, y): Point) {
    let head = if from.0 == x { [(-4.0, -7.0), (4.0, -7.0)] } else { [(-7.0, -4.0), (-7.0, 4.0)] };
    sheet.line(&[from, (x, y)], colour::MUTED);
    let barbs = head.map(|(dx, dy)| (x + dx, y + dy));
    sheet.polygon(&[barbs[0], (x, y), barbs[1]], colour::MUTED);
}
