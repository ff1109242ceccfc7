//! A graph whose vertices and edges are each there or not: that it is connected, or that a path joins two groups of vertices.
//!
//! Connectivity is required through [`Connectivity`]. It is refuted by a cut, in which side(v) says on which side the vertex v lies:
//!
//! ```text
//! u, v and their edge are there → side(u) = side(v)
//! some vertex that is there lies on each side
//! ```
//!
//! All paths to the same vertices share their variables. Those that are required start at vertices which are connected to a hub
//! beyond those. Those that are refuted start on the other side of a cut.

use itertools::Itertools;
use pencilsat_board::{Cell, Shape};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Emitted, Lit, UnionFind};

use super::evaluate::Valuation;
use super::lower::Lowerer;
use super::{Expressions, Node, Set, Truth};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Network {
    /// In order, but for a hub.
    vertices: Vec<(Cell, Truth)>,
    edges: Vec<(usize, usize, Truth)>,
    /// What a path must join. If there are none, all must be connected.
    ends: Option<[Vec<usize>; 2]>,
    /// Whether no two of its edges cross, if they are drawn straight.
    is_plane: bool,
    /// Whether its edges are all those between neighbouring cells.
    is_whole_grid: bool,
}

/// It lies beyond the points of the largest board.
const HUB: Cell = Cell { row: u16::MAX as usize, col: u16::MAX as usize };

impl Network {
    pub fn of_cells(shape: Shape, members: &[(Cell, Truth)]) -> Network {
        let mut network = Network {
            vertices: members.into(),
            edges: Vec::new(),
            ends: None,
            is_plane: true,
            is_whole_grid: true,
        };
        for (vertex, &(cell, _)) in members.iter().enumerate() {
            let later =
                [shape.step(cell, 0, 1), shape.step(cell, 1, 0)].map(|next| network.vertex(next?));
            network
                .edges
                .extend(later.into_iter().flatten().map(|next| (vertex, next, Truth::TRUE)));
        }
        network
    }

    pub fn of_links(vertices: Vec<(Cell, Truth)>, links: &[(Cell, Cell, Truth)]) -> Network {
        let network = Network {
            vertices,
            edges: Vec::new(),
            ends: None,
            is_plane: true,
            is_whole_grid: false,
        };
        let edge = |&(a, b, link): &(Cell, Cell, Truth)| {
            Some((network.vertex(a)?, network.vertex(b)?, link))
        };
        let edges = links.iter().filter_map(edge).collect_vec();
        let is_plane =
            links.iter().all(|&(a, b, _)| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1)
                || network.is_uncrossed(&edges);
        Network { edges, is_plane, ..network }
    }

    /// Lines along the grid or its diagonals can only meet at whole or half coordinates. Any other may cross.
    fn is_uncrossed(&self, edges: &[(usize, usize, Truth)]) -> bool {
        let mut taken: Set<_> = self
            .vertices
            .iter()
            .map(|(cell, _)| (2 * cell.row as isize, 2 * cell.col as isize))
            .collect();
        edges.iter().all(|&(a, b, _)| {
            let [a, b] = [a, b]
                .map(|end| self.vertices[end].0)
                .map(|cell| (2 * cell.row as isize, 2 * cell.col as isize));
            let (down, right) = (b.0 - a.0, b.1 - a.1);
            (down == 0 || right == 0 || down.abs() == right.abs())
                && (1..down.abs().max(right.abs())).all(|step| {
                    taken.insert((a.0 + step * down.signum(), a.1 + step * right.signum()))
                })
        })
    }

    pub fn vertex(&self, cell: Cell) -> Option<usize> {
        self.vertices.binary_search_by_key(&cell, |vertex| vertex.0).ok()
    }

    /// The same with a first vertex, off the board, that is always there and has an edge to each of the `spokes`.
    pub fn with_hub(&self, spokes: impl Iterator<Item = (usize, Truth)>) -> Network {
        let hub = (HUB, Truth::TRUE);
        let edges = self.edges.iter().map(|&(a, b, edge)| (a + 1, b + 1, edge));
        Network {
            vertices: [&[hub], &self.vertices[..]].concat(),
            edges: edges.chain(spokes.map(|(spoke, truth)| (0, spoke + 1, truth))).collect(),
            ends: None,
            is_plane: self.is_plane,
            is_whole_grid: false,
        }
    }

    pub fn joining(&self, ends: [Vec<usize>; 2]) -> Network {
        Network { ends: Some(ends), ..self.clone() }
    }

    pub fn operands(&self) -> impl Iterator<Item = Truth> {
        self.vertices.iter().map(|vertex| vertex.1).chain(self.edges.iter().map(|edge| edge.2))
    }

    /// Each vertex's part, among the vertices and edges that `count`.
    fn parts(&self, counts: impl Fn(Truth) -> bool) -> Vec<Option<usize>> {
        let is_there = self.vertices.iter().map(|vertex| counts(vertex.1)).collect_vec();
        let mut parts = UnionFind::new(is_there.len());
        for &(a, b, _) in
            self.edges.iter().filter(|&&(a, b, edge)| is_there[a] && is_there[b] && counts(edge))
        {
            parts.unite([a, b].into_iter());
        }
        (0..is_there.len()).map(|vertex| is_there[vertex].then(|| parts.find(vertex))).collect()
    }

    fn sure_vertices(&self, known: &Valuation) -> impl Iterator<Item = usize> {
        self.vertices.iter().positions(|vertex| known.holds(vertex.1))
    }

    pub fn evaluate(&self, known: &Valuation) -> Option<bool> {
        let (possible, sure) =
            (self.parts(|own| !known.holds(!own)), || self.parts(|own| known.holds(own)));
        if let Some([from, to]) = &self.ends {
            let are_joined = |parts: &[Option<usize>]| {
                let reached =
                    from.iter().filter_map(|&vertex| parts[vertex]).sorted_unstable().collect_vec();
                to.iter()
                    .filter_map(|&vertex| parts[vertex])
                    .any(|part| reached.binary_search(&part).is_ok())
            };
            return if are_joined(&possible) {
                are_joined(&sure()).then_some(true)
            } else {
                Some(false)
            };
        }
        if !self.sure_vertices(known).map(|vertex| possible[vertex]).all_equal() {
            return Some(false);
        }
        let is_settled = self.vertices.iter().all(|vertex| known.get(vertex.1).is_some());
        (is_settled && sure().into_iter().flatten().all_equal()).then_some(true)
    }

    /// What must hold if it is connected: no vertex is there that cannot be reached.
    pub fn force(&self, known: &Valuation, forced: &mut Vec<Truth>) {
        let Some(start) = self.sure_vertices(known).next().filter(|_| self.ends.is_none()) else {
            return;
        };
        let parts = self.parts(|own| !known.holds(!own));
        let beyond = self.vertices.iter().zip(&parts).filter(|(_, part)| **part != parts[start]);
        forced.extend(beyond.map(|(vertex, _)| !vertex.1));
    }

    /// Two vertices and the wall between them show that it is not connected. Anything else rests on all that is known.
    pub fn justify(&self, holds: bool, known: &Valuation, premises: &mut Vec<Truth>) {
        if holds || self.ends.is_some() {
            return premises
                .extend(self.operands().filter_map(|own| Some(own.signed(known.get(own)?))));
        }
        let parts = self.parts(|own| !known.holds(!own));
        let sizes = parts.iter().counts();
        let inner = self
            .sure_vertices(known)
            .min_by_key(|&vertex| sizes[&parts[vertex]])
            .expect("it is split");
        let outer = self
            .sure_vertices(known)
            .find(|&vertex| parts[vertex] != parts[inner])
            .expect("it is split");
        premises.extend([inner, outer].map(|vertex| self.vertices[vertex].1));
        for &(a, b, edge) in &self.edges {
            match [a, b].map(|vertex| parts[vertex] == parts[inner]) {
                [true, true] | [false, false] => {}
                _ if known.holds(!edge) => premises.push(!edge),
                [is_inner, _] => premises.push(!self.vertices[if is_inner { b } else { a }].1),
            }
        }
    }

    /// Requires it to hold or to fail, unless `unless` holds.
    pub fn lower(&self, holds: bool, unless: Lit, to: &mut Lowerer) -> Emitted {
        let Some([starts, goals]) = &self.ends else {
            return if holds {
                self.connected_part(unless, to).map(drop)
            } else {
                self.refute(unless, to)
            };
        };
        let key = (self.joining([Vec::new(), goals.clone()]), holds);
        if !to.gates.paths.contains_key(&key) {
            let lits = match holds {
                true => self
                    .with_hub(goals.iter().map(|&goal| (goal, Truth::TRUE)))
                    .connected_part(Lit::TRUE, to)?
                    .split_off(1),
                false => self.cut(goals, to)?,
            };
            to.gates.paths.insert(key.clone(), lits);
        }
        let lits = &to.gates.paths[&key];
        let lits = starts.iter().map(|&start| lits[start]).collect_vec();
        if holds {
            return to.cnf().implies_any(!unless, lits);
        }
        starts.iter().zip(lits).try_for_each(|(&start, side)| {
            let is_absent = to.implying(!self.vertices[start].1)?;
            to.cnf().clause([unless, is_absent, !side])
        })
    }

    /// The literals of some vertices that are there and are connected. Those are all that are there, unless `unless` holds.
    fn connected_part(&self, unless: Lit, to: &mut Lowerer) -> Emitted<Vec<Lit>> {
        let (n, mut active) = (to.cnf().serial(), Vec::new());
        for &(cell, truth) in &self.vertices {
            let is_there = to.exactly(truth)?;
            // A hub's edges cross others, which only a vertex that is always active may do.
            if unless == Lit::FALSE || is_there == Lit::FALSE || cell == HUB {
                active.push(is_there);
                continue;
            }
            let joined = to.cnf().variable(format_args!(
                "joined{n}({cell}): {cell} is one of the cells that are joined"
            ))?;
            to.cnf().clause([!joined, is_there])?;
            to.cnf().clause([unless, !is_there, joined])?;
            active.push(joined);
        }
        let mut graph = Connectivity::new(active.clone());
        for &(a, b, edge) in &self.edges {
            graph.join(a, b, to.exactly(edge)?);
        }
        let graph = graph.drawn_at(self.vertices.iter().map(|(cell, _)| (cell.row, cell.col)));
        to.cnf().connected(if self.is_plane { graph } else { graph.with_crossings() })?;
        Ok(active)
    }

    /// For each vertex, whether it lies on the first side of a cut that has the `first` ones there.
    fn cut(&self, first: &[usize], to: &mut Lowerer) -> Emitted<Vec<Lit>> {
        let (n, mut sides, mut absent) = (to.cnf().serial(), Vec::new(), Vec::new());
        for &(cell, truth) in &self.vertices {
            sides.push(to.cnf().variable(format_args!(
                "side{n}({cell}): {cell} lies on the first side of a cut"
            ))?);
            absent.push(to.implying(!truth)?);
        }
        first.iter().try_for_each(|&vertex| to.cnf().clause([sides[vertex]]))?;
        for &(a, b, edge) in &self.edges {
            let is_cut = [to.implying(!edge)?, absent[a], absent[b]];
            to.cnf().clause(is_cut.into_iter().chain([sides[a], !sides[b]]))?;
            to.cnf().clause(is_cut.into_iter().chain([!sides[a], sides[b]]))?;
        }
        Ok(sides)
    }

    fn refute(&self, unless: Lit, to: &mut Lowerer) -> Emitted {
        let (n, sides) = (to.cnf().serial(), self.cut(&[], to)?);
        for (is_first, name) in [(true, "first"), (false, "second")] {
            let mut witnesses = vec![unless];
            for (&(cell, truth), &side) in self.vertices.iter().zip(&sides) {
                let is_there = to.implying(truth)?;
                let witness = to.cnf().variable(format_args!(
                    "{name}{n}({cell}): {cell} is there, on the {name} side"
                ))?;
                to.cnf().clause([!witness, is_there])?;
                to.cnf().clause([!witness, if is_first { side } else { !side }])?;
                witnesses.push(witness);
            }
            to.cnf().clause(witnesses)?;
        }
        Ok(())
    }

    /// Whether it says that exactly these cells are connected.
    pub fn connects(&self, members: impl Iterator<Item = (Cell, Truth)>) -> bool {
        self.ends.is_none() && self.is_whole_grid && members.eq(self.vertices.iter().copied())
    }
}

impl Expressions {
    pub(super) fn network(&mut self, network: Network) -> Truth {
        let bytes = size_of_val(&network.vertices[..]) + size_of_val(&network.edges[..]);
        match network.vertices.len() <= 1 && network.ends.is_none() {
            true => Truth::TRUE,
            false => self.add(Node::Network(Box::new(network)), bytes),
        }
    }
}
