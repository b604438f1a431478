//! Telling the machine's own failures from a program's.

use std::{fs, io, thread};

use super::os;

const COMPLAINT: &str = "this machine has run out of";

/// What to say if an error shows that files, processes or memory have run out.
pub fn complaint(cause: &io::Error) -> Option<String> {
    os::shortage(cause)
        .or((cause.kind() == io::ErrorKind::OutOfMemory).then_some("memory"))
        .map(complaint_of)
}

/// Whether a reason why a program can't start is one of those above.
pub fn is_complaint(reason: &str) -> bool {
    reason.starts_with(COMPLAINT)
}

/// After a program has crashed: whether it may have been refused what we would be refused now.
pub fn shortage_now() -> Option<String> {
    let tried = io::pipe().and_then(|_| thread::Builder::new().spawn(|| {}));
    tried.map(|thread| drop(thread.join())).err().as_ref().and_then(complaint)
}

/// How many processes Linux has killed for want of memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Kills(Option<u64>);

impl Kills {
    pub fn so_far() -> Self {
        let counts = fs::read_to_string("/proc/vmstat").unwrap_or_default();
        Self(counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()))
    }

    /// For a program that was killed outright: whether that may be why.
    pub fn shortage_since(self) -> Option<String> {
        matches!((self.0, Self::so_far().0), (Some(then), Some(now)) if now > then)
            .then(|| complaint_of("memory"))
    }
}

fn complaint_of(what: &str) -> String {
    format!(
        "{COMPLAINT} {what}, which is no player's fault; raise its limit, or use fewer --threads"
    )
}
