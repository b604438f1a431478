//! Arithmetic on short arrays, written so that the compiler can use vector instructions.
//!
//! Every sum has a fixed order and no multiply is fused with an add, so the results are the same
//! bits at any vector width.

use std::iter::zip;

/// How many `f32`s the widest vectors in use hold.
pub const LANES: usize = 8;

/// The sum of the products. The length must be a multiple of [`LANES`].
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    totals(&[products(a, b)])[0]
}

/// A [`dot`] product that is still to be added up across the lanes.
#[inline(always)]
pub fn products<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; LANES] {
    // Adding to minus zero changes nothing, so the compiler can leave it out.
    let mut sums = [-0.0; LANES];
    for (a, b) in zip(a.as_chunks::<LANES>().0, b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums
}

/// Adds up each vector. Many at once cost little more than one.
#[inline(always)]
pub fn totals<const N: usize>(vectors: &[[f32; LANES]; N]) -> [f32; N] {
    // Left to see these additions, the optimiser splits the caller's loop into pairs of lanes.
    let vectors = std::hint::black_box(vectors);
    let mut totals = [0.0; N];
    for (total, [a, b, c, d, e, f, g, h]) in zip(&mut totals, vectors) {
        *total = ((a + b) + (c + d)) + ((e + f) + (g + h));
    }
    totals
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, values: &[f32; N]) {
    for lane in 0..N {
        sum[lane] += scale * values[lane];
    }
}

/// `f32::max` without its care for NaN, which costs two more instructions.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
