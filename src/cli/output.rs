//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use crate::error::{Error, Result};

/// Prints a result and ends the line. A reader that has gone away is no failure.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{text}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Tells the user how the work is going.
pub fn note(text: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr().lock(), "{text}");
}

/// Tells the user of something that may be a mistake.
pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}
