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
use pencilsat_cnf::{Cnf, Emitted, Lit, cardinality};

use super::{DistinctSum, MAX_SETS, Set, for_each_set, only};
use crate::constraints::sum::lower::weighted_sum;
use crate::constraints::{Lower, all_different};
use crate::{Candidates, Lowering, Slot};

impl Lower for DistinctSum {
    /// A digit stays if it is in a set that has all the givens.
    fn narrow(&self, slots: &[Slot], candidates: &mut Candidates, _: &Cnf) -> Emitted {
        all_different::remove_givens(&self.slots, slots, candidates);
        let (Some(sum), Some(&first)) = (self.sum, self.slots.first()) else { return Ok(()) };
        let highest = usize::from(*slots[first].domain.values().end());
        let givens = self
            .slots
            .iter()
            .filter_map(|&slot| slots[slot].given)
            .fold(0, |set, given| set | only(given.into()));
        let usable = usable_digits(self.slots.len(), sum, highest, givens);
        self.slots
            .iter()
            .for_each(|&slot| candidates.retain(slot, |digit| usable & only(digit.into()) != 0));
        Ok(())
    }

    fn lower(&self, Lowering { cnf, lits, .. }: &mut Lowering) -> Emitted {
        distinct_sum(
            cnf,
            &self.slots.iter().map(|&slot| lits.of_slot(slot)).collect_vec(),
            self.sum,
        )
    }
}

/// Requires `cells` to hold different digits, adding up to `sum` if there is one.
///
/// `cells[c][d - 1]` says that cell c holds d, for the same digits in each cell and no more than
/// 31. The caller sees to it that each holds exactly one.
fn distinct_sum(cnf: &mut Cnf, cells: &[&[Lit]], sum: Option<usize>) -> Emitted {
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

/// The digits up to `highest` that are in some set of `len` of them with this sum and the `givens`.
fn usable_digits(len: usize, sum: usize, highest: usize, givens: Set) -> Set {
    let (all, mut usable) = ((only(highest) - 1) << 1, 0);
    if for_each_set(all, len, sum, MAX_SETS, |set| {
        usable |= if set & givens == givens { set } else { 0 }
    }) {
        return usable;
    }
    let has_a_set = |&digit: &usize| {
        let mut is_found = false;
        for_each_set(all & !only(digit), len - 1, sum - digit, 1, |_| is_found = true);
        is_found
    };
    (1..=highest.min(sum)).filter(has_a_set).map(only).sum()
}

fn digits(cell: &[Lit]) -> RangeInclusive<usize> {
    1..=cell.len()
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
    let keep =
        |set: Set| sets.extend(domains.iter().all(|domain| domain & set != 0).then_some(set));
    for_each_set(anywhere, cells.len(), sum, MAX_SETS, keep).then_some(sets)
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
