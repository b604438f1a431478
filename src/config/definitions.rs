//! The tactics and players that can be named: a game's own, and a config's.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range as Span;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::document::Node;
use super::entries::{Entry, Given};
use super::{FILE_LIMIT_MB, tactics};
use crate::base::caution::Caution;
use crate::base::diagnostic::Mistake;
use crate::base::error::{Error, Result};
use crate::base::{limits, names, text};
use crate::engine::measures::MeasureInfo;
use crate::engine::{AnyCatalogue, PlayerInfo, Seating, Settings, TacticInfo, Value};
use crate::player::expression::{Expression, Role};
use crate::player::{Excluded, Kind, Player, Recipe, Recipes, Step, Student};
use crate::programs::{Log, Program, Referee, StartError};

/// By player, the names of the branches that it fails without.
pub type Needed = HashMap<String, BTreeSet<String>>;

pub struct Definitions {
    pub game: Arc<dyn AnyCatalogue>,
    pub rules: Arc<Settings>,
    /// What plays the game, if it is the user's own.
    pub referee: Option<Arc<Referee>>,
    /// The measures that the referee gives, once they have been asked for.
    pub(super) own_measures: OnceLock<Vec<String>>,
    /// The recipes of every step that has been named so far.
    pub recipes: Recipes,
    pub is_paired: bool,
    pub needed: Needed,
    /// The real paths of what is pegout's own, and so no part of any program's data.
    pub ignored: Arc<[PathBuf]>,
    /// What paths are relative to.
    pub folder: PathBuf,
    /// The built-in tactics that are expressions.
    formulas: Vec<Recipe>,
    /// The config's own tactics. They hide built-in ones of the same name, so that a later release can add
    /// names without breaking a config.
    pub(super) own_tactics: Vec<Recipe>,
    pub(super) own_players: Vec<Arc<Player>>,
    /// The programs that studies have made: from the tactics of two players, or of a referee's file.
    pub joined: Mutex<Vec<Arc<Player>>>,
    /// For each of `[players]` that is a program, the lines of its keys but `params` and `description`.
    pub program_keys: HashMap<String, String>,
    /// Entrants of a roster in which no program was found, with the reason.
    pub broken: Excluded,
    pub students: Vec<Student>,
    /// What else the rosters found and didn't enter.
    pub passed_over: Vec<Caution>,
    /// Whether its programs' standard error is shown on ours.
    pub shows_logs: AtomicBool,
    /// The files and folders that have been named so far, from `folder`.
    pub paths: Mutex<BTreeSet<PathBuf>>,
}

impl Definitions {
    pub fn new(game: Arc<dyn AnyCatalogue>, rules: Arc<Settings>, folder: PathBuf) -> Self {
        let index = game.index();
        Self {
            formulas: index.formulas.iter().map(|it| tactics::of_formula(it, index)).collect(),
            game,
            rules,
            referee: None,
            own_measures: OnceLock::new(),
            recipes: Recipes::default(),
            is_paired: true,
            needed: Needed::new(),
            ignored: Arc::default(),
            folder,
            own_tactics: Vec::new(),
            own_players: Vec::new(),
            joined: Mutex::default(),
            program_keys: HashMap::new(),
            broken: Excluded::new(),
            students: Vec::new(),
            passed_over: Vec::new(),
            shows_logs: AtomicBool::new(false),
            paths: Mutex::default(),
        }
    }

    pub fn seating(&self) -> Seating {
        self.referee.as_ref().map(|referee| referee.seating()).unwrap_or_default()
    }

    /// All that a study may judge by, beside the win rate. A failure to find out is noted at `node`.
    pub fn measures(&self, node: &Node<'_>) -> Vec<MeasureInfo> {
        let usual = || self.game.index().measures.clone();
        self.referee.as_ref().map_or_else(usual, |referee| self.measures_of(referee, node))
    }

    /// The built-in tactics and then the config's, each with its defaults.
    pub fn tactics(&self) -> Vec<Recipe> {
        [self.built_in_tactics(), self.own_tactics.clone()].concat()
    }

    /// The built-in tactics that the config's own names don't hide.
    pub fn built_in_tactics(&self) -> Vec<Recipe> {
        let recipe = |info: &TacticInfo| {
            Recipe::new(info.name, Kind::Listed(info.clone()), Settings::defaults(&info.params))
        };
        // A list may name a player bare, and did so before there were any of these.
        let is_free =
            |it: &&Recipe| !self.own_players.iter().any(|own| names::same(&own.name, &it.name));
        let formulas = self.formulas.iter().filter(is_free).cloned();
        let mut all: Vec<_> =
            self.game.index().tactics.iter().map(recipe).chain(formulas).collect();
        all.retain(|it| !self.own_tactics.iter().any(|own| names::same(&own.name, &it.name)));
        all
    }

    /// The config's own players, those of its rosters too.
    pub fn own_players(&self) -> &[Arc<Player>] {
        &self.own_players
    }

    /// The outside players that these steps run.
    pub fn programs_in(&self, steps: Vec<Arc<Step>>) -> Vec<(Arc<Player>, Arc<Program>)> {
        let used = self.recipes.programs(&Player::new("", steps));
        let (used, mut all) =
            (used.iter().map(Arc::as_ptr).collect::<BTreeSet<_>>(), self.programs());
        all.retain(|(_, program)| used.contains(&Arc::as_ptr(program)));
        all
    }

    /// The config's outside players, each with its program.
    pub fn programs(&self) -> Vec<(Arc<Player>, Arc<Program>)> {
        let joined = self.joined.lock().unwrap_or_else(PoisonError::into_inner);
        let outside = self.own_players.iter().chain(&*joined).filter(|player| player.is_program());
        outside.filter_map(|it| Some((it.clone(), self.recipes.programs(it).pop()?))).collect()
    }

    /// Has every program's standard error shown on ours.
    pub fn show_logs(&self) {
        self.shows_logs.store(true, Relaxed);
        // All its players write to the one process.
        self.referee.iter().for_each(|it| it.program.keep_log(Log::Shown(it.name.clone())));
        for (player, program) in self.programs() {
            program.keep_log(Log::Shown(player.name.clone()));
        }
    }

    fn built_in_players(&self) -> impl Iterator<Item = &PlayerInfo> {
        let is_taken = |name| self.own_tactics.iter().any(|own| names::same(&own.name, name));
        self.game.index().players.iter().filter(move |it| !(it.is_added_later && is_taken(it.name)))
    }

    /// The names of the built-in players and then of the config's.
    pub fn player_names(&self) -> Vec<&str> {
        let own = || self.own_players.iter().map(|player| player.name.as_str());
        let built_in = self.built_in_players().map(|player| player.name);
        built_in.filter(|name| !own().any(|own| names::same(own, name))).chain(own()).collect()
    }

    /// A player's name, or a comma-separated list of tactics.
    pub fn player(&self, text: &str) -> Result<Arc<Player>> {
        self.resolve(text, &(0..0)).map_err(|Mistake { mut message, help, .. }| {
            message.extend(help.map(|help| format!("; {help}")));
            let has_own = !self.own_players.is_empty() || !self.own_tactics.is_empty();
            if !has_own && !text.contains([',', '(']) {
                message += "\nfor a player of your own, name its config with `--config FILE`";
            }
            Error::Input(message)
        })
    }

    /// As [`Self::player`], for a player that must play now: its programs are compiled, it can't be
    /// left out, and its tactics' warnings go to `warn`.
    pub fn ready_player(&self, text: &str, warn: impl Fn(String)) -> Result<Arc<Player>> {
        let player = self.player(text)?;
        let cannot_start =
            |reason: &String| Error::Input(format!("{} can't start: {reason}", player.name));
        self.broken.get(&player.name).map_or(Ok(()), |reason| Err(cannot_start(reason)))?;
        self.recipes.prepare(&player).map_err(|cause| match cause {
            StartError::Machine(shortage) => Error::Failed(shortage),
            StartError::Program(reason) => cannot_start(&reason),
        })?;
        self.warnings(&player, &self.rules).into_iter().for_each(warn);
        Ok(Arc::new(Player { excludable: false, ..Player::clone(&player) }))
    }

    /// What a player's tactics have to say about these rules.
    pub fn warnings(&self, player: &Player, rules: &Settings) -> Vec<String> {
        let recipes = self.recipes.within(player);
        recipes.iter().filter_map(|recipe| self.check(recipe, rules).ok().flatten()).collect()
    }

    pub(super) fn resolve(&self, text: &str, span: &Span<usize>) -> Result<Arc<Player>, Mistake> {
        if let Some(player) = self.named_player(text, span)? {
            return Ok(player);
        }
        if let Some(referee) = &self.referee {
            return self.seated_list(referee, text, span);
        }
        let entries = Entry::parse_list(text, span)?;
        if let [Entry { name, .. }] = &entries[..]
            && self.find_tactic(name).is_none()
        {
            let tactics = self.tactics();
            let mut known = self.player_names();
            known.extend(tactics.iter().map(|tactic| tactic.name.as_str()));
            let message = format!("there is no player or tactic `{name}`");
            return Err(Mistake::new(span.clone(), message).help(names::hint(name, known)));
        }
        let recipes = entries.iter().map(|entry| self.recipe(entry)).collect::<Result<_, _>>()?;
        Ok(Arc::new(Player::new(text.trim(), self.steps(recipes, span)?)))
    }

    pub(super) fn named_player(
        &self,
        name: &str,
        span: &Span<usize>,
    ) -> Result<Option<Arc<Player>>, Mistake> {
        let alike: Vec<_> =
            self.own_players.iter().filter(|player| names::same(&player.name, name)).collect();
        match (alike.iter().find(|player| player.name == name), &alike[..]) {
            (Some(player), _) | (None, [player]) => return Ok(Some(Arc::clone(player))),
            (None, [a, b, ..]) => {
                let message = format!("`{name}` could be `{}` or `{}`", a.name, b.name);
                return Err(Mistake::new(span.clone(), message));
            }
            (None, []) => {}
        }
        let Some(info) = self.built_in_players().find(|info| names::same(info.name, name)) else {
            return Ok(None);
        };
        let player = Player::new(info.name, self.built_in_list(info.tactics, span)?);
        Ok(Some(Arc::new(Player { description: info.about.into(), ..player })))
    }

    /// A list from the catalogue, whose names no config can change the meaning of.
    pub fn built_in_list(&self, text: &str, span: &Span<usize>) -> Result<Vec<Arc<Step>>, Mistake> {
        let built_in = Self::new(self.game.clone(), self.rules.clone(), ".".into());
        let entries = if text.is_empty() { Vec::new() } else { Entry::parse_list(text, span)? };
        let recipes =
            entries.iter().map(|entry| built_in.recipe(entry)).collect::<Result<_, _>>()?;
        self.steps(recipes, span)
    }

    /// The steps of a config's list, with each entry's mistake noted.
    pub(super) fn read_steps(&self, list: &Node<'_>, entries: &[Entry<'_>]) -> Vec<Arc<Step>> {
        let note = |mistake| list.note(mistake);
        let recipes = entries.iter().filter_map(|entry| self.recipe(entry).map_err(note).ok());
        self.steps(recipes.collect(), &list.span).map_err(note).unwrap_or_default()
    }

    pub fn note_path(&self, path: impl Into<PathBuf>) {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }

    pub(super) fn find_tactic(&self, name: &str) -> Option<Recipe> {
        self.tactics().into_iter().find(|tactic| names::same(&tactic.name, name))
    }

    fn recipe(&self, entry: &Entry<'_>) -> Result<Recipe, Mistake> {
        let Entry { name, span, .. } = entry;
        let mistake = |message| Mistake::new(span.clone(), message);
        let mut recipe = match self.find_tactic(name).filter(|_| !entry.is_player) {
            Some(tactic) => tactic,
            None => {
                let player = self.named_player(name, span)?.ok_or_else(|| self.unknown(entry))?;
                if let Some(reason) = self.broken.get(&player.name) {
                    return Err(mistake(format!("{name} can't start: {reason}")));
                }
                Recipe::new(player.name.clone(), Kind::Player(player), Settings::default())
            }
        };
        for given in &entry.values {
            self.set(&mut recipe, given)?;
        }
        recipe.when =
            entry.when.and_then(|when| self.expression(when, Role::When, &recipe.settings));
        self.check(&recipe, &self.rules).map_err(mistake)?;
        Ok(recipe)
    }

    fn unknown(&self, Entry { name, span, is_player, .. }: &Entry<'_>) -> Mistake {
        let tactics = self.tactics();
        let (what, known) = match is_player {
            true => ("player", self.player_names()),
            false => ("tactic", tactics.iter().map(|tactic| tactic.name.as_str()).collect()),
        };
        Mistake::new(span.clone(), format!("there is no {what} `{name}`"))
            .help(names::hint(name, known))
    }

    /// Gives a parameter a value.
    pub(super) fn set(
        &self,
        recipe: &mut Recipe,
        Given { name, value, span }: &Given,
    ) -> Result<(), Mistake> {
        let mistake = |message| Mistake::new(span.clone(), message);
        let ranges = recipe.ranges();
        let Some((param, range)) = ranges.iter().find(|(param, _)| names::same(param, name)) else {
            let hint = names::hint(name, ranges.iter().map(|(param, _)| *param).chain(["when"]));
            return Err(mistake(format!("`{}` has no parameter `{name}`", recipe.name)).help(hint));
        };
        let value = match value.as_ref().and_then(|value| range.admit(value)) {
            Some(Value::Text(name)) => {
                self.note_path(&name);
                let bytes = text::read_bytes(&self.folder.join(&name), FILE_LIMIT_MB);
                let bytes = bytes.map_err(|cause| mistake(cause.to_string()))?;
                Value::File { name, bytes: bytes.into() }
            }
            Some(value) => value,
            None => return Err(mistake(format!("`{param}` must be {range}"))),
        };
        let param = param.to_string();
        recipe.settings.set(&param, value);
        Ok(())
    }

    /// Whether a tactic can play under these rules, and its warning if it has one.
    pub fn check(&self, recipe: &Recipe, rules: &Settings) -> Result<Option<String>, String> {
        match &recipe.kind {
            Kind::Listed(info) => self.game.check_tactic(rules, info.name, &recipe.settings),
            _ => Ok(None),
        }
    }

    pub fn expression(&self, node: &Node<'_>, role: Role, params: &Settings) -> Option<Expression> {
        let text = node.text()?;
        let is_numeric = |value: &Value| !matches!(value, Value::Text(_) | Value::File { .. });
        let params: Vec<_> = params.iter().filter(|it| is_numeric(it.1)).map(|it| it.0).collect();
        let parsed = Expression::parse(text, role, &self.game.index().features, &params);
        parsed.map_err(|mistake| node.mistake_within(text, mistake)).ok()
    }

    /// The recipes as steps, if the list is within the limits.
    fn steps(&self, recipes: Vec<Recipe>, span: &Span<usize>) -> Result<Vec<Arc<Step>>, Mistake> {
        let too_many = |what: &str, limit| {
            let message = format!("this list is over the limit of {limit} {what}");
            Err(Mistake::new(span.clone(), message))
        };
        if recipes.len() > limits::TACTICS {
            return too_many("tactics", limits::TACTICS);
        }
        let player = Player::new("", self.recipes.steps(recipes));
        if self.recipes.within(&player).len() > limits::NESTED_TACTICS {
            return too_many("tactics, with those of the players in it", limits::NESTED_TACTICS);
        }
        if self.recipes.depth(&player) > limits::NESTING {
            return too_many("players within players", limits::NESTING);
        }
        self.recipes.check_heeded(&player).map_err(|cause| Mistake::new(span.clone(), cause))?;
        Ok(player.steps)
    }
}
