//! Connectivity as clauses, by vertex elimination.
//!
//! Vertices are removed one at a time, in an [`Order`]. j(u, w) says that u and w are joined by an
//! edge or through active vertices that are already removed. Removing v:
//!
//! ```text
//! j′(u, w) → j(u, w) ∨ (active(v) ∧ j(u, v) ∧ j(v, w))     for each pair of v's neighbours
//! active(v) → ⋁ (active(u) ∧ j(u, v)) ∨ no later vertex is active
//! ```
//!
//! So each active vertex but the last is joined to a later one, and by induction all are joined to
//! the last. The size is the sum of the squared degrees at removal: O(n^1.5) on a grid of n cells.
//! No spanning tree is guessed, so unit propagation refutes every disconnected assignment.
//!
//! Rankooh and Rintanen (2022) use elimination in this way for acyclicity and reachability.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use itertools::Itertools;

use super::Connectivity;
use super::contracted::{Contracted, Joins, both};
use crate::{Cnf, Deadline, Emitted, Formula, Lit};

/// Which vertex is removed next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The one with the fewest neighbours.
    LeastDegree,
    /// The one with the fewest pairs of neighbours that are not yet joined. It takes longer to
    /// find, and mostly leads to fewer clauses.
    LeastFill,
}

impl Order {
    fn cost(self, joins: &Joins, vertex: usize) -> usize {
        let is_new = |&(&a, b): &(&usize, &usize)| !joins[a].contains_key(b);
        match self {
            Order::LeastDegree => joins[vertex].len(),
            Order::LeastFill => joins[vertex].keys().tuple_combinations().filter(is_new).count(),
        }
    }

    /// The vertices whose cost can change when a vertex with these neighbours is removed.
    fn affected(self, joins: &Joins, neighbours: &BTreeMap<usize, Lit>) -> Vec<usize> {
        let near = neighbours.keys().copied();
        match self {
            Order::LeastDegree => near.collect(),
            Order::LeastFill => {
                let beyond = near.clone().flat_map(|next| joins[next].keys().copied());
                near.chain(beyond).sorted_unstable().dedup().collect()
            }
        }
    }
}

impl Connectivity {
    /// The form from which a solver learns most, whatever its size.
    pub fn expand_by_elimination(&self, cnf: &mut Cnf, order: Order) -> Emitted {
        let mut graph = Contracted::new(cnf, self)?;
        let (root, vertices) = (graph.root(), 0..graph.active.len());
        let mut costs = vertices.clone().map(|v| order.cost(&graph.joins, v)).collect_vec();
        let mut queue: BinaryHeap<_> = vertices.map(|v| Reverse((costs[v], v))).collect();
        let mut removed = vec![false; costs.len()];
        // Implies that no vertex still in the graph is active. With a root, that never holds.
        let mut ended = Lit::FALSE;
        while let Some(Reverse((cost, vertex))) = queue.pop() {
            if removed[vertex] || cost != costs[vertex] || Some(vertex) == root {
                continue;
            }
            removed[vertex] = true;
            let active = graph.active[vertex];
            if root.is_none() {
                let (n, name) = (graph.serial, graph.names[vertex]);
                let now = cnf.variable(format_args!(
                    "ended{n}({name}): no vertex after {name} in the order of elimination is active"
                ))?;
                let before = std::mem::replace(&mut ended, now);
                cnf.clause([!before, !active])?;
                cnf.clause([!before, ended])?;
            }
            let neighbours = std::mem::take(&mut graph.joins[vertex]);
            let mut ways_on = vec![ended];
            for (&next, &join) in &neighbours {
                graph.joins[next].remove(&vertex);
                ways_on.push(both(cnf, graph.active[next], join)?);
            }
            cnf.implies_any(active, ways_on)?;
            bypass(cnf, &mut graph, vertex, &neighbours)?;
            for next in order.affected(&graph.joins, &neighbours) {
                costs[next] = order.cost(&graph.joins, next);
                queue.push(Reverse((costs[next], next)));
            }
        }
        Ok(())
    }

    /// The order that would add fewer clauses to `cnf`. Neither always does.
    pub(super) fn shorter_order(&self, cnf: &Cnf) -> Emitted<Order> {
        let clauses = |order: Order| -> Emitted<usize> {
            cnf.check_clock()?;
            let (mut formula, deadline) = (Formula::default(), Deadline::never());
            let mut trial = Cnf::new(&mut formula, &deadline).after(cnf.variables());
            self.expand_by_elimination(&mut trial, order)?;
            Ok(formula.len())
        };
        let is_fill_shorter = clauses(Order::LeastFill)? < clauses(Order::LeastDegree)?;
        Ok(if is_fill_shorter { Order::LeastFill } else { Order::LeastDegree })
    }
}

/// Joins each pair of a removed vertex's neighbours through it.
fn bypass(
    cnf: &mut Cnf,
    graph: &mut Contracted,
    vertex: usize,
    neighbours: &BTreeMap<usize, Lit>,
) -> Emitted {
    let mut entries = BTreeMap::new();
    for ((&a, &join_a), (&b, &join_b)) in neighbours.iter().tuple_combinations() {
        if graph.joins[a].get(&b) != Some(&Lit::TRUE) {
            let entry = match entries.get(&a) {
                Some(&entry) => entry,
                None => both(cnf, graph.active[vertex], join_a)?,
            };
            entries.insert(a, entry);
            graph.add_way(cnf, (a, b), [entry, join_b])?;
        }
    }
    Ok(())
}
