//! Floods that spread from several vertices at one pace, and merge where they meet.
//!
//! They stop when one is left that can go on. So they cost about as much as the smaller parts of a graph are large, or as the
//! way round an obstacle is long, however large the graph is.

use super::Graph;
use crate::Fact;
use crate::kernel::Store;

#[derive(Default)]
pub struct Floods {
    /// Each vertex's place among those found. It is stale unless that place has the vertex.
    places: Vec<u32>,
    /// Each vertex that was found, with the flood that found it.
    found: Vec<(u32, u32)>,
    /// For each flood, the one that it has merged into, and how many of its vertices have yet to be looked at.
    floods: Vec<(u32, u32)>,
}

impl Floods {
    /// Spreads over all that is not false, but for one vertex or edge that is `barred`.
    #[inline]
    pub fn spread(
        &mut self,
        graph: &Graph,
        starts: impl IntoIterator<Item = usize>,
        is_barred: impl Fn(Fact) -> bool,
    ) -> usize {
        self.places.resize(graph.vertices.len(), 0);
        self.found.clear();
        self.floods.clear();
        for start in starts.into_iter().filter(|&start| !is_barred(graph.vertices[start])) {
            if self.place(start).is_none() {
                self.add(start, self.floods.len());
                self.floods.push((self.floods.len() as u32, 1));
            }
        }
        let (mut running, mut done) = (self.floods.len(), 0);
        while running > 1 {
            let (vertex, flood) = self.found[done];
            let own = self.root(flood);
            done += 1;
            for &(next, edge) in graph.around(vertex as usize) {
                match self.place(next as usize) {
                    _ if edge != Fact::TRUE && is_barred(edge) => {}
                    Some(place) => {
                        let other = self.root(self.found[place].1);
                        if other != own {
                            self.floods[own].1 += self.floods[other].1;
                            (self.floods[other].0, running) = (own as u32, running - 1);
                        }
                    }
                    None if is_barred(graph.vertices[next as usize]) => {}
                    None => {
                        self.add(next as usize, own);
                        self.floods[own].1 += 1;
                    }
                }
            }
            self.floods[own].1 -= 1;
            running -= usize::from(self.floods[own].1 == 0);
        }
        8 * self.found.len()
    }

    #[inline]
    fn place(&self, vertex: usize) -> Option<usize> {
        Some(self.places[vertex] as usize)
            .filter(|&place| self.found.get(place).is_some_and(|found| found.0 as usize == vertex))
    }

    #[inline]
    fn add(&mut self, vertex: usize, flood: usize) {
        self.places[vertex] = self.found.len() as u32;
        self.found.push((vertex as u32, flood as u32));
    }

    #[inline]
    fn root(&mut self, mut flood: u32) -> usize {
        while self.floods[flood as usize].0 != flood {
            let above = self.floods[self.floods[flood as usize].0 as usize].0;
            (self.floods[flood as usize].0, flood) = (above, above);
        }
        flood as usize
    }

    /// The flood that holds a vertex, if that has come to its end and so is a whole part of the graph.
    #[inline]
    pub fn part_of(&mut self, vertex: usize) -> Option<usize> {
        let root = self.root(self.found[self.place(vertex)?].1);
        (self.floods[root].1 == 0).then_some(root)
    }

    /// The vertices of the floods that have come to their end.
    pub fn enclosed(&mut self) -> Vec<usize> {
        let has_any = self.floods.iter().any(|&(_, waiting)| waiting == 0);
        let found = (0..self.found.len()).take_while(|_| has_any);
        found
            .filter_map(|place| {
                let vertex = self.found[place].0 as usize;
                self.part_of(vertex).map(|_| vertex)
            })
            .collect()
    }

    /// What parts two vertices: facts that hold, along the border of the smaller side. `supposed` is taken to hold too.
    pub fn wall(
        &mut self,
        graph: &Graph,
        ends: [usize; 2],
        store: &Store,
        is_supposed: impl Fn(Fact) -> bool,
    ) -> Vec<Fact> {
        let is_barred = |fact| store.is_false(fact) || is_supposed(!fact);
        self.spread(graph, ends, is_barred);
        let (inside, mut wall) = (self.enclosed(), Vec::new());
        for &(next, edge) in inside.iter().flat_map(|&vertex| graph.around(vertex)) {
            let vertex = graph.vertices[next as usize];
            if self.part_of(next as usize).is_none() {
                wall.push(if is_barred(vertex) { !vertex } else { !edge });
            }
        }
        wall.retain(|&fact| !is_supposed(fact));
        wall
    }
}
