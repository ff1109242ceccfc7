//! Connectivity as clauses of linear size, for a graph that is drawn in the plane.
//!
//! Each active vertex but the root points along an edge to an active neighbour. All are connected
//! if the pointers form no cycle. In the plane one bit a vertex is enough to forbid cycles: on the
//! way round one, the heading makes exactly one full turn, and so passes any fixed direction an odd
//! number of times. With p(u, v) for "u points to v":
//!
//! ```text
//! active(u) → root(u) ∨ ⋁ p(u, v), at most one of them
//! p(u, v) → active(u) ∧ active(v) ∧ edge(u, v) ∧ ¬p(v, u)
//! p(u, v) → (odd(u) ≠ odd(v) ↔ ⋁ p(v, w))      over the w whose turn passes that direction
//! ```
//!
//! Round a cycle the bit would change an odd number of times, while along a tree it follows from
//! the root's. A grid takes 29 clauses a cell.

use itertools::Itertools;

use super::{Connectivity, Point};
use crate::{Cnf, Emitted, Lit, cardinality};

struct Pointer {
    target: usize,
    heading: (i64, i64),
    chosen: Lit,
}

impl Connectivity {
    pub(super) fn expand_by_winding(&self, cnf: &mut Cnf, points: &[Point]) -> Emitted {
        let root = self.active.iter().position(|&lit| lit == Lit::TRUE);
        let (mut pointers, mut odd) = (Vec::new(), Vec::new());
        // Without a vertex that is always active, the root is the first that is.
        let mut may_be_root = Lit::constant(root.is_none());
        for (vertex, &active) in self.active.iter().enumerate() {
            let edges = if Some(vertex) == root { &[][..] } else { &self.edges[vertex] };
            let mut own = Vec::with_capacity(edges.len());
            for &(target, edge) in edges {
                // Negated, as solvers that try true first do better by trying no pointer first.
                let chosen = !cnf.variable()?;
                cnf.clause([!chosen, active])?;
                cnf.clause([!chosen, self.active[target]])?;
                cnf.clause([!chosen, edge])?;
                own.push(Pointer {
                    target,
                    heading: heading(points[vertex], points[target]),
                    chosen,
                });
            }
            let choices = own.iter().map(|pointer| pointer.chosen);
            cardinality::at_most_one(cnf, choices.clone())?;
            if Some(vertex) != root {
                cnf.implies_any(active, choices.chain([may_be_root]))?;
            }
            if root.is_none() && active != Lit::FALSE {
                let before = std::mem::replace(&mut may_be_root, cnf.variable()?);
                cnf.clause([!may_be_root, before])?;
                cnf.clause([!may_be_root, !active])?;
            }
            odd.push(if own.is_empty() { Lit::FALSE } else { cnf.variable()? });
            pointers.push(own);
        }
        for (vertex, own) in pointers.iter().enumerate() {
            for pointer in own {
                let onward = &pointers[pointer.target];
                follow(cnf, vertex, pointer, onward, [odd[vertex], odd[pointer.target]])?;
            }
        }
        Ok(())
    }
}

/// Ties the bits at the two ends of the pointer that leaves `vertex`.
fn follow(
    cnf: &mut Cnf,
    vertex: usize,
    pointer: &Pointer,
    onward: &[Pointer],
    [here, there]: [Lit; 2],
) -> Emitted {
    for back in onward.iter().filter(|next| next.target == vertex && vertex < pointer.target) {
        cnf.clause([!pointer.chosen, !back.chosen])?;
    }
    let passing = onward.iter().filter(|next| passes_east(pointer.heading, next.heading));
    let passing = passing.map(|next| next.chosen).collect_vec();
    for (here, there) in [(here, there), (!here, !there)] {
        cnf.implies_any(pointer.chosen, passing.iter().copied().chain([!here, there]))?;
        passing.iter().try_for_each(|&next| cnf.clause([!pointer.chosen, !next, here, there]))?;
    }
    Ok(())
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
