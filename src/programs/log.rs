//! Keeping what a program writes on standard error.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use crate::base::escape::{one_line, printable};

/// A longer line is passed on in pieces.
const LONGEST_LINE: usize = 1 << 16;
/// A file that passes this size is cut down to its start and its end, of a quarter each.
const LARGEST_FILE: u64 = 4 << 20;
const CUT: &[u8] = b"[pegout has left out the middle of this log]\n";

#[derive(Debug)]
pub(crate) enum Log {
    /// On our own standard error, each line after this name.
    Shown(String),
    /// The file must be open for reading too.
    File(Mutex<File>),
}

impl Log {
    /// Takes the whole lines out of `pending`, or all of it at the end. Lines of several processes
    /// then never mix.
    pub(super) fn take_from(&self, pending: &mut Vec<u8>, is_end: bool) {
        let whole = pending.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let length = if is_end || pending.len() > LONGEST_LINE { pending.len() } else { whole };
        let text = printable(&String::from_utf8_lossy(&pending[..length]));
        pending.drain(..length);
        let lines =
            |prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
        // A log that can't be written must not cost the games.
        let _ = match self {
            Self::Shown(name) => {
                io::stderr().write_all(lines(&format!("[{}] ", one_line(name))).as_bytes())
            }
            Self::File(file) => {
                append(&mut file.lock().unwrap_or_else(PoisonError::into_inner), &lines(""))
            }
        };
    }
}

fn append(file: &mut File, text: &str) -> io::Result<()> {
    let size = file.seek(SeekFrom::End(0))? + text.len() as u64;
    file.write_all(text.as_bytes())?;
    if size <= LARGEST_FILE {
        return Ok(());
    }
    // Gives what lies between the end of the line at an offset and the end of the file.
    let mut after_line = |offset: u64| {
        let mut rest = Vec::new();
        file.seek(SeekFrom::Start(offset))
            .and_then(|_| file.take(LARGEST_FILE).read_to_end(&mut rest))?;
        let skipped = rest.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        io::Result::Ok((offset + skipped as u64, rest.split_off(skipped)))
    };
    let ((kept, _), (_, end)) =
        (after_line(LARGEST_FILE / 4)?, after_line(size - LARGEST_FILE / 4)?);
    file.set_len(kept)?;
    file.seek(SeekFrom::End(0))?;
    file.write_all(&[CUT, &end].concat())
}
