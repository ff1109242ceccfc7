//! The rules that look no further than one group and its neighbours.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Deduced;

use super::state::{State, Ways, select};
use super::{BETWEEN_ISLANDS, COMPLETE_ISLAND, ISLAND_EXIT, NO_POOL, NurikabeDeducer, OVERFILL};

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// Refuses land that would join two clues.
    pub(super) fn keep_clues_apart(&mut self, cell: usize) -> Deduced {
        if !self.state.has_two_shores(cell) && self.state.island(cell).is_none() {
            return Ok(());
        }
        let roots = self.state.land_beside(cell).chain([cell]);
        match roots.filter_map(|root| self.state.island(root)).next_tuple() {
            None => Ok(()),
            Some((first, second)) => self.refute(BETWEEN_ISLANDS, |pencil| {
                (
                    format!("{} joins {}", pencil.name(first), pencil.name(second)),
                    pencil.places([cell]),
                )
            }),
        }
    }

    /// Walls land that has grown, if it is a complete island. Otherwise it goes to the next rules.
    pub(super) fn complete_island(&mut self, cell: usize) -> Deduced {
        let root = self.state.groups.find(cell);
        let size = self.state.groups.size(root);
        let most = self
            .state
            .island(root)
            .map_or(usize::MAX, |island| self.puzzle.islands[island].max_size);
        if size > most {
            return self
                .refute(OVERFILL, |pencil| pencil.about(root, &format!("has {size} cells")));
        }
        if size < most {
            self.queues.unfinished_land.push(root);
            return Ok(());
        }
        self.along_shore(root, |pencil, next| {
            pencil.conclude(next, State::Sea, COMPLETE_ISLAND, |pencil| {
                pencil.about(root, "is complete")
            })
        })
    }

    pub(super) fn forbid_bridges(&mut self, cell: usize) -> Deduced {
        let root = self.state.groups.find(cell);
        self.queues.narrow_land.push_back(root);
        // A cell that touches no other land can join nothing.
        self.along_shore(root, |pencil, next| {
            if pencil.state.has_two_shores(next) { pencil.forbid_bridge(next) } else { Ok(()) }
        })
    }

    /// Visits the open cells beside a group of land. `visit` must not add land.
    #[inline]
    fn along_shore(
        &mut self,
        root: usize,
        mut visit: impl FnMut(&mut Self, usize) -> Deduced,
    ) -> Deduced {
        let mut member = root;
        for _ in 0..self.state.groups.size(root) {
            self.stats.work += 4;
            self.state.open_neighbours(member).try_for_each(|next| visit(self, next))?;
            member = self.state.groups.next(member);
        }
        Ok(())
    }

    /// A cell is sea if as land it would join two clues, or give one too many cells.
    fn forbid_bridge(&mut self, cell: usize) -> Deduced {
        let roots = self.state.land_beside(cell);
        let mut islands = roots.clone().filter_map(|root| self.state.island(root));
        let size = 1 + roots.clone().map(|root| self.state.groups.size(root)).sum::<usize>();
        let evidence =
            |pencil: &Self| pencil.places(roots.flat_map(|root| pencil.state.groups.members(root)));
        match (islands.next(), islands.next()) {
            (Some(first), Some(second)) => {
                self.conclude(cell, State::Sea, BETWEEN_ISLANDS, |pencil| {
                    (
                        format!(
                            "{} and {} must not touch",
                            pencil.name(first),
                            pencil.name(second)
                        ),
                        evidence(pencil),
                    )
                })
            }
            (Some(island), None) if size > self.puzzle.islands[island].max_size => {
                self.conclude(cell, State::Sea, OVERFILL, |pencil| {
                    (
                        format!(
                            "land at {} would make {} too large, at {size} cells",
                            pencil.state.place(cell),
                            pencil.name(island)
                        ),
                        evidence(pencil),
                    )
                })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn no_pool(&mut self, cell: usize) -> Deduced {
        let blocks = self.state.blocks(cell);
        let seas = |others: [usize; 3]| {
            others.iter().map(|&other| u8::from(self.state.state[other] == State::Sea)).sum::<u8>()
        };
        for others in select([0, 1, 2, 3], |block| seas(blocks[block]) >= 2).map(|at| blocks[at]) {
            let mut dry = others.into_iter().filter(|&other| self.state.state[other] != State::Sea);
            let block = |pencil: &Self, predicate: &str| {
                let cells = pencil.places(others.into_iter().chain([cell]));
                (format!("the 2x2 block at {} {predicate}", cells[0]), cells)
            };
            match (dry.next(), dry.next()) {
                (None, _) => return self.refute(NO_POOL, |pencil| block(pencil, "is all sea")),
                (Some(last), None) => self.conclude(last, State::Land, NO_POOL, |pencil| {
                    block(pencil, "has three cells of sea")
                })?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Land that lacks cells or a clue must grow.
    pub(super) fn island_exit(&mut self, cell: usize) -> Deduced {
        let root = self.state.groups.find(cell);
        let must_grow = self.state.island(root).is_none_or(|island| {
            let island = &self.puzzle.islands[island];
            island.sized && self.state.groups.size(root) < island.max_size
        });
        match self.state.ways(root) {
            Ways::None if must_grow => {
                self.refute(ISLAND_EXIT, |pencil| pencil.about(root, "must grow but is shut in"))
            }
            Ways::One(exit) if must_grow => {
                self.conclude(exit, State::Land, ISLAND_EXIT, |pencil| {
                    pencil.about(root, "must grow and has one way out")
                })
            }
            _ => Ok(()),
        }
    }
}
