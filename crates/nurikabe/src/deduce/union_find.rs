//! Disjoint sets whose joins can be undone, last first.

/// Joined by size and never compressed, so that a join changes three entries.
pub struct UnionFind {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    size: u32,
    /// A set's members form a ring.
    next: u32,
}

impl UnionFind {
    pub fn new(len: usize) -> UnionFind {
        UnionFind { nodes: (0..len as u32).map(|index| Node { parent: index, size: 1, next: index }).collect() }
    }

    #[inline]
    pub fn find(&self, mut member: usize) -> usize {
        while self.nodes[member].parent as usize != member {
            member = self.nodes[member].parent as usize;
        }
        member
    }

    pub fn size(&self, root: usize) -> usize {
        self.nodes[root].size as usize
    }

    /// The two roots as (child, root) of a join: the smaller set first.
    pub fn order(&self, a: usize, b: usize) -> (usize, usize) {
        if self.size(a) <= self.size(b) { (a, b) } else { (b, a) }
    }

    pub fn join(&mut self, child: usize, root: usize) {
        self.nodes[child].parent = root as u32;
        self.nodes[root].size += self.nodes[child].size;
        self.swap_rings(child, root);
    }

    /// Undoes the last join, which was of `child`. Returns its root.
    pub fn split(&mut self, child: usize) -> usize {
        let root = std::mem::replace(&mut self.nodes[child].parent, child as u32) as usize;
        self.nodes[root].size -= self.nodes[child].size;
        self.swap_rings(child, root);
        root
    }

    fn swap_rings(&mut self, a: usize, b: usize) {
        (self.nodes[a].next, self.nodes[b].next) = (self.nodes[b].next, self.nodes[a].next);
    }

    /// Another member of the same set. Following these visits them all.
    #[inline]
    pub fn next(&self, member: usize) -> usize {
        self.nodes[member].next as usize
    }

    #[inline]
    pub fn members(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), move |&member| Some(self.next(member)).filter(|&next| next != start))
    }
}
