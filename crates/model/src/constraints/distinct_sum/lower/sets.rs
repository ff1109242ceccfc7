//! The sum through the digits that are used. With u(d) for "some cell holds d":
//!
//! ```text
//! u(d) ↔ ⋁ x(c, d)
//! ```
//!
//! The used digits are [one of the sets](OneOfSets) of the right size and sum that the cells' domains can
//! make. Or else no set is listed, Σ u(d) is the number of cells, and Σ d·u(d) is the sum.

use itertools::Itertools;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Cnf, Emitted, Lit};

use super::{Set, digits, domain, for_each_set, holds, members};
use crate::constraints::one_of_sets::OneOfSets;
use crate::constraints::sum::lower::weighted_sum;

/// The sets in which every cell finds a digit, and every digit a cell, unless there are over `most`.
pub fn possible(cells: &[&[Lit]], sum: usize, most: usize) -> Option<Vec<Set>> {
    let domains = cells.iter().map(|cell| domain(cell)).collect_vec();
    let anywhere = domains.iter().fold(0, |all, domain| all | domain);
    let mut sets = Vec::new();
    let keep =
        |set: Set| sets.extend(domains.iter().all(|domain| domain & set != 0).then_some(set));
    for_each_set(anywhere, cells.len(), sum, most, keep).then_some(sets)
}

pub fn choose_one(cnf: &mut Cnf, cells: &[&[Lit]], sets: &[Set]) -> Emitted {
    cnf.group("digit-sets");
    let n = cnf.serial();
    let chosen = OneOfSets::new(cnf, sets, |cnf, set| {
        let [name, list] = [",", ", "].map(|comma| members(set).format(comma));
        cnf.variable(format_args!("set{n}({name}): the digits are {list}"))
    })?;
    if sets.is_empty() {
        return Ok(());
    }
    cnf.group("used-digits");
    let mut used = Vec::new();
    for digit in digits(cells[0]) {
        used.push(chosen.member(digit).map_or_else(|| used_variable(cnf, n, digit), Ok)?);
        tie(cnf, cells, digit, used[digit - 1])?;
    }
    cnf.group("digit-sets");
    (1..).zip(used).try_for_each(|(digit, used)| chosen.tie(cnf, digit, used))
}

pub fn add_used_digits(cnf: &mut Cnf, cells: &[&[Lit]], sum: usize) -> Emitted {
    cnf.group("used-digits");
    let (n, mut used) = (cnf.serial(), Vec::new());
    for digit in members(cells.iter().fold(0, |all, cell| all | domain(cell))) {
        let lit = used_variable(cnf, n, digit)?;
        tie(cnf, cells, digit, lit)?;
        used.push((digit, lit));
    }
    cnf.group("digit-sum");
    let ones = used.iter().map(|&(_, used)| Unary::weighted(used, 1)).collect_vec();
    unary::sum(cnf, &ones, cells.len()..=cells.len())?;
    let terms = used.into_iter().map(|(digit, used)| vec![(!used, 0), (used, digit as i128)]);
    weighted_sum(cnf, &terms.collect_vec(), sum as i128)
}

fn used_variable(cnf: &mut Cnf, n: u32, digit: usize) -> Emitted<Lit> {
    cnf.variable(format_args!("used{n}({digit}): one of the cells holds {digit}"))
}

/// Makes `used` say that some cell holds the digit.
fn tie(cnf: &mut Cnf, cells: &[&[Lit]], digit: usize, used: Lit) -> Emitted {
    cells.iter().try_for_each(|cell| cnf.clause([!holds(cell, digit), used]))?;
    cnf.implies_any(used, cells.iter().map(|cell| holds(cell, digit)))
}
