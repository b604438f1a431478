//! Referees: programs that play a user's own game, with its players inside them.

mod answer;
mod connection;
mod python;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::files::{self, Digest};
use super::{Kind, Options, Program, Source, StartError, Variant, command};
use crate::base::error::Result;
use crate::base::escape::{command_line, with_slashes};
use crate::base::id::Id;
use crate::engine::{Seating, Settings};

pub use self::answer::{Answer, Forfeit};
pub use self::connection::{Connection, Games};

/// What plays the game. Paths are as the config wrote them.
#[derive(Clone, Debug)]
pub enum Engine {
    Command(Vec<String>),
    /// Our own referee, run by this interpreter.
    Python(String, PythonGame),
}

#[derive(Clone, Debug)]
pub enum PythonGame {
    /// Without a name, it is the file's only game.
    Class(PathBuf, Option<String>),
    /// A function that plays a whole game.
    Match(PathBuf, String),
    OpenSpiel(String),
    PettingZoo(String),
}

/// What a game says of itself.
#[derive(Default, Deserialize)]
pub struct Description {
    pub name: Option<String>,
    pub seats: Option<usize>,
    pub teams: Option<Vec<Vec<usize>>>,
    #[serde(default)]
    pub measures: Vec<String>,
}

/// A user's game, ready to play.
pub struct Referee {
    pub program: Arc<Program>,
    pub name: String,
    /// The seats of each team. Every seat is in just one.
    pub teams: Vec<Vec<usize>>,
    /// The measures that it has described, beside those that follow from its scores.
    pub measures: Vec<String>,
}

/// A player inside a referee.
#[derive(Debug)]
pub struct Seated {
    pub referee: Arc<Program>,
    /// Its name in the config.
    pub name: String,
    /// Its functions, in a game that is played move by move.
    pub code: Option<super::python::Player>,
}

impl Engine {
    pub fn shows_moves(&self) -> bool {
        !matches!(self, Self::Command(_) | Self::Python(_, PythonGame::Match(..)))
    }

    /// The user's file that holds the game.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Python(_, PythonGame::Class(file, _) | PythonGame::Match(file, _)) => Some(file),
            _ => None,
        }
    }

    pub(super) fn checked(self, folder: &Path) -> Result<Self, String> {
        self.file().map_or(Ok(()), |file| super::python::check_exists(folder, file))?;
        match self {
            Self::Command(words) => command::checked(words).map(Self::Command),
            python => Ok(python),
        }
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Command(words) => command_line(words),
            Self::Python(_, game) => match game {
                PythonGame::Class(file, None) => files::shown(file),
                PythonGame::Class(file, Some(name)) | PythonGame::Match(file, name) => {
                    format!("{name} in {}", files::shown(file))
                }
                PythonGame::OpenSpiel(name) => format!("OpenSpiel's {name}"),
                PythonGame::PettingZoo(name) => format!("PettingZoo's {name}"),
            },
        }
    }

    pub(super) fn add_to(&self, digest: &mut Digest, options: &Options) {
        match self {
            Self::Command(words) => digest.command(&options.working_folder(), words),
            Self::Python(interpreter, _) => {
                digest.text(
                    &json!([self.describe(), self.shows_moves(), python::REVISION]).to_string(),
                );
                let words = [interpreter.clone()].into_iter().chain(self.file().map(with_slashes));
                digest.command(&options.folder, &words.collect::<Vec<_>>());
            }
        }
    }

    pub(super) fn executable(&self, options: &Options) -> Result<PathBuf, StartError> {
        Ok(match self {
            Self::Command(words) => command::find(&options.working_folder(), words)?,
            Self::Python(interpreter, _) => {
                command::find(&options.folder, std::slice::from_ref(interpreter))?
            }
        })
    }

    pub(super) fn arguments(&self) -> Vec<String> {
        match self {
            Self::Command(words) => words[1..].to_vec(),
            Self::Python(..) => vec!["-c".into(), python::BOOT.into()],
        }
    }
}

impl Description {
    /// Asks a game in Python. A `command` is asked for nothing but games.
    pub fn of(program: &Arc<Program>, rules: &Settings) -> Result<Self> {
        let mut description = match engine(program) {
            Engine::Command(_) => Self::default(),
            Engine::Python(..) => Connection::new(program.clone()).describe(rules)?,
        };
        if !engine(program).shows_moves() {
            description.name = program.watched().next().map(files::stem);
        }
        Ok(description)
    }
}

impl Referee {
    pub fn engine(&self) -> &Engine {
        engine(&self.program)
    }

    pub fn seating(&self) -> Seating {
        Seating {
            seats: self.teams.iter().flatten().count() as u64,
            teams: self.teams.len() as u64,
            is_refereed: true,
            shows_moves: self.engine().shows_moves(),
        }
    }

    /// Stands for its code and its teams, in the keys of its games.
    pub fn id(&self) -> Id {
        Id::of(&(self.program.fingerprint(), &self.teams))
    }

    pub fn connect(&self) -> Connection {
        Connection::new(self.program.clone())
    }

    /// What to make a player from. `code` is its file and its function, which may be empty.
    pub fn seat(&self, name: &str, code: Option<(PathBuf, String)>) -> (Source, Options) {
        let source = Source::Seated { referee: self.program.clone(), name: name.into(), code };
        (source, self.program.options.clone())
    }
}

impl Seated {
    pub(super) fn read(
        options: &Options,
        referee: Arc<Program>,
        name: String,
        code: Option<(PathBuf, String)>,
    ) -> Result<Self, String> {
        let code = match (engine(&referee), code) {
            (Engine::Python(interpreter, _), Some((file, function))) => {
                Some(super::python::Player::read(options, &file, &function, interpreter)?)
            }
            _ => None,
        };
        Ok(Self { referee, name, code })
    }

    pub(super) fn engine(&self) -> &Engine {
        engine(&self.referee)
    }
}

impl Program {
    /// For a player in a referee that plays whole games: the name that it is known by there.
    pub fn name_in_referee(&self) -> Option<&str> {
        let Kind::Seated(seated) = &self.kind else { return None };
        (!seated.engine().shows_moves()).then_some(&seated.name)
    }

    /// What a referee is told of a variant of this player.
    pub fn seat(&self, variant: &Variant) -> Json {
        let Kind::Seated(Seated { name, code, .. }) = &self.kind else {
            unreachable!("every player in a referee's game is seated in it")
        };
        let mut seat = seat(name, variant, self.name_in_referee().is_none());
        if let Some(code) = code {
            let cached = super::mask(&self.branches, super::Branch::is_cached);
            let located = code.locate(&self.options, &self.branches);
            located.into_iter().for_each(|(key, value)| seat[key] = value);
            seat["cached"] = json!(cached);
        }
        seat
    }
}

/// What a referee is told of a player with no code of its own.
pub fn seat(name: &str, Variant { tactics, params, off }: &Variant, shows_moves: bool) -> Json {
    let tactics = tactics.as_deref().unwrap_or_default();
    let mut seat = json!({ "player": name, "tactics": tactics, "params": params.to_json() });
    if shows_moves {
        seat["file"] = Json::Null;
        seat["function"] = Json::Null;
        seat["switches"] = json!([]);
        seat["off"] = json!(off);
        seat["cached"] = json!(0);
    }
    seat
}

fn engine(program: &Program) -> &Engine {
    let Kind::Referee(engine) = &program.kind else { unreachable!("it was made as a referee") };
    engine
}
