//! Which players a submission enters, and what it passes over.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::candidates::{self, Candidate};
use super::module::{Module, dependencies};
use super::{TYPES, lex};
use crate::base::id::Id;
use crate::programs::{Options, Source, files, on_all_cores};

/// A definition may be an example if this share of the class has it, and two at least.
const SHARE_WITH_EXAMPLE: usize = 4;

/// The players found in one submission, and what was passed over.
pub struct Findings {
    /// Each player with the suffix that tells it from the others, or the reason that there are none.
    pub players: Result<Vec<(String, Source)>, String>,
    pub passed_over: Vec<PassedOver>,
}

#[derive(Debug)]
pub enum PassedOver {
    Definition(Definition),
    /// A file that may hold a player that we can't see, with a sentence about it.
    File(String),
}

/// A definition that could play as `call`. Each missing argument is a `_` there.
#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub signature: String,
    pub why: Why,
    pub file: PathBuf,
    pub call: String,
}

impl PassedOver {
    pub fn definition(&self) -> Option<&Definition> {
        if let Self::Definition(definition) = self { Some(definition) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    TakesArguments,
    /// Another player uses it, and its signature doesn't say `DomsPlayer`.
    Helper,
    /// It gives a list of moves or a `Maybe` move, and nothing uses it.
    MayAbstain,
    /// So many other submissions have it too.
    Example {
        others: usize,
    },
}

/// A submission's files, read.
struct Sources<'a> {
    options: &'a Options,
    modules: Vec<Module>,
    unreadable: Vec<String>,
    include: Vec<PathBuf>,
}

/// What could be a player in one submission, and why there may be more.
type Found<'a> = (Vec<Candidate<'a>>, Vec<String>);

/// The definitions that many submissions share, each with the count of those, and whether one of them
/// has a player of its own beside it. Without that, they may just be the same submission.
type Shared = HashMap<Id, (usize, bool)>;

/// With a `function`, that is each submission's player. Without, they are found by their types.
pub fn find_players(
    submissions: &[(Options, &[PathBuf])],
    function: Option<&str>,
) -> Result<Vec<Findings>, String> {
    let all = on_all_cores(submissions, |(options, files)| Sources::read(options, files))?;
    if let Some(function) = function {
        return Ok(all.iter().map(|sources| sources.by_function(function)).collect());
    }
    let found = on_all_cores(&all, Sources::candidates)?;
    let shared = shared(&found);
    Ok(all.iter().zip(found).map(|(sources, found)| sources.by_types(found, &shared)).collect())
}

fn shared(found: &[Found<'_>]) -> Shared {
    let mut counts =
        found.iter().flat_map(|(all, _)| all.iter().map(|it| it.code).unique()).counts();
    counts.retain(|_, count| *count >= found.len().div_ceil(SHARE_WITH_EXAMPLE).max(2));
    let is_own = |it: &Candidate<'_>| !counts.contains_key(&it.code) && !it.shape.may_abstain;
    let with_own =
        found.iter().filter(|(all, errors)| !errors.is_empty() || all.iter().any(is_own));
    let beside_own: HashSet<_> = with_own.flat_map(|(all, _)| all).map(|it| it.code).collect();
    counts.iter().map(|(&code, &count)| (code, (count, beside_own.contains(&code)))).collect()
}

/// Where a submission's imports are sought: its own folders, then the roster's.
pub fn folders_to_search(files: &[PathBuf], options: &Options) -> Vec<PathBuf> {
    let own = files.iter().filter_map(|file| file.parent()).unique().collect_vec();
    // A file's own folder is always searched.
    let own = own.iter().filter(|_| own.len() > 1).map(PathBuf::from);
    own.chain(options.home.iter().flat_map(|home| home.include.clone())).collect()
}

/// The files that lie among one-file submissions for those to import. A file with a player of its
/// own is a classmate's. With `has_uploads`, what imports DomsMatch may be in those.
pub fn lent_modules(files: &[PathBuf], has_uploads: bool) -> Vec<PathBuf> {
    let modules = files.iter().flat_map(|file| Module::read(Path::new(""), file)).collect_vec();
    let imported: HashSet<_> =
        modules.iter().flat_map(|it| &it.outline.imports).map(String::as_str).collect();
    let is_lent = |Module { path, outline, .. }: &&Module| {
        let is_named = files::stem(path) == outline.module();
        match outline.module() {
            TYPES => {
                is_named && has_uploads
                    || imported.contains(TYPES)
                        && (is_named || outline.declared_players().next().is_none())
            }
            name => {
                is_named && imported.contains(name) && outline.declared_players().next().is_none()
            }
        }
    };
    modules.iter().filter(is_lent).map(|it| it.path.clone()).collect()
}

impl<'a> Sources<'a> {
    fn read(options: &'a Options, files: &[PathBuf]) -> Self {
        let (mut modules, mut unreadable) = (Vec::new(), Vec::new());
        for file in files {
            match Module::read(&options.folder, file) {
                // If this passed for a file with no player, DomsMatch's examples could enter instead.
                Ok(module) if module.is_not_haskell() => unreadable.push(format!(
                    "cannot read {}: it holds no Haskell; if it is a word-processor document, \
                     save it as plain text",
                    file.display()
                )),
                Ok(module) => modules.push(module),
                Err(reason) => unreadable.push(reason),
            }
        }
        Self { options, modules, unreadable, include: folders_to_search(files, options) }
    }

    fn candidates(&self) -> Found<'_> {
        let (mut all, mut errors) = (Vec::new(), Vec::new());
        for module in &self.modules {
            let (found, error) = candidates::in_module(module, self.options, &self.include);
            errors.extend(error.filter(|_| found.is_empty()));
            all.extend(found);
        }
        (all, errors)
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

    fn by_types(&self, (all, errors): Found<'_>, shared: &Shared) -> Findings {
        // An abstaining function that is in use is a tactic or a list of moves, so it isn't reported.
        let used = self.used_by(&all).into_iter().map(String::from).collect::<HashSet<_>>();
        let (mut tactics, all): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| it.shape.may_abstain);
        tactics.retain(|it| !used.contains(&it.name) && !is_doms_match(it.module));
        let builds_on_it = |it: &&Candidate<'_>| it.module.outline.has_import(TYPES);
        let has_more = all.iter().filter(builds_on_it).any(|it| !is_doms_match(it.module));
        let used = self.used_by(&all);
        let is_example = |it: &Candidate<'_>| {
            let is_built_on = has_more && is_doms_match(it.module);
            shared.get(&it.code).is_some_and(|&(_, is_beside_own)| is_beside_own || is_built_on)
        };
        let why = |it: &Candidate<'_>| match it {
            Candidate { list: Some(_), name, .. } if !used.contains(&name[..]) => None,
            _ if is_example(it) => Some(Why::Example { others: shared[&it.code].0 - 1 }),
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
            let reason =
                errors.into_iter().next().unwrap_or_else(|| self.lacks_player(&passed_over));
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
            let call = [Some(&it.name), it.list.as_ref()].into_iter().flatten().join(" ");
            (file + &it.name, self.source(it.module, &call))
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

    fn lacks_player(&self, passed_over: &[PassedOver]) -> String {
        let mut all = passed_over.iter().filter_map(PassedOver::definition);
        if let Some(Definition { signature, .. }) =
            all.clone().find(|it| it.why == Why::TakesArguments)
        {
            return format!("it has no player but what takes arguments, such as `{signature}`");
        }
        if let Some(Definition { name, .. }) = all.find(|it| matches!(it.why, Why::Example { .. }))
        {
            return format!(
                "it has no player but the examples that other submissions have too, such as `{name}`"
            );
        }
        let files = self.modules.iter().map(|it| it.path.display()).join(" or ");
        format!("nothing in {files} has a player's type, `:: DomsPlayer`")
    }

    fn pass_over(&self, it: &Candidate<'_>, why: Why) -> PassedOver {
        let (name, signature, file) =
            (it.name.clone(), it.signature.clone(), it.module.path.clone());
        PassedOver::Definition(Definition {
            name,
            signature,
            why,
            file,
            call: it.shape.call(&it.name),
        })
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
        Findings { players, passed_over }
    }
}

fn is_doms_match(module: &Module) -> bool {
    module.outline.module() == TYPES
}

fn imports(importer: &Module, module: &Module) -> bool {
    importer.outline.has_import(module.outline.module())
}
