//! Lines over a scale: sweeps, the path of a test, and estimates as they settle.

use itertools::{Itertools, izip};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::drawing::Paint;
use super::font::Font;
use super::sheet::{MARGIN, SCALE, Sheet, px, thin, units};
use super::ticks::{Chart, Ticks, mesh, range_of};
use super::{colour, labels};
use crate::stats::Estimate;

/// With more points than this, a band replaces the dots and whiskers.
const MOST_DOTS: usize = 30;
const NARROWEST_PANEL: f64 = 230.0;
const PANEL_TITLE: Font = Font { size: 11.0, ..Font::BOLD };
const TICK_GAP: f64 = 64.0;
const Y_LABELS_WIDTH: f64 = 46.0;
const X_LABELS_HEIGHT: f64 = 28.0;

#[derive(Clone)]
pub struct Curves {
    pub title: String,
    pub note: String,
    /// The title of the x axis.
    pub across: String,
    /// The title of the y axis.
    pub up: String,
    /// A single panel fills the plot. Several are set in a grid, each on its own scales.
    pub panels: Vec<Panel>,
}

#[derive(Clone, Default)]
pub struct Panel {
    pub title: String,
    pub series: Vec<Series>,
    /// Level lines, with what they mean.
    pub levels: Vec<(f64, String)>,
    /// These labelled values replace the round numbers along the bottom, if there are any.
    pub ticks: Vec<(f64, String)>,
}

#[derive(Clone)]
pub struct Series {
    /// The legend leaves out a series whose name is empty.
    pub name: String,
    pub colour: RGBColor,
    pub points: Vec<(f64, Estimate)>,
    /// Whether each point is a result of its own.
    pub is_dotted: bool,
}

impl Paint for Curves {
    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, _: usize) -> DrawResult<(), B> {
        sheet.title(&self.title, &self.note);
        let series = self.panels.iter().flat_map(|panel| &panel.series);
        let named = series.filter(|series| !series.name.is_empty());
        sheet.legend(&named.map(|series| (series.colour, series.name.clone())).collect_vec())?;

        let (count, room) = (self.panels.len(), sheet.width - 3.0 * MARGIN);
        let most_columns = if count == 4 { 2 } else { count };
        let columns = ((room / NARROWEST_PANEL) as usize).min(most_columns).max(1);
        let rows = count.div_ceil(columns);
        let panel_height = match count {
            1 => 258.0,
            2 | 3 => 228.0,
            _ => 178.0,
        };
        let bottom = sheet.height + rows as f64 * panel_height + 11.0;
        let area = sheet.area((MARGIN - 2.0, sheet.height), (sheet.width - MARGIN, bottom));
        sheet.height = bottom + MARGIN - 1.0;

        // An outer chart carries the axis titles, which all the panels share.
        let mut outer = ChartBuilder::on(&area)
            .x_label_area_size(px(11.0))
            .y_label_area_size(px(MARGIN + 2.0))
            .build_cartesian_2d(0..1, 0..1)?;
        outer
            .configure_mesh()
            .disable_mesh()
            .disable_axes()
            .axis_desc_style(Font::BODY.style())
            .x_desc(Font::BODY.shorten(&self.across, sheet.width / 1.5))
            .y_desc(&self.up)
            .draw()?;
        let areas = outer.plotting_area().strip_coord_spec().split_evenly((rows, columns));
        let titles = self.panels.iter().map(|panel| &panel.title);
        let titles = labels::fitted(titles, PANEL_TITLE, room / columns as f64 - 20.0, 2);
        izip!(&self.panels, &areas, &titles).try_for_each(|(it, area, title)| it.plot(area, title))
    }
}

impl Panel {
    /// A panel of one unnamed line, in a band of its intervals.
    pub fn line(points: Vec<(f64, Estimate)>) -> Self {
        let line = Series { name: String::new(), colour: colour::BLUE, points, is_dotted: false };
        Self { series: vec![line], ..Self::default() }
    }

    fn plot<B>(&self, area: &DrawingArea<B, Shift>, title: &[String]) -> DrawResult<(), B>
    where
        B: DrawingBackend,
    {
        // Every title has room for two lines, so that the charts in a row are level.
        for (line, y) in title.iter().rev().zip([22.0, 7.0]) {
            area.draw_text(line, &PANEL_TITLE.style(), units((12.0, y)))?;
        }
        let top = if title.is_empty() { 4.0 } else { 34.0 };
        let (width, height) = area.dim_in_pixel();
        let width = f64::from(width) / SCALE - Y_LABELS_WIDTH;
        let height = f64::from(height) / SCALE - X_LABELS_HEIGHT - top;

        let mut x = self.x_ticks(width - 8.0);
        // The last label is centred on its tick, and must not run off the sheet.
        let overhang = x.labels.last().map_or(0.0, |(_, label)| Font::NOTE.width(label) / 2.0);
        let right = (overhang - MARGIN).max(8.0);
        x.thin_out(width - right);
        let ends = self.points().flat_map(|(_, y)| [y.low, y.value, y.high]);
        let range = range_of(ends.chain(self.levels.iter().map(|(level, _)| *level)));
        let mut chart = ChartBuilder::on(area)
            .margin_top(px(top))
            .margin_right(px(right))
            .y_label_area_size(px(Y_LABELS_WIDTH))
            .x_label_area_size(px(X_LABELS_HEIGHT))
            .build_cartesian_2d(x, Ticks::round(range.clone(), height / 24.0))?;
        mesh(&mut chart).disable_x_mesh().axis_style(thin(colour::MUTED)).draw()?;

        self.series.iter().try_for_each(|series| series.plot(&mut chart))?;
        for (level, meaning) in &self.levels {
            let ends = [chart.x_range().start, chart.x_range().end].map(|x| (x, *level));
            chart.draw_series(LineSeries::new(ends, thin(colour::MUTED)))?;
            let shift = if *level > range.start.midpoint(range.end) { 11.0 } else { -10.0 };
            let meaning = Font::NOTE.shorten(meaning, width - right);
            let text = Text::new(meaning, units((6.0, shift)), Font::NOTE.style());
            chart.draw_series([EmptyElement::at(ends[0]) + text])?;
        }
        Ok(())
    }

    fn points(&self) -> impl Iterator<Item = &(f64, Estimate)> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn x_ticks(&self, width: f64) -> Ticks {
        let range = range_of(self.points().map(|(x, _)| *x));
        if !self.ticks.is_empty() {
            let labels = self.ticks.iter().map(|(x, label)| (*x, Font::NOTE.shorten(label, 120.0)));
            return Ticks::named(range, labels);
        }
        // Whole numbers, such as rounds, get no ticks between them.
        let is_whole = self.points().all(|(x, _)| x.fract() == 0.0);
        let most_steps = if is_whole { range.end - range.start } else { f64::INFINITY };
        Ticks::round(range, most_steps.min(width / TICK_GAP))
    }
}

impl Series {
    fn plot<B: DrawingBackend>(&self, chart: &mut Chart<B>) -> DrawResult<(), B> {
        let drawn = |&(x, y @ Estimate { value, .. }): &(f64, Estimate)| {
            (x, if y.has_interval() { y } else { Estimate { value, low: value, high: value } })
        };
        let points = self.points.iter().map(drawn).collect_vec();
        let curve = |y: fn(&Estimate) -> f64| points.iter().map(move |(x, it)| (*x, y(it)));
        if self.is_dotted && self.points.len() <= MOST_DOTS || self.points.len() == 1 {
            let (style, width) = (thin(self.colour).filled(), px(6.5) as u32);
            chart.draw_series(points.iter().map(|&(x, Estimate { value, low, high })| {
                ErrorBar::new_vertical(x, low, value, high, style, width)
            }))?;
        } else if points.iter().any(|(_, y)| y.low < y.high) {
            let outline = curve(|y| y.low).chain(curve(|y| y.high).rev()).collect_vec();
            chart.draw_series([Polygon::new(outline, self.colour.mix(0.2))])?;
        }
        let style = self.colour.stroke_width(px(1.5) as u32);
        chart.draw_series(LineSeries::new(curve(|y| y.value), style))?;
        Ok(())
    }
}
