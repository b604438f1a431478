//! Digests that name things by what they are, never by what they are called.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The first 128 bits of a BLAKE3 hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Id([u8; 16]);

impl Id {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).as_bytes().as_chunks().0[0])
    }

    /// The digest of a value's JSON. Stored results are found by it, so that JSON must not change.
    pub fn of(value: &impl Serialize) -> Self {
        Self::of_bytes(&serde_json::to_vec(value).expect("keys can be written as JSON"))
    }

    /// One that is drawn from the system's own randomness.
    pub fn secret() -> super::error::Result<Self> {
        let mut bytes = [0; 32];
        let failed = |cause| super::error::Error::Failed(format!("cannot draw a secret: {cause}"));
        getrandom::fill(&mut bytes).map(|()| Self::of_bytes(&bytes)).map_err(failed)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// One of `count` buckets.
    pub fn bucket(self, count: u64) -> u64 {
        (u128::from_be_bytes(self.0) % u128::from(count)) as u64
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&hex, 16).map(|id| Self(id.to_be_bytes()))
    }
}
