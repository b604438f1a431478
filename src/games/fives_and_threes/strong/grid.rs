//! Rows of weights, of which each input adds its own.

use super::lanes::add_scaled;

#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub struct Row<const WIDTH: usize>(pub [f32; WIDTH]);

/// Weights, or anything else of their shape, such as a gradient.
#[derive(Clone, PartialEq)]
pub struct Grid<const WIDTH: usize, const ROWS: usize>(pub Box<[Row<WIDTH>; ROWS]>);

/// Something that takes inputs. An input is a row of weights and how much of it to add.
pub trait Sink {
    fn add(&mut self, row: usize, amount: f32);
}

/// The inputs so far, added up.
#[derive(Clone, Copy)]
pub struct Sums<'a, const WIDTH: usize, const ROWS: usize> {
    pub grid: &'a Grid<WIDTH, ROWS>,
    pub sums: [f32; WIDTH],
}

/// Adds to the gradient of each input's row, given the gradient of the sums.
pub struct Blame<'a, const WIDTH: usize, const ROWS: usize>(
    pub &'a mut Grid<WIDTH, ROWS>,
    pub [f32; WIDTH],
);

impl<const WIDTH: usize, const ROWS: usize> Grid<WIDTH, ROWS> {
    pub fn zero() -> Self {
        let rows = vec![Row([0.0; WIDTH]); ROWS].into_boxed_slice();
        Self(rows.try_into().unwrap_or_else(|_| unreachable!("the length is ROWS")))
    }

    #[inline(always)]
    pub fn sums(&self) -> Sums<'_, WIDTH, ROWS> {
        Sums { grid: self, sums: [0.0; WIDTH] }
    }
}

impl<const WIDTH: usize, const ROWS: usize> Sink for Sums<'_, WIDTH, ROWS> {
    #[inline(always)]
    fn add(&mut self, row: usize, amount: f32) {
        add_scaled(&mut self.sums, amount, &self.grid.0[row].0);
    }
}

impl<const WIDTH: usize, const ROWS: usize> Sink for Blame<'_, WIDTH, ROWS> {
    #[inline(always)]
    fn add(&mut self, row: usize, amount: f32) {
        add_scaled(&mut self.0.0[row].0, amount, &self.1);
    }
}
