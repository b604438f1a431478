//! Named rows along one scale: standings, effects and the spread of seeds.

use plotters::style::{Color, RGBColor};

use super::axis::Axis;
use super::drawing::{Drawing, MARGIN, PAGE_WIDTH, colour};
use super::font::Font;
use super::{Plot, labels};

/// As many as fit a printed page.
pub const ROWS_A_PAGE: usize = 36;
const ROW_HEIGHT: f64 = 22.0;
const HEADING_HEIGHT: f64 = 28.0;
const LABEL_LINES: usize = 3;
const NARROWEST_SCALE: f64 = 240.0;
/// In less width than this, each bar goes under its label.
const SIDE_BY_SIDE: f64 = 560.0;
const GAP: f64 = 14.0;
const TICK_GAP: f64 = 56.0;

pub struct Bars {
    pub title: String,
    pub note: String,
    pub scale: String,
    /// Where bars start. A line marks it.
    pub origin: f64,
    /// The heads of the columns of figures on the right.
    pub columns: Vec<&'static str>,
    pub legend: Vec<(RGBColor, String)>,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// A heading over this row and those like it that follow. It may be empty.
    pub group: String,
    pub label: String,
    pub mark: Mark,
    pub colour: RGBColor,
    pub figures: Vec<String>,
}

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
    width: f64,
    is_stacked: bool,
    /// The lines of each row's label.
    labels: Vec<Vec<String>>,
    /// The right edge of each column of figures.
    columns: Vec<f64>,
    axis: Axis,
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
        let (start, end) = match is_stacked {
            true => (MARGIN, width - MARGIN),
            false => (MARGIN + Font::BODY.widest(labels.iter().flatten()) + GAP, edge),
        };
        let values = bars.rows.iter().flat_map(|row| row.mark.extent(bars.origin));
        let axis = Axis::over(values.chain([bars.origin]), start, end);
        Self { width, is_stacked, labels, columns, axis }
    }

    fn text_height(&self, row: usize) -> f64 {
        ROW_HEIGHT + self.labels[row].len().saturating_sub(1) as f64 * Font::BODY.line_height()
    }

    fn height(&self, row: usize) -> f64 {
        self.text_height(row) + if self.is_stacked { ROW_HEIGHT } else { 0.0 }
    }

    fn figures<T: AsRef<str>>(&self, drawing: &mut Drawing, y: f64, figures: &[T], font: Font) {
        for (figure, &x) in figures.iter().zip(&self.columns) {
            drawing.text((x, y), &with_minus_signs(figure.as_ref()), font.right());
        }
    }
}

impl Plot for Bars {
    fn pages(&self) -> usize {
        self.rows.len().div_ceil(self.rows_a_page())
    }

    fn draw(&self, page: usize, width: f64) -> Drawing {
        let title = match self.pages() {
            1 => self.title.clone(),
            pages => format!("{} (page {} of {pages})", self.title, page + 1),
        };
        let each = self.rows_a_page();
        let rows: Vec<_> = (0..self.rows.len()).skip(page * each).take(each).collect();
        let layout = Layout::new(self, width);
        let mut drawing = Drawing::titled(width, &title, &self.note);
        drawing.legend(&self.legend);
        let y = drawing.height + ROW_HEIGHT / 2.0;
        layout.figures(&mut drawing, y, &self.columns, Font::NOTE);
        if layout.is_stacked || self.rows[rows[0]].group.is_empty() {
            drawing.height += ROW_HEIGHT;
        }
        for group in rows.chunk_by(|&a, &b| self.rows[a].group == self.rows[b].group) {
            self.draw_group(&mut drawing, &layout, group);
        }

        let (axis, y) = (layout.axis, drawing.height + 8.0);
        for (x, label) in axis.ticks(TICK_GAP) {
            drawing.text((x, y), &label, Font::NOTE.centred());
        }
        let scale = Font::BODY.wrap(&self.scale, width - 2.0 * MARGIN, 2);
        let below =
            drawing.lines(((axis.start + axis.end) / 2.0, y + 11.0), &scale, Font::BODY.centred());
        drawing.height = below + MARGIN / 2.0;
        drawing
    }
}

impl Bars {
    fn rows_a_page(&self) -> usize {
        let layout = Layout::new(self, PAGE_WIDTH);
        let headings = self.rows.chunk_by(|a, b| a.group == b.group).skip(1).count() as f64;
        let rows: f64 = (0..self.rows.len()).map(|row| layout.height(row)).sum();
        let pages = (rows + headings * HEADING_HEIGHT) / (ROWS_A_PAGE as f64 * ROW_HEIGHT);
        self.rows.len().div_ceil(pages.ceil().max(1.0) as usize).max(1)
    }

    fn draw_group(&self, drawing: &mut Drawing, layout: &Layout, rows: &[usize]) {
        let (axis, heading) = (layout.axis, &self.rows[rows[0]].group);
        if !heading.is_empty() {
            let lines = Font::BOLD.wrap(heading, axis.end - MARGIN, LABEL_LINES);
            drawing.height =
                drawing.lines((MARGIN, drawing.height + 3.0), &lines, Font::BOLD) + 5.0;
        }
        // The stretches that bars take up, which the lines of the scale run through.
        let (mut lanes, mut top) = (Vec::new(), drawing.height);
        for (place, &row) in rows.iter().enumerate() {
            let bottom = top + layout.height(row);
            if place % 2 == 0 {
                let (left, right) = (MARGIN - 4.0, layout.width - MARGIN + 4.0);
                drawing.block((left, top), (right, bottom), colour::tint(colour::GRID, 0.3));
            }
            lanes.push((if layout.is_stacked { bottom - ROW_HEIGHT } else { top }, bottom));
            top = bottom;
        }
        let runs: Vec<_> =
            lanes.chunk_by(|a, b| a.1 == b.0).map(|run| (run[0].0, run[run.len() - 1].1)).collect();
        let rule = |drawing: &mut Drawing, x, colour| {
            runs.iter()
                .for_each(|&(top, bottom)| drawing.line([(x, top), (x, bottom)], 1.0, colour))
        };
        axis.ticks(TICK_GAP).into_iter().for_each(|(x, _)| rule(drawing, x, colour::GRID));
        for (&row, (top, bottom)) in rows.iter().zip(lanes) {
            let (x, font) = match layout.is_stacked {
                true => (MARGIN, Font::BODY),
                false => (axis.start - GAP, Font::BODY.right()),
            };
            drawing.lines((x, drawing.height + 3.0), &layout.labels[row], font);
            let y = drawing.height + layout.text_height(row) / 2.0;
            layout.figures(drawing, y, &self.rows[row].figures, Font::BODY);
            self.mark(drawing, &self.rows[row], axis, (top + bottom) / 2.0);
            drawing.height = bottom;
        }
        rule(drawing, axis.place(self.origin), colour::MUTED);
        drawing.height += 4.0;
    }

    fn mark(&self, drawing: &mut Drawing, row: &Row, axis: Axis, y: f64) {
        let bar = |drawing: &mut Drawing, from, to, colour| {
            drawing.block((axis.place(from), y - 7.0), (axis.place(to), y + 7.0), colour);
        };
        match &row.mark {
            Mark::Bar { value, interval } => {
                bar(drawing, self.origin, *value, row.colour);
                if let Some((low, high)) = *interval {
                    drawing.whisker((axis.place(low), y), (axis.place(high), y), true, colour::INK);
                }
            }
            Mark::Scatter { values, reach } => {
                bar(
                    drawing,
                    self.origin - reach,
                    self.origin + reach,
                    colour::tint(row.colour, 0.2),
                );
                // A crowd is staggered, so that equal values don't hide each other.
                let lanes: &[f64] =
                    if values.len() > 10 { &[0.0, 4.0, -4.0, 2.0, -2.0] } else { &[0.0] };
                for (&value, lane) in values.iter().zip(lanes.iter().cycle()) {
                    drawing.dot((axis.place(value), y + lane), 2.5, row.colour.mix(0.6));
                }
            }
        }
    }
}

fn with_minus_signs(figure: &str) -> String {
    figure.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let [title, note, scale] = Default::default();
            let (columns, legend, rows) = (vec![""], Vec::new(), vec![row]);
            let bars = Bars { title, note, scale, origin: 0.0, columns, legend, rows };
            bars.draw(0, PAGE_WIDTH).svg()
        };
        assert_eq!(svg("-10.2 to -6.1"), svg("−10.2 to −6.1"));
    }
}
