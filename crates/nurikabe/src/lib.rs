//! Nurikabe: shade a connected sea with no 2x2 block, so that each island that is left holds one
//! clue and has as many cells as that clue says.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod board;
mod check;
mod deduce;
pub mod generate;
mod notation;
mod textbook;

use pencilsat_puzzle::constraints::{Area, Areas};
use pencilsat_puzzle::deduction::Purpose;
use pencilsat_puzzle::{
    Board, Cell, Clue, Domain, Encoding, Fact, Genre, Model, Origin, Slot, UNSHADED,
};

use board::Nurikabe;
use deduce::NurikabeDeducer;

pub static NURIKABE: Genre = Genre::beside_file("nurikabe", slots, model, check::check)
    .written_as(notation::NOTATION)
    .with_encodings(&[
        Encoding::compact("gives each island variables only within its reach"),
        Encoding::published(
            "textbook",
            "gives every cell variables for every island and distance",
            textbook::encode,
        )
        .with_closed_forms(
            |puzzle| textbook::exact_size(puzzle.derived(Nurikabe::new)),
            |puzzle| textbook::estimate(puzzle.derived(Nurikabe::new)),
        ),
    ])
    .with_deducer(|puzzle, purpose| match purpose == Purpose::Explain {
        true => Box::new(NurikabeDeducer::<true>::new(puzzle.derived(Nurikabe::new))),
        false => Box::new(NurikabeDeducer::<false>::new(puzzle.derived(Nurikabe::new))),
    })
    .with_generator(&generate::GENERATOR)
    .with_constructions(&[&generate::PLANTED, &generate::POOLS])
    .erased_as(Clue::Unknown)
    .samples(&[
        "3 . .\n. . .\n1 . 1",
        "2 . . ?\n. . . .\n. 3 . .",
        ". . . .\n. 9 . .\n. . . .",
        "2 . . . . 1\n. . . 3 . .",
        ". 2 . . ?",
        "1",
    ]);

/// The sea is shaded.
fn slots(board: &Board) -> Vec<Slot> {
    let mut slots = Slot::in_cells(board.shape(), Domain::Shade);
    board.clues().for_each(|(cell, _)| slots[board.shape().index(cell)].given = Some(UNSHADED));
    slots
}

fn model(board: &Board, model: &mut Model) {
    let (shape, puzzle) = (board.shape(), Nurikabe::new(board));
    let is_sea = |cell| Fact::shaded(shape, cell);
    let island = |(cell, clue): (Cell, Clue)| {
        let origin = Origin::new("island-size", "the {number} at {cell}").at(cell);
        Area {
            origin: clue.number().map_or(origin, |size| origin.number(size)),
            clue: cell,
            size: clue.number(),
        }
    };
    model.add(
        Origin::new("one-owner", "an island"),
        Areas::islands(shape, board.clues().map(island)),
    );
    let pools = shape.squares().map(|block| block.map(|cell| !is_sea(cell)));
    model.clauses(Origin::new("no-pool", "the sea"), "has no 2x2 block", pools);

    let sea = Origin::new("sea-connected", "the sea");
    // This follows from the sea's being connected, but prunes early.
    if puzzle.is_exact() && puzzle.max_sea() > 1 {
        let has_neighbour =
            |cell| [!is_sea(cell)].into_iter().chain(shape.neighbours(cell).map(is_sea));
        model.clauses(sea, "has more than one cell", shape.cells().map(has_neighbour));
    }
    model.connected(sea, shape, is_sea);
}
