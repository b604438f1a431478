//! A result folder that one process has to itself.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::FORMAT;
use super::log::{Access, Log, check_version};
use super::tallies::Store;
use crate::base::disk;
use crate::base::error::{Error, Result};
use crate::base::id::Id;

const STORE: &str = "store";
const TALLIES: &str = "tallies.log";
const FINISHED: &str = "experiment.json";
pub(super) const WRITTEN: &str = "written.json";
const LOCK: &str = "lock";
const SECRET: &str = "secret";
const PARTIAL: &str = "partial";

pub struct Folder {
    pub root: PathBuf,
    /// The system releases the lock when the process ends, however it ends.
    _lock: File,
    /// Why the folder could not be locked. Some cluster file systems have no locks.
    pub lock_failure: Option<io::Error>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    run: T,
}

impl Folder {
    /// Makes the folder if need be, and locks it. A bad path fails here, before any play.
    pub fn open(root: &Path) -> Result<Self> {
        let store = root.join(STORE);
        let cannot_write = |cause| Error::bad_path("write to", root, cause);
        if !Self::holds_results(root)
            && fs::read_dir(&store).is_ok_and(|mut files| files.next().is_some())
        {
            let why = "pegout didn't make it; choose another --out";
            return Err(Error::bad_path("use", &store, why));
        }
        fs::create_dir_all(&store).map_err(cannot_write)?;
        tempfile::tempfile_in(root).map_err(cannot_write)?;
        // Windows won't lock a file that is open only to append.
        let lock = File::options().write(true).create(true).truncate(false).open(store.join(LOCK));
        let lock = lock.map_err(cannot_write)?;
        let lock_failure = match lock.try_lock() {
            Ok(()) => None,
            Err(TryLockError::Error(cause)) => Some(cause),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::bad_path("use", root, "another pegout is running there"));
            }
        };
        Ok(Self { root: root.into(), _lock: lock, lock_failure })
    }

    pub fn holds_results(root: &Path) -> bool {
        [LOCK, WRITTEN, TALLIES].iter().any(|name| root.join(STORE).join(name).exists())
    }

    pub fn store(&self) -> Result<Store> {
        Store::open(&self.in_store(TALLIES), Access::Append)
    }

    /// The store of a folder that stays just as it is, and may be another's.
    pub fn store_to_read(root: &Path) -> Result<Store> {
        Store::open(&root.join(STORE).join(TALLIES), Access::Read)
    }

    /// Copies in the results of other folders.
    pub fn absorb(&self, others: &[PathBuf]) -> Result<()> {
        let mut store = self.store()?;
        for other in others.iter().filter(|other| !self.is_at(other)) {
            store.absorb(&other.join(STORE).join(TALLIES))?;
        }
        store.sync()
    }

    fn is_at(&self, path: &Path) -> bool {
        matches!((self.root.canonicalize(), path.canonicalize()), (Ok(a), Ok(b)) if a == b)
    }

    /// Keeps the description of a run that has been played to its end.
    pub fn finish(&self, run: &impl Serialize) -> Result<()> {
        let json = serde_json::to_vec(&Versioned { format: FORMAT, run });
        let json = json.map_err(|cause| Error::failed_at("write to", &self.root, cause))?;
        self.write_whole(&self.in_store(FINISHED), &json)
    }

    /// What [`Self::finish`] last kept in a folder. `read` is given its format and its JSON.
    pub fn finished<T>(
        root: &Path,
        read: fn(u32, serde_json::Value) -> serde_json::Result<T>,
    ) -> Result<T> {
        let path = root.join(STORE).join(FINISHED);
        let json = fs::read(&path).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound if root.is_dir() => Error::Input(format!(
                "{} holds no finished run; `pegout run` starts or finishes one",
                root.display()
            )),
            _ => Error::bad_path("read", root, cause),
        })?;
        let refuse = |why: String| Error::bad_path("read", &path, why);
        let damaged = |cause| refuse(format!("it is damaged ({cause}); `pegout run` mends it"));
        let Versioned { format, run } = serde_json::from_slice(&json).map_err(damaged)?;
        drop(json);
        check_version(&format.to_string()).map_err(refuse)?;
        read(format, run).map_err(damaged)
    }

    /// A number that nobody could guess. It is drawn once, and outlasts [`Self::clear`].
    pub fn secret(&self) -> Result<Id> {
        let path = self.in_store(SECRET);
        if !path.exists() {
            self.write_whole(&path, format!("{}\n", serde_json::json!(Id::secret()?)).as_bytes())?;
        }
        let json = fs::read(&path).map_err(|cause| Error::failed_at("read", &path, cause))?;
        serde_json::from_slice(&json).map_err(|_| {
            Error::bad_path(
                "read",
                &path,
                "it is damaged; delete it to draw a new seed and new aliases",
            )
        })
    }

    /// Removes what pegout wrote, and nothing else.
    pub fn clear(&self) -> Result<()> {
        let tallies = self.in_store(TALLIES);
        if tallies.exists() && !Log::is_ours(&tallies) {
            return Err(Error::bad_path("remove", &tallies, "it is not a store that pegout wrote"));
        }
        self.publish(&[])?;
        remove(&self.in_store(FINISHED))?;
        remove(&tallies)
    }

    /// An empty folder that goes when it is dropped. A sandboxed program may not see the system's own.
    pub fn scratch(&self) -> Result<tempfile::TempDir> {
        let store = self.root.join(STORE);
        let made = tempfile::Builder::new().prefix("scratch-").tempdir_in(&store);
        made.map_err(|cause| Error::failed_at("write to", &store, cause))
    }

    pub(super) fn in_store(&self, name: &str) -> PathBuf {
        self.root.join(STORE).join(name)
    }

    /// The partial file lies in the store, so that a kill leaves nothing among the user's files.
    pub(super) fn write_whole(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| disk::Replacement::through(&self.in_store(PARTIAL), path)?.finish(bytes))
            .map_err(|cause| Error::failed_at("write", path, cause))
    }
}

pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            Err(Error::failed_at("remove", path, cause))
        }
        _ => Ok(()),
    }
}
