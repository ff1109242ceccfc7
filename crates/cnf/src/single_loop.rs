//! One closed loop along the edges of a graph.
//!
//! With on(v) for "the loop visits v":
//!
//! ```text
//! edge(v, w) → on(v)
//! on(v) → two of v's edges            for each edge, one of the others
//! no three of v's edges
//! ⋁ on(v), and the visited vertices are connected through the edges
//! ```

use itertools::Itertools;

use crate::connectivity::{Connectivity, Point};
use crate::{Cnf, Emitted, Lit};

/// Requires the edges that hold to form one loop, which visits the vertices whose `on` holds.
/// Vertices should have few edges, as each three of them take a clause. Straight edges between
/// the `points` must not cross.
pub fn single_loop(
    cnf: &mut Cnf,
    on: &[Lit],
    points: impl IntoIterator<Item = Point>,
    edges: &[(usize, usize, Lit)],
) -> Emitted {
    let mut graph = Connectivity::new(on.to_vec()).drawn_at(points);
    let mut around = vec![Vec::new(); on.len()];
    for &(a, b, edge) in edges.iter().filter(|&&(_, _, edge)| edge != Lit::FALSE) {
        graph.join(a, b, edge);
        around[a].push(edge);
        around[b].push(edge);
    }
    cnf.group("no-dead-end");
    for (&on, edges) in on.iter().zip(&around) {
        if edges.is_empty() {
            cnf.clause([!on])?;
        }
        for (index, &edge) in edges.iter().enumerate() {
            cnf.clause([!edge, on])?;
            cnf.implies_any(on, edges[..index].iter().chain(&edges[index + 1..]).copied())?;
        }
    }
    cnf.group("no-branch");
    for (&a, &b, &c) in around.iter().flat_map(|edges| edges.iter().tuple_combinations()) {
        cnf.clause([!a, !b, !c])?;
    }
    cnf.group("one-loop");
    cnf.clause(on.iter().copied())?;
    cnf.connected(graph)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assignments, build, extends};

    #[test]
    fn a_prism_has_fourteen_loops() {
        // Its two triangles together are the one set of loops that is not connected.
        let prism = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (0, 3), (1, 4), (2, 5)];
        let (formula, ()) = build(9, |cnf, x| {
            let on: Vec<Lit> = (0..6).map(|_| cnf.variable()).try_collect()?;
            let edges = prism.iter().zip(x).map(|(&(a, b), &x)| (a, b, x)).collect_vec();
            single_loop(cnf, &on, [(0, 4), (8, 0), (8, 8), (4, 4), (6, 3), (6, 5)], &edges)
        });
        let loops = assignments(9).filter(|edges| extends(&formula, edges));
        let lengths = loops.map(|edges| edges.iter().filter(|&&edge| edge).count()).sorted();
        assert_eq!(lengths.collect_vec(), [3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 6, 6, 6]);
    }
}
