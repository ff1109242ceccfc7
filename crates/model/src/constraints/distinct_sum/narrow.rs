//! For search: most of what follows from different digits with a sum, at one look.
//!
//! Within each set of digits, a digit that is a cell's only one leaves the other cells, and a digit that only one cell has is
//! that cell's. A cell keeps what some set leaves it. No branch depends on a set, so the compiler does eight at once.

use super::digit_sets::{self, Digits, SUMS};
use crate::constraints::subsets::ones;
use crate::deduction::{Contradiction, Deduced};

/// So many sets fill a vector register. No sum has more than twice as many.
const LANES: usize = 8;
type Lanes = [u16; LANES];

/// For each number of cells and each sum, its sets and then zeros.
static SETS: [[[Lanes; 2]; SUMS]; 10] = {
    let (mut table, mut key) = ([[[[0; LANES]; 2]; SUMS]; 10], 0);
    while key < 10 * SUMS {
        let (sets, mut index) = (digit_sets::sets(key / SUMS, Some(key % SUMS)), 0);
        while index < sets.len() {
            table[key / SUMS][key % SUMS][index / LANES][index % LANES] = sets[index].bits() as u16;
            index += 1;
        }
        key += 1;
    }
    table
};

/// What a look at some cells leaves those that were open.
pub struct Narrowed {
    /// Their places among the cells.
    places: [u8; 10],
    kept: [u16; 10],
    /// A bit for each that has lost a digit.
    changed: u64,
}

impl Narrowed {
    /// The place of each cell that has lost a digit, and what it has left.
    #[inline(always)]
    pub fn changes(&self) -> impl Iterator<Item = (usize, Digits)> {
        ones(self.changed)
            .map(|open| (self.places[open].into(), Digits::from_bits(self.kept[open])))
    }
}

/// For at most nine cells. A contradiction may also show as a cell with no digit left.
#[inline(always)]
pub fn narrow(len: usize, digits: impl Fn(usize) -> Digits, sum: usize) -> Deduced<Narrowed> {
    let (mut places, mut cells, mut open) = ([0; 10], [0; 10], 0);
    let (mut placed, mut repeated, mut total) = (0, 0, 0);
    for place in 0..len {
        let own = digits(place).bits() as u16;
        let single = if_single(own);
        (placed, repeated) = (placed | single, repeated | placed & single);
        total += usize::from((own.trailing_zeros() as u16 + 1) & mask(single != 0));
        (places[open], cells[open]) = (place as u8, own);
        open += usize::from(single == 0);
    }
    let rest = sum.checked_sub(total).filter(|_| repeated == 0).ok_or(Contradiction)?;
    let (free, mut kept) = (std::array::from_fn::<_, 10, _>(|open| cells[open] & !placed), [0; 10]);
    if open <= 2 {
        // Of two digits, each needs the other.
        let complements =
            |digits: u16| (u32::from(digits).reverse_bits() >> (33 - rest.clamp(2, 32))) as u16;
        let partners = complements(free[1]) | mask(open < 2);
        kept[0] = free[0] & partners & usable(open, rest).bits() as u16;
        kept[1] = complements(kept[0]);
        if (open == 0) & (rest > 0) {
            return Err(Contradiction);
        }
    } else {
        let [first, second] = SETS[open].get(rest).ok_or(Contradiction)?;
        keep_within(first, &free[..open], &mut kept);
        if second[0] != 0 {
            keep_within(second, &free[..open], &mut kept);
        }
    }
    let changed =
        (0..9).fold(0, |changed, open| changed | u64::from(kept[open] != cells[open]) << open);
    Ok(Narrowed { places, kept, changed: changed & ((1 << open) - 1) })
}

#[inline(always)]
fn if_single(digits: u16) -> u16 {
    digits & mask(digits & digits.wrapping_sub(1) == 0)
}

/// The digits of all the sets.
#[inline]
pub fn usable(len: usize, sum: usize) -> Digits {
    let sets = SETS.get(len).and_then(|of_len| of_len.get(sum)).unwrap_or(&[[0; LANES]; 2]);
    Digits::from_bits(sets.as_flattened().iter().fold(0, |all, set| all | set))
}

#[inline(always)]
fn lanes(value: impl FnMut(usize) -> u16) -> Lanes {
    std::array::from_fn(value)
}

/// All bits or none.
#[inline(always)]
fn mask(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline(never)]
fn keep_within(sets: &Lanes, cells: &[u16], kept: &mut [u16; 10]) {
    let [mut once, mut twice, mut placed, mut faults] = [[0; LANES]; 4];
    for &cell in cells {
        let own = lanes(|lane| sets[lane] & cell);
        faults =
            lanes(|lane| faults[lane] | mask(own[lane] == 0) | placed[lane] & if_single(own[lane]));
        placed = lanes(|lane| placed[lane] | if_single(own[lane]));
        twice = lanes(|lane| twice[lane] | once[lane] & own[lane]);
        once = lanes(|lane| once[lane] | own[lane]);
    }
    let fitting = lanes(|lane| sets[lane] & mask(faults[lane] | once[lane] ^ sets[lane] == 0));
    for (&cell, kept) in cells.iter().zip(kept) {
        let left = lanes(|lane| {
            let own = fitting[lane] & cell;
            let (free, lone) = (own & !placed[lane] | if_single(own), own & !twice[lane]);
            free & mask(lone == 0) | if_single(lone)
        });
        *kept |= left.into_iter().fold(0, |all, digits| all | digits);
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn no_digit_of_a_filling_is_lost_and_a_pair_keeps_no_other() {
        let random = &mut ChaCha8Rng::seed_from_u64(17);
        for _ in 0..3000 {
            let (len, chance) = (random.random_range(1..=6), random.random_range(0.2..0.6));
            let cells: Vec<Digits> = (0..len)
                .map(|_| (1..=9).filter(|_| random.random_bool(chance)).collect())
                .collect();
            let (sum, mut usable) =
                (random.random_range(3 * len..=8 * len), vec![Digits::NONE; len]);
            for filling in cells.iter().map(|cell| cell.iter()).multi_cartesian_product() {
                let set: Digits = filling.iter().copied().collect();
                for (usable, &digit) in usable.iter_mut().zip(&filling) {
                    if (set.len(), set.sum()) == (len, sum) {
                        *usable = *usable | Digits::only(digit);
                    }
                }
            }
            let mut kept = cells.clone();
            if let Ok(narrowed) = narrow(len, |place| cells[place], sum) {
                for (place, left) in narrowed.changes() {
                    assert_ne!(std::mem::replace(&mut kept[place], left), left);
                }
            } else {
                kept.fill(Digits::NONE);
            }
            if kept.contains(&Digits::NONE) {
                kept.fill(Digits::NONE);
            }
            for place in 0..len {
                assert!(
                    usable[place].is_within(kept[place]) && kept[place].is_within(cells[place])
                );
                assert!(len > 2 || usable[place] == kept[place], "{cells:?} {sum}");
            }
        }
    }
}
