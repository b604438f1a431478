//! Moves, and sets of them.

use std::fmt;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

/// Values this close to the best are ties, so that rounding never chooses a move.
const TIE: f64 = 1e-9;

/// One of at most 64 moves. The game says what each number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// The move with this number.
    ///
    /// # Panics
    /// If the number is 64 or more.
    #[inline]
    pub const fn new(index: usize) -> Self {
        assert!(index < 64, "a move's number must be under 64");
        Self(index as u8)
    }

    /// The move's number, under 64.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on tables of 64.
        (self.0 & 63) as usize
    }
}

/// A set of moves. Iteration is in ascending order.
///
/// ```
/// use pegout::{Move, Moves};
///
/// let candidates: Moves = [1, 4, 6].map(Move::new).into_iter().collect();
/// let even = candidates.such_that(|choice| choice.index() % 2 == 0);
/// let largest = even.maximising(|choice| choice.index() as f64);
/// assert_eq!(largest, Moves::only(Move::new(6)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Moves(u64);

impl Moves {
    /// The empty set. A tactic that doesn't apply may return it.
    pub const NONE: Self = Self(0);

    /// The set in which bit n stands for move n.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set as bits: bit n stands for move n.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set of one move.
    #[inline]
    pub const fn only(choice: Move) -> Self {
        Self(1 << choice.index())
    }

    /// How many moves there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are two or more, so that something is left to decide.
    #[inline]
    pub const fn has_choice(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether the move is in the set.
    #[inline]
    pub const fn contains(self, choice: Move) -> bool {
        self.0 >> choice.index() & 1 == 1
    }

    /// The move with the lowest number.
    #[inline]
    pub const fn first(self) -> Option<Move> {
        match self.0 {
            0 => None,
            bits => Some(Move(bits.trailing_zeros() as u8)),
        }
    }

    /// The moves in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let next = rest.first()?;
            rest.0 &= rest.0 - 1;
            Some(next)
        })
    }

    /// All but the `count` lowest.
    #[inline]
    pub(super) fn skipping(self, count: usize) -> Self {
        // The count is a matter of luck, so a loop over it would be mispredicted. It is rarely large.
        const WITHOUT_BRANCHING: usize = 2;
        let without_first = |bits: u64| bits & bits.wrapping_sub(1);
        let bits = (0..WITHOUT_BRANCHING)
            .fold(self.0, |bits, done| bits & bits.wrapping_sub(u64::from(done < count)));
        Self((WITHOUT_BRANCHING..count).fold(bits, |bits, _| without_first(bits)))
    }

    /// Those that are also in `liked`, or all of them if none is.
    #[inline]
    #[must_use]
    pub fn preferring(self, liked: Self) -> Self {
        let both = self & liked;
        select_unpredictable(both.is_empty(), self, both)
    }

    /// Those that pass a test.
    #[inline]
    #[must_use]
    pub fn such_that(self, mut test: impl FnMut(Move) -> bool) -> Self {
        Self(self.iter().fold(0, |bits, choice| bits | u64::from(test(choice)) << choice.index()))
    }

    /// Those whose value is within 1e-9 of the highest. A value that is not a number is never kept.
    #[inline(always)]
    #[must_use]
    pub fn maximising(self, mut value: impl FnMut(Move) -> f64) -> Self {
        // `lowest` is the lowest value among those kept.
        let (mut kept, mut best, mut lowest) = (0, f64::NEG_INFINITY, f64::INFINITY);
        for choice in self.iter() {
            let worth = value(choice);
            let (is_clear_best, is_tied) = (worth - TIE > best, worth >= best - TIE);
            kept =
                select_unpredictable(is_clear_best, 0, kept) | u64::from(is_tied) << choice.index();
            let is_lowest = is_clear_best | is_tied & (worth < lowest);
            lowest =
                f64::from_bits(select_unpredictable(is_lowest, worth.to_bits(), lowest.to_bits()));
            best = if worth > best { worth } else { best };
        }
        if lowest >= best - TIE {
            return Self(kept);
        }
        // Only a chain of near ties leaves some that were kept too far behind.
        Self(kept).such_that(|choice| value(choice) >= best - TIE)
    }

    /// Those whose value is within 1e-9 of the lowest.
    #[inline(always)]
    #[must_use]
    pub fn minimising(self, mut value: impl FnMut(Move) -> f64) -> Self {
        self.maximising(
            #[inline(always)]
            |choice| -value(choice),
        )
    }
}

impl BitAnd for Moves {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Moves {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Moves {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Move> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        moves.into_iter().fold(Self::NONE, |all, choice| all | Self::only(choice))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Move::index)).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_ties_are_measured_from_the_best() {
        let values = [1.0 - 1.6e-9, 1.0 - 0.8e-9, 1.0, f64::NAN];
        let kept = Moves::from_bits(0b1111).maximising(|choice| values[choice.index()]);
        assert_eq!(kept, Moves::from_bits(0b0110));
    }

    #[test]
    fn preferring_nothing_on_offer_keeps_all() {
        let candidates = Moves::from_bits(0b011);
        assert_eq!(candidates.preferring(Moves::from_bits(0b100)), candidates);
        assert_eq!(candidates.preferring(Moves::from_bits(0b110)).bits(), 0b010);
    }
}
