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
    /// A hash of the files that its program could read; none if it has only its code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Id>,
    /// Whether its answers depend on earlier requests. Release 0.2 let such a program share games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub remembers: bool,
    /// This goes into the keys of its games. Games stored before there were editions have none.
    #[serde(rename = "mark")]
    pub version: Option<Id>,
}

/// The answers of some variants of a program, by a digest of each and its rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample(pub BTreeMap<Id, Answers>);

impl Edition {
    /// The edition of a player that has no program.
    pub fn of_list(player: Id) -> Self {
        Self { player, answers: None, data: None, remembers: false, version: None }
    }

    /// Whether the two are of a player that was the same, as far as can be seen.
    pub fn agrees_with(&self, other: &Self) -> bool {
        (self.data, self.remembers) == (other.data, other.remembers) && self.answers_agree(other)
    }

    pub fn answers_agree(&self, other: &Self) -> bool {
        match (&self.answers, &other.answers) {
            (Some(then), Some(now)) => then.agrees_with(now),
            (then, now) => then.is_none() && now.is_none(),
        }
    }
}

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

const OVER_A_LIMIT: u8 = b'#';
const FAILED: u8 = b'!';

impl Answers {
    pub fn add(&mut self, answer: Result<Move, FaultKind>) {
        self.0.push(char::from(match answer {
            Ok(choice) => b'0' + choice.index() as u8,
            Err(FaultKind::Timeout | FaultKind::Memory) => OVER_A_LIMIT,
            Err(_) => FAILED,
        }));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether the two are the same as far as both go. When a limit on time or memory is met
    /// depends on the machine, so that says nothing.
    fn agrees_with(&self, other: &Self) -> bool {
        let mut both = self.0.bytes().zip(other.0.bytes());
        both.all(|(one, other)| one == other || one == OVER_A_LIMIT || other == OVER_A_LIMIT)
    }
}
