//! Haskell players of type `DomsPlayer`, made into programs without a change to their files.

mod adapter;
mod call;
mod candidates;
mod conditions;
mod decision;
mod ghc;
mod ghc_errors;
mod lex;
mod module;
mod outline;
mod parse;
mod parts;
mod submission;
mod syntax;
mod types;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub use adapter::Generation;
pub use call::{first_word, holes};
pub use ghc::cache;
#[cfg(test)]
pub(super) use module::{Additions, Module};
pub use submission::{Definition, PassedOver, Why};
pub(super) use submission::{find_players, folders_to_search, lent_modules};

use itertools::Itertools;

use self::call::Call;
use self::conditions::Code;
use super::branches::{self, Branch, Reading};
use super::files::{self, Digest};
use super::{Numbers, Options, StartError, TacticList, Variant};

/// The game whose protocol the adapter speaks.
pub const GAME: &str = "fives-and-threes";
/// The module that courses hand out. It often comes with example players.
const TYPES: &str = "DomsMatch";
/// Without this, GHC would lift a switch out of its function, and look at it only once.
const SWITCH_FLAGS: &str = "-fno-full-laziness";
/// Parts of the names with which a player reaches beyond its arguments, and of those that keep state.
const EFFECTS: [&str; 7] =
    ["IO", "File", "Directory", "Env", "getStdGen", "newStdGen", "StdRandom"];
const VARIABLES: [&str; 3] = ["IORef", "MVar", "TVar"];
/// A longer expression is left out of reports, which then name only its file.
const LONGEST_DESCRIPTION: usize = 120;

#[derive(Debug)]
pub struct Player {
    /// The player's own file comes first.
    modules: Vec<module::Module>,
    call: Call,
    pub reading: Reading,
    /// Whether it can neither read a file nor keep anything, and whether it may have a variable to keep it in.
    pub is_pure: bool,
    pub keeps_state: bool,
    /// The branches of all the file's players, which share one program.
    switched: BTreeSet<usize>,
    /// Whether GHC took the file only as it is.
    lacks_switches: AtomicBool,
}

impl Player {
    pub fn read(
        options @ Options { folder, whole, .. }: &Options,
        file: &Path,
        function: &str,
        include: &[PathBuf],
    ) -> Result<Self, String> {
        check_include(folder, include)?;
        let own = module::Module::read(folder, file)?;
        if function.trim().is_empty() {
            let players = own.outline.declared_players().join(", ");
            let hint = if players.is_empty() { "" } else { &format!("; the file has {players}") };
            return Err(format!("`function` must name a player in {}{hint}", file.display()));
        }
        let modules = own.with_imports(folder, include)?;
        let declared = modules[0].outline.declared_players().collect_vec();
        if whole.tactics.is_some() && declared.contains(&function.trim()) {
            return Err(format!(
                "`{function}` is already a player and takes no list of tactics, so it can't be `combine`; \
                 to test its branches, name it as `function`, with no `tactics`"
            ));
        }
        let others = if options.has_branches() { &declared[..] } else { &[] };
        let code = Code::new(&modules, &[&[function], others].concat());
        let (reading, switched) = (code.reading(), code.deciding(1..=others.len()).concat());
        let (call, switched) = (Call::new(function, whole), switched.into_iter().collect());
        let everything =
            [function].into_iter().chain(whole.tactics.iter().flatten().map(String::as_str));
        let mentioned =
            everything.flat_map(lex::tokens).filter_map(|it| it.text.rsplit('.').next());
        let used = module::dependencies(&modules.iter().collect_vec(), mentioned.collect());
        let uses =
            |words: &[&str]| used.iter().any(|name| words.iter().any(|word| name.contains(word)));
        let (is_pure, keeps_state) = (!uses(&EFFECTS), uses(&["PerformIO"]) && uses(&VARIABLES));
        Ok(Self {
            modules,
            call,
            reading,
            is_pure,
            keeps_state,
            switched,
            lacks_switches: AtomicBool::new(false),
        })
    }

    pub fn describe(&self) -> String {
        let function = self.call.function.split_whitespace().join(" ");
        let file = files::shown(&self.modules[0].path);
        if function.len() > LONGEST_DESCRIPTION { file } else { format!("{function} in {file}") }
    }

    pub fn add_to(&self, digest: &mut Digest, options: &Options) {
        digest.path(&self.modules[0].path);
        digest.text(&self.call.function);
        for module::Module { path, code, .. } in &self.modules {
            let meaning = options.ignores_comments.then(|| lex::without_comments(code)).flatten();
            digest.text(meaning.as_ref().unwrap_or(code));
            digest.watch(options.folder.join(path));
        }
    }

    pub fn generation(&self) -> Option<Generation> {
        Generation::of(&self.modules)
    }

    /// Whether a signature shows that it gives one move, and not those that it would keep.
    pub fn gives_one_move(&self) -> bool {
        let (name, scope) = (first_word(&self.call.function), types::Scope::of(&self.modules));
        let mut signatures = self.modules.iter().flat_map(|module| &module.outline.signatures);
        let shape =
            signatures.find(|(known, _)| known == name).and_then(|(_, words)| scope.shape(words));
        !self.call.function.starts_with('\\') && shape.is_some_and(|shape| !shape.may_abstain)
    }

    pub fn lists(&self) -> Vec<TacticList> {
        parts::lists(&Code::new(&self.modules, &[&self.call.function]))
    }

    pub fn numbers(&self) -> Option<Numbers> {
        parts::numbers(&Code::new(&self.modules, &[&self.call.function]))
    }

    pub fn lacks_switches(&self) -> bool {
        self.lacks_switches.load(Relaxed)
    }

    pub fn compile(&self, options: &Options, branches: &[Branch]) -> Result<PathBuf, StartError> {
        let own = branches.iter().flat_map(Branch::numbers);
        let switched: BTreeSet<_> = self.switched.iter().copied().chain(own).collect();
        match self.build(options, &switched) {
            // GHC's words on the plain copy quote none of our code.
            Err(StartError::Program(_)) if !switched.is_empty() => {
                self.lacks_switches.store(true, Relaxed);
                self.build(options, &BTreeSet::new())
            }
            built => built,
        }
    }

    fn build(&self, options: &Options, switched: &BTreeSet<usize>) -> Result<PathBuf, StartError> {
        let (calls, all) = (self.calls(), &self.reading.conditions);
        let declarations = calls.iter().enumerate().flat_map(|(index, call)| call.declare(index));
        let additions = |file| {
            let own = switched.iter().filter(|&&number| all[number].file == file);
            module::Additions {
                flags: if switched.is_empty() { "" } else { SWITCH_FLAGS },
                declarations: (file == 0).then(|| declarations.clone().collect()),
                switches: own
                    .flat_map(|&number| conditions::switch(number, &all[number]))
                    .collect(),
            }
        };
        let mut sources = adapter::sources(&self.modules, calls.len(), all.len())?;
        sources.extend(module::copies(&self.modules, additions));
        ghc::build(options, &self.modules[0].path, &sources)
    }

    /// What tells the compiled program which player it is to be, and the variants of that. `cached`
    /// has those of the branches that are off which a process may work out only once.
    pub fn arguments(&self, variants: &[Variant], branches: &[Branch], cached: u64) -> Vec<String> {
        let index = self.calls().iter().take_while(|&call| *call != self.call).count();
        let switches = format!("{:?}", branches::switches(branches).collect_vec());
        let variants = variants.iter().map(|variant| self.call.argument(variant));
        [cached.to_string(), index.to_string(), switches].into_iter().chain(variants).collect()
    }

    /// One program holds every player that the file declares, and this one.
    fn calls(&self) -> Vec<Call> {
        let declared = self.modules[0].outline.declared_players();
        let mut calls: Vec<_> = declared.map(|name| Call::new(name, &Variant::default())).collect();
        if !calls.contains(&self.call) {
            calls.push(self.call.clone());
        }
        calls
    }
}

pub fn check_include(folder: &Path, include: &[PathBuf]) -> Result<(), String> {
    match include.iter().find(|dir| !folder.join(dir).is_dir()) {
        Some(dir) => Err(format!("`include` lists {}, which is not a folder", dir.display())),
        None => Ok(()),
    }
}
