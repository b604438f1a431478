//! A sequential test of one player against another.

use super::Comparison;
use crate::report::document::{Document, Text, say};
use crate::report::pages::meetings_table;
use crate::report::plot::curves::{Curves, Panel};
use crate::report::words::{self, count, counted, fixed};
use crate::report::{SearchGames, StudyReport};
use crate::stats::{Decision, Estimate, LOOK_EVERY, SequentialTest};

impl StudyReport for Comparison {
    fn answers(&self) -> (Text, Vec<Text>) {
        let played = count(self.matchup.score().games());
        let allowed = counted(self.games_allowed, "game");
        let stop = format!("The test stopped after {played} of the {allowed} allowed.");
        let (word, more) = match self.decision {
            Decision::Stronger => ("Yes", stop),
            Decision::NotStronger => ("No", stop),
            _ if self.matchup.different_games().is_some() => {
                ("Undecided", "They were only repeats.".into())
            }
            Decision::Undecided => ("Undecided", "Allow more games, or a wider margin.".into()),
        };
        (question(self), vec![say!("{}: {} {}", word, verdict(self), more), estimate(self)])
    }

    fn headline(&self) -> Text {
        say!("{} {}", verdict(self), estimate(self))
    }

    fn figures(&self, document: &mut Document, stem: &str) {
        if self.matchup.different_games().is_some() {
            return;
        }
        let point = |&(games, value): &(u64, f64)| {
            (games as f64, Estimate { value, low: value, high: value })
        };
        let points = [(0, 0.0)].iter().chain(&self.path).map(point).collect();
        let bound = SequentialTest::BOUND;
        let levels = vec![(bound, "stronger".into()), (-bound, "not stronger".into())];
        let curves = Curves {
            title: question(self).to_string(),
            note: "The test stops as soon as the evidence crosses either line.".into(),
            across: "Games".into(),
            up: "Evidence (log likelihood ratio)".into(),
            panels: vec![Panel { levels, ..Panel::line(points) }],
        };
        document.plot(stem, "The evidence as the test went on.", &curves);
        let caption = match self.decision {
            Decision::Undecided => "All the games allowed.",
            _ => {
                "The games as far as the stop. Stopping early biases these rates towards the decision."
            }
        };
        document.table(stem, caption, meetings_table([&self.matchup]));
    }

    fn search_games(&self) -> SearchGames {
        let count = self.matchup.score().games();
        SearchGames { count, matchups: vec![self.matchup.clone()], ..SearchGames::default() }
    }

    fn method(&self) -> Vec<String> {
        vec![format!(
            "A comparison is a generalised sequential probability ratio test of a 50% win rate against \
             50% plus the margin. It looks after every {LOOK_EVERY} pairs, and at either of those \
             rates it errs in at most about one run of twenty.",
        )]
    }
}

/// As `1 point` or `0.25 points`.
fn margin(comparison: &Comparison) -> String {
    let points = fixed(100.0 * comparison.margin, 6);
    match points.trim_end_matches('0').trim_end_matches('.') {
        "1" => "1 point".into(),
        points => format!("{points} points"),
    }
}

fn question(comparison: &Comparison) -> Text {
    let [a, b] = comparison.matchup.names().map(Text::name);
    say!("Is {} stronger than {}, at a margin of {}?", a, b, margin(comparison))
}

fn verdict(comparison @ Comparison { matchup, decision, .. }: &Comparison) -> Text {
    let [a, b] = matchup.names().map(Text::name);
    match decision {
        Decision::Stronger => say!("{} is stronger than {}.", a, b),
        Decision::NotStronger => {
            let template = "{} is not stronger than {} by {}, though it may be by less.";
            say!(template, a, b, margin(comparison))
        }
        Decision::Undecided => {
            let games = counted(matchup.score().games(), "game");
            say!("{} could not tell whether {} is stronger than {}.", games, a, b)
        }
    }
}

fn estimate(Comparison { matchup, decision, .. }: &Comparison) -> Text {
    let bias = match decision {
        Decision::Stronger => " That estimate runs high, because the test stops on a good run.",
        Decision::NotStronger => " That estimate runs low, because the test stops on a bad run.",
        Decision::Undecided => "",
    };
    let (player, rate) = (Text::name(&matchup.player.name), words::rate(matchup.win_rate()));
    say!("The win rate of {} was {}.{}", player, rate, bias)
}
