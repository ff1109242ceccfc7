//! Akari: put bulbs in white cells. A bulb lights its row and its column as far as the next black cell. Every white cell is
//! lit, and no bulb lights another. A number counts the bulbs that share an edge with it.
//!
//! ```text
//! Σ bulb(c) = n      over the neighbours c of each number n
//! ```
//!
//! The rest is [`Lighting`].

mod generate;
mod notation;
mod techniques;

use itertools::Itertools;
use pencilsat_puzzle::constraints::{Count, Lighting};
use pencilsat_puzzle::{
    Board, Clue, Encoding, Fill, Genre, Glyph, Grid, Label, Model, Monotonicity, Origin, Scene,
    Shape, Symbol, Value, Violation,
};

use crate::shared::{faults, marks};

pub static AKARI: Genre =
    Genre::beside_file("akari", |board| marks::slots(board, &[EMPTY, BULB]), model, check)
        .written_as(notation::NOTATION)
        .drawn_with(draw)
        .with_encodings(&[Encoding::compact(
            "has a variable for each white cell and for each run of them",
        )])
        .with_techniques(techniques::add)
        .with_generator(&generate::GENERATOR)
        .erased_as(Clue::Symbol(BLACK))
        .samples(&[
            ". . .\n. 2 .\n. . #",
            ". . . 1\n0 . . .\n. . # .",
            ". 1 . . #",
            ". . .\n. . .",
            ". 0\n# .",
            "#",
        ]);

const BLACK: &Symbol =
    &Symbol { spellings: &["x", "b", "■", "█", "⬛"], ..Symbol::new("#", "a black cell") };
const EMPTY: &Symbol = &Symbol::new(".", "empty");
const BULB: &Symbol = &Symbol {
    spellings: &["o", "l", "@", "○", "●", "💡"],
    glyph: Glyph::Bulb,
    ..Symbol::new("*", "a bulb")
};

fn lighting(board: &Board) -> Lighting {
    Lighting::new(&board.cells.map(|clue| clue.is_empty()))
}

fn model(board: &Board, model: &mut Model) {
    for Count { name, facts, count } in marks::counts(board, Shape::neighbours) {
        model.count(name, "bulbs", facts, count..=count);
    }
    model.add(Origin::new("lighting", "the bulb"), lighting(board));
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let bulbs = faults::shaded(board.shape(), answer);
    let mut broken = faults::of_numbers(board, "bulbs", Shape::neighbours, &bulbs);
    let mut is_lit = Grid::filled(board.shape(), false);
    for line in board.shape().lines() {
        for run in line.split(|&cell| !board[cell].is_empty()) {
            let own = run.iter().copied().filter(|&cell| bulbs[cell]).collect_vec();
            run.iter().for_each(|&cell| is_lit[cell] |= !own.is_empty());
            if own.len() > 1 {
                broken.push(
                    Violation::new("bulbs-in-sight", "a bulb lights another", own)
                        .lasting(Monotonicity::Upwards),
                );
            }
        }
    }
    let dark = board.shape().cells().filter(|&cell| board[cell].is_empty() && !is_lit[cell]);
    broken.extend(dark.map(|cell| {
        Violation::new("unlit-cell", "a cell is not lit", [cell]).lasting(Monotonicity::Downwards)
    }));
    broken
}

fn draw(board: &Board, scene: &mut Scene) {
    for (cell, clue) in board.clues() {
        scene.tiles[cell].fill = Fill::Shaded;
        scene.tiles[cell].label = Label::Clue(clue.number().iter().join(""));
    }
}
