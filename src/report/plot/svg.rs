//! Painting a drawing as SVG, in which text stays text.

use plotters::prelude::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, FontTransform, TextStyle};

use super::drawing::{Drawing, SCALE, Shape, colour, units};
use super::font::{Align, Font};

/// Verdana is as wide as the font that the layout was measured in.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// Plotters divides every font size by this.
const SIZE_TO_EM: f64 = 1.24;

impl Drawing {
    pub fn svg(&self) -> String {
        let (mut svg, (width, height)) = (String::new(), self.size_in_units());
        let mut backend = SVGBackend::with_string(&mut svg, (width, height));
        let paper = Shape::Block {
            from: (0.0, 0.0),
            to: (self.width, self.height.ceil()),
            colour: colour::WHITE,
        };
        for shape in [&paper].into_iter().chain(&self.shapes) {
            match shape {
                Shape::Block { from, to, colour } => {
                    backend.draw_rect(units(*from), units(*to), colour, true)
                }
                Shape::Area { points, colour } => {
                    backend.fill_polygon(points.iter().copied().map(units), colour)
                }
                Shape::Line { points, width, colour } => {
                    let style = colour.stroke_width((width * SCALE) as u32);
                    backend.draw_path(points.iter().copied().map(units), &style)
                }
                Shape::Dot { at, radius, colour } => {
                    backend.draw_circle(units(*at), (radius * SCALE) as u32, colour, true)
                }
                Shape::Text { at, text, font } => {
                    backend.draw_text(text, &style(*font), units(*at))
                }
            }
            .expect("a string takes any shape");
        }
        drop(backend);
        // The view box keeps plotters' finer units.
        let in_pixels = format!(r#"width="{}" height="{}""#, self.width, self.height.ceil());
        svg.replacen(&format!(r#"width="{width}" height="{height}""#), &in_pixels, 1)
    }
}

fn style(font: Font) -> TextStyle<'static> {
    let weight = if font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
    let across = match font.align {
        Align::Start => HPos::Left,
        Align::Middle => HPos::Center,
        Align::End => HPos::Right,
    };
    FontDesc::new(FontFamily::Name(FAMILY), font.size * SCALE * SIZE_TO_EM, weight)
        .transform(if font.is_turned { FontTransform::Rotate270 } else { FontTransform::None })
        .color(&font.colour)
        .pos(Pos::new(across, VPos::Center))
}
