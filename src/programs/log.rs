//! Keeping what a program writes on standard error.

use std::fs::File;
use std::io::{self, Write};

use crate::base::escape::{one_line, printable};

/// A longer line is passed on in pieces.
const LONGEST_LINE: usize = 1 << 16;

#[derive(Debug)]
pub(crate) enum Log {
    /// On our own standard error, each line after this name.
    Shown(String),
    File(File),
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
            Self::File(file) => (&*file).write_all(lines("").as_bytes()),
        };
    }
}
