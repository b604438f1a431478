//! The boxes and arrows of which diagrams are made.

use plotters::prelude::{DrawingBackend, RGBColor};

use super::colour;
use super::font::Font;
use super::sheet::{Point, Sheet};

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
