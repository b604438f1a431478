//! Asking one process of a referee. `docs/dev/referees.md` has the requests.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::{Answer, Description, Engine, engine, python};
use crate::base::error::{Error, Result};
use crate::base::escape::printable;
use crate::engine::Settings;
use crate::programs::process::Process;
use crate::programs::start_up::FIRST_GRACE;
use crate::programs::{Program, failure};

/// Some games, each to be played by each of some players.
#[derive(Clone)]
pub struct Games<'a> {
    pub rules: &'a Settings,
    pub teams: &'a [Vec<usize>],
    pub random_moves: u32,
    /// Each game's seed, and the team that the player takes.
    pub games: Vec<(u32, usize)>,
    pub players: Vec<Json>,
    /// Null if there is one team.
    pub opponent: Json,
}

impl Games<'_> {
    /// One player's game as a `command` is asked for it. A fault is saved with this.
    pub fn line(&self, (seed, team): (u32, usize), player: usize) -> String {
        let is_players = |seat| self.teams[team].contains(&seat);
        let seat = |seat| if is_players(seat) { &self.players[player] } else { &self.opponent };
        let seats = (0..self.seats()).map(seat).collect_vec();
        json!({ "seed": seed, "rules": self.rules.to_json(), "seats": seats }).to_string()
    }

    /// Each game with the index of each player, in the order of the answers.
    pub fn each(&self) -> impl Iterator<Item = ((u32, usize), usize)> {
        self.games.iter().copied().cartesian_product(0..self.players.len())
    }

    fn seats(&self) -> usize {
        self.teams.iter().map(Vec::len).sum()
    }

    /// A request for our own referee.
    pub fn request(&self, ask: &str) -> Json {
        json!({
            "ask": ask,
            "rules": self.rules.to_json(),
            "teams": self.teams,
            "random_moves": self.random_moves,
            "games": self.games,
            "players": self.players,
            "opponent": self.opponent,
        })
    }
}

/// The process starts on first use, and again after any failure.
pub struct Connection {
    program: Arc<Program>,
    process: Option<Process>,
}

impl Connection {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self { program, process: None }
    }

    pub(super) fn describe(&mut self, rules: &Settings) -> Result<Description> {
        Ok(self.ask(&json!({ "ask": "describe", "rules": rules.to_json() }), 1)?.remove(0))
    }

    /// An answer for [`Games::each`]. Only our own referee can give digests.
    pub fn play(&mut self, games: &Games<'_>, wants_digests: bool) -> Result<Vec<Answer>> {
        let with_request = |cause, line: &str| match cause {
            Error::Failed(why) => Error::Failed(format!("{why}\nthe request was: {line}")),
            other => other,
        };
        let answers: Vec<Answer> = match engine(&self.program) {
            Engine::Command(_) => {
                let lines = games.each().map(|(game, player)| games.line(game, player));
                let play =
                    |line: String| self.play_one(&line).map_err(|it| with_request(it, &line));
                lines.map(play).try_collect()?
            }
            Engine::Python(..) => {
                let mut request = games.request("play");
                request["digest"] = json!(wants_digests);
                self.ask(&request, games.games.len() * games.players.len())?
            }
        };
        for (answer, (game, player)) in answers.iter().zip(games.each()) {
            if let Err(why) = answer.check(games.seats()) {
                return Err(with_request(self.give_up(&why), &games.line(game, player)));
            }
        }
        Ok(answers)
    }

    fn play_one(&mut self, line: &str) -> Result<Answer> {
        const HINT: &str =
            "each score must be a finite number, and only answers may go to standard output";
        let grace = if self.process.is_none() { FIRST_GRACE } else { Duration::ZERO };
        self.send(line)?;
        let output = self.next_line(0, grace)?;
        // Some runtimes start their output with a byte-order mark.
        let output = output.strip_prefix("\u{feff}".as_bytes()).unwrap_or(output);
        let answer = serde_json::from_slice(output).map_err(|cause| {
            let (output, cause) = (failure::excerpt(output), cause.to_string());
            let cause = failure::excerpt(cause.as_bytes());
            format!("wrote `{output}`, which is not an answer ({cause}); {HINT}")
        });
        answer.map_err(|why| self.give_up(&why))
    }

    /// The items with which our own referee answers a request.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Json, count: usize) -> Result<Vec<T>> {
        #[derive(Deserialize)]
        struct Refusal {
            error: String,
        }

        // It times each game itself, so this limit is only for one that it can't interrupt.
        let players = request["players"].as_array().map_or(0, Vec::len) as u32;
        let grace = FIRST_GRACE + players * Duration::from_millis(self.program.options.timeout_ms);
        self.send(&request.to_string())?;
        let mut items = Vec::with_capacity(count);
        while items.len() < count {
            let line = self.next_line(1, grace)?;
            match serde_json::from_slice::<Vec<T>>(line) {
                Ok(more) => items.extend(more),
                Err(cause) => {
                    let refusal = serde_json::from_slice::<Refusal>(line);
                    let Ok(Refusal { error }) = refusal else {
                        let (line, cause) = (failure::excerpt(line), printable(&cause.to_string()));
                        return Err(self
                            .give_up(&format!("gave `{line}`, which is not an answer ({cause})")));
                    };
                    self.process = None;
                    return Err(Error::Failed(printable(error.trim_end())));
                }
            }
        }
        Ok(items)
    }

    fn send(&mut self, line: &str) -> Result<()> {
        let process = match &mut self.process {
            Some(process) => process,
            none => {
                let engine = engine(&self.program);
                let started = failure::start(&self.program, &engine.arguments());
                let process = none.insert(started.map_err(|(_, why)| Error::Failed(why))?);
                if let Engine::Python(_, game) = engine {
                    process.send(python::first_line(game, &self.program.options).as_bytes(), false);
                }
                process
            }
        };
        process.send(&[line.as_bytes(), b"\n"].concat(), false);
        Ok(())
    }

    /// The next line. If no more are `due`, it comes with all else that has been written.
    fn next_line(&mut self, due: usize, grace: Duration) -> Result<&[u8]> {
        let process = self.process.as_mut().expect("a request has been sent");
        if let Err(no_answer) = process.next_answer(due, grace) {
            let Some((_, why)) = failure::explain(&no_answer, process, &self.program) else {
                self.process = None;
                return Err(Error::Interrupted);
            };
            return Err(self.give_up(&format!("didn't end its game: {why}")));
        }
        self.program.has_answered.store(true, Relaxed);
        Ok(self.process.as_ref().map_or(&[], Process::output))
    }

    /// Kills the process. `why` completes "the referee …".
    fn give_up(&mut self, why: &str) -> Error {
        let stderr = self.process.take().map(Process::kill).unwrap_or_default();
        let mut message = format!("the referee ({}) {why}", self.program.describe());
        if !stderr.trim().is_empty() {
            message += &format!("; its standard error ends:\n{}", stderr.trim());
        }
        Error::Failed(message)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }
}
