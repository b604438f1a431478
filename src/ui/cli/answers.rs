//! Naming the few tables of a result folder that hold its answers.

use std::path::Path;

use super::output;
use crate::base::error::Result;
use crate::run::publish;

/// The tables that answer a question, and what each holds. The others hold the working.
const ANSWERS: &[(&str, &str)] = &[
    ("submissions.csv", "a row for each student"),
    (STANDINGS, "the players, best first"),
    (PAIRINGS, "the result of each pairing"),
    ("measures.csv", "how the games went"),
    ("ablation.csv", "what each tactic or variant is worth"),
    ("best_lists.csv", "the best list, and the shortest that is no worse"),
    ("interactions.csv", "which tactics need or cover for each other"),
    ("situations.csv", "where each tactic matters"),
    ("differences.csv", "how effects change with the opponent or the rules"),
    ("sweep.csv", "the result at each value"),
    ("compare.csv", "whether one player is stronger"),
    ("optimise.csv", "the best list that the search found"),
    ("review.csv", "what the player's moves lose"),
    ("mistakes.csv", "its worst moves"),
    ("edits.csv", "the edits that were tried"),
    ("tune.csv", "the tuned values"),
    ("faults.csv", "the games that were forfeited"),
    ("excluded.csv", "who was left out, and why"),
];
const OF_A_CLASS: [(&str, &str); 2] =
    [("feedback/", "a page for each student"), ("public/", "the league to publish, with aliases")];
const STANDINGS: &str = "standings.csv";
const PAIRINGS: &str = "pairings.csv";

/// The lines that end a run.
pub fn in_folder(folder: &Path) -> Result<String> {
    let digest = publish::digest(folder)?;
    let has_rows =
        |name: &str| digest["tables"].as_array().is_some_and(|it| it.contains(&name.into()));
    // Without a round robin, the pairings are only the studies' working.
    let is_answer = |name: &str| has_rows(name) && (name != PAIRINGS || has_rows(STANDINGS));
    let of_a_class = OF_A_CLASS.iter().filter(|(name, _)| folder.join(name).is_dir());
    let answers = ANSWERS.iter().filter(|(name, _)| is_answer(name)).chain(of_a_class);
    let rows: Vec<_> =
        answers.map(|&(name, holds)| vec![format!("  {name}"), holds.into()]).collect();
    let report = format!("The report is {}", folder.join("report.html").display());
    Ok(match rows.is_empty() {
        true => report,
        false => format!("{report}\nBeside it, the answers are in:\n{}", output::columns(&rows)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::studies;

    #[test]
    fn every_answer_is_a_table_and_every_kind_of_study_has_one() {
        for (answer, _) in ANSWERS {
            assert!(studies::sheets().any(|(name, _)| name == *answer), "{answer}");
        }
        for kind in studies::KINDS {
            assert!(ANSWERS.iter().any(|(name, _)| *name == kind.sheets[0].0), "{}", kind.table);
        }
    }
}
