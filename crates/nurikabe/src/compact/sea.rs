//! The sea: no pool, connected, and on some boards of its size.

use itertools::Itertools;
use pencilsat_cnf::cardinality::{self, Count};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::{Cell, Grid, Shape};

use crate::board::Nurikabe;

/// The island whose size need not be counted, because counting the sea is cheaper and implies it.
pub fn implied_island(puzzle: &Nurikabe) -> Option<usize> {
    let sizes = puzzle.islands.iter().map(|island| island.max_size);
    let largest =
        sizes.position_max().filter(|&index| puzzle.islands[index].max_size > puzzle.max_sea());
    largest.filter(|_| puzzle.is_exact() && puzzle.min_land <= puzzle.shape().area())
}

/// Counts the sea row by row, and again column by column. A wall of sea costs a cell in each line
/// that it crosses, and the running totals let the solver see that.
pub fn count(cnf: &mut Cnf, land: &Grid<Lit>, size: usize) -> Emitted {
    cnf.group("sea-size");
    let Shape { rows, cols } = land.shape();
    let by_rows =
        (0..rows).map(|row| (0..cols).map(|col| Cell { row, col }).collect_vec()).collect_vec();
    let by_cols =
        (0..cols).map(|col| (0..rows).map(|row| Cell { row, col }).collect_vec()).collect_vec();
    for lines in [by_rows, by_cols] {
        let mut total = Count::constant(0);
        for line in lines {
            let terms = line.iter().map(|&cell| Count::weighted(!land[cell], 1)).collect_vec();
            let in_line = cardinality::sum(cnf, &terms, 0..=size)?;
            total = total.plus(cnf, &in_line, 0..=size)?;
        }
        cnf.clause([total.at_least(size)])?;
    }
    Ok(())
}

pub fn encode(cnf: &mut Cnf, puzzle: &Nurikabe, land: &Grid<Lit>) -> Emitted {
    let shape = land.shape();
    cnf.group("no-pool");
    shape.squares().try_for_each(|square| cnf.clause(square.map(|cell| land[cell])))?;

    cnf.group("sea-connected");
    if puzzle.is_exact() && puzzle.max_sea() > 1 {
        for cell in shape.cells() {
            cnf.implies_any(!land[cell], shape.neighbours(cell).map(|next| !land[next]))?;
        }
    }
    let mut graph = Connectivity::new(land.values().iter().map(|&land| !land).collect());
    shape.edges().for_each(|(a, b)| graph.join(shape.index(a), shape.index(b), Lit::TRUE));
    cnf.connected(graph.drawn_at(shape.cells().map(|cell| (cell.row, cell.col))))
}
