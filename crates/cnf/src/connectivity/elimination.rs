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
use crate::{Cnf, Deadline, Emitted, Formula, Lit};

/// The graph of the vertices that remain. An edge's literal implies that its ends are joined.
type Joins = Vec<BTreeMap<usize, Lit>>;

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
        let (active, mut joins) = self.contracted(cnf)?;
        let certain = (0..active.len()).filter(|&vertex| active[vertex] == Lit::TRUE);
        let root = certain.max_by_key(|&vertex| joins[vertex].len());
        let mut costs = (0..active.len()).map(|v| order.cost(&joins, v)).collect_vec();
        let mut queue: BinaryHeap<_> = (0..active.len()).map(|v| Reverse((costs[v], v))).collect();
        let mut removed = vec![false; active.len()];
        // Implies that no vertex still in the graph is active. With a root, that never holds.
        let mut ended = Lit::FALSE;
        while let Some(Reverse((cost, vertex))) = queue.pop() {
            if removed[vertex] || cost != costs[vertex] || Some(vertex) == root {
                continue;
            }
            removed[vertex] = true;
            if root.is_none() {
                let before = std::mem::replace(&mut ended, cnf.variable()?);
                cnf.clause([!before, !active[vertex]])?;
                cnf.clause([!before, ended])?;
            }
            let neighbours = std::mem::take(&mut joins[vertex]);
            let mut ways_on = vec![ended];
            for (&next, &join) in &neighbours {
                joins[next].remove(&vertex);
                ways_on.push(both(cnf, active[next], join)?);
            }
            cnf.implies_any(active[vertex], ways_on)?;
            bypass(cnf, &mut joins, active[vertex], &neighbours)?;
            for next in order.affected(&joins, &neighbours) {
                costs[next] = order.cost(&joins, next);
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

    /// The same graph with each part that is certainly active merged into one vertex.
    fn contracted(&self, cnf: &mut Cnf) -> Emitted<(Vec<Lit>, Joins)> {
        let (mut merged, parts) = self.parts(|lit| lit == Lit::TRUE);
        let mut active = vec![Lit::TRUE; parts.len()];
        for (place, &lit) in merged.iter_mut().zip(&self.active) {
            if lit.as_constant().is_none() {
                *place = Some(active.len());
                active.push(lit);
            }
        }
        let mut joins: Joins = vec![BTreeMap::new(); active.len()];
        for (vertex, edges) in self.edges.iter().enumerate() {
            for &(next, edge) in edges {
                if let (Some(a), Some(b)) = (merged[vertex], merged[next])
                    && a < b
                {
                    add_way(cnf, &mut joins, (a, b), [edge, Lit::TRUE])?;
                }
            }
        }
        Ok((active, joins))
    }
}

/// Joins each pair of a removed vertex's neighbours through it.
fn bypass(
    cnf: &mut Cnf,
    joins: &mut Joins,
    active: Lit,
    neighbours: &BTreeMap<usize, Lit>,
) -> Emitted {
    let mut entries = BTreeMap::new();
    for ((&a, &join_a), (&b, &join_b)) in neighbours.iter().tuple_combinations() {
        if joins[a].get(&b) != Some(&Lit::TRUE) {
            let entry = match entries.get(&a) {
                Some(&entry) => entry,
                None => both(cnf, active, join_a)?,
            };
            entries.insert(a, entry);
            add_way(cnf, joins, (a, b), [entry, join_b])?;
        }
    }
    Ok(())
}

/// Lets the vertices `a` and `b` also count as joined when both of `needs` hold.
fn add_way(cnf: &mut Cnf, joins: &mut Joins, (a, b): (usize, usize), needs: [Lit; 2]) -> Emitted {
    let joined = match joins[a].get(&b) {
        None => both(cnf, needs[0], needs[1])?,
        Some(&old) if old == Lit::TRUE || needs == [Lit::TRUE; 2] => Lit::TRUE,
        Some(&old) => {
            let joined = cnf.variable()?;
            needs.into_iter().try_for_each(|need| cnf.clause([!joined, old, need]))?;
            joined
        }
    };
    joins[a].insert(b, joined);
    joins[b].insert(a, joined);
    Ok(())
}

/// A literal that implies both `a` and `b`, and may hold whenever they do.
fn both(cnf: &mut Cnf, a: Lit, b: Lit) -> Emitted<Lit> {
    match (a, b) {
        (Lit::TRUE, other) | (other, Lit::TRUE) => Ok(other),
        _ => {
            let both = cnf.variable()?;
            cnf.clause([!both, a])?;
            cnf.clause([!both, b])?;
            Ok(both)
        }
    }
}
