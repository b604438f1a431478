//! The weights of a Shapley value, and the orders that stand in for them in a long list.

use super::standard_deviation;
use crate::engine::Deal;

/// As many orders as there are tactics, in which each tactic has each position once: a Latin square
/// with its symbols and its columns shuffled. Unshuffled, two tactics would keep their distance in
/// every order, and the orders would be little better than one.
pub fn balanced_orders(tactics: usize, chance: &mut Deal) -> Vec<Vec<usize>> {
    let [mut symbols, mut columns] = [(); 2].map(|()| Vec::from_iter(0..tactics));
    chance.shuffle_front(&mut symbols, tactics);
    chance.shuffle_front(&mut columns, tactics);
    let order = |row| columns.iter().map(|column| symbols[(row + column) % tactics]).collect();
    (0..tactics).map(order).collect()
}

/// For each order, the tactics that come before this one, as bits.
pub fn predecessors(orders: &[Vec<usize>], tactic: usize) -> Vec<u64> {
    let before =
        |order: &Vec<usize>| order.iter().take_while(|&&it| it != tactic).map(|it| 1 << it).sum();
    orders.iter().map(before).collect()
}

/// How the terms of a Shapley value were chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum Sampling {
    /// They are all that there are.
    None,
    Independent,
    /// Every position has as many. These are the terms' positions.
    Balanced(Vec<u32>),
}

impl Sampling {
    /// The standard error that sampling gives to the mean of the terms.
    pub(super) fn error(&self, terms: &[f64]) -> Option<f64> {
        let count = terms.len() as f64;
        match self {
            Self::None => None,
            Self::Independent => Some(standard_deviation(terms) / libm::sqrt(count)),
            // A position may have but one term, so each is set beside the next in order of position.
            // What positions really differ by counts as error too, which is the safe side.
            Self::Balanced(positions) => {
                let mut placed: Vec<_> = positions.iter().zip(terms).collect();
                placed.sort_by_key(|&(&position, _)| position);
                let steps = placed.array_windows().map(|[a, b]| (a.1 - b.1) * (a.1 - b.1));
                Some(libm::sqrt(steps.sum::<f64>() / (2.0 * (count - 1.0) * count)))
            }
        }
    }
}

/// The chance that, in a random order of `tactics`, one of them comes right after a given set of
/// `before` others.
pub fn shapley_weight(tactics: usize, before: usize) -> f64 {
    let sets_of_that_size: f64 = (1..=before).map(|k| (tactics - k) as f64 / k as f64).product();
    1.0 / (tactics as f64 * sets_of_that_size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_of_four_tactics() {
        let twelfths =
            [0, 1, 2, 3].map(|before| (shapley_weight(4, before) * 12.0 * 1e9).round() / 1e9);
        assert_eq!(twelfths, [3.0, 1.0, 1.0, 3.0]);
    }
}
