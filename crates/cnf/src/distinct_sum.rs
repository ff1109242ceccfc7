//! Different digits with a given sum.
//!
//! Let x(c, d) say that cell c holds digit d, and let S be the digit sets of the right size and sum
//! that the cells' domains can make. With u(d) for "some cell holds d" and s(T) for "the cells hold
//! the set T":
//!
//! ```text
//! ¬x(c, d) ∨ ¬x(c′, d)              no digit twice
//! u(d) ↔ ⋁ x(c, d)                  a digit is used if a cell holds it
//! s(T) → u(d)  for d ∈ T            a set says which digits are used
//! s(T) → ¬u(d) for d ∉ T
//! u(d) → ⋁ s(T) over T ∋ d          and the digits say which sets remain
//! ¬u(d) → ⋁ s(T) over T ∌ d
//! ```
//!
//! u(d) is a constant if d is in every set or in none. Two cells need no new variable: a digit in
//! one implies its complement in the other.
//!
//! Digits above 9 can make too many sets to list. Then u(d) alone is kept, with Σ u(d) the number
//! of cells and Σ d·u(d) the sum.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{Cnf, Emitted, Lit, cardinality, digit_sets, weighted_sum};

/// A set of digits, with bit d for the digit d.
type Set = u32;

/// With more sets than this, adding up the used digits takes fewer clauses.
const MOST_SETS: usize = 200;

/// Requires `cells` to hold different digits, adding up to `sum` if there is one.
///
/// `cells[c][d - 1]` says that cell c holds d, for the same digits in each cell and no more than
/// 31. The caller sees to it that each holds exactly one.
pub fn distinct_sum(cnf: &mut Cnf, cells: &[&[Lit]], sum: Option<usize>) -> Emitted {
    match (cells, sum) {
        ([], None | Some(0)) => Ok(()),
        _ if cells.first().is_none_or(|cell| cell.len() < cells.len()) => {
            cnf.group("digit-sets");
            cnf.clause([])
        }
        (&[first, second], Some(sum)) => {
            cnf.group("pair-sum");
            complement(cnf, first, second, sum)?;
            complement(cnf, second, first, sum)
        }
        (_, None) => no_repeats(cnf, cells),
        (_, Some(sum)) => {
            no_repeats(cnf, cells)?;
            match possible_sets(cells, sum) {
                Some(sets) => one_set(cnf, cells, &sets),
                None => add_used_digits(cnf, cells, sum),
            }
        }
    }
}

/// The digits up to `highest` that are in some set of `len` of them with this sum.
pub fn usable_digits(len: usize, sum: usize, highest: usize) -> Vec<usize> {
    let is_usable = |&digit: &usize| {
        let (mut others, pool) = (Vec::new(), (only(highest) - 1) << 1 & !only(digit));
        if let (Some(len), Some(sum)) = (len.checked_sub(1), sum.checked_sub(digit)) {
            list_sets(pool, len, sum, 0, 1, &mut others);
        }
        !others.is_empty()
    };
    (1..=highest).filter(is_usable).collect()
}

fn digits(cell: &[Lit]) -> RangeInclusive<usize> {
    1..=cell.len()
}

fn only(digit: usize) -> Set {
    1 << digit
}

fn holds(cell: &[Lit], digit: usize) -> Lit {
    cell[digit - 1]
}

fn complement(cnf: &mut Cnf, cell: &[Lit], other: &[Lit], sum: usize) -> Emitted {
    for digit in digits(cell) {
        let rest = digits(other).find(|&rest| rest != digit && rest + digit == sum);
        cnf.implies_any(holds(cell, digit), rest.map(|rest| holds(other, rest)))?;
    }
    Ok(())
}

fn no_repeats(cnf: &mut Cnf, cells: &[&[Lit]]) -> Emitted {
    cnf.group("no-repeat");
    for digit in digits(cells[0]) {
        let places = cells.iter().map(|cell| holds(cell, digit)).filter(|&lit| lit != Lit::FALSE);
        places.tuple_combinations().try_for_each(|(a, b)| cnf.clause([!a, !b]))?;
    }
    Ok(())
}

/// The sets in which every cell finds a digit, and every digit a cell, unless they are too many.
fn possible_sets(cells: &[&[Lit]], sum: usize) -> Option<Vec<Set>> {
    let domain =
        |cell: &&[Lit]| digits(cell).filter(|&d| holds(cell, d) != Lit::FALSE).map(only).sum();
    let domains: Vec<Set> = cells.iter().map(domain).collect();
    let anywhere = domains.iter().fold(0, |all, domain| all | domain);
    let mut sets = Vec::new();
    if anywhere < only(10) {
        let table = digit_sets::sets(cells.len(), Some(sum)).iter();
        sets.extend(table.map(|set| set.iter().map(|digit| only(digit.into())).sum::<Set>()));
    } else {
        list_sets(anywhere, cells.len(), sum, 0, MOST_SETS + 1, &mut sets);
    }
    (sets.len() <= MOST_SETS).then(|| {
        sets.retain(|set| set & !anywhere == 0 && domains.iter().all(|domain| domain & set != 0));
        sets
    })
}

/// Adds to `taken` each choice of `len` digits from `pool` with this sum, until `out` has `most`.
fn list_sets(pool: Set, len: usize, sum: usize, taken: Set, most: usize, out: &mut Vec<Set>) {
    let members = (1..Set::BITS as usize).filter(|&digit| pool & only(digit) != 0);
    let reach = members.clone().take(len).sum()..=members.rev().take(len).sum();
    if out.len() == most || len > pool.count_ones() as usize || !reach.contains(&sum) {
        return;
    }
    if len == 0 {
        return out.push(taken);
    }
    let top = pool.ilog2() as usize;
    if let Some(rest) = sum.checked_sub(top) {
        list_sets(pool ^ only(top), len - 1, rest, taken | only(top), most, out);
    }
    list_sets(pool ^ only(top), len, sum, taken, most, out);
}

/// Makes `used` say that some cell holds the digit.
fn tie(cnf: &mut Cnf, cells: &[&[Lit]], digit: usize, used: Lit) -> Emitted {
    cells.iter().try_for_each(|cell| cnf.clause([!holds(cell, digit), used]))?;
    cnf.implies_any(used, cells.iter().map(|cell| holds(cell, digit)))
}

fn add_used_digits(cnf: &mut Cnf, cells: &[&[Lit]], sum: usize) -> Emitted {
    cnf.group("used-digits");
    let used: Vec<Lit> = digits(cells[0]).map(|_| cnf.variable()).try_collect()?;
    (1..).zip(&used).try_for_each(|(digit, &used)| tie(cnf, cells, digit, used))?;
    cnf.group("digit-sum");
    cardinality::exactly(cnf, used.iter().copied(), cells.len())?;
    let terms = (1..).zip(used).map(|(digit, used)| vec![(!used, 0), (used, digit)]);
    weighted_sum(cnf, &terms.collect_vec(), sum as i128)
}

fn one_set(cnf: &mut Cnf, cells: &[&[Lit]], sets: &[Set]) -> Emitted {
    cnf.group("digit-sets");
    let chosen: Vec<Lit> = match sets.len() {
        0 => return cnf.clause([]),
        1 => vec![Lit::TRUE],
        2 => cnf.variable().map(|first| vec![first, !first])?,
        _ => sets.iter().map(|_| cnf.variable()).try_collect()?,
    };
    for digit in digits(cells[0]) {
        let (with, without): (Vec<_>, Vec<_>) =
            sets.iter().zip(&chosen).partition(|(set, _)| *set & only(digit) != 0);
        cnf.group("used-digits");
        let used = match (&with[..], &without[..]) {
            ([], _) => Lit::FALSE,
            (_, []) => Lit::TRUE,
            ([(_, only)], _) => **only,
            (_, [(_, only)]) => !**only,
            _ => cnf.variable()?,
        };
        tie(cnf, cells, digit, used)?;

        cnf.group("digit-sets");
        for (state, sets) in [(used, with), (!used, without)] {
            if state.as_constant().is_none() {
                sets.iter().try_for_each(|&(_, &set)| cnf.clause([!set, state]))?;
                cnf.implies_any(state, sets.iter().map(|&(_, &set)| set))?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::testing::{build, extends, one_hot};

    #[test]
    fn exactly_the_distinct_digits_with_the_sum_are_allowed() {
        for (len, sum) in (1..=3).cartesian_product((0..=25).map(Some).chain([None])) {
            let (formula, ()) =
                build(9 * len, |cnf, x| distinct_sum(cnf, &x.chunks(9).collect_vec(), sum));
            for digits in (0..len).map(|_| 1..=9usize).multi_cartesian_product() {
                let values =
                    digits.iter().flat_map(|&d| (1..=9).map(move |v| v == d)).collect_vec();
                let right =
                    digits.iter().all_unique() && sum.is_none_or(|s| s == digits.iter().sum());
                assert_eq!(extends(&formula, &values), right, "{digits:?} for {sum:?}");
            }
        }
    }

    #[test]
    fn larger_digits_are_allowed_whether_or_not_their_sets_are_listed() {
        let mut random = ChaCha8Rng::seed_from_u64(6);
        for (len, digits) in [(2, 25), (3, 4), (3, 16), (4, 25), (6, 25), (10, 12)] {
            let pick =
                |random: &mut ChaCha8Rng| rand::seq::index::sample(random, digits, len).into_vec();
            let mut tuple = pick(&mut random);
            let total = |tuple: &[usize]| tuple.iter().sum::<usize>() + len;
            let sum = total(&tuple);
            let (formula, ()) = build(len * digits, |cnf, x| {
                distinct_sum(cnf, &x.chunks(digits).collect_vec(), Some(sum))
            });
            for round in 0..60 {
                let right = tuple.iter().all_unique() && total(&tuple) == sum;
                assert_eq!(extends(&formula, &one_hot(&tuple, digits)), right, "{tuple:?}");
                // Moving a unit from one cell to another keeps the sum, and may repeat a digit.
                tuple.shuffle(&mut random);
                tuple[0] = (tuple[0] + 1) % digits;
                tuple[1] = (tuple[1] + digits - usize::from(round < 50)) % digits;
            }
        }
    }

    #[test]
    fn usable_digits_are_those_of_some_set() {
        for (len, sum) in (1..=11).cartesian_product(0..=57) {
            let sets = (1..=10).combinations(len).filter(|set| set.iter().sum::<usize>() == sum);
            assert_eq!(usable_digits(len, sum, 10), sets.flatten().sorted().dedup().collect_vec());
        }
    }
}
