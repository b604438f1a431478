//! The system calls that the standard library lacks.

use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

pub fn check_support() -> Result<(), String> {
    Ok(())
}

/// What an error shows to have run out, if anything.
pub fn shortage(cause: &io::Error) -> Option<&'static str> {
    match Errno::from_io_error(cause)? {
        Errno::MFILE | Errno::NFILE => Some("open files"),
        Errno::AGAIN => Some("processes"),
        _ => None,
    }
}

/// Whether a file could not be run for being neither a program nor a script that names one.
pub fn is_unknown_format(cause: &io::Error) -> bool {
    Errno::from_io_error(cause) == Some(Errno::NOEXEC)
}

pub fn was_killed_outright(status: ExitStatus) -> bool {
    // A shell reports so that its child was.
    [status.signal(), status.code().map(|code| code - 128)].contains(&Some(Signal::KILL.as_raw()))
}

/// Each bot takes several files, and the usual soft limit is as low as 256.
pub fn allow_many_files() {
    /// The most that macOS grants. Some programs go through every descriptor that they might have.
    const ENOUGH: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let wanted = Some(limit.maximum.unwrap_or(ENOUGH).min(ENOUGH));
    if limit.current.is_some() && limit.current < wanted {
        // If this fails, running out is reported when it happens.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: wanted, ..limit });
    }
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Makes the command lead a process group, which its children will join.
pub fn lead_group(command: &mut Command) {
    command.process_group(0);
}

pub fn kill_group(leader: u32) {
    if let Some(leader) = Pid::from_raw(leader as i32) {
        // A failure means that it has already gone.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

/// A pipe that has the kernel kill a process group when it closes, as it does however we die.
///
/// Unlike a parent-death signal, it reaches a bot's children, and it is tied to no thread.
pub struct Lifeline {
    _ends: (PipeReader, PipeWriter),
}

impl Lifeline {
    #[cfg(target_os = "linux")]
    pub fn to_group(leader: u32) -> io::Result<Option<Self>> {
        use std::os::fd::AsRawFd;

        /// Chooses the signal that `O_ASYNC` sends. The `libc` crate doesn't name it.
        const F_SETSIG: libc::c_int = 10;
        let settings = [
            (libc::F_SETOWN, -(leader as libc::c_int)),
            (F_SETSIG, libc::SIGKILL),
            (libc::F_SETFL, libc::O_ASYNC),
        ];
        let (reader, writer) = io::pipe()?;
        // Whichever end closes first, the other is told.
        for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
            for (setting, value) in settings {
                // SAFETY: the descriptor is open, and each setting takes an integer. `rustix` has
                // no safe call for the first two.
                if unsafe { libc::fcntl(end, setting, value) } == -1 {
                    return Err(io::Error::last_os_error());
                }
            }
        }
        Ok(Some(Self { _ends: (reader, writer) }))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn to_group(_: u32) -> io::Result<Option<Self>> {
        Ok(None)
    }
}

pub fn never_block(pipe: &PipeWriter) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(pipe, true)?)
}

/// How many bytes wait in a pipe.
pub fn unread(pipe: &PipeReader) -> usize {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0) as usize
}

/// Waits for one of the pipes to be ready or closed, and says which of the readers won't block.
pub fn wait(
    readers: [Option<&PipeReader>; 2],
    writer: Option<&PipeWriter>,
    limit: Duration,
) -> [bool; 2] {
    let reading = readers.into_iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
    let writing = writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT));
    let mut pipes: Vec<_> = reading.chain(writing).collect();
    // After a failure, as when a signal arrives, none is marked ready.
    let _ = poll(&mut pipes, Timespec::try_from(limit).ok().as_ref());
    let mut ready = pipes.iter().map(|pipe| !pipe.revents().is_empty());
    readers.map(|reader| reader.is_some() && ready.next() == Some(true))
}
