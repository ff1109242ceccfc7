//! A graph in which each part that is certainly active has become one vertex.

use std::collections::BTreeMap;

use super::{Connectivity, VertexName};
use crate::{Cnf, Emitted, Lit};

/// Each vertex's neighbours, with a literal that implies that the two are joined.
pub type Joins = Vec<BTreeMap<usize, Lit>>;

pub struct Contracted {
    pub active: Vec<Lit>,
    pub joins: Joins,
    pub names: Vec<VertexName>,
    pub serial: u32,
}

impl Contracted {
    pub fn new(cnf: &mut Cnf, whole: &Connectivity) -> Emitted<Contracted> {
        let (mut merged, parts) = whole.parts(|lit| lit == Lit::TRUE);
        let mut active = vec![Lit::TRUE; parts.len()];
        let mut names: Vec<_> = parts.iter().map(|part| whole.name(part[0])).collect();
        for (vertex, &lit) in whole.active.iter().enumerate() {
            if lit.as_constant().is_none() {
                merged[vertex] = Some(active.len());
                active.push(lit);
                names.push(whole.name(vertex));
            }
        }
        let joins = vec![BTreeMap::new(); active.len()];
        let mut graph = Contracted { active, joins, names, serial: cnf.serial() };
        for (vertex, edges) in whole.edges.iter().enumerate() {
            for &(next, edge) in edges {
                if let (Some(a), Some(b)) = (merged[vertex], merged[next])
                    && a < b
                {
                    graph.add_way(cnf, (a, b), [edge, Lit::TRUE])?;
                }
            }
        }
        Ok(graph)
    }

    /// Of the vertices that are always active, the one with the most neighbours.
    pub fn root(&self) -> Option<usize> {
        let certain = (0..self.active.len()).filter(|&vertex| self.active[vertex] == Lit::TRUE);
        certain.max_by_key(|&vertex| self.joins[vertex].len())
    }

    /// Lets the vertices `a` and `b` also count as joined when both of `needs` hold.
    pub fn add_way(&mut self, cnf: &mut Cnf, (a, b): (usize, usize), needs: [Lit; 2]) -> Emitted {
        let joined = match self.joins[a].get(&b) {
            None => both(cnf, needs[0], needs[1])?,
            Some(&old) if old == Lit::TRUE || needs == [Lit::TRUE; 2] => Lit::TRUE,
            Some(&old) => {
                let (n, u, w) = (self.serial, self.names[a], self.names[b]);
                let [before, first, second] = [old, needs[0], needs[1]].map(Lit::named);
                let joined = cnf.variable(format_args!(
                    "joined{n}({u},{w}): {u} is joined to {w}, by {before} or by {first} and {second}"
                ))?;
                needs.into_iter().try_for_each(|need| cnf.clause([!joined, old, need]))?;
                joined
            }
        };
        self.joins[a].insert(b, joined);
        self.joins[b].insert(a, joined);
        Ok(())
    }
}

/// A literal that implies both `a` and `b`, and may hold whenever they do.
pub fn both(cnf: &mut Cnf, a: Lit, b: Lit) -> Emitted<Lit> {
    match (a, b) {
        (Lit::TRUE, other) | (other, Lit::TRUE) => Ok(other),
        (Lit::FALSE, _) | (_, Lit::FALSE) => Ok(Lit::FALSE),
        _ => {
            let n = cnf.serial();
            let both =
                cnf.variable(format_args!("both{n}: implies {} and {}", a.named(), b.named()))?;
            cnf.clause([!both, a])?;
            cnf.clause([!both, b])?;
            Ok(both)
        }
    }
}
