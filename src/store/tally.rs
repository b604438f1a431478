//! Results as integers. How the work was cut never shows in them.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::{AddAssign, Range};

use serde::{Deserialize, Serialize};

use crate::base::id::Id;
use crate::engine::{Counts, Fault, FaultKind, FaultReport, Sketch};

/// Pair k counts towards group k mod 32. The groups are independent, so intervals come from them.
pub const GROUPS: usize = 32;

/// Games won, drawn and lost by one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 3]", into = "[u64; 3]")]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Score {
    pub const WIN: Self = Self { wins: 1, draws: 0, losses: 0 };
    pub const DRAW: Self = Self { wins: 0, draws: 1, losses: 0 };
    pub const LOSS: Self = Self { wins: 0, draws: 0, losses: 1 };

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Wins, with a draw counting half.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Undefined when there are no games.
    pub fn rate(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The score of side 0 or 1, given side 0's.
    #[must_use]
    pub fn of_side(self, side: usize) -> Self {
        if side == 0 { self } else { Self { wins: self.losses, losses: self.wins, ..self } }
    }
}

impl From<[u64; 3]> for Score {
    fn from([wins, draws, losses]: [u64; 3]) -> Self {
        Self { wins, draws, losses }
    }
}

impl From<Score> for [u64; 3] {
    fn from(score: Score) -> Self {
        [score.wins, score.draws, score.losses]
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        let mut total = Self::default();
        scores.for_each(|score| total += score);
        total
    }
}

/// Some games of one pairing. Scores are side 0's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub groups: [Score; GROUPS],
    /// How many pairs gave side 0 each total, from 0 to 4 half points. It is kept only for two teams.
    pub pairs: [u64; 5],
    /// Each side's forfeits.
    pub faults: [BTreeMap<FaultKind, u64>; 2],
    /// The counts of each side's steps.
    pub steps: [Vec<Counts>; 2],
    /// If they were asked for: the sums of each measure, for each side and group.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, [[i64; GROUPS]; 2]>,
}

impl Tally {
    #[inline]
    pub fn add_pair(&mut self, pair: u64, games: [Score; 2]) {
        let score: Score = games.into_iter().sum();
        self.add_game(pair, score);
        self.pairs[(2 * score.wins + score.draws) as usize] += 1;
    }

    #[inline]
    pub fn add_game(&mut self, pair: u64, score: Score) {
        self.groups[(pair % GROUPS as u64) as usize] += score;
    }

    pub fn score(&self) -> Score {
        self.groups.iter().copied().sum()
    }

    /// Whether it holds just the games of these pairs, as a stored batch must.
    pub fn is_of(&self, pairs: &Range<u64>) -> bool {
        let counts = self.groups.iter().flat_map(|&score| <[u64; 3]>::from(score));
        let (games, pairs) =
            (counts.map(u128::from).sum::<u128>(), pairs.end.saturating_sub(pairs.start));
        let teams = if self.pairs == [0; 5] { games / u128::from(pairs.max(1)) } else { 2 };
        games > 0 && games == teams * u128::from(pairs)
    }

    /// Moves every group's results this many groups on.
    fn turn_groups(&mut self, steps: usize) {
        self.groups.rotate_right(steps);
        self.measures.values_mut().flatten().for_each(|sums| sums.rotate_right(steps));
    }

    /// Whether its pairs could all be the same games: they have one result, and share each count evenly.
    pub fn is_uniform(&self, teams: u64) -> bool {
        let (Score { wins, draws, .. }, pairs) = (self.score(), self.score().games() / teams);
        let counts = self.steps.iter().flatten().flat_map(|&counts| <[u64; 3]>::from(counts));
        pairs > 0
            && self.pairs.iter().filter(|&&count| count > 0).count() <= 1
            && counts.chain([wins, draws]).all(|count| count.is_multiple_of(pairs))
            && !self.has_timeouts()
    }

    pub fn has_timeouts(&self) -> bool {
        self.faults.iter().any(|kinds| kinds.contains_key(&FaultKind::Timeout))
    }

    pub fn forfeits(&self, side: usize) -> u64 {
        self.faults[side].values().sum()
    }
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        add_each(&mut self.groups, &other.groups);
        add_each(&mut self.pairs, &other.pairs);
        for (name, more) in &other.measures {
            let sums = self.measures.entry(name.clone()).or_default();
            sums.iter_mut().zip(more).for_each(|(sums, more)| add_each(sums, more));
        }
        for side in 0..2 {
            add_kinds(&mut self.faults[side], &other.faults[side]);
            let steps = &mut self.steps[side];
            steps.resize(steps.len().max(other.steps[side].len()), Counts::default());
            add_each(steps, &other.steps[side]);
        }
    }
}

pub fn add_each<T: AddAssign + Copy>(totals: &mut [T], more: &[T]) {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += *more);
}

pub fn add_kinds(totals: &mut BTreeMap<FaultKind, u64>, more: &BTreeMap<FaultKind, u64>) {
    more.iter().for_each(|(&kind, count)| *totals.entry(kind).or_default() += count);
}

/// What a sample of games shows of two lists: how often the other would have chosen differently.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    pub games: u64,
    /// The player's turns, forced ones included.
    pub turns: u64,
    pub changed: u64,
    /// The turns on which the probe's condition held, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holding: Option<u64>,
    /// The first turn that differed.
    pub example: Option<Example>,
    /// Whether the other list kept failing to move, which ended the sample. The example is then of that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_failing: bool,
    /// Whether a time-out spoilt the sample.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_timeouts: bool,
    /// In a count of branches, the turns on which each was reached and taken. `turns` is then only
    /// those that offered a choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<[u64; 2]>,
    /// In a look for repeats in which every pair was the same, how many different games that is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub different_games: Option<u64>,
    /// In a look at whole games, what stands for all their positions and moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<Id>,
}

impl Changes {
    /// The turns that were sampled and those that changed, unless faults ended the sample.
    pub fn turn_counts(&self) -> Option<[u64; 2]> {
        (!self.is_failing).then_some([self.turns, self.changed])
    }
}

/// A real position in which two lists choose differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub position: String,
    pub with: String,
    pub without: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<Sketch>,
}

/// One forfeit, kept so that the player's author can repeat it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFault {
    pub player: Id,
    pub seed: u64,
    pub pair: u64,
    pub report: FaultReport,
}

/// What one player forfeited in some games.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Forfeits {
    /// All that it played.
    pub games: u64,
    pub kinds: BTreeMap<FaultKind, u64>,
    pub first: Option<SavedFault>,
}

impl Forfeits {
    pub fn count(&self) -> u64 {
        self.kinds.values().sum()
    }

    pub fn absorb(&mut self, more: Self) {
        self.games += more.games;
        add_kinds(&mut self.kinds, &more.kinds);
        self.first = self.first.take().or(more.first);
    }
}

/// How many faults of each player are saved whole.
pub const FAULTS_SAVED: usize = 3;

impl SavedFault {
    /// What went wrong, with the request that repeats it.
    pub fn explain(&self) -> String {
        let fault = Fault::from(self.report.clone());
        match self.report.request.trim() {
            "" => fault.to_string(),
            request => format!("{fault}\nthe request was: {request}"),
        }
    }

    /// Why a player that does nothing but this can't go on.
    pub fn as_reason(&self) -> String {
        let how =
            if self.report.kind == FaultKind::Start { "can't start" } else { "keeps failing" };
        format!("{how}: {}", self.explain())
    }

    /// Joins the saved faults if it is new and its player has room. Says whether it did.
    pub fn keep_among(self, saved: &mut Vec<Self>) -> bool {
        let earlier = saved.iter().filter(|fault| fault.player == self.player).count();
        let is_wanted = earlier < FAULTS_SAVED && !saved.contains(&self);
        saved.extend(is_wanted.then_some(self));
        is_wanted
    }
}

/// A pairing's games over several seeds. Groups are pooled, and each seed keeps only its total.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub pooled: Tally,
    pub by_seed: Vec<Score>,
    /// The sum of each measure, for each seed and side.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub measures_by_seed: BTreeMap<String, Vec<[i64; 2]>>,
    /// If every pair is the same, how many different games that is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub different_games: Option<u64>,
}

impl Totals {
    /// `seed` is an index in the list of seeds, each of which has this many pairs. Seeds that are too
    /// short to fill the groups take them in turn.
    pub fn add(&mut self, seed: usize, pairs_a_seed: u64, tally: &Tally) {
        let first_group =
            if pairs_a_seed < GROUPS as u64 { seed * pairs_a_seed as usize % GROUPS } else { 0 };
        self.pooled.turn_groups(GROUPS - first_group);
        self.pooled += tally;
        self.pooled.turn_groups(first_group);
        if self.by_seed.len() <= seed {
            self.by_seed.resize(seed + 1, Score::default());
        }
        self.by_seed[seed] += tally.score();
        for (name, sums) in &tally.measures {
            let by_seed = self.measures_by_seed.entry(name.clone()).or_default();
            by_seed.resize(by_seed.len().max(seed + 1), [0; 2]);
            add_each(&mut by_seed[seed], &sums.map(|groups| groups.iter().sum()));
        }
    }
}
