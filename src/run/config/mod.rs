//! From a TOML file to a plan. Every mistake in the file is found before a game is played.

mod game;
mod layout;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::class::Subjects;
use super::plan::Plan;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::config::cautions::NEWEST_RULES;
use crate::config::{
    Definitions, Document, Needed, Node, Overrides, Source, cautions, notes, seeds,
};
use crate::engine::{GameList, Setup};
use crate::player::Player;
use crate::report::Documents;
use crate::studies::league::{self, Tournament};
use crate::studies::{self, KINDS};

pub use self::game::NO_RANDOM_MOVES;

pub const DEFAULT_GAMES: u64 = 10_000;

/// Each kind of study adds the name of its table.
const KEYS: &[&str] = &[
    "title",
    "author",
    "notes",
    "conclusion",
    "design_notes",
    "report",
    "game",
    "games",
    "seed",
    "seeds",
    "paired",
    "random_moves",
    "rules",
    "players",
    "roster",
    "tactics",
    "tournament",
];

pub(crate) struct Config {
    pub definitions: Definitions,
    /// Without the entrants of a roster in which no program was found.
    pub plan: Plan,
    /// `games` before it is rounded up to pairs.
    pub games_as_written: u64,
    /// Whether it has rules or tactics, which other commands can use.
    is_for_others: bool,
    /// What it was read from, and the rules that override its own.
    source: (Source, String),
    /// Whether the user has set any rule.
    sets_rules: bool,
    /// Whether it has a roster and no seed.
    pub wants_secret_seed: bool,
    /// Whom its plan gives feedback to, in place of all that it asks for.
    subjects: Option<Subjects>,
}

impl Config {
    /// The config that `--config` names, or else an empty one.
    pub fn load(games: &GameList, path: Option<&Path>, overrides: Overrides<'_>) -> Result<Self> {
        let source = path.map_or_else(|| Ok(Source::of_text("the config", "")), Source::read)?;
        Self::parse(games, &source, overrides)
    }

    pub fn parse(games: &GameList, source: &Source, overrides: Overrides<'_>) -> Result<Self> {
        let config = Self::read(games, source, overrides, Needed::new())?;
        let is_newest = cautions::are_most_newest(&config.definitions.students)
            .or_else(|| cautions::are_all_newest(&config.plan.players(), &config.definitions));
        config.with_rules_for(games, is_newest)
    }

    /// The config as it is for games between just these players. One that isn't known is passed over.
    pub fn for_players(self, games: &GameList, names: &[&str]) -> Result<Self> {
        let players = names.iter().flat_map(|name| self.definitions.player(name)).collect_vec();
        let is_newest = cautions::are_all_newest(&players.iter().collect_vec(), &self.definitions);
        self.with_rules_for(games, is_newest)
    }

    /// Where the user sets no rules, Haskell players get those that they were written for.
    fn with_rules_for(self, games: &GameList, is_newest: Option<bool>) -> Result<Self> {
        let rules = is_newest.map(|it| if it { NEWEST_RULES } else { "" });
        let Some(rules) = rules.filter(|rules| !self.sets_rules && *rules != self.source.1) else {
            return Ok(self);
        };
        let overrides = Overrides { game: Some(&self.plan.setup.game), rules };
        Ok(Self {
            sets_rules: false,
            ..Self::read(games, &self.source.0, overrides, Needed::new())?
        })
    }

    /// What to tell a user whose rules have been chosen for them.
    pub fn note_on_rules(&self) -> Option<String> {
        let note = "playing with 7 tiles and a chip-out point, the rules that the Haskell was written for; \
                    `[rules]` or --rules sets others";
        (!self.sets_rules && self.source.1 == NEWEST_RULES).then(|| note.into())
    }

    /// The same config, with the same games and seeds, in which these branches are always on.
    pub fn read_again(&self, games: &GameList, needed: Needed) -> Result<Self> {
        let ((source, rules), setup) = (&self.source, self.plan.setup.clone());
        let game = Some(&*setup.game).filter(|_| !setup.seating.is_refereed);
        let mut config = Self::read(games, source, Overrides { game, rules }, needed)?;
        (config.plan.setup, config.sets_rules) = (setup, self.sets_rules);
        if self.definitions.shows_logs.load(Relaxed) {
            config.definitions.show_logs();
        }
        config.plan.documents.students = self.plan.documents.students.clone();
        Ok(match &self.subjects {
            Some(subjects) => config.for_feedback(subjects.clone()),
            None => config,
        })
    }

    pub fn for_feedback(self, subjects: Subjects) -> Self {
        Self {
            plan: subjects.plan(&self.plan, &self.definitions),
            subjects: Some(subjects),
            ..self
        }
    }

    fn read(
        games: &GameList,
        source: &Source,
        overrides: Overrides<'_>,
        needed: Needed,
    ) -> Result<Self> {
        let document = Document::new(source);
        let root = document.parse().ok_or_else(|| document.error())?;
        let keys = KEYS.iter().copied().chain(KINDS.iter().map(|kind| kind.table)).collect_vec();
        let fields = root.fields(&keys).ok_or_else(|| document.error())?;
        // Under an unknown game every other name would be a mistake too.
        let mut definitions =
            game::read(games, &fields, source, overrides)?.ok_or_else(|| document.error())?;
        let (referee, seating) = (definitions.referee.as_ref(), definitions.seating());
        let games_as_written =
            fields.get("games").and_then(|games| games.int(limits::GAMES)).unwrap_or(DEFAULT_GAMES);
        // In paired games, an entrant that remembered its hand would know its opponent's in the next.
        let has_roster = fields.get("roster").is_some();
        let random_moves = fields.get("random_moves").and_then(|it| it.int(limits::RANDOM_MOVES));
        let setup = Setup {
            game: referee.map_or(definitions.game.index().name, |it| &it.name).into(),
            engine: referee.map_or_else(|| games.engine(), |it| it.id()),
            rules: definitions.rules.clone(),
            games: games_as_written.next_multiple_of(seating.teams),
            seeds: seeds::read(&fields).into(),
            paired: fields.get("paired").and_then(Node::flag).unwrap_or(!has_roster),
            random_moves: random_moves.unwrap_or(0) as u32,
            seating,
        };
        (definitions.is_paired, definitions.needed) = (setup.paired, needed);
        definitions.read_tactics(fields.get("tactics"));
        let roster = definitions.read_players(&fields);
        let studies = studies::read(&definitions, &fields);
        let notes = |key| notes::read(fields.get(key)?, &source.folder);
        let documents = Documents {
            title: fields.text("title"),
            author: fields.text("author"),
            notes: notes("notes"),
            conclusion: notes("conclusion"),
            design_notes: notes("design_notes"),
            layout: layout::read(fields.get("report"), has_roster),
            students: definitions.students.clone(),
            cautions: Vec::new(),
            passed_over: std::mem::take(&mut definitions.passed_over),
        };
        let tournament = league::read(&definitions, &fields, &roster, !studies.is_empty());
        if document.has_mistakes() {
            return Err(document.error());
        }
        let mut plan = Plan { documents, setup, tournament, studies }.without(&definitions.broken);
        let of_rules =
            cautions::unexpected_rules(&plan.players(), &plan.under_other_rules(), &definitions);
        let of_studies = plan.all_studies().flat_map(|study| study.cautions(&definitions.recipes));
        plan.documents.cautions = cautions::mixed_class(&definitions)
            .into_iter()
            .chain(of_rules)
            .chain(of_studies)
            .unique_by(|it| it.words.clone())
            .collect();
        let is_for_others = ["rules", "tactics"].iter().any(|key| fields.get(key).is_some());
        let has_table =
            fields.get("rules").and_then(Node::entries).is_some_and(|keys| !keys.is_empty());
        let (source, sets_rules) =
            ((source.clone(), overrides.rules.into()), has_table || !overrides.rules.is_empty());
        let wants_secret_seed = has_roster && fields.get("seed").or(fields.get("seeds")).is_none();
        Ok(Self {
            plan,
            definitions,
            games_as_written,
            is_for_others,
            source,
            sets_rules,
            wants_secret_seed,
            subjects: None,
        })
    }

    /// What it needs beside itself, from its own folder. A folder stands for all that is below it.
    pub fn into_paths(self) -> Vec<PathBuf> {
        for notes in self.plan.all_notes() {
            self.definitions.note_path(&notes.file);
            notes.pictures.values().for_each(|picture| self.definitions.note_path(&picture.file));
        }
        let referee = self.definitions.referee.iter().map(|referee| referee.program.clone());
        let programs = self.definitions.programs().into_iter().map(|(_, program)| program);
        programs
            .chain(referee)
            .flat_map(|program| program.files_needed())
            .for_each(|file| self.definitions.note_path(file));
        self.definitions.paths.into_inner().unwrap_or_default().into_iter().collect()
    }

    /// Whether it only defines things, for other commands to use.
    pub fn only_defines(&self) -> bool {
        self.is_for_others && self.has_nothing_to_play()
    }

    fn has_nothing_to_play(&self) -> bool {
        let Plan { tournament, studies, .. } = &self.plan;
        tournament.is_none() && studies.is_empty() && self.definitions.broken.is_empty()
    }

    /// Fails unless there is an experiment to run, within the limits.
    pub fn check_runnable(&self, source: &Source) -> Result<()> {
        let nothing = "there is nothing to play; add [players.NAME], a [tournament] or a study (`pegout init` writes an example)";
        let checked =
            if self.has_nothing_to_play() { Err(nothing.into()) } else { self.plan.check() };
        checked.map_err(|cause| Error::Input(format!("{}: {cause}", source.origin)))
    }

    /// What is allowed, but may not be what the user meant.
    pub fn warnings(&self) -> Vec<String> {
        let Self { plan, definitions, .. } = self;
        let cautions = plan.documents.passed_over.iter().chain(&plan.documents.cautions);
        let mut warnings: Vec<_> = cautions.map(ToString::to_string).collect();
        warnings.extend(plan.all_notes().flat_map(|notes| notes.warnings.clone()));
        let extra = Arc::new(Player::new("", plan.extra_tactics()));
        let usual = plan.players().into_iter().chain([&extra]).map(|it| (it, &*definitions.rules));
        let playing = usual.chain(plan.under_other_rules());
        warnings.extend(playing.flat_map(|(player, rules)| definitions.warnings(player, rules)));
        let only_study = plan.tournament.as_ref().filter(|_| plan.studies.is_empty());
        warnings.extend(only_study.and_then(Tournament::warning_if_alone));
        warnings.into_iter().unique().collect()
    }
}
