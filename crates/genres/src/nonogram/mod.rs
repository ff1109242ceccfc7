//! Nonogram: shade cells so that the blocks of each row and column have the lengths that it is given, in that order.
//!
//! Each line is one [`Blocks`], whose clauses follow either the blocks' positions or an automaton.

mod clues;
mod formats;
mod generate;
mod links;
mod techniques;
mod text;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Blocks;
use pencilsat_puzzle::{
    Board, Cell, Clue, Domain, Encoding, Fact, Genre, Grid, Margins, Model, Monotonicity, Origin,
    Ruling, Slot, Value, Violation,
};

use crate::shared::faults;

pub static NONOGRAM: Genre = Genre::beside_file(
    "nonogram",
    |board| Slot::in_cells(board.shape(), Domain::Shade),
    model,
    check,
)
.written_as(text::NOTATION)
.drawn_with(|_, scene| scene.ruling = Ruling::Fives)
.with_encodings(&[Encoding::compact(
    "has one variable a cell, and others for where each block starts",
)])
.with_techniques(techniques::add)
.with_pictures(of_picture)
.with_generator(&generate::GENERATOR)
.erased_as(Clue::Empty)
.samples(&[
    "1 1\n2\n1\n\n1\n1\n2\n1",
    "2 1\n?\n1 1\n\n1\n?\n1\n1\n2",
    "1 2\n\n1\n0\n?\n?\n?",
    "1\n1\n\n1\n1",
    "3\n\n1\n1",
    "0\n\n0",
]);

/// The lengths of a line's blocks, unless it has no clue. A lone 0 stays.
fn lengths(board: &Board, line: usize) -> Option<impl Iterator<Item = usize>> {
    Some(board.line_clues(line))
        .filter(|clues| !clues.is_empty())
        .map(|clues| clues.iter().filter_map(|clue| clue.number()))
}

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    for (index, line) in shape.lines().enumerate() {
        if let Some(lengths) = lengths(board, index) {
            model.add(
                Origin::line("blocks", shape, index),
                Blocks::new(line.into_iter().map(|cell| Fact::shaded(shape, cell)), lengths),
            );
        }
    }
}

/// The clues that are true of a line of a picture.
fn clues_of(line: &[Cell], picture: &Grid<bool>) -> Vec<Clue> {
    let blocks = line.split(|&cell| !picture[cell]).filter(|block| !block.is_empty());
    blocks.map(|block| block.len().into()).pad_using(1, |_| Clue::Number(0)).collect()
}

fn of_picture(picture: &Grid<bool>) -> Board {
    let mut rows = picture.shape().lines().map(|line| clues_of(&line, picture)).collect_vec();
    let columns = rows.split_off(picture.shape().rows);
    Board { margins: Some(Margins::new(rows, columns)), ..Board::new(picture.map(|_| Clue::Empty)) }
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let picture = faults::shaded(board.shape(), answer);
    let fault = |(index, line): (usize, Vec<Cell>)| {
        let (wanted, found) = (board.line_clues(index), clues_of(&line, &picture));
        (!wanted.is_empty() && wanted != found).then(|| {
            let name = if index < board.shape().rows { "the row" } else { "the column" };
            let message = format!(
                "{name} calls for {}, but has {}",
                wanted.iter().format(" "),
                found.iter().format(" ")
            );
            let total = |clues: &[Clue]| {
                clues.iter().filter_map(|clue| clue.number()).fold(0, usize::saturating_add)
            };
            Violation::new("wrong-blocks", message, line)
                .lasting(Monotonicity::of_total(total(&found), total(wanted)))
        })
    };
    board.shape().lines().enumerate().filter_map(fault).collect()
}
