//! Each active vertex but the root points along an edge to an active neighbour, its parent. All are
//! then connected, unless the pointers form a cycle. With p(u, v) for "u points to v":
//!
//! ```text
//! active(u) → root(u) ∨ ⋁ p(u, v), at most one of them
//! p(u, v) → active(u) ∧ active(v) ∧ edge(u, v) ∧ ¬p(v, u)
//! ```

use itertools::Itertools;

use super::{Connectivity, VertexName};
use crate::{Cnf, Emitted, Lit, amo};

pub struct Pointer {
    pub target: usize,
    pub chosen: Lit,
}

impl Connectivity {
    /// Each vertex's pointers. `n` is the serial in their names.
    pub(super) fn choose_parents(&self, cnf: &mut Cnf, n: u32) -> Emitted<Vec<Vec<Pointer>>> {
        let root = self.active.iter().position(|&lit| lit == Lit::TRUE);
        let roots = roots(cnf, &self.active, root, |vertex| self.name(vertex))?;
        let mut pointers: Vec<Vec<Pointer>> = Vec::with_capacity(self.active.len());
        for (vertex, &active) in self.active.iter().enumerate() {
            let edges = if Some(vertex) == root { &[][..] } else { &self.edges[vertex] };
            let mut own = Vec::with_capacity(edges.len());
            for &(target, edge) in edges {
                let (u, v) = (self.name(vertex), self.name(target));
                // Negated, as solvers that try true first do better by trying no pointer first.
                let chosen = !cnf
                    .variable(format_args!("unused{n}({u},{v}): {v} is not the parent of {u}"))?;
                for needed in [active, self.active[target], edge] {
                    cnf.clause([!chosen, needed])?;
                }
                for back in
                    pointers.get(target).into_iter().flatten().filter(|back| back.target == vertex)
                {
                    cnf.clause([!chosen, !back.chosen])?;
                }
                own.push(Pointer { target, chosen });
            }
            let choices = own.iter().map(|pointer| pointer.chosen).collect_vec();
            cnf.implies_any(active, choices.iter().copied().chain([roots[vertex]]))?;
            amo::nested(cnf, choices, amo::FEW)?;
            pointers.push(own);
        }
        Ok(pointers)
    }
}

/// For each vertex, a literal that lets it be the root. Without a `certain` vertex, which is always
/// active, the root is the first that is.
pub fn roots(
    cnf: &mut Cnf,
    active: &[Lit],
    certain: Option<usize>,
    name: impl Fn(usize) -> VertexName,
) -> Emitted<Vec<Lit>> {
    let mut roots = vec![Lit::FALSE; active.len()];
    let possible = (0..active.len()).filter(|&vertex| active[vertex] != Lit::FALSE);
    if let Some(first) = certain.or(possible.clone().next()) {
        roots[first] = Lit::TRUE;
    }
    let n = cnf.serial();
    for (before, vertex) in possible.filter(|_| certain.is_none()).tuple_windows() {
        let v = name(vertex);
        roots[vertex] =
            cnf.variable(format_args!("first{n}({v}): no vertex before {v} is active"))?;
        cnf.clause([!roots[vertex], roots[before]])?;
        cnf.clause([!roots[vertex], !active[before]])?;
    }
    Ok(roots)
}
