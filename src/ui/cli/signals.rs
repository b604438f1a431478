//! Ctrl-C, and the signals that mean the same.

use std::time::Duration;
use std::{process, thread};

use crate::base::error::Error;
use crate::engine;
use crate::programs;

/// How long a command has to wind up after Ctrl-C.
const GRACE: Duration = Duration::from_millis(800);

pub fn handle() {
    let is_under_nohup = ignore_hang_ups();
    // Without a handler Ctrl-C still stops the process, only less tidily.
    let _ = ctrlc::set_handler(|| {
        engine::interrupt();
        thread::sleep(GRACE);
        programs::kill_all();
        process::exit(Error::Interrupted.exit_status().into());
    });
    // The library has taken hang-ups too.
    if is_under_nohup {
        ignore_hang_ups();
    }
}

/// Says whether they were ignored already.
#[cfg(unix)]
fn ignore_hang_ups() -> bool {
    // SAFETY: no code of ours is installed. Neither the standard library nor `rustix` can do this.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_ups() -> bool {
    false
}
