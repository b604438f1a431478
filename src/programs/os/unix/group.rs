//! A child process with all that it starts, none of which may outlive us.

use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, kill_process_group};

/// The leaders of the groups that have not been killed.
static LIVE: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<u32>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every bot and compiler, for an exit that won't run destructors.
pub fn kill_all() {
    live().iter().copied().for_each(kill_group);
}

/// A process group, which is killed when this is dropped.
pub struct Group {
    leader: Child,
    _lifeline: Option<Lifeline>,
}

impl Group {
    /// Takes the command, so that our copies of the child's ends of its pipes are closed.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let leader = command.process_group(0).spawn()?;
        live().push(leader.id());
        // Some sandboxes refuse a lifeline. It matters only if we are killed outright.
        let lifeline = Lifeline::to_group(leader.id()).ok().flatten();
        Ok(Self { leader, _lifeline: lifeline })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    /// How the leader ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok().flatten()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        kill_group(self.id());
        live().retain(|&leader| leader != self.id());
        // It may have moved to another group. A failure means that it has already gone.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

fn kill_group(leader: u32) {
    if let Some(leader) = Pid::from_raw(leader as i32) {
        // A failure means that it has already gone.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

/// A pipe that has the kernel kill a process group when it closes, as it does however we die.
///
/// Unlike a parent-death signal, it reaches a bot's children, and it is tied to no thread.
struct Lifeline {
    _ends: (PipeReader, PipeWriter),
}

impl Lifeline {
    #[cfg(target_os = "linux")]
    fn to_group(leader: u32) -> io::Result<Option<Self>> {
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
    fn to_group(_: u32) -> io::Result<Option<Self>> {
        Ok(None)
    }
}
