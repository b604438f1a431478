//! One page of a plot, as an SVG or a PNG file.

use plotters::prelude::*;

use super::Plot;
use super::bitmap::Bitmap;
use super::font::Font;
use super::sheet::{IN_MEMORY, SCALE, Sheet, units};

/// A plot's size is known only once it is painted, so its SVG starts out with this many units.
const AMPLE: u32 = 1 << 24;
/// There are 96 CSS pixels to the inch.
const PIXELS_A_METRE: f64 = 96.0 / 0.0254;

/// A plot that can paint itself with any of plotters' backends.
pub trait Paint: Clone + Send + Sync + 'static {
    fn page_count(&self) -> usize {
        1
    }

    fn paint<B: DrawingBackend>(&self, sheet: &mut Sheet<B>, page: usize) -> DrawResult<(), B>;
}

pub struct Drawing {
    width: f64,
    height: f64,
    svg: String,
    /// Most drawings never become a PNG, so the pixels are painted only on demand.
    paint_pixels: Box<dyn Fn(Bitmap) + Send + Sync>,
}

impl<P: Paint> Plot for P {
    fn pages(&self) -> usize {
        self.page_count()
    }

    fn draw(&self, page: usize, width: f64) -> Drawing {
        let (mut svg, plot) = (String::new(), self.clone());
        let paint_pixels = Box::new(move |bitmap: Bitmap| {
            plot.paint(&mut Sheet::new(bitmap, width), page).expect(IN_MEMORY);
        });
        let mut sheet = Sheet::new(SVGBackend::with_string(&mut svg, (AMPLE, AMPLE)), width);
        self.paint(&mut sheet, page).expect(IN_MEMORY);
        let (width, height) = (sheet.width.ceil(), sheet.height.ceil());
        drop(sheet);
        Drawing { width, height, svg, paint_pixels }
    }
}

impl Drawing {
    pub fn width(&self) -> f64 {
        self.width
    }

    /// The size of the smallest text, in pixels.
    pub fn smallest_text(&self) -> f64 {
        let size = |rest: &str| rest.split('"').next()?.parse::<f64>().ok();
        let sizes = self.svg.split("font-size=\"").filter_map(size);
        sizes.map(|size| size / SCALE).fold(Font::BODY.size, f64::min)
    }

    /// Plotters' opening tag is replaced by one with the true size.
    pub fn svg(&self) -> String {
        let Self { width, height, svg, .. } = self;
        let (right, bottom) = units((*width, *height));
        let shapes = svg.split_once('\n').map_or("", |(_, shapes)| shapes);
        format!(
            "<svg width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {right} {bottom}\" \
             xmlns=\"http://www.w3.org/2000/svg\">\n\
             <rect width=\"{right}\" height=\"{bottom}\" fill=\"#FFFFFF\"/>\n{shapes}"
        )
    }

    pub fn png(&self) -> Vec<u8> {
        let [width, height] = [self.width, self.height].map(|side| (side * SCALE) as u32);
        let mut pixels = vec![255; 3 * width as usize * height as usize];
        (self.paint_pixels)(Bitmap(BitMapBackend::with_buffer(&mut pixels, (width, height))));

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        let (density, unit) = ((SCALE * PIXELS_A_METRE) as u32, png::Unit::Meter);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
        encoder.write_header().and_then(|mut png| png.write_image_data(&pixels)).expect(IN_MEMORY);
        file
    }
}
