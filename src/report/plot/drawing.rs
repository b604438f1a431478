//! A picture as a list of shapes, so that its SVG and its PNG show the same thing.

use plotters::style::{Color, RGBAColor, RGBColor};

use super::font::Font;

/// In CSS pixels from the top left.
pub type Point = (f64, f64);

/// The width that fills a printed page.
pub const PAGE_WIDTH: f64 = 760.0;
/// What the margins leave of a screen that is 390 wide.
pub const PHONE_WIDTH: f64 = 358.0;
pub const MARGIN: f64 = 16.0;
/// Plotters places shapes on whole units. This many to a pixel keep curves smooth and print sharp.
pub const SCALE: f64 = 2.0;

/// Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
pub mod colour {
    use plotters::style::RGBColor;

    pub const BLUE: RGBColor = RGBColor(0, 114, 178);
    pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
    pub const GREEN: RGBColor = RGBColor(0, 158, 115);
    pub const PURPLE: RGBColor = RGBColor(204, 121, 167);
    pub const ORANGE: RGBColor = RGBColor(230, 159, 0);
    pub const SKY: RGBColor = RGBColor(86, 180, 233);
    pub const SERIES: [RGBColor; 6] = [BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY];

    pub const INK: RGBColor = RGBColor(28, 32, 38);
    pub const MUTED: RGBColor = RGBColor(92, 99, 110);
    pub const GREY: RGBColor = RGBColor(160, 165, 173);
    pub const GRID: RGBColor = RGBColor(226, 229, 233);
    pub const WHITE: RGBColor = RGBColor(255, 255, 255);

    /// From white at 0 to the colour itself at 1.
    pub fn tint(RGBColor(red, green, blue): RGBColor, strength: f64) -> RGBColor {
        let channel = |full: u8| (255.0 - strength * f64::from(255 - full)).round() as u8;
        RGBColor(channel(red), channel(green), channel(blue))
    }
}

pub struct Drawing {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) shapes: Vec<Shape>,
}

pub enum Shape {
    Block {
        from: Point,
        to: Point,
        colour: RGBColor,
    },
    Area {
        points: Vec<Point>,
        colour: RGBAColor,
    },
    Line {
        points: Vec<Point>,
        width: f64,
        colour: RGBColor,
    },
    Dot {
        at: Point,
        radius: f64,
        colour: RGBAColor,
    },
    /// `at` is level with the middle of the small letters.
    Text {
        at: Point,
        text: String,
        font: Font,
    },
}

/// A point in plotters' units.
pub fn units((x, y): Point) -> (i32, i32) {
    ((x * SCALE).round() as i32, (y * SCALE).round() as i32)
}

impl Drawing {
    /// It grows downwards as parts are added.
    pub(super) fn new(width: f64) -> Self {
        Self { width: width.ceil(), height: MARGIN, shapes: Vec::new() }
    }

    /// With a title, and under it a note on how to read the plot.
    pub(super) fn titled(width: f64, title: &str, note: &str) -> Self {
        let mut drawing = Self::new(width);
        for (text, font) in [(title, Font::TITLE), (note, Font::NOTE)] {
            let lines = font.wrap(text, width - 2.0 * MARGIN, 7);
            drawing.height = drawing.lines((MARGIN, drawing.height), &lines, font) + 2.0;
        }
        drawing.height += 10.0;
        drawing
    }

    pub fn width(&self) -> f64 {
        self.width
    }

    /// In pixels.
    pub fn smallest_text(&self) -> f64 {
        let size = |shape: &Shape| match shape {
            Shape::Text { font, .. } => font.size,
            _ => Font::BODY.size,
        };
        self.shapes.iter().map(size).fold(Font::BODY.size, f64::min)
    }

    pub(super) fn size_in_units(&self) -> (u32, u32) {
        let (width, height) = units((self.width, self.height.ceil()));
        (width as u32, height as u32)
    }

    pub(super) fn block(&mut self, from: Point, to: Point, colour: RGBColor) {
        let (from, to) =
            ((from.0.min(to.0), from.1.min(to.1)), (from.0.max(to.0), from.1.max(to.1)));
        self.shapes.push(Shape::Block { from, to, colour });
    }

    pub(super) fn area(&mut self, points: Vec<Point>, colour: impl Color) {
        self.shapes.push(Shape::Area { points, colour: colour.to_rgba() });
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, width: f64, colour: RGBColor) {
        self.shapes.push(Shape::Line { points: points.into(), width, colour });
    }

    pub(super) fn dot(&mut self, at: Point, radius: f64, colour: impl Color) {
        self.shapes.push(Shape::Dot { at, radius, colour: colour.to_rgba() });
    }

    pub(super) fn text(&mut self, at: Point, text: &str, font: Font) {
        self.shapes.push(Shape::Text { at, text: crate::report::words::one_line(text), font });
    }

    /// Lines of text from `top` down. Returns where they end.
    pub(super) fn lines(&mut self, (x, mut top): Point, lines: &[String], font: Font) -> f64 {
        for line in lines {
            self.text((x, top + font.line_height() / 2.0), line, font);
            top += font.line_height();
        }
        top
    }

    /// An interval, level or upright, with a cap at each end.
    pub(super) fn whisker(&mut self, from: Point, to: Point, is_level: bool, colour: RGBColor) {
        let (across, down) = if is_level { (0.0, 4.0) } else { (4.0, 0.0) };
        self.line([from, to], 1.0, colour);
        for (x, y) in [from, to] {
            self.line([(x - across, y - down), (x + across, y + down)], 1.0, colour);
        }
    }

    /// Adds a key to the colours below what is drawn so far.
    pub(super) fn legend(&mut self, entries: &[(RGBColor, String)]) {
        let mut x = MARGIN;
        for (colour, label) in entries {
            let label = Font::BODY.shorten(label, self.width - 2.0 * MARGIN - 18.0);
            let width = 18.0 + Font::BODY.width(&label);
            if x > MARGIN && x + width > self.width - MARGIN {
                (x, self.height) = (MARGIN, self.height + 20.0);
            }
            self.block((x, self.height), (x + 12.0, self.height + 12.0), *colour);
            self.text((x + 18.0, self.height + 7.0), &label, Font::BODY);
            x += width + 20.0;
        }
        if !entries.is_empty() {
            self.height += 24.0;
        }
    }
}
