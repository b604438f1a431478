//! The fault that each of a program's failures is, in words for its author.

use std::io;
use std::path::{Component, Path};
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::process::{MAX_ANSWER_BYTES, NoAnswer, Process};
use super::start_up::FIRST_GRACE;
use super::{Program, StartError, files, os};
use crate::base::escape::with_escaped_breaks;
use crate::engine::{FaultKind, Game, Reply, Wire};

pub type Failure = (FaultKind, String);

pub fn start(program: &Program, arguments: &[String]) -> Result<Process, Failure> {
    let blame = |error, kind| match error {
        StartError::Machine(reason) => (FaultKind::Machine, reason),
        StartError::Program(reason) => (kind, reason),
    };
    let executable = program.executable().map_err(|error| blame(error, FaultKind::Start))?;
    Process::start(executable, arguments, program).map_err(|cause| {
        let hint = script_hint(executable, &cause);
        let reason = format!("cannot run {}: {cause}{hint}", program.describe());
        let has_answered = program.has_answered.load(Relaxed);
        let kind = if has_answered { FaultKind::Crash } else { FaultKind::Start };
        blame(StartError::of(&cause, reason), kind)
    })
}

fn script_hint(executable: &Path, cause: &io::Error) -> &'static str {
    if cause.kind() == io::ErrorKind::NotFound && executable.exists() {
        "; check its `#!` line, and that its lines end as on Unix"
    } else if !os::is_unknown_format(cause) {
        ""
    } else if files::start(executable).starts_with("\u{feff}#!".as_bytes()) {
        "; a byte-order mark stands before its `#!` line, so save it as UTF-8 without one"
    } else {
        "; if it is a script, add a first line such as `#!/bin/sh`, or name its interpreter first in `command`"
    }
}

/// Advice for a program that lies in another folder than it runs in, and has missed a file.
pub fn dir_hint(program: &Program, stderr: &str) -> &'static str {
    const SIGNS: [&str; 4] = ["No such file", "FileNotFound", "ENOENT", "NoSuchFile"];
    let is_elsewhere =
        |path: &Path| path.components().filter(|it| *it != Component::CurDir).count() > 1;
    let is_lost =
        SIGNS.iter().any(|sign| stderr.contains(sign)) && program.watched().any(is_elsewhere);
    match (is_lost && program.options.dir.is_none(), program.home()) {
        (false, _) => "",
        (true, None) => {
            "; it runs in the config's folder, so to find its own files it may need `dir`"
        }
        (true, Some(_)) => {
            "; it runs at the top of its submission, so to find its own files it may need dir = \"{}\""
        }
    }
}

/// Why an answer with a tile is not a legal move, if the request has a hand.
pub fn why_illegal(answer: &[u8], request: &str) -> Option<&'static str> {
    let start = answer.iter().position(|&byte| byte == b'{')?;
    let json = |bytes| serde_json::from_slice::<serde_json::Value>(bytes).ok();
    let pips = |tile: &serde_json::Value| {
        Some(tile.as_array()?.iter().map(|it| it.as_i64()).sorted().collect_vec())
    };
    let (tile, request) = (pips(&json(&answer[start..])?["tile"])?, json(request.as_bytes())?);
    let is_held = request["hand"].as_array()?.iter().any(|it| pips(it).as_ref() == Some(&tile));
    Some(if is_held { ": that tile doesn't fit there" } else { ": that tile is not in its hand" })
}

pub fn read_answer<G: Game>(
    wire: Wire<G>,
    view: &G::View,
    output: &[u8],
) -> Result<Reply, Failure> {
    const HINT: &str = "only answers may go to standard output";
    // Some runtimes start their output with a byte-order mark.
    let output = output.strip_prefix("\u{feff}".as_bytes()).unwrap_or(output);
    if output.contains(&b'\n') {
        let message = format!("it wrote more than one line, `{}`; {HINT}", excerpt(output));
        return Err((FaultKind::Nonsense, message));
    }
    let reply = (wire.read_answer)(view, output).map_err(|cause| {
        let (output, cause) = (excerpt(output), excerpt(cause.as_bytes()));
        (FaultKind::Nonsense, format!("it wrote `{output}`, which is not a move ({cause}); {HINT}"))
    })?;
    reply.ok_or_else(|| {
        let verb = if output.starts_with(br#"{"keep""#) { "keeps what is" } else { "is" };
        let message = format!("it answered `{}`, which {verb} not a legal move", excerpt(output));
        (FaultKind::IllegalMove, message)
    })
}

/// The fault that the lack of an answer is, unless the user caused it.
pub fn explain(no_answer: &NoAnswer, process: &Process, program: &Program) -> Option<Failure> {
    let (is_starting, has_answered) = (process.is_starting(), program.has_answered.load(Relaxed));
    let or_start = |kind| if is_starting && !has_answered { FaultKind::Start } else { kind };
    let unfinished = match process.output() {
        [] => None,
        output => Some(format!("; it wrote `{}` and no line end", excerpt(output))),
    };
    Some(match no_answer {
        NoAnswer::Interrupted => return None,
        NoAnswer::Starved(shortage) => (FaultKind::Machine, shortage.to_string()),
        NoAnswer::Ended(how) => {
            let when = if is_starting { "before it read a request" } else { "without answering" };
            let unfinished = unfinished.unwrap_or_default();
            (or_start(FaultKind::Crash), format!("it {how} {when}{unfinished}"))
        }
        NoAnswer::TooSlow(limit) if is_starting => (
            or_start(FaultKind::Timeout),
            format!("it had not read a request {} seconds after it was started", limit.as_secs()),
        ),
        NoAnswer::TooSlow(_) => {
            let may_buffer = program.is_command() && !has_answered;
            let hint = may_buffer.then(|| {
                format!(
                    "; does it read one line at a time and flush each answer, and does it start up \
                 within {} seconds of anything reading its input?",
                    FIRST_GRACE.as_secs()
                )
            });
            let hint = unfinished.or(hint).unwrap_or_default();
            let limit = program.options.timeout_ms;
            (
                FaultKind::Timeout,
                format!("it gave no answer within {limit} ms (`timeout_ms`){hint}"),
            )
        }
        NoAnswer::TooBig { limit_mb } => {
            (FaultKind::Memory, format!("it used more than {limit_mb} MB (`memory_mb`)"))
        }
        NoAnswer::Endless => (
            FaultKind::EndlessOutput,
            format!("it wrote more than {} MB for one answer", MAX_ANSWER_BYTES >> 20),
        ),
    })
}

/// The start of a bot's output, on one line that is safe to show.
pub fn excerpt(output: &[u8]) -> String {
    const SHOWN: usize = 160;
    let text = String::from_utf8_lossy(output);
    let more = text.chars().nth(SHOWN).map(|_| '…');
    with_escaped_breaks(&text.chars().take(SHOWN).chain(more).collect::<String>())
}
