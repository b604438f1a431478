//! Sets of the lists that play together, and counts of the sets that each has been in.

use std::ops::{BitAnd, BitOrAssign, BitXor};

use fearless_simd::{Simd, SimdFrom, u64x4};

use crate::engine::Moves;

const WORDS: usize = 4;

/// Some of a variant set's lists: bit n stands for the nth. It fills one AVX2 register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Members([u64; WORDS]);

impl Members {
    /// The most lists in a variant set.
    pub const LIMIT: usize = 64 * WORDS;
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn only(member: usize) -> Self {
        let mut words = [0; WORDS];
        words[member / 64] = 1 << (member % 64);
        Self(words)
    }

    pub fn first(count: usize) -> Self {
        (0..count).collect()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    /// The first member, of a set that has one.
    pub fn lowest(self) -> usize {
        let word = self.0.iter().take_while(|&&word| word == 0).count();
        64 * word + self.0[word].trailing_zeros() as usize
    }

    #[inline]
    pub fn contains(self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for word in 0..WORDS {
            Moves::from_bits(self.0[word]).iter().for_each(|bit| visit(64 * word + bit.index()));
        }
    }
}

impl BitAnd for Members {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Members {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl BitOrAssign for Members {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }
}

impl FromIterator<usize> for Members {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut all = Self::NONE;
        members.into_iter().for_each(|member| all |= Self::only(member));
        all
    }
}

/// How many sets each member has been in.
///
/// A set may have hundreds of members, so the latest counts are kept in binary, with one set for
/// each digit. Adding is then a few instructions, whatever the size of the set.
pub(super) struct Counter {
    digits: [Members; u8::BITS as usize],
    /// How many sets the digits hold, which no member's count can pass.
    added: u8,
    totals: Vec<u64>,
}

impl Counter {
    pub fn new(members: usize) -> Self {
        Self { digits: Default::default(), added: 0, totals: vec![0; members] }
    }

    #[inline(always)]
    pub fn add(&mut self, simd: impl Simd, members: Members) {
        let mut carry = u64x4::simd_from(simd, members.0);
        for Members(words) in &mut self.digits {
            let digit = u64x4::simd_from(simd, *words);
            (*words, carry) = ((digit ^ carry).into(), digit & carry);
        }
        self.added += 1;
        if self.added == u8::MAX {
            self.settle();
        }
    }

    /// Each member's count since they were last taken.
    pub fn take(&mut self) -> Vec<u64> {
        self.settle();
        let fresh = vec![0; self.totals.len()];
        std::mem::replace(&mut self.totals, fresh)
    }

    fn settle(&mut self) {
        for (index, digit) in std::mem::take(&mut self.digits).into_iter().enumerate() {
            digit.for_each(|member| self.totals[member] += 1 << index);
        }
        self.added = 0;
    }
}
