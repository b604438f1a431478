//! From a folder of submissions to named players.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folders::{Submission, submissions};
use super::haskell::{self, Findings, PassedOver};
use super::{Options, Source, files};
use crate::base::names;

/// Stands for the file in a roster's command.
const BLANK: &str = "{}";

/// A player of a roster, or the reason that a submission gives none.
#[derive(Debug)]
pub(crate) struct Entrant {
    pub name: String,
    pub source: Result<(Source, Options), String>,
}

/// Which files a roster takes, and how each becomes a player.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    Haskell { glob: String, function: Option<String>, include: Vec<PathBuf> },
    Python { glob: String, function: String, interpreter: String },
    Command { glob: String, command: Vec<String> },
}

/// What a roster's pattern finds.
#[derive(Default)]
pub(crate) struct Class {
    /// The entrants are in the order of their names, which are distinct.
    pub entrants: Vec<Entrant>,
    /// What isn't entered, by the name of its submission.
    pub passed_over: Vec<(String, Vec<PassedOver>)>,
    /// All that the pattern matches.
    pub files: Vec<PathBuf>,
}

/// Finds the players of a roster. It plays nothing, but may ask GHC for the types of a Haskell file.
pub(crate) fn roster(pattern: &Pattern, options: &Options) -> Result<Class, String> {
    let folder = super::absolute(&options.folder)?;
    let options = &Options { folder: folder.clone(), ..options.clone() };
    let (glob, include, is_haskell) = match pattern {
        Pattern::Haskell { glob, include, .. } => (glob, include.as_slice(), true),
        Pattern::Python { glob, .. } | Pattern::Command { glob, .. } => {
            (glob, [].as_slice(), false)
        }
    };
    haskell::check_include(&folder, include)?;
    let (submissions, empty): (Vec<_>, Vec<_>) = submissions(&folder, glob, include, is_haskell)?
        .into_iter()
        .partition(|found| !found.files.is_empty());
    if submissions.is_empty() {
        return Err(format!("no file matches `{glob}`, starting from the config's folder"));
    }
    let files = submissions.iter().flat_map(|it| it.files.clone()).collect();
    let mut class = Class { files, ..Class::default() };
    match pattern {
        Pattern::Haskell { function, .. } => {
            for findings in
                haskell::find_players(&folder, &submissions, function.as_deref(), include)?
            {
                class.add(findings, options);
            }
        }
        Pattern::Python { function, interpreter, .. } => {
            for Submission { name, files, .. } in &submissions {
                class.entrants.extend(files.iter().map(|file| {
                    let (function, interpreter) = (function.clone(), interpreter.clone());
                    let source = Source::Python { file: file.clone(), function, interpreter };
                    entrant(
                        name,
                        &files::stem(file),
                        files.len(),
                        source,
                        options_for(file, options),
                    )
                }));
            }
        }
        Pattern::Command { command, .. } => {
            class.entrants = command_entrants(&submissions, command, options)?;
        }
    }
    let unmatched = |Submission { name, .. }| Entrant {
        name,
        source: Err(format!("no file in its folder matches `{glob}`")),
    };
    class.entrants.extend(empty.into_iter().map(unmatched));
    make_distinct(&mut class.entrants);
    Ok(class)
}

/// The names of the players in one Haskell file, or why it has none.
pub(crate) fn haskell_players(folder: &Path, file: &Path) -> Result<Vec<String>, String> {
    let submission = Submission { files: vec![file.into()], ..Submission::default() };
    let findings = haskell::find_players(&super::absolute(folder)?, &[submission], None, &[])?;
    let players = findings.into_iter().next().map_or(Ok(Vec::new()), |it| it.players)?;
    Ok(players.into_iter().map(|(name, _)| name).collect())
}

impl Class {
    fn add(&mut self, Findings { name, players, passed_over }: Findings, options: &Options) {
        match players {
            Err(reason) => self.entrants.push(Entrant { name: name.clone(), source: Err(reason) }),
            Ok(players) => self.entrants.extend(players.iter().map(|(part, source)| {
                let Source::Haskell { file, .. } = source else { unreachable!("it is Haskell") };
                entrant(&name, part, players.len(), source.clone(), options_for(file, options))
            })),
        }
        self.passed_over.extend((!passed_over.is_empty()).then_some((name, passed_over)));
    }
}

fn command_entrants(
    submissions: &[Submission],
    command: &[String],
    options: &Options,
) -> Result<Vec<Entrant>, String> {
    if !command.iter().any(|word| word.contains(BLANK)) {
        return Err(format!(
            r#"a roster's `command` needs "{BLANK}" where each file goes, as in ["python3", "{BLANK}"]"#
        ));
    }
    let mut entrants = Vec::new();
    for Submission { name, files, .. } in submissions {
        for file in files {
            let options = options_for(file, options);
            let path = match &options.dir {
                Some(dir) => {
                    file.strip_prefix(dir).map_or_else(|_| options.folder.join(file), Into::into)
                }
                None => file.clone(),
            };
            let path = path.to_string_lossy();
            // A leading `./` keeps the path from being taken for an option or for a program on the PATH.
            let is_plain = path.contains('/') && !path.starts_with('-');
            let path = if is_plain { path.into_owned() } else { format!("./{path}") };
            let words = command.iter().map(|word| word.replace(BLANK, &path)).collect();
            let source = Source::Command(words);
            entrants.push(entrant(name, &files::stem(file), files.len(), source, options));
        }
    }
    Ok(entrants)
}

/// One of a submission's `count` players. `part` tells it from the others.
fn entrant(name: &str, part: &str, count: usize, source: Source, options: Options) -> Entrant {
    let name = if count == 1 { name.into() } else { format!("{name}-{part}") };
    Entrant { name, source: Ok((source, options)) }
}

/// The options for one file, with its folder in place of any blank in `dir`.
fn options_for(file: &Path, options: &Options) -> Options {
    let own = file.parent().filter(|own| *own != Path::new("")).unwrap_or(".".as_ref());
    let fill = |dir: &PathBuf| dir.to_string_lossy().replace(BLANK, &own.to_string_lossy()).into();
    Options { dir: options.dir.as_ref().map(fill), ..options.clone() }
}

/// Numbers the later of two names that a config couldn't tell apart.
fn make_distinct(entrants: &mut [Entrant]) {
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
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
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
}
