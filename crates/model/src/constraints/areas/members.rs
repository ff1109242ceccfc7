//! The cells of one area: connected to its core, and of its size.
//!
//! own(c) says that c is in the area, and near(c, d) that c is joined to the core in d steps or fewer.
//!
//! ```text
//! near(c, d) → ⋁ near(c′, d − 1)                 over c's neighbours c′
//! near(c, d) → near(c, d + 2) → … → own(c)       the last layer is own itself
//! Σ own(c) = s                                   outside the core, by a totalizer
//! ```
//!
//! The grid is bipartite, so from a core of one cell only the layers d with the parity of c's distance
//! exist. The totalizer adds up rings of equal distance from the outside in: a cell at distance d needs
//! d − 1 others to reach it, so the rings from d outwards hold at most s − (d − 1) cells.
//!
//! Those are the defaults. A form that was chosen for connectivity or for counting takes their place.

use std::fmt;

use itertools::Itertools;
use pencilsat_board::{Cell, Grid, Shape};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Choice, Cnf, Emitted, Lit, Part, cardinality};

use super::reach::Reach;

/// The literals own(c) of one area. The first is its clue's, and says whether the area exists.
pub struct Members<'a> {
    pub reach: &'a Reach,
    own: Vec<Lit>,
    /// Each cell's place in the reach. It is stale unless that place has the cell.
    places: &'a Grid<usize>,
}

pub fn own_variable(cnf: &mut Cnf, cell: Cell, clue: Cell) -> Emitted<Lit> {
    cnf.variable(format_args!("own({cell},{clue}): {cell} belongs to the clue at {clue}"))
}

/// Describes near(c, d) in the area of a clue.
struct Near(Cell, Cell, usize);

impl fmt::Display for Near {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Near(cell, clue, d) = self;
        write!(
            f,
            "near({cell},{clue},{d}): {cell} is joined to the clue at {clue} in at most {d} steps"
        )
    }
}

impl<'a> Members<'a> {
    /// `places` may come from the area before, so that the time does not depend on the board.
    pub fn new(
        reach: &'a Reach,
        places: &'a mut Grid<usize>,
        mut own: impl FnMut(Cell, usize) -> Emitted<Lit>,
    ) -> Emitted<Members<'a>> {
        reach.cells.iter().enumerate().for_each(|(place, &(cell, _))| places[cell] = place);
        let own = reach.cells.iter().map(|&(cell, distance)| own(cell, distance)).try_collect()?;
        Ok(Members { reach, own, places })
    }

    pub fn clue(&self) -> Cell {
        self.reach.cells[0].0
    }

    pub fn shape(&self) -> Shape {
        self.places.shape()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, Lit)> + Clone {
        self.reach.cells.iter().zip(&self.own).map(|(&(cell, _), &own)| (cell, own))
    }

    pub fn holds(&self, cell: Cell) -> Lit {
        self.place(cell).map_or(Lit::FALSE, |place| self.own[place])
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        Some(self.places[cell])
            .filter(|&place| self.reach.cells.get(place).is_some_and(|found| found.0 == cell))
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.shape().neighbours(cell).filter_map(|next| self.place(next))
    }

    /// Requires each cell to be joined to the core through others. Layers grow with the cube of the
    /// steps, so beyond `max_layers` the default is general connectivity.
    pub fn connect(&self, cnf: &mut Cnf, max_layers: usize) -> Emitted {
        let steps = self.reach.steps.min(self.own.len() - self.reach.core);
        match cnf.choice(Part::Connectivity) {
            Some(Choice::DistanceLayers) => self.by_layers(cnf, steps),
            None | Some(Choice::Whole) if steps <= max_layers => self.by_layers(cnf, steps),
            _ => self.by_graph(cnf),
        }
    }

    fn by_layers(&self, cnf: &mut Cnf, most: usize) -> Emitted {
        let Reach { cells, core, .. } = self.reach;
        let stride = if *core == 1 { 2 } else { 1 };
        let below_top =
            |distance: usize| if distance <= 1 { 0 } else { (most - distance) / stride };
        let layers: Vec<_> = cells
            .iter()
            .map(|&(cell, distance)| {
                cnf.variables_in_a_row(below_top(distance), |layer| {
                    Near(cell, self.clue(), distance + stride * layer)
                })
            })
            .try_collect()?;
        let near = |place: usize, steps: usize| {
            let distance = cells[place].1;
            match steps.checked_sub(distance).map(|slack| slack / stride) {
                None => Lit::FALSE,
                Some(layer) if layer < below_top(distance) => layers[place].at(layer),
                Some(_) => self.own[place],
            }
        };
        for (place, &(cell, distance)) in cells.iter().enumerate().skip(*core) {
            for steps in (0..=below_top(distance)).map(|layer| distance + stride * layer) {
                cnf.implies_any(
                    near(place, steps),
                    self.neighbours(cell).map(|next| near(next, steps - 1)),
                )?;
                cnf.clause([!near(place, steps), near(place, steps + stride)])?;
            }
        }
        Ok(())
    }

    fn by_graph(&self, cnf: &mut Cnf) -> Emitted {
        // The clue stays in the graph when the area is empty, which makes for shorter cuts.
        let mut graph =
            Connectivity::new([Lit::TRUE].iter().chain(&self.own[1..]).copied().collect());
        for (place, (cell, own)) in self.iter().enumerate() {
            self.neighbours(cell)
                .filter(|&next| next < place)
                .for_each(|next| graph.join(place, next, Lit::TRUE));
            if place >= self.reach.core {
                cnf.clause([!own, self.own[0]])?;
                cnf.implies_any(own, self.neighbours(cell).map(|next| self.own[next]))?;
            }
        }
        cnf.connected(graph.drawn_at(self.iter().map(|(cell, _)| (cell.row, cell.col))))
    }

    /// The number of cells outside the core, which is required to be no more than the steps of the reach.
    pub fn count(&self, cnf: &mut Cnf) -> Emitted<Unary> {
        let Reach { cells, core, steps } = self.reach;
        let (mut outer, mut end) = (Unary::constant(0), cells.len());
        for ring in cells[*core..].chunk_by(|a, b| a.1 == b.1).rev() {
            let (start, most) = (end - ring.len(), steps + 1 - ring[0].1);
            let terms =
                self.own[start..end].iter().map(|&own| Unary::weighted(own, 1)).collect_vec();
            let count = unary::sum(cnf, &terms, 0..=most)?;
            (outer, end) = (outer.plus(cnf, &count, 0..=most)?, start);
        }
        Ok(outer)
    }

    /// Requires the area to have `size` cells if it exists.
    pub fn require_size(&self, cnf: &mut Cnf, size: usize) -> Emitted {
        let (Reach { cells, core, .. }, exists) = (self.reach, self.own[0]);
        if !(*core..=cells.len()).contains(&size) {
            return cnf.clause([!exists]);
        }
        let spare = size - core;
        if cnf.choice(Part::Cardinality).is_some() {
            return cardinality::count_if(
                cnf,
                exists,
                self.own[*core..].iter().copied(),
                spare..=spare,
            );
        }
        let (mut outer, mut end) = (Unary::constant(0), cells.len());
        for ring in cells[*core..].chunk_by(|a, b| a.1 == b.1).rev() {
            let start = end - ring.len();
            let terms =
                self.own[start..end].iter().map(|&own| Unary::weighted(own, 1)).collect_vec();
            let (needed, most) = (spare.saturating_sub(start - core), spare + 1 - ring[0].1);
            // An area that is sure to exist needs no variables for the counts that are too low.
            let least = if exists == Lit::TRUE { needed } else { 0 };
            let count = unary::sum(cnf, &terms, least.saturating_sub(outer.max())..=most)?;
            (outer, end) = (outer.plus(cnf, &count, least..=most)?, start);
            cnf.clause([!exists, outer.at_least(needed)])?;
        }
        Ok(())
    }
}
