//! Programs as Windows finds and runs them.

mod group;
mod pipes;

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::{env, io};

pub use group::{Group, kill_all};
pub use pipes::Pipes;

use crate::programs::machine::Shortage;

/// What to do about a script that the system can't run by itself.
pub const SCRIPT_ADVICE: &str = "name its interpreter first";
const RUNNABLE: [&str; 4] = ["exe", "com", "bat", "cmd"];
const ERROR_TOO_MANY_OPEN_FILES: i32 = 4;
const ERROR_MAX_THRDS_REACHED: i32 = 164;
const ERROR_NO_SYSTEM_RESOURCES: i32 = 1450;
const ERROR_COMMITMENT_LIMIT: i32 = 1455;

/// What an error shows to have run out, if anything.
pub fn shortage(cause: &io::Error) -> Option<Shortage> {
    match cause.raw_os_error()? {
        ERROR_TOO_MANY_OPEN_FILES => Some(Shortage::Files),
        ERROR_MAX_THRDS_REACHED => Some(Shortage::Processes),
        ERROR_NO_SYSTEM_RESOURCES | ERROR_COMMITMENT_LIMIT => Some(Shortage::Memory),
        _ => None,
    }
}

/// A script is known by its extension, so none is ever started.
pub fn is_unknown_format(_: &io::Error) -> bool {
    false
}

/// Windows kills no process for want of memory.
pub fn was_killed_outright(_: ExitStatus) -> bool {
    false
}

/// There is no low limit on handles.
pub fn allow_many_files() {}

/// The file that a shell would run for this path, if any. Its extension may be left off.
pub fn runnable(path: &Path) -> Option<PathBuf> {
    let extension = path.extension().unwrap_or_default();
    let as_given =
        RUNNABLE.iter().any(|it| extension.eq_ignore_ascii_case(it)).then(|| path.into());
    let extended = RUNNABLE.map(|extension| path.with_added_extension(extension));
    as_given.into_iter().chain(extended).find(|path: &PathBuf| path.is_file())
}

/// Python goes by three names here, so that one config serves every system.
pub fn python(preferred: &str) -> Option<PathBuf> {
    // Unless Python came from the Store, what stands under its name there only opens the Store.
    let (store, others): (Vec<_>, Vec<_>) =
        env::split_paths(&env::var_os("PATH")?).partition(|it| it.ends_with("WindowsApps"));
    let among = |folders: &[PathBuf], names: &[&str]| {
        folders.iter().find_map(|folder| names.iter().find_map(|name| runnable(&folder.join(name))))
    };
    let names = [preferred, "python", "python3"];
    among(&others, &names).or_else(|| among(&others, &["py"])).or_else(|| among(&store, &names))
}
