//! What changed between two runs, for the terminal.

use itertools::Itertools;

use super::seats;
use crate::base::counting::listed;
use crate::report::document::Table;
use crate::report::words::one_line;
use crate::report::{Change, Diff};
use crate::stats::{self, LEVEL};

const MOST_ROWS: usize = 40;

/// A line for each edited player that met an opponent who is as they were.
pub fn edits(diff: &Diff) -> Vec<String> {
    let line = |player: &String| {
        let changes = Some(diff.of_edited(player)).filter(|changes| !changes.is_empty())?;
        let (opponents, metric): (Vec<_>, _) =
            (changes.iter().map(|it| &it.new.opponent.name).collect(), changes[0].metric());
        let (noun, change) = (metric.noun(), metric.change(Change::over(&changes).estimate));
        let against = match changes[0].new.seating.has_opponent() {
            true => format!(" against {},", listed(&opponents)),
            false => String::new(),
        };
        Some(one_line(&format!("{player} has changed:{against} its {noun} moved by {change}")))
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
        let none = if new.seating.has_opponent() {
            "No two players met in both runs."
        } else {
            "No player is in both runs."
        };
        lines.push(none.into());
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
    lines.extend(seats::meaning_of_figures(new.seating));
    format!("{}\n\n{}", lines.join("\n"), table(&shown).to_string().trim_end())
}

/// Each meeting of named players, as an edited one saw it if either is. Those come first.
fn each_once(diff: &Diff) -> Vec<&Change> {
    let named = diff.changes.iter().filter(|it| it.is_named);
    let edited_first = named.sorted_by_key(|it| !diff.edited.contains(&it.new.player.name));
    edited_first.unique_by(|it| it.new.meeting()).collect()
}

fn table(changes: &[&Change]) -> Table {
    let differences: Vec<_> = changes.iter().map(|&change| Change::over(&[change])).collect();
    let adjusted = stats::holm(&differences.iter().map(|it| it.p_value).collect::<Vec<_>>());
    let metric = changes[0].metric();
    let precision = metric.precision_of_effects(differences.iter().map(|it| it.estimate));
    let verdict = |index: usize| match changes[index] {
        Change { old, new, .. }
            if old.group_scores() == new.group_scores()
                && metric.groups(old).minus(&metric.groups(new)).is_all_zero() =>
        {
            "the same results"
        }
        _ if !differences[index].estimate.has_interval() => "repeated games",
        _ if adjusted[index] >= LEVEL => "not significant",
        _ if differences[index].estimate.value > 0.0 => "better",
        _ => "worse",
    };
    Table::of(0..changes.len(), MOST_ROWS)
        .column("Player", |index| &changes[index].new.player.name)
        .column("Against", |index| &changes[index].new.opponent.name)
        .column(">Old", |index| metric.figure(changes[index].means()[0]))
        .column(">New", |index| metric.figure(changes[index].means()[1]))
        .estimate(if metric.is_rate() { ">Points" } else { ">Change" }, |index| {
            precision.effect(differences[index].estimate)
        })
        .column("Verdict", verdict)
        .build()
        .without_empty_column("Against")
}
