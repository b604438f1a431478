//! Which players a submission enters, and what it passes over.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::candidates::{self, Candidate};
use super::module::{Module, dependencies};
use super::{TYPES, lex};
use crate::base::pool::thread_pool;
use crate::engine::Stop;
use crate::programs::folders::Submission;
use crate::programs::{Source, files};

/// The players found in one submission, and what was passed over.
pub struct Findings {
    pub name: String,
    /// Each player with the suffix that tells it from the others, or the reason that there are none.
    pub players: Result<Vec<(String, Source)>, String>,
    pub passed_over: Vec<PassedOver>,
}

#[derive(Debug)]
pub enum PassedOver {
    /// A definition that could play as `source`. Each missing argument is a `_` there.
    Definition { name: String, signature: String, why: Why, source: Source },
    /// A file that may hold a player that we can't see, with a sentence about it.
    File(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    TakesArguments,
    /// Another player uses it, and its signature doesn't say `DomsPlayer`.
    Helper,
    /// It gives a list of moves or a `Maybe` move, and nothing uses it.
    MayAbstain,
    /// It is in DomsMatch, and a file that imports that has players.
    Example,
}

/// A submission's files, read.
struct Sources<'a> {
    submission: &'a Submission,
    modules: Vec<Module>,
    unreadable: Vec<String>,
    /// Where its imports are sought: its own folders, then the roster's.
    include: Vec<PathBuf>,
}

/// With a `function`, that is each submission's player. Without, they are found by their types.
pub fn find_players(
    folder: &Path,
    submissions: &[Submission],
    function: Option<&str>,
    include: &[PathBuf],
) -> Result<Vec<Findings>, String> {
    let all: Vec<_> = submissions.iter().map(|it| Sources::read(it, folder, include)).collect();
    let search = |sources: &Sources<'_>| match function {
        Some(function) => sources.by_function(function),
        None => sources.by_types(folder),
    };
    // GHC may be asked about each submission, so they are spread over the cores.
    let pool = thread_pool(None, submissions.len()).map_err(|cause| cause.to_string())?;
    let (own, stop) = (all.par_iter().filter(|sources| !sources.is_shared(&all)), Stop::current());
    Ok(pool.install(|| own.map(|sources| stop.applied_to(|| search(sources))).collect()))
}

impl<'a> Sources<'a> {
    fn read(submission: &'a Submission, folder: &Path, include: &[PathBuf]) -> Self {
        let (mut modules, mut unreadable) = (Vec::new(), Vec::new());
        for file in &submission.files {
            match Module::read(folder, file) {
                // If this passed for a file with no player, DomsMatch's examples would enter instead.
                Ok(module) if module.is_not_haskell() => unreadable.push(format!(
                    "cannot read {}: it holds no Haskell; if it is a word-processor document, \
                     save it as plain text",
                    file.display()
                )),
                Ok(module) => modules.push(module),
                Err(reason) => unreadable.push(reason),
            }
        }
        let own = submission.files.iter().filter_map(|file| file.parent()).dedup().collect_vec();
        // A file's own folder is always searched.
        let own = own.iter().filter(|_| own.len() > 1).map(PathBuf::from);
        let include = own.chain(include.iter().cloned()).collect();
        Self { submission, modules, unreadable, include }
    }

    /// Whether it is a file that lies among one-file submissions for them to import.
    fn is_shared(&self, all: &[Sources<'_>]) -> bool {
        let ([module], false) = (&self.modules[..], self.submission.is_folder) else {
            return false;
        };
        let imports_it =
            |other: &Module| other.path.parent() == module.path.parent() && imports(other, module);
        let is_found = files::stem(&module.path) == module.outline.module();
        (is_found || is_doms_match(module)) && all.iter().flat_map(|it| &it.modules).any(imports_it)
    }

    fn by_function(&self, function: &str) -> Findings {
        let tokens = lex::tokens(function);
        let has_part =
            |module: &&Module| tokens.iter().any(|token| module.outline.defines(token.text));
        let mut definers: Vec<_> = self.modules.iter().filter(has_part).collect();
        if !definers.iter().copied().all(is_doms_match) {
            definers.retain(|module| !is_doms_match(module));
        }
        let is_imported =
            |module: &&Module| self.modules.iter().any(|other| imports(other, module));
        // A file that imports another with a part of the expression sees the whole of it. And what no
        // file defines may be imported from elsewhere; if not, GHC will say so.
        if definers.is_empty() || !lex::is_variable(function) {
            let among = if definers.is_empty() { self.modules.iter().collect() } else { definers };
            definers = among.into_iter().min_by_key(is_imported).into_iter().collect();
        }
        let has_own = !definers.iter().copied().all(is_doms_match);
        let player = |module: &Module| (files::stem(&module.path), self.source(module, function));
        self.findings(Ok(definers.into_iter().map(player).collect()), has_own, Vec::new())
    }

    fn by_types(&self, folder: &Path) -> Findings {
        let (mut all, mut errors) = (Vec::new(), Vec::new());
        for module in &self.modules {
            let (found, error) = candidates::in_module(module, folder, &self.include);
            errors.extend(error.filter(|_| found.is_empty()));
            all.extend(found);
        }
        // An abstaining function that is in use is a tactic or a list of moves, so it isn't reported.
        let used = self.used_by(&all).into_iter().map(String::from).collect::<HashSet<_>>();
        let (mut tactics, all): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| it.shape.may_abstain);
        tactics.retain(|it| !used.contains(&it.name) && !is_doms_match(it.module));
        let builds_on_it = |it: &&Candidate<'_>| it.module.outline.has_import(TYPES);
        let has_examples = all.iter().filter(builds_on_it).any(|it| !is_doms_match(it.module));
        let used = self.used_by(&all);
        let why = |it: &Candidate<'_>| match it {
            _ if has_examples && is_doms_match(it.module) => Some(Why::Example),
            _ if it.shape.takes_arguments() => Some(Why::TakesArguments),
            Candidate { is_declared: false, name, .. } if used.contains(&name[..]) => {
                Some(Why::Helper)
            }
            _ => None,
        };
        let entered: Vec<_> = all.iter().filter(|it| why(it).is_none()).collect();
        let mut passed_over: Vec<_> =
            all.iter().filter_map(|it| Some(self.pass_over(it, why(it)?))).collect();
        passed_over.extend(tactics.iter().map(|it| self.pass_over(it, Why::MayAbstain)));
        let has_own = entered.iter().any(|it| !is_doms_match(it.module));
        if entered.is_empty() {
            let reason = errors.into_iter().next().unwrap_or_else(|| self.lacks_player(&all));
            return self.findings(Err(reason), false, passed_over);
        }
        let first_line = |error: &String| error.lines().next().unwrap_or_default().to_owned();
        passed_over.extend(errors.iter().map(first_line).map(PassedOver::File));
        if !has_own {
            passed_over.extend(self.importers().map(|module| {
                PassedOver::File(format!(
                    "{} has no player, so those in DomsMatch enter, which may be only its examples",
                    module.path.display()
                ))
            }));
        }
        let player = |it: &&Candidate<'_>| {
            let is_unique = entered.iter().filter(|other| other.name == it.name).count() == 1;
            let file = if is_unique { String::new() } else { files::stem(&it.module.path) + "-" };
            (file + &it.name, self.source(it.module, &it.name))
        };
        self.findings(Ok(entered.iter().map(player).collect()), has_own, passed_over)
    }

    /// Every name on which a candidate depends, other than through itself.
    fn used_by<'s>(&'s self, candidates: &'s [Candidate<'_>]) -> HashSet<&'s str> {
        let used = |user: &'s Candidate<'_>| {
            let is_seen = |it: &&Module| it.path == user.module.path || imports(user.module, it);
            let seen = self.modules.iter().filter(is_seen).collect_vec();
            dependencies(&seen, vec![&user.name]).into_iter().filter(|name| *name != user.name)
        };
        candidates.iter().flat_map(used).collect()
    }

    /// The files that build on DomsMatch, other than those that may only be trying it out.
    fn importers(&self) -> impl Iterator<Item = &Module> {
        self.modules
            .iter()
            .filter(|Module { outline, .. }| outline.has_import(TYPES) && !outline.defines("main"))
    }

    fn lacks_player(&self, candidates: &[Candidate<'_>]) -> String {
        if let Some(factory) = candidates.iter().find(|it| it.shape.takes_arguments()) {
            return format!(
                "it has no player but what takes arguments, such as `{}`",
                factory.signature
            );
        }
        let files = self.modules.iter().map(|it| it.path.display()).join(" or ");
        format!("nothing in {files} has a player's type, `:: DomsPlayer`")
    }

    fn pass_over(&self, it: &Candidate<'_>, why: Why) -> PassedOver {
        let source = self.source(it.module, &it.shape.call(&it.name));
        let (name, signature) = (it.name.clone(), it.signature.clone());
        PassedOver::Definition { name, signature, why, source }
    }

    fn source(&self, module: &Module, function: &str) -> Source {
        let (file, include) = (module.path.clone(), self.include.clone());
        Source::Haskell { file, function: function.into(), include }
    }

    /// `has_own` is whether a player is from outside DomsMatch. If none is, a file that can't be
    /// read is likely to be the one with the student's own.
    fn findings(
        &self,
        mut players: Result<Vec<(String, Source)>, String>,
        has_own: bool,
        mut passed_over: Vec<PassedOver>,
    ) -> Findings {
        match self.unreadable.first() {
            Some(reason) if !has_own => players = Err(reason.clone()),
            _ => passed_over.extend(self.unreadable.iter().cloned().map(PassedOver::File)),
        }
        Findings { name: self.submission.name.clone(), players, passed_over }
    }
}

fn is_doms_match(module: &Module) -> bool {
    module.outline.module() == TYPES
}

fn imports(importer: &Module, module: &Module) -> bool {
    importer.outline.has_import(module.outline.module())
}
