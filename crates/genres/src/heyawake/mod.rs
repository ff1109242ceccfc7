//! Heyawake: shade as many cells of each room as its number says. Shaded cells share no edge, the
//! others are connected, and no straight unshaded run crosses two borders. A border inside a
//! room counts too.
//!
//! ```text
//! Σ shaded(c) = n      over a room with the number n
//! ⋁ shaded(c)          over a line's stretch between two borders and the cell at either end
//! ```
//!
//! Two neighbours hold at most one shaded cell, so a room is counted in dominoes. That halves the
//! count, and shows when the room is as full as it can be.

mod check;
mod generate;
mod patterns;
mod techniques;

use itertools::Itertools;
use pencilsat_puzzle::constraints::{Cardinality, SparseShading};
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::{Notation, cells, regions};
use pencilsat_puzzle::{
    Board, Cell, Clue, Domain, Encoding, Fact, Genre, Grid, Model, Origin, Slot,
};

pub static HEYAWAKE: Genre = Genre::beside_file("heyawake", slots, model, check::check)
    .written_as(Notation {
        has_regions: true,
        clues: ClueKinds::from(0),
        cells: cells::COUNTS,
        formats: &[regions::DRAWN],
        ..Notation::PLAIN
    })
    .with_encodings(&[Encoding::compact("counts each room's shaded cells")])
    .with_techniques(techniques::add)
    .with_generator(&generate::GENERATOR)
    .erased_as(Clue::Empty)
    .samples(&[
        "2 . . 0\n. . . .\n1 . . .\n\na a b c\na a b c\nd d d c",
        "3 . .\n. . .\n. . ?\n\na a a\na a a\na b c",
        ". 1 . . .\n\na b c c a",
        ". . .\n1 . .\n\na a b\na a b\n\nborders\nr1c1|r1c2",
    ]);

fn slots(board: &Board) -> Vec<Slot> {
    Slot::in_cells(board.shape(), Domain::Shade)
}

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let shaded = |cell| Fact::shaded(shape, cell);
    let mut is_counted = Grid::filled(shape, false);
    for room in board.regions() {
        let Some((origin, count)) = numbered(board, room, model) else { continue };
        let dominoes = room.iter().filter_map(|&cell| domino(board, cell, &mut is_counted));
        let terms =
            dominoes.map(|(first, second)| [shaded(first), second.map_or(Fact::FALSE, shaded)]);
        model.add(origin, Cardinality::of_pairs("shaded cells", terms, count..=count));
    }
    for (index, line) in shape.lines().enumerate() {
        let origin = Origin::line("two-borders", shape, index);
        model.clauses(
            origin,
            "has no unshaded run across two borders",
            runs(board, &line).map(|run| run.map(shaded)),
        );
    }
    model.add(Origin::new("shaded-apart", "the shading"), SparseShading::new(shape));
}

/// A room's name and its number, if it has just one. Two different ones leave no answer.
fn numbered(board: &Board, room: &[Cell], model: &mut Model) -> Option<(Origin, usize)> {
    let mut numbers = room.iter().filter_map(|&cell| Some((cell, board[cell].number()?)));
    let (cell, count) = numbers.next()?;
    let origin =
        Origin::new("room-count", "the room of the {number} at {cell}").number(count).at(cell);
    if numbers.any(|(_, other)| other != count) {
        model.clauses(origin, "has another number too", [[]]);
        return None;
    }
    Some((origin, count))
}

/// The shortest runs of a line that cross two borders.
fn runs(board: &Board, line: &[Cell]) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    let stretches = line.chunk_by(|&a, &b| !board.has_border(a, b));
    stretches.tuple_windows().map(|(before, stretch, after)| {
        before.last().into_iter().chain(stretch).chain(after.first()).copied()
    })
}

/// A cell that is not counted yet, and such a neighbour in its room if one is left.
fn domino(board: &Board, cell: Cell, is_counted: &mut Grid<bool>) -> Option<(Cell, Option<Cell>)> {
    let mut take = |next: Cell| {
        board.region_of(next) == board.region_of(cell)
            && !std::mem::replace(&mut is_counted[next], true)
    };
    take(cell).then(|| (cell, board.shape().neighbours(cell).find(|&next| take(next))))
}
