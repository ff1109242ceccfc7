//! The `compact` encoding: Sudoku's, with [`distinct_sum`] on each cage.
//!
//! x(c, v) exists only if v is in some set of numbers that fits c's cage.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, distinct_sum, usable_digits};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, Rules};

use super::KillerSudoku;

struct Cage {
    slots: Vec<usize>,
    sum: Option<usize>,
}

pub fn encode(puzzle: &KillerSudoku, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let cages = puzzle.cages.cells.iter().map(|cells| cage(puzzle, cells)).collect_vec();
    let mut allowed = known.clone();
    for Cage { slots, sum } in &cages {
        let Some(sum) = *sum else { continue };
        let usable = usable_digits(slots.len(), sum, puzzle.shape().rows);
        slots.iter().for_each(|&slot| allowed.retain(slot, |value| usable.contains(&value.into())));
    }
    let x = puzzle.sudoku.encode("compact", &allowed, cnf)?;
    for Cage { slots, sum } in &cages {
        distinct_sum(cnf, &slots.iter().map(|&slot| x.of_slot(slot)).collect_vec(), *sum)?;
    }
    Ok(x)
}

fn cage(puzzle: &KillerSudoku, cells: &[Cell]) -> Cage {
    let sum = match cells.iter().filter_map(|&cell| puzzle.sums[cell].number()).all_equal_value() {
        Ok(sum) => Some(sum),
        Err(None) => None,
        // No numbers add up to two different sums, just as none add up to 0.
        Err(Some(_)) => Some(0),
    };
    Cage { slots: cells.iter().map(|&cell| puzzle.shape().index(cell)).collect(), sum }
}
