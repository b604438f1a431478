//! One machine's share of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Request;

use crate::base::id::Id;

const MOST_SHARDS: u64 = 100_000;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// This shard's share of a request. The shares turn with the pairing, so that the work is even
    /// when there are fewer pairs than shards.
    pub fn share(self, request: Request) -> Request {
        let part = (self.index + request.pairing.key.bucket(self.count)) % self.count;
        let Range { start, end } = request.pairs;
        let edge = |part: u64| start + (end - start) * part / self.count;
        Request { pairs: edge(part)..edge(part + 1), ..request }
    }

    /// Whether work that can't be split falls to this shard.
    pub fn owns(self, work: Id) -> bool {
        work.bucket(self.count) + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| word.trim().parse().ok();
        let numbers = text.split_once('/').and_then(|(i, n)| number(i).zip(number(n)));
        match numbers {
            Some((index, count @ 1..=MOST_SHARDS)) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "write I/N, with I from 1 to N and N at most {MOST_SHARDS}, such as 2/8"
            )),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
