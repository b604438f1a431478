//! An ablation with no config: choosing what to study in a file, and writing the config for that.

mod draft;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::draft::{Draft, Entry};
use self::trial::Trial;

use super::{Pegout, publish};
use crate::base::disk;
use crate::base::error::{Error, Result};
use crate::base::escape::{command_line, with_slashes};
use crate::base::names;
use crate::config::{Definitions, Overrides};
use crate::programs::{self, HASKELL_GAME, PythonOutline, USUAL_INTERPRETER};
use crate::report::file_stem;
use crate::runner::Observer;

/// The config that is left in the result folder.
pub const STUDY: &str = "study.toml";

pub struct Ablate<'a> {
    pub app: &'a Pegout,
    /// A file, or else a player of the game's own.
    pub subject: &'a str,
    pub function: Option<&'a str>,
    pub against: &'a [String],
    pub game: Option<&'a str>,
    pub games: Option<u64>,
    /// Empty for the usual seed.
    pub seeds: &'a [u64],
    pub rules: &'a str,
    pub threads: Option<usize>,
    pub observer: Observer,
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Haskell,
    Python,
}

impl Ablate<'_> {
    /// What the result folder is called, unless the user names one.
    pub fn name(&self) -> String {
        let stem = Path::new(self.subject).file_stem().filter(|_| self.language().is_some());
        let stem = stem.map(|stem| stem.to_string_lossy()).filter(|it| it.contains(|c| c != '.'));
        stem.map_or_else(|| file_stem(&[self.subject]), Into::into)
    }

    fn language(&self) -> Option<Language> {
        match Path::new(self.subject).extension()?.to_ascii_lowercase().to_str()? {
            "hs" | "lhs" => Some(Language::Haskell),
            "py" => Some(Language::Python),
            _ => None,
        }
    }

    /// Chooses what to study, and writes the config into the result folder. Until all is known to
    /// be sound, it writes nothing.
    pub fn write_study(&self, out: &Path) -> Result<PathBuf> {
        let game = self.game.or(self.language().map(|_| HASKELL_GAME));
        let definitions = self.app.definitions(None, Overrides { game, rules: self.rules })?;
        let game = definitions.game.index().name;
        if self.language().is_some() && game != HASKELL_GAME {
            return Err(Error::Input(format!(
                "with no config, a file is taken for a player of {HASKELL_GAME}; for {game}, name it in a config"
            )));
        }
        let usual = definitions.usual_opponent().map(|player| player.name.clone());
        let draft = Draft {
            game: self.game.map(|_| game),
            games: self.games,
            seeds: self.seeds.into(),
            rules: definitions.rules.clone(),
            against: if self.against.is_empty() {
                Vec::from_iter(usual)
            } else {
                self.against.into()
            },
            ..Draft::default()
        };
        let file = Path::new(self.subject);
        let folder = file.parent().filter(|it| *it != Path::new("")).unwrap_or(".".as_ref());
        let draft = match self.language() {
            Some(language) => {
                let entries = self.entries(language, folder, &definitions)?;
                self.check_opponents(&definitions, &entries)?;
                Trial { ablate: self, folder }.choose(draft, entries)?
            }
            None => self.of_list(draft, &definitions)?,
        };
        let _lock = publish::open(out)?;
        let way = disk::way_between(out, folder)
            .ok_or_else(|| Error::bad_path("name", folder, "its path is not Unicode"))?;
        let path = out.join(STUDY);
        let again =
            command_line(&["pegout", "run", &with_slashes(&path), "--pdf"].map(String::from));
        self.save(&path, &draft.to_toml(&way, &again))?;
        Ok(path)
    }

    fn of_list(&self, draft: Draft, definitions: &Definitions) -> Result<Draft> {
        let (file, subject) = (Path::new(self.subject), self.subject);
        let player = definitions.player(subject).map_err(|cause| match file.extension() {
            Some(end) if end == "toml" => {
                Error::Input(format!("{subject} is a config, which `pegout run` plays"))
            }
            _ if file.exists() => Error::Input(format!(
                "{subject} is not a Haskell or Python file; name one that ends in .hs, .lhs or .py"
            )),
            _ => without_config_hint(cause),
        })?;
        if self.function.is_some() {
            return Err(Error::Input(
                "--function names a player in a file, and this is a list of tactics".into(),
            ));
        }
        if player.steps.is_empty() {
            return Err(Error::Input(format!("`{subject}` has no tactics to take out")));
        }
        self.check_opponents(definitions, &[])?;
        Ok(Draft { player: player.name.clone(), has_parts: true, ..draft })
    }

    fn check_opponents(&self, definitions: &Definitions, entries: &[Entry]) -> Result<()> {
        if let Some(twice) = self.against.iter().duplicates().next() {
            return Err(Error::Input(format!("--against: `{twice}` is given twice")));
        }
        let others = self.against.iter().filter(|name| entries.iter().all(|it| it.name != **name));
        others
            .map(|name| definitions.player(name).map(drop))
            .try_collect()
            .map_err(|cause| Error::Input(format!("--against: {}", without_config_hint(cause))))
    }

    /// The players that are found in the file, and the one that `--function` names.
    fn entries(
        &self,
        language: Language,
        folder: &Path,
        definitions: &Definitions,
    ) -> Result<Vec<Entry>> {
        let path = Path::new(self.subject);
        let file = path.file_name().filter(|_| path.is_file()).map(Path::new);
        let file = file.ok_or_else(|| Error::bad_path("read", path, "there is no such file"))?;
        let blank = Entry {
            language,
            file: file.into(),
            name: String::new(),
            function: String::new(),
            tactics: Vec::new(),
            features: Vec::new(),
        };
        let found = match language {
            Language::Haskell => {
                programs::haskell_players(folder, file).map(|names| functions(&blank, names))
            }
            Language::Python => python_entries(folder, &blank, definitions),
        };
        let mut entries = match (found, self.function) {
            (Ok(entries), Some(function)) if entries.iter().any(|it| it.function == function) => {
                entries
            }
            (found, Some(function)) => {
                let features =
                    found.iter().flatten().flat_map(|it| it.features.clone()).unique().collect();
                let named = functions(&Entry { features, ..blank }, vec![function.into()]);
                [named, found.unwrap_or_default()].concat()
            }
            (found, None) => found.map_err(|reason| Error::Input(with_function_hint(reason)))?,
        };
        for entry in &mut entries {
            // A function called `greedy` must not stand in for the opponent of that name.
            if definitions.player(&entry.name).is_ok() {
                entry.name.insert_str(0, "my-");
            }
        }
        Ok(entries.into_iter().unique_by(|entry| names::fold(&entry.name)).collect())
    }

    /// An earlier study may have been edited, so it is kept under another name.
    fn save(&self, path: &Path, text: &str) -> Result<()> {
        if fs::read(path).is_ok_and(|earlier| earlier != text.as_bytes()) {
            let mut free = (1..).map(|number| path.with_file_name(format!("study-{number}.toml")));
            let kept = free.find(|path| !path.exists()).expect("numbers never run out");
            disk::rename(path, &kept).map_err(|cause| Error::failed_at("rename", path, cause))?;
            self.observer.note(format!("The earlier {STUDY} is kept as {}.", kept.display()));
        }
        disk::replace(path, text.as_bytes()).map_err(|cause| Error::failed_at("write", path, cause))
    }
}

/// An expression, such as `smart 3`, is named after its first word.
fn functions(blank: &Entry, functions: Vec<String>) -> Vec<Entry> {
    let entry = |function: String| Entry {
        name: programs::first_word(&function).into(),
        function,
        ..blank.clone()
    };
    functions.into_iter().map(entry).collect()
}

/// The file's players, and any list of them, since they may be tactics.
fn python_entries(
    folder: &Path,
    blank: &Entry,
    definitions: &Definitions,
) -> Result<Vec<Entry>, String> {
    let folder = std::path::absolute(folder).map_err(|cause| cause.to_string())?;
    let outline = PythonOutline::read(&folder, USUAL_INTERPRETER, &blank.file, "")
        .map_err(|it| it.to_string())?;
    let defines = |name| outline.reading.functions.iter().any(|function| function.name == name);
    if ["__init__", "moves", "play", "scores"].into_iter().all(defines)
        && !outline.strings.iter().any(|it| it == "tile")
    {
        let file = blank.file.display();
        return Err(format!(
            "{file} seems to hold a game of its own, which needs a config; `pegout init --own-game` writes an example"
        ));
    }
    let features = definitions.game.index().features.iter().map(|feature| feature.name);
    let features =
        features.filter(|name| outline.strings.iter().any(|text| text == name)).collect();
    let blank = &Entry { features, ..blank.clone() };
    let mut entries = functions(blank, outline.players.clone());
    let mut lists = outline.lists().into_iter();
    let list = lists.find(|list| list.tactics.iter().all(|it| outline.players.contains(&it.code)));
    entries
        .extend(list.map(|list| Entry { name: "tactics".into(), ..blank.as_list(list, |_| None) }));
    if entries.is_empty() {
        let file = blank.file.display();
        return Err(format!(
            "nothing in {file} is a player, which is a function such as `def choose(request, moves)`"
        ));
    }
    Ok(entries)
}

fn with_function_hint(reason: String) -> String {
    let hint = "; to give it some, use --function, as in --function 'smart 3'";
    if reason.contains("takes arguments") { reason + hint } else { reason }
}

/// This command takes no config, so advice to name one is left out.
fn without_config_hint(cause: Error) -> Error {
    Error::Input(cause.to_string().lines().next().unwrap_or_default().into())
}
