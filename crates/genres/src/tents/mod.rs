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

use pencilsat_puzzle::constraints::{Cardinality, Pairing};
use pencilsat_puzzle::{
    Board, Cell, Clue, Direction, Encoding, Fact, Genre, Glyph, Grid, Model, Origin, Symbol,
};

use crate::shared::marks::{self, marked};

pub static TENTS: Genre = Genre::beside_file(
    "tents",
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
    let (trees, mut trees_beside) =
        (Vec::from_iter(board.clues().map(|(tree, _)| tree)), Grid::filled(shape, 0u8));
    for &tree in &trees {
        shape
            .neighbours(tree)
            .for_each(|next| trees_beside[next] += u8::from(board[next].is_empty()));
    }
    let is_site = |cell: &Cell| trees_beside[*cell] > 0;
    let tent = |cell| marked(shape, cell);
    // Which cells are sites cannot be predicted, so each pair is written, and then perhaps dropped.
    let mut pairs = Vec::with_capacity(2 * shape.area());
    for cell in shape.cells().filter(is_site) {
        for (down, right) in [(0, 1), (1, -1), (1, 0), (1, 1)] {
            let Some(next) = shape.step(cell, down, right) else { continue };
            pairs.push([!tent(cell), !tent(next)]);
            pairs.truncate(pairs.len() - usize::from(!is_site(&next)));
        }
    }
    model.clauses(Origin::new("tents-apart", "a tent"), "touches no other", pairs);
    if !model.is_for_search() {
        return add_pairing_and_counts(board, model);
    }
    // These follow from the pairing, and nearly always do its work in half the time.
    let origin = Origin::new("", "");
    model.clauses(
        origin,
        "",
        shape.cells().map(|cell| [if is_site(&cell) { Fact::TRUE } else { !tent(cell) }]),
    );
    for &tree in &trees {
        let own = |way| shape.next(tree, way).filter(|&next| trees_beside[next] == 1);
        let across = [Direction::Up, Direction::Left]
            .map(|way| Some([!tent(own(way)?), !tent(own(way.opposite())?)]));
        model.clauses(origin, "", across.into_iter().flatten());
        model.clauses(origin, "", [shape.neighbours(tree).filter(is_site).map(tent)]);
    }
    // Two sites side by side have room for one tent.
    for (line, name, count) in counted_lines(board) {
        let mut sites = line.filter(is_site).peekable();
        let dominoes = std::iter::from_fn(|| {
            let first = sites.next()?;
            let second = sites.next_if(|next| next.row + next.col == first.row + first.col + 1);
            Some([tent(first), second.map_or(Fact::FALSE, tent)])
        });
        model.add(name, Cardinality::of_pairs("tents", dominoes, count..=count));
    }
    model.when_slow(add_pairing_and_counts);
}

fn add_pairing_and_counts(board: &Board, model: &mut Model) {
    let pairing = Pairing::new(board.cells.map(|clue| !clue.is_empty()), ["trees", "tents"]);
    model.add(Origin::new("pairing", "the pairing"), pairing);
    for (line, name, count) in counted_lines(board) {
        let tents =
            line.filter(|&cell| board[cell].is_empty()).map(|cell| marked(board.shape(), cell));
        model.count(name, "tents", tents, count..=count);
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
