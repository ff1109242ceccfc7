//! Connectivity as clauses of linear size, for a graph that is drawn in the plane.
//!
//! Each vertex has a [parent](super::parents), and p(u, v) says that u points to v. In the plane one
//! bit a vertex is enough to forbid cycles: on the way round one, the heading makes exactly one full
//! turn, and so passes any fixed direction an odd number of times.
//!
//! ```text
//! p(u, v) → (odd(u) ≠ odd(v) ↔ ⋁ p(v, w))      over the w whose turn passes that direction
//! ```
//!
//! Round a cycle the bit would change an odd number of times, while along a tree it follows from
//! the root's. A grid takes 29 clauses a cell.

use itertools::Itertools;

use super::{Connectivity, Point};
use crate::{Cnf, Emitted, Lit};

impl Connectivity {
    /// The graph must have been drawn.
    pub(super) fn expand_by_winding(&self, cnf: &mut Cnf) -> Emitted {
        let n = cnf.serial();
        let pointers = self.choose_parents(cnf, n)?;
        let bit = |vertex: usize| match (self.name(vertex), pointers[vertex].is_empty()) {
            (_, true) => Ok(Lit::FALSE),
            (v, false) => cnf.variable(format_args!(
                "odd{n}({v}): the parity of the turns past east on the way from {v} to the root"
            )),
        };
        let odd: Vec<Lit> = (0..pointers.len()).map(bit).try_collect()?;
        let heading = |from: usize, to: usize| heading(self.points[from], self.points[to]);
        for (u, own) in pointers.iter().enumerate() {
            for pointer in own {
                let (v, chosen) = (pointer.target, pointer.chosen);
                let passing = pointers[v]
                    .iter()
                    .filter(|next| passes_east(heading(u, v), heading(v, next.target)));
                let passing = passing.map(|next| next.chosen).collect_vec();
                for (here, there) in [(odd[u], odd[v]), (!odd[u], !odd[v])] {
                    cnf.implies_any(chosen, passing.iter().copied().chain([!here, there]))?;
                    passing
                        .iter()
                        .try_for_each(|&next| cnf.clause([!chosen, !next, here, there]))?;
                }
            }
        }
        Ok(())
    }
}

fn heading(from: Point, to: Point) -> (i64, i64) {
    (to.0 as i64 - from.0 as i64, to.1 as i64 - from.1 as i64)
}

/// Whether the shorter turn between two headings passes a direction a hair north of east.
fn passes_east(from: (i64, i64), to: (i64, i64)) -> bool {
    let is_southern = |heading: (i64, i64)| heading > (0, 0);
    let clockwise = from.1 * to.0 - from.0 * to.1;
    match (is_southern(from), is_southern(to)) {
        (false, true) => clockwise > 0,
        (true, false) => clockwise < 0,
        _ => false,
    }
}
