//! The section of a search for the best list.

use super::Optimum;
use super::play::{SearchRound, Searched};
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{MOST_OPPONENTS, MOST_ROWS, against, meetings_table, seats};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{count, counted};
use crate::report::{Findings, SearchGames, StudyReport};
use crate::stats::{Estimate, Matchup};

impl StudyReport for Optimum {
    fn answers(&self) -> (Text, Vec<Text>) {
        let Searched { rounds, lists_tried, lists_failing, search_games, .. } = &self.searched;
        let pool = counted(self.plan.pool.len() as u64, "tactic");
        let best = Text::name(self.best.list());
        let (tried, games) = (count(*lists_tried as u64), counted(*search_games, "game"));
        let found = match rounds.len() {
            0 => say!("The budget was too small for any search, so the list is still {}.", best),
            _ => say!("The best list found is {}, of {} tried in {}.", best, tried, games),
        };
        let metric = &self.plan.metric;
        let confirmed = self.gains().take(MOST_OPPONENTS).map(|(matchup, gain)| {
            let gain = match gain {
                _ if self.best.id() == self.start.id() => {
                    " It is the list that the search started from.".into()
                }
                Some(gain) => say!(
                    " That is {} on {}, where the search started.",
                    metric.change(gain),
                    Text::name(self.start.list())
                ),
                None => Text::default(),
            };
            let (level, opponent) =
                (metric.level(metric.mean_in(matchup)), against(&matchup.opponent.name));
            say!(
                "On deals that the search never saw, its {} is {}{}.{}",
                metric.noun(),
                level,
                opponent,
                gain
            )
        });
        let others = counted(*lists_failing as u64, "other list");
        let failing =
            (*lists_failing > 0).then(|| say!("{} kept forfeiting, and took no part.", others));
        let question = match self.plan.player.as_ref().map(|player| Text::name(&player.name)) {
            Some(player) => say!("What is the best list for {}, from a pool of {}?", player, pool),
            None => say!("What is the best list from a pool of {}?", pool),
        };
        (
            question.then(metric.explanation()),
            [found].into_iter().chain(confirmed).chain(failing).collect(),
        )
    }

    fn headline(&self) -> Text {
        Text::joined(self.answers().1.into_iter().take(2))
    }

    fn figures(&self, document: &mut Document, stem: &str) {
        let caption = "The leader after each round of the search, and the winner on fresh deals.";
        document.plot(stem, caption, &plot(self));
        let table = Table::of((1..).zip(&self.searched.rounds), MOST_ROWS)
            .column(">Round", |(number, _)| count(number))
            .column("Leading list", |(_, round)| round.list.replace(',', ", "))
            .column(self.plan.metric.heading(), |(_, round)| {
                self.plan.metric.figure(round.win_rate)
            })
            .column(">Games used", |(_, round)| count(round.games));
        let caption = "The search. Its figures flatter, because each list was chosen for them.";
        document.table(stem, caption, table.build());
    }

    fn search_games(&self) -> SearchGames {
        let start = self.from_start.iter().filter(|_| self.best.id() != self.start.id());
        let confirming: u64 = self.confirmed.iter().chain(start).map(|it| it.score().games()).sum();
        let count = self.searched.search_games + confirming;
        SearchGames { count, matchups: self.confirmed.clone(), ..SearchGames::default() }
    }

    fn details(&self, document: &mut Document, stem: &str, _: &Findings) {
        let caption = "The winner on deals that the search never saw.";
        document.table(&format!("{stem}-confirmed"), caption, meetings_table(&self.confirmed));
    }

    fn method(&self) -> Vec<String> {
        let start = match &self.plan.player {
            Some(player) => format!("the list of {}", player.name),
            None => "no tactics".into(),
        };
        vec![format!(
            "The search for a best list starts from {start}. Each round races the leader \
            against every list one edit away, on new deals. It is a local search, so a better list \
            may exist."
        )]
    }
}

fn plot(optimum: &Optimum) -> Bars {
    let metric = &optimum.plan.metric;
    let has_opponent = optimum.confirmed.iter().all(|it| it.seating.has_opponent());
    let over_all = if has_opponent { ", over all opponents" } else { "" };
    let searched = |(number, round): (usize, &SearchRound)| Row {
        group: format!("The search{over_all}"),
        label: format!("{number}. {}", round.list),
        mark: Mark::bar(metric.plotted(Estimate::alone(round.win_rate))),
        colour: colour::GREY,
        figures: vec![metric.figure(round.win_rate)],
    };
    let confirmed = |matchup: &Matchup| Row {
        group: "The winner, on fresh deals".into(),
        label: if has_opponent {
            seats::label(against(&matchup.opponent.name))
        } else {
            optimum.best.list()
        },
        mark: Mark::bar(metric.plotted(metric.mean_in(matchup))),
        colour: colour::SKY,
        figures: vec![metric.figure(metric.mean_in(matchup).value)],
    };
    let rounds = (1..).zip(&optimum.searched.rounds).map(searched);
    Bars {
        title: "The search for the best list".into(),
        note: "The search's own figures flatter. Whiskers are 95% intervals.".into(),
        scale: metric.axis(),
        columns: vec![metric.column()],
        rows: rounds.chain(optimum.confirmed.iter().map(confirmed)).collect(),
        ..Bars::default()
    }
}
