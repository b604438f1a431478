//! Picking items out of a slice without branching.

/// The indices of the items that pass a test. They are tested 64 at a time, so that a test which the
/// processor can't predict costs no branch.
#[inline(always)]
pub fn indices_where<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = usize> {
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
            let index = (passed != 0).then(|| start + passed.trailing_zeros() as usize);
            passed &= passed.wrapping_sub(1);
            index
        },
    )
}
