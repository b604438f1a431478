//! Naming what a roster doesn't enter, with the lines that would.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::json;

use crate::base::caution::Caution;
use crate::base::counting::counted;
use crate::base::escape::with_slashes;
use crate::programs::{Definition, PassedOver, Submission, Why};

/// A caution for each submission. An example that many of them hold is named only with the first.
/// TOML allows a table's header once, so only the first lines have it, and only if it `lacks_header`.
pub fn cautions(submissions: &[Submission], mut lacks_header: bool) -> Vec<Caution> {
    let (mut examples, mut cautions) = (HashSet::new(), Vec::new());
    for submission in submissions {
        let (mut parts, mut lines) = (Vec::new(), String::new());
        let names = submission
            .passed_over
            .iter()
            .filter_map(PassedOver::definition)
            .map(|it| &it.name)
            .counts();
        for one in &submission.passed_over {
            match one {
                PassedOver::File(words) => parts.push(words.clone()),
                PassedOver::Definition(Definition { name, signature, why, file, call }) => {
                    if matches!(why, Why::Example { .. }) && !examples.insert(signature) {
                        continue;
                    }
                    parts.push(format!(
                        "`{signature}` in {} is not entered, as {}",
                        with_slashes(file),
                        because(*why)
                    ));
                    let own_file =
                        (names[name] > 1).then(|| with_slashes(&file.with_extension("")));
                    let key = [Some(&submission.name), own_file.as_ref(), Some(name)]
                        .into_iter()
                        .flatten()
                        .join("-");
                    // JSON's strings are TOML's too.
                    let [key, file, call] =
                        [&key, &with_slashes(&submission.outer_path(file)), call]
                            .map(|it| json!(it));
                    lines += &format!("{key} = {{ haskell = {file}, function = {call} }}\n");
                }
            }
        }
        let mut words = format!("in `{}`, {}.", submission.name, parts.join("; "));
        if !lines.is_empty() {
            let blanks = if lines.contains(" _") { ", with a value for each _" } else { "" };
            words += &format!(" To enter one, add its line under `[players]`{blanks}:");
            lines.insert_str(0, if std::mem::take(&mut lacks_header) { "[players]\n" } else { "" });
        }
        cautions.extend((!parts.is_empty()).then_some(Caution { words, lines }));
    }
    cautions
}

fn because(why: Why) -> String {
    match why {
        Why::TakesArguments => "it takes arguments".into(),
        Why::MayAbstain => "it may give no move, as a tactic does".into(),
        Why::Helper => "it is part of another player".into(),
        Why::Example { others } => format!(
            "it is an example: it is the same in {}",
            counted(others as u64, "other submission")
        ),
    }
}
