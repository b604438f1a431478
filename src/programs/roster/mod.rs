//! From a folder of submissions, or a course site's download, to players that each have a home.

mod archives;
mod copies;
mod folders;
mod players;
mod sites;
mod submission;

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::Arc;

use itertools::Itertools;

use self::archives::Room;
use self::copies::Copier;
use self::folders::{Form, Handed};
use super::home::Homes;
use super::walls::Walls;
use super::{Options, StartError, files, haskell, on_all_cores};
use crate::base::counting::listed;
use crate::base::names;

pub(crate) use self::submission::{Entrant, Submission};

/// Stands for the file in a roster's command.
const BLANK: &str = "{}";
/// The most megabytes and files in a whole download.
const LARGEST_DOWNLOAD: (u64, u64) = (20_000, 1_000_000);

/// A `[[roster]]`: which files it takes, and how each becomes a player.
pub(crate) struct Roster {
    /// With a `download`, it is for one student's files.
    pub glob: String,
    pub download: Option<PathBuf>,
    pub include: Vec<PathBuf>,
    pub is_trusted: bool,
    pub language: Language,
}

#[derive(Clone)]
pub(crate) enum Language {
    Haskell { function: Option<String> },
    Python { function: String, interpreter: String },
    Command(Vec<String>),
}

/// Finds a roster's submissions, in the order of their names. It plays nothing, but may ask GHC for
/// the types of a Haskell file.
pub(crate) fn submissions(roster: &Roster, options: &Options) -> Result<Vec<Submission>, String> {
    let folder = &super::absolute(&options.folder)?;
    haskell::check_include(folder, &roster.include)?;
    super::check_listed(folder, &options.files)?;
    folders::check_pattern(&roster.glob)?;
    let homes = Homes::new()?;
    let mut handed = handed_in(roster, folder, &homes)?;
    let lent = lent_modules(roster, &mut handed);
    make_distinct(&mut handed);

    let theirs = handed.iter().flat_map(|it| &it.parts).map(|(path, _)| path.clone());
    let theirs = theirs.chain(roster.download.iter().map(|it| folder.join(it)));
    let private: HashSet<_> =
        theirs.flat_map(|it| it.canonicalize()).chain(options.ignored.iter().cloned()).collect();
    let holds_class = |dir: &&PathBuf| {
        folder
            .join(dir)
            .canonicalize()
            .is_ok_and(|real| private.iter().any(|it| it.starts_with(&real)))
    };
    let dir = options.dir.as_ref().filter(|dir| !holds_class(dir));
    let (language, named) = with_own_paths(&roster.language, folder);
    let (outside, inside): (Vec<_>, Vec<_>) = named.into_iter().partition(|it| it.is_absolute());
    let fixed_dir = dir.filter(|dir| !dir.to_string_lossy().contains(BLANK));
    let shared = [&roster.include, &options.files, &inside].into_iter().flatten().chain(fixed_dir);
    let shared = shared.map(|path| (folder.join(path), place_of(path))).chain(lent).collect();
    let unseen =
        private.iter().cloned().chain(folder.canonicalize()).chain([homes.folder().into()]);
    let walls = (!roster.is_trusted)
        .then(|| Walls::new(&outside, &unseen.collect_vec()))
        .transpose()?
        .map(Arc::new);
    let dir = dir.map(|dir| place_of(dir));

    let (copier, include) =
        (Copier { shared, private }, roster.include.iter().map(|it| place_of(it)).collect_vec());
    let copy = |(index, handed): &(usize, &Handed)| {
        let home = homes.home(*index, &handed.name, include.clone(), walls.clone());
        let (files, players) = match copier.copy(handed, &home.folder) {
            Ok(files) if files.is_empty() => (files, Err(lacks_files(handed))),
            Ok(files) => (files, Ok(Vec::new())),
            Err(StartError::Program(reason)) => (Vec::new(), Err(reason)),
            Err(StartError::Machine(shortage)) => return Err(shortage),
        };
        let Handed { name, origin, form, .. } = handed;
        let dir = dir.clone().or((*form == Form::Upload).then(|| BLANK.into()));
        let (name, origin, passed_over) = (name.clone(), origin.clone(), Vec::new());
        Ok(Submission { name, origin, form: *form, home, files, players, passed_over, dir })
    };
    let copied = on_all_cores(&handed.iter().enumerate().collect_vec(), copy)?;
    let mut all: Vec<_> = copied.into_iter().try_collect()?;
    if all.iter().all(|it| it.files.is_empty()) && all.iter().all(|it| it.form != Form::Upload) {
        return Err(format!(
            "no file matches `{}`, starting from the config's folder",
            roster.glob
        ));
    }
    players::find(&mut all, &language, options)?;
    Ok(all)
}

/// The names of the players in one Haskell file, or why it has none.
pub(crate) fn haskell_players(folder: &Path, file: &Path) -> Result<Vec<String>, String> {
    let options = Options { folder: super::absolute(folder)?, ..Options::default() };
    let findings = haskell::find_players(&[(options, &[file.into()])], None)?;
    let players = findings.into_iter().next().map_or(Ok(Vec::new()), |it| it.players)?;
    Ok(players.into_iter().map(|(name, _)| name).collect())
}

fn handed_in(roster: &Roster, folder: &Path, homes: &Homes) -> Result<Vec<Handed>, String> {
    let Some(download) = &roster.download else {
        let are_projects = matches!(roster.language, Language::Haskell { .. });
        return folders::submissions(folder, &roster.glob, &roster.include, are_projects);
    };
    let mut path = folder.join(download);
    if !path.is_dir() {
        let (opened, (megabytes, files)) = (homes.folder().join("download"), LARGEST_DOWNLOAD);
        archives::unpack(&path, &opened, &mut Room::new(megabytes, files))
            .map_err(|it| it.to_string())?;
        path = opened;
    }
    let students = sites::students(&path, download, &roster.glob);
    if students.is_empty() {
        Err(format!("{} holds no submissions", download.display()))
    } else {
        Ok(students)
    }
}

/// Takes out the teacher's modules that lie among one-file submissions, for all of those to import.
fn lent_modules(roster: &Roster, handed: &mut Vec<Handed>) -> Vec<(PathBuf, PathBuf)> {
    let is_loose =
        |it: &Handed| it.form == Form::File && matches!(roster.language, Language::Haskell { .. });
    let loose =
        handed.iter().filter(|it| is_loose(it)).map(|it| it.parts[0].0.clone()).collect_vec();
    let lent = haskell::lent_modules(&loose, handed.iter().any(|it| it.form == Form::Upload));
    handed
        .extract_if(.., |it| is_loose(it) && lent.contains(&it.parts[0].0))
        .flat_map(|it| it.parts)
        .collect()
}

/// Where one of the teacher's files or folders goes in a copy: where it is from the config, if it can.
fn place_of(path: &Path) -> PathBuf {
    let is_inside =
        path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
    if is_inside { path.into() } else { files::name(path).into() }
}

/// The same for a program that runs elsewhere than the config's folder, and the teacher's files that
/// it names. Those with absolute paths stay where they are.
fn with_own_paths(language: &Language, folder: &Path) -> (Language, Vec<PathBuf>) {
    let anchored = |word: &str| folder.join(word).to_string_lossy().into_owned();
    let program = |word: &String| {
        let is_own = word.contains(is_separator) && !word.contains(BLANK);
        if is_own { anchored(word) } else { word.clone() }
    };
    match language {
        Language::Haskell { .. } => (language.clone(), Vec::new()),
        Language::Python { function, interpreter } => (
            Language::Python { function: function.clone(), interpreter: program(interpreter) },
            Vec::new(),
        ),
        Language::Command(words) => {
            let argument = |word: &String| {
                if word.starts_with("..") && !word.contains(BLANK) {
                    anchored(word)
                } else {
                    word.clone()
                }
            };
            let words = words
                .iter()
                .take(1)
                .map(program)
                .chain(words.iter().skip(1).map(argument))
                .collect_vec();
            let named = words
                .iter()
                .skip(1)
                .map(PathBuf::from)
                .filter(|it| folder.join(it).is_file())
                .collect();
            (Language::Command(words), named)
        }
    }
}

fn lacks_files(Handed { parts, pattern, .. }: &Handed) -> String {
    let own = parts.iter().flat_map(|(path, place)| match path.is_dir() {
        true => files::entries(path).iter().map(|it| files::name(it)).collect(),
        false => vec![files::name(place)],
    });
    match own.collect_vec() {
        none if none.is_empty() => "it holds no files".into(),
        own => format!("no file of its own matches `{pattern}`; it has {}", listed(&own)),
    }
}

/// Numbers the later of two names that a config couldn't tell apart.
fn make_distinct(all: &mut [Handed]) {
    all.sort_by(|a, b| a.name.cmp(&b.name));
    let mut taken: HashSet<_> = all.iter().map(|it| names::fold(&it.name)).collect();
    let mut given = HashSet::new();
    for Handed { name, .. } in all.iter_mut() {
        if !given.insert(names::fold(name)) {
            let mut numbered = (2..).map(|number| format!("{name}-{number}"));
            *name = numbered
                .find(|name| taken.insert(names::fold(name)))
                .expect("numbers never run out");
        }
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
}
