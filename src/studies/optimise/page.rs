//! The section of a search for the best list.

use super::Optimum;
use super::play::SearchRound;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{MOST_OPPONENTS, MOST_ROWS, meetings_table};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{self, count, counted, in_points, percent};
use crate::report::{Findings, SearchGames, StudyReport};
use crate::stats::{Matchup, pooled};

impl StudyReport for Optimum {
    fn answers(&self) -> (Text, Vec<Text>) {
        let pool = counted(self.plan.pool.len() as u64, "tactic");
        let best = Text::name(self.best.list());
        let found = match self.searched.rounds.len() {
            0 => say!("The budget was too small for any search, so the list is still {}.", best),
            _ => say!(
                "The best list found is {}, of {} tried in {}.",
                best,
                count(self.searched.lists_tried as u64),
                counted(self.searched.search_games, "game"),
            ),
        };
        let confirmed = self.confirmed.iter().take(MOST_OPPONENTS).map(|matchup| {
            let (rate, opponent) =
                (words::rate(matchup.win_rate()), Text::name(&matchup.opponent.name));
            say!(
                "On deals that the search never saw, its win rate is {} against {}.",
                rate,
                opponent
            )
        });
        let failing = (self.searched.lists_failing > 0).then(|| {
            say!(
                "{} kept forfeiting, and took no part.",
                counted(self.searched.lists_failing as u64, "other list")
            )
        });
        let question = match &self.plan.player {
            Some(player) => {
                say!(
                    "What is the best list for {}, from a pool of {}?",
                    Text::name(&player.name),
                    pool
                )
            }
            None => say!("What is the best list from a pool of {}?", pool),
        };
        (question, [found].into_iter().chain(confirmed).chain(failing).collect())
    }

    fn headline(&self) -> Text {
        Text::joined(self.answers().1.into_iter().take(2))
    }

    fn figures(&self, document: &mut Document, stem: &str) {
        let caption = "The leader after each round of the search, and the winner on fresh deals.";
        document.plot(stem, caption, &plot(self));
        let rounds = (1_u64..).zip(&self.searched.rounds).map(|(number, round)| {
            [
                count(number),
                round.list.replace(',', ", "),
                percent(round.win_rate),
                count(round.games),
            ]
        });
        document.table(
            stem,
            "The search. Its win rates run high, because each list was chosen for them.",
            Table::new([">Round", "Leading list", ">Win rate", ">Games used"], MOST_ROWS, rounds),
        );
    }

    fn search_games(&self) -> SearchGames {
        let count = self.searched.search_games + pooled(&self.confirmed).games() as u64;
        SearchGames { count, matchups: self.confirmed.clone(), ..SearchGames::default() }
    }

    fn details(&self, document: &mut Document, stem: &str, _: &Findings) {
        let caption = "The winner on deals that the search never saw.";
        document.table(&format!("{stem}-confirmed"), caption, meetings_table(&self.confirmed));
    }

    fn method(&self) -> Vec<String> {
        let start = self
            .plan
            .player
            .as_ref()
            .map_or("no tactics".into(), |it| format!("the list of {}", it.name));
        vec![format!(
            "The search for a best list starts from {start}. Each round races the leader \
            against every list one edit away, on new deals. It is a local search, so a better list \
            may exist."
        )]
    }
}

fn plot(optimum: &Optimum) -> Bars {
    let searched = |(number, round): (usize, &SearchRound)| Row {
        group: "The search, over all opponents".into(),
        label: format!("{number}. {}", round.list),
        mark: Mark::Bar { value: 100.0 * round.win_rate, interval: None },
        colour: colour::GREY,
        figures: vec![percent(round.win_rate)],
    };
    let confirmed = |matchup: &Matchup| {
        let rate = in_points(matchup.win_rate());
        Row {
            group: "The winner, on fresh deals".into(),
            label: format!("against {}", matchup.opponent.name),
            mark: Mark::Bar { value: rate.value, interval: Some((rate.low, rate.high)) },
            colour: colour::SKY,
            figures: vec![percent(matchup.win_rate().value)],
        }
    };
    Bars {
        title: "The search for the best list".into(),
        note: "The search's own rates run high. Whiskers are 95% intervals.".into(),
        scale: "Win rate (%)".into(),
        origin: 0.0,
        columns: vec!["win rate"],
        legend: Vec::new(),
        rows: (1..)
            .zip(&optimum.searched.rounds)
            .map(searched)
            .chain(optimum.confirmed.iter().map(confirmed))
            .collect(),
    }
}
