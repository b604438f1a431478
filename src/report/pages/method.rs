//! How the figures were got, and the command that gets them again.

use std::collections::HashSet;

use super::{ablation, study};
use crate::base::escape::command_line;
use crate::engine::Setup;
use crate::findings::Findings;
use crate::report::document::{Document, Text, say};
use crate::report::words::counted;
use crate::store::tally::GROUPS;

pub const HOLM: &str = "Holm's correction holds the chance of any false finding within a study to \
    5%. It applies to the p-values; each interval stands alone.";

pub const BEST: &str = "The best of several variants or values is called ahead of another if their \
    difference is significant after Bonferroni's correction for every pair of them.";

pub fn section(document: &mut Document, findings: &Findings) {
    let setup = &findings.plan.setup;
    document.paragraph(games(setup));
    document.paragraph(if setup.paired {
        "Games come in pairs that share their deals and their luck, with the players changing seats. \
         Every pairing meets the same deals, so two versions of a player play the very same games \
         until they disagree. That takes much of the luck out of the difference between them."
    } else {
        "Every game of every pairing has deals of its own, and the players change seats from game to game."
    });
    document.paragraph(ablation::games_saved(findings).unwrap_or_default());
    document.paragraph(format!(
        "The pairs of games are dealt into {GROUPS} independent groups, and every 95% interval comes \
         from the variation between the groups, with Student's t. A win rate has the Agresti-Coull \
         interval at its effective number of games. A difference has a small floor on its variance, \
         after Bonett and Price, so that an outcome too rare to have been seen is still allowed for. \
         With a single pair of games an interval is the whole possible range. The chance of a pub \
         match is that of winning more of 3 independent games than the opponent.",
    ));
    if findings.league.is_some() {
        document.paragraph(
            "Ratings are a Bradley-Terry fit on the Elo scale, with a weak prior that keeps a perfect \
             score finite. Their intervals come from a jackknife over the groups.",
        );
    }
    let mut seen = HashSet::new();
    let of_studies = study::chapters(findings).flat_map(|chapter| chapter.account.method());
    of_studies.filter(|text| seen.insert(text.clone())).for_each(|text| document.paragraph(text));
}

pub fn reproducing(document: &mut Document, command: &[String]) {
    let giver = if command.is_empty() {
        "A program ran this experiment. Its config"
    } else {
        "This command"
    };
    document.paragraph(format!(
        "{giver} gives the same figures on any machine and any number of threads, provided that \
         outside programs answer from the request alone and never time out.",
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
    let rules: Vec<_> =
        setup.rules.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let rules = if rules.is_empty() {
        Text::default()
    } else {
        say!(", with {}", Text::name(rules.join(", ")))
    };
    let is_run = setup.seeds.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let seeds = match setup.seeds[..] {
        [seed] => format!("seed {seed}"),
        [first, _, .., last] if is_run => format!("each of the seeds {first} to {last}"),
        _ => format!("each of the seeds {}", Text::names(setup.seeds.iter().map(u64::to_string))),
    };
    let template = "The game is {}{}. A pairing is {} on {}.";
    say!(template, setup.game.as_str(), rules, counted(setup.games, "game"), seeds)
}
