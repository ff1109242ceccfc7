//! The shapes that a room could have, where they are few enough to list.
//!
//! A shape is a set of the cells in the room's reach. One is dropped if it has a cell that another room
//! cannot do without, or lacks a cell that no other room can take.

use itertools::Itertools;
use pencilsat_board::{Cell, Grid, Shape};
use pencilsat_cnf::{Cnf, Emitted};

use crate::constraints::areas::reach::Reach;

/// The search for a room's shapes gives up after this many connected sets.
const MAX_VISITED: usize = 2_000;
/// With more shapes than this, counting the perimeter takes fewer clauses.
const MAX_SHAPES: usize = 24;
/// Each round carries the dropping of shapes one room further. It need not get to its end.
const ROUNDS: usize = 4;

/// Each has bit i for the cell at place i of the reach.
pub type Shapes = Vec<u32>;

/// For each room with its reach and its perimeter, its shapes if they are few.
pub fn list(
    rooms: &[(Reach, Option<usize>)],
    board: Shape,
    cnf: &Cnf,
) -> Emitted<Vec<Option<Shapes>>> {
    let search = |(reach, perimeter): &(Reach, Option<usize>)| {
        if reach.cells.len() > 1 {
            cnf.check_clock()?;
        }
        Ok(perimeter.and_then(|perimeter| with_perimeter(reach, perimeter)))
    };
    let mut listed: Vec<Option<Shapes>> = rooms.iter().map(search).collect::<Emitted<_>>()?;
    for _ in 0..ROUNDS {
        // For each cell, how many rooms could have it, and how many must.
        let mut claims = Grid::filled(board, (0, 0));
        for ((reach, _), shapes) in rooms.iter().zip(&listed) {
            for (place, &(cell, _)) in reach.cells.iter().enumerate() {
                let (could, must) = claim(shapes, place);
                claims[cell] =
                    (claims[cell].0 + usize::from(could), claims[cell].1 + usize::from(must));
            }
        }
        for ((reach, _), shapes) in
            rooms.iter().zip(&mut listed).filter(|(_, shapes)| shapes.is_some())
        {
            let (mut needed, mut taken) = (0, 0);
            for (place, &(cell, _)) in reach.cells.iter().enumerate() {
                let (could, must) = claim(shapes, place);
                needed |= u32::from(claims[cell].0 == usize::from(could)) << place;
                taken |= u32::from(claims[cell].1 > usize::from(must)) << place;
            }
            shapes.iter_mut().for_each(|shapes| {
                shapes.retain(|shape| shape & needed == needed && shape & taken == 0)
            });
        }
    }
    Ok(listed
        .into_iter()
        .map(|shapes| shapes.filter(|shapes| shapes.len() <= MAX_SHAPES))
        .collect())
}

/// Whether a room could have the cell at this place, and whether it must.
fn claim(shapes: &Option<Shapes>, place: usize) -> (bool, bool) {
    let Some(shapes) = shapes else { return (true, place == 0) };
    let having = shapes.iter().filter(|&shape| shape >> place & 1 == 1).count();
    (having > 0, having > 0 && having == shapes.len())
}

fn with_perimeter(reach: &Reach, perimeter: usize) -> Option<Shapes> {
    if reach.cells.len() > u32::BITS as usize {
        return None;
    }
    let beside = |&(a, _): &(Cell, usize)| {
        let touches = |&(b, _): &(Cell, usize)| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1;
        reach.cells.iter().positions(touches).map(|place| 1 << place).sum()
    };
    let mut search = Search {
        neighbours: reach.cells.iter().map(beside).collect(),
        perimeter,
        visited: 0,
        found: Vec::new(),
    };
    search.grow(1, 4, search.neighbours[0], 0).then_some(search.found)
}

struct Search {
    neighbours: Vec<u32>,
    perimeter: usize,
    visited: usize,
    found: Shapes,
}

impl Search {
    /// Visits each connected set that holds `shape`, whose perimeter is `length`, and none of `barred`.
    /// `open` is what it may take next. Returns false if there are too many.
    fn grow(&mut self, shape: u32, length: usize, mut open: u32, mut barred: u32) -> bool {
        self.visited += 1;
        if length == self.perimeter {
            self.found.push(shape);
        }
        // No shape of this perimeter has more cells than a square.
        let has_room =
            16 * (shape.count_ones() as usize + 1) <= self.perimeter.saturating_mul(self.perimeter);
        while has_room && open != 0 && self.visited <= MAX_VISITED {
            let cell = open & open.wrapping_neg();
            let around = self.neighbours[cell.trailing_zeros() as usize];
            open ^= cell;
            let length = length + 4 - 2 * (around & shape).count_ones() as usize;
            self.grow(shape | cell, length, (open | around) & !shape & !barred, barred);
            barred |= cell;
        }
        self.visited <= MAX_VISITED
    }
}
