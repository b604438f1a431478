//! The system calls that the standard library lacks.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use libc::c_int;

pub fn check_support() -> Result<(), String> {
    Ok(())
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Makes the command lead a process group, which its children will join.
pub fn lead_group(command: &mut Command) {
    command.process_group(0);
}

pub fn kill_group(leader: u32) {
    // SAFETY: the call takes only integers.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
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
        /// Chooses the signal that `O_ASYNC` sends. The `libc` crate doesn't name it.
        const F_SETSIG: c_int = 10;
        let (reader, writer) = io::pipe()?;
        // Whichever end closes first, the other is told.
        for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
            control(end, libc::F_SETOWN, -(leader as c_int))?;
            control(end, F_SETSIG, libc::SIGKILL)?;
            control(end, libc::F_SETFL, libc::O_ASYNC)?;
        }
        Ok(Some(Self { _ends: (reader, writer) }))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn to_group(_: u32) -> io::Result<Option<Self>> {
        Ok(None)
    }
}

pub fn never_block(pipe: &PipeWriter) -> io::Result<()> {
    control(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK)
}

fn control(pipe: RawFd, setting: c_int, value: c_int) -> io::Result<()> {
    // SAFETY: each setting that is used here takes an integer.
    match unsafe { libc::fcntl(pipe, setting, value) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// How many bytes wait in a pipe.
pub fn unread(pipe: &PipeReader) -> usize {
    let mut count: c_int = 0;
    // SAFETY: FIONREAD writes one integer, to a place that outlives the call.
    unsafe { libc::ioctl(pipe.as_raw_fd(), libc::FIONREAD, &raw mut count) };
    count as usize
}

/// Waits for one of the pipes to be ready or closed, and says which of the readers won't block.
pub fn wait(
    readers: [Option<&PipeReader>; 2],
    writer: Option<&PipeWriter>,
    limit: Duration,
) -> [bool; 2] {
    let watch =
        |fd: Option<RawFd>, events| libc::pollfd { fd: fd.unwrap_or(-1), events, revents: 0 };
    let [first, second] = readers.map(|pipe| watch(pipe.map(AsRawFd::as_raw_fd), libc::POLLIN));
    let mut pipes = [first, second, watch(writer.map(AsRawFd::as_raw_fd), libc::POLLOUT)];
    let limit = limit.as_micros().div_ceil(1000).try_into().unwrap_or(c_int::MAX);
    // SAFETY: the pointer and the count describe `pipes`. After a failure none is marked ready.
    unsafe { libc::poll(pipes.as_mut_ptr(), pipes.len() as libc::nfds_t, limit) };
    [pipes[0].revents != 0, pipes[1].revents != 0]
}
