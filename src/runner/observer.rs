//! Telling whoever started the work how it is going. Nothing here knows of bars or terminals.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::pool::lock;

/// Something that happened in a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Something is allowed, but may not be what the user meant.
    Warning(String),
    /// The folder already holds some of the games.
    #[non_exhaustive]
    Resuming {
        /// The games that needn't be played again.
        stored: u64,
        /// The games that are asked for so far.
        wanted: u64,
    },
    /// More games are done. It comes about every 10 ms for each thread.
    ///
    /// A run has several pieces of work, and each counts from 0 up to a total of its own.
    #[non_exhaustive]
    Progress {
        /// What the games are for.
        stage: Stage,
        /// The games that are done in this piece.
        done: u64,
        /// All its games. It falls when a player is left out.
        total: u64,
    },
    /// All the games have been played, and the files are still to be written.
    #[non_exhaustive]
    Played {
        /// Those that the folder lacked.
        games: u64,
        /// By the clock.
        time: Duration,
    },
    /// The run was stopped during play. The games that it finished are in its folder.
    Stopped,
    /// Something that the user may want to know, such as whose stored games are used.
    Note(String),
}

/// What games are being played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// For their results.
    Playing,
    /// To see how often a tactic changes the move.
    Sampling,
    /// To write them down, move by move.
    Recording,
    /// To have each move judged, in a review.
    Judging,
}

/// Where events go. The default one drops them.
#[derive(Clone, Default)]
pub(crate) struct Observer(Option<Arc<dyn Fn(Event) + Send + Sync>>);

impl Observer {
    pub fn new(observe: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(observe)))
    }

    pub fn tell(&self, event: Event) {
        if let Some(observe) = &self.0 {
            observe(event);
        }
    }

    pub fn warn(&self, warning: String) {
        self.tell(Event::Warning(warning));
    }

    pub fn note(&self, note: String) {
        self.tell(Event::Note(note));
    }

    /// Starts to count a piece of work of this many games.
    pub(super) fn progress(&self, stage: Stage, total: u64) -> Progress<'_> {
        let progress = Progress { observer: self, stage, done_and_total: Mutex::new((0, total)) };
        progress.add_done(0);
        progress
    }
}

/// The count of one piece of work, which threads share.
pub(super) struct Progress<'a> {
    observer: &'a Observer,
    stage: Stage,
    done_and_total: Mutex<(u64, u64)>,
}

impl Progress<'_> {
    pub fn add_done(&self, games: u64) {
        self.change(games, 0);
    }

    pub fn give_up(&self, games: u64) {
        self.change(0, games);
    }

    /// The observer is told under the lock, so that it never sees the count go back.
    fn change(&self, more_done: u64, given_up: u64) {
        let mut counts = lock(&self.done_and_total);
        let (done, total) = (counts.0 + more_done, counts.1 - given_up);
        *counts = (done, total);
        self.observer.tell(Event::Progress { stage: self.stage, done, total });
    }
}
