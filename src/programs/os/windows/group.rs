//! A child process with all that it starts, none of which may outlive us.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Windows does that itself, as it closes our handles to the jobs.
pub fn kill_all() {}

/// A job object, which is ended when this is dropped, or when we die in any way.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    /// Takes the command, so that our copies of the child's ends of its pipes are closed.
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        // In our own group it would die of Ctrl-C before we heard of it, and so forfeit a game.
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        command.spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// How the leader ended, if it has. The job itself would wait for all its members.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.0.inner_mut().try_wait().ok().flatten()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // A failure means that it has already gone.
        let _ = self.0.start_kill();
        // For all its members, which may have files open that are about to be removed.
        let _ = self.0.wait();
    }
}
