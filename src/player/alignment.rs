//! Laying many lists along one sequence, so that what they have in common coincides.

use std::cmp::Reverse;

use super::Members;

/// A short sequence of tactics, each with the lists that have it there. Every list can be read from
/// it in order. The subsets of one list give just that list.
pub(super) fn align(lists: &[Vec<usize>]) -> Vec<(usize, Members)> {
    let mut longest_first: Vec<_> = (0..lists.len()).collect();
    longest_first.sort_by_key(|&member| Reverse(lists[member].len()));
    let add = |sequence: Vec<_>, member: usize| with_list(&sequence, &lists[member], member);
    longest_first.into_iter().fold(Vec::new(), add)
}

/// The shortest merging of the two, by their longest common subsequence.
fn with_list(
    sequence: &[(usize, Members)],
    list: &[usize],
    member: usize,
) -> Vec<(usize, Members)> {
    // How much the two have in common from these indices on.
    let mut common = vec![vec![0; sequence.len() + 1]; list.len() + 1];
    for step in (0..list.len()).rev() {
        for index in (0..sequence.len()).rev() {
            common[step][index] = match list[step] == sequence[index].0 {
                true => common[step + 1][index + 1] + 1,
                false => common[step + 1][index].max(common[step][index + 1]),
            };
        }
    }
    let (mut merged, mut index) = (Vec::new(), 0);
    for (step, &tactic) in list.iter().enumerate() {
        let can_pass = |index: usize| {
            sequence.get(index).is_some_and(|&(there, _)| there != tactic)
                && common[step][index + 1] == common[step][index]
        };
        while can_pass(index) {
            merged.push(sequence[index]);
            index += 1;
        }
        let mut members = Members::only(member);
        if let Some(&(_, others)) = sequence.get(index).filter(|&&(there, _)| there == tactic) {
            members |= others;
            index += 1;
        }
        merged.push((tactic, members));
    }
    merged.extend(&sequence[index..]);
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_list_can_be_read_back_and_subsets_add_nothing() {
        let subset = |bits: usize| (0..8).filter(|tactic| bits >> tactic & 1 == 1).collect();
        let subsets: Vec<Vec<_>> = (0..256).map(subset).collect();
        let edits = vec![vec![0, 1, 2], vec![2, 0, 1], vec![1, 1], vec![], vec![3, 0, 2]];
        for (lists, length) in [(subsets, 8), (edits, 6)] {
            let sequence = align(&lists);
            for (member, list) in lists.iter().enumerate() {
                let own = sequence.iter().filter(|(_, members)| members.contains(member));
                assert_eq!(&own.map(|&(tactic, _)| tactic).collect::<Vec<_>>(), list);
            }
            assert_eq!(sequence.len(), length);
        }
    }
}
