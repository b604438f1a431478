//! Faults, and players that were left out.

use super::MOST_ROWS;
use crate::findings::{Findings, Profile};
use crate::plan::limits;
use crate::report::document::{Document, Table, Text, say};
use crate::report::faults;
use crate::report::words::{count, counted, one_line};

const MOST_WARNED_OF: usize = 8;
/// Of a reason or a message, where it is only mentioned.
const MOST_LETTERS: usize = 160;

fn at_fault(findings: &Findings) -> impl Iterator<Item = &Profile> {
    findings.every_profile().filter(|profile| !profile.faults.is_empty())
}

fn forfeits(profile: &Profile) -> u64 {
    profile.faults.values().sum()
}

fn kinds(profile: &Profile) -> String {
    let kinds =
        profile.faults.iter().map(|(kind, times)| format!("{}: {}", kind.name(), count(*times)));
    kinds.collect::<Vec<_>>().join(", ")
}

fn gist(text: &str) -> String {
    let text = one_line(text).split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Headlines, each with its details.
pub fn warnings(findings: &Findings) -> Vec<(String, Vec<Text>)> {
    let faults = at_fault(findings).map(|profile| {
        let (lost, games) = (count(forfeits(profile)), counted(profile.games, "game"));
        say!(
            "{} forfeited {} of its {} ({}).",
            Text::name(&profile.player.name),
            lost,
            games,
            kinds(profile)
        )
    });
    let forfeited = format!(
        "Faults decided {}. Each counts as a loss, so the figures measure reliability as well as skill.",
        counted(at_fault(findings).map(forfeits).sum::<u64>(), "game"),
    );
    let excluded = &findings.excluded;
    let reasons =
        excluded.iter().map(|(name, reason)| say!("{}: {}", Text::name(name), gist(reason)));
    let left_out = format!(
        "The results leave out {}, and any study that could not go on without them.",
        counted(excluded.len() as u64, "player"),
    );
    let warnings = [(forfeited, faults.collect::<Vec<_>>()), (left_out, reasons.collect())];
    let shortened = |(headline, mut details): (String, Vec<Text>)| {
        let more = details.len().saturating_sub(MOST_WARNED_OF);
        details.truncate(MOST_WARNED_OF);
        details.extend((more > 0).then(|| format!("and {more} more").into()));
        (!details.is_empty()).then_some((headline, details))
    };
    warnings.into_iter().filter_map(shortened).collect()
}

pub fn section(document: &mut Document, findings: &Findings) {
    if at_fault(findings).next().is_some() {
        document.heading(2, "Faults");
        document.paragraph(say!(
            "A player that fails to give a legal move forfeits the game. Its first few faults are saved \
             in {}, each with any request that caused it, to be fed to the program again.",
            Text::name("faults/"),
        ));
        let rows = at_fault(findings).map(|profile| {
            [
                profile.player.name.clone(),
                count(profile.games),
                count(forfeits(profile)),
                kinds(profile),
            ]
        });
        let heads = ["Player", ">Games", ">Forfeited", "Kinds"];
        document.table("The games forfeited.", Table::new(heads, limits::PLAYERS, rows));
        let rows = faults::saved(findings).map(|saved| {
            let file = format!("{}.txt", saved.stem);
            [saved.profile.player.name.clone(), gist(&saved.fault.report.message), file]
        });
        document.table(
            "The faults saved.",
            Table::new(["Player", "What happened", "File"], MOST_ROWS, rows),
        );
    }
    if !findings.excluded.is_empty() {
        document.heading(2, "Players left out");
        for (name, reason) in &findings.excluded {
            document.heading(3, name);
            document.verbatim(reason.trim_end());
        }
    }
}
