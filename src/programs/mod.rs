//! Players that are other programs.

mod branches;
mod command;
mod data;
mod failure;
mod files;
mod haskell;
mod home;
mod idle;
mod load;
mod log;
mod machine;
pub(crate) mod memory;
mod os;
mod parts;
mod paths;
mod process;
mod python;
mod referee;
mod requests;
mod roster;
mod start_up;
mod tactic;
#[cfg(test)]
mod tests;
mod walls;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

pub(crate) use branches::{Branch, Condition, Wanted, mask};
pub(crate) use command::executable;
pub(crate) use data::Snapshot;
pub(crate) use haskell::cache;
pub(crate) use haskell::{
    Definition, GAME as HASKELL_GAME, Generation, PassedOver, Why, first_word, holes,
};
pub(crate) use idle::Idle;
pub(crate) use log::Log;
pub(crate) use os::{Group, kill_all};
pub(crate) use parts::{ListedTactic, Numbers, TacticList, key};
pub(crate) use python::{Outline as PythonOutline, USUAL_INTERPRETER};
pub(crate) use referee::{
    Answer, Connection, Description, Engine, Forfeit, Games, PythonGame, Referee, seat,
};
pub(crate) use roster::{Entrant, Language, Roster, Submission, haskell_players, submissions};
pub(crate) use tactic::Bot;

use rayon::prelude::*;

use self::home::Home;
use self::machine::Shortage;
use crate::base::escape::command_line;
use crate::base::pool::thread_pool;
use crate::engine::{Settings, Stop};

/// Why a program can't start.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StartError {
    /// The program, or what it needs, is at fault.
    #[error("{0}")]
    Program(String),
    /// The machine has run out of something, which is no player's fault.
    #[error("{0}")]
    Machine(String),
}

impl From<String> for StartError {
    fn from(reason: String) -> Self {
        Self::Program(reason)
    }
}

impl StartError {
    /// Blames the machine if `cause` shows a shortage, and otherwise the program, for `reason`.
    fn of(cause: &io::Error, reason: String) -> Self {
        Shortage::of(cause).map_or(Self::Program(reason), |it| Self::Machine(it.to_string()))
    }
}

/// What a program is made from. Paths are as the config wrote them.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Command(Vec<String>),
    /// `function` is the player or, where there are tactics, what combines them.
    Haskell {
        file: PathBuf,
        function: String,
        include: Vec<PathBuf>,
    },
    /// `function` is empty where there are tactics, or if the file has only one player.
    Python {
        file: PathBuf,
        function: String,
        interpreter: String,
    },
    /// No player, but a game of the user's own.
    Referee(Engine),
    /// A player in such a game. `code` is its file and function, if it has any.
    Seated {
        referee: Arc<Program>,
        name: String,
        code: Option<(PathBuf, String)>,
    },
}

/// Which of its own tactics a program is to play, and with what values.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variant {
    /// The tactics as the config writes them, if it gives the program any.
    pub tactics: Option<Vec<String>>,
    pub params: Settings,
    /// A bit for each of its branches that is switched off.
    pub off: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Where relative paths start: the config's folder, or that of a submission's home.
    pub folder: PathBuf,
    pub home: Option<Arc<Home>>,
    pub timeout_ms: u64,
    pub memory_mb: Option<u64>,
    /// How many requests it may be sent before it has answered the first.
    pub in_flight: usize,
    /// Whether the config leaves it to pegout to find out if it may be asked about many games at once.
    pub is_in_flight_open: bool,
    /// The real paths of what is pegout's own: the config's notes, the cache and our output.
    pub ignored: Arc<[PathBuf]>,
    /// More files, or folders of them, that define the bot.
    pub files: Vec<PathBuf>,
    /// All its own tactics, and its parameters at their defaults.
    pub whole: Variant,
    /// Where it runs, from `folder`. In a roster, `{}` stands for each file's own folder.
    pub dir: Option<PathBuf>,
    /// Whether Haskell that differs only in its comments is the same player.
    pub ignores_comments: bool,
    /// The features that each legal move of a request comes with.
    pub features: Vec<&'static str>,
    /// The branches that the config names, if it names any.
    pub branches: Option<Vec<Wanted>>,
    /// The names of the branches that it has been found to fail without.
    pub needed: BTreeSet<String>,
}

impl Options {
    fn has_branches(&self) -> bool {
        self.whole.tactics.is_none() && self.branches.as_ref().is_none_or(|all| !all.is_empty())
    }
    /// The way back to `folder` from where it runs.
    fn way_out_of_dir(&self) -> PathBuf {
        let parts = self.dir.iter().flat_map(|dir| dir.iter()).filter(|part| *part != ".");
        parts.map(|_| "..").collect()
    }

    fn walls(&self) -> Option<&walls::Walls> {
        self.home.as_ref()?.walls.as_deref()
    }

    fn working_folder(&self) -> PathBuf {
        self.folder.join(self.dir.as_deref().unwrap_or("".as_ref()))
    }
}

/// An outside player, which any number of threads can each run a process of.
#[derive(Debug)]
pub(crate) struct Program {
    source: Source,
    kind: Kind,
    options: Options,
    branches: Vec<Branch>,
    fingerprint: OnceLock<([u8; 32], Vec<files::Watched>)>,
    executable: OnceLock<Result<PathBuf, StartError>>,
    /// Once the program has answered, a failure to start again is an ordinary fault.
    has_answered: AtomicBool,
    /// Once a Haskell player has failed, it sends each answer at once, to show where it fails next.
    has_failed: AtomicBool,
    /// Whether it has answered with a move that an earlier step had ruled out.
    was_overruled: AtomicBool,
    remembers: OnceLock<bool>,
    start_up: start_up::StartUp,
    log: OnceLock<Arc<Log>>,
}

#[derive(Debug)]
enum Kind {
    Command(Vec<String>),
    Haskell(haskell::Player),
    Python(python::Player),
    Referee(Engine),
    Seated(referee::Seated),
}

impl Kind {
    fn reading(&self) -> Option<&branches::Reading> {
        match self {
            Self::Haskell(player) => Some(&player.reading),
            _ => self.outline().map(|it| &it.reading),
        }
    }

    fn outline(&self) -> Option<&python::Outline> {
        match self {
            Self::Python(player) => player.outline.as_ref().ok(),
            Self::Seated(seated) => seated.code.as_ref()?.outline.as_ref().ok(),
            _ => None,
        }
    }

    /// The user's own command, if that is what runs.
    fn command(&self) -> Option<&[String]> {
        match self {
            Self::Command(words) | Self::Referee(Engine::Command(words)) => Some(words),
            Self::Seated(seated) => seated.referee.kind.command(),
            _ => None,
        }
    }
}

impl Program {
    /// Checks that the source is all there. It runs none of the user's code.
    pub fn new(source: Source, mut options: Options) -> Result<Self, String> {
        options.folder = absolute(&options.folder)?;
        check_listed(&options.folder, &options.files)?;
        if let Some(dir) = options.dir.as_ref().filter(|_| !options.working_folder().is_dir()) {
            return Err(format!("`dir` is {}, which is not a folder", dir.display()));
        }
        let kind = match source.clone() {
            Source::Command(words) => Kind::Command(command::checked(words)?),
            Source::Haskell { file, function, include } => {
                Kind::Haskell(haskell::Player::read(&options, &file, &function, &include)?)
            }
            Source::Python { file, function, interpreter } => {
                Kind::Python(python::Player::read(&options, &file, &function, &interpreter)?)
            }
            Source::Referee(engine) => Kind::Referee(engine.checked(&options.folder)?),
            Source::Seated { referee, name, code } => {
                Kind::Seated(referee::Seated::read(&options, referee, name, code)?)
            }
        };
        let branches = match kind.reading().filter(|_| options.has_branches()) {
            Some(reading) => reading.branches(options.branches.as_deref(), &options.needed)?,
            None => Vec::new(),
        };
        Ok(Self {
            source,
            kind,
            options,
            branches,
            has_failed: AtomicBool::new(false),
            was_overruled: AtomicBool::new(false),
            remembers: OnceLock::new(),
            fingerprint: OnceLock::new(),
            executable: OnceLock::new(),
            has_answered: AtomicBool::new(false),
            start_up: start_up::StartUp::default(),
            log: OnceLock::new(),
        })
    }

    /// The same code with other tactics and parameters, and with another program's features too.
    pub fn joined_with(&self, other: &Self, whole: Variant) -> Result<Self, String> {
        let features =
            BTreeSet::from_iter([self, other].iter().flat_map(|it| it.options.features.clone()));
        Self::new(
            self.source.clone(),
            Options { whole, features: features.into_iter().collect(), ..self.options.clone() },
        )
    }

    /// Keeps the standard error of the processes that start from now on.
    pub fn keep_log(&self, log: Log) {
        match &self.kind {
            Kind::Seated(seated) => seated.referee.keep_log(log),
            _ => _ = self.log.get_or_init(|| Arc::new(log)),
        }
    }

    /// The submission that it belongs to, if it is a roster's.
    pub fn home(&self) -> Option<&Arc<Home>> {
        self.options.home.as_ref()
    }

    pub fn is_confined(&self) -> bool {
        self.options.walls().is_some()
    }

    /// One line for reports.
    pub fn describe(&self) -> String {
        match &self.kind {
            Kind::Command(words) => command_line(words),
            Kind::Haskell(player) => player.describe(),
            Kind::Python(player) => player.describe(),
            Kind::Referee(engine) => engine.describe(),
            Kind::Seated(seated) => {
                seated.code.as_ref().map_or_else(|| seated.referee.describe(), |it| it.describe())
            }
        }
    }

    /// Compiles a Haskell player, or finds a command. The error is the reason to show the user.
    pub fn prepare(&self) -> Result<(), StartError> {
        self.executable().map(drop)
    }

    /// All its own tactics, and its parameters at their defaults.
    pub fn whole(&self) -> &Variant {
        &self.options.whole
    }

    /// For a Haskell player whose types are there, the generation of its board.
    pub fn generation(&self) -> Option<Generation> {
        self.haskell()?.generation()
    }

    /// The conditions that can be switched off, in the order of its files. It has none beside tactics.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// Whether it has been compiled with no switches, since GHC refused them.
    pub fn lacks_switches(&self) -> bool {
        self.haskell().is_some_and(haskell::Player::lacks_switches)
    }

    /// The lists of tactics that its code may be made from, the likeliest first.
    pub fn lists(&self) -> Vec<TacticList> {
        match &self.kind {
            Kind::Haskell(player) => player.lists(),
            other => other.outline().map(python::Outline::lists).unwrap_or_default(),
        }
    }

    /// The numbers that a Haskell player passes to a helper.
    pub fn numbers(&self) -> Option<Numbers> {
        self.haskell()?.numbers()
    }

    /// What its code says of one of its tactics, in a comment or a docstring.
    pub fn describe_tactic(&self, code: &str) -> Option<String> {
        self.kind.reading()?.describe_function(first_word(code))
    }

    pub fn describe_line(&self, line: (usize, usize)) -> Option<String> {
        self.kind.reading()?.describe_line(line)
    }

    pub fn is_command(&self) -> bool {
        self.kind.command().is_some()
    }

    pub fn is_haskell(&self) -> bool {
        self.haskell().is_some()
    }

    /// Whether the program is to see each game from start to end, and one request at a time.
    pub fn takes_turns_in_order(&self) -> bool {
        self.options.in_flight == 1 || self.may_remember() && self.remembers.get() != Some(&false)
    }

    fn may_remember(&self) -> bool {
        self.options.is_in_flight_open && self.haskell().is_none_or(|player| !player.is_pure)
    }

    /// Whether only a check of its memory stands between it and many games at once.
    pub fn awaits_memory_check(&self) -> bool {
        self.options.in_flight > 1 && self.may_remember() && self.remembers.get().is_none()
    }

    /// Takes note of what such a check found. Code that keeps state is taken to remember anyway.
    pub fn set_remembers(&self, was_seen: bool) {
        let keeps_state = match &self.kind {
            Kind::Haskell(player) => player.keeps_state,
            other => other.outline().is_some_and(|it| it.keeps_state),
        };
        self.remembers.get_or_init(|| was_seen || keeps_state);
    }

    /// Whether its answers are known to depend on what it was asked before.
    pub fn remembers(&self) -> bool {
        self.takes_turns_in_order() && self.remembers.get() == Some(&true)
    }

    /// Whether it is a Haskell player whose answers can depend on nothing but their requests.
    pub fn is_pure(&self) -> bool {
        self.haskell().is_some_and(|player| player.is_pure)
    }

    /// Whether it is known to give a single move without being shown which it may choose among.
    pub fn ignores_candidates(&self) -> bool {
        self.haskell().is_some_and(haskell::Player::gives_one_move)
    }

    /// Whether luck has had to replace a move of its, since this was last asked.
    pub fn take_overruled(&self) -> bool {
        self.was_overruled.swap(false, Relaxed) && !self.ignores_candidates()
    }

    /// The Haskell adapter learns the variants once, from these, and any other bot with each request.
    fn arguments(&self, variants: &[Variant], cached: u64) -> Vec<String> {
        match &self.kind {
            Kind::Command(words) => words[1..].to_vec(),
            Kind::Haskell(player) => player.arguments(variants, &self.branches, cached),
            Kind::Python(player) => player.arguments(&self.options, &self.branches, cached),
            Kind::Referee(engine) => engine.arguments(),
            Kind::Seated(seated) => seated.engine().arguments(),
        }
    }

    fn haskell(&self) -> Option<&haskell::Player> {
        let Kind::Haskell(player) = &self.kind else { return None };
        Some(player)
    }

    fn executable(&self) -> Result<&PathBuf, StartError> {
        let found = self.executable.get_or_init(|| {
            // The fingerprint is taken now, before the program can change any of its files.
            self.fingerprint();
            os::allow_many_files();
            if self.options.memory_mb.is_some() {
                memory::check_support()?;
            }
            match &self.kind {
                Kind::Command(words) => Ok(command::find(&self.options.working_folder(), words)?),
                Kind::Haskell(player) => player.compile(&self.options, &self.branches),
                Kind::Python(player) => player.executable(&self.options.folder),
                Kind::Referee(engine) => engine.executable(&self.options),
                Kind::Seated(referee::Seated { code: Some(code), .. }) => {
                    code.executable(&self.options.folder)
                }
                Kind::Seated(seated) => seated.referee.executable().cloned(),
            }
        });
        found.as_ref().map_err(StartError::clone)
    }
}

fn check_listed(folder: &Path, files: &[PathBuf]) -> Result<(), String> {
    let missing = files.iter().find(|file| !folder.join(file).exists());
    missing.map_or(Ok(()), |file| {
        Err(format!("`files` lists {}, which doesn't exist", file.display()))
    })
}

/// Does a job for each of a class's submissions. Most such jobs wait for GHC or Python.
pub(crate) fn on_all_cores<'a, T: Sync, R: Send>(
    items: &'a [T],
    job: impl Fn(&'a T) -> R + Sync,
) -> Result<Vec<R>, String> {
    let (pool, stop) =
        (thread_pool(None, items.len()).map_err(|cause| cause.to_string())?, Stop::current());
    Ok(pool.install(|| items.par_iter().map(|item| stop.applied_to(|| job(item))).collect()))
}

/// The empty path, which is the folder of a bare file name, means the current one.
fn absolute(folder: &Path) -> Result<PathBuf, String> {
    std::path::absolute(Path::new(".").join(folder))
        .map_err(|cause| format!("cannot find the current folder: {cause}"))
}
