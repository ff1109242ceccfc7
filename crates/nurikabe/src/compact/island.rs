//! One island: closed to others, connected, and of its size.

use itertools::Itertools;
use pencilsat_cnf::cardinality::{self, Count};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::{Cell, Grid, Shape};

use super::reach::Reach;
use crate::board::Island;

/// Layers grow with the cube of an island's size. Beyond this, general connectivity is smaller.
const MOST_LAYERS: usize = 100;

/// A smaller island has so few ways to touch the edge twice that saying so does not pay.
const SMALLEST_TO_SPAN: usize = 8;

/// The literals "this cell belongs to the island", for one island after another.
pub struct Members {
    /// In the order of the reach's cells.
    own: Vec<Lit>,
    position: Grid<Option<usize>>,
}

impl Members {
    pub fn new(shape: Shape) -> Members {
        Members { own: Vec::new(), position: Grid::filled(shape, None) }
    }

    pub fn load(&mut self, reach: &Reach, mut own: impl FnMut(Cell) -> Emitted<Lit>) -> Emitted {
        self.own.clear();
        for (position, &(cell, _)) in reach.cells.iter().enumerate() {
            self.position[cell] = Some(position);
            self.own.push(own(cell)?);
        }
        Ok(())
    }

    fn at(&self, cell: Cell) -> Lit {
        self.position[cell].map_or(Lit::FALSE, |position| self.own[position])
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.position.shape().neighbours(cell).filter_map(|next| self.position[next])
    }

    pub fn encode(
        &mut self,
        cnf: &mut Cnf,
        island: &Island,
        reach: &Reach,
        land: &Grid<Lit>,
        size_is_implied: bool,
    ) -> Emitted {
        let shape = land.shape();
        cnf.group("islands-apart");
        self.own[..reach.core].iter().try_for_each(|&own| cnf.clause([own]))?;
        for (&(cell, _), &own) in reach.cells.iter().zip(&self.own) {
            for next in shape.neighbours(cell) {
                cnf.clause([!own, !land[next], self.at(next)])?;
            }
        }
        cnf.group("no-ring");
        for (&(cell, _), &own) in reach.cells.iter().zip(&self.own) {
            for corner in [-1, 1].into_iter().filter_map(|right| shape.step(cell, 1, right)) {
                let (beside, below) =
                    (Cell { row: cell.row, ..corner }, Cell { col: cell.col, ..corner });
                cnf.clause([!own, !self.at(corner), self.at(beside), self.at(below)])?;
            }
        }
        self.one_coast(cnf, reach)?;
        cnf.group("island-connected");
        if island.sized && reach.spare <= MOST_LAYERS {
            self.layers(cnf, reach)?;
        } else {
            self.connected(cnf, reach)?;
        }
        if island.sized && !size_is_implied {
            cnf.group("island-size");
            self.size(cnf, island, reach)?;
        }
        reach.cells.iter().for_each(|&(cell, _)| self.position[cell] = None);
        Ok(())
    }

    /// The island lies along the edge of the board in one stretch at most. Two would close a ring
    /// with the edge, and have sea on both sides of it.
    fn one_coast(&self, cnf: &mut Cnf, reach: &Reach) -> Emitted {
        let Shape { rows, cols } = self.position.shape();
        if rows.min(cols) < 2 || reach.spare < SMALLEST_TO_SPAN {
            return Ok(());
        }
        let clockwise = |Cell { row, col }: Cell| match (row, col) {
            (0, _) if col + 1 < cols => Some(Cell { row, col: col + 1 }),
            _ if col + 1 == cols && row + 1 < rows => Some(Cell { row: row + 1, col }),
            _ if row + 1 == rows && col > 0 => Some(Cell { row, col: col - 1 }),
            (_, 0) => Some(Cell { row: row - 1, col }),
            _ => None,
        };
        let mut ends = Vec::new();
        for (&(cell, _), &own) in reach.cells.iter().zip(&self.own) {
            if let Some(next) = clockwise(cell).filter(|&next| self.at(next) != Lit::TRUE) {
                ends.push(cnf.variable()?);
                cnf.clause([!own, self.at(next), ends[ends.len() - 1]])?;
            }
        }
        cardinality::at_most_one(cnf, ends)
    }

    fn layers(&self, cnf: &mut Cnf, reach: &Reach) -> Emitted {
        // From a single cell, all paths to another have the same parity.
        let stride = if reach.core == 1 { 2 } else { 1 };
        let below_top =
            |distance: usize| if distance <= 1 { 0 } else { (reach.spare - distance) / stride };
        let blocks: Vec<_> = reach
            .cells
            .iter()
            .map(|&(_, distance)| cnf.block(below_top(distance)))
            .try_collect()?;
        let near = |position: usize, steps: usize| {
            let distance = reach.cells[position].1;
            match steps.checked_sub(distance).map(|slack| slack / stride) {
                None => Lit::FALSE,
                Some(layer) if layer < below_top(distance) => blocks[position].at(layer),
                Some(_) => self.own[position],
            }
        };
        for (position, &(cell, distance)) in
            reach.cells.iter().enumerate().filter(|(_, (_, distance))| *distance > 1)
        {
            for steps in (distance..=reach.spare).step_by(stride) {
                cnf.implies_any(
                    near(position, steps),
                    self.neighbours(cell).map(|next| near(next, steps - 1)),
                )?;
                cnf.clause([!near(position, steps), near(position, steps + stride)])?;
            }
        }
        Ok(())
    }

    fn connected(&self, cnf: &mut Cnf, reach: &Reach) -> Emitted {
        let mut graph = Connectivity::new(self.own.clone());
        for (position, &(cell, distance)) in reach.cells.iter().enumerate() {
            self.neighbours(cell)
                .filter(|&next| next < position)
                .for_each(|next| graph.join(position, next, Lit::TRUE));
            if distance > 1 {
                cnf.implies_any(
                    self.own[position],
                    self.neighbours(cell).map(|next| self.own[next]),
                )?;
            }
        }
        cnf.connected(graph.drawn_at(reach.cells.iter().map(|(cell, _)| (cell.row, cell.col))))
    }

    /// Counts from the outermost ring inwards, so that each subtotal has a low bound.
    fn size(&self, cnf: &mut Cnf, island: &Island, reach: &Reach) -> Emitted {
        if island.max_size < reach.core {
            return cnf.clause([]);
        }
        let (mut outer, mut end) = (Count::constant(0), reach.cells.len());
        for ring in reach.cells[reach.core..].chunk_by(|a, b| a.1 == b.1).rev() {
            let start = end - ring.len();
            let terms =
                self.own[start..end].iter().map(|&own| Count::weighted(own, 1)).collect_vec();
            let least = reach.spare.saturating_sub(start - reach.core);
            let most = reach.spare - (ring[0].1 - 1);
            let count = cardinality::sum(cnf, &terms, least.saturating_sub(outer.max())..=most)?;
            (outer, end) = (outer.plus(cnf, &count, least..=most)?, start);
        }
        cnf.clause([outer.at_least(reach.spare)])
    }
}
