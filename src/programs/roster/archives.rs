//! Opening archives, and copying files, within limits and never outside one folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::engine::interrupted;
use crate::programs::{StartError, files};

const ENDINGS: [&str; 6] = [".zip", ".tar.gz", ".tgz", ".tar", ".7z", ".rar"];
const DEEPEST_FOLDER: usize = 40;

/// How much more may be written.
pub struct Room {
    bytes: u64,
    files: u64,
    limits: (u64, u64),
}

impl Room {
    pub fn new(megabytes: u64, files: u64) -> Self {
        Self { bytes: megabytes << 20, files, limits: (megabytes, files) }
    }

    fn take(&mut self, bytes: u64, files: u64) -> io::Result<()> {
        let too_large = || {
            let (megabytes, files) = self.limits;
            io::Error::other(format!(
                "it is too large: the limits are {megabytes} MB and {files} files"
            ))
        };
        let left = self.bytes.checked_sub(bytes).zip(self.files.checked_sub(files));
        (self.bytes, self.files) = left.ok_or_else(too_large)?;
        if interrupted() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }

    /// Writes a file, unless there is one in its place. What a tool has left behind is passed over.
    pub fn write(
        &mut self,
        folder: &Path,
        place: &Path,
        file: impl Read,
        mode: u32,
    ) -> io::Result<()> {
        self.take(0, 1)?;
        if !place.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir)) {
            return Err(io::Error::other(format!("the path {} leads outside it", place.display())));
        }
        if place.iter().count() > DEEPEST_FOLDER {
            return Err(io::Error::other(format!("its folders are over {DEEPEST_FOLDER} deep")));
        }
        let path = folder.join(place);
        if place.iter().any(|part| part != "." && is_passed_over(part.as_ref())) || path.exists() {
            return Ok(());
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode & 0o100 | 0o600);
        #[cfg(not(unix))]
        let _ = mode;
        // An archive may lie about a file's size.
        let mut output = options.write(true).create_new(true).open(path)?;
        let written = io::copy(&mut file.take(self.bytes + 1), &mut output)?;
        self.take(written, 0)
    }
}

/// Whether it is hidden or a cache. Node's modules are needed to run.
pub fn is_passed_over(path: &Path) -> bool {
    let name = files::name(path);
    files::is_litter(&name) && name != "node_modules"
}

/// An archive's name without its ending; none for any other file.
pub fn stem(path: &Path) -> Option<String> {
    let name = files::name(path);
    let ending = ENDINGS.iter().find(|ending| name.to_ascii_lowercase().ends_with(*ending))?;
    Some(name[..name.len() - ending.len()].into())
}

/// Only plain files are written, so no link can lead a later file elsewhere.
pub fn unpack(archive: &Path, into: &Path, room: &mut Room) -> Result<(), StartError> {
    let opened = File::open(archive).and_then(|file| match files::extension(archive).as_str() {
        "zip" => unzip(file, into, room),
        "tar" => untar(file, into, room),
        "gz" | "tgz" => untar(flate2::read::GzDecoder::new(file), into, room),
        _ => Err(io::Error::other("only zip and tar archives are opened")),
    });
    opened.map_err(|cause| {
        StartError::of(&cause, format!("cannot open {}: {cause}", files::name(archive)))
    })
}

fn unzip(file: File, into: &Path, room: &mut Room) -> io::Result<()> {
    let mut archive = zip::ZipArchive::new(io::BufReader::new(file))?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        if entry.is_file() {
            let (place, mode) = (place(&entry.name()?), entry.unix_mode().unwrap_or(0));
            room.write(into, &place, entry, mode)?;
        }
    }
    Ok(())
}

fn untar(file: impl Read, into: &Path, room: &mut Room) -> io::Result<()> {
    // What is passed over has to be read too.
    let mut file = file.take(2 * room.bytes);
    for entry in tar::Archive::new(&mut file).entries()? {
        let entry = entry?;
        if entry.size() > room.bytes {
            return room.take(entry.size(), 0);
        }
        if entry.header().entry_type().is_file() {
            let (place, mode) = (place(&entry.path()?.to_string_lossy()), entry.header().mode()?);
            room.write(into, &place, entry, mode)?;
        }
    }
    if file.limit() == 0 { room.take(u64::MAX, 0) } else { Ok(()) }
}

/// Some tools of Windows write backslashes.
fn place(name: &str) -> PathBuf {
    name.replace('\\', "/").into()
}
