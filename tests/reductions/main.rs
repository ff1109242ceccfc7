//! Formulas as puzzles: each tile, tiles together, whole formulas, and the command.

mod command;
mod formulas;
mod pictures;
mod tiles;

use pencilsat_cnf::Deadline;
use pencilsat_core::registry;
use pencilsat_engine::{Answers, Settings};
use pencilsat_puzzle::{Genre, Puzzle, Value};

fn tiled_genres() -> impl Iterator<Item = &'static Genre> {
    registry::genres().iter().copied().filter(|genre| genre.tiles.is_some())
}

/// Each has passed the rule checker.
fn answers(puzzle: &Puzzle) -> Vec<Vec<Value>> {
    let (settings, never) = (Settings::default(), Deadline::never());
    Answers::new(puzzle, &settings, &never).unwrap().take(1000).map(Result::unwrap).collect()
}
