//! "These vertices are connected", with two faces: clauses written in advance, and cuts added when
//! a model breaks the rule.
//!
//! An area of cells has a literal on each vertex and edges that are always there. A loop or the
//! inside of a room has literals on its edges too.

mod cuts;
mod elimination;
mod pieces;

use crate::Lit;

/// A graph whose active vertices must be connected through active edges. None may be active.
#[derive(Clone, Debug)]
pub struct Connectivity {
    active: Vec<Lit>,
    /// For each vertex, its neighbours and the literals of the edges to them.
    edges: Vec<Vec<(usize, Lit)>>,
}

impl Connectivity {
    /// A graph with one vertex for each literal, active when that literal holds.
    pub fn new(active: Vec<Lit>) -> Connectivity {
        Connectivity { edges: vec![Vec::new(); active.len()], active }
    }

    /// Joins two vertices whenever `edge` holds and both are active.
    pub fn join(&mut self, a: usize, b: usize, edge: Lit) {
        if a != b && ![edge, self.active[a], self.active[b]].contains(&Lit::FALSE) {
            self.edges[a].push((b, edge));
            self.edges[b].push((a, edge));
        }
    }

    /// Numbers the parts that the vertices and edges for which `holds` is true fall into.
    /// Returns each vertex's part, if it has one, and each part's vertices.
    fn parts(&self, holds: impl Fn(Lit) -> bool) -> (Vec<Option<usize>>, Vec<Vec<usize>>) {
        let mut part_of = vec![None; self.active.len()];
        let mut parts = Vec::new();
        for start in 0..self.active.len() {
            if part_of[start].is_some() || !holds(self.active[start]) {
                continue;
            }
            part_of[start] = Some(parts.len());
            let (mut members, mut done) = (vec![start], 0);
            while let Some(&vertex) = members.get(done) {
                done += 1;
                for &(next, edge) in &self.edges[vertex] {
                    if part_of[next].is_none() && holds(edge) && holds(self.active[next]) {
                        part_of[next] = Some(parts.len());
                        members.push(next);
                    }
                }
            }
            parts.push(members);
        }
        (part_of, parts)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Model;
    use crate::testing::{assignments, build, extends};

    const INPUTS: usize = 7;

    fn random_graph(random: &mut ChaCha8Rng) -> Connectivity {
        let lit = |random: &mut ChaCha8Rng, certain: f64| match random.random::<f64>() {
            p if p < certain => Lit::TRUE,
            p if p < certain + 0.05 => Lit::FALSE,
            _ => Lit::positive(random.random_range(1..=INPUTS as u32)),
        };
        let vertices = random.random_range(0..10);
        let mut graph = Connectivity::new((0..vertices).map(|_| lit(random, 0.15)).collect());
        for (a, b) in (0..vertices).tuple_combinations() {
            if random.random_bool(0.4) {
                graph.join(a, b, lit(random, 0.7));
            }
        }
        graph
    }

    fn model(values: &[bool]) -> Model {
        let literals =
            (1..).zip(values).map(|(v, &holds)| if holds { v } else { -v }).collect_vec();
        Model::from_literals(INPUTS as u32, &literals)
    }

    /// By relaxing labels, so as to share nothing with `parts`.
    fn is_connected(graph: &Connectivity, model: &Model) -> bool {
        let active =
            (0..graph.active.len()).filter(|&v| model.holds(graph.active[v])).collect_vec();
        let mut label = (0..graph.active.len()).collect_vec();
        for (_, &a) in (0..active.len()).cartesian_product(&active) {
            for &(b, edge) in &graph.edges[a] {
                if active.contains(&b) && model.holds(edge) {
                    label[a] = label[a].min(label[b]);
                }
            }
        }
        active.iter().map(|&v| label[v]).all_equal()
    }

    #[test]
    fn the_clauses_allow_exactly_the_connected_subgraphs() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for _ in 0..300 {
            let graph = random_graph(&mut random);
            let (formula, ()) = build(INPUTS, |cnf, _| cnf.connected(graph.clone()));
            for values in assignments(INPUTS) {
                let expected = is_connected(&graph, &model(&values));
                assert_eq!(extends(&formula, &values), expected, "{graph:?} under {values:?}");
            }
        }
    }

    #[test]
    fn the_pieces_are_all_connected_exactly_when_the_whole_is() {
        let mut random = ChaCha8Rng::seed_from_u64(4);
        for _ in 0..500 {
            let graph = random_graph(&mut random);
            let pieces = graph.independent_pieces();
            for model in assignments(INPUTS).map(|values| model(&values)) {
                assert_eq!(
                    pieces.iter().all(|piece| is_connected(piece, &model)),
                    is_connected(&graph, &model)
                );
            }
        }
    }

    #[test]
    fn cuts_exclude_their_model_and_no_connected_one() {
        let mut random = ChaCha8Rng::seed_from_u64(3);
        for _ in 0..200 {
            let graph = random_graph(&mut random);
            let (good, bad): (Vec<_>, Vec<_>) =
                assignments(INPUTS).map(|v| model(&v)).partition(|m| is_connected(&graph, m));
            assert!(good.iter().all(|model| graph.cuts(model).is_empty()));
            for model in &bad {
                let cuts = graph.cuts(model);
                assert!(!cuts.is_empty());
                for cut in cuts {
                    assert!(!cut.iter().any(|&lit| model.holds(lit)));
                    assert!(good.iter().all(|good| cut.iter().any(|&lit| good.holds(lit))));
                }
            }
        }
    }
}
