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

/// What the latest run used: the clean batches, and in their gaps the latest that had time-outs.
/// Each batch comes with its offset in the log.
pub fn latest_cover(
    clean: Vec<(Range<u64>, u64)>,
    mut stalled: Vec<(Range<u64>, u64)>,
) -> Vec<(Range<u64>, u64)> {
    if stalled.is_empty() {
        return best_cover(clean);
    }
    let (any, mut chosen) = (best_cover([&clean[..], &stalled].concat()), best_cover(clean));
    stalled.sort_by_key(|(_, offset)| *offset);
    for (pairs, offset) in stalled.into_iter().rev() {
        let index = chosen.partition_point(|(earlier, _)| earlier.end <= pairs.start);
        if chosen.get(index).is_none_or(|(next, _)| next.start >= pairs.end) {
            chosen.insert(index, (pairs, offset));
        }
    }
    // A run that was interrupted may have replaced only part of a batch.
    let size =
        |cover: &[(Range<u64>, u64)]| cover.iter().map(|(it, _)| it.end - it.start).sum::<u64>();
    if size(&chosen) < size(&any) { any } else { chosen }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cover(batches: &[Range<u64>]) -> Vec<Range<u64>> {
        let chosen = best_cover(batches.iter().map(|pairs| (pairs.clone(), ())).collect());
        chosen.into_iter().map(|(pairs, ())| pairs).collect()
    }

    #[test]
    fn a_batch_with_time_outs_gives_way_to_what_has_replaced_all_of_it() {
        let (old, clean, again) = ((0..10, 1), (0..5, 2), (5..10, 3));
        assert_eq!(
            latest_cover(vec![clean.clone()], vec![old.clone(), again.clone()]),
            [clean.clone(), again]
        );
        assert_eq!(latest_cover(vec![clean], vec![old.clone()]), [old]);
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
