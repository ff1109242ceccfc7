//! Splits one connectivity constraint into several that can be solved apart.
//!
//! Take a connected set of vertices that are always active, the hub. The whole is connected exactly
//! when each piece of the graph without the hub is connected once the hub is added back.

use super::Connectivity;
use crate::Lit;

impl Connectivity {
    /// Constraints that together say the same, with no vertex in common but a constant one.
    pub fn independent_pieces(&self) -> Vec<Connectivity> {
        let (_, certain) = self.parts(|lit| lit == Lit::TRUE);
        let Some(hub) = certain.iter().max_by_key(|part| part.len()) else {
            return vec![self.clone()];
        };
        let mut rest = self.clone();
        hub.iter().for_each(|&vertex| rest.active[vertex] = Lit::FALSE);
        let (_, pieces) = rest.parts(|lit| lit != Lit::FALSE);

        // Within a piece the hub is vertex 0.
        let mut number = vec![0; self.active.len()];
        let piece = |members: &Vec<usize>| {
            (1..).zip(members).for_each(|(local, &vertex)| number[vertex] = local);
            let active = members.iter().map(|&vertex| self.active[vertex]);
            let mut piece = Connectivity::new([Lit::TRUE].into_iter().chain(active).collect());
            for &vertex in members {
                for &(next, edge) in
                    self.edges[vertex].iter().filter(|&&(next, _)| number[next] < number[vertex])
                {
                    piece.join(number[vertex], number[next], edge);
                }
            }
            piece
        };
        pieces.iter().map(piece).collect()
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.active.iter().copied().chain(self.edges.iter().flatten().map(|&(_, edge)| edge))
    }

    #[must_use]
    pub fn renamed(mut self, rename: impl Fn(Lit) -> Lit) -> Connectivity {
        let edges = self.edges.iter_mut().flatten().map(|(_, edge)| edge);
        self.active.iter_mut().chain(edges).for_each(|lit| *lit = rename(*lit));
        self
    }
}
