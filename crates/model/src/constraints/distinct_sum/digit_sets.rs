//! Sets of different digits from 1 to 9, by size and sum.

use std::ops::{BitAnd, BitOr, Not};

pub use super::narrow::{narrow, narrow_exactly, usable};

/// A set of digits from 1 to 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits(u16);

impl Digits {
    pub const NONE: Digits = Digits(0);
    pub const ALL: Digits = Digits(0x1ff);

    pub fn only(digit: u8) -> Digits {
        debug_assert!((1..=9).contains(&digit));
        Digits(1 << (digit - 1))
    }

    /// Bit d − 1 stands for the digit d.
    pub const fn bits(self) -> usize {
        self.0 as usize
    }

    pub fn from_bits(bits: u16) -> Digits {
        Digits(bits & Digits::ALL.0)
    }

    /// The digit, if there is just one.
    pub fn single(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8 + 1)
    }

    pub fn contains(self, digit: u8) -> bool {
        self.meets(Digits::only(digit))
    }

    pub fn meets(self, other: Digits) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Digits) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn sum(self) -> usize {
        let (mut sum, mut rest) = (0, self.0);
        while rest != 0 {
            sum += rest.trailing_zeros() as usize + 1;
            rest &= rest - 1;
        }
        sum
    }

    /// The digits in rising order.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let digit = (rest != 0).then(|| rest.trailing_zeros() as u8 + 1)?;
            rest &= rest - 1;
            Some(digit)
        })
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Digits {
        digits.into_iter().map(Digits::only).fold(Digits::NONE, BitOr::bitor)
    }
}

impl BitAnd for Digits {
    type Output = Digits;

    fn bitand(self, other: Digits) -> Digits {
        Digits(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Digits;

    fn bitor(self, other: Digits) -> Digits {
        Digits(self.0 | other.0)
    }
}

impl Not for Digits {
    type Output = Digits;

    fn not(self) -> Digits {
        Digits(!self.0 & Digits::ALL.0)
    }
}

/// The sets of `len` digits that add up to `sum`, or to anything if there is no sum.
pub const fn sets(len: usize, sum: Option<usize>) -> &'static [Digits] {
    let keys = match sum {
        _ if len > 9 => return &[],
        Some(sum) if sum >= SUMS => return &[],
        Some(sum) => len * SUMS + sum..len * SUMS + sum + 1,
        None => len * SUMS..(len + 1) * SUMS,
    };
    TABLE.sorted.split_at(TABLE.starts[keys.end]).0.split_at(TABLE.starts[keys.start]).1
}

/// The sums 0 to 45.
pub(super) const SUMS: usize = 46;
const KEYS: usize = 10 * SUMS;

/// All 512 sets, ordered by size and then by sum.
struct Table {
    sorted: [Digits; 512],
    starts: [usize; KEYS + 1],
}

static TABLE: Table = {
    const fn key(set: Digits) -> usize {
        set.len() * SUMS + set.sum()
    }
    let mut starts = [0; KEYS + 1];
    let mut i = 0;
    while i < 512 {
        starts[key(Digits(i as u16))] += 1;
        i += 1;
    }
    i = 0;
    while i < KEYS {
        starts[i + 1] += starts[i];
        i += 1;
    }
    // A counting sort: each entry now holds its range's end, and is stepped down to its start.
    let mut sorted = [Digits::NONE; 512];
    i = 512;
    while i > 0 {
        i -= 1;
        let set = Digits(i as u16);
        starts[key(set)] -= 1;
        sorted[starts[key(set)]] = set;
    }
    Table { sorted, starts }
};

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_table_lists_every_combination_once() {
        for (len, sum) in (0..=10).cartesian_product(0..=47) {
            let listed = sets(len, Some(sum)).iter().map(|set| set.iter().collect_vec()).sorted();
            let expected =
                (1..=9u8).combinations(len).filter(|c| c.iter().sum::<u8>() == sum as u8);
            assert_eq!(listed.collect_vec(), expected.collect_vec());
        }
        assert_eq!(sets(4, None).len(), 126);
        assert_eq!(sets(9, None), [Digits::ALL]);
    }
}
