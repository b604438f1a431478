//! What an experiment asks, with every name resolved and every default filled in.
//!
//! A plan is stored in the result folder, so that reports can be redrawn without the config. A change
//! to its types must still read what earlier releases wrote.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::base::limits::{GAMES, PAIRINGS, PAIRINGS_TIMES_SEEDS, PLAYERS, TACTICS, TOTAL_GAMES};
use crate::base::notes::Notes;
use crate::engine::{Settings, Setup};
use crate::player::{Excluded, Player, Step};
use crate::report::Documents;
use crate::studies::league::Tournament;
use crate::studies::{NamedStudy, Participants, Study};

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    #[serde(flatten)]
    pub documents: Documents,
    pub setup: Setup,
    pub tournament: Option<Tournament>,
    pub studies: Vec<NamedStudy>,
}

impl Plan {
    /// The round robin, if there is one, and then the other studies.
    pub fn all_studies(&self) -> impl Iterator<Item = &dyn Study> {
        let league = self.tournament.iter().map(|it| it as &dyn Study);
        league.chain(self.studies.iter().map(|named| &*named.study))
    }

    fn participants(&self) -> impl Iterator<Item = Participants<'_>> {
        self.all_studies().map(Study::participants)
    }

    /// Each player that it names, once, in order of appearance. [`Player::nobody`] is not one.
    pub fn players(&self) -> Vec<&Arc<Player>> {
        let named = self.participants().flat_map(|it| it.subjects.into_iter().chain(it.opponents));
        named.filter(|player| !player.name.is_empty()).unique_by(|player| &player.name).collect()
    }

    /// The tactics that the studies bring beside their players' own.
    pub fn extra_tactics(&self) -> Vec<Arc<Step>> {
        self.participants().flat_map(|it| it.extra_tactics).cloned().collect()
    }

    /// The studies' own lists that have steps of their own.
    pub fn lists_made(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.participants().flat_map(|it| it.lists_made)
    }

    /// Who plays under rules of a study's own.
    pub fn under_other_rules(&self) -> Vec<(&Arc<Player>, &Settings)> {
        self.participants().flat_map(|it| it.under_other_rules).collect()
    }

    /// Each player that a study takes branches out of, with an opponent and the most that go at once.
    pub fn with_branches_out(&self) -> Vec<(&Arc<Player>, &Arc<Player>, usize)> {
        let each = self.participants().filter_map(|it| {
            let player = it.subjects.first().filter(|player| player.has_branches())?;
            Some((*player, it.opponents.first()?, it.most_taken_out)).filter(|it| it.2 > 0)
        });
        each.sorted_by_key(|it| Reverse(it.2)).unique_by(|it| &it.0.name).collect()
    }

    /// Every step that may be asked in its games, some more than once.
    pub fn asked_steps(&self) -> Vec<Arc<Step>> {
        let elsewhere = self.under_other_rules().into_iter().map(|(player, _)| player);
        let everyone = self.players().into_iter().chain(self.lists_made()).chain(elsewhere);
        everyone.flat_map(|player| player.asked()).cloned().chain(self.extra_tactics()).collect()
    }

    /// All the user's own words.
    pub fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        let Documents { notes, conclusion, design_notes, .. } = &self.documents;
        let of_studies = self.studies.iter().map(|study| &study.notes);
        [notes, conclusion, design_notes].into_iter().chain(of_studies).flatten()
    }

    pub fn notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        let Documents { notes, conclusion, design_notes, .. } = &mut self.documents;
        let of_studies = self.studies.iter_mut().map(|study| &mut study.notes);
        [notes, conclusion, design_notes].into_iter().chain(of_studies).flatten()
    }

    /// What is left without these players, their games and any study that needs them.
    pub fn without(mut self, excluded: &Excluded) -> Self {
        self.tournament.take_if(|tournament| !tournament.leave_out(excluded));
        self.studies.retain_mut(|named| named.study.leave_out(excluded));
        self
    }

    /// Whether it is within the limits that no single key shows, and whole enough to be run.
    pub fn check(&self) -> Result<(), String> {
        let (players, seeds) = (self.players(), self.setup.seeds.len() as u64);
        if players.len() > PLAYERS {
            return Err(format!("there are {} players; the limit is {PLAYERS}", players.len()));
        }
        let is_whole = GAMES.contains(&self.setup.pairs())
            && seeds > 0
            && players.iter().all(|player| player.steps.len() <= TACTICS)
            && self.studies.iter().all(|named| !named.study.participants().opponents.is_empty())
            && self.all_studies().all(Study::is_whole);
        if !is_whole {
            return Err("the experiment is incomplete".into());
        }
        let pairings = self.all_studies().map(Study::pairings_at_most).sum::<usize>() as u64;
        if pairings > PAIRINGS {
            return Err(format!(
                "the studies come to {pairings} pairings; the limit is {PAIRINGS}"
            ));
        }
        if pairings * seeds > PAIRINGS_TIMES_SEEDS {
            return Err(format!(
                "{pairings} pairings times {seeds} seeds is over the limit of {PAIRINGS_TIMES_SEEDS}; \
                 use fewer seeds with more games in each"
            ));
        }
        if (pairings.max(1) * seeds).saturating_mul(self.setup.games) > TOTAL_GAMES {
            return Err(format!(
                "the experiment comes to more than the limit of {TOTAL_GAMES} games"
            ));
        }
        Ok(())
    }
}
