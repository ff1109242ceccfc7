//! The sum with no new variable:
//!
//! ```text
//! ¬x(c₁, d₁) ∨ … ∨ ¬x(cₖ, dₖ)        for different d₁ … dₖ with a wrong sum
//! ```
//!
//! Only digits that the cells may hold come up, so a run with one set of digits needs no clause.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit};

use super::{Set, domain, members, only, options};

pub fn forbid(cnf: &mut Cnf, cells: &[&[Lit]], sum: usize) -> Emitted {
    cnf.group("wrong-sum");
    // Cells with few digits come first, so that few tuples are begun in vain.
    let cells = cells.iter().copied().sorted_by_key(|cell| options(cell).count()).collect_vec();
    let anywhere = cells.iter().fold(0, |all, cell| all | domain(cell));
    for digits in members(anywhere).combinations(cells.len()) {
        if digits.iter().sum::<usize>() != sum {
            forbid_orders(cnf, &cells, digits.into_iter().map(only).sum(), &mut Vec::new())?;
        }
    }
    Ok(())
}

/// Forbids each way to put `digits` into `cells`, after the choices that `clause` negates.
fn forbid_orders(cnf: &mut Cnf, cells: &[&[Lit]], digits: Set, clause: &mut Vec<Lit>) -> Emitted {
    let Some((cell, rest)) = cells.split_first() else {
        return cnf.clause(clause.iter().copied());
    };
    if cells.len() > 4 {
        cnf.check_clock()?;
    }
    for (digit, lit) in options(cell).filter(|&(digit, _)| digits & only(digit) != 0) {
        clause.push(!lit);
        forbid_orders(cnf, rest, digits & !only(digit), clause)?;
        clause.pop();
    }
    Ok(())
}
