//! Connectivity as clauses, by layers of distance from a root.
//!
//! near(v, d) says that v is joined to the root in d steps or fewer. With n vertices:
//!
//! ```text
//! near(v, d) → root(v) ∨ ⋁ (edge(u, v) ∧ near(u, d − 1))      over v's neighbours u
//! near(v, d) → near(v, d + 1)                                  and near(v, n − 1) is active(v)
//! ```
//!
//! That takes O(n²) clauses. A vertex has no variable for a distance that is too short to reach it.

use itertools::Itertools;

use super::Connectivity;
use super::contracted::{Contracted, both};
use super::parents::roots;
use crate::{Cnf, Emitted, Lit};

impl Connectivity {
    pub(super) fn expand_by_layers(&self, cnf: &mut Cnf) -> Emitted {
        let graph = Contracted::new(cnf, self)?;
        let Contracted { active, joins, names, serial: n } = &graph;
        let roots = roots(cnf, active, graph.root(), |vertex| names[vertex])?;
        let mut before = vec![Lit::FALSE; active.len()];
        for steps in 0..active.len() {
            let mut layer = Vec::with_capacity(active.len());
            for (vertex, &name) in names.iter().enumerate() {
                let ways = joins[vertex].iter().map(|(&next, &join)| both(cnf, join, before[next]));
                let ways: Vec<Lit> = ways.chain([Ok(roots[vertex])]).try_collect()?;
                let near = match () {
                    _ if roots[vertex] == Lit::TRUE || steps + 1 == active.len() => active[vertex],
                    _ if ways.iter().all(|&way| way == Lit::FALSE) => Lit::FALSE,
                    _ => cnf.variable(format_args!(
                        "near{n}({name},{steps}): {name} is at most {steps} steps from the root"
                    ))?,
                };
                cnf.implies_any(near, ways)?;
                cnf.clause([!before[vertex], near])?;
                layer.push(near);
            }
            before = layer;
        }
        Ok(())
    }
}
