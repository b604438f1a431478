//! Haskell players of type `DomsPlayer`, made into programs without a change to their files.

mod adapter;
mod call;
mod candidates;
mod ghc;
mod ghc_errors;
mod lex;
mod module;
mod outline;
mod submission;
mod types;

use std::path::{Path, PathBuf};

pub use adapter::Generation;
pub use call::{first_word, holes};
#[cfg(test)]
pub(super) use module::Module;
pub(super) use submission::{Findings, find_players};
pub use submission::{PassedOver, Why};

use itertools::Itertools;

use self::call::Call;
use super::files::Digest;
use super::{Options, StartError, Variant};

/// The game whose protocol the adapter speaks.
pub const GAME: &str = "fives-and-threes";
/// The module that courses hand out. It often comes with example players.
const TYPES: &str = "DomsMatch";

#[derive(Debug)]
pub struct Player {
    /// The player's own file comes first.
    modules: Vec<module::Module>,
    call: Call,
}

impl Player {
    pub fn read(
        Options { folder, whole, .. }: &Options,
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
        Ok(Self { modules: own.with_imports(folder, include)?, call: Call::new(function, whole) })
    }

    pub fn describe(&self) -> String {
        let function = self.call.function.split_whitespace().join(" ");
        format!("{function} in {}", self.modules[0].path.display())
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

    pub fn parts_as_written(&self) -> Option<(String, Vec<String>)> {
        let function = &self.call.function;
        let mut clauses = self.modules[0].clauses(function);
        let body = clauses.next().and_then(|clause| Some(clause.split_once('=')?.1));
        call::split_list(body.unwrap_or(function))
    }

    pub fn compile(&self, folder: &Path) -> Result<PathBuf, StartError> {
        let (own, calls) = (&self.modules[0], self.calls());
        let declarations = calls.iter().enumerate().flat_map(|(index, call)| call.declare(index));
        let mut sources = vec![adapter::source(&self.modules, calls.len())?];
        sources.extend(module::copies(&self.modules, "", &declarations.collect_vec()));
        ghc::build(folder, &own.path, &sources)
    }

    /// What tells the compiled program which player it is to be, and the variants of that.
    pub fn arguments(&self, variants: &[Variant]) -> Vec<String> {
        let index = self.calls().iter().take_while(|&call| *call != self.call).count();
        let variants = variants.iter().map(|variant| self.call.argument(variant));
        [index.to_string()].into_iter().chain(variants).collect()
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
