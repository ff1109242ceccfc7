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
        UnionFind {
            nodes: (0..len as u32)
                .map(|index| Node { parent: index, size: 1, next: index })
                .collect(),
        }
    }

    #[inline]
    pub fn find(&self, mut member: usize) -> usize {
        while self.nodes[member].parent as usize != member {
            member = self.nodes[member].parent as usize;
        }
        member
    }

    #[inline]
    pub fn size(&self, root: usize) -> usize {
        self.nodes[root].size as usize
    }

    /// The two roots as (child, root) of a join: the smaller set first.
    #[inline]
    pub fn order(&self, a: usize, b: usize) -> (usize, usize) {
        if self.size(a) <= self.size(b) { (a, b) } else { (b, a) }
    }

    #[inline]
    pub fn join(&mut self, child: usize, root: usize) {
        self.nodes[child].parent = root as u32;
        self.nodes[root].size += self.nodes[child].size;
        self.swap_rings(child, root);
    }

    /// Puts all of `members` in one set.
    pub fn unite(&mut self, members: impl Iterator<Item = usize>) {
        let mut joined = None;
        for member in members {
            let (child, root) =
                self.order(self.find(member), joined.unwrap_or_else(|| self.find(member)));
            if child != root {
                self.join(child, root);
            }
            joined = Some(root);
        }
    }

    /// Undoes the last join, which was of `child`. Returns its root.
    #[inline]
    pub fn split(&mut self, child: usize) -> usize {
        let root = std::mem::replace(&mut self.nodes[child].parent, child as u32) as usize;
        self.nodes[root].size -= self.nodes[child].size;
        self.swap_rings(child, root);
        root
    }

    #[inline]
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
        std::iter::successors(Some(start), move |&member| {
            Some(self.next(member)).filter(|&next| next != start)
        })
    }
}
