//! Shaded cells merge into diagonal chains, and the frame is one of those. A cell that touches one
//! chain twice would close it, and so stays unshaded.

use pencilsat_board::{Cell, Shape};

use super::explain::Visit;
use super::{Cut, SparseShading};
use crate::constraints::Propagate;
use crate::constraints::subsets::ones;
use crate::deduction::Deduced;
use crate::kernel::{Inference, Memory, Reason, Store, Technique, Watches};
use crate::{Fact, Relaxation, SHADED};

const APART: Technique = Technique::basic("shaded-apart");
const ISOLATION: Technique = Technique::basic("isolation").in_place(2);
const CUT: Technique = Technique::intermediate("diagonal-chain");

/// The root of a cell that is in no chain, and a corner of a cell that has no such corner.
pub(super) const NONE: usize = u32::MAX as usize;

/// A union-find over the cells and, after them, the frame.
#[derive(Default)]
pub struct Chains {
    /// What lies at each corner of each cell. The frame is listed once at most.
    pub(super) corners: Vec<[u32; 4]>,
    /// Each member's root. A join goes through the smaller chain anyway, and then no look-up needs a loop.
    root: Memory,
    size: Memory,
    /// The members of a chain are a ring.
    next: Memory,
    touching: Vec<usize>,
    /// Room for the search that explains a closed chain, and each member's place in it.
    pub(super) visits: Vec<Visit>,
    pub(super) visit_of: Vec<usize>,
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
            root: store.allocate(frame + 2, |member| if member == frame { frame } else { NONE }),
            // The frame is never the smaller of two chains, as its cells cannot be listed.
            size: store.allocate(frame + 1, |member| if member == frame { frame + 1 } else { 1 }),
            next: store.allocate(frame + 1, |member| member),
            ..Chains::default()
        };
    }

    fn notice(&mut self, cell: usize, store: &mut Store) -> Deduced {
        match store.value(cell) {
            None => self.refuse_closing(cell, store),
            Some(SHADED) if store.get(self.chains.root, cell) == NONE => {
                self.add_to_chains(cell, store)
            }
            Some(_) => Ok(()),
        }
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

    fn relax(&self, rows: &mut Relaxation) {
        self.shape.edges().for_each(|(a, b)| {
            rows.count([a, b].map(|cell| Fact::shaded(self.shape, cell)), 0..=1)
        });
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        let cell = inference.slot().expect("it only ever unshades a cell");
        let (own, noticed) = (self.shape.cell(cell), self.shape.cell(inference.tag));
        match own.row.abs_diff(noticed.row) + own.col.abs_diff(noticed.col) {
            1 => inference.rests_on([Fact::is(inference.tag, SHADED)]),
            _ => self.explain_closing(cell, inference),
        }
        true
    }
}

impl SparseShading {
    #[inline(never)]
    fn add_to_chains(&mut self, cell: usize, store: &mut Store) -> Deduced {
        store.spend(30);
        self.keep_apart(cell, store)?;
        let chains = self.chains_at(cell, store);
        if has_twice(chains) {
            self.unshade(cell, store)?;
        }
        store.set(self.chains.root, cell, cell);
        let (mut own, present) = (
            cell,
            (0..4).fold(0, |bits, corner| bits | u64::from(chains[corner] != NONE) << corner),
        );
        for corner in ones(present) {
            own = self.merge(own, chains[corner % 4], store);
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

    #[inline]
    fn keep_apart(&self, cell: usize, store: &mut Store) -> Deduced {
        let (shape, place) = (self.shape, self.shape.cell(cell));
        let is_inner =
            (1..shape.rows - 1).contains(&place.row) & (1..shape.cols - 1).contains(&place.col);
        if is_inner && !store.is_grading() {
            let beside = [cell - shape.cols, cell - 1, cell + 1, cell + shape.cols];
            return beside.into_iter().try_for_each(|next| store.require(!Fact::is(next, SHADED)));
        }
        let beside = shape.neighbours(place).map(|next| !Fact::shaded(shape, next));
        let reason = |_: &Store| {
            Reason::new(
                [Fact::is(cell, SHADED)],
                format!("{place} is shaded, and shaded cells never share an edge"),
            )
        };
        store.infer_all(beside, &APART, reason).map(drop)
    }

    /// The root of the chain that a cell or the frame is in, if it is in one.
    #[inline]
    fn chain(&self, member: usize, store: &Store) -> Option<usize> {
        Some(store.get(self.chains.root, member.min(self.chains.corners.len() + 1)))
            .filter(|&root| root != NONE)
    }

    /// The root of the chain at each corner of a cell, or [`NONE`].
    #[inline(always)]
    fn chains_at(&self, cell: usize, store: &Store) -> [usize; 4] {
        let ([a, b, c, d], chain) = (self.chains.corners[cell], |corner: u32| {
            self.chain(corner as usize, store).unwrap_or(NONE)
        });
        [chain(a), chain(b), chain(c), chain(d)]
    }

    /// Joins two roots, and returns the new one. Notes the open cells beside the smaller chain: only those can have come to
    /// touch it twice.
    fn merge(&mut self, a: usize, b: usize, store: &mut Store) -> usize {
        let Chains { corners, root, size, next, touching, .. } = &mut self.chains;
        let (small, large) =
            if store.get(*size, a) <= store.get(*size, b) { (a, b) } else { (b, a) };
        let mut member = small;
        loop {
            let around = corners[member].into_iter().map(|corner| corner as usize);
            for corner in around {
                let is_open =
                    store.value(corner.min(corners.len() - 1)).is_none() & (corner < corners.len());
                touching.push(corner);
                touching.truncate(touching.len() - usize::from(!is_open));
            }
            store.set(*root, member, large);
            member = store.get(*next, member);
            if member == small {
                break;
            }
        }
        let (after_small, after_large) = (store.get(*next, small), store.get(*next, large));
        store.spend(6 * store.get(*size, small));
        store.set(*next, small, after_large);
        store.set(*next, large, after_small);

        store.set(*size, large, store.get(*size, small) + store.get(*size, large));
        large
    }

    #[inline(always)]
    fn refuse_closing(&self, cell: usize, store: &mut Store) -> Deduced {
        store.spend(8);
        if has_twice(self.chains_at(cell, store)) { self.unshade(cell, store) } else { Ok(()) }
    }

    /// For a cell that touches one chain twice.
    #[inline(never)]
    fn unshade(&self, cell: usize, store: &mut Store) -> Deduced {
        if !store.is_grading() {
            return store.require(!Fact::is(cell, SHADED));
        }
        let (shape, cell) = (self.shape, self.shape.cell(cell));
        let shaded = |cell| Fact::shaded(shape, cell);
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

#[inline(always)]
fn has_twice([a, b, c, d]: [usize; 4]) -> bool {
    let same = |a: usize, b: usize| (a == b) & (a != NONE);
    same(a, b) | same(a, c) | same(a, d) | same(b, c) | same(b, d) | same(c, d)
}
