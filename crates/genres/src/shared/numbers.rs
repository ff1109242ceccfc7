//! Slots that hold numbers.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Term, all_different};
use pencilsat_puzzle::read::{Notation, Outline, cells};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Document, Grid, ParseError, Shape, Slot, Token, Value,
};

use super::clue::Clue;

/// A square that is to be filled with numbers, of which some are given.
pub const SQUARE: Notation = Notation {
    outline: Outline::Square,
    cells: cells::ENTRIES,
    answer_cells: cells::ENTRIES,
    ..Notation::PLAIN
};

/// Takes a square grid of no more than `most` cells a side.
pub fn square<'a>(document: &mut Document<'a>, most: usize) -> Result<Grid<Token<'a>>, ParseError> {
    let tokens = document.grid()?;
    let Shape { rows, cols } = tokens.shape();
    let cause = match rows == cols {
        true if rows <= most => return Ok(tokens),
        true => format!("the grid is {rows}x{cols}, but {most}x{most} is the largest"),
        false if rows == 2 * cols || cols == 2 * rows => format!(
            "the grid is {rows}x{cols}, but it must be square: if these are two grids, jigsaw regions are not implemented, and a solution needs the heading `Solution`"
        ),
        false => format!("the grid is {rows}x{cols}, but it must be square"),
    };
    Err(document.error(tokens.values()[0], cause))
}

/// Leaves each given only its number, and takes that number from the other slots of its groups.
pub fn apply_givens(allowed: &mut Candidates, givens: &[Clue], groups: &[Vec<usize>]) {
    for group in groups {
        for (slot, given) in group.iter().filter_map(|&slot| Some((slot, givens[slot].number()?))) {
            allowed.retain(slot, |value| usize::from(value) == given);
            for &other in group.iter().filter(|&&other| other != slot) {
                allowed.remove(other, given as Value);
            }
        }
    }
}

/// Gives the slots different numbers, and keeps the givens.
pub fn permutation(
    cnf: &mut Cnf,
    slots: &[Slot],
    givens: &[Clue],
    known: &Candidates,
) -> Emitted<AnswerLits> {
    let (mut allowed, all) = (known.clone(), (0..slots.len()).collect_vec());
    apply_givens(&mut allowed, givens, std::slice::from_ref(&all));
    let x = AnswerLits::allocate(cnf, slots, &allowed)?;
    differ(cnf, &x, &all)?;
    Ok(x)
}

pub fn differ(cnf: &mut Cnf, x: &AnswerLits, slots: &[usize]) -> Emitted {
    all_different(cnf, &slots.iter().map(|&slot| x.of_slot(slot)).collect_vec())
}

/// A slot's number times `factor`.
pub fn term(x: &AnswerLits, slot: usize, factor: i128) -> Term {
    x.options(slot).map(|(value, lit)| (lit, factor * i128::from(value))).collect()
}
