//! What the steps that a plan describes are made from.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use super::{Builder, Kind, List, Player, Recipe, Step, StepKind};
use crate::engine::{Catalogue, Game};
use crate::programs::{self, Program, StartError, Variant, mask};

/// The recipe of every step that a config has named. Clones share them.
///
/// Steps are made only here, so each has its recipe. Those read from a result folder have none, and
/// are never played.
#[derive(Clone, Default)]
pub(crate) struct Recipes(Arc<RwLock<HashMap<Arc<Step>, Arc<Recipe>>>>);

impl Recipes {
    pub fn step(&self, label: String, recipe: Recipe) -> Arc<Step> {
        let step = Arc::new(recipe.describe(label));
        let mut recipes = self.0.write().unwrap_or_else(PoisonError::into_inner);
        recipes.entry(step.clone()).or_insert(Arc::new(recipe));
        step
    }

    /// Steps in order, with `#2` and so on after a name that the list repeats.
    pub fn steps(&self, recipes: Vec<Recipe>) -> Vec<Arc<Step>> {
        let mut times_seen = HashMap::new();
        let step = |recipe: Recipe| {
            let times = times_seen.entry(recipe.name.clone()).and_modify(|times| *times += 1);
            let label = match *times.or_insert(1) {
                1 => recipe.name.clone(),
                times => format!("{}#{times}", recipe.name),
            };
            self.step(label, recipe)
        };
        recipes.into_iter().map(step).collect()
    }

    pub fn of(&self, step: &Step) -> Arc<Recipe> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)[step].clone()
    }

    /// Every recipe in a player, those of players that are its steps too.
    pub fn within(&self, player: &Player) -> Vec<Arc<Recipe>> {
        let mut recipes = Vec::new();
        for recipe in player.asked().iter().map(|step| self.of(step)) {
            recipes.push(recipe.clone());
            if let Kind::Player(inner) = &recipe.kind {
                recipes.extend(self.within(inner));
            }
        }
        recipes
    }

    /// How deep players are steps of players in this one; 1 where none is.
    pub fn depth(&self, player: &Player) -> usize {
        let inner = player.asked().iter().filter_map(|step| match &self.of(step).kind {
            Kind::Player(inner) => Some(self.depth(inner)),
            _ => None,
        });
        1 + inner.max().unwrap_or(0)
    }

    /// The outside programs that a player runs.
    pub fn programs(&self, player: &Player) -> Vec<Arc<Program>> {
        let programs = self.within(player).into_iter().filter_map(|recipe| match &recipe.kind {
            Kind::Program(program) => Some(program.clone()),
            _ => None,
        });
        programs.collect()
    }

    pub fn uses(&self, player: &Player, program: &Arc<Program>) -> bool {
        self.programs(player).iter().any(|its| Arc::ptr_eq(its, program))
    }

    /// The versions of a program that a player is, or has as steps.
    pub fn variants_in(&self, player: &Arc<Player>, program: &Arc<Program>) -> Vec<Arc<Player>> {
        let in_step = |step: &Arc<Step>| match &self.of(step).kind {
            Kind::Program(its) if Arc::ptr_eq(its, program) => vec![player.clone()],
            Kind::Player(inner) => self.variants_in(inner, program),
            _ => Vec::new(),
        };
        player.asked().iter().flat_map(in_step).collect()
    }

    pub fn has_program(&self, player: &Player) -> bool {
        !self.programs(player).is_empty()
    }

    /// Whether these players have programs, and each of those takes many requests at once.
    pub fn take_many_at_once(&self, players: &[Arc<Player>]) -> bool {
        let programs = players.iter().flat_map(|player| self.programs(player));
        programs.map(|program| !program.takes_turns_in_order()).min() == Some(true)
    }

    /// Whether one of a player's programs must see each game from start to end.
    pub fn takes_turns_in_order(&self, player: &Player) -> bool {
        self.programs(player).iter().any(|program| program.takes_turns_in_order())
    }

    /// Fails if a Haskell player could choose a move that a step before it has ruled out. After `win`
    /// that does no harm, since every move that is left wins.
    pub fn check_heeded(&self, player: &Player) -> Result<(), String> {
        let mut narrowing = None;
        for step in &player.steps {
            let narrows = match &self.of(step).kind {
                Kind::Player(inner) => {
                    let ignores = self.programs(inner).iter().any(|it| it.ignores_candidates());
                    if let Some(earlier) = narrowing.filter(|_| ignores) {
                        return Err(format!(
                            "`{}` can't come after `{earlier}`: a Haskell player isn't shown which moves are \
                             left, so luck would replace its choice. Put it first, or write `{earlier}` in Haskell",
                            step.label
                        ));
                    }
                    inner.is_program() && !ignores
                }
                Kind::Listed(info) => info.name != "win",
                _ => true,
            };
            narrowing = narrowing.or(narrows.then_some(&step.label));
        }
        Ok(())
    }

    /// What a program is told when it plays as `player`.
    pub fn variant(&self, player: &Player) -> Variant {
        let codes = player.steps.iter().filter_map(|step| match &step.kind {
            StepKind::Own(code) => Some(code.clone()),
            StepKind::Tactic | StepKind::Program => None,
        });
        let tactics = (player.is_hosted() && !player.has_branches()).then(|| codes.collect());
        let params = self.of(&player.asked()[0]).settings.clone();
        Variant { tactics, params, off: mask(player.branches(), |branch| player.lacks(branch)) }
    }

    /// What a referee is told of a player. Only `random` has no program.
    pub fn seat(&self, player: &Player, shows_moves: bool) -> serde_json::Value {
        match self.programs(player).first() {
            Some(program) => program.seat(&self.variant(player)),
            None => programs::seat("random", &Variant::default(), shows_moves),
        }
    }

    /// Compiles or finds a player's programs, or says why one of them can't start.
    pub fn prepare(&self, player: &Player) -> Result<(), StartError> {
        self.programs(player).iter().try_for_each(|program| program.prepare())
    }

    /// The player under the rules that `game` holds. Its programs start when first asked.
    pub fn build<G: Game>(
        &self,
        catalogue: &Catalogue<G>,
        game: &G,
        player: &Player,
    ) -> Result<List<G>, String> {
        Builder::new(self, catalogue, game).list(player)
    }
}
