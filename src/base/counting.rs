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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_and_only_one_is_singular() {
        let counts = [0u64, 1, 999, 1_002_030].map(|number| counted(number, "node"));
        assert_eq!(counts, ["0 nodes", "1 node", "999 nodes", "1,002,030 nodes"]);
    }
}
