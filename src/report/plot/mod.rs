//! Plots and diagrams. Each kind lays out a [`Drawing`], which plotters paints as SVG and as PNG.

mod axis;
pub mod bars;
mod boxes;
pub mod curves;
mod drawing;
pub mod flow;
mod font;
pub mod inside;
pub mod matrix;
pub mod pieces;
mod png;
mod svg;

pub use drawing::{Drawing, colour};
