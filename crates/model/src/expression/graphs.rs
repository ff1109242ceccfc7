//! Truths about a graph of cells or points, whose vertices and links are each there or not.

use itertools::Itertools;
use pencilsat_board::Cell;
use pencilsat_cnf::UnionFind;

use super::network::Network;
use super::{Exhausted, Expressions, Truth};

pub struct Graph {
    /// In order.
    vertices: Vec<(Cell, Truth)>,
    links: Vec<(Cell, Cell, Truth)>,
}

impl Graph {
    fn vertex(&self, cell: Cell) -> Option<usize> {
        self.vertices.binary_search_by_key(&cell, |vertex| vertex.0).ok()
    }

    fn network(&self) -> Network {
        Network::of_links(self.vertices.clone(), &self.links)
    }

    /// The parts between which there can be no path.
    fn pieces(&self) -> Vec<Graph> {
        let mut parts = UnionFind::new(self.vertices.len());
        let ends = self
            .links
            .iter()
            .filter_map(|link| Some((self.vertex(link.0)?, self.vertex(link.1)?, *link)))
            .collect_vec();
        ends.iter().for_each(|&(a, b, _)| parts.unite([a, b].into_iter()));
        let (mut pieces, mut piece_of) = (Vec::<Graph>::new(), vec![None; self.vertices.len()]);
        for (index, &vertex) in self.vertices.iter().enumerate() {
            let own = *piece_of[parts.find(index)].get_or_insert(pieces.len());
            pieces.resize_with(pieces.len().max(own + 1), || Graph {
                vertices: Vec::new(),
                links: Vec::new(),
            });
            pieces[own].vertices.push(vertex);
        }
        for (end, _, link) in ends {
            pieces[piece_of[parts.find(end)].expect("each vertex has a piece")].links.push(link);
        }
        pieces
    }
}

impl Expressions {
    /// A vertex or a link may be listed more than once. A link counts only if both its ends are there.
    pub fn graph(
        &mut self,
        vertices: Vec<(Cell, Truth)>,
        links: Vec<(Cell, Cell, Truth)>,
    ) -> Graph {
        let set = self.cell_set(vertices);
        let mut links =
            links.into_iter().map(|(a, b, truth)| (a.min(b), a.max(b), truth)).collect_vec();
        links.sort_unstable();
        let merge = |same: &[(Cell, Cell, Truth)]| match same {
            &[only] => only,
            _ => (same[0].0, same[0].1, self.any(same.iter().map(|link| link.2))),
        };
        let links = links.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(merge).collect();
        Graph { vertices: self.members(set).into(), links }
    }

    pub fn is_connected(&mut self, graph: &Graph) -> Truth {
        self.network(graph.network())
    }

    /// That each vertex has a path to one of the `starts`.
    pub fn is_reached(
        &mut self,
        graph: &Graph,
        starts: &[(Cell, Truth)],
    ) -> Result<Truth, Exhausted> {
        let mut needs = Vec::new();
        for piece in graph.pieces() {
            self.budget.spend(starts.len())?;
            let spokes =
                starts.iter().filter_map(|&(cell, truth)| Some((piece.vertex(cell)?, truth)));
            needs.push(self.network(piece.network().with_hub(spokes)));
        }
        Ok(self.all(needs))
    }

    /// That a path leads from a vertex of one group to one of the other.
    pub fn are_joined(&mut self, graph: &Graph, groups: [&[Cell]; 2]) -> Truth {
        let ends =
            groups.map(|group| group.iter().filter_map(|&cell| graph.vertex(cell)).collect());
        self.network(graph.network().joining(ends))
    }

    /// Each vertex that a path may lead to from `start`, with the truth that one does.
    pub fn part(&mut self, graph: &Graph, start: Cell) -> Result<Vec<(Cell, Truth)>, Exhausted> {
        let Some((piece, own)) = graph
            .pieces()
            .into_iter()
            .find_map(|piece| piece.vertex(start).map(|own| (piece, own)))
        else {
            return Ok(Vec::new());
        };
        let network = piece.network();
        let member = |(vertex, &(cell, truth)): (usize, &(Cell, Truth))| {
            self.budget.spend(1)?;
            Ok((
                cell,
                if vertex == own {
                    truth
                } else {
                    self.network(network.joining([vec![vertex], vec![own]]))
                },
            ))
        };
        piece.vertices.iter().enumerate().map(member).collect()
    }
}
