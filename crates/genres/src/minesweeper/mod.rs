//! Minesweeper: find the mines. A number counts those in the eight cells around it, and `?` is a safe cell with no number.
//! The total may be given too.
//!
//! ```text
//! Σ mine(c) = n      over the cells c around each number n, and over all cells for the total
//! ```

mod chances;
mod covered;
mod generate;
mod mines;
mod notation;
mod techniques;

use pencilsat_puzzle::constraints::Count;
use pencilsat_puzzle::{
    Board, Clue, Encoding, Genre, Glyph, Model, Origin, Shape, Symbol, Value, Violation, words,
};

use crate::shared::{faults, marks};

pub static MINESWEEPER: Genre =
    Genre::beside_file("minesweeper", |board| marks::slots(board, &[SAFE, MINE]), model, check)
        .written_as(notation::NOTATION)
        .drawn_with(|board, scene| {
            scene.caption = total(board).map(|total| words::count(total, "mines"))
        })
        .with_encodings(&[Encoding::compact("has one variable for each cell without a clue")])
        .with_techniques(techniques::add)
        .with_chances(chances::count)
        .with_generator(&generate::GENERATOR)
        .erased_as(Clue::Unknown)
        .samples(&[
            "1 . . .\n. . 3 .\n? 2 . .",
            ". 1 . 1 .",
            "1 1 2 1\n. . . .\n. . . 2",
            "3 .\n. 1",
            ".",
        ]);

const SAFE: &Symbol = &Symbol::new(".", "safe");
const MINE: &Symbol = &Symbol {
    spellings: &["x", "m", "f", "⚑", "💣", "🚩"],
    glyph: Glyph::Mine,
    ..Symbol::new("*", "a mine")
};

fn total(board: &Board) -> Option<usize> {
    board.parameter.map(|total| total as usize)
}

/// The total as a count, if there is one.
fn all_mines(board: &Board) -> Option<Count> {
    let (shape, count) = (board.shape(), total(board)?);
    let facts =
        shape.cells().filter(|&cell| board[cell].is_empty()).map(|cell| marks::marked(shape, cell));
    Some(Count { name: Origin::new("total", "the board"), facts: facts.collect(), count })
}

fn model(board: &Board, model: &mut Model) {
    for Count { name, facts, count } in
        marks::counts(board, Shape::touching).chain(all_mines(board))
    {
        model.count(name, "mines", facts, count..=count);
    }
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let mines = faults::shaded(board.shape(), answer);
    let mut broken = faults::of_numbers(board, "mines", Shape::touching, &mines);
    let wrong_total = total(board).and_then(|total| {
        faults::of_count("the board", total.into(), "mines", board.shape().cells(), &mines)
    });
    // To mark every cell would point at none.
    broken.extend(wrong_total.map(|fault| Violation {
        rule: "wrong-total",
        cells: Vec::new(),
        ..fault
    }));
    broken
}
