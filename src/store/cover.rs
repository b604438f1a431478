//! Choosing stored batches that don't overlap.
//!
//! Batches do overlap once `games` has been lowered, or when two studies cut a pairing differently.

use std::ops::Range;

/// The batches that cover the most pairs without overlapping, in order.
pub fn best_cover<T>(mut batches: Vec<(Range<u64>, T)>) -> Vec<(Range<u64>, T)> {
    batches.sort_by_key(|(pairs, _)| pairs.end);
    // best[n] is the most that the first n batches can cover.
    let mut best = vec![0];
    let mut fitting_before = Vec::new();
    for (index, (pairs, _)) in batches.iter().enumerate() {
        let before = batches[..index].partition_point(|(earlier, _)| earlier.end <= pairs.start);
        best.push(best[index].max(best[before] + (pairs.end - pairs.start)));
        fitting_before.push(before);
    }
    let mut chosen = Vec::new();
    while let Some(batch) = batches.pop() {
        let index = batches.len();
        if best[index + 1] > best[index] {
            chosen.push(batch);
            batches.truncate(fitting_before[index]);
        }
    }
    chosen.reverse();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cover(batches: &[Range<u64>]) -> Vec<Range<u64>> {
        let chosen = best_cover(batches.iter().map(|pairs| (pairs.clone(), ())).collect());
        chosen.into_iter().map(|(pairs, ())| pairs).collect()
    }

    #[test]
    fn a_whole_tiling_is_found_among_overlaps_and_copies() {
        assert_eq!(
            cover(&[0..70, 0..40, 60..100, 40..60, 40..60, 75..99]),
            [0..40, 40..60, 60..100]
        );
        assert_eq!(cover(&[0..5, 3..20, 30..31]), [3..20, 30..31]);
    }
}
