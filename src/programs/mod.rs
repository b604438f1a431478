//! Players that are other programs.

mod command;
mod failure;
mod files;
mod folders;
mod haskell;
mod idle;
mod log;
mod machine;
mod memory;
mod os;
mod process;
mod requests;
mod roster;
mod start_up;
mod tactic;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub(crate) use command::executable;
pub(crate) use haskell::{GAME as HASKELL_GAME, Generation, PassedOver, Why, first_word, holes};
pub(crate) use idle::Idle;
pub(crate) use log::Log;
pub(crate) use os::{Group, kill_all};
pub(crate) use roster::{Class, Entrant, Pattern, roster};

use self::machine::Shortage;
use crate::base::escape::command_line;
use crate::engine::{BatchTactic, Game, Settings, Wire};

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
}

/// Which of its own tactics a program is to play, and with what values.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variant {
    /// The tactics as the config writes them, if it gives the program any.
    pub tactics: Option<Vec<String>>,
    pub params: Settings,
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// The config's folder, where relative paths start.
    pub folder: PathBuf,
    pub timeout_ms: u64,
    pub memory_mb: Option<u64>,
    /// How many requests it may be sent before it has answered the first.
    pub in_flight: usize,
    /// More files, or folders of them, that define the bot.
    pub files: Vec<PathBuf>,
    /// All its own tactics, and its parameters at their defaults.
    pub whole: Variant,
    /// Where it runs, from `folder`. In a roster, `{}` stands for each file's own folder.
    pub dir: Option<PathBuf>,
    /// Whether Haskell that differs only in its comments is the same player.
    pub ignores_comments: bool,
}

impl Options {
    fn working_folder(&self) -> PathBuf {
        self.folder.join(self.dir.as_deref().unwrap_or("".as_ref()))
    }
}

/// An outside player, which any number of threads can each run a process of.
#[derive(Debug)]
pub(crate) struct Program {
    kind: Kind,
    options: Options,
    fingerprint: OnceLock<([u8; 32], Vec<files::Watched>)>,
    executable: OnceLock<Result<PathBuf, StartError>>,
    /// Once the program has answered, a failure to start again is an ordinary fault.
    has_answered: AtomicBool,
    start_up: start_up::StartUp,
    log: OnceLock<Arc<Log>>,
}

#[derive(Debug)]
enum Kind {
    Command(Vec<String>),
    Haskell(haskell::Player),
}

impl Program {
    /// Checks that the source is all there. It runs nothing.
    pub fn new(source: Source, mut options: Options) -> Result<Self, String> {
        options.folder = absolute(&options.folder)?;
        if let Some(file) = options.files.iter().find(|file| !options.folder.join(file).exists()) {
            return Err(format!("`files` lists {}, which doesn't exist", file.display()));
        }
        if let Some(dir) = options.dir.as_ref().filter(|_| !options.working_folder().is_dir()) {
            return Err(format!("`dir` is {}, which is not a folder", dir.display()));
        }
        let kind = match source {
            Source::Command(words) => Kind::Command(command::checked(words)?),
            Source::Haskell { file, function, include } => {
                Kind::Haskell(haskell::Player::read(&options, &file, &function, &include)?)
            }
        };
        Ok(Self {
            kind,
            options,
            fingerprint: OnceLock::new(),
            executable: OnceLock::new(),
            has_answered: AtomicBool::new(false),
            start_up: start_up::StartUp::default(),
            log: OnceLock::new(),
        })
    }

    /// A hash of all that decides how it plays, which is the same on another machine.
    pub fn fingerprint(&self) -> [u8; 32] {
        self.fingerprint.get_or_init(|| self.digest()).0
    }

    /// The files in its fingerprint, from the config's folder.
    pub fn watched(&self) -> impl Iterator<Item = &Path> {
        self.watched_files().iter().map(|file| self.relative(&file.path))
    }

    /// A watched file that has been saved since the fingerprint was taken.
    pub fn touched(&self) -> Option<&Path> {
        let file = self.watched_files().iter().find(|file| file.is_touched())?;
        Some(self.relative(&file.path))
    }

    /// A watched file whose edit has changed the fingerprint. Haskell plays on as it was compiled.
    pub fn edited(&self) -> Option<&Path> {
        self.touched().filter(|_| self.digest().0 != self.fingerprint())
    }

    /// Keeps the standard error of the processes that start from now on.
    pub fn keep_log(&self, log: Log) {
        self.log.get_or_init(|| Arc::new(log));
    }

    fn watched_files(&self) -> &[files::Watched] {
        &self.fingerprint.get_or_init(|| self.digest()).1
    }

    fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.options.folder).unwrap_or(path)
    }

    fn digest(&self) -> ([u8; 32], Vec<files::Watched>) {
        let options @ Options { folder, timeout_ms, memory_mb, files, dir, .. } = &self.options;
        let mut digest = files::Digest::default();
        digest.text(&format!("{timeout_ms} ms, {} MB", memory_mb.unwrap_or(0)));
        dir.iter().for_each(|dir| digest.path(dir));
        match &self.kind {
            Kind::Command(words) => digest.command(&options.working_folder(), words),
            Kind::Haskell(player) => player.add_to(&mut digest, options),
        }
        files.iter().for_each(|file| digest.listed(&folder.join(file)));
        digest.finish()
    }

    /// One line for reports.
    pub fn describe(&self) -> String {
        match &self.kind {
            Kind::Command(words) => command_line(words),
            Kind::Haskell(player) => player.describe(),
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

    /// For a Haskell player written as `combine [a, b]`: that function, and those tactics.
    pub fn parts_as_written(&self) -> Option<(String, Vec<String>)> {
        self.haskell()?.parts_as_written()
    }

    pub fn is_haskell(&self) -> bool {
        self.haskell().is_some()
    }

    /// Whether the program is to see one game at a time, and one request.
    pub fn takes_turns_in_order(&self) -> bool {
        self.options.in_flight == 1
    }

    /// A tactic that serves these variants with one process: an idle one, or else one that starts
    /// on first use.
    pub fn tactic<G: Game>(
        self: &Arc<Self>,
        wire: Wire<G>,
        variants: &[Variant],
        idle: &Idle,
    ) -> Box<dyn BatchTactic<G>> {
        // The adapter learns the variants once, from its arguments, and any other bot with each request.
        let arguments = match &self.kind {
            Kind::Command(words) => words[1..].to_vec(),
            Kind::Haskell(player) => player.arguments(variants),
        };
        let requests = requests::Requests::new(wire, variants, self.is_haskell());
        Box::new(tactic::Bot::new(Arc::clone(self), arguments, requests, idle.clone()))
    }

    fn haskell(&self) -> Option<&haskell::Player> {
        match &self.kind {
            Kind::Haskell(player) => Some(player),
            Kind::Command(_) => None,
        }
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
                Kind::Haskell(player) => player.compile(&self.options.folder),
            }
        });
        found.as_ref().map_err(StartError::clone)
    }
}

/// The empty path, which is the folder of a bare file name, means the current one.
fn absolute(folder: &Path) -> Result<PathBuf, String> {
    std::path::absolute(Path::new(".").join(folder))
        .map_err(|cause| format!("cannot find the current folder: {cause}"))
}
