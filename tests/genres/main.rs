//! The genres of `pencilsat-genres`: what is refused, which rules are named, and what is drawn.

mod chances;
mod checkers;
mod parsers;
mod pictures;
mod reduce;
mod verdicts;

use pencilsat::Puzzle;

/// Tests write a line break as `/`, to keep a board on one line.
fn lines(text: &str) -> String {
    text.replace('/', "\n")
}

#[track_caller]
fn puzzle(text: &str) -> Puzzle {
    lines(text).parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
