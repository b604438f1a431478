//! A bot's three pipes. Windows can't wait on several such pipes at once, so each has a thread.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::windows::io::OwnedHandle;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;
use std::{env, iter, mem, thread};

use crate::programs::os::{READ_BYTES, Stream};

/// The reads that may wait to be heard. A bot that writes more is held up.
const MOST_WAITING: usize = 8;
/// How long a thread may take to pass on the last that a bot wrote.
const LAG: Duration = Duration::from_millis(100);

/// Which output, and what was read from it; nothing, once it is closed.
type Chunk = (usize, Vec<u8>);

pub struct Pipes {
    to_write: Option<Sender<Vec<u8>>>,
    unsent: Vec<u8>,
    has_been_read: Arc<AtomicBool>,
    chunks: Receiver<Chunk>,
    /// What was taken from `chunks` only to see if there was any.
    peeked: Option<Chunk>,
    /// This sender keeps a wait from ending at once when both outputs are closed.
    _sender: SyncSender<Chunk>,
}

impl Pipes {
    /// The threads end when the bot's job does.
    pub fn attach(command: &mut Command) -> io::Result<Self> {
        let (its_stdin, stdin) = io::pipe()?;
        let (stdout, its_stdout) = io::pipe()?;
        let (stderr, its_stderr) = io::pipe()?;
        command.stdin(its_stdin).stdout(its_stdout).stderr(its_stderr);
        // Python would take the pipes to be in the system's old code page.
        command.envs(
            env::var_os("PYTHONIOENCODING").is_none().then_some(("PYTHONIOENCODING", "utf-8")),
        );
        let ((to_write, writing), (sender, chunks)) =
            (mpsc::channel(), mpsc::sync_channel(MOST_WAITING));
        let has_been_read = Arc::new(AtomicBool::new(false));
        let (stdin, flag) = (File::from(OwnedHandle::from(stdin)), has_been_read.clone());
        thread::Builder::new().spawn(move || write(stdin, &writing, &flag))?;
        for (which, pipe) in [stdout, stderr].into_iter().enumerate() {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || read(which, pipe, &sender))?;
        }
        Ok(Self {
            to_write: Some(to_write),
            unsent: Vec::new(),
            has_been_read,
            chunks,
            peeked: None,
            _sender: sender,
        })
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    /// Hands the queue to the thread that writes.
    pub fn write(&mut self) {
        if let Some(to_write) = self.to_write.as_ref().filter(|_| !self.unsent.is_empty()) {
            // If the bot has stopped reading, the wait for its answer will find out why.
            let _ = to_write.send(mem::take(&mut self.unsent));
        }
    }

    pub fn close_input(&mut self) {
        self.to_write = None;
    }

    /// Whether the bot has ever read any of its input.
    pub fn has_been_read(&mut self) -> bool {
        self.has_been_read.load(Ordering::Acquire)
    }

    /// For a bot that has exited: whether more of its output is still to be heard.
    pub fn has_more_output(&mut self) -> bool {
        self.peeked = self.peeked.take().or_else(|| self.chunks.recv_timeout(LAG).ok());
        self.peeked.is_some()
    }

    /// Waits for output. Writing needs no waiting here.
    pub fn listen(&mut self, _is_sending: bool, limit: Duration, streams: [&mut Stream; 2]) {
        let Some(first) = self.peeked.take().or_else(|| self.chunks.recv_timeout(limit).ok())
        else {
            return;
        };
        for (which, bytes) in iter::once(first).chain(self.chunks.try_iter().take(MOST_WAITING)) {
            streams[which].is_closed = bytes.is_empty();
            streams[which].bytes.extend(bytes);
        }
    }
}

fn write(
    mut pipe: File,
    writing: &Receiver<Vec<u8>>,
    has_been_read: &AtomicBool,
) -> io::Result<()> {
    let Ok(first) = writing.recv() else { return Ok(()) };
    // Flushing a pipe waits until all in it is read, so with one byte it tells when the bot first reads.
    pipe.write_all(&first[..1])?;
    has_been_read.store(pipe.sync_all().is_ok(), Ordering::Release);
    pipe.write_all(&first[1..])?;
    writing.iter().try_for_each(|bytes| pipe.write_all(&bytes))
}

fn read(which: usize, mut pipe: PipeReader, chunks: &SyncSender<Chunk>) {
    let mut scratch = vec![0; READ_BYTES];
    loop {
        let count = pipe.read(&mut scratch).unwrap_or(0);
        if chunks.send((which, scratch[..count].into())).is_err() || count == 0 {
            return;
        }
    }
}
