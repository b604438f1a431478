//! Randomness that is addressed, not consumed.
//!
//! A deal is a function of (seed, pair, round), and a turn's luck of (seed, pair, round, move).
//! The generator is `rand_xoshiro`'s. The lines that turn its words into choices are our own, and
//! pinned by golden tests, because `rand` changes its shuffles and ranges between versions.

use std::convert::Infallible;
use std::fmt;

use rand::{Rng, SeedableRng, TryRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Move, Moves, Turn};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
/// JSON numbers are exact up to 2^53 in every language.
const LUCK_BITS: u32 = 53;

/// The word at `address` in the SplitMix64 stream that starts at `key`.
#[inline]
const fn word_at(key: u64, address: u64) -> u64 {
    let word = key.wrapping_add(address.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA));
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// One-way hashes of a seed, so that the luck that a bot is shown tells it nothing of the deals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeedKeys {
    deals: u64,
    luck: u64,
    /// How many moves luck makes before the players take over.
    pub random_moves: u32,
}

impl SeedKeys {
    /// Each `stream` of a seed has deals of its own. Ordinary games use the empty one.
    pub fn new(seed: u64, stream: &[u8]) -> Self {
        let hash = blake3::Hasher::new().update(&seed.to_le_bytes()).update(stream).finalize();
        let (words, _) = hash.as_bytes().as_chunks();
        let [deals, luck] = [words[0], words[1]].map(u64::from_le_bytes);
        Self { deals, luck, random_moves: 0 }
    }

    /// The keys of one pair of games.
    #[inline]
    pub fn of_pair(self, pair: u64) -> Self {
        Self { deals: word_at(self.deals, pair), luck: word_at(self.luck, pair), ..self }
    }

    pub fn opening_with(self, random_moves: u32) -> Self {
        Self { random_moves, ..self }
    }

    #[inline]
    pub fn deals(self) -> Deals {
        Deals(self.deals)
    }

    /// The deals as a referee is given them. Every language can seed its generator with 32 bits.
    pub fn for_referee(self) -> u32 {
        self.deals as u32
    }

    /// The luck of the first turn, from which [`Luck::of_turn`] finds that of any other.
    #[inline]
    pub fn first_luck(self) -> Luck {
        Luck { key: self.luck, address: 0 }
    }

    #[inline]
    pub fn luck(self, turn: &Turn) -> Luck {
        self.first_luck().of_turn(turn)
    }
}

/// The deals of one game, a round at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deals(u64);

impl Deals {
    /// The deals that the runner gives to both games of a pair.
    pub fn new(seed: u64, pair: u64) -> Self {
        SeedKeys::new(seed, &[]).of_pair(pair).deals()
    }

    /// The deals as a record writes them: as text, which no JSON reader will round.
    pub(crate) fn to_hex(self) -> String {
        format!("{:016x}", self.0)
    }

    pub(crate) fn from_hex(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }

    /// A number that is spread evenly, for keeping a round's deal in a table.
    #[inline]
    pub(crate) fn slot(self, round: u32) -> usize {
        (self.0 as usize).wrapping_add(round as usize)
    }

    /// The dealer for a round, counted from 0. It is the same whatever happened before.
    #[inline]
    pub fn round(self, round: u32) -> Deal {
        Deal::new(word_at(self.0, round.into()))
    }
}

/// A stream of random choices, which is also a [`rand`] generator.
///
/// Its own methods give the same choices in every release. Those of `rand` may change with its version.
///
/// ```
/// use pegout::rand::RngExt;
///
/// let die = pegout::Deals::new(1, 0).round(0).random_range(1..=6);
/// assert!((1..=6).contains(&die));
/// ```
#[derive(Clone, Debug)]
pub struct Deal(Xoshiro256PlusPlus);

impl TryRng for Deal {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl Deal {
    #[inline]
    fn new(key: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(key))
    }

    /// A uniform number under `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        scale(self.next_u64(), bound)
    }

    /// A uniform number from 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Moves a uniform sample of `count` items, in uniform order, to the front.
    #[inline]
    pub fn shuffle_front<T>(&mut self, items: &mut [T], count: usize) {
        for index in 0..count.min(items.len()) {
            items.swap(index, index + self.below(items.len() - index));
        }
    }
}

/// Scales a word to a number under `bound`, with a bias of at most `bound` in 2^64.
#[inline]
fn scale(word: u64, bound: usize) -> usize {
    ((u128::from(word) * bound as u128) >> 64) as usize
}

/// The source of all of a player's randomness on one turn.
///
/// Most turns need none, so it is worked out only when asked for.
#[derive(Clone, Copy)]
pub struct Luck {
    key: u64,
    address: u64,
}

impl Luck {
    /// The address of luck whose key is the seed itself.
    const GIVEN: u64 = u64::MAX;

    /// The luck that the bot protocol writes as this `seed`. Only the low 53 bits count.
    pub const fn new(seed: u64) -> Self {
        Self { key: seed & ((1 << LUCK_BITS) - 1), address: Self::GIVEN }
    }

    /// The luck of another turn of the same game.
    #[inline]
    pub(crate) fn of_turn(self, turn: &Turn) -> Self {
        Self { address: u64::from(turn.round) << 32 | u64::from(turn.number), ..self }
    }

    /// The luck as a number under 2^53.
    #[inline]
    pub const fn seed(self) -> u64 {
        match self.address {
            Self::GIVEN => self.key,
            address => word_at(self.key, address) >> (64 - LUCK_BITS),
        }
    }

    /// As many random choices as a tactic needs.
    pub fn stream(self) -> Deal {
        Deal::new(self.seed())
    }

    /// The tie-break: one of the candidates, uniformly.
    ///
    /// # Panics
    /// If there are no candidates.
    #[inline(always)]
    pub fn pick(self, mut candidates: Moves) -> Move {
        if candidates.has_choice() {
            candidates =
                candidates.skipping(scale(self.seed() << (64 - LUCK_BITS), candidates.len()));
        }
        candidates.first().expect("a turn has a legal move")
    }
}

impl PartialEq for Luck {
    fn eq(&self, other: &Self) -> bool {
        self.seed() == other.seed()
    }
}

impl Eq for Luck {}

/// The key stays hidden: it would give away the luck of every other turn.
impl fmt::Debug for Luck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Luck").field(&self.seed()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shuffles_are_uniform() {
        let mut counts = std::collections::HashMap::new();
        for pair in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Deals::new(1, pair).round(0).shuffle_front(&mut items, 2);
            *counts.entry([items[0], items[1]]).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 12);
        assert!(counts.values().all(|count| (1850..2150).contains(count)), "{counts:?}");
    }

    #[test]
    fn the_tie_break_counts_upwards_over_equal_shares_of_luck() {
        let candidates = Moves::from_bits(1 << 2 | 1 << 9 | 1 << 40 | 1 << 63);
        let picks = [0, 1, 2, 3].map(|quarter| Luck::new(quarter << 51).pick(candidates).index());
        assert_eq!(picks, [2, 9, 40, 63]);
        assert_eq!(Luck::new(u64::MAX).pick(candidates).index(), 63);
    }
}
