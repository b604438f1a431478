//! What a run asks of every kind of study, and what several kinds use.

mod evaluator;
mod failure;
pub mod measure;
mod results;

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::base::caution::Caution;
use crate::base::error::Result;
use crate::config::{Definitions, Fields};
use crate::engine::{Settings, Setup};
use crate::player::{Excluded, Player, Recipes, Step};
use crate::report::document::{Text, say};
use crate::report::{CsvFile, StudyReport};
use crate::runner::{Pairing, Probe, Runner};

pub use evaluator::Evaluator;
pub use failure::Failure;
pub use results::Results;

/// How one kind of study is read and stored, and the CSV files that it fills.
#[derive(Clone, Copy)]
pub struct StudyKind {
    /// As in `[[ablation]]`.
    pub table: &'static str,
    /// Its keys beside `name`, `description` and `notes`.
    pub keys: &'static [&'static str],
    /// Reads a study from its table in a config, or gives none after noting a mistake.
    pub read: fn(&Definitions, &Fields<'_>) -> Option<Box<dyn Study>>,
    pub load: fn(Json) -> serde_json::Result<Box<dyn Study>>,
    pub sheets: &'static [CsvFile],
}

/// Reads a study from a result folder.
pub fn load<T: Study + DeserializeOwned>(json: Json) -> serde_json::Result<Box<dyn Study>> {
    Ok(Box::new(serde_json::from_value::<T>(json)?))
}

/// A question about some players, with every name resolved and every default filled in.
///
/// It gets its games in one of two ways. It names its `pairings` and `probes` before any is played,
/// and may then `follow_up`. Or it has a `search`, which chooses its next games by how the last ones went.
pub(crate) trait Study: Storable + Send + Sync + 'static {
    fn participants(&self) -> Participants<'_>;

    /// Takes these players out of it, and says whether it can go on.
    fn leave_out(&mut self, excluded: &Excluded) -> bool;

    /// Its keys as a config writes them, for the manifest.
    fn keys(&self, recipes: &Recipes) -> Json;

    /// Where it is likely to mislead the reader of its results.
    fn cautions(&self, _: &Recipes) -> Vec<Caution> {
        Vec::new()
    }

    /// Whether the study can be run. Only one that is read from a damaged folder can't.
    fn is_whole(&self) -> bool {
        true
    }

    fn pairings(&self, _: &Setup) -> Vec<Pairing> {
        Vec::new()
    }

    /// Counts the pairings without listing them, so that a study with far too many is refused fast.
    fn pairings_at_most(&self) -> usize {
        0
    }

    /// The lists whose moves it compares, in samples of this many pairs.
    fn probes(&self, _: &Setup, _pairs: u64) -> Vec<Probe> {
        Vec::new()
    }

    /// Plays whatever more the results of its pairings call for, and adds that to them.
    fn follow_up(&self, _: &mut Results, _: &mut Runner) -> Result<()> {
        Ok(())
    }

    /// How many effects it tests, to forecast the smallest that it could find.
    fn effects_tested(&self) -> usize {
        0
    }

    /// If it has a search: a typical pairing, and the most games that the search may play.
    fn search_work(&self, _: &Setup) -> Option<(Pairing, u64)> {
        None
    }

    /// Gives a record of what it found, which the result folder keeps.
    fn search(&self, _: &Setup, _: &mut Runner) -> Result<Json> {
        Ok(Json::Null)
    }

    /// What it found, from the results of its pairings or from the record of its search. There is
    /// none if that record is missing or of something else, as it is once an opponent is left out.
    fn finding(&self, name: &str, results: &Results, search: &Json)
    -> Option<Box<dyn StudyReport>>;
}

/// What `Clone` and `Serialize` give a study, in a form that a trait object can have.
pub(crate) trait Storable {
    fn to_json(&self) -> Json;
    fn boxed_clone(&self) -> Box<dyn Study>;
}

impl<T: Study + Clone + Serialize> Storable for T {
    fn to_json(&self) -> Json {
        serde_json::json!(self)
    }

    fn boxed_clone(&self) -> Box<dyn Study> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Study> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// Who takes part in a study.
#[derive(Default)]
pub struct Participants<'a> {
    /// The players that it is about.
    pub subjects: Vec<&'a Arc<Player>>,
    pub opponents: &'a [Arc<Player>],
    /// The tactics that it brings beside its players' own.
    pub extra_tactics: &'a [Arc<Step>],
    /// The lists that it makes with steps of their own.
    pub lists_made: Vec<&'a Arc<Player>>,
    /// Who plays under rules of the study's own.
    pub under_other_rules: Vec<(&'a Arc<Player>, &'a Settings)>,
    /// The most tactics that it takes out of its first subject at once.
    pub most_taken_out: usize,
}

impl<'a> Participants<'a> {
    pub fn new(
        subjects: impl IntoIterator<Item = &'a Arc<Player>>,
        opponents: &'a [Arc<Player>],
    ) -> Self {
        Self { subjects: subjects.into_iter().collect(), opponents, ..Self::default() }
    }
}

pub fn stays(player: &Player, excluded: &Excluded) -> bool {
    !excluded.contains_key(&player.name)
}

/// Drops the players that are left out, and says whether any stay.
pub fn some_stay(players: &mut Vec<Arc<Player>>, excluded: &Excluded) -> bool {
    players.retain(|player| stays(player, excluded));
    !players.is_empty()
}

/// How safely the best of `all` leads, given those that it isn't significantly ahead of.
pub fn lead(rivals: &[impl AsRef<str>], all: usize) -> Text {
    let others = if all == 2 { "the other" } else { "all the others" };
    match rivals.len() {
        0 => say!("significantly ahead of {}", others),
        some if some + 1 == all && all > 2 => "though not significantly ahead of any other".into(),
        _ => say!("though not significantly ahead of {}", Text::few(rivals.iter().map(Text::name))),
    }
}
