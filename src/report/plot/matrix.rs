//! Win rates or effects as a table of colours.

use plotters::prelude::*;

use super::drawing::{Drawing, Paint};
use super::font::Font;
use super::sheet::{MARGIN, Sheet, px};
use super::ticks::{Chart, Ticks, mesh};
use super::{Plot, colour, labels};
use crate::report::words::per_cent;

/// The share of the width that a label may take.
const LABEL_SHARE: f64 = 0.42;
const WIDEST_CELL: f64 = 160.0;
const KEY_WIDTH: f64 = 240.0;
const SMALL: Font = Font { size: 10.0, ..Font::BODY };

#[derive(Clone)]
pub struct Matrix {
    pub title: String,
    pub note: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// The cells are listed row by row.
    pub cells: Vec<Vec<Option<Cell>>>,
    /// The labels along the scale of colours.
    pub key: [String; 5],
    pub shows_figures: bool,
}

#[derive(Clone)]
pub struct Cell {
    /// The cell's place on the scale of colours, from -1 to 1.
    pub lean: f64,
    /// The first figure is for a wide cell, and the second for a narrow one.
    pub figures: [String; 2],
    /// The interval goes under the figure, if every cell has room for its own.
    pub interval: Option<String>,
}

impl Cell {
    /// The middle of the scale is an even share.
    pub fn of_rate(rate: f64, even: f64) -> Self {
        Self {
            lean: (rate - even) / if rate < even { even } else { 1.0 - even },
            figures: [1, 0].map(|decimals| per_cent(rate, decimals)),
            interval: None,
        }
    }
}

/// Cells are blue above zero and vermilion below, and never too dark for a figure. The power
/// makes small leads visible.
fn shade(lean: f64) -> RGBColor {
    let strength = 0.72 * libm::pow(lean.abs(), 0.75);
    let full = if lean > 0.0 { colour::BLUE } else { colour::VERMILION };
    let RGBColor(red, green, blue) = colour::tint(full, strength);
    // An even score is off-white, so that it differs from no score.
    let dimmed = |channel: u8| channel - channel / 25;
    RGBColor(dimmed(red), dimmed(green), dimmed(blue))
}

/// Each matrix has a page.
impl Plot for Vec<Matrix> {
    fn pages(&self) -> usize {
        self.len()
    }

    fn draw(&self, page: usize, width: f64) -> Drawing {
        self[page].draw(0, width)
    }
}

impl Paint for Matrix {
    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, _: usize) -> DrawResult<(), B> {
        let font = if self.shows_figures { Font::BODY } else { SMALL };
        let fitted = |labels| labels::shortened(labels, font, LABEL_SHARE * sheet.width);
        let (rows, columns) = (fitted(&self.rows), fitted(&self.columns));
        let (row_count, column_count) = (rows.len() as f64, columns.len() as f64);
        let left = (MARGIN + font.widest(&rows) + 8.0).ceil();
        let (narrowest, tallest) = if self.shows_figures { (26.0, 34.0) } else { (13.0, 13.0) };
        let room = sheet.width - MARGIN - left;
        let cell_width = (room / column_count).clamp(narrowest, WIDEST_CELL).floor();
        let cell_height = (400.0 / row_count).clamp(f64::min(22.0, tallest), tallest).floor();
        let right = left + cell_width * column_count;
        sheet.width = sheet.width.max(right + MARGIN);
        sheet.title(&self.title, &self.note);

        let is_level = font.widest(&columns) <= cell_width - 6.0;
        let head_height = 6.0 + if is_level { 14.0 } else { font.widest(&columns).ceil() };
        let bottom = sheet.height + head_height + cell_height * row_count;
        let centred = |names: &[String]| (0..).map(|it| f64::from(it) + 0.5).zip(names.to_vec());
        let x = Ticks::named(0.0..column_count, centred(if is_level { &columns } else { &[] }));
        let area = sheet.area((0.0, sheet.height), (right, bottom));
        let mut chart = ChartBuilder::on(&area)
            .top_x_label_area_size(px(head_height))
            .y_label_area_size(px(left))
            .build_cartesian_2d(x, Ticks::named(row_count..0.0, centred(&rows)))?;
        mesh(&mut chart).disable_mesh().label_style(font.style()).draw()?;
        if !is_level {
            // A mesh would centre turned labels on the axis, where they would cover the cells.
            let turned = font.style().transform(FontTransform::Rotate270);
            chart.draw_series(centred(&columns).map(|(x, label)| {
                EmptyElement::at((x, 0.0)) + Text::new(label, (0, -px(6.0)), turned.clone())
            }))?;
        }
        self.plot_cells(&mut chart, (cell_width, cell_height))?;
        sheet.height = bottom + 16.0;
        self.plot_key(sheet, left.min(sheet.width - KEY_WIDTH - 2.0 * MARGIN))
    }
}

impl Matrix {
    fn plot_cells<B: DrawingBackend>(
        &self,
        chart: &mut Chart<B>,
        (width, height): (f64, f64),
    ) -> DrawResult<(), B> {
        let (figure_index, font) = if width >= 46.0 { (0, Font::BODY) } else { (1, SMALL) };
        let intervals = self.cells.iter().flatten().flatten().flat_map(|cell| &cell.interval);
        let has_room = height >= 28.0 && SMALL.widest(intervals) <= width - 3.0;
        for (row, cells) in self.cells.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let (Some(cell), x, y) = (cell, column as f64, row as f64) else { continue };
                let fill = shade(cell.lean).filled();
                let mut tile = Rectangle::new([(x, y), (x + 1.0, y + 1.0)], fill);
                tile.set_margin(1, 1, 1, 1);
                chart.draw_series([tile])?;
                let text = |text: &String, shift: f64, font: Font| {
                    let at = (x + 0.5, y + 0.5 + shift / height);
                    Text::new(text.clone(), at, font.centred().style())
                };
                let figure = &cell.figures[figure_index];
                chart.draw_series(match &cell.interval {
                    _ if !self.shows_figures => vec![],
                    Some(it) if has_room => vec![text(figure, -6.0, font), text(it, 8.0, SMALL)],
                    _ => vec![text(figure, 0.0, font)],
                })?;
            }
        }
        Ok(())
    }

    fn plot_key<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, left: f64) -> DrawResult<(), B> {
        let area = sheet.area((left, sheet.height), (left + KEY_WIDTH, sheet.height + 26.0));
        sheet.height += 26.0 + MARGIN;
        let leans =
            Ticks::named(-1.0..1.0, [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(self.key.clone()));
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(px(16.0))
            .build_cartesian_2d(leans, Ticks::named(0.0..1.0, []))?;
        mesh(&mut chart).disable_mesh().draw()?;
        // Each step runs under the next, which leaves no seam when the picture is scaled.
        chart.draw_series(
            (-20..20).map(|step| f64::from(step) / 20.0).map(|lean| {
                Rectangle::new([(lean, 0.0), (1.0, 1.0)], shade(lean + 0.025).filled())
            }),
        )?;
        Ok(())
    }
}
