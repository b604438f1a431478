//! From a TOML file to an experiment. Every mistake in the file is found before a game is played.

mod definitions;
mod document;
mod entries;
mod fields;
mod filled;
mod players;
mod programs;
mod seeds;
mod studies;
mod sweeps;
mod written;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use definitions::Definitions;
pub(crate) use filled::filled;
pub(crate) use seeds::parse_seeds;

use self::document::{Document, Node};
use self::fields::Fields;
use crate::app::Pegout;
use crate::engine::Settings;
use crate::error::{Error, Result};
use crate::experiment::limits;
use crate::input::text;
use crate::plan::{Experiment, Notes, Tournament};
use crate::runner::AnyGame;
use crate::setup::Setup;

/// The largest config, notes file or file that a parameter names.
const FILE_LIMIT_MB: u64 = 4;
const DEFAULT_GAMES: u64 = 10_000;
const KEYS: &[&str] = &[
    "title",
    "author",
    "notes",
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
];

pub(crate) struct Config {
    pub definitions: Definitions,
    pub experiment: Experiment,
    /// `games` before it is rounded up to pairs.
    pub games_as_written: u64,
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
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Ok(Self {
            origin: path.display().to_string(),
            text: text::read(path, FILE_LIMIT_MB)?,
            folder: folder.unwrap_or(Path::new(".")).into(),
        })
    }

    pub fn built_in(text: &str) -> Self {
        Self { origin: "the built-in config".into(), text: text.into(), folder: ".".into() }
    }
}

impl Config {
    /// The config that `--config` names, or else an empty one. `game` is what `--game` says.
    pub fn load(app: &Pegout, path: Option<&Path>, game: Option<&str>) -> Result<Self> {
        Self::parse(app, &path.map_or_else(|| Ok(Source::built_in("")), Source::read)?, game)
    }

    pub fn parse(app: &Pegout, source: &Source, game: Option<&str>) -> Result<Self> {
        let document = Document::new(source);
        let root = document.parse().ok_or_else(|| document.error())?;
        let fields = root.fields(KEYS).ok_or_else(|| document.error())?;
        // Under an unknown game every other name would be a mistake too.
        let game = choose_game(app, &fields, game)?.ok_or_else(|| document.error())?;
        let rules = Arc::new(read_rules(&*game, fields.get("rules")));
        let games =
            fields.get("games").and_then(|games| games.int(limits::GAMES)).unwrap_or(DEFAULT_GAMES);
        let setup = Setup {
            game: game.index().name.into(),
            engine: app.engine(),
            rules: rules.clone(),
            games: games.next_multiple_of(2),
            seeds: seeds::read(&fields).into(),
            paired: fields.get("paired").and_then(Node::flag).unwrap_or(true),
        };
        let mut definitions = Definitions::new(game, rules, source.folder.clone());
        definitions.read_tactics(fields.get("tactics"));
        let roster = definitions.read_players(&fields);
        let studies = studies::read(&definitions, &fields);
        let mut experiment = Experiment {
            title: fields.text("title"),
            author: fields.text("author"),
            notes: fields.get("notes").and_then(|notes| read_notes(notes, &source.folder)),
            tournament: studies::read_tournament(
                &definitions,
                &fields,
                &roster,
                !studies.is_empty(),
            ),
            setup,
            studies,
            excluded: BTreeMap::new(),
        };
        definitions.broken.iter().for_each(|(name, reason)| experiment.exclude(name, reason));
        if document.has_mistakes() {
            return Err(document.error());
        }
        Ok(Self { definitions, experiment, games_as_written: games })
    }

    /// Fails unless there is an experiment to run, within the limits.
    pub fn check_runnable(&self, source: &Source) -> Result<()> {
        let Experiment { tournament, studies, excluded, .. } = &self.experiment;
        let is_empty = tournament.is_none() && studies.is_empty() && excluded.is_empty();
        let nothing = "there is nothing to play; add [players.NAME], a [tournament] or a study (`pegout init` writes an example)";
        let checked = if is_empty { Err(nothing.into()) } else { self.experiment.check() };
        checked.map_err(|cause| Error::Input(format!("{}: {cause}", source.origin)))
    }

    /// What is allowed, but may not be what the user meant.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for player in self.experiment.players() {
            warnings.extend(self.definitions.warnings(player, &self.definitions.rules));
        }
        for study in &self.experiment.studies {
            for (player, rules) in study.design.variations() {
                warnings.extend(
                    self.definitions.warnings(&player, rules.unwrap_or(&self.definitions.rules)),
                );
            }
        }
        if let (Some(Tournament { players, against: None }), []) =
            (&self.experiment.tournament, &self.experiment.studies[..])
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
    app: &Pegout,
    fields: &Fields<'_>,
    asked: Option<&str>,
) -> Result<Option<Arc<dyn AnyGame>>> {
    let asked = asked.map(|name| {
        app.find_game(name)
            .map_err(|hint| Error::Input(format!("there is no game `{name}`; {hint}")))
    });
    let asked = asked.transpose()?;
    let Some(node) = fields.get("game") else { return Ok(asked.or(app.games().first()).cloned()) };
    let Some(name) = node.text() else { return Ok(None) };
    match app.find_game(name) {
        Ok(game) if asked.is_none_or(|asked| Arc::ptr_eq(asked, game)) => {
            return Ok(Some(game.clone()));
        }
        Ok(_) => node.mistake(format!("the config is for {name}, which is not the game asked for")),
        Err(hint) => node.mistake_with_help(format!("there is no game `{name}`"), hint),
    }
    Ok(None)
}

fn read_rules(game: &dyn AnyGame, table: Option<&Node<'_>>) -> Settings {
    let params = game.index().rules;
    let mut rules = Settings::defaults(params);
    let keys: Vec<_> = params.iter().map(|param| param.name).collect();
    let Some((table, fields)) = table.and_then(|table| Some((table, table.fields(&keys)?))) else {
        return rules;
    };
    for param in params {
        if let Some(value) = fields.get(param.name).and_then(|value| value.within(&param.range)) {
            rules.set(param.name, value);
        }
    }
    if let Err(cause) = game.check_rules(&rules) {
        table.mistake(cause);
        return Settings::defaults(params);
    }
    rules
}

fn read_notes(node: &Node<'_>, folder: &Path) -> Option<Notes> {
    let file = node.text()?;
    let help = "`notes` names a Markdown file, relative to the config";
    let text = read_notes_file(folder, file)
        .inspect_err(|cause| node.mistake_with_help(cause.to_string(), help));
    Some(Notes { file: file.into(), text: text.ok()? })
}

pub(crate) fn read_notes_file(folder: &Path, file: &str) -> Result<String> {
    text::read(&folder.join(file), FILE_LIMIT_MB)
}
