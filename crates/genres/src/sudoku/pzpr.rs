//! Sudoku on puzz.link.

use pencilsat_puzzle::Shape;
use pencilsat_puzzle::pzpr::{self, Pzpr};
use pencilsat_puzzle::read::{Fault, FieldRows};

pub const PZPR: Pzpr = Pzpr {
    names: &["sudoku"],
    read_url: |body, shape| match has_our_boxes(shape) {
        true => {
            Ok((pzpr::NUMBERS.read_url)(body, shape)?.into_iter().map(without_unknowns).collect())
        }
        false => Err(Fault::at(body.item(), format!("cannot read {}", other_boxes(shape)))),
    },
    write_url: |board| match has_our_boxes(board.shape()) {
        true => pzpr::write_numbers(board.cells.values()),
        false => Err(other_boxes(board.shape())),
    },
    read_file: |saved| match (saved.clues()?, has_our_boxes(saved.shape)) {
        (givens, true) => Ok(vec![without_unknowns(givens)]),
        (givens, false) => {
            Err(Fault::at(givens[0][0].raw, format!("cannot read {}", other_boxes(saved.shape))))
        }
    },
    read_answer: |saved, _| {
        let (givens, mut entries) = (without_unknowns(saved.clues()?), saved.entries()?);
        let pairs = entries.iter_mut().flatten().zip(givens.into_iter().flatten());
        pairs.filter(|(_, given)| given.text() != ".").for_each(|(entry, given)| *entry = given);
        Ok(entries)
    },
    ..pzpr::NUMBERS
};

/// A `?` is a given that is not told, and so as good as an empty cell.
fn without_unknowns(mut givens: FieldRows) -> FieldRows {
    let unknown = givens.iter_mut().flatten().filter(|given| given.text() == "?");
    unknown.for_each(|given| given.word = Some(".".into()));
    givens
}

/// puzz.link makes boxes square at every size but 6, whether they fit the board or not.
fn has_our_boxes(shape: Shape) -> bool {
    matches!(shape.rows, 1..=4 | 6 | 9 | 16 | 25..)
}

fn other_boxes(shape: Shape) -> String {
    format!("a {shape} Sudoku, as its boxes differ from puzz.link's")
}
