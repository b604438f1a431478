//! Naming what a roster doesn't enter, with the lines that would.

use std::collections::HashMap;

use serde_json::json;

use crate::base::caution::Caution;
use crate::base::counting::counted;
use crate::programs::{PassedOver, Source, Why};

/// A caution for each submission. An example that many of them hold is named only with the first.
pub fn cautions(submissions: &[(String, Vec<PassedOver>)]) -> Vec<Caution> {
    let mut holders = HashMap::<_, Vec<_>>::new();
    for (submission, all) in submissions {
        for signature in all.iter().filter_map(example) {
            holders.entry(signature).or_default().push(submission);
        }
    }
    let caution = |(submission, all): &(String, Vec<PassedOver>)| {
        let (mut parts, mut lines) = (Vec::new(), String::new());
        for one in all {
            let holders = example(one).map_or(&[][..], |it| &holders[it]);
            match one {
                _ if holders.first().is_some_and(|&first| first != submission) => {}
                PassedOver::File(words) => parts.push(words.clone()),
                PassedOver::Definition { name, signature, why, source } => {
                    let reason = because(*why, holders.len());
                    parts.push(format!("`{signature}` is not entered, as {reason}"));
                    lines += &entry(&format!("{submission}-{name}"), source);
                }
            }
        }
        let mut words = format!("in `{submission}`, {}.", parts.join("; "));
        if !lines.is_empty() {
            let blanks = if lines.contains(" _\"") { ", with a value for each _" } else { "" };
            words += &format!(" To enter one, add its line{blanks}:");
            lines.insert_str(0, "[players]\n");
        }
        (!parts.is_empty()).then_some(Caution { words, lines })
    };
    submissions.iter().filter_map(caution).collect()
}

fn example(one: &PassedOver) -> Option<&String> {
    match one {
        PassedOver::Definition { why: Why::Example, signature, .. } => Some(signature),
        _ => None,
    }
}

fn because(why: Why, holders: usize) -> String {
    let example = "it is taken for an example that came with DomsMatch";
    match why {
        Why::TakesArguments => "it takes arguments".into(),
        Why::MayAbstain => "it may give no move, as a tactic does".into(),
        Why::Helper => "it is part of another player".into(),
        Why::Example if holders == 1 => example.into(),
        Why::Example => {
            format!("{example}, here and in {}", counted(holders as u64 - 1, "other submission"))
        }
    }
}

/// A line for the table `[players]`. JSON's strings and lists are TOML's too.
fn entry(name: &str, source: &Source) -> String {
    let Source::Haskell { file, function, include } = source else { return String::new() };
    let include: Vec<_> = include.iter().map(|folder| folder.to_string_lossy()).collect();
    let include =
        if include.is_empty() { String::new() } else { format!(", include = {}", json!(include)) };
    let [name, file, function] = [name, &file.to_string_lossy(), function].map(|text| json!(text));
    format!("{name} = {{ haskell = {file}, function = {function}{include} }}\n")
}
