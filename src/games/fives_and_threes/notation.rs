//! Tiles as records, requests and people write them.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::ends::{End, Play};
use super::tile::Tile;
use crate::base::tile;

/// Two pips in the order written. They need not make a tile of the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Pips(pub u32, pub u32);

impl Pips {
    pub fn tile(self) -> Result<Tile, String> {
        let pips = u8::try_from(self.0).ok().zip(u8::try_from(self.1).ok());
        pips.and_then(|(a, b)| Tile::new(a, b))
            .ok_or_else(|| format!("{self} is not a tile of the double-six set"))
    }

    /// The first drop that lies as this is written.
    pub fn as_first_drop(self) -> Result<Play, String> {
        Ok(Play { tile: self.tile()?, end: if self.0 < self.1 { End::Right } else { End::Left } })
    }
}

impl From<Tile> for Pips {
    fn from(tile: Tile) -> Self {
        Self(tile.high().into(), tile.low().into())
    }
}

impl fmt::Display for Pips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

impl<'de> Deserialize<'de> for Pips {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PipsVisitor)
    }
}

/// Reads both players' scores.
pub(super) fn scores<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u8; 2], D::Error> {
    let [first, second] =
        <[f64; 2]>::deserialize(deserializer)?.map(|it| whole(it, "a score from 0 to 250"));
    Ok([first?, second?])
}

/// Many programs write 3 as `3.0`.
fn whole<T: TryFrom<i64>, E: de::Error>(number: f64, expected: &str) -> Result<T, E> {
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| E::custom(format_args!("found {number}, but expected {expected}")))
}

struct PipsVisitor;

impl<'de> Visitor<'de> for PipsVisitor {
    type Value = Pips;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tile, such as [5,4] or \"5-4\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pips: A) -> Result<Pips, A::Error> {
        let mut next =
            |read| pips.next_element()?.ok_or_else(|| de::Error::invalid_length(read, &self));
        Ok(Pips(whole(next(0)?, "a pip")?, whole(next(1)?, "a pip")?))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Pips, E> {
        tile::parse(text).map(|(a, b)| Pips(a, b)).map_err(E::custom)
    }
}
