//! Plots and diagrams. Each kind lays out a [`Drawing`], which plotters paints as SVG and as PNG.

mod axis;
pub mod bars;
mod boxes;
pub mod curves;
mod drawing;
pub mod flow;
mod font;
pub mod inside;
mod labels;
pub mod matrix;
pub mod pieces;
mod png;
mod svg;

pub use drawing::{Drawing, PAGE_WIDTH, PHONE_WIDTH, colour};

pub trait Plot {
    fn pages(&self) -> usize {
        1
    }

    /// The drawing is wider than `width` if what it holds can't be set in less.
    fn draw(&self, page: usize, width: f64) -> Drawing;
}
