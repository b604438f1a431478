//! Having a player's moves judged, and trying the edits that would have lost the least.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::slice;
use std::sync::Arc;

use itertools::Itertools;

use super::Review;
use super::found::{Appraisal, Reviewed, Suggestion};
use crate::base::error::Result;
use crate::base::id::Id;
use crate::base::limits;
use crate::engine::{Setup, Value};
use crate::player::{Edit, Player, Recipes, Step};
use crate::runner::{Audit, Pairing, Probe, Runner};
use crate::stats::{self, Metric};
use crate::studies::common::Evaluator;

/// How many edits are played.
pub const SHORTLIST: usize = 8;

/// Judged games that were stored under another revision hold less, and are judged again.
const REVISION: u32 = 1;

/// An edit, and the list that it gives.
type Edited = (Edit<String>, Arc<Player>);

impl Review {
    pub fn carry_out(&self, setup: &Setup, runner: &mut Runner) -> Result<Reviewed> {
        let (mut edits, mut appraisals, mut games) = (self.edits(), Vec::new(), 0);
        edits
            .extend(self.other_values(&runner.recipes).into_iter().filter(|_| self.edit_games > 0));
        edits.retain(|(_, list)| !runner.can_play() || runner.recipes.check_heeded(list).is_ok());
        for opponent in &self.against {
            let audit = self.audit(setup, opponent, &edits);
            let probe = (self.games > 2).then(|| Probe::of_repeats(&audit.pairing, audit.seed));
            let losses = runner.answer(&[audit])?.remove(0);
            let different_games =
                runner.answer(probe.as_slice())?.pop().and_then(|it| it.different_games);
            let mut evaluator =
                Evaluator::new(slice::from_ref(opponent), Metric::WIN_RATE, setup, runner);
            let weighed = if self.edit_games > 0 { &edits[..] } else { &[] };
            let suggestions = self.confirm(
                &mut evaluator,
                shortlist(weighed, &losses.gains, self.player.is_program()),
            )?;
            games += self.games + evaluator.games;
            let (opponent, edits_weighed) = (opponent.name.clone(), weighed.len());
            appraisals.push(Appraisal {
                opponent,
                losses,
                different_games,
                edits_weighed,
                suggestions,
            });
        }
        Ok(Reviewed {
            player: self.player.name.clone(),
            tactics: self.player.steps.iter().map(|step| step.label.clone()).collect(),
            is_hosted: self.player.is_hosted(),
            is_program: self.player.is_program(),
            judge: self.judge.clone(),
            appraisals,
            opponents: self.opponent_ids(),
            games,
        })
    }

    pub fn opponent_ids(&self) -> Vec<Id> {
        self.against.iter().map(|opponent| opponent.id()).collect()
    }

    fn audit(&self, setup: &Setup, opponent: &Arc<Player>, edits: &[Edited]) -> Audit {
        let others: Vec<_> = edits.iter().map(|(_, list)| list.clone()).collect();
        let terms =
            Id::of(&(REVISION, &self.judge, others.iter().map(|it| it.id()).collect::<Vec<_>>()));
        let pairing = Pairing::new(setup, &self.player, opponent);
        Audit { pairing, seed: setup.seeds[0], games: self.games, others, terms }
    }

    /// The removals come first, since they also show which of a program's tactics chose a move.
    fn edits(&self) -> Vec<Edited> {
        let (player, list) = (&self.player, self.as_list.as_ref().unwrap_or(&self.player));
        let edited = |list: &Player, edit: Edit<Arc<Step>>| {
            let name = format!("{}-edited", player.name);
            (edit.map(|step| step.label.clone()), list.edited(name, &edit))
        };
        let removals = Edit::removals(player.tactics()).map(|edit| edited(player, edit));
        if self.edit_games == 0 {
            return removals.filter(|_| player.is_hosted()).collect();
        }
        let swaps = Edit::swaps(player.tactics()).filter(|_| !player.has_branches());
        let swaps = swaps.map(|edit| edited(player, edit));
        let is_new = |tactic: &&Arc<Step>| list.steps.iter().all(|step| step.label != tactic.label);
        let new = self.pool.iter().filter(is_new).filter(|_| list.steps.len() < limits::TACTICS);
        // Of positions that gain alike, the last is chosen, as it disturbs the least.
        let additions = new.flat_map(|tactic| Edit::additions(tactic, &list.steps));
        removals.chain(swaps).chain(additions.map(|edit| edited(list, edit))).collect()
    }

    /// A program with each of its parameters halved, doubled or turned over.
    fn other_values(&self, recipes: &Recipes) -> Vec<Edited> {
        let Some(program) = self.player.asked().first().filter(|_| self.player.is_program()) else {
            return Vec::new();
        };
        let mut edits = Vec::new();
        for target in recipes.params(&self.player) {
            let Some(old) = recipes.of(program).settings.get(&target.param).cloned() else {
                continue;
            };
            let values = match old {
                Value::Flag(flag) => vec![Value::Flag(!flag)],
                Value::Int(int) => [int / 2, int.saturating_mul(2).max(1)].map(Value::Int).into(),
                Value::Number(number) => {
                    [number / 2.0, if number == 0.0 { 1.0 } else { 2.0 * number }]
                        .map(Value::Number)
                        .into()
                }
                Value::Text(_) | Value::Nested(_) | Value::File { .. } => Vec::new(),
            };
            for value in values.iter().filter(|value| **value != old) {
                let edited = recipes.with_params(
                    &self.player,
                    format!("{}-edited", self.player.name),
                    [(&target, value)],
                );
                let [old, new] = [&old, value].map(|it| format!("{} = {it}", target.name));
                edits.push((
                    Edit::Replace(old, new),
                    Arc::new(Player { origin: Some(program.id), ..Arc::unwrap_or_clone(edited) }),
                ));
            }
        }
        edits
    }

    /// Plays each edit beside the player itself. One that keeps forfeiting is dropped.
    fn confirm(
        &self,
        evaluator: &mut Evaluator<'_>,
        edits: Vec<Edited>,
    ) -> Result<Vec<Suggestion>> {
        if edits.is_empty() {
            return Ok(Vec::new());
        }
        let lists: Vec<_> =
            edits.iter().map(|(_, list)| list).chain([&self.player]).cloned().collect();
        let pairs = evaluator.fresh(self.edit_games / 2);
        let mut played: Vec<_> =
            evaluator.play_sound(&lists, pairs)?.into_iter().map(|it| it?.pop()).collect();
        let unedited = played.pop().flatten();
        let suggestion = |((edit, _), edited): (Edited, Option<_>)| {
            Some(Suggestion { edit, edited: edited?, unedited: unedited.clone()?, p_adjusted: 1.0 })
        };
        let mut all: Vec<_> = edits.into_iter().zip(played).filter_map(suggestion).collect();
        let adjusted = stats::holm(&all.iter().map(|it| it.gain().p_value).collect::<Vec<_>>());
        all.iter_mut().zip(adjusted).for_each(|(it, p_value)| it.p_adjusted = p_value);
        all.sort_by(|a, b| b.gain().estimate.value.total_cmp(&a.gain().estimate.value));
        if self.player.is_program() {
            // Its author wants to improve the program, so what leaves it most in charge comes first.
            all.sort_by_key(|it| (!it.is_confirmed(), it.takes_over(), it.added().is_some()));
        }
        Ok(all)
    }
}

/// The edits that would have gained the most by the judge. A tactic is added only where it gains most.
/// In a program, up to half are kept for edits of its own.
fn shortlist(edits: &[Edited], gains: &[Option<i64>], is_program: bool) -> Vec<Edited> {
    let gaining = edits.iter().zip(gains).filter(|(_, gain)| gain.is_some_and(|gain| gain > 0));
    let mut ranked: Vec<_> = gaining.collect();
    ranked.sort_by_key(|(_, gain)| Reverse(**gain));
    let mut added = HashSet::new();
    let is_first = |(edit, _): &&Edited| match edit {
        Edit::Add(tactic, _) => added.insert(tactic.clone()),
        _ => true,
    };
    let ranked: Vec<_> = ranked.into_iter().map(|(edited, _)| edited).filter(is_first).collect();
    let is_own = |index: &usize| is_program && !matches!(ranked[*index].0, Edit::Add(..));
    let chosen =
        (0..ranked.len()).filter(is_own).take(SHORTLIST / 2).chain(0..ranked.len()).unique();
    chosen.take(SHORTLIST).map(|index| ranked[index].clone()).collect()
}
