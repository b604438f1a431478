//! The system calls that the standard library lacks.

mod group;
mod pipes;

use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

pub use group::{Group, kill_all};
pub use pipes::Pipes;
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};

use crate::programs::machine::Shortage;

/// What to do about a script that the system can't run by itself.
pub const SCRIPT_ADVICE: &str = "name its interpreter first, or use `chmod +x`";

/// What an error shows to have run out, if anything.
pub fn shortage(cause: &io::Error) -> Option<Shortage> {
    match Errno::from_io_error(cause)? {
        Errno::MFILE | Errno::NFILE => Some(Shortage::Files),
        Errno::AGAIN => Some(Shortage::Processes),
        _ => None,
    }
}

/// Whether a file could not be run for being neither a program nor a script that names one.
pub fn is_unknown_format(cause: &io::Error) -> bool {
    Errno::from_io_error(cause) == Some(Errno::NOEXEC)
}

pub fn was_killed_outright(status: ExitStatus) -> bool {
    // A shell whose child was killed exits with 128 plus the signal.
    [status.signal(), status.code().map(|code| code - 128)].contains(&Some(Signal::KILL.as_raw()))
}

/// Each bot takes several files, and the usual soft limit is as low as 256.
pub fn allow_many_files() {
    /// The most that macOS grants. Some programs go through every descriptor that they might have.
    const ENOUGH: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let wanted = Some(limit.maximum.unwrap_or(ENOUGH).min(ENOUGH));
    if limit.current.is_some() && limit.current < wanted {
        // If this fails, running out is reported when it happens.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: wanted, ..limit });
    }
}

/// The file that a shell would run for this path, if any.
pub fn runnable(path: &Path) -> Option<PathBuf> {
    let file = path.metadata().ok()?;
    (file.is_file() && file.permissions().mode() & 0o111 != 0).then(|| path.into())
}
