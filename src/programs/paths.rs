//! Which files make a program what it is: its code, and the folders that it could read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::memory::ENTRANT_MEMORY_MB;
use super::{Kind, Options, Program, data, files};
use crate::base::disk::way_between;

impl Program {
    /// A hash of all that decides how it plays, which is the same on another machine.
    pub fn fingerprint(&self) -> [u8; 32] {
        self.fingerprint.get_or_init(|| self.digest()).0
    }

    /// The files in its fingerprint, from the config's folder.
    pub fn watched(&self) -> impl Iterator<Item = &Path> {
        self.watched_files().iter().map(|file| self.relative(&file.path))
    }

    /// A watched file that has been saved since the fingerprint was taken.
    pub fn touched(&self) -> Option<&Path> {
        let file = self.watched_files().iter().find(|file| file.is_touched())?;
        Some(self.relative(&file.path))
    }

    /// A watched file whose edit has changed the fingerprint. Haskell plays on as it was compiled.
    pub fn edited(&self) -> Option<&Path> {
        self.touched().filter(|_| self.digest().0 != self.fingerprint())
    }

    fn watched_files(&self) -> &[files::Watched] {
        &self.fingerprint.get_or_init(|| self.digest()).1
    }

    fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.options.folder).unwrap_or(path)
    }

    fn digest(&self) -> ([u8; 32], Vec<files::Watched>) {
        let options @ Options { folder, timeout_ms, memory_mb, files, dir, .. } = &self.options;
        let mut digest = files::Digest::default();
        // Two students who hand in the same file still have their own games and faults.
        options.home.iter().for_each(|home| digest.text(&home.name));
        // Only Linux has a roster's usual limit, and a seed must give the same league everywhere.
        let memory_mb =
            memory_mb.filter(|&mb| options.home.is_none() || Some(mb) != ENTRANT_MEMORY_MB);
        digest.text(&format!("{timeout_ms} ms, {} MB", memory_mb.unwrap_or(0)));
        dir.iter().for_each(|dir| digest.path(dir));
        match &self.kind {
            Kind::Command(words) => digest.command(&options.working_folder(), words),
            Kind::Haskell(player) => player.add_to(&mut digest, options),
            Kind::Python(player) => player.add_to(&mut digest, options),
            Kind::Referee(engine) => engine.add_to(&mut digest, options),
            Kind::Seated(seated) => {
                seated.engine().add_to(&mut digest, options);
                seated.code.iter().for_each(|code| code.add_to(&mut digest, options));
            }
        }
        options.features.iter().for_each(|feature| digest.text(feature));
        files.iter().for_each(|file| digest.listed(&folder.join(file), &options.ignored));
        digest.finish()
    }

    /// The config's folder, with no links in its path.
    pub fn real_folder(&self) -> PathBuf {
        self.options.folder.canonicalize().unwrap_or_default()
    }

    /// The real paths of the files in its fingerprint.
    pub fn real_code(&self) -> HashSet<PathBuf> {
        self.watched_files().iter().filter_map(|file| file.path.canonicalize().ok()).collect()
    }

    /// The real folder of its own script or submission. A program that is installed elsewhere has none.
    pub fn code_folders(&self) -> Vec<PathBuf> {
        if self.home().is_some() {
            return vec![self.real_folder()];
        }
        let is_own = |path: &&Path| files::is_code(path) || path.starts_with(&self.options.folder);
        let first = self.watched_files().first().map(|file| file.path.as_path()).filter(is_own);
        Vec::from_iter(first.and_then(|path| path.parent()?.canonicalize().ok()))
    }

    /// The real folder that it runs in, unless it can read no file.
    pub fn data_folder(&self) -> Option<PathBuf> {
        self.options.working_folder().canonicalize().ok().filter(|_| !self.is_pure())
    }

    /// What another machine needs to run it: its code, and each file that its code or command names.
    /// A roster names its submissions itself.
    pub fn files_needed(&self) -> Vec<PathBuf> {
        if self.home().is_some() {
            return Vec::new();
        }
        let code = self.watched_files().iter().filter_map(|file| files::script_text(&file.path));
        let words = self.kind.command().unwrap_or_default();
        let text = code.chain(words.iter().cloned()).join("\n");
        let folders = self.code_folders().into_iter().chain(self.data_folder()).collect_vec();
        let ignored = self.options.ignored.iter().cloned().collect();
        let below =
            data::files_below(&folders, &ignored).filter(|_| !self.is_pure()).unwrap_or_default();
        let is_named = |path: &PathBuf| {
            let inner = folders.iter().filter_map(|folder| path.strip_prefix(folder).ok());
            inner.into_iter().any(|path| files::is_named_in(&text, path))
        };
        let folder = self.real_folder();
        let named = below.into_iter().filter(is_named).filter_map(|it| way_between(&folder, &it));
        self.watched().map(Into::into).chain(named).collect()
    }
}
