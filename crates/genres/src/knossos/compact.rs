//! The `compact` encoding: each clue's room is an [`Area`], and the walls follow from the rooms.
//!
//! A walk round a room of perimeter p takes p − 4 steps from cell to cell, so no cell is more than
//! s = p/2 − 2 steps from the clue. The room's box has height + width ≤ p/2 too.
//!
//! ```text
//! exactly one own(c, i)                       over the rooms i that reach c
//! own(c, i) → (wall(c, c′) ↔ ¬own(c′, i))     for neighbours
//! up + down + left + right ≤ s                how far the room extends from its clue
//! Σ top(c, i) + Σ left(c, i) = p/2            each wall has one opposite it
//! the walls and the frame are connected       so no room surrounds another
//! ```
//!
//! top(c, i) says that c is in the room and the cell above it is not.

use itertools::Itertools;
use pencilsat_cnf::cardinality::{self, Count};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, DRAWN, Grid, Rules, Shape};

use super::Knossos;
use crate::shared::area::{Area, Areas, Member};
use crate::shared::clue::Clue;

/// The perimeter of a ring of eight cells, the least of any room that surrounds another.
const RING: usize = 16;

pub fn encode(puzzle: &Knossos, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let shape = puzzle.shape();
    let answer = AnswerLits::allocate(cnf, &puzzle.slots, known)?;
    let wall = |a: Cell, b: Cell| answer.get(shape.edge_index(a, b), DRAWN);

    let (mut owners, mut may_nest) = (Grid::filled(shape, Vec::new()), false);
    let mut areas = Areas::new(shape);
    for (root, clue) in puzzle.clues.iter().filter(|&(_, &clue)| clue != Clue::None) {
        let perimeter = clue.number();
        if perimeter.is_some_and(|p| p % 2 == 1 || !(4..=2 * shape.area() + 2).contains(&p)) {
            cnf.group("room-perimeter");
            cnf.clause([])?;
            return Ok(answer);
        }
        may_nest |= perimeter.is_none_or(|perimeter| perimeter >= RING);
        cnf.group("room-walls");
        let steps = perimeter.map_or(shape.area(), |perimeter| perimeter / 2 - 2);
        let room =
            areas.around(cnf, (root, Lit::TRUE), steps, |cell| puzzle.clues[cell] == Clue::None)?;
        for &Member { cell, own, .. } in room.members() {
            owners[cell].push(own);
            for next in shape.neighbours(cell) {
                cnf.clause([!own, wall(cell, next), room.holds(next)])?;
                if cell < next {
                    cnf.clause([!own, !wall(cell, next), !room.holds(next)])?;
                }
            }
        }
        cnf.group("room-connected");
        room.connect(cnf)?;
        if let Some(perimeter) = perimeter {
            fit_in_box(cnf, &room, root, steps)?;
            measure(cnf, &room, shape, perimeter)?;
        }
    }

    cnf.group("one-room");
    for owners in owners.values() {
        cnf.clause(owners.iter().copied())?;
        cardinality::at_most_one(cnf, owners.iter().copied())?;
    }
    if may_nest {
        connect_walls(cnf, shape, wall)?;
    }
    Ok(answer)
}

fn fit_in_box(cnf: &mut Cnf, room: &Area, root: Cell, steps: usize) -> Emitted {
    cnf.group("room-box");
    let beyond = |a: Cell, b: Cell| [a.row.saturating_sub(b.row), a.col.saturating_sub(b.col)];
    let mut extents = Vec::new();
    for (axis, backwards) in (0..2).cartesian_product([false, true]) {
        let extent =
            |cell| if backwards { beyond(root, cell)[axis] } else { beyond(cell, root)[axis] };
        let most = room.members().iter().map(|member| extent(member.cell)).max().unwrap_or(0);
        let above: Vec<Lit> = (0..most).map(|_| cnf.variable()).try_collect()?;
        above.iter().tuple_windows().try_for_each(|(&near, &far)| cnf.clause([!far, near]))?;
        let count = Count::from_steps(above);
        for member in room.members() {
            cnf.clause([!member.own, count.at_least(extent(member.cell))])?;
        }
        extents.push(count);
    }
    cardinality::sum(cnf, &extents, 0..=steps).map(drop)
}

fn measure(cnf: &mut Cnf, room: &Area, shape: Shape, perimeter: usize) -> Emitted {
    cnf.group("room-perimeter");
    let mut sides = Vec::new();
    for (down, right) in [(-1, 0), (0, -1)] {
        // Line by line, as most lines have one such side or none.
        let along = |member: &&Member| {
            if down == 0 {
                (member.cell.row, member.cell.col)
            } else {
                (member.cell.col, member.cell.row)
            }
        };
        for &Member { cell, own, .. } in room.members().iter().sorted_by_key(along) {
            sides.push(
                match shape.step(cell, down, right).map_or(Lit::FALSE, |next| room.holds(next)) {
                    Lit::FALSE => own,
                    neighbour => {
                        let side = cnf.variable()?;
                        cnf.clause([!side, own])?;
                        cnf.clause([!side, !neighbour])?;
                        cnf.clause([side, !own, neighbour])?;
                        side
                    }
                },
            );
        }
    }
    cardinality::exactly(cnf, sides, perimeter / 2)
}

/// The vertices are the corners where four cells meet, and one more for the whole frame.
fn connect_walls(cnf: &mut Cnf, shape: Shape, wall: impl Fn(Cell, Cell) -> Lit) -> Emitted {
    cnf.group("no-nesting");
    let mut vertex = Grid::filled(Shape { rows: shape.rows + 1, cols: shape.cols + 1 }, 0);
    let mut touched = vec![Lit::TRUE];
    for [a, b, c, d] in shape.squares() {
        let corner = cnf.variable()?;
        let walls = [wall(a, b), wall(a, c), wall(b, d), wall(c, d)];
        walls.iter().try_for_each(|&wall| cnf.clause([!wall, corner]))?;
        cnf.implies_any(corner, walls)?;
        vertex[d] = touched.len();
        touched.push(corner);
    }
    let mut graph = Connectivity::new(touched);
    for (a, b) in shape.edges() {
        graph.join(vertex[b], vertex[Cell { row: a.row + 1, col: a.col + 1 }], wall(a, b));
    }
    let corners = shape.squares().map(|[.., corner]| (corner.row, corner.col));
    cnf.connected(graph.drawn_at([(0, 0)].into_iter().chain(corners)))
}
