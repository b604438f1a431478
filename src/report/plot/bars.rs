//! Named rows along one scale: standings, effects and the spread of seeds.

use plotters::style::{Color, RGBColor};

use super::axis::Axis;
use super::drawing::{Drawing, MARGIN, PAGE_WIDTH, colour};
use super::font::Font;

/// As many as fit a printed page.
pub const ROWS_A_PAGE: usize = 36;
const ROW_HEIGHT: f64 = 22.0;
const WIDEST_LABEL: f64 = 400.0;
const NARROWEST_SCALE: f64 = 280.0;
const GAP: f64 = 14.0;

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

impl Bars {
    /// All pages share one scale.
    pub fn pages(&self) -> impl Iterator<Item = Drawing> {
        let pages = self.rows.len().div_ceil(ROWS_A_PAGE).max(1);
        let each = self.rows.chunks(self.rows.len().div_ceil(pages).max(1));
        (1..).zip(each).map(move |(page, rows): (usize, _)| match pages {
            1 => self.draw(&self.title, rows),
            _ => self.draw(&format!("{} (page {page} of {pages})", self.title), rows),
        })
    }

    fn draw(&self, title: &str, rows: &[Row]) -> Drawing {
        let label = |row: &Row| Font::BODY.shorten(&row.label, WIDEST_LABEL);
        let left = MARGIN + Font::BODY.widest(self.rows.iter().map(label)) + GAP;
        let column_width = |(column, head): (usize, &&str)| {
            let figures = self.rows.iter().map(|row| with_minus_signs(&row.figures[column]));
            GAP + Font::BODY.widest(figures).max(Font::NOTE.width(head))
        };
        let columns: Vec<_> = self.columns.iter().enumerate().map(column_width).collect();
        let beside = columns.iter().sum::<f64>() + MARGIN;
        let width = PAGE_WIDTH.max(left + NARROWEST_SCALE + beside);
        let values = self.rows.iter().flat_map(|row| row.mark.extent(self.origin));
        let axis = Axis::over(values.chain([self.origin]), left, width - beside);

        let mut drawing = Drawing::titled(width, title, &self.note);
        drawing.legend(&self.legend);
        let write_figures =
            |drawing: &mut Drawing, figures: &mut dyn Iterator<Item = &str>, font: Font| {
                let (mut x, y) = (axis.end, drawing.height + ROW_HEIGHT / 2.0);
                for (figure, width) in figures.zip(&columns) {
                    x += width;
                    drawing.text((x, y), &with_minus_signs(figure), font.right());
                }
            };
        let has_heading = !rows[0].group.is_empty();
        write_figures(&mut drawing, &mut self.columns.iter().copied(), Font::NOTE);
        drawing.height += if has_heading { 0.0 } else { ROW_HEIGHT };

        let ticks = axis.ticks(56.0);
        for group in rows.chunk_by(|a, b| a.group == b.group) {
            if has_heading {
                let heading = Font::BOLD.shorten(&group[0].group, axis.end - MARGIN);
                drawing.text((MARGIN, drawing.height + ROW_HEIGHT / 2.0), &heading, Font::BOLD);
                drawing.height += ROW_HEIGHT + 2.0;
            }
            let top = drawing.height;
            let bottom = top + ROW_HEIGHT * group.len() as f64;
            for stripe in (0..group.len()).step_by(2).map(|row| top + ROW_HEIGHT * row as f64) {
                let shade = colour::tint(colour::GRID, 0.3);
                drawing.block(
                    (MARGIN - 4.0, stripe),
                    (width - MARGIN + 4.0, stripe + ROW_HEIGHT),
                    shade,
                );
            }
            ticks
                .iter()
                .for_each(|&(x, _)| drawing.line([(x, top), (x, bottom)], 1.0, colour::GRID));
            for row in group {
                let y = drawing.height + ROW_HEIGHT / 2.0;
                drawing.text((left - GAP, y), &label(row), Font::BODY.right());
                self.mark(&mut drawing, row, axis, y);
                write_figures(
                    &mut drawing,
                    &mut row.figures.iter().map(String::as_str),
                    Font::BODY,
                );
                drawing.height += ROW_HEIGHT;
            }
            let origin = axis.place(self.origin);
            drawing.line([(origin, top), (origin, bottom)], 1.0, colour::MUTED);
            drawing.height += 4.0;
        }

        let y = drawing.height + 8.0;
        ticks.iter().for_each(|(x, label)| drawing.text((*x, y), label, Font::NOTE.centred()));
        drawing.text(((axis.start + axis.end) / 2.0, y + 20.0), &self.scale, Font::BODY.centred());
        drawing.height = y + 26.0 + MARGIN;
        drawing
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
            bars.draw("", &bars.rows).svg()
        };
        assert_eq!(svg("-10.2 to -6.1"), svg("−10.2 to −6.1"));
    }
}
