//! A child process with all that it starts, none of which may outlive us.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::os;

/// The leaders of the groups that have not been killed.
static LIVE: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<u32>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every bot and compiler, for an exit that won't run destructors.
pub(crate) fn kill_all() {
    live().iter().copied().for_each(os::kill_group);
}

/// A process group, which is killed when this is dropped.
pub struct Group {
    leader: Child,
    _lifeline: Option<os::Lifeline>,
}

impl Group {
    /// Takes the command, so that our copies of the child's ends of its pipes are closed.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        os::lead_group(&mut command);
        let leader = command.spawn()?;
        live().push(leader.id());
        // Some sandboxes refuse a lifeline. It matters only if we are killed outright.
        let lifeline = os::Lifeline::to_group(leader.id()).ok().flatten();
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
        os::kill_group(self.id());
        live().retain(|&leader| leader != self.id());
        // It may have moved to another group. A failure means that it has already gone.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}
