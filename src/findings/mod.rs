//! What an experiment found. Reports read this and nothing else.

mod matchup;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use matchup::{Matchup, Spread, settling};

use crate::engine::Counts;
use crate::engine::{FaultKind, Value};
use crate::plan::{Experiment, Method, Study};
use crate::player::Player;
use crate::stats::{Decision, Difference, Estimate, Groups, Rating};
use crate::tally::{Changes, SavedFault, Score};

pub struct Findings {
    /// Without the players that were left out, which its `excluded` lists.
    pub experiment: Experiment,
    /// Each player that the config names.
    pub profiles: Vec<Profile>,
    /// Those of the studies' own variants of players that had faults.
    pub faulty_variants: Vec<Profile>,
    /// Each ordered pair of the round robin or, if there is none, of the studies.
    pub matchups: Vec<Matchup>,
    pub league: Option<League>,
    /// In the order of `experiment.studies`.
    pub studies: Vec<Finding>,
    /// The games behind all the figures, each counted once.
    pub games: u64,
}

impl Findings {
    /// Everyone that may have had faults.
    pub fn every_profile(&self) -> impl Iterator<Item = &Profile> {
        self.profiles.iter().chain(&self.faulty_variants)
    }

    /// Each study with what it found.
    pub fn each_study(&self) -> impl Iterator<Item = (&Study, &Finding)> {
        self.experiment.studies.iter().zip(&self.studies)
    }
}

/// How one player went about its games, in the round robin and the studies together.
pub struct Profile {
    pub player: Arc<Player>,
    pub games: u64,
    /// For each step. The first step's `consulted` is the number of turns that offered a choice.
    pub counts: Vec<Counts>,
    /// For each step, how often the list without it chooses differently in a sample of games.
    /// Empty for a player that met nobody, or that is nothing but an outside program.
    pub changes: Vec<Changes>,
    pub faults: BTreeMap<FaultKind, u64>,
    pub saved_faults: Vec<SavedFault>,
}

pub struct League {
    /// Best first. The zero of the ratings is the mean of these players.
    pub standings: Vec<Standing>,
    /// The first few cases in which A beats B, B beats C and C beats A, each beyond its interval.
    pub cycles: Vec<[String; 3]>,
    pub cycle_count: usize,
}

pub struct Standing {
    /// From 1. Equal ratings share a rank.
    pub rank: usize,
    pub player: String,
    pub score: Score,
    pub faults: u64,
    /// Undefined for a player with nobody to meet.
    pub win_rate: Option<Estimate>,
    pub rating: Rating,
}

pub enum Finding {
    /// By opponent, then method, then tactic.
    Ablation(Vec<Effect>),
    /// By opponent, then value.
    Sweep(Vec<SweepRow>),
    Compare(Comparison),
    Optimise(Optimum),
}

/// What one tactic, swap or variant does to the win rate against one opponent.
pub struct Effect {
    pub player: String,
    pub opponent: String,
    pub method: Method,
    /// A step's label; `a before b` for an order; a variant's name.
    pub tactic: String,
    /// For each of the two sides compared, all seeds together.
    pub games: u64,
    pub rate_with: f64,
    pub rate_without: f64,
    /// `rate_with` less `rate_without`.
    pub difference: Difference,
    /// By Holm's method, over all the effects of the study.
    pub p_adjusted: f64,
    pub verdict: Verdict,
    /// For a Shapley value this is about the whole list without the tactic, one subset of many.
    pub changes: Changes,
    /// How many times as many games independent matches would need for as narrow an interval.
    /// Undefined for a Shapley value, and with a single group.
    pub pairing_gain: Option<f64>,
    /// The rates with and without, for each seed.
    pub by_seed: Vec<(f64, f64)>,
    pub spread: Option<Spread>,
    /// The differences group by group, for [`settling`].
    pub groups: Groups,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Helps,
    Hurts,
    /// It changed no move in the sample, and no result in the whole run.
    NeverChangedAMove,
    /// Not significant: the interval says how large it could still be. The games, all seeds
    /// together, would find an effect of the size seen (0.1 points at least) four times in five.
    /// They are undefined with a single group, or where only more sampled orders would do; and no
    /// more than those played where the effect is already known to be negligible.
    Unsettled {
        games_to_settle: Option<u64>,
    },
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Helps => "helps",
            Self::Hurts => "hurts",
            Self::NeverChangedAMove => "never-changed-a-move",
            Self::Unsettled { .. } => "not-significant",
        }
    }
}

pub struct SweepRow {
    pub value: Value,
    pub matchup: Matchup,
    /// Against the first value, on the same deals. Undefined for the first value itself.
    pub difference: Option<Difference>,
    /// By Holm's method, over the study.
    pub p_adjusted: Option<f64>,
}

pub struct Comparison {
    /// A against B, as far as the stop. Its win rate runs high when the test stops early for A, and
    /// low when it stops early against A.
    pub matchup: Matchup,
    pub margin: f64,
    pub decision: Decision,
    /// The games and the log likelihood ratio at each look, thinned to a few hundred at most.
    /// The test stops at plus or minus `SequentialTest::BOUND`.
    pub path: Vec<(u64, f64)>,
}

pub struct Optimum {
    pub best: Arc<Player>,
    /// The list that led after each round of the search.
    pub rounds: Vec<SearchRound>,
    pub lists_tried: usize,
    pub search_games: u64,
    /// The best list against each opponent, on deals that the search never saw.
    pub confirmed: Vec<Matchup>,
}

pub struct SearchRound {
    /// As `Player::list` writes it.
    pub list: String,
    /// Over all opponents. It runs high, because the list was chosen for it.
    pub win_rate: f64,
    /// The games that the search had used by then.
    pub games: u64,
}
