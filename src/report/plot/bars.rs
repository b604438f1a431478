//! Named rows along one scale: standings, effects and the spread of seeds.

use itertools::Itertools;
use plotters::prelude::*;

use super::drawing::Paint;
use super::font::Font;
use super::sheet::{MARGIN, Sheet, px, thin};
use super::ticks::{Chart, Ticks, mesh, range_of};
use super::{PAGE_WIDTH, colour, labels};
use crate::stats::Estimate;

/// This many rows fit a printed page.
pub const ROWS_A_PAGE: usize = 36;
const ROW_HEIGHT: f64 = 22.0;
const HEADING_HEIGHT: f64 = 28.0;
const LABEL_LINES: usize = 3;
const NARROWEST_SCALE: f64 = 240.0;
/// In less width than this, each bar goes under its label.
const SIDE_BY_SIDE: f64 = 560.0;
const GAP: f64 = 14.0;
const TICK_GAP: f64 = 56.0;
const TICKS_HEIGHT: f64 = 19.0;

#[derive(Clone, Default)]
pub struct Bars {
    pub title: String,
    pub note: String,
    /// The title of the axis.
    pub scale: String,
    /// Bars start from this value, and a line marks it.
    pub origin: f64,
    /// The heads of the columns of figures on the right.
    pub columns: Vec<&'static str>,
    pub legend: Vec<(RGBColor, String)>,
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    /// A heading over this row and those like it that follow. It may be empty.
    pub group: String,
    pub label: String,
    pub mark: Mark,
    pub colour: RGBColor,
    pub figures: Vec<String>,
}

#[derive(Clone)]
pub enum Mark {
    Bar {
        value: f64,
        interval: Option<(f64, f64)>,
    },
    /// Dots over a band that reaches this far on each side of the origin.
    Scatter {
        values: Vec<f64>,
        reach: f64,
    },
}

impl Mark {
    /// A bar with whiskers at the ends of the interval, if there is one.
    pub fn bar(estimate @ Estimate { value, low, high }: Estimate) -> Self {
        Self::Bar { value, interval: estimate.has_interval().then_some((low, high)) }
    }

    fn extent(&self, origin: f64) -> Vec<f64> {
        match self {
            Self::Bar { value, interval } => {
                interval.map_or(vec![*value], |(low, high)| vec![low, high])
            }
            Self::Scatter { values, reach } => {
                [&values[..], &[origin - reach, origin + reach]].concat()
            }
        }
    }
}

/// Where the parts of a row go. All pages share it.
struct Layout {
    is_stacked: bool,
    /// The lines of each row's label.
    labels: Vec<Vec<String>>,
    /// The right edge of each column of figures.
    columns: Vec<f64>,
    /// The left and right edges of the chart.
    sides: (f64, f64),
}

/// The strip of the sheet that holds a row's bar.
struct Lane<'a> {
    row: &'a Row,
    /// The lines that the axis shows beside the bar.
    label: &'a [String],
    top: f64,
    bottom: f64,
}

impl Layout {
    fn new(bars: &Bars, width: f64) -> Self {
        let (mut columns, mut edge) = (vec![0.0; bars.columns.len()], width - MARGIN);
        for (column, head) in bars.columns.iter().enumerate().rev() {
            let figures = bars.rows.iter().map(|row| with_minus_signs(&row.figures[column]));
            columns[column] = edge;
            edge -= GAP + Font::BODY.widest(figures).max(Font::NOTE.width(head));
        }
        let is_stacked = width < SIDE_BY_SIDE;
        let room = edge - MARGIN - if is_stacked { 0.0 } else { NARROWEST_SCALE + GAP };
        let texts = bars.rows.iter().map(|row| &row.label);
        let labels = labels::fitted(texts, Font::BODY, room.max(60.0), LABEL_LINES);
        let sides = match is_stacked {
            true => (MARGIN, width - MARGIN),
            false => (MARGIN + Font::BODY.widest(labels.iter().flatten()) + GAP, edge),
        };
        Self { is_stacked, labels, columns, sides }
    }

    fn text_height(&self, index: usize) -> f64 {
        (Font::BODY.height(&self.labels[index]) + 6.0).max(ROW_HEIGHT)
    }

    fn figures(&self, sheet: &Sheet<impl DrawingBackend>, y: f64, figures: &[&str], font: Font) {
        for (figure, &x) in figures.iter().zip(&self.columns) {
            sheet.text((x, y), &with_minus_signs(figure), font.right());
        }
    }
}

impl Paint for Bars {
    fn page_count(&self) -> usize {
        self.rows.len().div_ceil(self.rows_a_page())
    }

    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, page: usize) -> DrawResult<(), B> {
        let title = match self.page_count() {
            1 => self.title.clone(),
            pages => format!("{} (page {} of {pages})", self.title, page + 1),
        };
        sheet.title(&title, &self.note);
        sheet.legend(&self.legend)?;
        let layout = Layout::new(self, sheet.width);
        let lanes = self.write_rows(sheet, &layout, page);

        let (left, right) = layout.sides;
        let values = self.rows.iter().flat_map(|row| row.mark.extent(self.origin));
        let scale = Ticks::round(range_of(values.chain([self.origin])), (right - left) / TICK_GAP);
        // Each run of adjacent lanes is a chart, so that no grid line crosses the text between.
        for run in lanes.chunk_by(|a, b| a.bottom == b.top) {
            let (top, bottom) = (run[0].top, run[run.len() - 1].bottom);
            let is_last = lanes.last().is_some_and(|last| last.bottom == bottom);
            let ticks_height = if is_last { TICKS_HEIGHT } else { 0.0 };
            let names = Ticks::named(bottom..top, run.iter().flat_map(Lane::ticks));
            let mut chart =
                ChartBuilder::on(&sheet.area((0.0, top), (right, bottom + ticks_height)))
                    .x_label_area_size(px(ticks_height))
                    .y_label_area_size(px(left))
                    .build_cartesian_2d(scale.clone(), names)?;
            mesh(&mut chart)
                .disable_y_mesh()
                .y_label_style(Font::BODY.style())
                .set_tick_mark_size(LabelAreaPosition::Left, px(GAP / 2.0))
                .draw()?;
            run.iter().try_for_each(|lane| lane.plot(&mut chart, self.origin))?;
            let origin = [(self.origin, top), (self.origin, bottom)];
            chart.draw_series(LineSeries::new(origin, thin(colour::MUTED)))?;
        }
        // Plotters' own axis titles can't wrap, and this one is often too long for a phone.
        let lines = Font::BODY.wrap(&self.scale, sheet.width - 2.0 * MARGIN, 2);
        let at = (left.midpoint(right), sheet.height + TICKS_HEIGHT);
        sheet.height = sheet.lines(at, &lines, Font::BODY.centred()) + MARGIN / 2.0;
        Ok(())
    }
}

impl Bars {
    fn rows_a_page(&self) -> usize {
        let layout = Layout::new(self, PAGE_WIDTH);
        let headings = self.rows.chunk_by(|a, b| a.group == b.group).skip(1).count() as f64;
        let rows: f64 = (0..self.rows.len()).map(|index| layout.text_height(index)).sum();
        let pages = (rows + headings * HEADING_HEIGHT) / (ROWS_A_PAGE as f64 * ROW_HEIGHT);
        self.rows.len().div_ceil(pages.ceil().max(1.0) as usize).max(1)
    }

    /// Writes the table of headings and figures, and returns the lanes that it leaves for bars.
    fn write_rows<'a>(
        &'a self,
        sheet: &mut Sheet<impl DrawingBackend>,
        layout: &'a Layout,
        page: usize,
    ) -> Vec<Lane<'a>> {
        let (per_page, mut lanes) = (self.rows_a_page(), Vec::new());
        let rows = self.rows.iter().enumerate().skip(page * per_page).take(per_page);
        layout.figures(sheet, sheet.height + ROW_HEIGHT / 2.0, &self.columns, Font::NOTE);
        if layout.is_stacked || self.rows[page * per_page].group.is_empty() {
            sheet.height += ROW_HEIGHT;
        }
        for (heading, group) in &rows.chunk_by(|(_, row)| &row.group) {
            if !heading.is_empty() {
                let lines = Font::BOLD.wrap(heading, layout.sides.1 - MARGIN, LABEL_LINES);
                sheet.height = sheet.lines((MARGIN, sheet.height + 3.0), &lines, Font::BOLD) + 5.0;
            }
            for ((index, row), is_striped) in group.zip([true, false].into_iter().cycle()) {
                let (top, label) = (sheet.height, &layout.labels[index]);
                let below_text = top + layout.text_height(index);
                let bottom = below_text + if layout.is_stacked { ROW_HEIGHT } else { 0.0 };
                if is_striped {
                    let (left, right) = (MARGIN - 4.0, sheet.width - MARGIN + 4.0);
                    sheet.block((left, top), (right, bottom), colour::tint(colour::GRID, 0.3));
                }
                let figures = row.figures.iter().map(String::as_str).collect_vec();
                layout.figures(sheet, top.midpoint(below_text), &figures, Font::BODY);
                if layout.is_stacked {
                    sheet.lines((MARGIN, top + 3.0), label, Font::BODY);
                    lanes.push(Lane { row, label: &[], top: below_text, bottom });
                } else {
                    lanes.push(Lane { row, label, top, bottom });
                }
                sheet.height = bottom;
            }
            sheet.height += 4.0;
        }
        lanes
    }
}

impl Lane<'_> {
    /// Plotters' labels can't wrap, so each line is a tick of its own.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let y = |line| self.top + ROW_HEIGHT / 2.0 + f64::from(line) * Font::BODY.line_height();
        (0..).map(y).zip(self.label.iter().cloned())
    }

    fn plot<B: DrawingBackend>(&self, chart: &mut Chart<B>, origin: f64) -> DrawResult<(), B> {
        let (y, fill) = (self.top.midpoint(self.bottom), self.row.colour);
        let bar = |from, to, fill: RGBColor| {
            Rectangle::new([(from, y - 7.0), (to, y + 7.0)], fill.filled())
        };
        match &self.row.mark {
            Mark::Bar { value, interval } => {
                chart.draw_series([bar(origin, *value, fill)])?;
                // Plotters' `ErrorBar` always has a dot, which would hide a narrow interval.
                chart.draw_series(interval.map(|(low, high)| {
                    let cap = |x| [(x, y), (x, y - 4.0), (x, y + 4.0), (x, y)];
                    PathElement::new([cap(low), cap(high)].concat(), thin(colour::INK))
                }))?;
            }
            Mark::Scatter { values, reach } => {
                let band = bar(origin - reach, origin + reach, colour::tint(fill, 0.2));
                chart.draw_series([band])?;
                // A crowd is staggered, so that equal values don't hide each other.
                let shifts: &[f64] =
                    if values.len() > 10 { &[0.0, 4.0, -4.0, 2.0, -2.0] } else { &[0.0] };
                let dot =
                    |(&x, shift)| Circle::new((x, y + shift), px(2.5), fill.mix(0.6).filled());
                chart.draw_series(values.iter().zip(shifts.iter().cycle()).map(dot))?;
            }
        }
        Ok(())
    }
}

fn with_minus_signs(figure: &str) -> String {
    figure.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::plot::Plot;

    #[test]
    fn a_column_is_as_wide_as_its_figures_are_drawn() {
        let svg = |figure: &str| {
            let row = Row {
                group: String::new(),
                label: "network".into(),
                mark: Mark::Bar { value: -8.2, interval: None },
                colour: colour::SKY,
                figures: vec![figure.into()],
            };
            let bars = Bars { columns: vec![""], rows: vec![row], ..Bars::default() };
            bars.draw(0, PAGE_WIDTH).svg()
        };
        assert_eq!(svg("-10.2 to -6.1"), svg("−10.2 to −6.1"));
    }
}
