//! Plain Python functions, made into programs without a change to their files.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::branches::{self, Branch, Reading};
use super::files::{self, Digest};
use super::home::without_folder;
use super::{ListedTactic, Options, StartError, TacticList, command};
use crate::base::escape::{printable, with_slashes};
use crate::base::names;

pub const USUAL_INTERPRETER: &str = "python3";
/// The scripts that read a file, and that play it. The second narrows moves as the package does.
const OUTLINE: [&str; 2] = [include_str!("decision.py"), include_str!("outline.py")];
const HOST: [&str; 4] = [
    include_str!("../../../python/pegout/bot.py"),
    include_str!("../../../python/pegout/_referee/signatures.py"),
    include_str!("../../../python/pegout/_referee/switches.py"),
    include_str!("host.py"),
];
/// Runs as one the arguments that start with a docstring, which are our scripts.
/// A user's `random.py` in the working folder must not be imported by them.
const LOADER: &str = "import sys; sys.path = [p for p in sys.path if p]; \
    [exec(compile(sys.argv.pop(1), '<pegout>', 'exec'), globals()) \
    for script in sys.argv[1:] if script.startswith(3 * chr(34))]";

#[derive(Debug)]
pub struct Player {
    interpreter: String,
    /// From the config's folder.
    file: PathBuf,
    /// None if it is a list of tactics.
    function: Option<String>,
    /// A file that can't be read is a player that can't start, and so may be left out.
    pub outline: Result<Outline, StartError>,
}

/// What `outline.py` finds.
#[derive(Debug, Deserialize)]
pub struct Outline {
    pub reading: Reading,
    /// Every name that the file defines or imports at its top level; none if it imports `*`.
    names: Option<Vec<String>>,
    /// The functions that could be players, and that no other such function uses.
    pub players: Vec<String>,
    /// Each list of two or more functions that could be tactics.
    lists: Vec<Vec<String>>,
    /// The keys that its code may look up, among which are the features that it needs.
    pub strings: Vec<String>,
    /// Whether a function changes something that outlives its call.
    pub keeps_state: bool,
}

impl Outline {
    /// Has Python parse a file, which runs none of it.
    pub fn read(
        folder: &Path,
        interpreter: &str,
        file: &Path,
        function: &str,
    ) -> Result<Self, StartError> {
        let executable = command::find(folder, &[interpreter.into()])?;
        let mut command = Command::new(executable);
        command.args(["-c", LOADER]).args(OUTLINE).arg(folder.join(file)).arg(function);
        let output = command.current_dir(folder).stdin(Stdio::null()).output();
        let output = output.map_err(|cause| {
            StartError::of(&cause, format!("cannot run `{interpreter}`: {cause}"))
        })?;
        if !output.status.success() {
            let said = printable(&without_folder(&String::from_utf8_lossy(&output.stderr), folder));
            return Err(format!("Python can't read {}\n{}", file.display(), said.trim_end()).into());
        }
        // Only the last line is ours, since Python's own start-up files may print too.
        let answer = output.stdout.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        let outline = serde_json::from_slice(answer.unwrap_or_default());
        Ok(outline
            .map_err(|cause| format!("`{interpreter}` didn't answer as Python would: {cause}"))?)
    }

    pub fn lists(&self) -> Vec<TacticList> {
        let tactic = |name: &String| ListedTactic { code: name.clone(), line: None };
        let list = |names: &Vec<String>| TacticList {
            combine: String::new(),
            tactics: names.iter().map(tactic).collect(),
        };
        self.lists.iter().map(list).collect()
    }

    fn check_defines(&self, file: &Path, name: &str) -> Result<(), String> {
        let first = name.split('.').next().unwrap_or(name);
        if self.names.as_ref().is_none_or(|all| all.iter().any(|known| known == first)) {
            return Ok(());
        }
        let own = self.reading.functions.iter().filter(|function| function.file == 0);
        let hint = names::hint(name, own.map(|function| function.name.as_str()));
        Err(format!("{} has no function `{name}`; {hint}", file.display()))
    }
}

pub fn check_exists(folder: &Path, file: &Path) -> Result<(), String> {
    let why = "there is no such file, starting from the config's folder";
    if folder.join(file).is_file() {
        Ok(())
    } else {
        Err(format!("cannot read {}: {why}", file.display()))
    }
}

impl Player {
    /// Without a `function` or tactics, it is the file's only player.
    pub fn read(
        options: &Options,
        file: &Path,
        function: &str,
        interpreter: &str,
    ) -> Result<Self, String> {
        let Options { folder, whole, .. } = options;
        check_exists(folder, file)?;
        let outline = Outline::read(folder, interpreter, file, function);
        let mut function = whole.tactics.is_none().then(|| function.to_owned());
        if let Ok(outline) = &outline {
            if let Some(unnamed) = function.as_mut().filter(|name| name.is_empty()) {
                *unnamed = outline.players.iter().exactly_one().cloned().map_err(|mut all| {
                    let hint = Some(all.join(", "))
                        .filter(|it| !it.is_empty())
                        .map(|it| format!("; the file has {it}"));
                    format!(
                        "`function` must name a player in {}{}",
                        file.display(),
                        hint.unwrap_or_default()
                    )
                })?;
            }
            let mut wanted = function.iter().chain(whole.tactics.iter().flatten());
            wanted.try_for_each(|name| outline.check_defines(file, name))?;
        }
        Ok(Self { interpreter: interpreter.into(), file: file.into(), function, outline })
    }

    pub fn describe(&self) -> String {
        let function = self.function.iter().map(|name| format!("{name} in "));
        function.chain([files::shown(&self.file)]).collect()
    }

    pub fn add_to(&self, digest: &mut Digest, Options { folder, .. }: &Options) {
        digest.text(&json!(["python", self.function]).to_string());
        digest.command(folder, &[self.interpreter.clone(), with_slashes(&self.file)]);
    }

    pub fn executable(&self, folder: &Path) -> Result<PathBuf, StartError> {
        self.outline.as_ref().map_err(StartError::clone)?;
        Ok(command::find(folder, std::slice::from_ref(&self.interpreter))?)
    }

    /// Where its file, its function and its branches are, as the script that plays it is told.
    pub fn locate(&self, options: &Options, branches: &[Branch]) -> [(&'static str, Json); 3] {
        let switch = |(number, index): (usize, usize)| {
            let Reading { conditions, files, .. } = &self.outline.as_ref().ok()?.reading;
            let found = &conditions[number];
            Some(json!([files[found.file].name, found.span, 1_u64 << index]))
        };
        let switches = branches::switches(branches).filter_map(switch).collect_vec();
        // A submission runs in another copy of its folder.
        let folder =
            if options.home.is_some() { &options.way_out_of_dir() } else { &options.folder };
        let file = folder.join(&self.file);
        [
            ("file", json!(file.to_string_lossy())),
            ("function", json!(self.function)),
            ("switches", json!(switches)),
        ]
    }

    /// `cached` has those of the branches that are off which a process may work out only once.
    pub fn arguments(&self, options: &Options, branches: &[Branch], cached: u64) -> Vec<String> {
        let player: Json =
            self.locate(options, branches).into_iter().chain([("off", json!(cached))]).collect();
        ["-c", LOADER]
            .into_iter()
            .chain(HOST)
            .map(String::from)
            .chain([player.to_string()])
            .collect()
    }
}
