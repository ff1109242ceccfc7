//! For search: most of what follows from different digits with a sum, at one look.
//!
//! Within each set of digits, a digit that is a cell's only one leaves the other cells, and a digit that only one cell has is
//! that cell's. A cell keeps what some set leaves it. No branch depends on a set, so the compiler does eight at once.

use super::digit_sets::{self, Digits, SUMS};

/// So many sets fill a vector register. Only sums of four or five cells have more, and at most twice as many.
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

/// What is left of at most nine cells, each of which `digits` gives. A contradiction shows as a cell with no digit.
#[inline(always)]
pub fn narrow(len: usize, digits: impl Fn(usize) -> Digits + Copy, sum: usize) -> [Digits; 9] {
    #[inline(always)]
    fn padded<const N: usize>(digits: impl Fn(usize) -> Digits, sum: usize) -> [Digits; 9] {
        let left = narrow_exactly::<N>(std::array::from_fn(digits), sum);
        std::array::from_fn(|place| left.get(place).copied().unwrap_or(Digits::ALL))
    }
    match len {
        1 => padded::<1>(digits, sum),
        2 => padded::<2>(digits, sum),
        3 => padded::<3>(digits, sum),
        4 => padded::<4>(digits, sum),
        5 => padded::<5>(digits, sum),
        6 => padded::<6>(digits, sum),
        7 => padded::<7>(digits, sum),
        8 => padded::<8>(digits, sum),
        _ => padded::<9>(digits, sum),
    }
}

#[inline(always)]
pub fn narrow_exactly<const N: usize>(cells: [Digits; N], sum: usize) -> [Digits; N] {
    let (cells, mut kept) = (cells.map(|cell| cell.bits() as u16), [0; N]);
    if let ([a, b], [first, second]) = (&cells[..], &mut kept[..]) {
        // Of two digits, each needs the other.
        let complements =
            |digits: u16| (u32::from(digits).reverse_bits() >> (33 - sum.clamp(2, 32))) as u16;
        *first = a & complements(*b) & usable(2, sum).bits() as u16;
        *second = complements(*first);
    } else if let Some([first, second]) = SETS[N].get(sum) {
        let placed = cells.iter().fold(0, |placed, &cell| placed | if_single(cell));
        let free = cells.map(|cell| cell & !placed | if_single(cell));
        keep_within(first, &free, &mut kept);
        if matches!(N, 4 | 5) && second[0] != 0 {
            keep_within(second, &free, &mut kept);
        }
    }
    kept.map(Digits::from_bits)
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

#[inline(always)]
fn keep_within<const N: usize>(sets: &Lanes, cells: &[u16; N], kept: &mut [u16; N]) {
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
            let (len, chance) = (random.random_range(1..=7), random.random_range(0.2..0.5));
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
            let mut kept = narrow(len, |place| cells[place], sum);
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
