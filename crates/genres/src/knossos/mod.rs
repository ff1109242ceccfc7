//! Knossos: walls cut the board into rooms with one clue each, which is the length of the room's
//! perimeter. No wall lies inside a room, and no room lies inside another.

mod check;
mod generate;
mod long_rooms;
mod text;
mod tiles;
mod totals;

use pencilsat_puzzle::constraints::{Room, Rooms};
use pencilsat_puzzle::read::Notation;
use pencilsat_puzzle::{Board, Cell, Clue, Domain, Encoding, Genre, Model, Origin, Slot};

pub static KNOSSOS: Genre = Genre::beside_file("knossos", slots, model, check::check)
    .written_as(Notation { answer: Some(text::ROOMS), ..Notation::PLAIN })
    .with_encodings(&[Encoding::compact(
        "grows each room within the box that its perimeter allows",
    )])
    .with_generator(&generate::GENERATOR)
    .with_constructions(&[&long_rooms::LONG_ROOMS, &long_rooms::TOO_LONG])
    .with_tiles(&tiles::TILES)
    .erased_as(Clue::Unknown)
    .samples(&[
        "8 . .\n. . 6\n? . 4",
        ". . .\n. 4 .\n. . 16",
        "6 . . 8\n. 8 . .",
        ". 6 . . ?",
        "4",
    ]);

/// The slots are walls, so that a partition has one answer however its rooms are numbered.
fn slots(board: &Board) -> Vec<Slot> {
    Slot::between_cells(board.shape(), Domain::Wall)
}

fn model(board: &Board, model: &mut Model) {
    let room = |(cell, clue): (Cell, Clue)| {
        let origin = Origin::new("room-perimeter", "the {number} at {cell}").at(cell);
        Room {
            origin: clue.number().map_or(origin, |number| origin.number(number)),
            clue: cell,
            perimeter: clue.number(),
        }
    };
    totals::add(board, model);
    model.add(
        Origin::new("room-walls", "a room"),
        Rooms::new(board.shape(), board.clues().map(room)),
    );
}
