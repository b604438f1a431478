//! A file of checksummed lines that is only ever added to, so a kill can tear nothing but its end.
//! Only the run that added a line can take it back.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::FORMAT;
use crate::base::disk;
use crate::base::error::{Error, Result};
use crate::base::id::Id;

const HEADER: &str = "pegout store ";
const CHECKSUM_DIGITS: usize = 12;
/// This is far above any record, so that a damaged file can't fill the memory.
const LONGEST_LINE: u64 = 16 << 20;

pub struct Log {
    path: PathBuf,
    file: BufReader<File>,
    /// Where the records start that have been added since it was opened.
    opened_at: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// The log is made if it is missing.
    Append,
}

/// What a scan found beside the records.
#[derive(Default)]
pub struct Scan {
    /// Whole lines that failed their checksum.
    pub damaged: usize,
    /// The length of the file without any torn last line.
    sound_length: u64,
}

impl Log {
    /// Opens a log, and shows `visit` each record and its offset.
    pub fn open<T: DeserializeOwned>(
        path: &Path,
        access: Access,
        visit: impl FnMut(T, u64) -> Result<()>,
    ) -> Result<(Self, Scan)> {
        if access == Access::Read {
            let file = File::open(path).map_err(|cause| Error::bad_path("read", path, cause))?;
            return Ok((Self::of(path, file, 0), Self::read(path, visit)?));
        }
        let cannot_write = |cause| Error::bad_path("write", path, cause);
        let file = File::options().read(true).append(true).create(true).open(path);
        let mut file = file.map_err(cannot_write)?;
        let scan = Self::read(path, visit)?;
        truncate(path, scan.sound_length).map_err(cannot_write)?;
        if scan.sound_length == 0 {
            file.write_all(format!("{HEADER}{FORMAT}\n").as_bytes()).map_err(cannot_write)?;
        }
        let opened_at = file.metadata().map_err(cannot_write)?.len();
        Ok((Self::of(path, file, opened_at), scan))
    }

    fn of(path: &Path, file: File, opened_at: u64) -> Self {
        Self { path: path.into(), file: BufReader::with_capacity(2048, file), opened_at }
    }

    /// Reads a log without changing it.
    pub fn read<T: DeserializeOwned>(
        path: &Path,
        mut visit: impl FnMut(T, u64) -> Result<()>,
    ) -> Result<Scan> {
        let refuse = |cause: String| Error::bad_path("read", path, cause);
        let mut reader =
            BufReader::new(File::open(path).map_err(|cause| refuse(cause.to_string()))?);
        if !Self::is_ours(path) {
            return Err(refuse("it is not a store that pegout wrote".into()));
        }
        let (mut line, mut scan) = (Vec::new(), Scan::default());
        loop {
            let length =
                read_line(&mut reader, &mut line).map_err(|cause| refuse(cause.to_string()))?;
            if line.last() != Some(&b'\n') && length < LONGEST_LINE {
                return Ok(scan);
            }
            if scan.sound_length == 0 {
                check_version(&String::from_utf8_lossy(&line[HEADER.len()..])).map_err(refuse)?;
            } else if let Some(record) = decode(&line) {
                visit(record, scan.sound_length)?;
            } else {
                scan.damaged += 1;
            }
            scan.sound_length += length;
        }
    }

    /// Whether a file starts as a log of any version does, as far as it goes.
    pub fn is_ours(path: &Path) -> bool {
        let mut start = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(HEADER.len() as u64).read_to_end(&mut start));
        read.is_ok() && HEADER.as_bytes().starts_with(&start)
    }

    pub fn record_at<T: DeserializeOwned>(&mut self, offset: u64) -> Result<T> {
        let mut line = Vec::new();
        self.file.seek(SeekFrom::Start(offset)).map_err(|cause| self.failed("read", cause))?;
        read_line(&mut self.file, &mut line).map_err(|cause| self.failed("read", cause))?;
        decode(&line).ok_or_else(|| self.failed("read", "it changed while in use"))
    }

    pub fn append(&mut self, record: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(record).expect("records can be written as JSON");
        let line = format!("{} {json}\n", checksum(json.as_bytes()));
        self.file.get_mut().write_all(line.as_bytes()).map_err(|cause| self.failed("write", cause))
    }

    /// Takes back those of the records added since opening that aren't `is_kept`.
    pub fn take_back<T: Serialize + DeserializeOwned>(
        &mut self,
        is_kept: impl Fn(&T) -> bool,
    ) -> Result<()> {
        let mut kept = Vec::new();
        Self::read(&self.path, |record, offset| {
            kept.extend(Some(record).filter(|record| offset >= self.opened_at && is_kept(record)));
            Ok(())
        })?;
        truncate(&self.path, self.opened_at).map_err(|cause| self.failed("write", cause))?;
        kept.iter().try_for_each(|record| self.append(record))
    }

    pub fn sync(&self) -> Result<()> {
        disk::sync(self.file.get_ref()).map_err(|cause| self.failed("write", cause))
    }

    fn failed(&self, verb: &str, cause: impl Display) -> Error {
        Error::failed_at(verb, &self.path, cause)
    }
}

/// Opens the file again, since Windows won't shorten one that is open only to append.
fn truncate(path: &Path, length: u64) -> io::Result<()> {
    File::options().write(true).open(path)?.set_len(length)
}

/// Accepts the formats that this release can read.
pub fn check_version(version: &str) -> Result<(), String> {
    match version.trim().parse::<u32>() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(newer) if newer > FORMAT => {
            Err(format!("its format, {newer}, is from a later pegout; upgrade to open it"))
        }
        _ => Err("its format version is damaged".into()),
    }
}

fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<u64> {
    line.clear();
    reader.take(LONGEST_LINE).read_until(b'\n', line).map(|length| length as u64)
}

fn decode<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let (sum, json) = line.trim_ascii_end().split_at_checked(CHECKSUM_DIGITS + 1)?;
    sum.starts_with(checksum(json).as_bytes()).then(|| serde_json::from_slice(json).ok())?
}

fn checksum(json: &[u8]) -> String {
    Id::of_bytes(json).to_string()[..CHECKSUM_DIGITS].into()
}
