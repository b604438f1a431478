//! Which players a submission enters, and what it passes over.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::candidates::{self, Candidate};
use super::module::Module;
use super::{TYPES, lex};
use crate::base::threads;
use crate::programs::folders::Submission;
use crate::programs::{Source, files};

/// What came of one submission.
pub struct Handed {
    pub name: String,
    /// Each with what tells it from the others; or the reason that there are none.
    pub players: Result<Vec<(String, Source)>, String>,
    pub passed_over: Vec<PassedOver>,
}

#[derive(Debug)]
pub enum PassedOver {
    /// What could play, as `source` would have it. Each missing argument is a `_` there.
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
struct Work<'a> {
    submission: &'a Submission,
    modules: Vec<Module>,
    unreadable: Vec<String>,
    /// Where its imports are sought: its own folders, then the roster's.
    include: Vec<PathBuf>,
}

/// With a `function`, that is each submission's player. Without, they are found by their types.
pub fn handed_in(
    folder: &Path,
    submissions: &[Submission],
    function: Option<&str>,
    include: &[PathBuf],
) -> Result<Vec<Handed>, String> {
    let all: Vec<_> = submissions.iter().map(|it| Work::read(it, folder, include)).collect();
    let waiting = Mutex::new(all.iter().filter(|work| !work.is_shared(&all)).enumerate());
    // GHC may be asked about each, so every core takes its turn at them.
    let done = threads::each(0..threads::usual_count(), |_| {
        let next = || waiting.lock().ok()?.next();
        let handed = std::iter::from_fn(next).map(|(place, work)| match function {
            Some(function) => (place, work.by_function(function)),
            None => (place, work.by_types(folder)),
        });
        handed.collect::<Vec<_>>()
    });
    let mut handed: Vec<_> =
        done.map_err(|error| error.to_string())?.into_iter().flatten().collect();
    handed.sort_by_key(|(place, _)| *place);
    Ok(handed.into_iter().map(|(_, handed)| handed).collect())
}

impl<'a> Work<'a> {
    fn read(submission: &'a Submission, folder: &Path, include: &[PathBuf]) -> Self {
        let (mut modules, mut unreadable) = (Vec::new(), Vec::new());
        for file in &submission.files {
            match Module::read(folder, file) {
                Ok(module) => modules.push(module),
                Err(reason) => unreadable.push(reason),
            }
        }
        let mut own: Vec<_> = submission.files.iter().filter_map(|file| file.parent()).collect();
        own.dedup();
        // A file's own folder is always searched.
        let own = own.iter().filter(|_| own.len() > 1).map(PathBuf::from);
        Self {
            submission,
            modules,
            unreadable,
            include: own.chain(include.iter().cloned()).collect(),
        }
    }

    /// Whether it is a file that lies among one-file submissions for them to import.
    fn is_shared(&self, all: &[Work<'_>]) -> bool {
        let ([module], false) = (&self.modules[..], self.submission.is_folder) else {
            return false;
        };
        let imports_it =
            |other: &Module| other.path.parent() == module.path.parent() && imports(other, module);
        let is_found = files::stem(&module.path) == module.outline.module();
        (is_found || is_handed_out(module)) && all.iter().flat_map(|it| &it.modules).any(imports_it)
    }

    fn by_function(&self, function: &str) -> Handed {
        let tokens = lex::tokens(function);
        let has_part =
            |module: &&Module| tokens.iter().any(|token| module.outline.defines(token.text));
        let mut homes: Vec<_> = self.modules.iter().filter(has_part).collect();
        if !homes.iter().copied().all(is_handed_out) {
            homes.retain(|module| !is_handed_out(module));
        }
        let is_imported =
            |module: &&Module| self.modules.iter().any(|other| imports(other, module));
        // A file that imports another with a part of the expression sees the whole of it. And what no
        // file defines may be imported from elsewhere; if not, GHC will say so.
        if homes.is_empty() || !lex::is_variable(function) {
            let among = if homes.is_empty() { self.modules.iter().collect() } else { homes };
            homes = among.into_iter().min_by_key(is_imported).into_iter().collect();
        }
        let has_own = !homes.iter().copied().all(is_handed_out);
        let player = |module: &Module| (files::stem(&module.path), self.source(module, function));
        self.handed(Ok(homes.into_iter().map(player).collect()), has_own, Vec::new())
    }

    fn by_types(&self, folder: &Path) -> Handed {
        let (mut all, mut troubles) = (Vec::new(), Vec::new());
        for module in &self.modules {
            let (found, trouble) = candidates::in_module(module, folder, &self.include);
            troubles.extend(trouble.filter(|_| found.is_empty()));
            all.extend(found);
        }
        // Those that are in use are tactics or lists of legal moves, of which a file has many.
        let used = self.used_by(&all).into_iter().map(String::from).collect::<HashSet<_>>();
        let (mut tactics, all): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| it.shape.may_abstain);
        tactics.retain(|it| !used.contains(&it.name) && !is_handed_out(it.module));
        let builds_on_it =
            |it: &&Candidate<'_>| it.module.outline.imports.iter().any(|name| name == TYPES);
        let has_examples = all.iter().filter(builds_on_it).any(|it| !is_handed_out(it.module));
        let used = self.used_by(&all);
        let why = |it: &Candidate<'_>| match it {
            _ if has_examples && is_handed_out(it.module) => Some(Why::Example),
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
        let has_own = entered.iter().any(|it| !is_handed_out(it.module));
        if entered.is_empty() {
            let reason = troubles.into_iter().next().unwrap_or_else(|| self.lacks_player(&all));
            return self.handed(Err(reason), false, passed_over);
        }
        let first_line = |trouble: &String| trouble.lines().next().unwrap_or_default().to_owned();
        passed_over.extend(troubles.iter().map(first_line).map(PassedOver::File));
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
        self.handed(Ok(entered.iter().map(player).collect()), has_own, passed_over)
    }

    /// Every name on which a candidate depends, other than through itself.
    fn used_by<'s>(&'s self, candidates: &'s [Candidate<'_>]) -> HashSet<&'s str> {
        let mut used = HashSet::new();
        for user in candidates {
            let (mut wanted, mut seen) = (vec![&user.name[..]], HashSet::new());
            while let Some(name) = wanted.pop() {
                let seeing = self
                    .modules
                    .iter()
                    .filter(|it| it.path == user.module.path || imports(user.module, it));
                let tokens = seeing.flat_map(|module| module.clauses(name)).flat_map(lex::tokens);
                let names = tokens.filter_map(|token| token.text.rsplit('.').next());
                wanted.extend(names.filter(|&name| name != user.name && seen.insert(name)));
            }
            used.extend(seen);
        }
        used
    }

    /// The files that build on DomsMatch, other than those that may only be trying it out.
    fn importers(&self) -> impl Iterator<Item = &Module> {
        self.modules.iter().filter(|Module { outline, .. }| {
            outline.imports.iter().any(|name| name == TYPES) && !outline.defines("main")
        })
    }

    fn lacks_player(&self, candidates: &[Candidate<'_>]) -> String {
        if let Some(factory) = candidates.iter().find(|it| it.shape.takes_arguments()) {
            return format!(
                "it has no player but what takes arguments, such as `{}`",
                factory.signature
            );
        }
        let files: Vec<_> = self.modules.iter().map(|it| it.path.display().to_string()).collect();
        format!("nothing in {} has a player's type, `:: DomsPlayer`", files.join(" or "))
    }

    fn pass_over(&self, it: &Candidate<'_>, why: Why) -> PassedOver {
        let source = self.source(it.module, &it.shape.call(&it.name));
        PassedOver::Definition {
            name: it.name.clone(),
            signature: it.signature.clone(),
            why,
            source,
        }
    }

    fn source(&self, module: &Module, function: &str) -> Source {
        let (file, include) = (module.path.clone(), self.include.clone());
        Source::Haskell { file, function: function.into(), include }
    }

    /// `has_own` is whether a player is from outside DomsMatch. If none is, a file that can't be
    /// read is likely to be the one with the student's own.
    fn handed(
        &self,
        mut players: Result<Vec<(String, Source)>, String>,
        has_own: bool,
        mut passed_over: Vec<PassedOver>,
    ) -> Handed {
        match self.unreadable.first() {
            Some(reason) if !has_own => players = Err(reason.clone()),
            _ => passed_over.extend(self.unreadable.iter().cloned().map(PassedOver::File)),
        }
        Handed { name: self.submission.name.clone(), players, passed_over }
    }
}

fn is_handed_out(module: &Module) -> bool {
    module.outline.module() == TYPES
}

fn imports(importer: &Module, module: &Module) -> bool {
    importer.outline.imports.iter().any(|name| name == module.outline.module())
}
