//! The vertices whose fact holds are connected, through the edges whose fact holds. There may be none.
//!
//! It is lowered by [`Connectivity`], in advance or as cuts.

mod cut_vertices;
mod flood;
mod propagate;

use pencilsat_board::{Grid, Shape};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Emitted, Lit};

use super::Lower;
use crate::{Fact, Lowering};
use propagate::State;

struct Graph {
    vertices: Vec<Fact>,
    /// Each vertex's neighbours with the edges to them, and where each vertex's start.
    edges: Vec<(u32, Fact)>,
    starts: Vec<u32>,
}

pub struct Connected {
    graph: Graph,
    /// If the vertices are the cells of a board.
    shape: Option<Shape>,
    state: State,
}

impl Graph {
    fn new<E: Iterator<Item = (usize, Fact)>>(
        vertices: Vec<Fact>,
        around: impl Fn(usize) -> E,
    ) -> Graph {
        let (mut edges, mut starts) = (Vec::with_capacity(4 * vertices.len()), vec![0]);
        for vertex in 0..vertices.len() {
            edges.extend(around(vertex).map(|(next, edge)| (next as u32, edge)));
            starts.push(edges.len() as u32);
        }
        Graph { vertices, edges, starts }
    }

    #[inline]
    fn around(&self, vertex: usize) -> &[(u32, Fact)] {
        &self.edges[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

impl Connected {
    pub fn cells(members: Grid<Fact>) -> Connected {
        let shape = members.shape();
        let around =
            |cell| shape.neighbours(shape.cell(cell)).map(|next| (shape.index(next), Fact::TRUE));
        Connected {
            graph: Graph::new(members.values().to_vec(), around),
            shape: Some(shape),
            state: State::default(),
        }
    }

    /// What a lowering has left to a search. It is not lowered again.
    pub(crate) fn graph(graph: &Connectivity, fact: impl Fn(Lit) -> Fact) -> Connected {
        let around =
            |vertex: usize| graph.edges[vertex].iter().map(|&(next, edge)| (next, fact(edge)));
        Connected {
            graph: Graph::new(graph.active.iter().map(|&lit| fact(lit)).collect(), around),
            shape: None,
            state: State::default(),
        }
    }
}

impl Lower for Connected {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let shape = self.shape.expect("only cells are lowered");
        let mut graph =
            Connectivity::new(self.graph.vertices.iter().map(|&fact| to.lit(fact)).collect());
        shape.edges().for_each(|(a, b)| graph.join(shape.index(a), shape.index(b), Lit::TRUE));
        to.cnf.connected(graph.drawn_at(shape.cells().map(|cell| (cell.row, cell.col))))
    }
}
