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

/// A reason or a message that is only mentioned is cut to this length.
const MOST_LETTERS: usize = 160;

fn at_fault(findings: &Findings) -> impl Iterator<Item = &Profile> {
    findings.every_profile().filter(|profile| profile.forfeits.count() > 0)
}

pub fn fault_kinds(profile: &Profile) -> String {
    let kinds = profile.forfeits.kinds.iter();
    kinds.map(|(kind, times)| format!("{}: {}", kind.name(), count(*times))).join(", ")
}

fn gist(text: &str) -> String {
    let text = one_line(text).split_whitespace().join(" ");
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Warns of forfeits among the games that count in the figures.
pub fn forfeited(findings: &Findings) -> Warning {
    let played = findings.profiles.iter().chain(&findings.faulty_variants);
    let at_fault: Vec<_> = played.filter(|profile| profile.forfeits.count() > 0).collect();
    let games = counted(at_fault.iter().map(|it| it.forfeits.count()).sum::<u64>(), "game");
    let headline = match findings.setup.seating.has_opponent() {
        true => format!(
            "Faults decided {games}. Each counts as a loss, so the figures measure reliability as well as skill."
        ),
        false => format!(
            "Faults spoilt {games}. Each counts with the score that the referee gave it, or with 0 if there was none."
        ),
    };
    (headline, at_fault.into_iter().map(record).collect())
}

pub fn failing(findings: &Findings) -> Warning {
    let advice = match findings.setup.seating.is_refereed {
        false => {
            "If the player needs a fallback, keep that in its program and out of its list of \
             tactics, so that every variant has it."
        }
        true => "A player must be able to play with any of its tactics left out.",
    };
    let variants = counted(findings.failing_variants.len() as u64, "variant");
    let headline = format!("{variants} failed a trial, and played no further. {advice}");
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
    let player = Text::name(&profile.player.name);
    say!("{} forfeited {} of its {} ({}).", player, lost, games, fault_kinds(profile))
}

/// A sentence on what went wrong.
pub fn brief_cause(saved: &SavedFault) -> String {
    gist(&cause(&saved.report))
}

/// A crash is best told by the program's last words, which a stack of calls may follow.
fn cause(FaultReport { kind, message, stderr, .. }: &FaultReport) -> String {
    // From GHC 9.10 on, backtraces of several kinds may follow an error.
    let is_trace =
        |line: &str| line.starts_with("CallStack") || line.trim_end().ends_with(" backtrace:");
    let is_words =
        |line: &&str| !line.trim().is_empty() && !line.starts_with([' ', '\t']) && !is_trace(line);
    match stderr.lines().rfind(is_words).filter(|_| *kind == FaultKind::Crash) {
        Some(line) => format!("It said: {}", line.strip_prefix("player: ").unwrap_or(line)),
        None => format!("In one, {message}."),
    }
}

pub fn section(document: &mut Document, findings: &Findings) {
    if at_fault(findings).next().is_none() {
        return;
    }
    let seating = findings.setup.seating;
    let who = if seating.shows_moves {
        "A player that fails to give a legal move"
    } else {
        "A player that the referee finds at fault"
    };
    let with = if seating.is_refereed {
        "the seed and the seats of its game"
    } else {
        "any request that caused it, to be fed to the program again"
    };
    let template = "{} forfeits the game. Its first few faults are saved in {}, each with {}.";
    document.paragraph(say!(template, who, Text::name("faults/"), with));
    let table = Table::of(at_fault(findings), limits::PLAYERS)
        .column("Player", |it| &it.player.name)
        .column(">Games", |it| count(it.forfeits.games))
        .column(">Forfeited", |it| count(it.forfeits.count()))
        .column("Kinds", fault_kinds);
    document.table("faults", "The games forfeited.", table.build());
    let saved = faults::saved(findings).collect_vec();
    let table = Table::of(&saved, MOST_ROWS)
        .column("Player", |it| &it.profile.player.name)
        .column("What happened", |it| gist(&it.fault.report.message))
        .column("File", |it| format!("{}.txt", it.stem));
    document.table("faults-saved", "The faults saved.", table.build());
}

pub fn excluded(document: &mut Document, findings: &Findings) {
    let saved = faults::saved(findings).collect_vec();
    for (name, reason) in &findings.excluded {
        document.section(name, true, |document| {
            document.verbatim(reason.trim_end());
            let file = saved
                .iter()
                .find(|it| it.profile.player.name == *name)
                .map(|it| Text::name(format!("{}.txt", it.stem)));
            document.paragraph(
                file.map(|file| say!("This fault is saved in {}.", file)).unwrap_or_default(),
            );
        });
    }
}
