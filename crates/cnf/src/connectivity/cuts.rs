//! Connectivity enforced lazily.
//!
//! If a model's active vertices fall into several parts, take u in one and w in another. Every
//! path from u to w leaves u's part through something inactive, so
//!
//! ```text
//! active(u) ∧ active(w) → ⋁ active(b) over the b on that border
//! ```
//!
//! holds of every connected subgraph and not of this model.

use super::Connectivity;
use crate::{Assignment, Lit};

impl Connectivity {
    /// Clauses that follow from connectivity and that `model` breaks; none if it is connected.
    pub fn cuts(&self, model: &Assignment) -> Vec<Vec<Lit>> {
        let (part_of, parts) = self.parts(|lit| model.holds(lit));
        // A vertex that is always active drops out of the clause, which makes the clause stronger.
        let witness = |part: &[usize]| {
            let certain = part.iter().find(|&&vertex| self.active[vertex] == Lit::TRUE);
            self.active[*certain.unwrap_or(&part[part.len() / 2])]
        };
        let rank = |&part: &usize| (witness(&parts[part]) == Lit::TRUE, parts[part].len());
        let Some(main) = (0..parts.len()).max_by_key(rank) else { return Vec::new() };
        let mainland = witness(&parts[main]);

        let cut = |part: usize| {
            let edges = parts[part].iter().flat_map(|&vertex| &self.edges[vertex]);
            let border = edges.filter(|&&(next, _)| part_of[next] != Some(part));
            let openings = border
                .map(|&(next, edge)| if model.holds(edge) { self.active[next] } else { edge });
            [!witness(&parts[part]), !mainland].into_iter().chain(openings).collect()
        };
        (0..parts.len()).filter(|&part| part != main).map(cut).collect()
    }
}
