//! Whole numbers as people read them.

use indicatif::HumanCount;

/// As `1,234,567`.
pub fn count(number: u64) -> String {
    HumanCount(number).to_string()
}

/// As `1 game` or `2,000 games`.
pub fn counted(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// As `a, b and c`, or `a, b, c, d, e and 7 more`.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 6;
    let mut names: Vec<_> = names.iter().map(|name| name.as_ref().to_owned()).collect();
    if names.len() > MOST {
        let more = names.split_off(MOST - 1).len();
        names.push(format!("{} more", count(more as u64)));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_and_only_one_is_singular() {
        let counts = [0u64, 1, 999, 1_002_030].map(|number| counted(number, "node"));
        assert_eq!(counts, ["0 nodes", "1 node", "999 nodes", "1,002,030 nodes"]);
    }
}
