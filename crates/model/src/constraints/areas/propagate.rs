//! Each area is examined from its core outwards: what it has, where it can go on, and how much it can
//! reach. If its clue may still be shaded, a dead end there shades the clue.

use itertools::Itertools;
use pencilsat_board::{Cell, Grid};

use super::{Area, Areas, Flood};
use crate::constraints::Propagate;
use crate::constraints::Strategy;
use crate::deduction::Deduced;
use crate::kernel::{Reason, Store, Technique, Watches};
use crate::tuning;
use crate::words;

const SIZE: Technique = Technique::basic("area-size");
const ONE_EXIT: Technique = Technique::basic("area-exit");
const NO_GROWTH: Technique = Technique::intermediate("area-merge");
const REACH: Technique = Technique::intermediate("area-reach").in_place(1);

/// An area of up to this size watches the cells around it, and a larger one the whole board.
const MAX_WATCHED: usize = 12;

impl Propagate for Areas {
    fn strategy(&self) -> Strategy {
        Strategy::Decompose {
            after: if self.are_islands { 0 } else { tuning::PATIENCE_WITH_SHAPES },
        }
    }

    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        let shape = self.at.shape();
        self.flood = Flood::new(shape);
        for (index, area) in self.areas.iter().enumerate() {
            let Some(size @ ..=MAX_WATCHED) = area.size else {
                watches.global_part();
                continue;
            };
            let mut flood = std::mem::take(&mut self.flood);
            flood.start(area.clue);
            flood.spread(size, |from, _| !self.is_other_clue(index, from));
            watches.part(flood.cells().iter().map(|&cell| shape.index(cell)));
            self.flood = flood;
        }
        if self.are_islands {
            watches.global_part();
        }
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        let mut flood = std::mem::take(&mut self.flood);
        let result = match part < self.areas.len() {
            true => self.examine(part, &mut flood, store),
            false => self.shade_unreached(&mut flood, store),
        };
        self.flood = flood;
        result
    }
}

impl Areas {
    /// All that is known in and around a flood.
    fn reason(&self, flood: &Flood, store: &Store, text: String) -> Reason {
        Reason::new(store.decided(flood.with_neighbours().map(|cell| self.unshaded(cell))), text)
            .at(flood.cells().iter().copied())
    }

    /// What is wrong with a flood that does not fit.
    fn excess(&self, index: usize, flood: &Flood) -> String {
        let other = flood.cells().iter().find(|&&cell| self.is_other_clue(index, cell));
        match other.and_then(|&cell| self.at[cell]) {
            Some(other) => format!("with {} in it", self.areas[other].origin),
            None => format!(
                "of more than {}",
                words::count(self.areas[index].size.unwrap_or(0), "cells")
            ),
        }
    }

    /// Floods the unshaded cells from `starts`. It is false if that is more than the area may hold.
    fn fits(
        &self,
        index: usize,
        starts: impl IntoIterator<Item = Cell>,
        flood: &mut Flood,
        store: &mut Store,
    ) -> bool {
        let size = self.areas[index].size.unwrap_or(usize::MAX);
        flood.start_from(starts);
        flood.spread_while(|cell, found| {
            (found <= size).then(|| store.is_true(self.unshaded(cell)))
        });
        store.spend(10 * flood.cells().len());
        flood.cells().len() <= size
            && !flood.cells().iter().any(|&cell| self.is_other_clue(index, cell))
    }

    fn examine(&self, index: usize, flood: &mut Flood, store: &mut Store) -> Deduced {
        let Area { origin, clue, size } = self.areas[index];
        let exists = self.unshaded(clue);
        if self.are_islands {
            store.infer(exists, &SIZE, |_| {
                Reason::new([], format!("{origin} is a part of its island"))
            })?;
        } else if store.is_false(exists) || size.is_none() {
            return Ok(());
        }
        if !self.fits(index, [clue], flood, store) {
            return store.infer(!exists, &SIZE, |store| {
                let excess = self.excess(index, flood);
                self.reason(
                    flood,
                    store,
                    format!("left unshaded, {origin} lies in an area {excess}"),
                )
            });
        }
        let (core, is_certain) = (flood.cells().to_vec(), store.is_true(exists));
        let mut exits = flood
            .with_neighbours()
            .filter(|&cell| cell != clue && store.truth(self.unshaded(cell)).is_none())
            .collect_vec();
        exits.sort_unstable();
        exits.dedup();
        if size == Some(core.len()) {
            let closed = exits.iter().filter(|_| is_certain).map(|&exit| !self.unshaded(exit));
            let reason = |_: &Store| {
                let text = format!("the unshaded area of {origin} has all its cells");
                Reason::new(core.iter().map(|&cell| self.unshaded(cell)), text)
            };
            return store.infer_all(closed, &SIZE, reason).map(drop);
        }
        if let Some(size) = size {
            if let ([exit], true) = (&exits[..], is_certain) {
                return store.infer(self.unshaded(*exit), &ONE_EXIT, |store| {
                    self.reason(
                        flood,
                        store,
                        format!(
                            "the unshaded area of {origin} must grow, and has only one way out"
                        ),
                    )
                });
            }
            flood.restart();
            flood.spread_until(size - core.len(), |_, cell, found| {
                (found <= size).then(|| {
                    !store.is_false(self.unshaded(cell)) && !self.is_other_clue(index, cell)
                })
            });
            store.spend(10 * flood.cells().len());
            if flood.cells().len() < size {
                return store.infer(!exists, &REACH, |store| {
                    let room = words::count(flood.cells().len(), "cells");
                    self.reason(
                        flood,
                        store,
                        format!("left unshaded, {origin} has room for only {room}"),
                    )
                });
            }
            if flood.cells().len() == size && is_certain {
                let all = flood.cells().iter().map(|&cell| self.unshaded(cell));
                let reason = |store: &Store| {
                    self.reason(flood, store, format!("the unshaded area of {origin} can reach just {size} cells, and needs them all"))
                };
                return store.infer_all(all, &REACH, reason).map(drop);
            }
        }
        for exit in exits.into_iter().filter(|_| is_certain) {
            let is_joining =
                |next: Cell| store.is_true(self.unshaded(next)) && !core.contains(&next);
            let may_matter =
                self.at[exit].is_some() || self.at.shape().neighbours(exit).any(is_joining);
            if may_matter && !self.fits(index, core.iter().copied().chain([exit]), flood, store) {
                store.infer(!self.unshaded(exit), &NO_GROWTH, |store| {
                    let excess = self.excess(index, flood);
                    self.reason(
                        flood,
                        store,
                        format!("left unshaded, {exit} would give {origin} an area {excess}"),
                    )
                })?;
            }
        }
        Ok(())
    }

    fn shade_unreached(&self, flood: &mut Flood, store: &mut Store) -> Deduced {
        let mut is_reached = Grid::filled(self.at.shape(), false);
        for (index, area) in self.areas.iter().enumerate() {
            flood.start(area.clue);
            flood.spread(area.size.map_or(usize::MAX, |size| size.saturating_sub(1)), |_, cell| {
                !store.is_false(self.unshaded(cell)) && !self.is_other_clue(index, cell)
            });
            flood.cells().iter().for_each(|&cell| is_reached[cell] = true);
            store.spend(10 * flood.cells().len());
        }
        let unreached = is_reached.iter().filter(|&(_, &is_reached)| !is_reached);
        let reason = |_: &Store| Reason::everything("no island can reach that far".into());
        store.infer_all(unreached.map(|(cell, _)| !self.unshaded(cell)), &REACH, reason).map(drop)
    }
}
