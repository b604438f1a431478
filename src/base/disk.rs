//! Writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::TempPath;

/// Waits until a file is on the disk, where the file system can say so. Network ones often can't.
pub fn sync(file: &File) -> io::Result<()> {
    /// `ENOTSUP` on macOS, for which the standard library has no kind.
    const NOT_SUPPORTED: Option<i32> = if cfg!(target_os = "macos") { Some(45) } else { None };
    file.sync_data().or_else(|cause| {
        let is_refusal = matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || NOT_SUPPORTED.is_some() && cause.raw_os_error() == NOT_SUPPORTED;
        if is_refusal { Ok(()) } else { Err(cause) }
    })
}

/// A file that is written under another name, so that it appears whole or not at all.
pub struct Replacement {
    pub file: File,
    /// It is removed unless it is renamed.
    partial: TempPath,
    path: PathBuf,
}

impl Replacement {
    /// Starts one beside the file that it will replace. A link is followed.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let partial = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, partial) = partial.into_parts();
        Ok(Self { file, partial, path })
    }

    /// Starts one under a name of the caller's choice.
    pub fn through(partial: &Path, path: &Path) -> io::Result<Self> {
        let file = File::create(partial)?;
        Ok(Self { file, partial: TempPath::try_from_path(partial)?, path: path.into() })
    }

    /// Writes its last bytes, and gives it its real name.
    pub fn finish(self, bytes: &[u8]) -> io::Result<()> {
        let Self { mut file, mut partial, path } = self;
        file.write_all(bytes).and_then(|()| sync(&file))?;
        drop(file);
        rename(&partial, &path).inspect(|()| partial.disable_cleanup(true))
    }
}

/// Writes a file whole, or leaves the one that is there. A pipe or a device is written to as it is.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match path.metadata() {
        Ok(there) if !there.is_file() => fs::write(path, bytes),
        _ => Replacement::beside(path)?.finish(bytes),
    }
}

/// On Windows a virus scanner or a syncing program may hold a new file for a moment.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 20 } else { 0 };
    for _ in 0..retries {
        if fs::rename(from, to).is_ok() {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(100));
    }
    fs::rename(from, to)
}

/// Whether another program keeps a file from being replaced, as Excel does with one that it shows.
#[cfg(windows)]
pub fn is_held(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x1_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = File::options().access_mode(DELETE).open(path);
    opened.is_err_and(|cause| cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}

#[cfg(not(windows))]
pub fn is_held(_: &Path) -> bool {
    false
}

/// The way from one folder to another, so that it holds when both are moved together.
pub fn way_between(from: &Path, to: &Path) -> Option<PathBuf> {
    let (from, to) = (from.canonicalize().ok()?, to.canonicalize().ok()?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    Some(up.chain(to.components().skip(shared)).collect::<PathBuf>())
        .filter(|way| way.to_str().is_some())
}
