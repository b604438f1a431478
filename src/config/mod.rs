//! From a TOML file to a plan. Every mistake in the file is found before a game is played.

mod cautions;
mod definitions;
mod document;
mod entries;
mod fields;
mod inside;
mod layout;
mod notes;
mod passed_over;
mod players;
mod programs;
mod resolved;
mod rules;
mod seeds;
mod studies;
mod tactics;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::document::{Document, Node};
use self::fields::Fields;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::engine::{AnyCatalogue, GameList, Setup};
use crate::plan::{Plan, Tournament, limits};
use crate::player::Player;

pub(crate) use definitions::Definitions;
pub(crate) use notes::read_notes;
pub(crate) use resolved::resolved;
pub(crate) use seeds::{check_seeds, parse_seeds};

/// The largest config, notes file or file that a parameter names.
const FILE_LIMIT_MB: u64 = 4;
/// In place of a config's file.
pub const STANDARD_INPUT: &str = "-";
const DEFAULT_GAMES: u64 = 10_000;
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
    "rules",
    "players",
    "roster",
    "tactics",
    "tournament",
    "ablation",
    "sweep",
    "compare",
    "optimise",
    "review",
    "tune",
];

pub(crate) struct Config {
    pub definitions: Definitions,
    /// Without the entrants of a roster in which no program was found.
    pub plan: Plan,
    /// `games` before it is rounded up to pairs.
    pub games_as_written: u64,
    /// Whether it has rules or tactics, which other commands can use.
    is_for_others: bool,
}

/// What a command says beside its config.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides<'a> {
    /// What `--game` says, or the game that the command is for.
    pub game: Option<&'a str>,
    /// What `--rules` says.
    pub rules: &'a str,
}

/// A config's text, and where it came from.
pub(crate) struct Source {
    /// What messages call it.
    pub origin: String,
    pub text: String,
    /// What its paths are relative to.
    pub folder: PathBuf,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        if path == STANDARD_INPUT {
            let text =
                text::read_from(std::io::stdin().lock(), "standard input".as_ref(), FILE_LIMIT_MB)?;
            return Ok(Self::of_text("the config", &text));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Ok(Self {
            origin: path.display().to_string(),
            text: text::read(path, FILE_LIMIT_MB)?,
            folder: folder.unwrap_or(Path::new(".")).into(),
        })
    }

    /// A config that is in no file. Its paths start from the current folder.
    pub fn of_text(origin: &str, text: &str) -> Self {
        Self { origin: origin.into(), text: text::unified(text), folder: ".".into() }
    }
}

impl Config {
    /// The config that `--config` names, or else an empty one.
    pub fn load(games: &GameList, path: Option<&Path>, overrides: Overrides<'_>) -> Result<Self> {
        Self::parse(
            games,
            &path.map_or_else(|| Ok(Source::of_text("the config", "")), Source::read)?,
            overrides,
        )
    }

    pub fn parse(games: &GameList, source: &Source, overrides: Overrides<'_>) -> Result<Self> {
        let document = Document::new(source);
        let root = document.parse().ok_or_else(|| document.error())?;
        let fields = root.fields(KEYS).ok_or_else(|| document.error())?;
        // Under an unknown game every other name would be a mistake too.
        let game = choose_game(games, &fields, overrides.game)?.ok_or_else(|| document.error())?;
        let rules = Arc::new(rules::read(&*game, fields.get("rules"), overrides.rules)?);
        let games_as_written =
            fields.get("games").and_then(|games| games.int(limits::GAMES)).unwrap_or(DEFAULT_GAMES);
        let setup = Setup {
            game: game.index().name.into(),
            engine: games.engine(),
            rules: rules.clone(),
            games: games_as_written.next_multiple_of(2),
            seeds: seeds::read(&fields).into(),
            paired: fields.get("paired").and_then(Node::flag).unwrap_or(true),
        };
        let mut definitions = Definitions::new(game, rules, source.folder.clone());
        definitions.is_paired = setup.paired;
        definitions.read_tactics(fields.get("tactics"));
        let roster = definitions.read_players(&fields);
        let studies = studies::read(&definitions, &fields);
        let notes = |key| notes::read(fields.get(key)?, &source.folder);
        let plan = Plan {
            title: fields.text("title"),
            author: fields.text("author"),
            notes: notes("notes"),
            conclusion: notes("conclusion"),
            design_notes: notes("design_notes"),
            layout: layout::read(fields.get("report")),
            tournament: studies::league::read(&definitions, &fields, &roster, !studies.is_empty()),
            setup,
            studies,
            cautions: Vec::new(),
            passed_over: std::mem::take(&mut definitions.passed_over),
        };
        if document.has_mistakes() {
            return Err(document.error());
        }
        let mut plan = plan.without(&definitions.broken);
        plan.cautions = cautions::of(&plan, &definitions);
        let is_for_others = ["rules", "tactics"].iter().any(|key| fields.get(key).is_some());
        Ok(Self { plan, definitions, games_as_written, is_for_others })
    }

    /// What it needs beside itself, from its own folder. A folder stands for all that is below it.
    pub fn into_paths(self) -> Vec<PathBuf> {
        for notes in self.plan.all_notes() {
            self.definitions.note_path(&notes.file);
            notes.pictures.values().for_each(|picture| self.definitions.note_path(&picture.file));
        }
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
        let checked = if self.has_nothing_to_play() {
            Err(nothing.into())
        } else {
            limits::check(&self.plan)
        };
        checked.map_err(|cause| Error::Input(format!("{}: {cause}", source.origin)))
    }

    /// What is allowed, but may not be what the user meant.
    pub fn warnings(&self) -> Vec<String> {
        let cautions = self.plan.passed_over.iter().chain(&self.plan.cautions);
        let mut warnings: Vec<_> = cautions.map(ToString::to_string).collect();
        warnings.extend(self.plan.all_notes().flat_map(|notes| notes.warnings.clone()));
        for player in self.plan.players() {
            warnings.extend(self.definitions.warnings(player, &self.definitions.rules));
        }
        for study in self.plan.studies.iter().map(|study| study.design.outline()) {
            let extra = Player::new("", study.extra_tactics().into());
            warnings.extend(self.definitions.warnings(&extra, &self.definitions.rules));
            for (player, rules) in study.under_other_rules() {
                warnings.extend(self.definitions.warnings(player, rules));
            }
        }
        if let (Some(Tournament { players, against: None, .. }), []) =
            (&self.plan.tournament, &self.plan.studies[..])
            && let [alone] = &players[..]
        {
            warnings.push(format!(
                "{} has nobody to meet; add a [tournament] with against = [\"random\"]",
                alone.name
            ));
        }
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert(warning.clone()));
        warnings
    }
}

/// None, with a mistake noted, if the config names a game that doesn't exist.
fn choose_game(
    games: &GameList,
    fields: &Fields<'_>,
    asked: Option<&str>,
) -> Result<Option<Arc<dyn AnyCatalogue>>> {
    let asked = asked.map(|name| games.find(name).map_err(Error::Input)).transpose()?;
    let Some(node) = fields.get("game") else {
        return Ok(Some(asked.unwrap_or(games.default_game()).clone()));
    };
    let Some(name) = node.text() else { return Ok(None) };
    match games.find_or_hint(name) {
        Ok(game) if asked.is_none_or(|asked| Arc::ptr_eq(asked, game)) => {
            return Ok(Some(game.clone()));
        }
        Ok(_) => node.mistake(format!("the config is for {name}, which is not the game asked for")),
        Err(hint) => node.mistake_with_help(format!("there is no game `{name}`"), hint),
    }
    Ok(None)
}
