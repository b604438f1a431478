//! The edits between two lists of tactics.
//!
//! The two are laid along one row of places. A tactic that is added, removed or moved has places that
//! its edit fills or empties, so any edits can be made without the others, and in any order.

use std::sync::Arc;

use itertools::Itertools;

use super::Edits;
use crate::engine::Value;
use crate::player::{Recipe, Recipes, Step, StepKind};

pub struct ListEdits {
    places: Vec<Place>,
}

struct Place {
    /// The tactic as it was, and as it is.
    recipes: [Arc<Recipe>; 2],
    /// The bit of the edit that fills the place, and of the one that empties it.
    filled_by: u64,
    emptied_by: u64,
    changes: Vec<(u64, Part)>,
}

/// What can change in a tactic that stays.
#[derive(Clone)]
enum Part {
    Param(String, Value),
    Condition,
    Whole,
}

impl ListEdits {
    pub fn between(recipes: &Recipes, [old, new]: [&[Arc<Step>]; 2], edits: &mut Edits) -> Self {
        let was = counterparts(recipes, old, new);
        let staying = longest_in_order(&was);
        let of_old = |step: &Arc<Step>| Place {
            recipes: [(); 2].map(|()| recipes.of(step)),
            filled_by: 0,
            emptied_by: 0,
            changes: Vec::new(),
        };
        // Each old tactic's place, and before each the new places that lead up to it.
        let mut rows: Vec<_> = old.iter().map(|step| (Vec::new(), Some(of_old(step)))).collect();
        rows.push((Vec::new(), None));
        for (index, step) in
            old.iter().enumerate().filter(|(index, _)| !was.contains(&Some(*index)))
        {
            let emptied_by = edits.add(format!("remove {}", step.label));
            rows[index].1 = Some(Place { emptied_by, ..of_old(step) });
        }
        for (index, step) in new.iter().enumerate() {
            let next = staying
                .iter()
                .find(|&&it| it >= index)
                .and_then(|&it| was[it])
                .unwrap_or(old.len());
            let Some(former) = was[index] else {
                rows[next].0.push(Place {
                    filled_by: edits.add(format!("add {}", step.label)),
                    ..of_old(step)
                });
                continue;
            };
            let moved_by = (!staying.contains(&index)).then(|| {
                let place = new
                    .get(index + 1)
                    .map_or("to the end".into(), |it| format!("before {}", it.label));
                edits.add(format!("move {} {place}", step.label))
            });
            let both = [&old[former], step];
            let changes = differences(recipes, both, edits);
            let place = |filled_by, emptied_by| Place {
                recipes: both.map(|it| recipes.of(it)),
                filled_by,
                emptied_by,
                changes: changes.clone(),
            };
            rows[former].1 = Some(place(0, moved_by.unwrap_or(0)));
            rows[next].0.extend(moved_by.map(|bit| place(bit, 0)));
        }
        Self {
            places: rows
                .into_iter()
                .flat_map(|(before, own)| before.into_iter().chain(own))
                .collect(),
        }
    }

    /// The list with a subset of the edits made.
    pub fn steps(&self, recipes: &Recipes, subset: u64) -> Vec<Arc<Step>> {
        let is_filled = |place: &&Place| {
            subset & place.filled_by == place.filled_by && subset & place.emptied_by == 0
        };
        let recipe = |Place { recipes: [old, new], changes, .. }: &Place| {
            let mut recipe = Recipe::clone(old);
            for (_, part) in changes.iter().filter(|(bit, _)| subset & bit != 0) {
                match part {
                    Part::Param(name, value) => recipe.settings.set(name, value.clone()),
                    Part::Condition => recipe.when.clone_from(&new.when),
                    Part::Whole => recipe.clone_from(new),
                }
            }
            recipe
        };
        recipes.steps(self.places.iter().filter(is_filled).map(recipe).collect())
    }
}

/// For each new tactic, the index of the old one that it was: the very same, or else one of its name.
fn counterparts(recipes: &Recipes, old: &[Arc<Step>], new: &[Arc<Step>]) -> Vec<Option<usize>> {
    let mut was = vec![None; new.len()];
    // Of a tactic that is repeated, the copy that stays in order is the one that stays.
    let same = new.iter().enumerate().flat_map(|(index, step)| {
        old.iter().positions(|it| it.id == step.id).rev().map(move |it| (index, it))
    });
    let (indices, formers): (Vec<_>, Vec<_>) =
        same.map(|(index, former)| (index, Some(former))).unzip();
    longest_in_order(&formers).into_iter().for_each(|it| was[indices[it]] = formers[it]);
    for is_exact in [true, false] {
        for (index, step) in new.iter().enumerate() {
            let is_alike = |it: &Step| {
                if is_exact {
                    it.id == step.id
                } else {
                    recipes.of(it).name == recipes.of(step).name
                }
            };
            let found = (0..old.len()).find(|&it| !was.contains(&Some(it)) && is_alike(&old[it]));
            was[index] = was[index].or(found);
        }
    }
    was
}

/// The indices of the longest run of old places, with gaps, that is still in order.
fn longest_in_order(was: &[Option<usize>]) -> Vec<usize> {
    let mut chains: Vec<Vec<usize>> = Vec::new();
    for index in was.iter().positions(Option::is_some) {
        let fitting =
            chains.iter().filter(|chain| chain.last().is_some_and(|&last| was[last] < was[index]));
        let longest = fitting.max_by_key(|chain| chain.len()).cloned().unwrap_or_default();
        chains.push([longest, vec![index]].concat());
    }
    chains.into_iter().max_by_key(Vec::len).unwrap_or_default()
}

fn differences(
    recipes: &Recipes,
    [old, new]: [&Arc<Step>; 2],
    edits: &mut Edits,
) -> Vec<(u64, Part)> {
    let (before, after, label) = (recipes.of(old), recipes.of(new), &new.label);
    let with_new_values = Recipe {
        settings: after.settings.clone(),
        when: after.when.clone(),
        ..Recipe::clone(&before)
    };
    // The id of a program's own tactic depends on the program's `features` too.
    let is_same_code = matches!(new.kind, StepKind::Own(_)) && old.kind == new.kind;
    if !is_same_code && with_new_values.describe(label.clone()).id != new.id {
        let words = match (&old.kind, &new.kind) {
            (StepKind::Own(old), StepKind::Own(new)) => format!("change {old} to {new}"),
            _ => format!("replace {label}"),
        };
        return vec![(edits.add(words), Part::Whole)];
    }
    let mut changes = Vec::new();
    for (name, value) in after.settings.iter() {
        if let Some(former) = before.settings.get(name).filter(|former| *former != value) {
            let bit = edits.add(format!(
                "change {label}.{name} from {} to {}",
                shown(former),
                shown(value)
            ));
            changes.push((bit, Part::Param(name.into(), value.clone())));
        }
    }
    let [former, condition] =
        [&before, &after].map(|recipe| recipe.when.as_ref().map(|when| when.text()));
    if former != condition {
        let words = condition
            .map_or(format!("use {label} on every turn"), |it| format!("use {label} when {it}"));
        changes.push((edits.add(words), Part::Condition));
    }
    changes
}

pub fn shown(value: &Value) -> String {
    Some(value.to_string()).filter(|text| !text.is_empty()).unwrap_or("nothing".into())
}
