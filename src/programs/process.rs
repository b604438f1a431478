//! One running bot: requests in and a line out for each, within limits.

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::home::{WorkingCopy, without_folder};
use super::load::Usage;
use super::machine::{OomKills, Shortage};
use super::os::{Group, Pipes, Stream};
use super::{Kind, Log, Program, memory};
use crate::base::escape::printable;
use crate::engine::interrupted;

/// How long a bot may take to read its first request, unless a move may take longer.
const START_UP: Duration = Duration::from_secs(30);
/// How often a wait looks at Ctrl-C, memory and whether the bot is alive.
const TICK: Duration = Duration::from_millis(10);
/// A wait of one tick that takes longer than this was held up on our side, as when the whole run is
/// paused. The rest of it isn't counted against the bot.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// Being woken for every answer costs both sides more than a quick answer does. So while many are
/// due, they are left to gather for about as long as the quickest would take.
const MANY_DUE: usize = 8;
const QUICKEST_ANSWER: Duration = Duration::from_micros(2);
/// How long a bot has to exit by itself, once a pipe has closed.
const EXIT_GRACE: Duration = Duration::from_millis(200);
pub const MAX_ANSWER_BYTES: usize = 1 << 20;
const STDERR_TAIL_BYTES: usize = 4000;
/// Counts the pegouts above a bot, so that a config whose bot serves that very bot comes to an end.
const DEPTH_VARIABLE: &str = "PEGOUT_BOT_DEPTH";
const MAX_DEPTH: u32 = 8;

/// Why there is no answer.
pub enum NoAnswer {
    Interrupted,
    /// How it ended, to complete "it …".
    Ended(String),
    /// The program ended because the machine ran out of something.
    Starved(Shortage),
    TooSlow(Duration),
    TooBig {
        limit_mb: u64,
    },
    Endless,
}

pub struct Process {
    group: Group,
    /// It is given back after the group has been killed, since fields are dropped in order.
    copy: Option<WorkingCopy>,
    pipes: Pipes,
    /// True until the program is seen to have read some input.
    is_starting: bool,
    /// Whether the program gathers its answers itself.
    answers_together: bool,
    stdout: Stream,
    /// How much of `stdout` is the latest answer.
    answer_length: Option<usize>,
    stderr: Stream,
    timeout: Duration,
    memory_mb: Option<u64>,
    next_memory_check: Instant,
    kills_before: OomKills,
    /// Where standard error is kept, with what has yet to go there.
    log: Option<(Arc<Log>, Vec<u8>)>,
}

impl Process {
    pub fn start(executable: &Path, arguments: &[String], program: &Program) -> io::Result<Self> {
        let options = &program.options;
        let depth = std::env::var(DEPTH_VARIABLE).ok().and_then(|depth| depth.parse().ok());
        let depth: u32 = depth.unwrap_or(0);
        if depth >= MAX_DEPTH {
            let why = format!("bots are nested {MAX_DEPTH} deep; does this one serve itself?");
            return Err(io::Error::other(why));
        }
        let copy = options.home.as_ref().map(|home| home.working_copy()).transpose()?;
        let mut command = Command::new(executable);
        command.current_dir(options.working_folder());
        if let Some(copy) = &copy {
            command = copy.command(executable, options.dir.as_deref())?;
        }
        command.args(arguments);
        command.env(DEPTH_VARIABLE, (depth + 1).to_string());
        if matches!(program.kind, Kind::Referee(_)) {
            // Otherwise a set of strings is in another order in each process of Python.
            command.env("PYTHONHASHSEED", "0");
        }
        let pipes = Pipes::attach(&mut command)?;
        Ok(Self {
            group: Group::spawn(command)?,
            copy,
            pipes,
            is_starting: true,
            answers_together: false,
            stdout: Stream::default(),
            answer_length: None,
            stderr: Stream::default(),
            timeout: Duration::from_millis(options.timeout_ms),
            memory_mb: options.memory_mb,
            next_memory_check: Instant::now(),
            kills_before: OomKills::so_far(),
            log: program.log.get().map(|log| (log.clone(), Vec::new())),
        })
    }

    /// Queues requests, which are written while their answers are awaited.
    pub fn send(&mut self, requests: &[u8], answers_together: bool) {
        self.answers_together = answers_together;
        self.pipes.queue(requests);
    }

    /// Waits until [`Self::output`] is the next line that isn't blank, with any that follow if no
    /// more are `due` after it. It may take `grace` longer than a move may.
    pub fn next_answer(&mut self, due: usize, grace: Duration) -> Result<(), NoAnswer> {
        self.stdout.bytes.drain(..self.answer_length.take().unwrap_or(0));
        let length = self.line_length().map_or_else(|| self.wait_for_line(due, grace), Ok)?;
        self.answer_length = Some(if due == 0 { self.stdout.bytes.len() } else { length });
        Ok(())
    }

    fn wait_for_line(&mut self, due: usize, grace: Duration) -> Result<usize, NoAnswer> {
        let mut clock = Instant::now();
        let (mut waited, mut usage) = (Duration::ZERO, None);
        loop {
            self.pipes.write();
            if due >= MANY_DUE && !self.answers_together {
                std::thread::sleep(TICK.min(QUICKEST_ANSWER * due as u32));
            }
            let limit =
                if self.is_starting() { START_UP.max(self.timeout) } else { self.timeout + grace };
            let had_output = self.listen(true, TICK.min(limit.checked_sub(waited).unwrap_or(TICK)));
            let now = Instant::now();
            let has_started = self.is_starting && self.pipes.has_been_read();
            self.is_starting &= !has_started;
            waited =
                if has_started { Duration::ZERO } else { waited + LONGEST_TICK.min(now - clock) };
            clock = now;
            self.check_memory(now, has_started)?;
            if self.stdout.bytes.len() > MAX_ANSWER_BYTES {
                return Err(NoAnswer::Endless);
            }
            if let Some(length) = self.line_length() {
                return Ok(length);
            }
            if interrupted() {
                return Err(NoAnswer::Interrupted);
            }
            // A child of the bot may hold the pipe open after the bot has gone.
            if self.stdout.is_closed || !had_output && self.has_gone_quietly() {
                return Err(self.ending());
            }
            // Most answers come within a tick, and needn't pay for a look at the machine.
            if has_started || waited < TICK.min(limit) {
                usage = None;
                continue;
            }
            let start = *usage.get_or_insert_with(|| Usage::of(self.group.id()));
            if waited >= limit && !Usage::of(self.group.id()).is_held_up(start, waited, limit) {
                // It may have answered and gone to sleep while we looked.
                self.listen(false, Duration::ZERO);
                return self.line_length().ok_or(NoAnswer::TooSlow(limit));
            }
        }
    }

    /// The latest answer or, if none came, what it wrote instead.
    pub fn output(&self) -> &[u8] {
        self.stdout.bytes[..self.answer_length.unwrap_or(self.stdout.bytes.len())].trim_ascii()
    }

    /// Whether it has yet to read any request.
    pub fn is_starting(&self) -> bool {
        self.is_starting
    }

    /// Kills it, and gives the end of what it wrote on standard error.
    pub fn kill(mut self) -> String {
        self.listen(false, Duration::ZERO);
        let bytes = &self.stderr.bytes;
        let cut = bytes.len().saturating_sub(STDERR_TAIL_BYTES);
        let ellipsis = if cut > 0 { "…" } else { "" };
        let said = format!("{ellipsis}{}", printable(&String::from_utf8_lossy(&bytes[cut..])));
        self.copy.as_ref().map(|copy| without_folder(&said, &copy.folder)).unwrap_or(said)
    }

    /// Ends its input, and gives it a moment to save its files before it is killed.
    pub fn dismiss(mut self) {
        self.pipes.close_input();
        let clock = Instant::now();
        while !self.stdout.is_closed && clock.elapsed() < EXIT_GRACE && !interrupted() {
            self.listen(false, TICK);
            self.stdout.bytes.clear();
        }
    }

    /// Waits for output, or for room to send more. Says whether standard output grew.
    fn listen(&mut self, is_sending: bool, limit: Duration) -> bool {
        let (stdout_before, stderr_before) = (self.stdout.bytes.len(), self.stderr.bytes.len());
        self.pipes.listen(is_sending, limit, [&mut self.stdout, &mut self.stderr]);
        if self.stderr.bytes.len() > stderr_before {
            if let Some((log, pending)) = &mut self.log {
                pending.extend(&self.stderr.bytes[stderr_before..]);
                log.take_from(pending, false);
            }
            // One extra byte is kept, to show that the start was cut off.
            let excess = self.stderr.bytes.len().saturating_sub(STDERR_TAIL_BYTES + 1);
            self.stderr.bytes.drain(..excess);
        }
        self.stdout.bytes.len() > stdout_before
    }

    /// How much of standard output ends with its first whole line that isn't blank.
    fn line_length(&self) -> Option<usize> {
        let text = self.stdout.bytes.trim_ascii_start();
        let end = text.iter().position(|&byte| byte == b'\n')?;
        Some(self.stdout.bytes.len() - text.len() + end + 1)
    }

    /// Whether it has exited and left nothing more to read.
    fn has_gone_quietly(&mut self) -> bool {
        self.group.status().is_some() && !self.pipes.has_more_output()
    }

    /// Checks its memory, once a tick unless forced.
    fn check_memory(&mut self, now: Instant, is_forced: bool) -> Result<(), NoAnswer> {
        let Some(limit_mb) = self.memory_mb.filter(|_| is_forced || now >= self.next_memory_check)
        else {
            return Ok(());
        };
        self.next_memory_check = now + TICK;
        if memory::is_over(self.group.id(), limit_mb) {
            return Err(NoAnswer::TooBig { limit_mb });
        }
        Ok(())
    }

    fn ending(&mut self) -> NoAnswer {
        let clock = Instant::now();
        // Standard error may still hold output after the exit is seen.
        while (self.group.status().is_none() || !self.stderr.is_closed)
            && clock.elapsed() < EXIT_GRACE
            && !interrupted()
        {
            self.listen(false, Duration::from_millis(1));
        }
        let Some(status) = self.group.status() else {
            return NoAnswer::Ended("closed its standard output".into());
        };
        let shortage = self.kills_before.may_include(status).then_some(Shortage::Memory);
        match (shortage.or_else(Shortage::now), status.code()) {
            (Some(shortage), _) => NoAnswer::Starved(shortage),
            // Windows reports a crash as a negative code, and its codes are looked up in hexadecimal.
            (None, Some(code @ ..0)) => NoAnswer::Ended(format!("crashed with code {code:#X}")),
            (None, Some(code)) => NoAnswer::Ended(format!("exited with status {code}")),
            (None, None) => NoAnswer::Ended(format!("was killed by {status}").replace(": ", " ")),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.log.is_some() {
            self.listen(false, Duration::ZERO);
        }
        if let Some((log, pending)) = &mut self.log {
            log.take_from(pending, true);
        }
    }
}
