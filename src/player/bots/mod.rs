//! Players that are other programs.

mod command;
mod files;
mod group;
mod haskell;
mod memory;
#[cfg_attr(not(unix), path = "os/other.rs")]
#[cfg_attr(unix, path = "os/unix.rs")]
mod os;
mod process;
mod roster;
mod tactic;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub(crate) use group::kill_all;
pub(crate) use haskell::GAME as HASKELL_GAME;
pub(crate) use roster::{Entrant, Pattern, roster};

use crate::base::showing::command_line;
use crate::engine::{BatchTactic, Game, Wire};

/// What a program is made from. Paths are as the config wrote them.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Command(Vec<String>),
    Haskell { file: PathBuf, function: String, include: Vec<PathBuf> },
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// The config's folder: where programs run, and where relative paths start.
    pub folder: PathBuf,
    pub timeout_ms: u64,
    pub memory_mb: Option<u64>,
    /// More files, or folders of them, that define the bot.
    pub files: Vec<PathBuf>,
}

/// An outside player, which any number of threads can each run a process of.
#[derive(Debug)]
pub(crate) struct Program {
    kind: Kind,
    options: Options,
    fingerprint: OnceLock<[u8; 32]>,
    launch: OnceLock<Result<Launch, String>>,
    /// Once it has, a failure to start again is an ordinary fault.
    has_answered: AtomicBool,
}

#[derive(Debug)]
enum Kind {
    Command(Vec<String>),
    Haskell(haskell::Player),
}

/// What to execute.
#[derive(Debug)]
struct Launch {
    executable: PathBuf,
    arguments: Vec<String>,
}

impl Program {
    /// Checks that the source is all there. It runs nothing.
    pub fn new(source: Source, mut options: Options) -> Result<Self, String> {
        options.folder = absolute(&options.folder)?;
        if let Some(file) = options.files.iter().find(|file| !options.folder.join(file).exists()) {
            return Err(format!("`files` lists {}, which doesn't exist", file.display()));
        }
        let kind = match source {
            Source::Command(words) => Kind::Command(command::checked(words)?),
            Source::Haskell { file, function, include } => {
                Kind::Haskell(haskell::Player::read(&options.folder, &file, &function, &include)?)
            }
        };
        Ok(Self {
            kind,
            options,
            fingerprint: OnceLock::new(),
            launch: OnceLock::new(),
            has_answered: AtomicBool::new(false),
        })
    }

    /// A hash of all that decides how it plays, which is the same on another machine.
    pub fn fingerprint(&self) -> [u8; 32] {
        *self.fingerprint.get_or_init(|| {
            let Options { folder, timeout_ms, memory_mb, files } = &self.options;
            let mut digest = files::Digest::default();
            digest.text(&format!("{timeout_ms} ms, {} MB", memory_mb.unwrap_or(0)));
            match &self.kind {
                Kind::Command(words) => digest.command(folder, words),
                Kind::Haskell(player) => player.add_to(&mut digest),
            }
            files.iter().for_each(|file| digest.listed(&folder.join(file)));
            digest.finish()
        })
    }

    /// One line for reports.
    pub fn describe(&self) -> String {
        match &self.kind {
            Kind::Command(words) => command_line(words),
            Kind::Haskell(player) => player.describe(),
        }
    }

    /// Compiles a Haskell player, or finds a command. The error is the reason to show the user.
    pub fn prepare(&self) -> Result<(), String> {
        self.launch().map(drop)
    }

    /// A tactic with a process of its own, which starts on first use and ends with it.
    pub fn tactic<G: Game>(self: &Arc<Self>, wire: Wire<G>) -> Box<dyn BatchTactic<G>> {
        Box::new(tactic::Bot::new(Arc::clone(self), wire))
    }

    fn launch(&self) -> Result<&Launch, String> {
        let launch = self.launch.get_or_init(|| {
            // Taken now, before the program can change any of its files.
            self.fingerprint();
            os::check_support()?;
            if self.options.memory_mb.is_some() {
                memory::check_support()?;
            }
            match &self.kind {
                Kind::Command(words) => command::find(&self.options.folder, words),
                Kind::Haskell(player) => player.compile(&self.options.folder),
            }
        });
        launch.as_ref().map_err(String::clone)
    }
}

/// The empty path, which is the folder of a bare file name, means the current one.
fn absolute(folder: &Path) -> Result<PathBuf, String> {
    std::path::absolute(Path::new(".").join(folder))
        .map_err(|cause| format!("cannot find the current folder: {cause}"))
}
