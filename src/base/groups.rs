//! Grouping that keeps the order in which things come, which itertools' maps do not.

use std::collections::HashMap;
use std::hash::Hash;

/// The items with equal keys, in the order in which they come.
pub fn grouped<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut indices, mut groups) = (HashMap::new(), Vec::new());
    for item in items {
        let index = *indices.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(item);
    }
    groups
}
