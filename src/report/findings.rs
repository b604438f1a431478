//! What an experiment found. Reports read this and nothing else.

use std::any::Any;
use std::sync::Arc;

use super::{Chapter, Documents, StudyReport};
use crate::engine::{Counts, Setup};
use crate::player::{Excluded, Player, Step};
use crate::stats::Matchup;
use crate::store::tally::{Changes, Forfeits, SavedFault};

pub struct Findings {
    pub documents: Documents,
    pub setup: Setup,
    pub excluded: Excluded,
    /// The players with a program that doesn't repeat itself.
    pub erratic: Vec<Arc<Player>>,
    /// The tactics that the studies bring beside their players' own.
    pub extra_tactics: Vec<Arc<Step>>,
    /// Each player that the config names.
    pub profiles: Vec<Profile>,
    /// The variants that the studies made and that had faults.
    pub faulty_variants: Vec<Profile>,
    /// The variants that failed their trial, and were played no further.
    pub failing_variants: Vec<Profile>,
    /// The players that were left out for their faults, each with one of those and no games.
    pub left_out: Vec<Profile>,
    /// Each ordered pair of the round robin or, if there is none, of the studies.
    pub matchups: Vec<Matchup>,
    /// The matchups of the round robin and of the studies that don't stop early. With two teams, each is here from both sides.
    pub full_matchups: Vec<Matchup>,
    /// The matchups whose games don't vary, each from one side.
    pub repeated: Vec<Matchup>,
    /// The round robin, if there is one, and then the other studies.
    pub chapters: Vec<Chapter>,
    /// The games behind all the figures, each counted once.
    pub games: u64,
}

impl Findings {
    /// Everyone that may have had faults.
    pub fn every_profile(&self) -> impl Iterator<Item = &Profile> {
        self.profiles
            .iter()
            .chain(&self.faulty_variants)
            .chain(&self.failing_variants)
            .chain(&self.left_out)
    }

    pub fn round_robin(&self) -> Option<&dyn StudyReport> {
        self.chapters.first().filter(|it| it.number.is_none()).map(|it| &*it.report)
    }

    /// The chapters that follow the round robin.
    pub fn studies(&self) -> &[Chapter] {
        &self.chapters[usize::from(self.round_robin().is_some())..]
    }

    /// The name of each study of one kind, with what it found.
    pub fn each<T: StudyReport>(&self) -> impl Iterator<Item = (&str, &T)> + Clone {
        let reports = self.chapters.iter().map(|it| (&*it.name, &*it.report as &dyn Any));
        reports.filter_map(|(name, report)| Some((name, report.downcast_ref()?)))
    }
}

/// How one player went about its games, in the round robin and the studies together.
pub struct Profile {
    pub player: Arc<Player>,
    pub games: u64,
    /// For each step that is asked. The first one's `consulted` is the number of turns that offered a choice.
    pub counts: Vec<Counts>,
    /// For each step, how often the list without it chooses differently in a sample of games.
    /// Empty for a player that met nobody, or whose tactics or moves we can't see.
    pub changes: Vec<Changes>,
    /// The name of the opponent in that sample.
    pub sampled_against: String,
    /// How often it reached and took each of its branches, in a sample of games.
    pub branch_counts: Changes,
    /// The forfeits in those games, and in any that were only judged.
    pub forfeits: Forfeits,
    pub saved_faults: Vec<SavedFault>,
}

impl Profile {
    /// The profile of a player that has played nothing.
    pub fn new(player: &Arc<Player>) -> Self {
        let counts = vec![Counts::default(); player.asked().len()];
        let (games, changes, sampled_against, branch_counts, forfeits, saved_faults) =
            Default::default();
        Self {
            player: player.clone(),
            games,
            counts,
            changes,
            sampled_against,
            branch_counts,
            forfeits,
            saved_faults,
        }
    }
}
