//! The lists that each method of ablation compares.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::Ablation;
use super::changes::Changes;
use super::method::Method;
use super::shapley::Shapley;
use crate::player::{Edit, Player, Step};
use crate::stats::Sampling;

/// An effect as a weighted mean of differences between lists.
pub struct Contrast {
    pub method: Method,
    pub tactic: String,
    /// The weights sum to 1, or for an interaction to 0.
    pub terms: Vec<Term>,
    pub sampling: Sampling,
    /// The moves of these two lists are compared, to see how often the tactic changes one.
    pub probed: [Arc<Player>; 2],
    /// For an order: the opposite of what `tactic` says, as the list after the move has it.
    pub moved: Option<String>,
}

pub struct Term {
    pub weight: f64,
    pub with: Arc<Player>,
    pub without: Arc<Player>,
}

impl Contrast {
    pub fn simple(method: Method, tactic: &str, with: Arc<Player>, without: Arc<Player>) -> Self {
        let probed = [with.clone(), without.clone()];
        let terms = vec![Term { weight: 1.0, with, without }];
        Self { method, tactic: tactic.into(), terms, sampling: Sampling::None, probed, moved: None }
    }

    /// The Shapley value of one part. `list` gives the list that has a subset of them.
    fn share(
        method: Method,
        name: &str,
        (shapley, part): (&Shapley, usize),
        mut list: impl FnMut(u64) -> Arc<Player>,
    ) -> Self {
        let ((terms, sampling), all) = (shapley.terms(part), shapley.all());
        let whole = Self::simple(method, name, list(all), list(all ^ 1 << part));
        let term = |(weight, to)| Term { weight, with: list(to | 1 << part), without: list(to) };
        Self { terms: terms.into_iter().map(term).collect(), sampling, ..whole }
    }
}

/// The parts of a player's list, in its own order. Bit n of a subset stands for step n.
struct Subsets<'a> {
    player: &'a Arc<Player>,
    made: HashMap<u64, Arc<Player>>,
}

impl Subsets<'_> {
    fn all(&self) -> u64 {
        (1 << self.player.steps.len()) - 1
    }

    fn get(&mut self, subset: u64) -> Arc<Player> {
        let player = self.player;
        let make = || {
            let (kept, dropped): (Vec<_>, Vec<_>) =
                player.steps.iter().zip(0..).partition(|(_, step)| subset >> step & 1 == 1);
            let labels: Vec<_> = kept.iter().map(|(step, _)| step.label.as_str()).collect();
            let name = match dropped[..] {
                [] => return player.clone(),
                [(step, _)] => format!("{}-without-{}", player.name, step.label),
                _ if kept.is_empty() => format!("{}-with-nothing", player.name),
                _ => format!("{}-with-{}", player.name, labels.join("+")),
            };
            let steps = kept.into_iter().map(|(step, _)| step.clone()).collect();
            Arc::new(player.with_steps(name, steps))
        };
        self.made.entry(subset).or_insert_with(make).clone()
    }

    fn adding(&mut self, weight: f64, step: usize, to: u64) -> Term {
        Term { weight, with: self.get(to | 1 << step), without: self.get(to & !(1 << step)) }
    }
}

impl Ablation {
    pub(super) fn contrasts(&self) -> Vec<Contrast> {
        let mut subsets = Subsets { player: &self.player, made: HashMap::new() };
        let mut contrasts = Vec::new();
        for &method in &self.methods {
            let steps = 0..self.player.steps.len();
            match method {
                Method::Variant => contrasts.extend(self.variants.iter().map(|variant| {
                    Contrast::simple(method, &variant.name, variant.clone(), self.player.clone())
                })),
                Method::Interaction => {}
                Method::Order if self.player.has_branches() => {}
                Method::AddOne => contrasts.extend(steps.map(|step| self.add_one(step))),
                Method::Order => contrasts.extend(self.moves()),
                Method::Changes => {
                    contrasts.extend(self.changes.iter().flat_map(|it| self.edits(it)))
                }
                Method::Shapley => {
                    let shapley = self.shapley();
                    contrasts.extend(self.player.steps.iter().enumerate().map(|(index, step)| {
                        Contrast::share(method, &step.label, (&shapley, index), |it| {
                            subsets.get(it)
                        })
                    }))
                }
                Method::LeaveOneOut | Method::BuildUp => contrasts.extend(steps.map(|step| {
                    let others =
                        if method == Method::BuildUp { (1 << step) - 1 } else { subsets.all() };
                    let Term { with, without, .. } = subsets.adding(1.0, step, others);
                    Contrast::simple(method, &self.player.steps[step].label, with, without)
                })),
            }
        }
        contrasts
    }

    /// For every two tactics: what the first adds beside the second, less what it adds without it.
    pub(super) fn pairs_of_tactics(&self) -> Vec<([String; 2], Contrast)> {
        if !self.methods.contains(&Method::Interaction) {
            return Vec::new();
        }
        let (steps, mut pairs) = (&self.player.steps, Vec::new());
        let mut subsets = Subsets { player: &self.player, made: HashMap::new() };
        let (all, count) = (subsets.all(), steps.len());
        for (first, second) in (0..count).tuple_combinations() {
            let Term { with, without, .. } = subsets.adding(1.0, first, all);
            let mut contrast = Contrast::simple(Method::Interaction, "", with, without);
            contrast.terms.push(subsets.adding(-1.0, first, all & !(1 << second)));
            pairs.push(([first, second].map(|step| steps[step].label.clone()), contrast));
        }
        pairs
    }

    fn add_one(&self, step: usize) -> Contrast {
        let step = &self.player.steps[step];
        let list = |steps: Vec<Arc<Step>>| {
            let parts: Vec<_> = steps.iter().map(|step| step.with_parameters()).collect();
            let list =
                if parts.is_empty() { self.player.empty_list().into() } else { parts.join("+") };
            let name = match self.player.is_hosted() {
                true => format!("{}-with-{list}", self.player.name),
                false => list,
            };
            self.player.variant(name, steps)
        };
        // A program that adds up votes would count a second copy.
        let rest = self.base.iter().filter(|other| !self.player.is_hosted() || other.id != step.id);
        let with = list([step].into_iter().chain(rest).cloned().collect());
        Contrast::simple(Method::AddOne, &step.label, with, list(self.base.clone()))
    }

    /// Every list that moving one tactic gives. Moving it one place on is moving the next one back.
    fn moves(&self) -> impl Iterator<Item = Contrast> {
        let count = self.player.steps.len();
        let reach = if self.moves_anywhere { count } else { 2 };
        let spans =
            (1..reach).flat_map(move |gap| (gap..count).map(move |later| [later - gap, later]));
        spans.flat_map(|[earlier, later]| {
            let back = (later > earlier + 1).then(|| self.moved(later, earlier));
            [self.moved(earlier, later)].into_iter().chain(back)
        })
    }

    /// The list as it stands, less the list in which one tactic has passed those up to `to`.
    fn moved(&self, from: usize, to: usize) -> Contrast {
        let Player { name, steps, .. } = &*self.player;
        let (a, b) = (&steps[from].label, &steps[to].label);
        let (now, moved, next) = match to.checked_sub(from) {
            Some(1) => (format!("{a} before {b}"), format!("{b} before {a}"), steps.get(to + 1)),
            Some(_) => (format!("{a} before {b}"), format!("{a} after {b}"), steps.get(to + 1)),
            None => (format!("{a} after {b}"), format!("{a} before {b}"), steps.get(to)),
        };
        let name = format!(
            "{name}-with-{}",
            moved.replace(" before ", "-before-").replace(" after ", "-after-")
        );
        let list = self.player.edited(name, &Edit::Add(steps[from].clone(), next.cloned()));
        Contrast {
            moved: Some(moved),
            ..Contrast::simple(Method::Order, &now, self.player.clone(), list)
        }
    }

    fn edits(&self, changes: &Changes) -> Vec<Contrast> {
        let shapley = changes.shapley(self.samples);
        let prefix =
            if self.changes.len() > 1 { format!("{}: ", changes.variant) } else { String::new() };
        let share = |(index, edit): (usize, &String)| {
            let name = format!("{prefix}{edit}");
            Contrast::share(Method::Changes, &name, (&shapley, index), |it| {
                changes.lists[&it].clone()
            })
        };
        changes.edits.iter().enumerate().map(share).collect()
    }
}
