//! The shapes that a room could have, where they are few enough to list.
//!
//! A shape is a set of the cells in the room's reach. One is dropped if it has a cell that another room
//! cannot do without, or lacks a cell that no other room can take.

use pencilsat_board::{Grid, Shape};
use pencilsat_cnf::{Cnf, Emitted};

use crate::constraints::Polyominoes;
use crate::constraints::areas::reach::Reach;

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
    let (sets, mut found) =
        (Polyominoes::within(reach.cells.iter().map(|&(cell, _)| cell).collect())?, Vec::new());
    sets.search(1, |shape| {
        found.extend((sets.perimeter(shape) == perimeter).then_some(shape as u32));
        // No shape of this perimeter has more cells than a square.
        16 * (shape.count_ones() as usize + 1) <= perimeter.saturating_mul(perimeter)
    })?;
    Some(found)
}
