//! What follows for islands from the sea's being connected. These clauses only prune early.
//!
//! An island never touches itself at a corner alone: it would close a ring, with sea inside and outside. For the same reason it
//! meets the edge of the board in one stretch at most.
//!
//! Where two islands meet at a corner, the sea joins the other two cells there by going round one of the islands. That takes
//! 2(h + w) + 3 cells if the island is h tall and w wide. inland(c) says that the island of c may be that one.
//!
//! ```text
//! ¬shaded(a) ∧ shaded(b) ∧ shaded(c) ∧ ¬shaded(d) → inland(a) ∨ inland(d)     a block with a and d on a diagonal
//! inland(c) ∧ ¬shaded(c′) → inland(c′)                                         for neighbours
//! ¬inland(c)                     on the edge, and at a clue that is too large for the sea to go round
//! ```

use pencilsat_board::{Cell, Grid, Shape};
use pencilsat_cnf::{Cnf, Emitted, Lit, amo};

use super::Areas;
use super::members::Members;

/// An island with fewer cells to find has so few ways to touch the edge twice that saying so does not pay.
const SMALLEST_TO_SPAN: usize = 8;

pub fn no_ring(cnf: &mut Cnf, island: &Members) -> Emitted {
    cnf.group("no-ring");
    let shape @ Shape { rows, cols } = island.shape();
    for (cell, own) in island.iter() {
        for corner in [-1, 1].into_iter().filter_map(|right| shape.step(cell, 1, right)) {
            let (beside, below) =
                (Cell { row: cell.row, ..corner }, Cell { col: cell.col, ..corner });
            cnf.clause([!own, !island.holds(corner), island.holds(beside), island.holds(below)])?;
        }
    }
    if rows.min(cols) < 2 || island.reach.steps < SMALLEST_TO_SPAN {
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
    for (cell, own) in island.iter() {
        if let Some(next) = clockwise(cell).filter(|&next| island.holds(next) != Lit::TRUE) {
            let clue = island.clue();
            ends.push(cnf.variable(format_args!(
                "end({cell},{clue}): going clockwise round the edge, the island of {clue} may end at {cell}"
            ))?);
            cnf.clause([!own, island.holds(next), ends[ends.len() - 1]])?;
        }
    }
    amo::at_most_one(cnf, ends)
}

impl Areas {
    /// For a `sea` of few cells.
    pub(super) fn limit_corners(&self, cnf: &mut Cnf, land: &Grid<Lit>, sea: usize) -> Emitted {
        cnf.group("no-ring");
        let (shape, half_ring) = (land.shape(), sea.saturating_sub(3) / 2);
        let largest = (half_ring / 2) * half_ring.div_ceil(2);
        let mut inland = Grid::filled(shape, Lit::FALSE);
        for cell in shape.cells().filter(|&cell| shape.neighbours(cell).count() == 4) {
            let size = self.at[cell].and_then(|area| self.areas[area].size);
            if land[cell] != Lit::FALSE && size.is_none_or(|size| size <= largest) {
                inland[cell] = cnf.variable(format_args!(
                    "inland({cell}): the sea may go round the island of {cell}"
                ))?;
            }
        }
        for cell in shape.cells() {
            cnf.clause([!inland[cell], land[cell]])?;
            shape
                .neighbours(cell)
                .try_for_each(|next| cnf.clause([!inland[cell], !land[next], inland[next]]))?;
        }
        for [a, b, c, d] in shape.squares().flat_map(|[a, b, c, d]| [[a, b, c, d], [b, a, d, c]]) {
            cnf.clause([!land[a], land[b], land[c], !land[d], inland[a], inland[d]])?;
        }
        Ok(())
    }
}
