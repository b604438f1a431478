//! What a run found, for a caller to read.

use std::collections::BTreeMap;
use std::fmt;

use super::MatchResult;
use crate::report::{self, Findings};
use crate::studies;
use crate::studies::ablation::EffectRow;

/// What a run found. It is displayed as the summary that `pegout run` prints.
pub struct RunResult {
    findings: Findings,
    games_played: u64,
}

/// What one tactic, move, edit or variant does to a win rate or a measure: a row of `ablation.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TacticEffect {
    /// The study's name.
    pub study: String,
    /// The player whose tactics are tested, or the baseline of the variants.
    pub player: String,
    /// Whom it met.
    pub opponent: String,
    /// The rules of a study's `under`, as `--rules` is written; empty for the config's own.
    pub rules: String,
    /// As a config names it, such as `leave-one-out`; or `variant`.
    pub method: &'static str,
    /// The tactic; `a before b` or `a after b` for an order; an edit; a variant's name.
    pub tactic: String,
    /// The name of the study's measure, if that isn't the win rate.
    pub measure: Option<String>,
    /// The win rate with it, less that without, as a fraction; or the same in the measure's unit.
    pub effect: f64,
    /// The 95% interval of the effect. Its ends are infinite if the games are only repeats.
    pub ci: [f64; 2],
    /// The p-value after Holm's correction for all the study's tests.
    pub p_adjusted: f64,
    /// As in `ablation.csv`, such as `helps`, `hurts` or `not-significant`. With `failing`, the
    /// figures are not numbers.
    pub verdict: &'static str,
}

impl RunResult {
    pub(super) fn new(findings: Findings, games_played: u64) -> Self {
        Self { findings, games_played }
    }

    pub(crate) fn has_games(&self) -> bool {
        self.findings.games > 0
    }

    /// The rows of `pairings.csv`: each ordered pair of the round robin or, if there is none, of the
    /// studies.
    pub fn pairings(&self) -> Vec<MatchResult> {
        self.findings.matchups.iter().map(MatchResult::of).collect()
    }

    /// The effects that the ablations found, in the order of `ablation.csv`.
    pub fn effects(&self) -> Vec<TacticEffect> {
        let effect = |row: EffectRow<'_>| {
            let estimate = row.effect.map(|it| it.difference.estimate);
            TacticEffect {
                study: row.study.into(),
                player: row.player.into(),
                opponent: row.venue.opponent.clone(),
                rules: row.venue.rules.clone(),
                method: row.method.name(),
                tactic: row.tactic.into(),
                measure: row.venue.metric.name().map(Into::into),
                effect: estimate.map_or(f64::NAN, |it| it.value),
                ci: estimate.map_or([f64::NAN; 2], |it| [it.low, it.high]),
                p_adjusted: row.effect.map_or(f64::NAN, |it| it.p_adjusted),
                verdict: row.verdict(),
            }
        };
        EffectRow::all(&self.findings).map(effect).collect()
    }

    /// The text of any of the result folder's CSV files, such as `"sweep.csv"`.
    pub fn table(&self, file: &str) -> Option<String> {
        studies::sheets().find(|(name, _)| *name == file).map(|(_, fill)| fill(&self.findings))
    }

    /// The players that were left out, by name, with the reason.
    pub fn excluded(&self) -> &BTreeMap<String, String> {
        &self.findings.excluded
    }

    /// The games that had to be played, which leaves out those that the folder already held.
    pub fn games_played(&self) -> u64 {
        self.games_played
    }
}

impl fmt::Display for RunResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::summary(&self.findings))
    }
}

impl fmt::Debug for RunResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunResult")
            .field("games_played", &self.games_played)
            .finish_non_exhaustive()
    }
}
