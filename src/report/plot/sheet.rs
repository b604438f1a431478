//! A plotters drawing area that is measured in CSS pixels and filled from the top down.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::Pos;

use super::font::Font;
use crate::report::words::one_line;

/// A position in pixels from the top left.
pub type Point = (f64, f64);

pub const MARGIN: f64 = 16.0;
/// Plotters places shapes on whole units. This many to a pixel keep curves smooth and print sharp.
pub const SCALE: f64 = 2.0;
pub const IN_MEMORY: &str = "drawing in memory can't fail";

/// Converts a length in pixels to plotters' units.
pub fn px(length: f64) -> i32 {
    (length * SCALE).round() as i32
}

pub fn units((x, y): Point) -> (i32, i32) {
    (px(x), px(y))
}

/// The style of a line that is one pixel wide.
pub fn thin(colour: RGBColor) -> ShapeStyle {
    colour.stroke_width(SCALE as u32)
}

pub struct Sheet<B: DrawingBackend> {
    root: DrawingArea<B, Shift>,
    pub width: f64,
    /// How far down the sheet is filled.
    pub height: f64,
}

impl<B: DrawingBackend> Sheet<B> {
    pub fn new(backend: B, width: f64) -> Self {
        Self { root: backend.into_drawing_area(), width, height: MARGIN }
    }

    /// The area between two corners. It includes both, so that a chart's range spans them exactly.
    pub fn area(&self, from: Point, to: Point) -> DrawingArea<B, Shift> {
        self.root.clone().shrink(units(from), (px(to.0 - from.0) + 1, px(to.1 - from.1) + 1))
    }

    pub fn block(&self, from: Point, to: Point, colour: RGBColor) {
        self.root.draw(&Rectangle::new([from, to].map(units), colour.filled())).expect(IN_MEMORY);
    }

    pub fn polygon(&self, points: &[Point], colour: RGBColor) {
        let points = points.iter().copied().map(units).collect_vec();
        self.root.draw(&Polygon::new(points, colour)).expect(IN_MEMORY);
    }

    pub fn line(&self, points: &[Point], colour: RGBColor) {
        let points = points.iter().copied().map(units).collect_vec();
        self.root.draw(&PathElement::new(points, thin(colour))).expect(IN_MEMORY);
    }

    pub fn dot(&self, at: Point, radius: f64, colour: RGBColor) {
        self.root.draw(&Circle::new(units(at), px(radius), colour.filled())).expect(IN_MEMORY);
    }

    /// `at` is level with the middle of the small letters.
    pub fn text(&self, at: Point, text: &str, font: Font) {
        self.root.draw_text(&one_line(text), &font.style(), units(at)).expect(IN_MEMORY);
    }

    /// Writes lines of text from `top` down, and returns where they end.
    pub fn lines(&self, (x, mut top): Point, lines: &[String], font: Font) -> f64 {
        for line in lines {
            self.text((x, top + font.line_height() / 2.0), line, font);
            top += font.line_height();
        }
        top
    }

    /// Adds a title and a note on how to read the plot. Plotters' own captions can't wrap.
    pub fn title(&mut self, title: &str, note: &str) {
        for (text, font) in [(title, Font::TITLE), (note, Font::NOTE)] {
            let lines = font.wrap(text, self.width - 2.0 * MARGIN, 7);
            self.height = self.lines((MARGIN, self.height), &lines, font) + 2.0;
        }
        self.height += 10.0;
    }

    /// Adds a legend in as few rows as fit. Plotters sets series labels in one column over a
    /// chart, where they would hide data, so each column here has an empty chart of its own.
    pub fn legend(&mut self, entries: &[(RGBColor, String)]) -> DrawResult<(), B> {
        let (room, swatch, gap) = (self.width - 2.0 * MARGIN, 18.0, 20.0);
        let width = |column: &[(_, String)]| {
            swatch + Font::BODY.widest(column.iter().map(|(_, label)| label)) + gap
        };
        let fits = |&rows: &usize| entries.chunks(rows).map(width).sum::<f64>() - gap <= room;
        let rows = (1..=entries.len()).find_or_last(fits);
        let Some(rows) = rows else { return Ok(()) };
        let (mut left, bottom) = (MARGIN, self.height + 19.0 * rows as f64);
        for column in entries.chunks(rows) {
            let area = self.area((left, self.height), (self.width, bottom));
            let mut chart = ChartBuilder::on(&area).build_cartesian_2d(0..1, 0..1)?;
            for (colour, label) in column {
                let (half, fill) = (px(6.0), colour.filled());
                chart
                    .draw_series(LineSeries::new([], colour))?
                    .label(Font::BODY.shorten(label, room - swatch))
                    .legend(move |(x, y)| {
                        Rectangle::new([(x, y - half), (x + 2 * half, y + half)], fill)
                    });
            }
            chart
                .configure_series_labels()
                .position(SeriesLabelPosition::Coordinate(0, 0))
                .margin(0)
                .legend_area_size(px(swatch))
                .label_font(Font::BODY.style().pos(Pos::default()))
                .draw()?;
            left += width(column);
        }
        self.height = bottom + 5.0;
        Ok(())
    }
}
