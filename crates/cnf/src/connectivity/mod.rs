//! "These vertices are connected", with two faces: clauses written in advance, and cuts added when
//! a model breaks the rule.
//!
//! An area of cells has a literal on each vertex and edges that are always there. A loop or the
//! inside of a room has literals on its edges too.

mod contracted;
mod cuts;
mod elimination;
mod layers;
mod parents;
mod spanning_tree;
mod winding;

pub use elimination::Order;

use std::fmt;

use crate::{Choice, Cnf, Emitted, Lit};

/// Elimination propagates best, but grows faster than the graph. With more undecided vertices
/// than this it takes twice the clauses of winding, and is no longer solved sooner.
const MAX_TO_ELIMINATE: usize = 700;

/// A row and a column.
pub type Point = (usize, usize);

#[derive(Clone, Copy)]
struct VertexName(Point);

impl fmt::Display for VertexName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0.0 + 1, self.0.1 + 1)
    }
}

/// A graph whose active vertices must be connected through active edges. None may be active.
#[derive(Clone, Debug)]
pub struct Connectivity {
    pub active: Vec<Lit>,
    /// For each vertex, its neighbours and the literals of the edges to them.
    pub edges: Vec<Vec<(usize, Lit)>>,
    /// Empty unless it has been drawn.
    points: Vec<Point>,
    has_crossings: bool,
    compares_orders: bool,
    max_to_eliminate: usize,
}

impl Connectivity {
    /// A graph with one vertex for each literal, active when that literal holds.
    pub fn new(active: Vec<Lit>) -> Connectivity {
        Connectivity {
            edges: vec![Vec::new(); active.len()],
            active,
            points: Vec::new(),
            has_crossings: false,
            compares_orders: false,
            max_to_eliminate: MAX_TO_ELIMINATE,
        }
    }

    /// Gives each vertex a point of its own, such that no two straight edges cross. Winding needs
    /// that, and variables are named after the points. The first vertex that is always active, and its edges, are exempt.
    #[must_use]
    pub fn drawn_at(self, points: impl IntoIterator<Item = Point>) -> Connectivity {
        Connectivity { points: points.into_iter().collect(), ..self }
    }

    /// Says that some edges cross after all, so that a spanning tree takes the place of winding.
    #[must_use]
    pub fn with_crossings(self) -> Connectivity {
        Connectivity { has_crossings: true, ..self }
    }

    /// Has the default form use whichever [`Order`] gives fewer. That saves
    /// most on graphs with literals on their edges, and takes several times as long to encode.
    #[must_use]
    pub fn comparing_orders(self) -> Connectivity {
        Connectivity { compares_orders: true, ..self }
    }

    /// Has the default form be winding as soon as there are more undecided vertices than this.
    #[must_use]
    pub fn eliminating_up_to(self, max_to_eliminate: usize) -> Connectivity {
        Connectivity { max_to_eliminate, ..self }
    }

    pub(crate) fn expand(&self, cnf: &mut Cnf, choice: Option<Choice>) -> Emitted {
        match choice {
            Some(Choice::DistanceLayers) => self.expand_by_layers(cnf),
            Some(Choice::SpanningTree) => self.expand_by_spanning_tree(cnf),
            Some(Choice::Winding) if self.has_crossings => self.expand_by_spanning_tree(cnf),
            Some(Choice::Winding) => self.expand_by_winding(cnf),
            None if self.undecided() > self.max_to_eliminate => {
                self.expand(cnf, Some(Choice::Winding))
            }
            None if self.compares_orders => {
                let order = self.shorter_order(cnf)?;
                self.expand_by_elimination(cnf, order)
            }
            _ => self.expand_by_elimination(cnf, Order::LeastDegree),
        }
    }

    /// The number of vertices that have a variable, on them or on an edge.
    fn undecided(&self) -> usize {
        let is_undecided = |&(active, edges): &(&Lit, &Vec<(usize, Lit)>)| {
            let mut lits = edges.iter().map(|(_, edge)| edge).chain([active]);
            lits.any(|lit| lit.as_constant().is_none())
        };
        self.active.iter().zip(&self.edges).filter(is_undecided).count()
    }

    #[must_use]
    pub fn renamed(mut self, rename: impl Fn(Lit) -> Lit) -> Connectivity {
        let edges = self.edges.iter_mut().flatten().map(|(_, edge)| edge);
        self.active.iter_mut().chain(edges).for_each(|lit| *lit = rename(*lit));
        self
    }

    fn name(&self, vertex: usize) -> VertexName {
        VertexName(self.points.get(vertex).copied().unwrap_or((0, vertex)))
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
    use crate::Assignment;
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

    fn model(values: &[bool]) -> Assignment {
        let literals =
            (1..).zip(values).map(|(v, &holds)| if holds { v } else { -v }).collect_vec();
        Assignment::from_literals(INPUTS as u32, &literals)
    }

    /// By relaxing labels, so as to share nothing with `parts`.
    fn is_connected(graph: &Connectivity, model: &Assignment) -> bool {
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
        for order in [Order::LeastDegree, Order::LeastFill].repeat(150) {
            let graph = random_graph(&mut random);
            let (formula, ()) = build(INPUTS, |cnf, _| graph.expand_by_elimination(cnf, order));
            let mut extends = extends(&formula);
            for values in assignments(INPUTS) {
                let expected = is_connected(&graph, &model(&values));
                assert_eq!(extends(&values), expected, "{graph:?} under {values:?}");
            }
        }
    }

    /// A grid of three rows with some diagonals and double edges. The first vertex may be a hub.
    fn random_drawing(random: &mut ChaCha8Rng) -> Connectivity {
        let inputs = (1..=INPUTS as u32).map(Lit::positive).collect_vec();
        let lit = |random: &mut ChaCha8Rng, certain: f64| match random.random_bool(certain) {
            true => Lit::TRUE,
            false => *inputs.choose(random).unwrap(),
        };
        let (cols, certain) = (random.random_range(1..=3), *[0.0, 0.6].choose(random).unwrap());
        let points = (0..3).cartesian_product(0..cols).collect_vec();
        let active = points.iter().map(|_| lit(random, certain)).collect();
        let mut graph = Connectivity::new(active).drawn_at(points.clone());
        for (a, b) in (0..points.len()).tuple_combinations() {
            let step = (points[b].0 - points[a].0, points[b].1 as isize - points[a].1 as isize);
            let chance = match step {
                (0, 1) | (1, 0) => 0.7,
                (1, 1) => 0.2,
                _ if a == 0 && graph.active[a] == Lit::TRUE => 0.05,
                _ => 0.0,
            };
            for chance in [chance, chance / 4.0] {
                if random.random_bool(chance) {
                    graph.join(a, b, lit(random, 0.8));
                }
            }
        }
        graph
    }

    #[test]
    fn the_other_forms_allow_exactly_the_connected_subgraphs() {
        let mut random = ChaCha8Rng::seed_from_u64(5);
        for choice in [Choice::Winding, Choice::DistanceLayers, Choice::SpanningTree].repeat(300) {
            let graph = random_drawing(&mut random);
            let (formula, ()) = build(INPUTS, |cnf, _| graph.expand(cnf, Some(choice)));
            let mut extends = extends(&formula);
            for values in assignments(INPUTS) {
                let expected = is_connected(&graph, &model(&values));
                assert_eq!(extends(&values), expected, "{graph:?} under {values:?}");
            }
        }
    }

    #[test]
    fn a_large_grid_takes_clauses_in_step_with_its_area() {
        let clauses_a_cell = |side: usize| {
            let (formula, ()) = build(side * side, |cnf, x| {
                let points = (0..side).cartesian_product(0..side);
                let mut graph = Connectivity::new(x.to_vec()).drawn_at(points);
                for cell in 0..side * side {
                    graph.join(cell, cell - usize::from(cell % side > 0), Lit::TRUE);
                    graph.join(cell, cell.checked_sub(side).unwrap_or(cell), Lit::TRUE);
                }
                cnf.connected(graph)
            });
            formula.len() / (side * side)
        };
        assert_eq!([clauses_a_cell(40), clauses_a_cell(120)], [30, 30]);
    }

    #[test]
    fn comparing_orders_saves_clauses_on_a_grid() {
        const SIDE: usize = 10;
        let clauses = |choose: fn(Connectivity) -> Connectivity| {
            let (formula, ()) = build(2 * SIDE * SIDE, |cnf, x| {
                let mut graph = Connectivity::new(vec![Lit::TRUE; SIDE * SIDE]);
                for cell in 0..SIDE * SIDE {
                    graph.join(cell, cell - usize::from(cell % SIDE > 0), x[2 * cell]);
                    graph.join(cell, cell.checked_sub(SIDE).unwrap_or(cell), x[2 * cell + 1]);
                }
                cnf.connected(choose(graph))
            });
            formula.len()
        };
        assert!(clauses(Connectivity::comparing_orders) < clauses(|graph| graph));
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
