//! Tents: give each tree a tent of its own, in a cell that shares an edge with it. Tents do not touch, even at a corner. A
//! number in the margin counts the tents of its line.
//!
//! ```text
//! ¬tent(a) ∨ ¬tent(b)      for cells that touch
//! Σ tent(c) = n            along each line with a number n
//! ```
//!
//! The rest is [`Pairing`]. An answer is where the tents are, however they can be paired.

mod check;
mod generate;
mod margins;
mod notation;
mod techniques;

use pencilsat_puzzle::constraints::Pairing;
use pencilsat_puzzle::{Board, Cell, Clue, Encoding, Genre, Glyph, Grid, Model, Origin, Symbol};

use crate::shared::marks::{self, marked};

const RULES: &str = "Give each tree a tent of its own, in a cell that shares an edge with it. Tents never touch, not even at a \
    corner. A number counts the tents in its row or column.";

pub static TENTS: Genre = Genre::new(
    "tents",
    RULES,
    |board| marks::slots(board, &[GRASS, TENT]),
    model,
    check::check,
)
.written_as(notation::NOTATION)
.with_encodings(&[Encoding::compact(
    "has a variable for each cell beside a tree, and for each tree that may take a shared one",
)])
.with_techniques(techniques::add)
.with_generator(&generate::GENERATOR)
// To take a tree away would lose answers, so only the numbers go.
.erased_as(Clue::Symbol(TREE))
.samples(&[
    "+ 1 . 1 .\n2 . T . T\n. . . . .\n. . T . .",
    "+ . . .\n. T . T\n. . . .\n1 . T .",
    "+ . . . . .\n2 . T . T .",
    "+ . .\n. T T",
    "+ 0\n0 .",
]);

const TREE: &Symbol = &Symbol {
    spellings: &["x", "tree", "🌲", "🌳"],
    glyph: Glyph::Tree,
    ..Symbol::new("T", "a tree")
};
const GRASS: &Symbol = &Symbol::new(".", "grass");
const TENT: &Symbol = &Symbol {
    spellings: &["o", "a", "^", "tent", "▲", "△", "⛺"],
    glyph: Glyph::Tent,
    ..Symbol::new("*", "a tent")
};

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let is_site = Grid::from_fn(shape, |cell| {
        board[cell].is_empty() && shape.neighbours(cell).any(|next| !board[next].is_empty())
    });
    let touching = |cell: Cell| {
        let later = [(0, 1), (1, -1), (1, 0), (1, 1)].into_iter();
        later.filter_map(move |(down, right)| Some([cell, shape.step(cell, down, right)?]))
    };
    let pairs = shape
        .cells()
        .filter(|&cell| is_site[cell])
        .flat_map(touching)
        .filter(|&[_, next]| is_site[next]);
    model.clauses(
        Origin::new("tents-apart", "a tent"),
        "touches no other",
        pairs.map(|pair| pair.map(|cell| !marked(shape, cell))),
    );
    model.add(
        Origin::new("pairing", "the pairing"),
        Pairing::new(board.cells.map(|clue| !clue.is_empty()), ["trees", "tents"]),
    );
    let is_for_search = model.is_for_search();
    for (line, name, count) in counted_lines(board) {
        model.count(
            name,
            "tents",
            line.filter(|&cell| if is_for_search { is_site[cell] } else { board[cell].is_empty() })
                .map(|cell| marked(shape, cell)),
            count..=count,
        );
    }
}

fn counted_lines(
    board: &Board,
) -> impl Iterator<Item = (impl Iterator<Item = Cell>, Origin, usize)> {
    let counted = |index| {
        Some((
            board.shape().line(index),
            Origin::line("line-count", board.shape(), index),
            board.line_clues(index).first()?.number()?,
        ))
    };
    (0..board.shape().rows + board.shape().cols).filter_map(counted)
}
