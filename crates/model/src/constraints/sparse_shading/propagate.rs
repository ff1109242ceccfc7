//! Shaded cells merge into diagonal chains, and the frame is one of those. A cell that touches one
//! chain twice would close it, and so stays unshaded.

use itertools::Itertools;
use pencilsat_board::{Cell, Shape};

use super::{Cut, SparseShading};
use crate::constraints::Propagate;
use crate::deduction::Deduced;
use crate::propagation::{Memory, Reason, Store, Technique, Watches};
use crate::{Fact, SHADED};

const APART: Technique = Technique::basic("shaded-apart");
const ISOLATION: Technique = Technique::basic("isolation").in_place(2);
const CUT: Technique = Technique::intermediate("diagonal-chain");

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
        if store.value(cell).is_none() {
            return self.refuse_closing(cell, store);
        }
        if store.value(cell) != Some(SHADED) || store.get(self.chains.parent, cell) != NONE {
            return Ok(());
        }
        store.spend(30);
        let (shape, place) = (self.shape, self.shape.cell(cell));
        let beside = shape.neighbours(place).map(|next| !Fact::shaded(shape, next));
        store.infer_all(beside, &APART, |_| {
            Reason::new(
                [Fact::is(cell, SHADED)],
                format!("{place} is shaded, and shaded cells never share an edge"),
            )
        })?;
        self.refuse_closing(cell, store)?;
        store.set(self.chains.parent, cell, cell);
        for corner in self.chains.corners[cell] {
            self.merge(cell, corner as usize, store);
        }
        while let Some(open) = self.chains.touching.pop() {
            if store.is_grading() {
                store.remind(&ISOLATION, open);
                continue;
            }
            self.refuse_closing(open, store).inspect_err(|_| self.chains.touching.clear())?;
        }
        Ok(())
    }

    /// In a board of one line, any cell but the ends cuts it.
    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let Shape { rows, cols } = self.shape;
        for cell in (1..rows * cols - 1).take_while(|_| rows.min(cols) == 1) {
            store.infer(!Fact::is(cell, SHADED), &ISOLATION, |_| {
                Reason::new(
                    [],
                    "only the ends of a single line can be shaded without cutting it".into(),
                )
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
        let is_twice = |(a, b): (&Option<usize>, &Option<usize>)| a.is_some() && a == b;
        if !chains.iter().tuple_combinations().any(is_twice) {
            return Ok(());
        }
        let (shape, cell) = (self.shape, self.shape.cell(cell));
        let shaded = |cell| Fact::shaded(shape, cell);
        if !store.is_grading() {
            return store.require(!shaded(cell));
        }
        let is_shaded = |store: &Store, cell| self.chain(shape.index(cell), store).is_some();
        let others = |next| shape.neighbours(next).filter(move |&other| other != cell);
        let is_shut_in = |&next: &Cell| others(next).all(|other| is_shaded(store, other));
        if let Some(next) = shape.neighbours(cell).find(is_shut_in) {
            return store.infer(!shaded(cell), &ISOLATION, |_| {
                let text = format!("{next} can reach the other unshaded cells only through {cell}");
                Reason::new(others(next).map(shaded), text).at(others(next).chain([next]))
            });
        }
        store.infer(!shaded(cell), &CUT, |store| {
            let cut = Cut::through(shape, cell, usize::MAX, |other| is_shaded(store, other));
            let cut = cut.expect("the cell touches one chain twice");
            Reason::new(
                cut.premises(shape, &[cell]),
                format!("shading {cell} would complete {cut}"),
            )
        })
    }
}
