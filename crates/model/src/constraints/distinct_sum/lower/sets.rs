//! The sum through the digits that are used. Let S be the digit sets of the right size and sum that the
//! cells' domains can make. With u(d) for "some cell holds d" and s(T) for "the cells hold the set T":
//!
//! ```text
//! u(d) ↔ ⋁ x(c, d)                  a digit is used if a cell holds it
//! s(T) → u(d)  for d ∈ T            a set says which digits are used
//! s(T) → ¬u(d) for d ∉ T
//! u(d) → ⋁ s(T) over T ∋ d          and the digits say which sets remain
//! ¬u(d) → ⋁ s(T) over T ∌ d
//! ```
//!
//! u(d) is a constant if d is in every set or in none. Without the sets, u(d) alone is kept, with Σ u(d)
//! the number of cells and Σ d·u(d) the sum.

use itertools::Itertools;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Cnf, Emitted, Lit};

use super::{Set, digits, domain, for_each_set, holds, members, only};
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
    let mut variable = |&set: &Set| {
        let [name, list] = [",", ", "].map(|comma| members(set).format(comma));
        cnf.variable(format_args!("set{n}({name}): the digits are {list}"))
    };
    let chosen: Vec<Lit> = match sets {
        [] => return cnf.clause([]),
        [_] => vec![Lit::TRUE],
        [first, _] => variable(first).map(|first| vec![first, !first])?,
        _ => sets.iter().map(variable).try_collect()?,
    };
    let those = |digit: usize, has_it: bool| {
        let alike =
            sets.iter().zip(&chosen).filter(move |(set, _)| (*set & only(digit) != 0) == has_it);
        alike.map(|(_, &set)| set)
    };

    cnf.group("used-digits");
    let mut used = Vec::new();
    for digit in digits(cells[0]) {
        used.push(match [true, false].map(|has_it| those(digit, has_it).at_most_one().ok()) {
            [Some(None), _] => Lit::FALSE,
            [_, Some(None)] => Lit::TRUE,
            [Some(Some(only)), _] => only,
            [_, Some(Some(only))] => !only,
            _ => used_variable(cnf, n, digit)?,
        });
        tie(cnf, cells, digit, used[digit - 1])?;
    }

    cnf.group("digit-sets");
    for (digit, &used) in (1..).zip(&used).filter(|(_, used)| used.as_constant().is_none()) {
        for (state, has_it) in [(used, true), (!used, false)] {
            those(digit, has_it).try_for_each(|set| cnf.clause([!set, state]))?;
            cnf.implies_any(state, those(digit, has_it))?;
        }
    }
    Ok(())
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
