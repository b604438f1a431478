//! Win rates or effects as a table of colours.

use plotters::style::RGBColor;

use super::drawing::{Drawing, MARGIN, colour};
use super::font::Font;
use super::{Plot, labels};
use crate::report::words::per_cent;

/// The share of the width that a label may take.
const LABEL_SHARE: f64 = 0.42;
const WIDEST_CELL: f64 = 160.0;
const KEY_WIDTH: f64 = 240.0;

pub struct Matrix {
    pub title: String,
    pub note: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub cells: Vec<Vec<Option<Cell>>>,
    /// The labels along the scale of colours.
    pub key: [String; 5],
    pub shows_figures: bool,
}

pub struct Cell {
    /// From -1 to 1.
    pub lean: f64,
    /// For a wide cell, and for a narrow one.
    pub figures: [String; 2],
    /// It goes under the figure, if every cell has room for its own.
    pub interval: Option<String>,
}

impl Cell {
    pub fn of_rate(rate: f64) -> Self {
        Self {
            lean: 2.0 * rate - 1.0,
            figures: [1, 0].map(|decimals| per_cent(rate, decimals)),
            interval: None,
        }
    }
}

/// Blue above zero and vermilion below, never too dark for a figure. The power makes small leads
/// visible.
fn shade(lean: f64) -> RGBColor {
    let strength = 0.72 * libm::pow(lean.abs(), 0.75);
    let full = if lean > 0.0 { colour::BLUE } else { colour::VERMILION };
    let RGBColor(red, green, blue) = colour::tint(full, strength);
    // An even score is off-white, so that it differs from no score.
    let dimmed = |channel: u8| channel - channel / 25;
    RGBColor(dimmed(red), dimmed(green), dimmed(blue))
}

/// A page each.
impl Plot for Vec<Matrix> {
    fn pages(&self) -> usize {
        self.len()
    }

    fn draw(&self, page: usize, width: f64) -> Drawing {
        self[page].draw(0, width)
    }
}

impl Plot for Matrix {
    fn draw(&self, _: usize, width: f64) -> Drawing {
        let font = if self.shows_figures { Font::BODY } else { Font { size: 10.0, ..Font::BODY } };
        let fitted = |labels| labels::shortened(labels, font, LABEL_SHARE * width);
        let (rows, columns) = (fitted(&self.rows), fitted(&self.columns));
        let (left, count) = (MARGIN + font.widest(&rows) + 8.0, columns.len() as f64);
        let (narrowest, tallest) = if self.shows_figures { (26.0, 34.0) } else { (13.0, 13.0) };
        let across = ((width - MARGIN - left) / count).clamp(narrowest, WIDEST_CELL).floor();
        let down = (400.0 / rows.len() as f64).clamp(f64::min(22.0, tallest), tallest).floor();
        let width = width.max(left + across * count + MARGIN);
        let middle = |column: usize| left + across * (column as f64 + 0.5);

        let mut drawing = Drawing::titled(width, &self.title, &self.note);
        let is_level = font.widest(&columns) <= across - 6.0;
        drawing.height += if is_level { 14.0 } else { font.widest(&columns).ceil() };
        for (column, label) in columns.iter().enumerate() {
            let (lift, font) = if is_level { (5.0, font.centred()) } else { (0.0, font.turned()) };
            drawing.text((middle(column), drawing.height - lift), label, font);
        }
        drawing.height += 6.0;

        let (form, size) = if across >= 46.0 { (0, 12.0) } else { (1, 10.0) };
        let intervals: Vec<_> =
            self.cells.iter().flatten().flatten().flat_map(|it| it.interval.clone()).collect();
        let small = Font { size: 10.0, ..font }.centred();
        let has_room = down >= 28.0 && small.widest(&intervals) <= across - 3.0;
        for (label, cells) in rows.iter().zip(&self.cells) {
            let y = drawing.height + down / 2.0;
            drawing.text((left - 8.0, y), label, font.right());
            for (column, cell) in cells.iter().enumerate() {
                let (Some(cell), x) = (cell, middle(column)) else { continue };
                let (wide, high) = (across / 2.0 - 0.5, down / 2.0 - 0.5);
                drawing.block((x - wide, y - high), (x + wide, y + high), shade(cell.lean));
                if self.shows_figures {
                    let font = Font { size, ..font }.centred();
                    let interval = cell.interval.as_ref().filter(|_| has_room);
                    drawing.text((x, y - interval.map_or(0.0, |_| 6.0)), &cell.figures[form], font);
                    interval.inspect(|interval| drawing.text((x, y + 8.0), interval, small));
                }
            }
            drawing.height += down;
        }
        key(&mut drawing, left.min(width - KEY_WIDTH - 2.0 * MARGIN), &self.key);
        drawing
    }
}

fn key(drawing: &mut Drawing, left: f64, labels: &[String; 5]) {
    const STEPS: u32 = 40;
    let (top, step) = (drawing.height + 16.0, KEY_WIDTH / f64::from(STEPS));
    for place in (0..STEPS).map(f64::from) {
        // Each runs under the next, which leaves no seam when the picture is scaled.
        let (from, to) = ((left + place * step, top), (left + KEY_WIDTH, top + 10.0));
        drawing.block(from, to, shade(2.0 * (place + 0.5) / f64::from(STEPS) - 1.0));
    }
    for (quarters, label) in (0..).zip(labels) {
        let x = left + KEY_WIDTH * f64::from(quarters) / 4.0;
        drawing.text((x, top + 21.0), label, Font::NOTE.centred());
    }
    drawing.height = top + 26.0 + MARGIN;
}
