//! Lines over a scale: sweeps, the path of a test, and estimates as they settle.

use plotters::style::{Color, RGBColor};

use super::axis::Axis;
use super::drawing::{Drawing, MARGIN, Point, colour};
use super::font::Font;
use super::{Plot, labels};
use crate::stats::Estimate;

/// With more points than this, a band replaces the dots and whiskers.
const MOST_DOTS: usize = 30;
const NARROWEST_PANEL: f64 = 230.0;
const PANEL_TITLE: Font = Font { size: 11.0, ..Font::BOLD };
const TICK_GAP: f64 = 64.0;

pub struct Curves {
    pub title: String,
    pub note: String,
    pub across: String,
    pub up: String,
    /// One fills the plot. Several are set in a grid, each on its own scales.
    pub panels: Vec<Panel>,
}

#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub series: Vec<Series>,
    /// Level lines, with what they mean.
    pub levels: Vec<(f64, String)>,
    /// Labelled places, in place of round numbers along the bottom.
    pub ticks: Vec<(f64, String)>,
}

pub struct Series {
    /// For the legend, which leaves out an empty one.
    pub name: String,
    pub colour: RGBColor,
    pub points: Vec<(f64, Estimate)>,
    /// Whether each point is a result of its own.
    pub is_dotted: bool,
}

impl Plot for Curves {
    fn draw(&self, _: usize, whole: f64) -> Drawing {
        let mut drawing = Drawing::titled(whole, &self.title, &self.note);
        let named =
            self.panels.iter().flat_map(|panel| &panel.series).filter(|s| !s.name.is_empty());
        drawing
            .legend(&named.map(|series| (series.colour, series.name.clone())).collect::<Vec<_>>());

        let (left, top) = (MARGIN + 16.0, drawing.height);
        let most = if self.panels.len() == 4 { 2 } else { self.panels.len() };
        let across = (((whole - left - MARGIN) / NARROWEST_PANEL) as usize).min(most).max(1);
        let width = (whole - left - MARGIN) / across as f64;
        let height = match self.panels.len() {
            1 => 250.0,
            2 | 3 => 220.0,
            _ => 170.0,
        };
        let titles = self.panels.iter().map(|panel| &panel.title);
        let mut titles = labels::fitted(titles, PANEL_TITLE, width - 20.0, 2).into_iter();
        for row in self.panels.chunks(across) {
            for ((column, panel), title) in row.iter().enumerate().zip(&mut titles) {
                let corner = (left + width * column as f64, drawing.height);
                panel.draw(&mut drawing, &title, corner, (corner.0 + width, corner.1 + height));
            }
            drawing.height += height + 8.0;
        }
        let (centred, bottom) = (Font::BODY.centred(), drawing.height);
        drawing.text((MARGIN + 4.0, (top + bottom - 20.0) / 2.0), &self.up, centred.turned());
        let label = centred.shorten(&self.across, whole / 1.5);
        drawing.text(((left + whole) / 2.0, bottom + 4.0), &label, centred);
        drawing.height += 10.0 + MARGIN;
        drawing
    }
}

impl Panel {
    fn draw(&self, drawing: &mut Drawing, lines: &[String], from: Point, to: Point) {
        let (left, right) = (from.0 + 46.0, to.0 - 8.0);
        let title = PANEL_TITLE;
        let title_height = if lines.is_empty() { 0.0 } else { 2.0 * title.line_height() };
        let title_top = from.1 + title_height - lines.len() as f64 * title.line_height();
        let top = drawing.lines((from.0 + 12.0, title_top), lines, title) + 4.0;
        let bottom = to.1 - 20.0;

        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = Axis::over(points().map(|(x, _)| *x), left, right);
        let heights = points().flat_map(|(_, y)| [y.low, y.high]);
        let y = Axis::over(heights.chain(self.levels.iter().map(|level| level.0)), bottom, top);
        for (place, label) in y.ticks(24.0) {
            drawing.line([(left, place), (right, place)], 1.0, colour::GRID);
            drawing.text((left - 6.0, place), &label, Font::NOTE.right());
        }
        drawing.line([(left, bottom), (right, bottom)], 1.0, colour::MUTED);
        self.label_bottom(drawing, x, bottom);

        self.series.iter().for_each(|series| series.draw(drawing, x, y));
        for (level, meaning) in &self.levels {
            let level = y.place(*level);
            drawing.line([(left, level), (right, level)], 1.0, colour::MUTED);
            let side = if level < (top + bottom) / 2.0 { 11.0 } else { -10.0 };
            drawing.text(
                (left + 4.0, level + side),
                &Font::NOTE.shorten(meaning, right - left),
                Font::NOTE,
            );
        }
    }

    /// A label that would touch the one before it is left out.
    fn label_bottom(&self, drawing: &mut Drawing, axis: Axis, y: f64) {
        let own =
            self.ticks.iter().map(|(x, label)| (axis.place(*x), Font::NOTE.shorten(label, 120.0)));
        let is_whole = self.series.iter().flat_map(|s| &s.points).all(|(x, _)| x.fract() == 0.0);
        let gap = if is_whole { axis.unit().max(TICK_GAP) } else { TICK_GAP };
        let ticks = if self.ticks.is_empty() { axis.ticks(gap) } else { own.collect() };
        let mut free_from = f64::MIN;
        for (x, label) in ticks {
            let half = Font::NOTE.width(&label) / 2.0;
            let middle = x.min(axis.end + MARGIN - half);
            if middle - half >= free_from {
                drawing.line([(x, y), (x, y + 4.0)], 1.0, colour::MUTED);
                drawing.text((middle, y + 13.0), &label, Font::NOTE.centred());
                free_from = middle + half + 8.0;
            }
        }
    }
}

impl Series {
    fn draw(&self, drawing: &mut Drawing, x: Axis, y: Axis) {
        let along = |height: fn(&Estimate) -> f64| {
            self.points.iter().map(move |(at, point)| (x.place(*at), y.place(height(point))))
        };
        let (lows, highs) = (along(|point| point.low), along(|point| point.high));
        let has_dots = self.is_dotted && self.points.len() <= MOST_DOTS || self.points.len() == 1;
        if has_dots {
            lows.zip(highs).for_each(|(low, high)| drawing.whisker(low, high, false, self.colour));
            along(|point| point.value).for_each(|at| drawing.dot(at, 3.0, self.colour));
        } else if self.points.iter().any(|(_, point)| point.low < point.high) {
            drawing.area(lows.chain(highs.rev()).collect(), self.colour.mix(0.2));
        }
        drawing.line(along(|point| point.value).collect::<Vec<_>>(), 1.5, self.colour);
    }
}
