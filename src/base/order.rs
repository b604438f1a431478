//! Grouping, and one copy of the sorting code for wherever speed doesn't matter.
//!
//! The standard sorts are compiled afresh for each call, and each is large.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::Hash;

/// A stable sort.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, source) in swaps(sources) {
        items.swap(place, source);
    }
}

/// A stable sort.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// The numbers under `count`, in the order that `compare` gives them.
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// The swaps that bring each item to the place that names it as its source.
fn swaps(mut sources: Vec<usize>) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    for start in 0..sources.len() {
        let mut place = start;
        while sources[place] != start {
            swaps.push((place, sources[place]));
            place = std::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
    swaps
}

/// The items with equal keys, in the order in which they come.
pub fn grouped<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        for count in 0..60 {
            let mut ours: Vec<_> =
                (0..count).map(|place| (place * place * 7 % 11, place)).collect();
            let mut standard = ours.clone();
            sort_by_key(&mut ours, |&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
