//! `--fixed`: the cells of a draft that must stay as they are.

use itertools::iproduct;
use pencilsat_core::Puzzle;
use pencilsat_puzzle::limits::MAX_SIDE;

#[derive(Clone, Copy)]
pub enum Fixed {
    /// Two corners, as (row, column) counted from 1.
    Rectangle([(usize, usize); 2]),
    Clues,
    Blanks,
}

pub fn parse(text: &str) -> Result<Fixed, &'static str> {
    let cell = |name: &str| {
        let (row, col) = name.trim().strip_prefix('r')?.split_once('c')?;
        let number =
            |digits: &str| digits.parse().ok().filter(|number| (1..=MAX_SIDE).contains(number));
        number(row).zip(number(col))
    };
    match text.trim().to_ascii_lowercase().as_str() {
        "clues" => Ok(Fixed::Clues),
        "blanks" => Ok(Fixed::Blanks),
        text => {
            let (first, last) = text.split_once(['-', ':']).unwrap_or((text, text));
            let corners =
                cell(first).zip(cell(last)).map(|corners| Fixed::Rectangle(corners.into()));
            corners.ok_or(
                "expected a cell such as r2c5, a rectangle such as r1c1-r3c9, clues or blanks",
            )
        }
    }
}

pub fn cells(fixed: &[Fixed], draft: &Puzzle) -> Vec<(usize, usize)> {
    let board = draft.0.board();
    let having = |has_clue: bool| {
        let is_given =
            move |cell| board.givens.as_ref().is_some_and(|givens| !givens[cell].is_empty());
        let cells = board
            .shape()
            .cells()
            .filter(move |&cell| (!board[cell].is_empty() || is_given(cell)) == has_clue);
        cells.map(|cell| (cell.row + 1, cell.col + 1)).collect()
    };
    let cells = |fixed: &Fixed| -> Vec<_> {
        match *fixed {
            Fixed::Rectangle([a, b]) => {
                iproduct!(a.0.min(b.0)..=a.0.max(b.0), a.1.min(b.1)..=a.1.max(b.1)).collect()
            }
            Fixed::Clues => having(true),
            Fixed::Blanks => having(false),
        }
    };
    fixed.iter().flat_map(cells).collect()
}
