//! From each seat's score to a pairing's tally.

use std::cmp::Ordering;
use std::ops::Range;

use crate::base::error::{Error, Result};
use crate::base::escape::printable;
use crate::engine::measures::{AS_P1, MARGIN, SCORE};
use crate::engine::{Counts, FaultKind, FaultReport, Outcome, Seat};
use crate::programs::{Answer, Forfeit, Games};
use crate::runner::Pairing;
use crate::runner::played::Played;
use crate::store::tally::{GROUPS, Score, Tally};

/// Teams whose means differ by less than this share differ only by rounding.
const SAME_SCORE: f64 = 1e-12;
/// The most that a pairing's sum of a measure may be, which in millionths still fits a tally.
const LARGEST_SUM: f64 = 9e12;
/// A search may play this many games of a pairing, however few the config asks for.
const GAMES_OF_A_SEARCH: u64 = 100_000;

/// The answers are to the games of the player at this index, in order.
pub fn tally<'a>(
    pairing: &Pairing,
    (games, player): (&Games<'_>, usize),
    (seed, pairs): (u64, Range<u64>),
    answers: impl Iterator<Item = &'a Answer>,
) -> Result<Played> {
    let (mut played, mut answers) = (Played::default(), games.games.iter().zip(answers));
    for pair in pairs {
        let mut total = Score::default();
        for (&game @ (_, team), answer) in answers.by_ref().take(games.teams.len()) {
            let table = Table { teams: games.teams, team };
            // The player is counted as sitting in P1, and whoever else as in P2.
            let ending = match &answer.fault {
                None => Ok(table.outcome(&answer.scores)),
                Some(forfeit) => {
                    let is_own = games.teams[team].contains(&forfeit.seat);
                    let report = report(forfeit, games.line(game, player));
                    Err((if is_own { Seat::P1 } else { Seat::P2 }, report.into()))
                }
            };
            let mut score = played.score(pairing, (seed, pair), pairing.first, &ending);
            if let Some(outcome) = table.outcome_among_the_rest(answer) {
                score = played.score(pairing, (seed, pair), pairing.first, &Ok(outcome));
            }
            let mut sums = Sums { tally: &mut played.tally, pairing, pair };
            sums.add_game(&table, answer, score.of_side(pairing.first))?;
            total += score;
        }
        match pairing.seating.is_duel() {
            true => played.tally.add_pair(pair, [total, Score::default()]),
            false => played.tally.add_game(pair, total),
        }
    }
    Ok(played)
}

fn report(Forfeit { why, kind, trace, .. }: &Forfeit, request: String) -> FaultReport {
    // The other kinds would stop the run, which is not for a referee to ask.
    let kind = kind.filter(|kind| !matches!(kind, FaultKind::Machine | FaultKind::Start));
    let why = if why.trim().is_empty() { "the referee said that it forfeits" } else { why };
    FaultReport {
        kind: kind.unwrap_or(FaultKind::Tactic),
        message: printable(why),
        request,
        stderr: printable(trace.as_deref().unwrap_or_default()),
    }
}

/// The teams of one game, and which of them is the player's.
struct Table<'a> {
    teams: &'a [Vec<usize>],
    team: usize,
}

impl Table<'_> {
    /// The mean of the player's seats, and that of each other team's.
    fn means(&self, values: &[f64]) -> (f64, impl Iterator<Item = f64> + Clone) {
        let mean = move |seats: &Vec<usize>| {
            seats.iter().filter_map(|&seat| values.get(seat)).sum::<f64>() / seats.len() as f64
        };
        let others = self.teams.iter().enumerate().filter(|(index, _)| *index != self.team);
        (mean(&self.teams[self.team]), others.map(move |(_, seats)| mean(seats)))
    }

    /// The player's value, and the mean of the other teams'.
    fn sides(&self, values: &[f64]) -> [f64; 2] {
        let (own, others) = self.means(values);
        [own, others.sum::<f64>() / (self.teams.len() - 1).max(1) as f64]
    }

    /// The player's score less the best of the others'. There is none with one team.
    fn margin(&self, scores: &[f64]) -> Option<f64> {
        let (own, others) = self.means(scores);
        let margin = own - others.reduce(f64::max)?;
        Some(if margin.abs() <= SAME_SCORE * own.abs() { 0.0 } else { margin })
    }

    /// When one of several other teams forfeits, the player has still to beat the rest.
    fn outcome_among_the_rest(&self, Answer { scores, fault, .. }: &Answer) -> Option<Outcome> {
        let seat = fault.as_ref()?.seat;
        if self.teams.len() < 3 || scores.is_empty() || self.teams[self.team].contains(&seat) {
            return None;
        }
        let mut scores = scores.clone();
        scores[seat] = f64::NEG_INFINITY;
        Some(self.outcome(&scores))
    }

    fn outcome(&self, scores: &[f64]) -> Outcome {
        match self.margin(scores).and_then(|margin| margin.partial_cmp(&0.0)) {
            Some(Ordering::Greater) => Outcome::Win(Seat::P1),
            Some(Ordering::Less) => Outcome::Win(Seat::P2),
            _ => Outcome::Draw,
        }
    }
}

/// Adds the measures and counts of one pair's games to a tally.
struct Sums<'a> {
    tally: &'a mut Tally,
    pairing: &'a Pairing,
    pair: u64,
}

impl Sums<'_> {
    /// `result` is the player's.
    fn add_game(&mut self, table: &Table<'_>, answer: &Answer, result: Score) -> Result<()> {
        self.add(SCORE, table.sides(&answer.scores))?;
        if let Some(margin) = table.margin(&answer.scores) {
            let half_points = 2.0 * result.points();
            self.add(MARGIN, [margin, -margin])?;
            self.add(
                AS_P1,
                if table.team == 0 { [half_points, 0.0] } else { [0.0, 2.0 - half_points] },
            )?;
        }
        answer.measures().try_for_each(|(name, values)| self.add(name, table.sides(values)))?;
        for (role, counts) in answer.counts.into_iter().flatten().enumerate() {
            let side = role ^ self.pairing.first;
            let steps = &mut self.tally.steps[side];
            steps.resize(self.pairing.sides[side].asked().len(), Counts::default());
            steps.iter_mut().for_each(|step| *step += counts);
        }
        Ok(())
    }

    /// The values are the player's and its opponent's.
    fn add(&mut self, name: &str, values: [f64; 2]) -> Result<()> {
        let Pairing { first, seating, games, .. } = self.pairing;
        let largest = LARGEST_SUM / GAMES_OF_A_SEARCH.max(*games) as f64;
        if let Some(value) = values.iter().find(|value| value.abs() > largest) {
            return Err(Error::Failed(format!(
                "the game gave {value:e} as a `{name}`, which is too large to add up exactly; \
                 divide it, to keep it under {largest:.0}"
            )));
        }
        if !self.tally.measures.contains_key(name) {
            self.tally.measures.insert(name.into(), Default::default());
        }
        let sums = self.tally.measures.get_mut(name).expect("it has just been added");
        for (role, value) in values.into_iter().enumerate() {
            let parts = (value * seating.parts_of_a_unit()).round() as i64;
            sums[role ^ first][(self.pair % GROUPS as u64) as usize] += parts;
        }
        Ok(())
    }
}
