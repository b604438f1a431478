//! What changed between two runs, for the terminal.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::base::counting::listed;
use crate::report::document::Table;
use crate::report::words::{Precision, one_line, percent};
use crate::report::{Change, Diff};
use crate::stats::{self, LEVEL, Metric};

const MOST_ROWS: usize = 40;

/// A line for each edited player that met an opponent who is as they were.
pub fn edits(diff: &Diff) -> Vec<String> {
    let line = |player: &String| {
        let changes = Some(diff.of_edited(player)).filter(|changes| !changes.is_empty())?;
        let opponents: Vec<_> = changes.iter().map(|it| &it.new.opponent.name).collect();
        let change = Metric::WIN_RATE.change(Change::over(&changes).estimate);
        let opponents = listed(&opponents);
        Some(one_line(&format!(
            "{player} has changed: against {opponents}, its win rate moved by {change}"
        )))
    };
    diff.edited.iter().filter_map(line).collect()
}

pub fn diff(diff: &Diff) -> String {
    let [old, new] = &diff.setups;
    let mut lines = edits(diff);
    for (what, names) in [("Edited", &diff.edited), ("New", &diff.added), ("Gone", &diff.removed)] {
        lines.extend((!names.is_empty()).then(|| one_line(&format!("{what}: {}", listed(names)))));
    }
    if old.rules.key() != new.rules.key() {
        lines.push("The rules differ, so any change may be theirs.".into());
    }
    if old.random_moves != new.random_moves {
        lines.push("The runs differ in `random_moves`, so any change may come from that.".into());
    }
    let shown = each_once(diff);
    if shown.is_empty() {
        lines.push("No two players met in both runs.".into());
        return lines.join("\n");
    }
    let deals = match diff.shares_deals() {
        true => "The runs share deals, which the intervals make use of.",
        false if !old.paired || !new.paired => {
            "With `paired = false`, an edited player gets new deals."
        }
        false => {
            "The runs share no deals, so the intervals are wide; the same seeds would narrow them."
        }
    };
    lines.push(deals.into());
    format!("{}\n\n{}", lines.join("\n"), table(&shown).to_string().trim_end())
}

/// Each meeting of named players, as an edited one saw it if either is. Those come first.
fn each_once(diff: &Diff) -> Vec<&Change> {
    let named = diff.changes.iter().filter(|it| it.is_named);
    let edited_first = named.sorted_by_key(|it| !diff.edited.contains(&it.new.player.name));
    edited_first.unique_by(|it| BTreeSet::from(it.new.names())).collect()
}

fn table(changes: &[&Change]) -> Table {
    let differences: Vec<_> = changes.iter().map(|&change| Change::over(&[change])).collect();
    let adjusted = stats::holm(&differences.iter().map(|it| it.p_value).collect::<Vec<_>>());
    let precision = Precision::of_effects(differences.iter().map(|it| it.estimate));
    let verdict = |index: usize| match changes[index] {
        Change { old, new, .. } if old.group_scores() == new.group_scores() => "the same results",
        _ if !differences[index].estimate.has_interval() => "repeated games",
        _ if adjusted[index] >= LEVEL => "not significant",
        _ if differences[index].estimate.value > 0.0 => "better",
        _ => "worse",
    };
    Table::of(0..changes.len(), MOST_ROWS)
        .column("Player", |index| &changes[index].new.player.name)
        .column("Against", |index| &changes[index].new.opponent.name)
        .column(">Old", |index| percent(changes[index].old.win_rate().value))
        .column(">New", |index| percent(changes[index].new.win_rate().value))
        .estimate(">Points", |index| precision.effect(differences[index].estimate))
        .column("Verdict", verdict)
        .build()
}
