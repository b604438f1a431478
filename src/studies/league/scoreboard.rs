//! The tournament of a game with one team: each player plays by itself, and they are ranked by mean score.

use std::collections::HashMap;

use itertools::Itertools;

use super::play::{League, Standing};
use super::{Tournament, measures};
use crate::base::limits;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{BEST, DIFFERENCES, TERMINAL_ROWS, Trace, indented};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{Precision, count, counted, if_any};
use crate::report::{Findings, StudyReport};
use crate::stats::{Estimate, Matchup, Metric, best_and_rivals};
use crate::studies::common::lead;

/// Means closer than this differ only by rounding.
const SAME_SCORE: f64 = 1e-9;

/// Its matchups are in the order of its standings.
pub struct Scoreboard(pub League);

impl Scoreboard {
    /// Ranks the players, given the games of each.
    pub fn of(tournament: &Tournament, mut matchups: Vec<Matchup>) -> Self {
        let mean = |matchup: &Matchup| Metric::score().groups(matchup).mean();
        matchups.sort_by(|a, b| mean(b).total_cmp(&mean(a)));
        let means = matchups.iter().map(mean).collect_vec();
        let standing = |(matchup, &own): (&Matchup, &f64)| Standing {
            rank: 1 + means.partition_point(|&other| other > own + SAME_SCORE),
            player: matchup.player.name.clone(),
            score: matchup.score(),
            faults: matchup.forfeits(),
            win_rate: None,
            rating: None,
            mean_score: matchup.mean_score(),
            plays_like: None,
        };
        Self(League {
            plan: tournament.clone(),
            standings: matchups.iter().zip(&means).map(standing).collect(),
            matchups,
            anchor: None,
            cycles: Vec::new(),
            cycle_count: 0,
            under_own_rules: HashMap::new(),
        })
    }

    /// Each player's standing and mean score, and how far that is from the leader's on the same deals.
    fn rows(&self) -> impl Iterator<Item = (&Standing, Estimate, Option<Estimate>)> {
        let League { standings, matchups, .. } = &self.0;
        standings.iter().zip(matchups).enumerate().map(|(index, (standing, matchup))| {
            let gap = (index > 0).then(|| Metric::score().gain(matchup, &matchups[0]));
            (standing, Metric::score().mean_in(matchup), gap)
        })
    }

    fn precision(&self) -> Precision {
        Precision::of_counts(self.rows().map(|(_, mean, _)| mean))
    }

    fn verdict(&self) -> Text {
        let (League { standings, matchups, .. }, metric) = (&self.0, Metric::score());
        let groups = matchups.iter().map(|it| metric.groups(it)).collect_vec();
        let Some((best, rivals)) = best_and_rivals(&groups) else { return Text::default() };
        let (mean, games) =
            (metric.mean(&groups[best]), counted(standings[best].score.games(), "game"));
        let record = say!("a mean score of {} over {}", metric.level(mean), games);
        let leaders = standings.iter().filter(|it| it.rank == 1).map(|it| &it.player).collect_vec();
        let (names, all) = (Text::names(&leaders), standings.len());
        match leaders.len() {
            _ if all == 1 => say!("{} had {}.", names, record),
            1 => {
                let rivals = rivals.iter().map(|&index| &standings[index].player).collect_vec();
                say!(
                    "{} came first of the {} players, with {}, {}.",
                    names,
                    all.to_string(),
                    record,
                    lead(&rivals, all)
                )
            }
            _ => say!("{} share first place of {}, each with {}.", names, all.to_string(), record),
        }
    }

    fn table(&self, most: usize) -> Table {
        let (of_means, of_gaps) =
            (self.precision(), Precision::of_counts(self.rows().filter_map(|(.., gap)| gap)));
        Table::of(self.rows(), most)
            .column(">Rank", |(it, ..)| it.rank)
            .column("Player", |(it, ..)| &it.player)
            .column(">Games", |(it, ..)| count(it.score.games()))
            .column(">Faults", |(it, ..)| if_any(it.faults))
            .estimate(">Mean score", |(_, mean, _)| of_means.rate(mean))
            .estimate(">From the leader", |(.., gap)| Some(of_gaps.effect(gap?)))
            .build()
    }

    fn plot(&self) -> Bars {
        let precision = self.precision();
        let row = |(standing, mean, _): (&Standing, Estimate, _)| Row {
            group: String::new(),
            label: standing.player.clone(),
            mark: Mark::bar(mean),
            colour: colour::SKY,
            figures: precision.rate(mean).into(),
        };
        Bars {
            title: "Standings".into(),
            note: "Each player played by itself. Whiskers are 95% intervals.".into(),
            scale: Metric::score().axis(),
            columns: vec!["mean", "95% interval"],
            rows: self.rows().map(row).collect(),
            ..Bars::default()
        }
    }
}

impl StudyReport for Scoreboard {
    fn answers(&self) -> (Text, Vec<Text>) {
        let sentences = [self.verdict()].into_iter().chain(measures::sentence(&self.0));
        (Text::default(), sentences.filter(|it| !it.is_empty()).collect())
    }

    fn headline(&self) -> Text {
        self.verdict()
    }

    fn section(&self, document: &mut Document, _: &str, Findings { setup, .. }: &Findings) {
        if self.0.standings.is_empty() {
            return;
        }
        let deals = match setup.paired && self.0.standings.len() > 1 {
            true => {
                " All had the same deals, so a gap from the leader may be known more closely than either mean."
            }
            false => "",
        };
        let games = counted(setup.games_a_pairing(), "game");
        document.paragraph(format!(
            "There is no opponent, so each player played {games} by itself.{deals}"
        ));
        document.table("standings", "The standings.", self.table(limits::PLAYERS));
        document.plot("standings", "The standings, by mean score.", &self.plot());
        document.list(self.answers().1);
    }

    fn details(&self, document: &mut Document, _: &str, _: &Findings) {
        document.section("How the games went", true, |it| measures::section(it, &self.0));
    }

    fn traces(&self, most: usize) -> Vec<Trace> {
        self.0.matchups.iter().take(most).map(|it| Trace::of_mean(&it.player.name, it)).collect()
    }

    fn method(&self) -> Vec<String> {
        vec![DIFFERENCES.into(), BEST.into()]
    }

    fn summary(&self, _: &str) -> Vec<String> {
        let (table, notes) = (
            self.table(TERMINAL_ROWS).without_empty_columns(),
            indented(measures::sentence(&self.0).as_slice()),
        );
        Vec::from_iter((!table.is_empty()).then(|| format!("Standings\n{table}{notes}")))
    }
}
