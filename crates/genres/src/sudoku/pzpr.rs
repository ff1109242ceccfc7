//! Sudoku on puzz.link.

use pencilsat_puzzle::Shape;
use pencilsat_puzzle::pzpr::{self, Pzpr};
use pencilsat_puzzle::read::Fault;

pub const PZPR: Pzpr = Pzpr {
    names: &["sudoku"],
    read_url: |body, shape| match has_our_boxes(shape) {
        true => (pzpr::NUMBERS.read_url)(body, shape),
        false => Err(Fault::at(body.item(), format!("cannot read {}", other_boxes(shape)))),
    },
    write_url: |grids| match has_our_boxes(grids[0].shape()) {
        true => pzpr::write_numbers(grids[0].values()),
        false => Err(other_boxes(grids[0].shape())),
    },
    read_file: |saved| match (saved.clues()?, has_our_boxes(saved.shape)) {
        (givens, true) => Ok(vec![givens]),
        (givens, false) => {
            Err(Fault::at(givens[0][0].raw, format!("cannot read {}", other_boxes(saved.shape))))
        }
    },
    read_answer: |saved, _| {
        let (givens, mut entries) = (saved.clues()?, saved.entries()?);
        let pairs = entries.iter_mut().flatten().zip(givens.into_iter().flatten());
        pairs.filter(|(_, given)| given.raw != ".").for_each(|(entry, given)| *entry = given);
        Ok(entries)
    },
    ..pzpr::NUMBERS
};

/// puzz.link makes boxes square at every size but 6, whether they fit the board or not.
fn has_our_boxes(shape: Shape) -> bool {
    matches!(shape.rows, 1..=4 | 6 | 9 | 16 | 25..)
}

fn other_boxes(shape: Shape) -> String {
    format!("a {shape} Sudoku, as its boxes differ from puzz.link's")
}
