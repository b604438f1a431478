//! How a program answered when its games were stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::id::Id;
use crate::engine::{FaultKind, Move};

/// One way in which a player has behaved. Its games are stored apart from those of any other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    pub player: Id,
    /// None for a player that has no program, or one that doesn't repeat itself.
    pub answers: Option<Sample>,
    /// This goes into the keys of its games. Games stored before there were editions have none.
    #[serde(rename = "mark")]
    pub version: Option<Id>,
}

/// The answers of some variants of a program, by a digest of each and its rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample(pub BTreeMap<Id, Answers>);

impl Sample {
    /// Whether the two are the same wherever both have an answer.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.0.iter().all(|(id, its)| other.0.get(id).is_none_or(|theirs| its.agrees_with(theirs)))
    }

    /// Adds the variants that this lacks, and any longer answers.
    pub fn widen(&mut self, other: Self) {
        for (id, answers) in other.0 {
            if self.0.get(&id).is_none_or(|known| known.count() < answers.count()) {
                self.0.insert(id, answers);
            }
        }
    }
}

/// A letter for each of a fixed series of requests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers(String);

const TIMED_OUT: u8 = b'#';
const FAILED: u8 = b'!';

impl Answers {
    pub fn add(&mut self, answer: Result<Move, FaultKind>) {
        self.0.push(char::from(match answer {
            Ok(choice) => b'0' + choice.index() as u8,
            Err(FaultKind::Timeout) => TIMED_OUT,
            Err(_) => FAILED,
        }));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether the two are the same as far as both go. A time-out may be the machine's, and says nothing.
    fn agrees_with(&self, other: &Self) -> bool {
        let mut both = self.0.bytes().zip(other.0.bytes());
        both.all(|(one, other)| one == other || one == TIMED_OUT || other == TIMED_OUT)
    }
}
