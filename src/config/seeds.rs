//! The ways of writing seeds.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::document::{Item, Node};
use super::fields::Fields;
use crate::base::limits;
use crate::engine::Value;

const DEFAULT_SEED: u64 = 1;
const ANY: RangeInclusive<u64> = 0..=u64::MAX;

pub fn read(fields: &Fields<'_>) -> Vec<u64> {
    let given =
        fields.get("seed").or(fields.get("seeds")).and_then(|_| fields.one_of(&["seed", "seeds"]));
    let seeds = given.and_then(|(key, node)| {
        if key == "seed" { node.int(ANY).map(|seed| vec![seed]) } else { read_list(node) }
    });
    seeds.unwrap_or_else(|| vec![DEFAULT_SEED])
}

fn read_list(node: &Node<'_>) -> Option<Vec<u64>> {
    let seeds = match &node.item {
        Item::Table(_) => {
            let fields = node.fields(&["from", "count"])?;
            let from = fields.get("from").map_or(Some(DEFAULT_SEED), |from| from.int(ANY));
            let count = fields.require("count")?.int(1..=limits::SEEDS as u64)?;
            Ok((from?..).take(count as usize).collect())
        }
        Item::Value(Value::Text(text)) => parse_seeds(text),
        Item::List(_) => distinct(node.some_elements(limits::SEEDS).iter().filter_map(|seed| seed.int(ANY)).collect()),
        _ => Err("`seeds` must be a list such as [1, 2, 3], or { from = 1, count = 20 }; one seed is `seed = 42`".into()),
    };
    seeds.inspect_err(|cause| node.mistake(cause)).ok()
}

/// Reads `1..50`, with both ends, or `1,2,7`.
pub fn parse_seeds(text: &str) -> Result<Vec<u64>, String> {
    let number = |word: &str| {
        word.trim().parse::<u64>().map_err(|_| {
            format!("`{text}` is not a range of seeds such as 1..50, or a list such as 1,2,7")
        })
    };
    let seeds: Vec<_> = match text.split_once("..") {
        Some((first, last)) => (number(first)?..=number(last.trim_start_matches('='))?)
            .take(limits::SEEDS + 1)
            .collect(),
        None => text.split(',').map(number).collect::<Result<_, _>>()?,
    };
    if seeds.is_empty() {
        return Err(format!("the range `{text}` runs backwards"));
    }
    check_seeds(seeds)
}

/// The text that [`parse_seeds`] reads as these seeds.
pub fn write_seeds(seeds: &[u64]) -> String {
    match seeds {
        [first, .., last] if seeds.iter().copied().eq(*first..=*last) => format!("{first}..{last}"),
        _ => seeds.iter().join(","),
    }
}

/// The seeds, if a run can use them.
pub fn check_seeds(seeds: Vec<u64>) -> Result<Vec<u64>, String> {
    match seeds.len() {
        0 => Err("a run needs at least one seed".into()),
        1..=limits::SEEDS => distinct(seeds),
        _ => Err(format!("there are more than the limit of {} seeds", limits::SEEDS)),
    }
}

fn distinct(seeds: Vec<u64>) -> Result<Vec<u64>, String> {
    let Some(seed) = seeds.iter().copied().duplicates().next() else { return Ok(seeds) };
    Err(format!("the seed {seed} is given twice, so its games would count double"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_both_ends_and_a_huge_one_is_refused_at_once() {
        assert_eq!(parse_seeds("3..5"), Ok(vec![3, 4, 5]));
        assert_eq!(parse_seeds("7, 2"), Ok(vec![7, 2]));
        assert!(parse_seeds("5..3").unwrap_err().contains("backwards"));
        assert!(parse_seeds("0..18446744073709551615").unwrap_err().contains("limit"));
        assert!(parse_seeds("1,1").unwrap_err().contains("twice"));
    }
}
