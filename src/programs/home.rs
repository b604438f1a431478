//! A submission's private copies: one that pegout reads, and one for each process to write in.
//!
//! pegout never reads from a working copy, so nothing that an entrant leaves there can mislead it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs, io};

use tempfile::TempDir;

use super::walls::Walls;

/// The temporary folder of a class, which goes with the last of its homes.
pub struct Homes(Arc<TempDir>);

impl Homes {
    pub fn new() -> Result<Self, String> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let made = builder.prefix("pegout-").tempdir();
        let failed = |cause| {
            format!("cannot copy the submissions to {}: {cause}", env::temp_dir().display())
        };
        Ok(Self(Arc::new(made.map_err(failed)?)))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn home(
        &self,
        index: usize,
        name: &str,
        include: Vec<PathBuf>,
        walls: Option<Arc<Walls>>,
    ) -> Arc<Home> {
        let (name, folder) = (name.into(), self.folder().join(index.to_string()));
        Arc::new(Home {
            name,
            folder,
            include,
            walls,
            spare: Mutex::default(),
            homes: self.0.clone(),
        })
    }
}

#[derive(Debug)]
pub struct Home {
    pub name: String,
    /// Its files as they were handed in, and the shared ones.
    pub folder: PathBuf,
    /// Where the roster's `include` folders are in that.
    pub include: Vec<PathBuf>,
    /// None if it is trusted.
    pub walls: Option<Arc<Walls>>,
    /// The working copies that no process has.
    spare: Mutex<Vec<PathBuf>>,
    homes: Arc<TempDir>,
}

/// A copy that one process has to itself, until this is dropped.
pub struct WorkingCopy {
    home: Arc<Home>,
    pub folder: PathBuf,
}

impl Home {
    pub fn working_copy(self: &Arc<Self>) -> io::Result<WorkingCopy> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let new = || {
            let folder =
                tempfile::Builder::new().prefix("copy-").tempdir_in(self.homes.path())?.keep();
            copy_folder(&self.folder, &folder).map(|()| folder)
        };
        Ok(WorkingCopy { folder: spare.map_or_else(new, Ok)?, home: self.clone() })
    }
}

impl WorkingCopy {
    /// A command that runs in `dir` of this copy. A program of the submission's own is taken from there.
    pub fn command(&self, executable: &Path, dir: Option<&Path>) -> io::Result<Command> {
        let Self { home, folder } = self;
        let own = executable.strip_prefix(&home.folder).ok().map(|inner| folder.join(inner));
        let mut command = Command::new(own.as_deref().unwrap_or(executable));
        command.current_dir(folder.join(dir.unwrap_or("".as_ref())));
        if let Some(walls) = &home.walls {
            walls.confine(&mut command, executable, folder, &[])?;
        }
        let given = env::var_os("PYTHONPATH").unwrap_or_default();
        let given = env::split_paths(&given).filter(|path| path.is_absolute());
        let modules = env::join_paths(home.include.iter().map(|dir| folder.join(dir)).chain(given));
        command.envs(modules.ok().filter(|it| !it.is_empty()).map(|it| ("PYTHONPATH", it)));
        Ok(command)
    }
}

impl Drop for WorkingCopy {
    fn drop(&mut self) {
        self.home.spare.lock().unwrap_or_else(PoisonError::into_inner).push(self.folder.clone());
    }
}

/// A home holds only folders and plain files.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { fs::copy(from, to).map(drop) }
    })
}

/// A message without the folder of a copy, whose name differs from run to run.
pub fn without_folder(message: &str, folder: &Path) -> String {
    let start = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
    message.replace(&format!("{start}./"), "").replace(&start, "")
}
