//! own(c, i) says that the cell c is in the area of clue i.
//!
//! ```text
//! own(c, i) → ¬shaded(c)
//! own(c, i) ∧ ¬shaded(c′) → own(c′, i)       for neighbours: an area takes in all that touches it
//! ¬shaded(c) → exactly one own(c, i)         for islands
//! ```
//!
//! A cell that no island reaches is shaded, and in a cell that one reaches, own(c, i) is ¬shaded(c)
//! itself. If the largest island is larger than the sea, the sea is counted in its place.

use itertools::Itertools;
use pencilsat_board::Grid;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Cnf, Emitted, Lit, Part, amo, cardinality};

use super::Areas;
use super::members::{Members, own_variable};
use super::rings::no_ring;
use crate::constraints::Lower;
use crate::{Candidates, Lowering, Slot};

/// Beyond this many layers, general connectivity is smaller. Other islands cut an island's reach
/// short, so it can afford more.
pub const MAX_LAYERS: usize = 40;
const MAX_ISLAND_LAYERS: usize = 100;
/// For our own solving, where size does not count. Hard boards with larger islands take a third of the time without layers.
const MAX_SOLVED_ISLAND_LAYERS: usize = 12;

impl Lower for Areas {
    fn narrow(&self, _: &[Slot], candidates: &mut Candidates, cnf: &Cnf) -> Emitted {
        if self.are_islands {
            for area in &self.areas {
                candidates.require(self.unshaded(area.clue));
                // Two clues side by side leave each other no value, which ends the formula early.
                let touching =
                    self.at.shape().neighbours(area.clue).filter(|&next| self.at[next].is_some());
                touching.for_each(|next| candidates.require(!self.unshaded(next)));
            }
            let (_, claims) = self.reaches(candidates, cnf)?;
            let unreached = claims.iter().filter(|&(_, &claims)| claims == 0);
            unreached.for_each(|(cell, _)| candidates.require(!self.unshaded(cell)));
        }
        Ok(())
    }

    fn size(&self) -> usize {
        self.areas.len()
    }

    fn lower(&self, to: &mut Lowering) -> Emitted {
        let shape = self.at.shape();
        let unshaded = Grid::from_fn(shape, |cell| to.lit(self.unshaded(cell)));
        let (reaches, claims) = self.reaches(&to.candidates, to.cnf)?;
        let [owner, closed, connected, size] = match self.are_islands {
            true => ["one-owner", "islands-apart", "island-connected", "island-size"],
            false => ["area-spreads", "area-spreads", "area-connected", "area-size"],
        };
        let (cnf, counted_by_sea) = (&mut *to.cnf, self.counted_by_sea());
        let (mut owners, mut places) = (Grid::filled(shape, Vec::new()), Grid::filled(shape, 0));
        for (index, (area, reach)) in self.areas.iter().zip(&reaches).enumerate() {
            if !self.are_islands && area.size.is_none() {
                continue;
            }
            cnf.origin(area.origin);
            cnf.group(owner);
            let members =
                Members::new(reach, &mut places, |cell, distance| match self.are_islands {
                    true if claims[cell] > 1 => {
                        own_variable(cnf, cell, area.clue).inspect(|&own| owners[cell].push(own))
                    }
                    false if distance > 0 => own_variable(cnf, cell, area.clue)
                        .and_then(|own| cnf.clause([!own, unshaded[cell]]).map(|()| own)),
                    _ => Ok(unshaded[cell]),
                })?;
            cnf.group(closed);
            for (place, (cell, own)) in members.iter().enumerate() {
                if self.are_islands && place < reach.core {
                    cnf.clause([own])?;
                }
                shape.neighbours(cell).try_for_each(|next| {
                    cnf.clause([!own, !unshaded[next], members.holds(next)])
                })?;
            }
            if self.are_islands {
                no_ring(cnf, &members)?;
            }
            cnf.group(connected);
            let max_layers = match self.are_islands {
                true if cnf.is_lazy() => MAX_SOLVED_ISLAND_LAYERS,
                true => MAX_ISLAND_LAYERS,
                false => MAX_LAYERS,
            };
            members.connect(cnf, if area.size.is_some() { max_layers } else { 0 })?;
            if let Some(cells) =
                area.size.filter(|_| counted_by_sea.is_none_or(|(largest, _)| largest != index))
            {
                cnf.group(size);
                members.require_size(cnf, cells)?;
            }
        }
        cnf.group(owner);
        for (cell, owners) in
            owners.iter().filter(|&(cell, _)| self.are_islands && claims[cell] != 1)
        {
            cnf.origin(cell);
            cnf.implies_any(unshaded[cell], owners.iter().copied())?;
            amo::at_most_one(cnf, owners.iter().copied().chain([!unshaded[cell]]))?;
        }
        let Some((_, sea)) = counted_by_sea else { return Ok(()) };
        count_sea(cnf, &unshaded, sea)?;
        // A file goes without these, to be small.
        if cnf.is_lazy() { self.limit_corners(cnf, &unshaded, sea) } else { Ok(()) }
    }
}

impl Areas {
    /// An island whose size follows from the sea's, which is cheaper to count, and the sea's size.
    fn counted_by_sea(&self) -> Option<(usize, usize)> {
        let is_exact = self.are_islands && self.areas.iter().all(|area| area.size.is_some());
        let sea = self.spare_cells().filter(|_| is_exact)?;
        let largest = self.areas.iter().map(|area| area.size).position_max()?;
        (self.areas[largest].size > Some(sea)).then_some((largest, sea))
    }
}

/// By default, counts the sea row by row, and again column by column. A wall of sea costs a cell in each line
/// that it crosses, and the running totals let the solver see that.
fn count_sea(cnf: &mut Cnf, land: &Grid<Lit>, size: usize) -> Emitted {
    cnf.origin("the sea");
    cnf.group("sea-size");
    if cnf.choice(Part::Cardinality).is_some() {
        return cardinality::count(cnf, land.values().iter().map(|&land| !land), size..=size);
    }
    let lines = land.shape().lines().collect_vec();
    for lines in <[_; 2]>::from(lines.split_at(land.shape().rows)) {
        let mut total = Unary::constant(0);
        for line in lines {
            let terms = line.iter().map(|&cell| Unary::weighted(!land[cell], 1)).collect_vec();
            let in_line = unary::sum(cnf, &terms, 0..=size)?;
            total = total.plus(cnf, &in_line, 0..=size)?;
        }
        cnf.clause([total.at_least(size)])?;
    }
    Ok(())
}
