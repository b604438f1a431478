//! What a reader must know before trusting the figures.

use super::faults;
use crate::base::caution::Caution;
use crate::engine::Setup;
use crate::player::StepKind;
use crate::report::document::{Document, Text, say};
use crate::report::words::counted;
use crate::report::{Documents, Findings, Profile, Section};

const MOST_DETAILS: usize = 8;
const HEADING: &str = "Warnings";
const UNREACHED: &str = "Some steps were never reached, so they can show no effect.";
const PASSED_OVER: &str = "Passed over";
/// Longer warnings leave only their headlines in the summary.
const MOST_IN_SUMMARY: usize = 1000;

/// A headline, and its details. Without details there is nothing to warn of.
pub type Warning = (String, Vec<Text>);

/// The warnings that the games gave rise to.
pub fn of_play(findings: &Findings) -> Vec<Warning> {
    let of_players = |detail: fn(&Profile) -> Option<Text>| {
        findings.profiles.iter().filter_map(detail).collect()
    };
    let warnings = [
        repeats(findings),
        faults::forfeited(findings),
        faults::failing(findings),
        faults::left_out(findings),
        (UNREACHED.into(), of_players(unreached)),
        // In a user's own game, pegout asks the tactics itself or can't see the moves.
        (
            "A program may be ignoring its list of tactics.".into(),
            if findings.setup.seating.is_refereed { Vec::new() } else { of_players(ignored) },
        ),
        erratic(findings),
    ];
    let shortened = |(headline, mut details): Warning| {
        let more = details.len().saturating_sub(MOST_DETAILS);
        details.truncate(MOST_DETAILS);
        details.extend((more > 0).then(|| format!("and {more} more").into()));
        (!details.is_empty()).then_some((headline, details))
    };
    warnings.into_iter().filter_map(shortened).collect()
}

/// One detail, so that the line to add is never cut off by a long list.
fn repeats(Findings { repeated, setup, .. }: &Findings) -> Warning {
    let detail = repeated.first().map(|first| {
        let players = Text::listed(2, first.sides().map(|it| Text::name(&it.player.name)));
        let others = match repeated.len() - 1 {
            0 => String::new(),
            more => format!(
                " The games of {} don't vary either.",
                counted(more as u64, "other pairing")
            ),
        };
        let games = counted(first.score().games(), "game");
        let advice = repeats_advice(setup);
        say!("{} {}{} {}", players, repeats_in(first.different_games(), &games), others, advice)
    });
    ("Some games were only repeats.".into(), detail.into_iter().collect())
}

/// Completes "A and B …".
pub fn repeats_in(different_games: Option<u64>, games: &str) -> String {
    let different = match different_games.unwrap_or(2) {
        1 => "1 game".into(),
        count => format!("{count} different games"),
    };
    format!(
        "played only {different} in their {games}, since no luck came into them. Repeats are not evidence, so they give no interval or verdict."
    )
}

fn repeats_advice(Setup { random_moves, seating, .. }: &Setup) -> Text {
    let games = if seating.is_refereed { "the games of each deal" } else { "each pair of games" };
    let line = Text::name(format!("random_moves = {}", random_moves + 2));
    say!("To open {} with the same random moves, put {} at the top of the config.", games, line)
}

/// Every warning, with any lines of the config that it is about. The terminal has had the config's
/// cautions before play, so only a document adds them.
pub fn all(findings: &Findings) -> Vec<(Warning, &str)> {
    let Documents { cautions, passed_over, .. } = &findings.documents;
    let cautions = cautions.iter().map(|Caution { words, lines }| {
        let headline = "The config may not ask what was meant.".into();
        ((headline, vec![Text::sentence(words)]), lines.trim_end())
    });
    let passed_over = (!passed_over.is_empty()).then(|| {
        let submissions = counted(passed_over.len() as u64, "submission");
        let detail =
            say!("The section \"{}\" says what, and how to enter it.", Text::section(PASSED_OVER));
        (format!("Part of {submissions} was not entered."), vec![detail])
    });
    cautions.chain(passed_over.into_iter().chain(of_play(findings)).map(|it| (it, ""))).collect()
}

/// The room that the warnings take, as the number of letters that would fill it.
fn letters(findings: &Findings) -> usize {
    const LINE: usize = 100;
    let of_one = |((headline, details), lines): &(Warning, &str)| {
        let words = headline.len() + details.iter().map(Text::letters).sum::<usize>();
        words + LINE * (2 + details.len() / 2 + lines.lines().count())
    };
    all(findings).iter().map(of_one).sum()
}

pub fn letters_in_summary(findings: &Findings) -> usize {
    letters(findings).min(MOST_IN_SUMMARY)
}

fn fit_in_summary(findings: &Findings) -> bool {
    findings.documents.layout.shows(Section::Summary) && letters(findings) <= MOST_IN_SUMMARY
}

pub fn in_summary(document: &mut Document, findings: &Findings) {
    if fit_in_summary(findings) {
        return in_full(document, findings);
    }
    let mut headlines: Vec<_> = all(findings).into_iter().map(|((it, _), _)| it).collect();
    headlines.dedup();
    let headline = format!("Read the section \"{HEADING}\" before trusting these figures.");
    document.warning(headline, headlines.into_iter().map(Into::into).collect());
}

/// No config can leave this section out.
pub fn section(document: &mut Document, findings: &Findings) {
    document.section(HEADING, !fit_in_summary(findings), |it| in_full(it, findings));
}

fn in_full(document: &mut Document, findings: &Findings) {
    for ((headline, details), lines) in all(findings) {
        document.warning(headline, details);
        document.verbatim(lines);
    }
}

pub fn passed_over(document: &mut Document, findings: &Findings) {
    document.section(PASSED_OVER, true, |document| {
        for Caution { words, lines } in &findings.documents.passed_over {
            document.paragraph(Text::sentence(words));
            document.verbatim(lines.trim_end());
        }
    });
}

/// A sentence on the steps at the end of a list that no turn came to, if there are any.
pub fn unreached(Profile { player, counts, .. }: &Profile) -> Option<Text> {
    let reached = counts.iter().rposition(|step| step.consulted > 0)?;
    let (last, rest) = player.asked().get(reached..)?.split_first()?;
    let why = match last.kind {
        StepKind::Program => {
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
    (player.is_hosted() && !player.has_branches() && !changes.is_empty() && is_idle).then(|| {
        say!("{} chose the same moves whichever tactic was taken out.", Text::name(&player.name))
    })
}

fn erratic(Findings { erratic, setup, .. }: &Findings) -> Warning {
    let (headline, template) = match setup.seating.is_refereed {
        false => (
            "A program doesn't repeat itself.",
            "{} gave other answers to the same requests. Its win rates are sound, but another run would \
             give others, and the turns that its tactics change can't be counted.",
        ),
        true => (
            "Some luck doesn't come from the seed.",
            "The games of {} went otherwise when they were played again. Its figures are sound, but another \
             run would give others, and effects are less sharp than they could be.",
        ),
    };
    (
        headline.into(),
        erratic.iter().map(|player| say!(template, Text::name(&player.name))).collect(),
    )
}
