//! For search: the vertices without which two vertices that hold would be parted. A depth-first search finds them all.

use super::Graph;
use crate::Fact;
use crate::kernel::Store;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// Its place in the order of the search, from 1; 0 until it is found.
    found: u32,
    /// The earliest place that an edge from its subtree leads to.
    low: u32,
    /// A vertex of its subtree that holds, plus one.
    held: u32,
}

#[derive(Default)]
pub struct CutVertices {
    visits: Vec<Visit>,
    /// Each vertex on the path, and the place of its next edge.
    path: Vec<(u32, u32)>,
    /// Each open fact that is needed, with a vertex that needs it to reach the root.
    pub needed: Vec<(Fact, usize)>,
}

impl CutVertices {
    /// The `root` holds. Returns how many vertices it can reach.
    pub fn find(&mut self, graph: &Graph, root: usize, store: &Store) -> usize {
        let CutVertices { visits, path, needed } = self;
        visits.clear();
        visits.resize(graph.vertices.len(), Visit::default());
        needed.clear();
        visits[root] = Visit { found: 1, low: 1, held: 0 };
        let (mut vertex, mut place, mut count) = (root, graph.starts[root], 1);
        loop {
            if place < graph.starts[vertex + 1] {
                let (next, edge) = graph.edges[place as usize];
                let (found, own) = (visits[next as usize].found, graph.vertices[next as usize]);
                place += 1;
                if edge != Fact::TRUE && store.is_false(edge) {
                } else if found > 0 {
                    visits[vertex].low = visits[vertex].low.min(found);
                } else if !store.is_false(own) {
                    path.push((vertex as u32, place));
                    count += 1;
                    (vertex, place) = (next as usize, graph.starts[next as usize]);
                    visits[vertex] = Visit {
                        found: count,
                        low: count,
                        held: u32::from(store.is_true(own)) * (next + 1),
                    };
                }
                continue;
            }
            let (child, Some((parent, after))) = (visits[vertex], path.pop()) else {
                return count as usize;
            };
            (vertex, place) = (parent as usize, after);
            let own = &mut visits[vertex];
            if child.held > 0 && child.low >= own.found && !store.is_true(graph.vertices[vertex]) {
                needed.push((graph.vertices[vertex], child.held as usize - 1));
            }
            (own.low, own.held) =
                (own.low.min(child.low), if own.held > 0 { own.held } else { child.held });
        }
    }
}
