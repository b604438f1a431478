//! A sequential test of one player against another.

use super::Comparison;
use crate::report::document::{Document, Text, say};
use crate::report::pages::{against, meetings_table};
use crate::report::plot::curves::{Curves, Panel};
use crate::report::words::{count, counted, fixed};
use crate::report::{SearchGames, StudyReport};
use crate::stats::{Decision, Estimate, LOOK_EVERY, Matchup, SequentialTest};

impl StudyReport for Comparison {
    fn answers(&self) -> (Text, Vec<Text>) {
        let played = count(self.games());
        let allowed = counted(self.games_allowed, "game");
        let stop = format!("The test stopped after {played} of the {allowed} allowed.");
        let (word, more) = match self.decision {
            Decision::Stronger => ("Yes", stop),
            Decision::NotStronger => ("No", stop),
            _ if self.has_repeats() => ("Undecided", "They were only repeats.".into()),
            Decision::Undecided => ("Undecided", "Allow more games, or a wider margin.".into()),
        };
        (question(self), vec![say!("{}: {} {}", word, verdict(self), more), estimate(self)])
    }

    fn headline(&self) -> Text {
        say!("{} {}", verdict(self), estimate(self))
    }

    fn figures(&self, document: &mut Document, stem: &str) {
        if self.has_repeats() {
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
        let figures = if self.metric().is_rate() { "rates" } else { "means" };
        let caption = match self.decision {
            Decision::Undecided => "All the games allowed.",
            _ => &format!(
                "The games as far as the stop. Stopping early biases these {figures} towards the decision."
            ),
        };
        document.table(stem, caption, meetings_table(self.matchups()));
    }

    fn search_games(&self) -> SearchGames {
        SearchGames {
            count: self.games(),
            matchups: self.matchups().cloned().collect(),
            ..SearchGames::default()
        }
    }

    fn method(&self) -> Vec<String> {
        let (claims, these) = match self.matchup.seating.teams {
            1 => (
                "whether two mean scores on the same deals are equal, or one is higher by the margin",
                "leads",
            ),
            2 => ("a 50% win rate against 50% plus the margin", "rates"),
            _ => (
                "two win rates on the same deals: that of each player when the other has all the rest \
                 of the table. Either they are equal, or one is higher by the margin and the other lower \
                 by as much",
                "leads",
            ),
        };
        let pairs = if self.matchup.seating.is_refereed { "deals" } else { "pairs" };
        vec![format!(
            "A comparison is a generalised sequential probability ratio test of {claims}. It looks after \
             every {LOOK_EVERY} {pairs}, and at either of those {these} it errs in at most about one run of twenty.",
        )]
    }
}

/// As `1 point`, `0.25 points` or, for a score, `0.5 a game`.
fn margin(comparison: &Comparison) -> String {
    let metric = comparison.metric();
    let size = fixed(metric.on_axis(comparison.margin), 6);
    match size.trim_end_matches('0').trim_end_matches('.') {
        "1" if metric.is_rate() => "1 point".into(),
        size => format!("{size} {}", metric.unit_of_a_figure()),
    }
}

fn question(comparison: &Comparison) -> Text {
    let [a, b] = comparison.names.each_ref().map(Text::name);
    say!("Is {} stronger than {}, at a margin of {}?", a, b, margin(comparison))
}

fn verdict(comparison @ Comparison { names, decision, .. }: &Comparison) -> Text {
    let [a, b] = names.each_ref().map(Text::name);
    match decision {
        Decision::Stronger => say!("{} is stronger than {}.", a, b),
        Decision::NotStronger => {
            let template = "{} is not stronger than {} by {}, though it may be by less.";
            say!(template, a, b, margin(comparison))
        }
        Decision::Undecided => {
            let games = counted(comparison.games(), "game");
            say!("{} could not tell whether {} is stronger than {}.", games, a, b)
        }
    }
}

fn estimate(comparison @ Comparison { decision, .. }: &Comparison) -> Text {
    let bias = match decision {
        Decision::Stronger => " That estimate runs high, because the test stops on a good run.",
        Decision::NotStronger => " That estimate runs low, because the test stops on a bad run.",
        Decision::Undecided => "",
    };
    let metric = comparison.metric();
    let of = |it: &Matchup| {
        let opponent =
            if it.seating.is_duel() { Text::default() } else { against(&it.opponent.name) };
        say!(
            "of {}{} was {}",
            Text::name(&it.player.name),
            opponent,
            metric.level(metric.mean_in(it))
        )
    };
    let of_b = comparison
        .of_b
        .as_ref()
        .zip(comparison.lead())
        .map(|(of_b, lead)| say!(", and that {}: a lead of {}", of(of_b), metric.change(lead)));
    say!("The {} {}{}.{}", metric.noun(), of(&comparison.matchup), of_b.unwrap_or_default(), bias)
}
