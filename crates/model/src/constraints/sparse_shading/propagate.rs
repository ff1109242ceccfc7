//! Shaded cells merge into diagonal chains, and the frame is one of those. A cell that touches one
//! chain twice would close it, and so stays unshaded.

use itertools::Itertools;
use pencilsat_board::Shape;

use super::SparseShading;
use crate::constraints::Propagate;
use crate::deduction::Deduced;
use crate::propagation::{Memory, Reason, Store, Technique, Watches};
use crate::{Fact, SHADED};

const APART: Technique = Technique::new("shaded-apart", "shaded cells share no edge{facts}");
const CUT: Technique =
    Technique::new("unshaded-connected", "shading {cell} would cut off some unshaded cells");

/// The parent of a cell that is in no chain, and a corner of a cell that has no such corner.
const NONE: usize = u32::MAX as usize;

/// A union-find over the cells and, after them, the frame.
#[derive(Default)]
pub struct Chains {
    /// What lies at each corner of each cell. The frame is listed once at most.
    corners: Vec<[u32; 4]>,
    parent: Memory,
    size: Memory,
    /// The members of a chain are a ring.
    next: Memory,
    touching: Vec<usize>,
}

impl Propagate for SparseShading {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        let (shape, frame) = (self.shape, self.shape.area());
        let corners = shape.cells().map(|cell| {
            let mut outside = Some(frame as u32);
            [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(down, right)| {
                match shape.step(cell, down, right) {
                    Some(corner) => shape.index(corner) as u32,
                    None => outside.take().unwrap_or(NONE as u32),
                }
            })
        });
        (0..frame).for_each(|cell| watches.now(cell, cell));
        watches.part([]);
        self.chains = Chains {
            corners: corners.collect(),
            parent: store.allocate(frame + 1, |member| if member == frame { frame } else { NONE }),
            // The frame is never the smaller of two chains, as its cells cannot be listed.
            size: store.allocate(frame + 1, |member| if member == frame { frame + 1 } else { 1 }),
            next: store.allocate(frame + 1, |member| member),
            touching: Vec::new(),
        };
    }

    fn notice(&mut self, cell: usize, store: &mut Store) -> Deduced {
        if store.value(cell) != Some(SHADED) || store.get(self.chains.parent, cell) != NONE {
            return Ok(());
        }
        store.spend(30);
        for next in self.shape.neighbours(self.shape.cell(cell)) {
            store.infer(!Fact::shaded(self.shape, next), &APART, |_| {
                Reason::new([Fact::is(cell, SHADED)])
            })?;
        }
        self.refuse_closing(cell, store)?;
        store.set(self.chains.parent, cell, cell);
        for corner in self.chains.corners[cell] {
            self.merge(cell, corner as usize, store);
        }
        while let Some(open) = self.chains.touching.pop() {
            self.refuse_closing(open, store).inspect_err(|_| self.chains.touching.clear())?;
        }
        Ok(())
    }

    /// In a board of one line, any cell but the ends cuts it.
    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let Shape { rows, cols } = self.shape;
        for cell in (1..rows * cols - 1).take_while(|_| rows.min(cols) == 1) {
            store.infer(!Fact::is(cell, SHADED), &CUT, |_| {
                Reason::new([]).at(self.shape.cell(cell))
            })?;
        }
        Ok(())
    }
}

impl SparseShading {
    /// The root of the chain that a cell or the frame is in, if it is in one.
    #[inline]
    fn chain(&self, mut member: usize, store: &Store) -> Option<usize> {
        while member != NONE {
            match store.get(self.chains.parent, member) {
                parent if parent == member => return Some(member),
                parent => member = parent,
            }
        }
        None
    }

    /// Notes the open cells beside the smaller chain: only those can have come to touch it twice.
    fn merge(&mut self, a: usize, b: usize, store: &mut Store) {
        let (Some(a), Some(b)) = (self.chain(a, store), self.chain(b, store)) else { return };
        let Chains { corners, parent, size, next, touching } = &mut self.chains;
        let (small, large) =
            if store.get(*size, a) <= store.get(*size, b) { (a, b) } else { (b, a) };
        let mut member = small;
        loop {
            let around = corners[member].into_iter().map(|corner| corner as usize);
            touching.extend(
                around.filter(|&corner| corner < corners.len() && store.value(corner).is_none()),
            );
            member = store.get(*next, member);
            if member == small {
                break;
            }
        }
        let (after_small, after_large) = (store.get(*next, small), store.get(*next, large));
        store.spend(6 * store.get(*size, small));
        store.set(*next, small, after_large);
        store.set(*next, large, after_small);
        store.set(*parent, small, large);
        store.set(*size, large, store.get(*size, small) + store.get(*size, large));
    }

    fn refuse_closing(&self, cell: usize, store: &mut Store) -> Deduced {
        store.spend(8);
        let corners = self.chains.corners[cell].map(|corner| corner as usize);
        let chains = corners.map(|corner| self.chain(corner, store));
        let twice = (0..4)
            .tuple_combinations()
            .find(|&(i, j)| chains[i].is_some() && chains[i] == chains[j]);
        let Some((i, j)) = twice else { return Ok(()) };
        store.infer(!Fact::is(cell, SHADED), &CUT, |store| {
            Reason::new(self.linked_cells([corners[i], corners[j]], store))
                .at(self.shape.cell(cell))
        })
    }

    /// The shaded cells that are joined to `starts` other than through the frame.
    fn linked_cells(&self, starts: [usize; 2], store: &Store) -> Vec<Fact> {
        let (mut found, mut stack) = (std::collections::BTreeSet::new(), starts.to_vec());
        while let Some(cell) = stack.pop() {
            if cell < self.shape.area() && self.chain(cell, store).is_some() && found.insert(cell) {
                stack.extend(self.chains.corners[cell].map(|corner| corner as usize));
            }
        }
        found.into_iter().map(|cell| Fact::is(cell, SHADED)).collect()
    }
}
