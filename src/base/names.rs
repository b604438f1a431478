//! Matching the names that people type against those that exist.

use itertools::Itertools;

use super::error::{Error, Result};

/// The form in which names are compared: `Block Win`, `block_win` and `block-win` are one name.
pub fn fold(name: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '_' | '-' | '‐'..='—');
    name.split(is_gap).filter(|word| !word.is_empty()).join("-").to_lowercase()
}

/// Whether two spellings are one name.
pub fn same(a: &str, b: &str) -> bool {
    a == b || fold(a) == fold(b)
}

/// The item of `all` that goes by the name typed. `kind` says in an error what they are.
pub fn find<T: Copy>(kind: &str, typed: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T> {
    // Without its hyphens, a name also matches its camel-case form.
    let letters = |name: &str| fold(name).replace('-', "");
    all.iter().copied().find(|&item| letters(name(item)) == letters(typed)).ok_or_else(|| {
        let hint = hint(typed, all.iter().copied().map(name));
        Error::Input(format!("there is no {kind} called `{typed}`; {hint}"))
    })
}

/// A hint for a name that doesn't exist: the nearest one, or failing that a list.
pub fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let known: Vec<_> = known.into_iter().collect();
    if let Some(name) = nearest(typed, &known) {
        return format!("did you mean `{name}`?");
    }
    match known.len() {
        0 => "there are none to choose from".into(),
        1..=LISTED => format!("the choices are: {}", known.join(", ")),
        _ => format!("the choices include: {}", known[..LISTED].join(", ")),
    }
}

/// The name that was probably meant, if any is near.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    // No real name is this long, and the comparison is quadratic.
    let typed: String = fold(typed).chars().take(200).collect();
    let likeness = |name: &str| {
        let name = fold(name);
        let starts_it = typed.len() > 2 && name.starts_with(&typed);
        let likeness = strsim::normalized_damerau_levenshtein(&typed, &name);
        if starts_it { likeness.max(0.6) } else { likeness }
    };
    let scored = known.iter().rev().map(|name| (likeness(name), *name));
    scored
        .filter(|(score, _)| *score >= 0.55)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_separators_do_not_matter() {
        for typed in ["block_win", "Block Win", " BLOCK–WIN "] {
            assert_eq!(fold(typed), "block-win");
        }
    }

    #[test]
    fn a_slip_gets_the_nearest_name_and_nonsense_gets_a_list() {
        let known = ["win", "block-win", "highest"];
        assert_eq!(hint("blokc-win", known), "did you mean `block-win`?");
        assert_eq!(hint("wni", known), "did you mean `win`?");
        assert_eq!(hint("zebra", known), "the choices are: win, block-win, highest");
    }
}
