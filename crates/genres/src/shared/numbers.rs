//! Boards that are filled with numbers.

use pencilsat_puzzle::read::{Notation, Outline, cells};
use pencilsat_puzzle::{Document, Grid, ParseError, Shape, Token};

/// A square that is to be filled with numbers, of which some are given.
pub const SQUARE: Notation =
    Notation { outline: Outline::Square, cells: cells::ENTRIES, ..Notation::PLAIN };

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
