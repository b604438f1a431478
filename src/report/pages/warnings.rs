//! What a reader must know before trusting the figures.

use std::sync::Arc;

use super::faults;
use crate::findings::{Findings, Profile};
use crate::plan::Caution;
use crate::player::{Nature, Player};
use crate::report::document::{Document, Text, say};
use crate::report::words::counted;

const MOST_DETAILS: usize = 8;

/// A headline, and its details. Without details there is nothing to warn of.
pub type Warning = (String, Vec<Text>);

/// Those that the games gave rise to.
pub fn of_play(findings: &Findings) -> Vec<Warning> {
    let of_players = |detail: fn(&Profile) -> Option<Text>| {
        findings.profiles.iter().filter_map(detail).collect()
    };
    let warnings = [
        faults::forfeited(findings),
        faults::failing(findings),
        faults::left_out(findings),
        (
            "Some steps were never reached, so they can show no effect.".into(),
            of_players(unreached),
        ),
        ("A program may be ignoring its list of tactics.".into(), of_players(ignored)),
        ("A program doesn't repeat itself.".into(), findings.erratic.iter().map(erratic).collect()),
    ];
    let shortened = |(headline, mut details): Warning| {
        let more = details.len().saturating_sub(MOST_DETAILS);
        details.truncate(MOST_DETAILS);
        details.extend((more > 0).then(|| format!("and {more} more").into()));
        (!details.is_empty()).then_some((headline, details))
    };
    warnings.into_iter().filter_map(shortened).collect()
}

/// The terminal has had the config's cautions before play, so only a document adds them.
pub fn write(document: &mut Document, findings: &Findings) {
    for Caution { words, lines } in &findings.plan.cautions {
        document
            .warning("The config may not ask what was meant.".into(), vec![Text::sentence(words)]);
        document.verbatim(lines.trim_end());
    }
    if !findings.plan.passed_over.is_empty() {
        let submissions = counted(findings.plan.passed_over.len() as u64, "submission");
        let detail = "The section \"Passed over\" says what, and how to enter it.";
        document.warning(format!("Part of {submissions} was not entered."), vec![detail.into()]);
    }
    for (headline, details) in of_play(findings) {
        document.warning(headline, details);
    }
}

/// A sentence on the steps at the end of a list that no turn came to, if there are any.
pub fn unreached(Profile { player, counts, .. }: &Profile) -> Option<Text> {
    let reached = counts.iter().rposition(|step| step.consulted > 0)?;
    let (last, rest) = player.asked().get(reached..)?.split_first()?;
    let why = match last.nature {
        Nature::Program => {
            " A program that answers with a move always does; one that answers with \
            those it would keep, in Haskell a list or a Maybe, passes them on."
        }
        _ => "",
    };
    (!rest.is_empty()).then(|| {
        say!(
            "{} never reached {}, because {} decided every turn that came to it.{}",
            Text::name(&player.name),
            Text::names(rest.iter().map(|step| &step.label)),
            Text::name(&last.label),
            why,
        )
    })
}

fn ignored(Profile { player, changes, .. }: &Profile) -> Option<Text> {
    let is_idle = changes.iter().all(|it| it.turns > 0 && it.changed == 0 && !it.is_failing);
    (player.host.is_some() && !changes.is_empty() && is_idle).then(|| {
        say!("{} chose the same moves whichever tactic was taken out.", Text::name(&player.name))
    })
}

fn erratic(player: &Arc<Player>) -> Text {
    say!(
        "{} gave other answers to the same requests. Its win rates are sound, but another run would \
         give others, and the turns that its tactics change can't be counted.",
        Text::name(&player.name)
    )
}
