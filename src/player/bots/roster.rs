//! From a folder of submissions to named players.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::haskell::{self, Module};
use super::{Options, Program, Source, files};
use crate::base::names;
use crate::base::order::sort_by;

/// Stands for the file in a roster's command.
const BLANK: &str = "{}";

/// A player of a roster, or the reason that a submission gives none.
#[derive(Debug)]
pub(crate) struct Entrant {
    pub name: String,
    pub program: Result<Program, String>,
}

/// Which files a roster takes, and how each becomes a player.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    Haskell { glob: String, function: Option<String>, include: Vec<PathBuf> },
    Command { glob: String, command: Vec<String> },
}

/// The files that matched in one folder, or a single file where the pattern varies no folder.
#[derive(Default)]
struct Submission {
    is_folder: bool,
    files: Vec<PathBuf>,
}

/// The entrants, in the order of their names, which are distinct. It runs nothing.
pub(crate) fn roster(pattern: &Pattern, options: &Options) -> Result<Vec<Entrant>, String> {
    let folder = super::absolute(&options.folder)?;
    let (glob, include) = match pattern {
        Pattern::Haskell { glob, include, .. } => (glob, include.as_slice()),
        Pattern::Command { glob, .. } => (glob, [].as_slice()),
    };
    haskell::check_include(&folder, include)?;
    let (submissions, empty): (Vec<_>, Vec<_>) = submissions(&folder, glob, include)?
        .into_iter()
        .partition(|(_, found)| !found.files.is_empty());
    if submissions.is_empty() {
        return Err(format!("no file matches `{glob}`, starting from the config's folder"));
    }
    let mut entrants = match pattern {
        Pattern::Haskell { function, .. } => {
            haskell_entrants(&folder, submissions, function.as_deref(), include, options)
        }
        Pattern::Command { command, .. } => command_entrants(submissions, command, options)?,
    };
    let unmatched = || Err(format!("no file in its folder matches `{glob}`"));
    entrants.extend(empty.into_iter().map(|(name, _)| Entrant { name, program: unmatched() }));
    make_distinct(&mut entrants);
    Ok(entrants)
}

fn haskell_entrants(
    folder: &Path,
    submissions: Vec<(String, Submission)>,
    function: Option<&str>,
    include: &[PathBuf],
    options: &Options,
) -> Vec<Entrant> {
    let read = |(name, submission): (String, Submission)| {
        let (mut modules, mut unreadable) = (Vec::new(), None);
        for file in &submission.files {
            match Module::read(folder, file) {
                Ok(module) => modules.push(module),
                Err(reason) => unreadable = Some(reason),
            }
        }
        (name, submission.is_folder, modules, unreadable)
    };
    let submissions: Vec<_> = submissions.into_iter().map(read).collect();
    let all: Vec<_> = submissions.iter().flat_map(|(_, _, modules, _)| modules).collect();
    let mut entrants = Vec::new();
    for (name, is_folder, modules, unreadable) in &submissions {
        if !is_folder && modules.iter().any(|module| haskell::is_shared(module, &all)) {
            continue;
        }
        let found = haskell::players_in(modules, function);
        // The file that can't be read is likely to be the one with the student's own players.
        let is_own = |(module, _): &(&Module, _)| module.outline.module() != haskell::TYPES;
        let players = match unreadable {
            Some(reason) if !found.iter().flatten().any(is_own) => Err(reason.clone()),
            _ => found,
        };
        match players {
            Err(reason) => entrants.push(Entrant { name: name.clone(), program: Err(reason) }),
            Ok(players) => entrants.extend(players.iter().map(|&(module, player)| {
                let stem = files::stem(&module.path);
                let part = if function.is_some() { &stem } else { player };
                let (file, include) = (module.path.clone(), include.to_vec());
                let source = Source::Haskell { file, function: player.into(), include };
                entrant(name, part, players.len(), source, options)
            })),
        }
    }
    entrants
}

fn command_entrants(
    submissions: Vec<(String, Submission)>,
    command: &[String],
    options: &Options,
) -> Result<Vec<Entrant>, String> {
    if !command.iter().any(|word| word.contains(BLANK)) {
        return Err(format!(
            r#"a roster's `command` needs "{BLANK}" where each file goes, as in ["python3", "{BLANK}"]"#
        ));
    }
    let mut entrants = Vec::new();
    for (name, Submission { files, .. }) in &submissions {
        for file in files {
            let path = file.to_string_lossy();
            // So that it is taken neither for an option nor for a program on the PATH.
            let is_plain = path.contains('/') && !path.starts_with('-');
            let path = if is_plain { path.into_owned() } else { format!("./{path}") };
            let words = command.iter().map(|word| word.replace(BLANK, &path)).collect();
            entrants.push(entrant(
                name,
                &files::stem(file),
                files.len(),
                Source::Command(words),
                options,
            ));
        }
    }
    Ok(entrants)
}

/// One of a submission's `count` players. `part` tells it from the others.
fn entrant(name: &str, part: &str, count: usize, source: Source, options: &Options) -> Entrant {
    let name = if count == 1 { name.into() } else { format!("{name}-{part}") };
    Entrant { name, program: Program::new(source, options.clone()) }
}

/// What a pattern matches, by the name of each submission. Paths start as the pattern does.
fn submissions(
    folder: &Path,
    glob: &str,
    include: &[PathBuf],
) -> Result<Vec<(String, Submission)>, String> {
    let parts: Vec<_> = Path::new(glob).iter().map(|part| part.to_string_lossy()).collect();
    let is_fixed = |part: &&std::borrow::Cow<str>| !part.contains(['*', '?', '[']);
    let folders = &parts[..parts.len().saturating_sub(1)];
    let leading = folders.iter().take_while(is_fixed).count();
    let trailing = folders[leading..].iter().rev().take_while(is_fixed).count();
    let root: PathBuf = parts[..leading].iter().map(|part| part.as_ref()).collect();
    let below = |end: usize| matches(&folder.join(&root), &parts[leading..end].join("/"));
    let included: Vec<_> =
        include.iter().flat_map(|place| folder.join(place).canonicalize()).collect();
    let is_included = |place: &Path| {
        folder.join(&root).join(place).canonicalize().is_ok_and(|place| included.contains(&place))
    };
    let name = |place: &Path| {
        place.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("-")
    };

    let mut submissions = BTreeMap::<PathBuf, Submission>::new();
    let invalid = |cause| format!("`{glob}` is not a pattern for files: {cause}");
    for file in below(parts.len()).map_err(invalid)? {
        let place = file.ancestors().nth(1 + trailing).unwrap_or(&file);
        let is_folder = place != Path::new("");
        if folder.join(&root).join(&file).is_file() && !(is_folder && is_included(place)) {
            let submission =
                submissions.entry(if is_folder { place } else { &file }.into()).or_default();
            submission.is_folder = is_folder;
            submission.files.push(root.join(&file));
        }
    }
    if leading < folders.len() && !glob.contains("**") {
        for place in below(folders.len() - trailing).map_err(invalid)? {
            let path = folder.join(&root).join(&place);
            if path.is_dir() && !is_included(&place) && !files::holds_results(&path) {
                submissions
                    .entry(place)
                    .or_insert(Submission { is_folder: true, files: Vec::new() });
            }
        }
    }
    let named = submissions.into_iter().map(|(place, submission)| {
        (if submission.is_folder { name(&place) } else { files::stem(&place) }, submission)
    });
    Ok(named.collect())
}

/// The paths below `root` that match, without `root`.
fn matches(root: &Path, pattern: &str) -> Result<Vec<PathBuf>, &'static str> {
    let root = root.canonicalize().unwrap_or_else(|_| root.into());
    let whole = format!("{}/{pattern}", glob::Pattern::escape(&root.to_string_lossy()));
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let paths = glob::glob_with(&whole, options).map_err(|error| error.msg)?.flatten();
    let paths = paths.filter_map(|path| path.strip_prefix(&root).map(Path::to_owned).ok());
    Ok(paths
        .filter(|path| !path.iter().any(|part| files::is_litter(&part.to_string_lossy())))
        .collect())
}

/// Numbers the later of two names that a config couldn't tell apart.
fn make_distinct(entrants: &mut [Entrant]) {
    sort_by(entrants, |a, b| a.name.cmp(&b.name));
    let mut taken: HashSet<_> = entrants.iter().map(|entrant| names::fold(&entrant.name)).collect();
    let mut given = HashSet::new();
    for Entrant { name, .. } in entrants.iter_mut() {
        if !given.insert(names::fold(name)) {
            let mut numbered = (2..).map(|number| format!("{name}-{number}"));
            *name = numbered
                .find(|name| taken.insert(names::fold(name)))
                .expect("numbers never run out");
        }
    }
    sort_by(entrants, |a, b| a.name.cmp(&b.name));
}
