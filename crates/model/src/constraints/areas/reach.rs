//! Which cells each area could come to hold.
//!
//! An area's core is its clue, with any cells that are known to be joined to it. If it has s more
//! cells to find, it reaches those within s steps of its core. An island keeps clear of other cores.

use pencilsat_board::{Cell, Grid};
use pencilsat_cnf::{Cnf, Emitted};

use super::{Areas, Flood};
use crate::Candidates;

pub struct Reach {
    /// Each with its distance from the core, nearest first.
    pub cells: Vec<(Cell, usize)>,
    /// How many of them are the core.
    pub core: usize,
    /// How far from the core a cell of the area can be.
    pub steps: usize,
}

impl Reach {
    /// All that a flood has found, which started from the core.
    pub fn of(flood: &Flood, steps: usize) -> Reach {
        let cells: Vec<_> =
            flood.cells().iter().copied().zip(flood.distances().iter().copied()).collect();
        Reach { core: cells.partition_point(|&(_, distance)| distance == 0), cells, steps }
    }
}

/// Which islands' cores a cell lies in or beside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contact {
    None,
    One(usize),
    Several,
}

impl Areas {
    /// Each area's reach, and how many areas reach each cell.
    pub(super) fn reaches(
        &self,
        known: &Candidates,
        cnf: &Cnf,
    ) -> Emitted<(Vec<Reach>, Grid<usize>)> {
        let shape = self.at.shape();
        let is_certain = |cell| !known.permits(!self.unshaded(cell));
        let (mut flood, mut contact) = (Flood::new(shape), Grid::filled(shape, Contact::None));
        let find_core = |flood: &mut Flood, clue| {
            flood.start(clue);
            flood.spread(
                if self.are_islands || is_certain(clue) { usize::MAX } else { 0 },
                |_, cell| is_certain(cell),
            );
        };
        for (index, area) in self.areas.iter().enumerate().filter(|_| self.are_islands) {
            find_core(&mut flood, area.clue);
            for cell in flood.with_neighbours() {
                contact[cell] = match contact[cell] {
                    Contact::None => Contact::One(index),
                    Contact::One(other) if other == index => Contact::One(index),
                    _ => Contact::Several,
                };
            }
            cnf.check_clock()?;
        }

        let (mut reaches, mut claims, mut total) = (Vec::new(), Grid::filled(shape, 0), 0);
        let spare = self.spare_cells().unwrap_or(0);
        for (index, area) in self.areas.iter().enumerate() {
            find_core(&mut flood, area.clue);
            let largest = area.size.unwrap_or(if self.are_islands { spare + 1 } else { 0 });
            let can_exist = known.permits(self.unshaded(area.clue)) && largest <= shape.area();
            let steps = if can_exist { largest.saturating_sub(flood.cells().len()) } else { 0 };
            flood.restart();
            flood.spread(steps, |_, cell| {
                [Contact::None, Contact::One(index)].contains(&contact[cell])
                    && !self.is_other_clue(index, cell)
                    && known.permits(self.unshaded(cell))
            });
            flood.cells().iter().for_each(|&cell| claims[cell] += 1);
            // Each of these cells will cost several clauses.
            total += flood.cells().len() as u64;
            cnf.expect(total.saturating_sub(shape.area() as u64) * 4)?;
            reaches.push(Reach::of(&flood, steps));
        }
        Ok((reaches, claims))
    }
}
