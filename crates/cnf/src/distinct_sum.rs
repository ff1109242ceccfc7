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

use itertools::Itertools;

use crate::digit_sets::{self, Digits};
use crate::{Cnf, Emitted, Lit};

/// Requires `cells` to hold different digits, adding up to `sum` if there is one.
///
/// `cells[c][d - 1]` says that cell c holds d. The caller sees to it that each holds exactly one.
pub fn distinct_sum(cnf: &mut Cnf, cells: &[&[Lit]], sum: Option<usize>) -> Emitted {
    if cells.len() > 9 {
        cnf.group("digit-sets");
        return cnf.clause([]);
    }
    match (cells, sum) {
        (&[first, second], Some(sum)) => {
            cnf.group("pair-sum");
            complement(cnf, first, second, sum)?;
            complement(cnf, second, first, sum)
        }
        (_, None) => no_repeats(cnf, cells),
        (_, Some(sum)) => {
            no_repeats(cnf, cells)?;
            one_set(cnf, cells, &possible_sets(cells, sum))
        }
    }
}

fn holds(cell: &[Lit], digit: u8) -> Lit {
    cell[usize::from(digit) - 1]
}

fn complement(cnf: &mut Cnf, cell: &[Lit], other: &[Lit], sum: usize) -> Emitted {
    for digit in Digits::ALL.iter() {
        let rest = Digits::ALL.iter().find(|&r| r != digit && usize::from(r + digit) == sum);
        cnf.implies_any(holds(cell, digit), rest.map(|rest| holds(other, rest)))?;
    }
    Ok(())
}

fn no_repeats(cnf: &mut Cnf, cells: &[&[Lit]]) -> Emitted {
    cnf.group("no-repeat");
    for digit in Digits::ALL.iter() {
        let places = cells.iter().map(|cell| holds(cell, digit)).filter(|&lit| lit != Lit::FALSE);
        places.tuple_combinations().try_for_each(|(a, b)| cnf.clause([!a, !b]))?;
    }
    Ok(())
}

/// The sets in which every cell finds a digit, and every digit a cell.
fn possible_sets(cells: &[&[Lit]], sum: usize) -> Vec<Digits> {
    let domain =
        |cell: &&[Lit]| Digits::ALL.iter().filter(|&d| holds(cell, d) != Lit::FALSE).collect();
    let domains: Vec<Digits> = cells.iter().map(domain).collect();
    let anywhere = domains.iter().fold(Digits::NONE, |all, &domain| all | domain);
    let fits = |set: &Digits| set.is_within(anywhere) && domains.iter().all(|d| d.meets(*set));
    digit_sets::sets(cells.len(), Some(sum)).iter().copied().filter(fits).collect()
}

fn one_set(cnf: &mut Cnf, cells: &[&[Lit]], sets: &[Digits]) -> Emitted {
    cnf.group("digit-sets");
    let chosen: Vec<Lit> = match sets.len() {
        0 => return cnf.clause([]),
        1 => vec![Lit::TRUE],
        2 => cnf.variable().map(|first| vec![first, !first])?,
        _ => sets.iter().map(|_| cnf.variable()).try_collect()?,
    };
    for digit in Digits::ALL.iter() {
        let (with, without): (Vec<_>, Vec<_>) =
            sets.iter().zip(&chosen).partition(|(set, _)| set.contains(digit));
        cnf.group("used-digits");
        let used = match (&with[..], &without[..]) {
            ([], _) => Lit::FALSE,
            (_, []) => Lit::TRUE,
            ([(_, only)], _) => **only,
            (_, [(_, only)]) => !**only,
            _ => cnf.variable()?,
        };
        cells.iter().try_for_each(|cell| cnf.clause([!holds(cell, digit), used]))?;
        cnf.implies_any(used, cells.iter().map(|cell| holds(cell, digit)))?;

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
    use super::*;
    use crate::testing::{build, extends};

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
}
