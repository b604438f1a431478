//! Plots, which are plotters' charts, and diagrams. Each paints itself for SVG and for PNG alike.

pub mod bars;
mod bitmap;
mod boxes;
pub mod chains;
pub mod colour;
pub mod curves;
mod drawing;
pub mod flow;
mod font;
mod glyphs;
pub mod inside;
mod labels;
pub mod matrix;
pub mod pieces;
mod sheet;
mod ticks;

pub use drawing::Drawing;

/// The width that fills a printed page.
pub const PAGE_WIDTH: f64 = 760.0;
/// What the margins leave of a screen that is 390 wide.
pub const PHONE_WIDTH: f64 = 358.0;

pub trait Plot {
    fn pages(&self) -> usize {
        1
    }

    /// The drawing is wider than `width` if its contents need more room.
    fn draw(&self, page: usize, width: f64) -> Drawing;
}
