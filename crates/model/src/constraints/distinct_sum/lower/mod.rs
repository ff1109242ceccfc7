//! Let x(c, d) say that cell c holds digit d. For each digit, at most one x(c, d) holds. The sum takes
//! the form that was chosen for it. By default those are [digit sets](sets), but for two cases:
//!
//! - Two cells need no new variable: x(c, d) → x(c′, sum − d).
//! - Digits above 9 can make too many sets to list. Then the used digits are added up.

mod diagram;
mod sets;
mod tuples;

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Choice, Cnf, Emitted, Lit, Part, amo};

use super::{DistinctSum, MAX_SETS, Set, for_each_set, only};
use crate::constraints::sum::lower::in_unary;
use crate::constraints::{Lower, all_different};
use crate::{Candidates, Lowering, Slot};

impl Lower for DistinctSum {
    fn distinct(&self) -> &[usize] {
        &self.slots
    }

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

    fn lower(&self, to: &mut Lowering) -> Emitted {
        let is_whole = to.cnf.keeps(Part::Sum);
        let is_kept = is_whole && to.keeps_different(&self.slots)?;
        let cells = self.slots.iter().map(|&slot| to.lits.of_slot(slot)).collect_vec();
        if !is_kept {
            distinct_sum(to.cnf, &cells, self.sum.filter(|_| !is_whole))?;
        }
        let Some(sum) = self.sum.filter(|_| is_whole) else { return Ok(()) };
        let digits = cells.iter().flat_map(|cell| options(cell));
        to.cnf.group("sum");
        to.cnf.linear(
            &digits.map(|(digit, lit)| (lit, digit as i128)).collect_vec(),
            sum as i128..=sum as i128,
        )
    }
}

/// Requires `cells` to hold different digits, adding up to `sum` if there is one.
///
/// `cells[c][d - 1]` says that cell c holds d, for the same digits in each cell and no more than
/// 31. The caller sees to it that each holds exactly one.
fn distinct_sum(cnf: &mut Cnf, cells: &[&[Lit]], sum: Option<usize>) -> Emitted {
    match cells.first() {
        None if sum.unwrap_or(0) == 0 => return Ok(()),
        Some(cell) if cell.len() >= cells.len() => {}
        _ => return cnf.clause([]),
    }
    let Some(sum) = sum else { return no_repeats(cnf, cells) };
    let choice = cnf.choice(Part::Sum);
    if let (&[first, second], None) = (cells, choice) {
        cnf.group("pair-sum");
        complement(cnf, first, second, sum)?;
        return complement(cnf, second, first, sum);
    }
    no_repeats(cnf, cells)?;
    match choice {
        Some(Choice::ForbiddenTuples) => tuples::forbid(cnf, cells, sum),
        Some(Choice::DecisionDiagram) => diagram::follow(cnf, cells, sum),
        Some(Choice::RunningSums) => running_sums(cnf, cells, sum),
        Some(Choice::UsedDigits) => sets::add_used_digits(cnf, cells, sum),
        _ => match sets::possible(cells, sum, choice.map_or(MAX_SETS, |_| usize::MAX)) {
            Some(sets) => sets::choose_one(cnf, cells, &sets),
            None => sets::add_used_digits(cnf, cells, sum),
        },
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

/// The digits that a cell may hold, with their literals.
fn options(cell: &[Lit]) -> impl Iterator<Item = (usize, Lit)> + Clone {
    (1..).zip(cell.iter().copied()).filter(|&(_, lit)| lit != Lit::FALSE)
}

fn domain(cell: &[Lit]) -> Set {
    options(cell).map(|(digit, _)| only(digit)).sum()
}

fn members(set: Set) -> impl DoubleEndedIterator<Item = usize> + Clone {
    (1..Set::BITS as usize).filter(move |&digit| set & only(digit) != 0)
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
    digits(cells[0]).try_for_each(|digit| {
        amo::at_most_one_of_few(cnf, cells.iter().map(|cell| holds(cell, digit)), usize::MAX)
    })
}

/// Each cell, and each sum of the first few, is a number in the order encoding.
fn running_sums(cnf: &mut Cnf, cells: &[&[Lit]], sum: usize) -> Emitted {
    cnf.group("running-sums");
    let number = |cell: &&[Lit]| {
        in_unary(cnf, &options(cell).map(|(digit, lit)| (lit, digit as u128)).collect_vec())
    };
    let numbers: Vec<Unary> = cells.iter().map(number).try_collect()?;
    unary::running_sum(cnf, &numbers, sum..=sum).map(drop)
}
