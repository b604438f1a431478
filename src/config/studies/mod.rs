//! `[tournament]`, and each kind of study.

mod ablation;
mod compare;
pub mod league;
mod optimise;
mod review;
mod situations;
mod sweep;
mod tune;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::definitions::Definitions;
use super::document::Node;
use super::entries::{Entry, Given};
use super::fields::Fields;
use super::{inside, notes};
use crate::base::diagnostic::Mistake;
use crate::engine::Value;
use crate::plan::{Design, Study, limits};
use crate::player::{ParamRef, Player, Recipe, Recipes, Step};

/// How a config writes one kind of study.
pub struct Syntax {
    /// As in `[[ablation]]`.
    pub table: &'static str,
    keys: &'static [&'static str],
    read: fn(&Definitions, &Fields<'_>) -> Option<Design>,
}

pub const KINDS: [Syntax; 6] = [
    ablation::SYNTAX,
    sweep::SYNTAX,
    compare::SYNTAX,
    optimise::SYNTAX,
    review::SYNTAX,
    tune::SYNTAX,
];
const DEFAULT_BUDGET: u64 = 2_000_000;
/// Programs are some hundreds of times slower.
const DEFAULT_BUDGET_IF_SLOW: u64 = 100_000;
const COMMON_KEYS: &[&str] = &["name", "description", "notes"];

/// The table that a study belongs in, and its keys with every default filled in.
pub fn resolved(study: &Study, recipes: &Recipes) -> (&'static str, Json) {
    let (syntax, mut keys) = match &study.design {
        Design::Ablation(it) => (ablation::SYNTAX, ablation::resolved(it, recipes)),
        Design::Sweep(it) => (sweep::SYNTAX, sweep::resolved(it)),
        Design::Compare(it) => (compare::SYNTAX, compare::resolved(it)),
        Design::Optimise(it) => (optimise::SYNTAX, optimise::resolved(it, recipes)),
        Design::Review(it) => (review::SYNTAX, review::resolved(it)),
        Design::Tune(it) => (tune::SYNTAX, tune::resolved(it)),
    };
    keys["name"] = json!(study.name);
    keys["description"] = json!(study.description);
    keys["notes"] = json!(study.notes.as_ref().map(|notes| &notes.file));
    (syntax.table, keys)
}

/// In the order of the file.
pub fn read(definitions: &Definitions, config: &Fields<'_>) -> Vec<Study> {
    let mut tables = Vec::new();
    for Syntax { table: kind, keys, read } in KINDS {
        let of_kind = config.get(kind).map_or(&[][..], |tables| tables.elements(limits::STUDIES));
        let fields = of_kind.iter().filter_map(|table| table.fields(&[COMMON_KEYS, keys].concat()));
        tables.extend(fields.map(|fields| (kind, fields, read)));
    }
    tables.sort_by_key(|(_, fields, _)| fields.table.span.start);
    let mut names: Vec<_> = tables.iter().map(|(_, fields, _)| fields.text("name")).collect();
    let mut studies = Vec::new();
    for (place, (kind, fields, read)) in tables.iter().enumerate() {
        if names[place].trim().is_empty() {
            let numbered =
                (1..).map(
                    |number| {
                        if number == 1 { kind.to_string() } else { format!("{kind}-{number}") }
                    },
                );
            names[place] = numbered
                .take(tables.len() + 1)
                .find(|name| !names.contains(name))
                .unwrap_or_default();
        } else if let Some(name) =
            fields.get("name").filter(|_| names[..place].contains(&names[place]))
        {
            name.mistake(format!("two studies are called `{}`", names[place]));
        }
        let notes = fields.get("notes").and_then(|node| notes::read(node, &definitions.folder));
        let (name, description) = (names[place].clone(), fields.text("description"));
        studies.extend(read(definitions, fields).map(|design| Study {
            name,
            description,
            notes,
            design,
        }));
    }
    studies
}

impl Definitions {
    pub(super) fn read_one(&self, node: &Node<'_>) -> Option<Arc<Player>> {
        self.resolve(node.text()?, &node.span).map_err(|mistake| node.note(mistake)).ok()
    }

    /// A list of different players.
    fn read_cast(&self, list: &Node<'_>) -> Vec<Arc<Player>> {
        let mut players: Vec<Arc<Player>> = Vec::new();
        for (node, player) in list
            .some_elements(limits::PLAYERS)
            .iter()
            .filter_map(|node| Some((node, self.read_one(node)?)))
        {
            if players.iter().any(|other| other.name == player.name) {
                node.mistake(format!("`{}` is listed twice", player.name));
            }
            players.push(player);
        }
        players
    }

    /// `greedy`, or `random` in a game that has no such player.
    pub fn usual_opponent(&self) -> Option<Arc<Player>> {
        let named = |name| self.named_player(name, &(0..0)).ok().flatten();
        named("greedy").or_else(|| named("random"))
    }

    pub(super) fn read_against(&self, fields: &Fields<'_>) -> Vec<Arc<Player>> {
        let usual = || self.usual_opponent().into_iter().collect();
        fields.get("against").map_or_else(usual, |list| self.read_cast(list))
    }

    /// The games that a search may play.
    fn read_budget(&self, fields: &Fields<'_>, least: u64, is_slow: bool) -> Option<u64> {
        let usual = if is_slow { DEFAULT_BUDGET_IF_SLOW } else { DEFAULT_BUDGET };
        let given = |budget: &Node<'_>| budget.int(least..=*limits::GAMES.end());
        fields.get("budget").map_or(Some(usual.max(least)), given)
    }

    fn is_slow(&self, player: &Player) -> bool {
        self.recipes.within(player).iter().any(|recipe| recipe.is_slow())
    }

    /// A value for one of a player's knobs, in the knob's own type.
    fn admit(&self, player: &Player, knob: &ParamRef, node: &Node<'_>) -> Result<Value, Mistake> {
        let mut recipe = Recipe::clone(&self.recipes.recipe_with(player, knob));
        let (name, span) = (knob.param.clone(), node.span.clone());
        let setting =
            |recipe: &Recipe| recipe.settings.get(&knob.param).expect("it has the knob").clone();
        if player.is_program() {
            let mistake = |kind| Mistake::new(span, format!("`{name}` must be {kind}"));
            return inside::admit(&setting(&recipe), node).map_err(mistake);
        }
        self.set(&mut recipe, &Given { name, value: node.value().cloned(), span })?;
        Ok(setting(&recipe))
    }

    /// Tactics that are to stand with `player`'s: its program's own, if those are.
    fn read_list(&self, list: &Node<'_>, player: Option<&Player>) -> Vec<Arc<Step>> {
        match player.filter(|player| player.is_hosted()) {
            Some(player) => inside::pick(player, list),
            None => self.read_steps(list, &Entry::read_list(list)),
        }
    }
}
