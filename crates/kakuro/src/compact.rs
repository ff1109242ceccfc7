//! The `compact` encoding: choose each run's set of digits, and let the cells order it.
//!
//! x(c, d) exists only if d is in a digit set of both of c's runs, and a cell with two such digits
//! has a single variable. Each cell holds exactly one digit, and each run is the shared constraint
//! [`distinct_sum`]. A run has at most twelve sets, where `direct` forbids up to 9! tuples.

use itertools::Itertools;
use pencilsat_cnf::digit_sets::{self, Digits};
use pencilsat_cnf::{Cnf, Emitted, distinct_sum};
use pencilsat_puzzle::{AnswerLits, Candidates};

use crate::board::Kakuro;

pub fn encode(puzzle: &Kakuro, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let x = AnswerLits::allocate(cnf, &puzzle.slots, &allowed_digits(puzzle, known))?;
    for run in &puzzle.runs {
        let cells = puzzle.cells(run).iter().map(|&cell| x.of_slot(cell)).collect_vec();
        distinct_sum(cnf, &cells, run.sum)?;
    }
    Ok(x)
}

fn allowed_digits(puzzle: &Kakuro, known: &Candidates) -> Candidates {
    let mut allowed = known.clone();
    for run in &puzzle.runs {
        let cells = puzzle.cells(run);
        let givens: Digits = cells.iter().filter_map(|&cell| puzzle.givens[cell]).collect();
        let sets =
            digit_sets::sets(cells.len(), run.sum).iter().filter(|&&set| givens.is_within(set));
        let usable = sets.fold(Digits::NONE, |all, &set| all | set);
        for &cell in cells {
            let digits = usable & puzzle.givens[cell].map_or(!givens, Digits::only);
            allowed.retain(cell, |digit| digits.contains(digit as u8));
        }
    }
    allowed
}
