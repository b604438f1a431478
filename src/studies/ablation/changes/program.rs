//! The edits between two players that are one program with other tactics or parameters.

use std::sync::{Arc, PoisonError};

use itertools::Itertools;

use super::Edits;
use super::list::shown;
use crate::config::Definitions;
use crate::engine::{Settings, Value};
use crate::player::{Kind, Player, PlayerKind, Recipe, Recipes, Step};
use crate::programs::{Program, Variant};

pub struct ProgramEdits {
    /// The program that plays the lists between the two.
    host: Arc<Recipe>,
    is_hosted: bool,
    /// Each parameter, with the bit of its edit, and its values before and after.
    params: Vec<(String, u64, [Option<Value>; 2])>,
}

impl ProgramEdits {
    /// There are none if both players are plain lists.
    pub fn between(
        definitions: &Definitions,
        players @ [old, new]: [&Arc<Player>; 2],
        edits: &mut Edits,
    ) -> Result<Option<Self>, String> {
        if !old.is_program() && !new.is_program() {
            return Ok(None);
        }
        let recipes = &definitions.recipes;
        let [before, after] = match players
            .map(|it| recipes.programs(it).pop().filter(|_| it.is_program()))
        {
            [Some(one), Some(other)] if are_same_code(&one, &other) => [one, other],
            _ => {
                return Err(format!(
                    "`{}` and `{}` differ in more than a program's `tactics`, `params` and `features`, so pegout can't make one edit at a time",
                    old.name, new.name
                ));
            }
        };
        let wholes = [before.whole(), after.whole()];
        let (mut params, mut all) = (Vec::new(), Settings::default());
        for name in wholes.iter().flat_map(|it| it.params.iter().map(|(name, _)| name)).unique() {
            let mut values = wholes.map(|it| it.params.get(name).cloned());
            let given = values.iter().flatten();
            // Haskell is compiled for a parameter's type, and a fraction's holds a whole number too.
            let widest = given
                .max_by_key(|it| matches!(it, Value::Number(_)))
                .cloned()
                .expect("one of them has it");
            if after.is_haskell() && values.contains(&None) {
                // It fills a hole in a tactic that only one of them has, and so comes and goes with that.
                values = [Some(widest.clone()), Some(widest.clone())];
            }
            let words = match &values {
                [Some(old), Some(new)] if old != new => {
                    Some(format!("change {name} from {} to {}", shown(old), shown(new)))
                }
                [None, Some(new)] => Some(format!("set {name} to {}", shown(new))),
                [Some(_), None] => Some(format!("unset {name}")),
                _ => None,
            };
            params.push((name.into(), words.map_or(0, |words| edits.add(words)), values));
            all.set(name, widest);
        }
        let tactics =
            wholes[0].tactics.as_ref().zip(wholes[1].tactics.as_ref()).map(|(former, later)| {
                former
                    .iter()
                    .chain(later.iter().filter(|code| !former.contains(code)))
                    .cloned()
                    .collect()
            });
        let program = after.joined_with(&before, Variant { tactics, params: all, off: 0 })?;
        let host = joined(definitions, players, program);
        Ok(Some(Self { host, is_hosted: new.is_hosted(), params }))
    }

    /// The program with these tactics, and a subset of the edits made to its parameters.
    pub fn player(
        &self,
        recipes: &Recipes,
        name: String,
        tactics: Vec<Arc<Step>>,
        subset: u64,
    ) -> Player {
        let mut settings = Settings::default();
        for (param, bit, values) in &self.params {
            if let Some(value) = &values[usize::from(subset & bit != 0)] {
                settings.set(param, value.clone());
            }
        }
        let host =
            recipes.step(self.host.name.clone(), Recipe { settings, ..Recipe::clone(&self.host) });
        match self.is_hosted {
            true => Player { kind: PlayerKind::Hosted(host), ..Player::new(name, tactics) },
            false => Player { kind: PlayerKind::Program, ..Player::new(name, vec![host]) },
        }
    }
}

fn are_same_code(one: &Program, other: &Program) -> bool {
    let has_tactics = |program: &Program| program.whole().tactics.is_some();
    let fingerprint =
        |a: &Program, b| a.joined_with(b, a.whole().clone()).map(|it| it.fingerprint());
    fingerprint(one, other) == fingerprint(other, one)
        && has_tactics(one) == has_tactics(other)
        && one.branches() == other.branches()
}

/// Makes a program known to the run, so that it is checked for edits as the config's own are.
fn joined(
    definitions: &Definitions,
    [old, new]: [&Arc<Player>; 2],
    program: Program,
) -> Arc<Recipe> {
    let (name, params) = (format!("{}-to-{}", old.name, new.name), program.whole().params.clone());
    let host = definitions
        .recipes
        .step(name.clone(), Recipe::new(&name, Kind::Program(Arc::new(program)), params));
    let recipe = definitions.recipes.of(&host);
    let player = match new.is_hosted() {
        true => {
            let tactics = old.steps.iter().chain(&new.steps).unique_by(|step| step.id).cloned();
            Player { kind: PlayerKind::Hosted(host), ..Player::new(name, tactics.collect()) }
        }
        false => Player { kind: PlayerKind::Program, ..Player::new(name, vec![host]) },
    };
    definitions.joined.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::new(player));
    recipe
}
