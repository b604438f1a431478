//! Telling the machine's own failures from a program's.

use std::process::ExitStatus;
use std::{fs, io, thread};

use super::os;

/// What the machine has run out of.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "this machine has run out of {}, which is no player's fault; {}",
    match self {
        Self::Files => "open files",
        Self::Processes => "processes",
        Self::Memory => "memory",
        Self::Disk => "disk space",
    },
    if matches!(self, Self::Disk) { "make some room" } else { "raise its limit, or use fewer --threads" }
)]
pub enum Shortage {
    Files,
    Processes,
    Memory,
    Disk,
}

impl Shortage {
    /// The shortage that an error shows, if any.
    pub fn of(cause: &io::Error) -> Option<Self> {
        os::shortage(cause).or(match cause.kind() {
            io::ErrorKind::OutOfMemory => Some(Self::Memory),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Some(Self::Disk),
            _ => None,
        })
    }

    /// Tries for a pipe and a thread, since a program that has just crashed may have been refused one.
    pub fn now() -> Option<Self> {
        let tried = io::pipe().and_then(|_| thread::Builder::new().spawn(|| {}));
        Self::of(&tried.map(|thread| drop(thread.join())).err()?)
    }
}

/// How many processes Linux has killed for want of memory.
#[derive(Clone, Copy)]
pub struct OomKills(Option<u64>);

impl OomKills {
    pub fn so_far() -> Self {
        let counts = fs::read_to_string("/proc/vmstat").unwrap_or_default();
        Self(counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()))
    }

    /// Whether a program that has ended so may be one of those killed since this count.
    pub fn may_include(self, status: ExitStatus) -> bool {
        os::was_killed_outright(status) && self.0.is_some() && Self::so_far().0 > self.0
    }
}
