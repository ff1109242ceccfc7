//! Arc consistency for different digits with a sum.
//!
//! Filling cells from left to right, all that matters of the first k is the set of digits that they
//! took. So there are only 512 states, and a set of states fits in eight words. One sweep from the
//! right finds the states that can be finished, and one from the left the digits that lead there.

use pencilsat_puzzle::constraints::digit_sets::{self, Digits};

/// Bit s is set if the digit set with the bits s is a member.
type States = [u64; 8];

/// For each of the digits 1 to 6, the states within a word that lack it.
const WITHOUT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// For each of at most nine cells, its digits that some filling of all of them uses.
pub fn usable(cells: &[Digits], sum: Option<usize>) -> [Digits; 9] {
    let mut usable = [Digits::NONE; 9];
    let sets = digit_sets::sets(cells.len(), sum);
    if let &[first, second] = cells {
        for &set in sets.iter().filter(|set| set.is_within(first | second)) {
            for digit in
                (set & first).iter().map(Digits::only).filter(|&digit| second.meets(set & !digit))
            {
                (usable[0], usable[1]) = (usable[0] | digit, usable[1] | (set & !digit));
            }
        }
        return usable;
    }

    let mut finishable = [[0; 8]; 10];
    for set in sets {
        finishable[cells.len()][set.bits() / 64] |= 1 << (set.bits() % 64);
    }
    for (index, cell) in cells.iter().enumerate().skip(1).rev() {
        let after = finishable[index + 1];
        finishable[index] =
            cell.iter().fold([0; 8], |all, digit| union(all, before_taking(&after, digit)));
    }
    let mut reached: States = [1, 0, 0, 0, 0, 0, 0, 0];
    for (index, cell) in cells.iter().enumerate() {
        let mut next = [0; 8];
        for digit in cell.iter() {
            let taken = after_taking(&reached, digit);
            let good: States =
                std::array::from_fn(|word| taken[word] & finishable[index + 1][word]);
            if good.iter().fold(0, |any, word| any | word) != 0 {
                (usable[index], next) = (usable[index] | Digits::only(digit), union(next, good));
            }
        }
        reached = next;
    }
    usable
}

fn union(a: States, b: States) -> States {
    std::array::from_fn(|word| a[word] | b[word])
}

fn after_taking(states: &States, digit: u8) -> States {
    match usize::from(digit - 1) {
        bit @ 0..6 => states.map(|word| (word & WITHOUT[bit]) << (1 << bit)),
        bit => {
            let step = 1 << (bit - 6);
            std::array::from_fn(|word| if word & step != 0 { states[word ^ step] } else { 0 })
        }
    }
}

fn before_taking(states: &States, digit: u8) -> States {
    match usize::from(digit - 1) {
        bit @ 0..6 => states.map(|word| (word >> (1 << bit)) & WITHOUT[bit]),
        bit => {
            let step = 1 << (bit - 6);
            std::array::from_fn(|word| if word & step == 0 { states[word | step] } else { 0 })
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn exactly_the_digits_of_some_filling_are_usable() {
        let mut random = ChaCha8Rng::seed_from_u64(5);
        for _ in 0..2000 {
            let len = random.random_range(1..=7);
            let cells: Vec<Digits> =
                (0..len).map(|_| (1..=9).filter(|_| random.random_bool(0.4)).collect()).collect();
            let sum = random.random_bool(0.9).then(|| random.random_range(3 * len..=7 * len));
            let mut expected = [Digits::NONE; 9];
            for filling in cells.iter().map(|cell| cell.iter()).multi_cartesian_product() {
                let set: Digits = filling.iter().copied().collect();
                if set.len() == len && sum.is_none_or(|sum| sum == set.sum()) {
                    (0..len).for_each(|index| {
                        expected[index] = expected[index] | Digits::only(filling[index])
                    });
                }
            }
            assert_eq!(usable(&cells, sum), expected, "{cells:?} {sum:?}");
        }
    }
}
