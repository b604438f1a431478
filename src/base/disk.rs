//! Writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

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

/// Writes a file whole, or leaves the one that is there. A link is followed.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|there| !there.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let partial = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    replace_through(&partial.into_temp_path(), &path, bytes)
}

/// Writes the file `partial` and renames it, so that `path` appears whole or not at all.
pub fn replace_through(partial: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::create(partial)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| sync(&file)))
        .and_then(|()| rename(partial, path))
        .inspect_err(|_| _ = fs::remove_file(partial))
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
