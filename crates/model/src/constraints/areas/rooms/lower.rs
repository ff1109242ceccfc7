//! own(c, i) says that c is in room i, and top(c, i) that it is and the cell above it is not.
//!
//! ```text
//! exactly one own(c, i)                       over the rooms i that reach c
//! own(c, i) → (wall(c, c′) ↔ ¬own(c′, i))     for neighbours
//! up + down + left + right ≤ p/2 − 2          how far the room extends from its clue
//! Σ top(c, i) + Σ left(c, i) = p/2            each wall has one opposite it
//! the walls and the frame are connected       so no room surrounds another
//! Σ ¬corner(c) = area − Σ (p/2 − 1)           implied: the 2x2 blocks, where no wall ends
//! ```
//!
//! By default, a room with few [shapes] is one of those. It then needs no connectivity, box or count.

use itertools::{Itertools, izip};
use pencilsat_board::{Cell, Grid, Shape};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Cnf, Emitted, Lit, Part, amo, cardinality};

use super::{Rooms, shapes};
use crate::constraints::Lower;
use crate::constraints::areas::Flood;
use crate::constraints::areas::lower::MAX_LAYERS;
use crate::constraints::areas::members::{Members, own_variable};
use crate::constraints::areas::reach::Reach;
use crate::constraints::one_of_sets::OneOfSets;
use crate::{Candidates, Lowering, Slot};

/// The perimeter of a ring of eight cells, the least of any room that surrounds another.
const RING: usize = 16;
/// With more blocks, the count helps quick boards a little but stalls some that have no answer.
const MAX_COUNTED_BLOCKS: usize = 1;

impl Lower for Rooms {
    /// A wall parts each two clues, and goes all round a room of one cell.
    fn narrow(&self, _: &[Slot], candidates: &mut Candidates, _: &Cnf) -> Emitted {
        for room in &self.rooms {
            let is_walled = |&next: &Cell| self.has_clue[next] || room.perimeter == Some(4);
            self.shape()
                .neighbours(room.clue)
                .filter(is_walled)
                .for_each(|next| candidates.require(self.wall(room.clue, next)));
        }
        Ok(())
    }

    fn size(&self) -> usize {
        self.rooms.len()
    }

    fn lower(&self, to: &mut Lowering) -> Emitted {
        let shape = self.shape();
        let walls = shape.edges().map(|(a, b)| to.lit(self.wall(a, b))).collect_vec();
        let (cnf, wall) = (&mut *to.cnf, |a, b| walls[shape.edge_index(a, b)]);
        let (mut flood, mut reaches, mut reached) = (Flood::new(shape), Vec::new(), 0);
        for room in &self.rooms {
            let Some(steps) = self.steps(room) else {
                cnf.origin(room.origin);
                cnf.group("room-perimeter");
                return cnf.clause([]);
            };
            flood.start(room.clue);
            flood.spread(steps, |from, cell| !self.has_clue[cell] && wall(from, cell) != Lit::TRUE);
            if flood.cells().len() > u32::BITS as usize {
                // Each of these cells will cost several clauses.
                reached += flood.cells().len() as u64;
                cnf.expect(4 * reached)?;
            }
            reaches.push((Reach::of(&flood, steps), room.perimeter));
        }
        let listed = match [Part::Cardinality, Part::Connectivity].map(|part| cnf.choice(part)) {
            [None, None] => shapes::list(&reaches, shape, cnf)?,
            _ => vec![None; reaches.len()],
        };

        let (mut owners, mut places) = (Grid::filled(shape, Vec::new()), Grid::filled(shape, 0));
        for (room, (reach, _), shapes) in izip!(&self.rooms, &reaches, listed) {
            cnf.origin(room.origin);
            let members = match &shapes {
                Some(shapes) => one_shape(cnf, reach, &mut places, shapes)?,
                None => {
                    cnf.group("room-walls");
                    Members::new(reach, &mut places, |cell, distance| {
                        if distance == 0 {
                            Ok(Lit::TRUE)
                        } else {
                            own_variable(cnf, cell, room.clue)
                        }
                    })?
                }
            };
            cnf.group("room-walls");
            for (cell, own) in members.iter() {
                owners[cell].push(own);
                for next in shape.neighbours(cell) {
                    cnf.clause([!own, wall(cell, next), members.holds(next)])?;
                    if cell < next {
                        cnf.clause([!own, !wall(cell, next), !members.holds(next)])?;
                    }
                }
            }
            if shapes.is_none() {
                cnf.group("room-connected");
                members.connect(cnf, MAX_LAYERS)?;
                if let Some(perimeter) = room.perimeter {
                    fit_in_box(cnf, &members, room.clue)?;
                    measure(cnf, &members, perimeter)?;
                }
            }
        }
        cnf.group("one-room");
        for (cell, owners) in owners.iter() {
            cnf.origin(cell);
            cnf.clause(owners.iter().copied())?;
            amo::at_most_one(cnf, owners.iter().copied())?;
        }
        let may_nest =
            self.rooms.iter().any(|room| room.perimeter.is_none_or(|perimeter| perimeter >= RING));
        if !may_nest {
            return Ok(());
        }
        let walled_corners = connect_walls(cnf, shape, wall)?;
        if cnf.is_lazy() { self.count_blocks(cnf, &walled_corners) } else { Ok(()) }
    }
}

impl Rooms {
    /// By Euler's formula, a room of perimeter p with b blocks of 2x2 cells has p/2 − 1 + b cells. So the
    /// clues say at how many corners no wall ends. That is implied, but a solver cannot work it out.
    fn count_blocks(&self, cnf: &mut Cnf, walled_corners: &[Lit]) -> Emitted {
        let fewest_cells: Option<usize> =
            self.rooms.iter().map(|room| Some(room.perimeter? / 2 - 1)).sum();
        match fewest_cells.and_then(|cells| self.shape().area().checked_sub(cells)) {
            Some(blocks) if blocks <= MAX_COUNTED_BLOCKS => {
                cnf.group("block-count");
                cardinality::count(cnf, walled_corners.iter().map(|&lit| !lit), blocks..=blocks)
            }
            _ => Ok(()),
        }
    }
}

fn one_shape<'a>(
    cnf: &mut Cnf,
    reach: &'a Reach,
    places: &'a mut Grid<usize>,
    shapes: &[u32],
) -> Emitted<Members<'a>> {
    cnf.group("room-shapes");
    let (clue, mut number) = (reach.cells[0].0, 0);
    let chosen = OneOfSets::new(cnf, shapes, |cnf, shape| {
        let cells = reach.cells.iter().enumerate().filter(|(place, _)| shape >> place & 1 == 1);
        let cells = cells.map(|(_, (cell, _))| cell).format(", ");
        number += 1;
        cnf.variable(format_args!("shape({clue},{number}): the room of {clue} is {cells}"))
    })?;
    let mut place = 0..;
    Members::new(reach, places, |cell, _| {
        let place = place.next().unwrap_or_default();
        let own = chosen.member(place).map_or_else(|| own_variable(cnf, cell, clue), Ok)?;
        chosen.tie(cnf, place, own).map(|()| own)
    })
}

fn fit_in_box(cnf: &mut Cnf, room: &Members, clue: Cell) -> Emitted {
    cnf.group("room-box");
    let beyond = |a: Cell, b: Cell| [a.row.saturating_sub(b.row), a.col.saturating_sub(b.col)];
    let mut extents = Vec::new();
    for (axis, backwards) in (0..2).cartesian_product([false, true]) {
        let extent =
            |cell| if backwards { beyond(clue, cell)[axis] } else { beyond(cell, clue)[axis] };
        let most = room.iter().map(|(cell, _)| extent(cell)).max().unwrap_or(0);
        let way = [["down", "up"], ["right", "left"]][axis][usize::from(backwards)];
        let count =
            Unary::new(cnf, 0..=most, format_args!("how far {way} of {clue} the room may go"))?;
        count.keep_order(cnf)?;
        room.iter().try_for_each(|(cell, own)| cnf.clause([!own, count.at_least(extent(cell))]))?;
        extents.push(count);
    }
    unary::bound(cnf, &extents, 0..=room.reach.steps)
}

fn measure(cnf: &mut Cnf, room: &Members, perimeter: usize) -> Emitted {
    cnf.group("room-perimeter");
    let mut sides = Vec::new();
    for (name, down, right) in [("top", -1, 0), ("left", 0, -1)] {
        // Line by line, as most lines have one such side or none.
        let along = |&(cell, _): &(Cell, Lit)| {
            if down == 0 { (cell.row, cell.col) } else { (cell.col, cell.row) }
        };
        for (cell, own) in room.iter().sorted_by_key(along) {
            sides.push(
                match room
                    .shape()
                    .step(cell, down, right)
                    .map_or(Lit::FALSE, |next| room.holds(next))
                {
                    Lit::FALSE => own,
                    neighbour => {
                        let clue = room.clue();
                        let side = cnf.variable(format_args!(
                            "{name}({cell},{clue}): the {name} side of {cell} is a wall of the room of {clue}"
                        ))?;
                        cnf.clause([!side, own])?;
                        cnf.clause([!side, !neighbour])?;
                        cnf.clause([side, !own, neighbour])?;
                        side
                    }
                },
            );
        }
    }
    cardinality::count(cnf, sides, perimeter / 2..=perimeter / 2)
}

/// The vertices are the corners where four cells meet, and one more for the whole frame. Returns for
/// each such corner whether a wall ends there.
fn connect_walls(
    cnf: &mut Cnf,
    shape: Shape,
    wall: impl Fn(Cell, Cell) -> Lit,
) -> Emitted<Vec<Lit>> {
    cnf.origin("the walls");
    cnf.group("no-nesting");
    let mut vertex = Grid::filled(Shape { rows: shape.rows + 1, cols: shape.cols + 1 }, 0);
    let mut touched = vec![Lit::TRUE];
    for [a, b, c, d] in shape.squares() {
        let corner =
            cnf.variable(format_args!("corner({d}): a wall ends at the top left corner of {d}"))?;
        let walls = [wall(a, b), wall(a, c), wall(b, d), wall(c, d)];
        walls.iter().try_for_each(|&wall| cnf.clause([!wall, corner]))?;
        cnf.implies_any(corner, walls)?;
        vertex[d] = touched.len();
        touched.push(corner);
    }
    let walled_corners = touched[1..].to_vec();
    let mut graph = Connectivity::new(touched);
    for (a, b) in shape.edges() {
        graph.join(vertex[b], vertex[Cell { row: a.row + 1, col: a.col + 1 }], wall(a, b));
    }
    let corners = shape.squares().map(|[.., corner]| (corner.row, corner.col));
    cnf.connected(graph.drawn_at([(0, 0)].into_iter().chain(corners)))?;
    Ok(walled_corners)
}
