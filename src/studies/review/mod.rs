//! What does a player do wrong, and what should it try next?

mod found;
mod keys;
mod mistakes;
mod page;
mod play;
mod suggestions;
mod tables;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::common::{Participants, Results, Study, StudyKind, load, some_stay, stays};
use crate::base::error::Result;
use crate::base::limits;
use crate::config::resolved::names;
use crate::engine::{JudgeInfo, Setup};
use crate::player::{Excluded, Player, Recipes, Step};
use crate::report::StudyReport;
use crate::runner::{Pairing, Runner};

pub use self::found::{Appraisal, Part, Reviewed, Suggestion};
pub use self::keys::judge_of;
pub use self::page::in_full;

pub const KIND: StudyKind = StudyKind {
    table: "review",
    keys: keys::KEYS,
    read: keys::read,
    load: load::<Review>,
    sheets: tables::SHEETS,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    pub player: Arc<Player>,
    pub against: Vec<Arc<Player>>,
    pub judge: JudgeInfo,
    /// The games that are judged, against each opponent.
    pub games: u64,
    /// The games that confirm each edit. With none, no edit is suggested.
    pub edit_games: u64,
    /// The built-in tactics that an edit may add.
    pub pool: Vec<Arc<Step>>,
    /// A program can't be added to, so tactics are added to this list, whose one step it is.
    pub as_list: Option<Arc<Player>>,
}

impl Study for Review {
    fn participants(&self) -> Participants<'_> {
        Participants {
            lists_made: self.as_list.iter().collect(),
            most_taken_out: 1,
            ..Participants::new([&self.player], &self.against)
        }
    }

    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        stays(&self.player, excluded) && some_stay(&mut self.against, excluded)
    }

    fn keys(&self, _: &Recipes) -> Json {
        let Self { player, against, games, edit_games, .. } = self;
        json!({ "player": player.name, "against": names(against), "games": games, "edit_games": edit_games })
    }

    fn is_whole(&self) -> bool {
        limits::REVIEWED_GAMES.contains(&self.games)
    }

    fn search_work(&self, setup: &Setup) -> Option<(Pairing, u64)> {
        let each = self.games + (play::SHORTLIST as u64 + 1) * self.edit_games;
        let typical = Pairing::new(setup, &self.player, &self.against[0]);
        Some((typical, each * self.against.len() as u64))
    }

    fn search(&self, setup: &Setup, runner: &mut Runner) -> Result<Json> {
        Ok(json!(self.carry_out(setup, runner)?))
    }

    fn finding(&self, _: &str, _: &Results, search: &Json) -> Option<Box<dyn StudyReport>> {
        let reviewed = Reviewed::deserialize(search).ok()?;
        (reviewed.opponents == self.opponent_ids()).then(|| Box::new(reviewed) as _)
    }
}
