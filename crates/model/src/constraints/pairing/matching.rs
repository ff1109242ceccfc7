//! Matches some vertices of a bipartite graph, and finds the vertices on the other side that no such matching can spare.

pub type Neighbours = smallvec::SmallVec<[usize; 4]>;

const NONE: usize = usize::MAX;

/// Its lists are kept for the next graph.
#[derive(Default)]
pub struct Matching {
    mate: Vec<usize>,
    /// For each vertex on the other side, the last search that met it, and the vertex that it came from.
    met: Vec<(usize, usize)>,
    is_spare: Vec<bool>,
    queue: Vec<usize>,
}

/// `edges` are each vertex's neighbours. Those that are `needy` must be matched, to ones that are `usable`.
pub struct Graph<'a, N, U> {
    pub edges: &'a [Neighbours],
    pub needy: N,
    pub usable: U,
}

impl Matching {
    /// Fails with a needy vertex that cannot be matched together with the others.
    pub fn find(
        &mut self,
        graph: &Graph<impl Fn(usize) -> bool, impl Fn(usize) -> bool>,
    ) -> Result<(), usize> {
        let count = graph.edges.len();
        self.mate.clear();
        self.mate.resize(count, NONE);
        self.met.clear();
        self.met.resize(count, (NONE, NONE));
        for start in (0..count).filter(|&vertex| (graph.needy)(vertex)) {
            let is_free = |&&next: &&usize| self.mate[next] == NONE && (graph.usable)(next);
            if let Some(&next) = graph.edges[start].iter().find(is_free) {
                (self.mate[start], self.mate[next]) = (next, start);
                continue;
            }
            let mut end = self.search(start, graph).ok_or(start)?;
            while end != NONE {
                let from = self.met[end].1;
                self.mate[end] = from;
                end = std::mem::replace(&mut self.mate[from], end);
            }
        }
        // A vertex can be spared if it is free, or if its mate can move to one that can.
        self.is_spare.clear();
        self.is_spare
            .extend((0..count).map(|vertex| (self.mate[vertex] == NONE) & (graph.usable)(vertex)));
        self.queue.clear();
        self.queue.extend((0..count).filter(|&vertex| self.is_spare[vertex]));
        while let Some(spare) = self.queue.pop() {
            for mate in
                graph.edges[spare].iter().map(|&next| self.mate[next]).filter(|&mate| mate != NONE)
            {
                if !std::mem::replace(&mut self.is_spare[mate], true) {
                    self.queue.push(mate);
                }
            }
        }
        Ok(())
    }

    /// The nearest free vertex along alternating paths.
    fn search(
        &mut self,
        start: usize,
        graph: &Graph<impl Fn(usize) -> bool, impl Fn(usize) -> bool>,
    ) -> Option<usize> {
        self.queue.clear();
        self.queue.push(start);
        for done in 0.. {
            let &from = self.queue.get(done)?;
            for &next in &graph.edges[from] {
                if self.met[next].0 != start && (graph.usable)(next) {
                    self.met[next] = (start, from);
                    match self.mate[next] {
                        NONE => return Some(next),
                        mate => self.queue.push(mate),
                    }
                }
            }
        }
        None
    }

    /// The needy vertex that has this one, if it cannot be spared.
    pub fn taker(&self, vertex: usize) -> Option<usize> {
        Some(self.mate[vertex]).filter(|&mate| mate != NONE && !self.is_spare[vertex])
    }

    /// The needy vertices that compete with these, and the usable ones that they compete for.
    pub fn rivals(&self, mut needy: Vec<usize>, edges: &[Neighbours]) -> [Vec<usize>; 2] {
        let (mut used, mut done) = (Vec::new(), 0);
        while let Some(&vertex) = needy.get(done) {
            done += 1;
            for &next in edges[vertex].iter().filter(|&&next| self.mate[next] != NONE) {
                used.extend((!used.contains(&next)).then_some(next));
                needy.extend(Some(self.mate[next]).filter(|mate| !needy.contains(mate)));
            }
        }
        [needy, used]
    }
}
