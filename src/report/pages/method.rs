//! How the figures were got, and the command that gets them again.

use itertools::Itertools;

use super::seats;
use crate::base::escape::command_line;
use crate::engine::Setup;
use crate::report::Findings;
use crate::report::document::{Document, Text, say};
use crate::report::words::{counted, fixed};
use crate::store::tally::GROUPS;

pub const HOLM: &str = "A p-value is the chance that luck alone would give so large an effect. Holm's \
    correction raises those of a study, so that the chance of any false finding is 5%.";

pub const DIFFERENCES: &str = "A difference has a small floor on its variance, after Bonett and Price, to \
    allow for an outcome that is too rare to have been seen.";

pub const BEST: &str = "The best of several variants or values is called ahead of another if their \
    difference is significant after Bonferroni's correction for every pair of them.";

/// A pairing gain under this is no gain.
const LEAST_GAIN: f64 = 1.05;

/// What one comparison gained from playing its two lists on the same deals.
pub struct Saving {
    /// Completes "a typical effect, that of …".
    pub subject: Text,
    /// How many times as many games independent matches would need, if that is defined.
    pub gain: Option<f64>,
    pub is_significant: bool,
}

pub fn section(document: &mut Document, findings: &Findings) {
    let setup = &findings.setup;
    document.paragraph(games(setup));
    let seating = setup.seating;
    let rotation = seats::rotation(seating, setup.paired);
    document.paragraph(if seating.is_refereed { &rotation } else if setup.paired {
        "Games come in pairs that share their deals and their luck, with the players changing seats. \
         Every pairing meets the same deals, so two versions of a player play the very same games \
         until they disagree. That takes much of the luck out of the difference between them."
    } else if !findings.documents.students.is_empty() {
        "No entrant sees a deal twice, though all get the same deals against a player that is no entrant. \
         The players change seats from game to game."
    } else {
        "Every game of every pairing has deals of its own, and the players change seats from game to game."
    });
    document.paragraph(games_saved(findings).unwrap_or_default());
    document.paragraph(intervals(setup));
    let of_studies = findings.chapters.iter().flat_map(|chapter| chapter.report.method());
    of_studies.unique().for_each(|text| document.paragraph(text));
}

fn intervals(setup @ Setup { seating, .. }: &Setup) -> String {
    let (one, all) = match seating.is_refereed {
        false => ("pair of games", "pairs of games are dealt"),
        true => ("deal", "deals are split"),
    };
    if setup.games_a_pairing() == seating.teams {
        return format!("With a single {one}, an interval is the whole possible range.");
    }
    let of_rates =
        if seating.has_opponent() { " A win rate has the Agresti-Coull interval." } else { "" };
    format!(
        "The {all} into {GROUPS} independent groups, and every 95% interval comes \
         from the variation between them, with Student's t.{of_rates}"
    )
}

/// Describes the median significant effect, since the gain on an effect near zero has no bound.
fn games_saved(findings: &Findings) -> Option<Text> {
    let paired = findings.chapters.iter().filter(|_| findings.setup.paired);
    let mut savings: Vec<_> = paired.flat_map(|chapter| chapter.report.savings()).collect();
    if savings.iter().any(|it| it.is_significant) {
        savings.retain(|it| it.is_significant);
    }
    let gains = savings.into_iter().filter_map(|it| Some((it.gain?, it)));
    let mut gains = gains.sorted_by(|a, b| a.0.total_cmp(&b.0));
    let (gain, median) = gains.nth(gains.len().saturating_sub(1) / 2)?;
    let opening = "The lists that are compared played the same deals";
    if gain < LEAST_GAIN {
        let sentence = format!("{opening}, though for a typical effect here that saved no games.");
        return Some(sentence.into());
    }
    let template = "{}. For a typical effect, that of {}, separate deals would have needed {} times the games.";
    Some(say!(template, opening, median.subject, fixed(gain, 1)))
}

pub fn reproducing(document: &mut Document, setup: &Setup, command: &[String]) {
    let proviso = match setup.seating.is_refereed {
        false => "outside programs answer from the request alone",
        true => "the game and its players take all their luck from the seed",
    };
    let giver = match command {
        [] => "A program ran this experiment. Its config",
        _ => "This command",
    };
    document.paragraph(format!(
        "{giver} gives the same figures on any machine and any number of threads, provided that \
         {proviso} and never time out.",
    ));
    if !command.is_empty() {
        document.verbatim(command_line(command));
    }
    document.paragraph(say!(
        "The CSV files beside this report hold every figure, and {} records the settings and the version of pegout.",
        Text::file("manifest.json"),
    ));
}

fn games(setup: &Setup) -> Text {
    let rules = setup.rules.iter().map(|(name, value)| format!("{name} = {value}")).join(", ");
    let rules =
        if rules.is_empty() { Text::default() } else { say!(", with {}", Text::name(rules)) };
    let is_run = setup.seeds.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let seeds = match setup.seeds[..] {
        [seed] => format!("seed {seed}"),
        [first, _, .., last] if is_run => format!("each of the seeds {first} to {last}"),
        _ => format!("each of the seeds {}", Text::names(setup.seeds.iter().map(u64::to_string))),
    };
    let opening = match setup.random_moves {
        0 => String::new(),
        moves => format!(" Each game opens with {}.", counted(u64::from(moves), "random move")),
    };
    let each = if setup.seating.has_opponent() { "A pairing is" } else { "Each player has" };
    let template = "The game is {}{}. {} {} on {}.{}";
    say!(template, setup.game.as_str(), rules, each, counted(setup.games, "game"), seeds, opening)
}
