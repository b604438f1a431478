//! Faults, and players that were left out.

use itertools::Itertools;

use super::MOST_ROWS;
use super::warnings::Warning;
use crate::base::limits;
use crate::engine::{FaultKind, FaultReport};
use crate::report::document::{Document, Table, Text, say};
use crate::report::words::{count, counted, one_line};
use crate::report::{Findings, Profile, faults};
use crate::store::tally::SavedFault;

/// Of a reason or a message, where it is only mentioned.
const MOST_LETTERS: usize = 160;

fn at_fault(findings: &Findings) -> impl Iterator<Item = &Profile> {
    findings.every_profile().filter(|profile| profile.forfeits.count() > 0)
}

fn kinds(profile: &Profile) -> String {
    let mut kinds = profile
        .forfeits
        .kinds
        .iter()
        .map(|(kind, times)| format!("{}: {}", kind.name(), count(*times)));
    kinds.join(", ")
}

fn gist(text: &str) -> String {
    let text = one_line(text).split_whitespace().join(" ");
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Of the games that count in the figures.
pub fn forfeited(findings: &Findings) -> Warning {
    let played = findings.profiles.iter().chain(&findings.faulty_variants);
    let at_fault: Vec<_> = played.filter(|profile| profile.forfeits.count() > 0).collect();
    let headline = format!(
        "Faults decided {}. Each counts as a loss, so the figures measure reliability as well as skill.",
        counted(at_fault.iter().map(|it| it.forfeits.count()).sum::<u64>(), "game"),
    );
    (headline, at_fault.into_iter().map(record).collect())
}

pub fn failing(findings: &Findings) -> Warning {
    let headline = format!(
        "{} failed a trial, and played no further. If the player needs a fallback, keep that in \
         its program and out of its list of tactics, so that every variant has it.",
        counted(findings.failing_variants.len() as u64, "variant"),
    );
    let detail = |profile: &Profile| {
        let cause = profile.saved_faults.first().map(brief_cause);
        record(profile).then(cause.map(|cause| format!(" {cause}")).unwrap_or_default())
    };
    (headline, findings.failing_variants.iter().map(detail).collect())
}

pub fn left_out(Findings { excluded, .. }: &Findings) -> Warning {
    let headline = format!(
        "The results leave out {}, and any study that could not go on without them.",
        counted(excluded.len() as u64, "player"),
    );
    let reasons =
        excluded.iter().map(|(name, reason)| say!("{}: {}", Text::name(name), gist(reason)));
    (headline, reasons.collect())
}

fn record(profile: &Profile) -> Text {
    let (lost, games) = (count(profile.forfeits.count()), counted(profile.forfeits.games, "game"));
    say!(
        "{} forfeited {} of its {} ({}).",
        Text::name(&profile.player.name),
        lost,
        games,
        kinds(profile)
    )
}

/// A sentence on what went wrong.
pub fn brief_cause(saved: &SavedFault) -> String {
    gist(&cause(&saved.report))
}

/// A crash is best told by the program's last words, which a stack of calls may follow.
fn cause(FaultReport { kind, message, stderr, .. }: &FaultReport) -> String {
    let is_words = |line: &&str| !line.starts_with([' ', '\t']) && !line.starts_with("CallStack");
    match stderr.trim_end().lines().rfind(is_words).filter(|_| *kind == FaultKind::Crash) {
        Some(line) => format!("It said: {}", line.strip_prefix("player: ").unwrap_or(line)),
        None => format!("In one, {message}."),
    }
}

pub fn section(document: &mut Document, findings: &Findings) {
    if at_fault(findings).next().is_some() {
        document.paragraph(say!(
            "A player that fails to give a legal move forfeits the game. Its first few faults are saved \
             in {}, each with any request that caused it, to be fed to the program again.",
            Text::name("faults/"),
        ));
        let rows = at_fault(findings).map(|profile| {
            [
                profile.player.name.clone(),
                count(profile.forfeits.games),
                count(profile.forfeits.count()),
                kinds(profile),
            ]
        });
        let heads = ["Player", ">Games", ">Forfeited", "Kinds"];
        document.table("faults", "The games forfeited.", Table::new(heads, limits::PLAYERS, rows));
        let rows = faults::saved(findings).map(|saved| {
            let file = format!("{}.txt", saved.stem);
            [saved.profile.player.name.clone(), gist(&saved.fault.report.message), file]
        });
        document.table(
            "faults-saved",
            "The faults saved.",
            Table::new(["Player", "What happened", "File"], MOST_ROWS, rows),
        );
    }
}

pub fn excluded(document: &mut Document, findings: &Findings) {
    for (name, reason) in &findings.excluded {
        document.section(name, true, |it| it.verbatim(reason.trim_end()));
    }
}
