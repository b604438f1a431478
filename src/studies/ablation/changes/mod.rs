//! The method `changes`: the edits between two versions of a player, and the lists that lie between.

mod list;
mod program;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::list::ListEdits;
use self::program::ProgramEdits;
use super::shapley::Shapley;
use crate::base::limits;
use crate::config::Definitions;
use crate::player::Player;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Changes {
    /// The name of the player that the edits lead to.
    pub variant: String,
    /// Each edit in words.
    pub edits: Vec<String>,
    /// The baseline with some of the edits made. Bit n of a key stands for edit n.
    pub lists: BTreeMap<u64, Arc<Player>>,
}

/// The edits that have been found so far, in words.
#[derive(Default)]
struct Edits(Vec<String>);

impl Edits {
    /// Adds an edit, and gives its bit. Those past the limit get none.
    fn add(&mut self, words: String) -> u64 {
        self.0.push(words);
        if self.0.len() > limits::EDITS { 0 } else { 1 << (self.0.len() - 1) }
    }
}

impl Changes {
    pub fn between(
        definitions: &Definitions,
        [old, new]: [&Arc<Player>; 2],
        samples: usize,
    ) -> Result<Self, String> {
        let (mut edits, recipes) = (Edits::default(), &definitions.recipes);
        let program = ProgramEdits::between(definitions, [old, new], &mut edits)?;
        let list = ListEdits::between(recipes, [old, new].map(|it| it.tactics()), &mut edits);
        let (Edits(edits), names) = (edits, format!("`{}` and `{}`", old.name, new.name));
        match edits.len() {
            0 => return Err(format!("{names} are the same, so there are no changes to test")),
            count if count > limits::EDITS => {
                return Err(format!(
                    "{names} differ in {count} edits; the limit is {}",
                    limits::EDITS
                ));
            }
            _ => {}
        }
        let mut changes = Self { variant: new.name.clone(), edits, lists: BTreeMap::new() };
        let all = changes.shapley(samples).all();
        for subset in changes.subsets(samples) {
            let made =
                changes.edits.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
            let name = format!("{}-edited({})", old.name, made.map(|(_, edit)| edit).join("; "));
            let player = match (subset, &program) {
                (0, _) => old.clone(),
                _ if subset == all => new.clone(),
                (_, Some(program)) => {
                    Arc::new(program.player(recipes, name, list.steps(recipes, subset), subset))
                }
                (_, None) => Arc::new(Player::new(name, list.steps(recipes, subset))),
            };
            for recipe in recipes.within(&player) {
                let checked = definitions.check(&recipe, &definitions.rules);
                checked.map_err(|cause| format!("in `{}`, {cause}", player.name))?;
            }
            changes.lists.insert(subset, player);
        }
        Ok(changes)
    }

    pub fn shapley(&self, samples: usize) -> Shapley {
        Shapley::new(self.edits.len(), samples, true)
    }

    pub fn is_whole(&self, samples: usize) -> bool {
        self.edits.len() <= limits::EDITS
            && self.subsets(samples).iter().all(|it| self.lists.contains_key(it))
    }

    /// The subsets of the edits that the study compares.
    fn subsets(&self, samples: usize) -> BTreeSet<u64> {
        let shapley = self.shapley(samples);
        let of_edit = |edit: usize| {
            let others = shapley.terms(edit).0.into_iter().map(|(_, others)| others);
            others
                .chain([shapley.all() ^ 1 << edit])
                .flat_map(move |others| [others, others | 1 << edit])
        };
        (0..self.edits.len()).flat_map(of_edit).collect()
    }
}
