//! Stand-ins for parts of the standard library, for use where games are played.
//!
//! To be built quickly, the crate is compiled in pieces with no link-time optimisation. Only code
//! marked `#[inline]` is then inlined across them, and `array::map`, `array::from_fn` and `zip` are
//! not. `benches/against_release.py` shows a slip as more instructions for a game.

/// As `std::array::from_fn`, for at least one item.
#[inline(always)]
pub fn array_of<T: Copy, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let (mut items, mut place) = ([item(0); N], 1);
    while place < N {
        items[place] = item(place);
        place += 1;
    }
    items
}

/// As `std::iter::zip`.
#[inline(always)]
pub fn zip<A: IntoIterator, B: IntoIterator>(
    a: A,
    b: B,
) -> impl Iterator<Item = (A::Item, B::Item)> {
    let (mut a, mut b) = (a.into_iter(), b.into_iter());
    std::iter::from_fn(
        #[inline(always)]
        move || Some((a.next()?, b.next()?)),
    )
}
