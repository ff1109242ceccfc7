//! Walls cut the board into rooms with one clue each, which is the room's perimeter. No wall lies
//! inside a room, and no room surrounds another. The board has a slot between each two neighbours.
//!
//! A walk round a room of perimeter p takes p − 4 steps from cell to cell, so no cell is more than
//! p/2 − 2 steps from the clue. The room's box has height + width ≤ p/2 too.

mod groups;
mod lower;
mod options;
mod shapes;

use pencilsat_board::{Cell, Grid, Shape};

use crate::{Fact, Origin};

pub struct Rooms {
    rooms: Vec<Room>,
    has_clue: Grid<bool>,
}

#[derive(Clone, Copy)]
pub struct Room {
    pub origin: Origin,
    pub clue: Cell,
    /// Any will do if there is none.
    pub perimeter: Option<usize>,
}

impl Rooms {
    /// The rooms are in the reading order of their clues.
    pub fn new(shape: Shape, rooms: impl IntoIterator<Item = Room>) -> Rooms {
        let (rooms, mut has_clue) = (Vec::from_iter(rooms), Grid::filled(shape, false));
        rooms.iter().for_each(|room| has_clue[room.clue] = true);
        Rooms { rooms, has_clue }
    }

    fn shape(&self) -> Shape {
        self.has_clue.shape()
    }

    fn wall(&self, a: Cell, b: Cell) -> Fact {
        Fact::drawn(self.shape(), a, b)
    }

    /// How far from its clue a room can reach, unless no room of the board has its perimeter.
    fn steps(&self, room: &Room) -> Option<usize> {
        let area = self.shape().area();
        match room.perimeter {
            Some(length) => {
                (length % 2 == 0 && (4..=2 * area + 2).contains(&length)).then(|| length / 2 - 2)
            }
            None => Some(area),
        }
    }
}

/// The least and the greatest row and column of some cells.
#[derive(Clone, Copy)]
struct Extent(Cell, Cell);

impl Extent {
    fn with(self, Cell { row, col }: Cell) -> Extent {
        let Extent(min, max) = self;
        Extent(
            Cell { row: min.row.min(row), col: min.col.min(col) },
            Cell { row: max.row.max(row), col: max.col.max(col) },
        )
    }

    /// No room that holds the cells has a shorter one.
    fn perimeter(self) -> usize {
        2 * (self.1.row - self.0.row + self.1.col - self.0.col + 2)
    }
}
