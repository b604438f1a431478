//! The weights of a Shapley value.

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
