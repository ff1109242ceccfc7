//! The `direct` encoding: the rules as they are stated, with no new variable.
//!
//! x(c, d) says that the white cell c holds the digit d.
//!
//! ```text
//! x(c, 1) ∨ … ∨ x(c, 9)              a cell has a digit; for a given digit g, only x(c, g)
//! ¬x(c, d) ∨ ¬x(c, d′)               and no more than one
//! ¬x(c, d) ∨ ¬x(c′, d)               for c and c′ in one run
//! ¬x(c₁, d₁) ∨ … ∨ ¬x(cₖ, dₖ)        for a run c₁ … cₖ and different d₁ … dₖ with a wrong sum
//! ```
//!
//! With m white cells that is 9m variables and 37m clauses for the cells. A run of k cells adds
//! 9·C(k, 2) clauses and, if it has a sum S, another 9!/(9 − k)! − sets(k, S)·k!, where sets(k, S)
//! is the number of sets of k digits that add up to S.

use itertools::Itertools;
use pencilsat_cnf::amo::every_pair;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::constraints::digit_sets::{self, Digits};
use pencilsat_puzzle::{AnswerLits, Puzzle, Value};

use crate::board::Kakuro;

pub fn encode(puzzle: &Puzzle, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let (mut x, puzzle) = (AnswerLits::empty(puzzle.slots()), puzzle.derived(Kakuro::new));
    for (cell, given) in puzzle.givens.iter().enumerate() {
        let place = puzzle.cell(cell);
        cnf.origin(place);
        cnf.group("at-least-one-digit");
        for digit in 1..=9 {
            x.set(cell, digit, cnf.variable(format_args!("{place}={digit}: {place} is {digit}"))?);
        }
        let allowed = given.map_or(Digits::ALL, Digits::only);
        cnf.clause(allowed.iter().map(|digit| x.get(cell, digit.into())))?;
        cnf.group("at-most-one-digit");
        every_pair(cnf, x.of_slot(cell))?;
    }
    for run in &puzzle.runs {
        let cells = puzzle.cells(run);
        cnf.origin(puzzle.origin(run));
        cnf.group("no-repeat");
        for digit in 1..=9 {
            every_pair(cnf, &cells.iter().map(|&cell| x.get(cell, digit)).collect_vec())?;
        }
        if let Some(sum) = run.sum.filter(|_| cells.len() <= 9) {
            cnf.group("wrong-sum");
            forbid_wrong_sums(cnf, &x, cells, sum)?;
        }
    }
    Ok(x)
}

fn forbid_wrong_sums(cnf: &mut Cnf, x: &AnswerLits, cells: &[usize], sum: usize) -> Emitted {
    let wrong = digit_sets::sets(cells.len(), None).iter().filter(|set| set.sum() != sum);
    let orders_of_the_rest: u64 = (1..cells.len() as u64).product();
    let clauses = wrong.clone().count() as u64 * orders_of_the_rest * cells.len() as u64;
    let times: [u64; 9] = std::array::from_fn(|index| {
        wrong.clone().filter(|set| set.contains(index as u8 + 1)).count() as u64
            * orders_of_the_rest
    });
    let occurrences =
        cells.iter().flat_map(|&cell| x.of_slot(cell).iter().map(|&lit| !lit).zip(times));
    cnf.family(clauses, occurrences, |cnf| {
        wrong.clone().try_for_each(|&set| forbid_orders(cnf, x, cells, set, &mut Vec::new()))
    })
}

/// Forbids each way to put `digits` into `cells`, after the choices that `clause` negates.
fn forbid_orders(
    cnf: &mut Cnf,
    x: &AnswerLits,
    cells: &[usize],
    digits: Digits,
    clause: &mut Vec<Lit>,
) -> Emitted {
    let Some((&cell, rest)) = cells.split_first() else {
        return cnf.clause(clause.iter().copied());
    };
    for digit in digits.iter() {
        clause.push(!x.get(cell, Value::from(digit)));
        forbid_orders(cnf, x, rest, digits & !Digits::only(digit), clause)?;
        clause.pop();
    }
    Ok(())
}
