//! Plotters' bitmap backend, with smoother lines and text.
//!
//! On its own it leaves thick lines jagged, spaces letters unevenly and has no fallback font.

use itertools::{Itertools, iproduct};
use plotters::prelude::{BitMapBackend, DrawingBackend};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendStyle, BackendTextStyle, DrawingErrorKind, FontStyle};

use super::font::{Font, SIZE_TO_EM};
use super::glyphs;
use super::sheet::IN_MEMORY;

type Error = <BitMapBackend<'static> as DrawingBackend>::ErrorType;
type Drawn = Result<(), DrawingErrorKind<Error>>;
type Pixel = (i32, i32);

pub struct Bitmap<'a>(pub BitMapBackend<'a>);

impl Bitmap<'_> {
    fn shade(&mut self, pixel: Pixel, colour: BackendColor, cover: f64) {
        if cover > 0.0 {
            self.0.draw_pixel(pixel, colour.mix(cover.min(1.0))).expect(IN_MEMORY);
        }
    }

    /// Shades all that lies within `radius` of a segment.
    fn stroke(&mut self, from: Pixel, to: Pixel, radius: f64, colour: BackendColor) {
        let (run, rise) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let (squared, reach) = ((run * run + rise * rise).max(1.0), radius.ceil() as i32);
        let around = |a: i32, b: i32| a.min(b) - reach..a.max(b) + reach;
        for (y, x) in iproduct!(around(from.1, to.1), around(from.0, to.0)) {
            let (dx, dy) = (f64::from(x - from.0) + 0.5, f64::from(y - from.1) + 0.5);
            let along = ((dx * run + dy * rise) / squared).clamp(0.0, 1.0);
            let (dx, dy) = (dx - along * run, dy - along * rise);
            self.shade((x, y), colour, radius + 0.5 - (dx * dx + dy * dy).sqrt());
        }
    }
}

impl DrawingBackend for Bitmap<'_> {
    type ErrorType = Error;

    fn get_size(&self) -> (u32, u32) {
        self.0.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.0.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.0.present()
    }

    fn draw_pixel(&mut self, pixel: Pixel, colour: BackendColor) -> Drawn {
        self.0.draw_pixel(pixel, colour)
    }

    fn draw_rect<S: BackendStyle>(&mut self, a: Pixel, b: Pixel, style: &S, fill: bool) -> Drawn {
        self.0.draw_rect(a, b, style, fill)
    }

    /// Plotters fills its polygons with the thinnest lines, which must stay sharp.
    fn draw_line<S: BackendStyle>(&mut self, from: Pixel, to: Pixel, style: &S) -> Drawn {
        match style.stroke_width() {
            1 => self.0.draw_line(from, to, style),
            _ => self.draw_path([from, to], style),
        }
    }

    fn draw_path<S, I>(&mut self, path: I, style: &S) -> Drawn
    where
        S: BackendStyle,
        I: IntoIterator<Item = Pixel>,
    {
        for (from, to) in path.into_iter().tuple_windows().filter(|_| style.color().alpha > 0.0) {
            self.stroke(from, to, f64::from(style.stroke_width()) / 2.0, style.color());
        }
        Ok(())
    }

    /// Plotters' own dots are a pixel too wide, which crowds the spots on a tile.
    fn draw_circle<S: BackendStyle>(&mut self, at: Pixel, size: u32, style: &S, _: bool) -> Drawn {
        self.stroke(at, at, size.into(), style.color());
        Ok(())
    }

    /// The text is anchored as plotters anchors it in SVG.
    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: Pixel) -> Drawn {
        let is_bold = matches!(style.style(), FontStyle::Bold);
        let font = Font { size: style.size() / SIZE_TO_EM, is_bold, ..Font::BODY };
        let start = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -font.width(text) / 2.0,
            HPos::Right => -font.width(text),
        };
        let baseline = match style.anchor().v_pos {
            VPos::Top => 0.76 * font.size,
            VPos::Center => 0.27 * font.size,
            VPos::Bottom => -0.27 * font.size,
        };
        let (rotation, colour) = (style.transform(), style.color());
        glyphs::write(text, font, (start, baseline.round()), &mut |x, y, cover| {
            let (x, y) = rotation.transform(x, y);
            self.shade((at.0 + x, at.1 + y), colour, cover.into());
        });
        Ok(())
    }
}
