//! From the steps that a plan describes to tactics that can play.

use std::sync::Arc;

use super::expression::conditional;
use super::switches::Switches;
use super::variant_set::Built;
use super::{Kind, List, Members, Player, Recipes, Step, VariantSet};
use crate::base::id::Id;
use crate::engine::{BatchTactic, Catalogue, Game};
use crate::programs::{Bot, Idle, Program, Variant};

/// Steps that were built for earlier players, under the same rules.
pub(crate) type Spare<G> = Vec<(Id, Box<dyn BatchTactic<G>>)>;

/// Builds players under the rules that `game` holds.
pub(crate) struct Builder<'a, G: Game> {
    recipes: &'a Recipes,
    catalogue: &'a Catalogue<G>,
    pub game: &'a G,
    /// Where programs find a process that is running already, and leave theirs.
    pub idle: Idle,
    pub spare: Spare<G>,
    /// Whether a set's members will be asked one after another, and not all about each turn.
    pub asks_in_series: bool,
}

impl<'a, G: Game> Builder<'a, G> {
    pub fn new(recipes: &'a Recipes, catalogue: &'a Catalogue<G>, game: &'a G) -> Self {
        Self {
            recipes,
            catalogue,
            game,
            idle: Idle::default(),
            spare: Vec::new(),
            asks_in_series: false,
        }
    }

    pub fn list(&mut self, player: &Player) -> Result<List<G>, String> {
        let tactics = player.asked().iter().map(|step| self.tactic(player, step));
        Ok(List::new(tactics.collect::<Result<Vec<_>, _>>()?))
    }

    /// A step that several of the players have is built once, and so is a program that several are.
    pub fn variant_set(&mut self, players: &[&Player]) -> Result<VariantSet<G>, String> {
        let (everyone, mut tactics) = (Members::first(players.len()), Vec::<Built<G>>::new());
        let mut lists = vec![Vec::new(); players.len()];
        for (member, player) in players.iter().enumerate() {
            if !lists[member].is_empty() {
                continue;
            }
            if let Some(program) = self.whole_program(player) {
                // What one variant is asked must not enter another's memory of the game.
                let is_apart = program.remembers() && !self.asks_in_series;
                let built =
                    self.program_for_all(&program, players, is_apart.then(|| player.id()))?;
                let serve =
                    |members: &Members| members.for_each(|it| lists[it].push(tactics.len()));
                built.variants.iter().for_each(serve);
                tactics.push(built);
                continue;
            }
            for step in &player.steps {
                let index = tactics.iter().take_while(|built| built.step != Some(step.id)).count();
                if index == tactics.len() {
                    let tactic = self.tactic(player, step)?;
                    tactics.push(Built {
                        step: Some(step.id),
                        tactic,
                        variants: vec![everyone],
                        switches: None,
                    });
                }
                lists[member].push(index);
            }
        }
        Ok(VariantSet::new(tactics, &lists))
    }

    /// The program that a player is, if it is nothing else.
    fn whole_program(&self, player: &Player) -> Option<Arc<Program>> {
        match &self.recipes.of(player.asked().first()?).kind {
            Kind::Program(program) if player.asked().len() == 1 => Some(program.clone()),
            _ => None,
        }
    }

    /// One process for all those of the players that are variants of a program, or `only` one variant.
    fn program_for_all(
        &self,
        program: &Arc<Program>,
        players: &[&Player],
        only: Option<Id>,
    ) -> Result<Built<G>, String> {
        let (mut ids, mut variants, mut members) = (Vec::new(), Vec::new(), Vec::new());
        for (member, player) in players.iter().enumerate() {
            let id = player.id();
            if self.whole_program(player).is_some_and(|its| Arc::ptr_eq(&its, program))
                && only.is_none_or(|it| it == id)
            {
                let index = ids.iter().take_while(|&&known| known != id).count();
                if index == ids.len() {
                    ids.push(id);
                    variants.push(self.recipes.variant(player));
                    members.push(Members::NONE);
                }
                members[index] |= Members::only(member);
            }
        }
        let branches = program.branches().len();
        let switches = (branches > 0).then(|| Switches::new(branches, &variants, &members));
        let tactic = Box::new(self.program(program, &variants)?);
        Ok(Built { step: None, tactic, variants: members, switches })
    }

    /// One of the steps that are asked for `player`.
    fn tactic(&mut self, player: &Player, step: &Step) -> Result<Box<dyn BatchTactic<G>>, String> {
        if let Some(index) = self.spare.iter().position(|(id, _)| *id == step.id) {
            return Ok(self.spare.swap_remove(index).1);
        }
        let recipe = self.recipes.of(step);
        let (features, settings) = (&self.catalogue.features, &recipe.settings);
        let (tactic, own_condition) = match &recipe.kind {
            Kind::Listed(info) => {
                let entry = self.catalogue.entry(info.name);
                let entry =
                    entry.ok_or_else(|| format!("`{}` can't play {}", step.label, G::NAME))?;
                ((entry.build)(self.game, settings)?, None)
            }
            Kind::Written { goal, when, .. } => (goal.tactic(features, settings), when.as_ref()),
            Kind::Program(_) => (Box::new(self.bot(player)?) as _, None),
            Kind::Own { .. } | Kind::Branch(..) => {
                return Err(format!("`{}` plays only in its program", step.label));
            }
            // A program stands in the list itself, so that it may keep several moves.
            Kind::Player(inner) if inner.is_program() => {
                (self.tactic(inner, &inner.asked()[0])?, None)
            }
            Kind::Player(inner) => (Box::new(self.list(inner)?) as _, None),
        };
        let conditions = own_condition.into_iter().chain(&recipe.when);
        Ok(conditions.fold(tactic, |tactic, when| conditional(when, features, settings, tactic)))
    }

    /// A player that is nothing but a program.
    pub fn bot(&self, player: &Player) -> Result<Bot<G>, String> {
        let program =
            self.whole_program(player).ok_or_else(|| format!("`{}` is no program", player.name))?;
        self.program(&program, &[self.recipes.variant(player)])
    }

    fn program(&self, program: &Arc<Program>, variants: &[Variant]) -> Result<Bot<G>, String> {
        let wire = self.catalogue.wire.ok_or_else(|| format!("no program can play {}", G::NAME))?;
        Ok(Bot::new(program, (wire, &self.catalogue.features), variants, &self.idle))
    }
}
