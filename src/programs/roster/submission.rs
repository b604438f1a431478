//! One student's work in its home, and the players that are made from it.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::BLANK;
use super::folders::Form;
use crate::base::escape::with_slashes;
use crate::programs::haskell::{self, PassedOver};
use crate::programs::home::Home;
use crate::programs::{Options, Source};

/// What a player is made from, or why there is none.
pub(crate) type Entrant = Result<(Source, Options), String>;

/// One student's work, as far as can be seen without playing it.
pub(crate) struct Submission {
    /// No other in its roster has it.
    pub name: String,
    /// Its file or folder, from the config's.
    pub origin: PathBuf,
    pub(super) form: Form,
    pub home: Arc<Home>,
    /// Those in its home that match the pattern.
    pub files: Vec<PathBuf>,
    /// Each player with the suffix that tells it from the others, or the reason that there are none.
    pub(super) players: Result<Vec<(String, Source)>, String>,
    pub passed_over: Vec<PassedOver>,
    /// What its players have in place of the roster's `dir`.
    pub(super) dir: Option<PathBuf>,
}

impl Submission {
    /// Each of its players by name, or the reason that it has none.
    pub fn entrants(&self, options: &Options) -> Vec<(String, Entrant)> {
        let players = match &self.players {
            Ok(players) => players,
            Err(reason) => return vec![(self.name.clone(), Err(reason.clone()))],
        };
        let entrant = |(index, (part, source)): (usize, &(String, Source))| {
            let name = if players.len() == 1 {
                self.name.clone()
            } else {
                format!("{}-{part}", self.name)
            };
            let file = match source {
                Source::Haskell { file, .. } => file,
                _ => &self.files[index],
            };
            (name, Ok((source.clone(), self.options(file, options))))
        };
        players.iter().enumerate().map(entrant).sorted_by(|a, b| a.0.cmp(&b.0)).collect()
    }

    /// The same player in this submission's home, if its file is one of these.
    pub fn adopt(&self, source: &Source, options: &Options) -> Option<(Source, Options)> {
        let mut source = source.clone();
        let (Source::Haskell { file, .. } | Source::Python { file, .. }) = &mut source else {
            return None;
        };
        *file = self.inner_path(file)?;
        let options = self.options(file, options);
        if let Source::Haskell { include, .. } = &mut source {
            *include = haskell::folders_to_search(&self.files, &options);
        }
        Some((source, options))
    }

    /// How a config names a file of its home.
    pub fn outer_path(&self, file: &Path) -> PathBuf {
        if self.form == Form::File { self.origin.clone() } else { self.origin.join(file) }
    }

    /// The file of its home that a config names, if it is one.
    fn inner_path(&self, file: &Path) -> Option<PathBuf> {
        let plain = |path: &Path| -> PathBuf {
            path.components().filter(|it| *it != Component::CurDir).collect()
        };
        let inner = plain(file).strip_prefix(plain(&self.origin)).ok()?.to_owned();
        if self.form == Form::File { self.files.first().cloned() } else { Some(inner) }
    }

    /// The options of a player that is made from one of its files.
    pub(super) fn options(&self, file: &Path, options: &Options) -> Options {
        let own =
            with_slashes(file.parent().filter(|own| *own != Path::new("")).unwrap_or(".".as_ref()));
        let dir = self.dir.as_ref().map(|dir| dir.to_string_lossy().replace(BLANK, &own).into());
        let (folder, home) = (self.home.folder.clone(), Some(self.home.clone()));
        // All its files are watched, as its data.
        Options { folder, home, dir, files: Vec::new(), ..options.clone() }
    }
}
