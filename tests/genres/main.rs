//! The genres of `pencilsat-genres`: what is refused, which rules are named, and what is drawn.

mod catalogue;
mod chances;
mod checkers;
mod counting;
mod inner_borders;
mod parsers;
mod pictures;
mod reduce;
mod searches;
mod stalls;
mod totals;
mod verdicts;

use itertools::Itertools;
use pencilsat::Puzzle;

/// Tests write a line break as `/`, to keep a board on one line.
fn lines(text: &str) -> String {
    text.replace('/', "\n")
}

#[track_caller]
fn puzzle(text: &str) -> Puzzle {
    lines(text).parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A square board that is empty but for some clues at (row, column).
fn board(genre: &str, size: usize, clues: &[(usize, usize, &str)]) -> String {
    let mut rows = vec![vec!["."; size]; size];
    clues.iter().for_each(|&(row, col, clue)| rows[row][col] = clue);
    format!("{genre}/{}", rows.iter().map(|row| row.join(" ")).join("/"))
}
