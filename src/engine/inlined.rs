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

/// The places of the items that pass a test. They are tested 64 at a time, so that a test which the
/// processor can't predict costs no branch.
#[inline(always)]
pub fn places_where<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = usize> {
    let (mut rest, mut start, mut passed) = (items, 0_usize.wrapping_sub(64), 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while passed == 0 && !rest.is_empty() {
                let some;
                (some, rest) = rest.split_at(rest.len().min(64));
                start = start.wrapping_add(64);
                for item in some.iter().rev() {
                    passed = 2 * passed + u64::from(test(item));
                }
            }
            let place = (passed != 0).then(|| start + passed.trailing_zeros() as usize);
            passed &= passed.wrapping_sub(1);
            place
        },
    )
}
