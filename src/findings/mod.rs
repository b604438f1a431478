//! What an experiment found. Reports read this and nothing else.

mod ablation;
mod compare;
mod diff;
mod failure;
mod league;

mod optimise;
mod review;
mod sweep;
mod tune;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{Counts, FaultKind};
use crate::plan::{Excluded, Plan, Study};
use crate::player::Player;
use crate::stats::Matchup;
use crate::store::tally::{Changes, SavedFault};

pub(crate) use ablation::{
    Effect, Effects, Gap, InSituation, Interaction, Test, Tests, Untested, Venue, Verdict,
    is_negligible,
};
pub(crate) use compare::Comparison;
pub(crate) use diff::{Change, Diff};
pub(crate) use failure::Failure;
pub(crate) use league::{League, Standing};

pub(crate) use optimise::{Optimum, SearchRound};
pub(crate) use review::{Appraisal, BY_CHANCE, Part, Reviewed, Suggestion};
pub(crate) use sweep::{SweepRow, Swept};
pub(crate) use tune::{TuneRound, Tuning};

pub struct Findings {
    /// What was played: the plan without the players that were left out.
    pub plan: Plan,
    pub excluded: Excluded,
    /// The players with a program that doesn't repeat itself.
    pub erratic: Vec<Arc<Player>>,
    /// Each player that the config names.
    pub profiles: Vec<Profile>,
    /// Those of the studies' own variants of players that had faults.
    pub faulty_variants: Vec<Profile>,
    /// The variants that failed their trial, and were played no further.
    pub failing_variants: Vec<Profile>,
    /// Each ordered pair of the round robin or, if there is none, of the studies.
    pub matchups: Vec<Matchup>,
    /// Those of the round robin and of the studies that don't stop early, from both sides.
    pub full_matchups: Vec<Matchup>,
    pub league: Option<League>,
    /// In the order of `plan.studies`.
    pub studies: Vec<Finding>,
    /// The games behind all the figures, each counted once.
    pub games: u64,
}

impl Findings {
    /// Everyone that may have had faults.
    pub fn every_profile(&self) -> impl Iterator<Item = &Profile> {
        self.profiles.iter().chain(&self.faulty_variants).chain(&self.failing_variants)
    }

    /// Each study with what it found.
    pub fn each_study(&self) -> impl Iterator<Item = (&Study, &Finding)> {
        self.plan.studies.iter().zip(&self.studies)
    }

    /// Each ablation with what it found.
    pub fn ablations(&self) -> impl Iterator<Item = (&Study, &Effects)> {
        self.each_study().filter_map(|(study, finding)| match finding {
            Finding::Ablation(effects) => Some((study, &**effects)),
            _ => None,
        })
    }
}

/// How one player went about its games, in the round robin and the studies together.
pub struct Profile {
    pub player: Arc<Player>,
    pub games: u64,
    /// For each step that is asked. The first one's `consulted` is the number of turns that offered a choice.
    pub counts: Vec<Counts>,
    /// For each step, how often the list without it chooses differently in a sample of games.
    /// Empty for a player that met nobody, or that is a program with no tactics that we know of.
    pub changes: Vec<Changes>,
    pub faults: BTreeMap<FaultKind, u64>,
    pub saved_faults: Vec<SavedFault>,
}

pub enum Finding {
    Ablation(Box<Effects>),
    Sweep(Swept),
    Compare(Comparison),
    Optimise(Optimum),
    Review(Reviewed),
    Tune(Box<Tuning>),
}
