//! The CSV files about ablations.

use itertools::Itertools;

use super::found::{Effect, Effects, Gap, Test, Tests, Untested, Verdict};
use super::method::Method;
use super::venue::Venue;
use crate::player::Player;
use crate::report::{CsvFile, Findings, Sheet};
use crate::stats::{Difference, Estimate};

pub const SHEETS: &[CsvFile] = &[
    ("ablation.csv", effects),
    ("ablation_seeds.csv", by_seed),
    ("lists.csv", lists),
    ("best_lists.csv", best_lists),
    ("interactions.csv", interactions),
    ("situations.csv", situations),
    ("differences.csv", differences),
];

/// A row of `ablation.csv`.
#[derive(Clone, Copy)]
pub struct EffectRow<'a> {
    pub study: &'a str,
    pub player: &'a str,
    pub venue: &'a Venue,
    pub method: Method,
    pub tactic: &'a str,
    /// None if a list that it needs fails.
    pub effect: Option<&'a Effect>,
}

impl<'a> EffectRow<'a> {
    pub fn all(findings: &'a Findings) -> impl Iterator<Item = Self> {
        findings.each().flat_map(|(study, Effects { plan, effects, untested, .. })| {
            let player = &plan.player.name;
            let row = move |venue, method, tactic, effect| Self {
                study,
                player,
                venue,
                method,
                tactic,
                effect,
            };
            let tested =
                effects.iter().map(move |it| row(&it.venue, it.method, &it.tactic, Some(it)));
            tested.chain(untested.iter().map(move |it| row(&it.venue, it.method, &it.tactic, None)))
        })
    }

    pub fn verdict(self) -> &'static str {
        self.effect.map_or(Untested::VERDICT, |effect| effect.verdict.name())
    }

    /// The cells under [`SUBJECT`].
    fn subject(self) -> [&'a str; 5] {
        [self.study, self.player, &self.venue.opponent, self.method.name(), self.tactic]
    }
}

const SUBJECT: [&str; 5] = ["study", "player", "opponent", "method", "tactic"];
const TEST: [&str; 6] = ["effect", "se", "ci_low", "ci_high", "p_value", "p_adjusted"];

/// The cells under [`TEST`].
fn test_cells(difference: Difference, p_adjusted: f64) -> [Option<f64>; 6] {
    let Difference { estimate: Estimate { value, low, high }, se, p_value, .. } = difference;
    let [p_value, p_adjusted] = [p_value, p_adjusted].map(|p| difference.if_tested(p));
    [Some(value), se, Some(low), Some(high), p_value, p_adjusted]
}

fn effects(findings: &Findings) -> String {
    Sheet::new(EffectRow::all(findings))
        .columns(SUBJECT, EffectRow::subject)
        .column("games", |row| row.effect.map(|it| it.games))
        .columns(["rate_with", "rate_without"], |row| {
            row.effect.map(|it| [it.rate_with, it.rate_without])
        })
        .columns(TEST, |row| row.effect.map(|it| test_cells(it.difference, it.p_adjusted)))
        .column("verdict", EffectRow::verdict)
        .columns(["turns_sampled", "turns_changed"], |row| {
            row.effect?.changes.turn_counts().filter(|_| row.venue.shows_moves())
        })
        .column("games_to_settle", |row| match row.effect?.verdict {
            Verdict::Unsettled { games_to_settle, .. } => games_to_settle,
            _ => None,
        })
        .column("sampling_se", |row| row.effect?.difference.sampling_se)
        .column("pairing_gain", |row| row.effect?.pairing_gain)
        .spread(|row| row.effect?.spread)
        .column("rules", |row| &row.venue.rules)
        .column("negligible", |row| row.effect.map(|it| it.is_negligible().to_string()))
        .column("measure", |row| row.venue.metric.name())
        .column("moved_list", |row| row.effect?.moved.as_ref().map(|[_, list]| list))
        .column("left_to_luck", |row| row.effect?.left_to_luck)
        .into_text()
}

fn by_seed(findings @ Findings { setup, .. }: &Findings) -> String {
    let rows = EffectRow::all(findings).flat_map(|row| {
        let rates = row.effect.into_iter().flat_map(|effect| &effect.by_seed);
        setup.seeds.iter().zip(rates).map(move |(&seed, &rates)| (row, seed, rates))
    });
    Sheet::new(rows)
        .columns(SUBJECT, |(row, ..)| row.subject())
        .columns(["seed", "games"], |(_, seed, _)| [seed, setup.games])
        .columns(["rate_with", "rate_without", "effect"], |(.., (with, without))| {
            [with, without, with - without]
        })
        .column("rules", |(row, ..)| &row.venue.rules)
        .column("measure", |(row, ..)| row.venue.metric.name())
        .into_text()
}

fn lists(findings: &Findings) -> String {
    let rows = findings.each::<Effects>().flat_map(|(study, found)| {
        found.lists.iter().map(move |(venue, matchup)| (study, venue, matchup))
    });
    let lists =
        rows.clone().map(|(.., matchup)| (matchup.player.list(), matchup.player.list_in_full()));
    let namesakes = lists.unique().counts_by(|(label, _)| label);
    let label = move |list: &Player| {
        if namesakes[&list.list()] > 1 { list.list_in_full() } else { list.list() }
    };
    Sheet::new(rows)
        .columns(["study", "opponent"], |(study, venue, _)| [study, &venue.opponent])
        .column("tactics", move |(.., matchup)| label(&matchup.player))
        .column("games", |(.., matchup)| matchup.score().games())
        .estimate("win_rate", |(_, venue, matchup)| venue.metric.mean_in(matchup))
        .columns(["rules", "player"], |(_, venue, matchup)| [&venue.rules, &matchup.player.name])
        .column("faults", |(.., matchup)| matchup.forfeits())
        .column("measure", |(_, venue, _)| venue.metric.name())
        .into_text()
}

fn best_lists(findings: &Findings) -> String {
    let rows = findings.each::<Effects>().flat_map(|(study, Effects { plan, best, .. })| {
        best.iter().flat_map(move |found| {
            let both = [("best", &found.best), ("shortest", &found.shortest)];
            both.map(|(choice, it)| {
                ([study, &plan.player.name, &found.venue.opponent, choice], found, it)
            })
        })
    });
    Sheet::new(rows)
        .columns(["study", "player", "opponent", "choice"], |(names, ..)| names)
        .column("tactics", |(.., it)| it.list.list())
        .column("first_win_rate", |(.., it)| it.first_mean)
        .column("games", |(.., it)| Some(it.again.as_ref()?.score().games()))
        .estimate("win_rate", |(_, found, it)| Some(found.venue.metric.mean_in(it.again.as_ref()?)))
        .effect(|(_, found, it)| {
            Some(found.venue.metric.gain(it.again.as_ref()?, found.whole.as_ref()?))
        })
        .column("rules", |(_, found, _)| &found.venue.rules)
        .column("measure", |(_, found, _)| found.venue.metric.name())
        .into_text()
}

/// A row about one of a study's tests: the study, its player, and the test.
type TestRow<'a, T> = ([&'a str; 2], &'a Test<T>);

/// Starts a sheet with a row for each test of one kind.
fn tests<'a, T>(
    findings: &'a Findings,
    tests: fn(&Effects) -> &Tests<T>,
) -> Sheet<'a, TestRow<'a, T>> {
    let rows = findings.each().flat_map(move |(study, found)| {
        tests(found).all.iter().map(move |test| ([study, &found.plan.player.name], test))
    });
    Sheet::new(rows).columns(["study", "player"], |(names, _)| names)
}

fn interactions(findings: &Findings) -> String {
    tests(findings, |found| &found.interactions)
        .column("opponent", |(_, test)| &test.of.venue.opponent)
        .columns(["tactic_a", "tactic_b"], |(_, test)| test.of.tactics.each_ref())
        .column("games", |_| findings.setup.games_a_pairing())
        .columns(TEST, |(_, test)| test_cells(test.difference, test.p_adjusted))
        .column("rules", |(_, test)| &test.of.venue.rules)
        .column("measure", |(_, test)| test.of.venue.metric.name())
        .into_text()
}

fn situations(findings: &Findings) -> String {
    tests(findings, |found| &found.situations)
        .column("opponent", |(_, test)| &test.of.venue.opponent)
        .columns(["tactic", "situation"], |(_, test)| [&test.of.tactic, &test.of.situation])
        .column("share_of_turns", |(_, test)| test.of.share_of_turns)
        .column("games", |_| findings.setup.games_a_pairing())
        .columns(TEST, |(_, test)| test_cells(test.difference, test.p_adjusted))
        .column("rules", |(_, test)| &test.of.venue.rules)
        .column("measure", |(_, test)| test.of.venue.metric.name())
        .into_text()
}

fn differences(findings: &Findings) -> String {
    let names = ["opponent", "rules", "other_opponent", "other_rules", "method", "tactic"];
    tests(findings, |found| &found.gaps)
        .columns(names, |(_, test)| {
            let Gap { method, tactic, venues: [one, other] } = &test.of;
            [&*one.opponent, &one.rules, &other.opponent, &other.rules, method.name(), tactic]
        })
        .column("games", |_| findings.setup.games_a_pairing())
        .columns(TEST, |(_, test)| test_cells(test.difference, test.p_adjusted))
        .column("measure", |(_, test)| test.of.venues[0].metric.name())
        .into_text()
}
