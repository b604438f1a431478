//! The boxes and arrows of which diagrams are made.

use plotters::style::RGBColor;

use super::drawing::{Drawing, Point, colour};
use super::font::Font;

pub const PADDING: f64 = 8.0;
pub const MOST_LINES: usize = 6;
pub const SMALL: Font = Font { size: 11.0, ..Font::BODY };

/// The height of some lines of text.
pub fn tall(lines: &[String], font: Font) -> f64 {
    lines.len() as f64 * font.line_height()
}

/// A dark box at the foot of the drawing so far, where a diagram starts or breaks off.
pub fn terminal(drawing: &mut Drawing, (left, right): (f64, f64), words: &str) {
    let top = drawing.height;
    drawing.block((left, top), (right, top + 28.0), colour::INK);
    let font = Font::BOLD.centred().coloured(colour::WHITE);
    drawing.text(((left + right) / 2.0, top + 15.0), words, font);
    drawing.height += 28.0;
}

/// A box. Sides that come to a point `tip` deep mark a question.
pub fn frame(
    drawing: &mut Drawing,
    (left, right): (f64, f64),
    top: f64,
    height: f64,
    tip: f64,
    colour: RGBColor,
) {
    let (middle, bottom) = (top + height / 2.0, top + height);
    let outline = vec![
        (left, middle),
        (left + tip, top),
        (right - tip, top),
        (right, middle),
        (right - tip, bottom),
        (left + tip, bottom),
        (left, middle),
    ];
    drawing.area(outline.clone(), colour::tint(colour, 0.12));
    drawing.line(outline, 1.0, colour);
}

/// Straight down, or straight to the right.
pub fn arrow(drawing: &mut Drawing, from: Point, (x, y): Point) {
    let head = if from.0 == x { [(-4.0, -7.0), (4.0, -7.0)] } else { [(-7.0, -4.0), (-7.0, 4.0)] };
    drawing.line([from, (x, y)], 1.0, colour::MUTED);
    let barbs = head.map(|(across, down)| (x + across, y + down));
    drawing.area(vec![barbs[0], (x, y), barbs[1]], colour::MUTED);
}
