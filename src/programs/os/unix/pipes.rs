//! A bot's three pipes, which one thread serves without ever blocking.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::programs::os::{READ_BYTES, Stream};

pub struct Pipes {
    stdin: Option<PipeWriter>,
    /// The bot's end of `stdin`, kept to see when it first reads.
    unread_input: Option<PipeReader>,
    /// What the pipe has yet to take, and how much it has taken in all.
    unsent: Vec<u8>,
    sent: usize,
    /// Standard output and standard error, until the bot closes them.
    outputs: [Option<PipeReader>; 2],
    scratch: Box<[u8]>,
}

impl Pipes {
    pub fn attach(command: &mut Command) -> io::Result<Self> {
        let (its_stdin, stdin) = io::pipe()?;
        let (stdout, its_stdout) = io::pipe()?;
        let (stderr, its_stderr) = io::pipe()?;
        rustix::io::ioctl_fionbio(&stdin, true)?;
        command.stdin(its_stdin.try_clone()?).stdout(its_stdout).stderr(its_stderr);
        Ok(Self {
            stdin: Some(stdin),
            unread_input: Some(its_stdin),
            unsent: Vec::new(),
            sent: 0,
            outputs: [Some(stdout), Some(stderr)],
            scratch: vec![0; READ_BYTES].into(),
        })
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    /// Writes as much of the queue as the pipe will take.
    pub fn write(&mut self) {
        let Some(stdin) = self.stdin.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match stdin.write(&self.unsent) {
            Ok(count) => self.sent += self.unsent.drain(..count).len(),
            Err(cause)
                if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            // It has stopped reading. The wait for its answer will find out why.
            Err(_) => self.unsent.clear(),
        }
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Whether the bot has ever read any of its input.
    pub fn has_been_read(&mut self) -> bool {
        self.unread_input.take_if(|pipe| unread(pipe) < self.sent);
        self.unread_input.is_none()
    }

    /// For a bot that has exited: whether more of its standard output is still to be heard.
    pub fn has_more_output(&mut self) -> bool {
        self.outputs[0].as_ref().is_some_and(|pipe| unread(pipe) > 0)
    }

    /// Waits for output or, if `is_sending`, for room to write more of the queue.
    pub fn listen(&mut self, is_sending: bool, limit: Duration, streams: [&mut Stream; 2]) {
        let reading = self.outputs.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writing = self.stdin.iter().filter(|_| is_sending && !self.unsent.is_empty());
        let mut pipes: Vec<_> =
            reading.chain(writing.map(|pipe| PollFd::new(pipe, PollFlags::OUT))).collect();
        // After a failure, as when a signal arrives, none is marked ready.
        let _ = poll(&mut pipes, Timespec::try_from(limit).ok().as_ref());
        let mut ready = pipes.iter().map(|pipe| !pipe.revents().is_empty());
        let ready =
            self.outputs.each_ref().map(|pipe| pipe.is_some() && ready.next() == Some(true));
        for ((pipe, stream), _) in self.outputs.iter_mut().zip(streams).zip(ready).filter(|it| it.1)
        {
            match pipe.as_mut().map(|pipe| pipe.read(&mut self.scratch)) {
                Some(Ok(count @ 1..)) => stream.bytes.extend_from_slice(&self.scratch[..count]),
                Some(Err(cause)) if cause.kind() == ErrorKind::Interrupted => {}
                _ => (*pipe, stream.is_closed) = (None, true),
            }
        }
    }
}

/// How many bytes wait in a pipe.
fn unread(pipe: &PipeReader) -> usize {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0) as usize
}
