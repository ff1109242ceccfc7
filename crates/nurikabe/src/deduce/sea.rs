//! The rules that keep the sea in one piece.
//!
//! The board is planar, so a cell cuts the open water in two exactly when it touches one wall on
//! two sides, where a wall is land and border joined at edges or corners. That needs a look at
//! eight neighbours, not a search of the board.

use pencilsat_puzzle::deduction::Deduced;

use super::state::{State, Ways};
use super::{NurikabeDeducer, SEA_CUT, SEA_EXIT, SEA_TOTAL};

/// A search for sea gives up after this many open cells.
const LARGEST_POCKET: usize = 128;

/// What land in one cell would do to the water around it.
#[derive(Default)]
struct Cut {
    /// Two sea cells that it would part.
    parted: Option<[usize; 2]>,
    /// Its neighbours that it would wall off from all sea.
    dry: [Option<usize>; 4],
}

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// A part of the sea must go on if there is more sea. The easy level only notices when it cannot.
    pub(super) fn sea_exit(&mut self, cell: usize, may_extend: bool) -> Deduced {
        let root = self.state.groups.find(cell);
        let least = if self.exact { self.puzzle.max_sea() } else { self.state.sea };
        match self.state.ways(root) {
            _ if self.state.groups.size(root) >= least => Ok(()),
            Ways::None => {
                self.refute(SEA_EXIT, |pencil| pencil.about(root, "is cut off from the rest"))
            }
            Ways::One(exit) if may_extend => self.conclude(exit, State::Sea, SEA_EXIT, |pencil| {
                pencil.about(root, "has one way to the rest")
            }),
            _ => Ok(()),
        }
    }

    pub(super) fn sea_cut(&mut self, cell: usize) -> Deduced {
        if self.state.is_strait(cell)
            && let Some(seas) = self.cut(cell).parted
        {
            return self.conclude(cell, State::Sea, SEA_CUT, |pencil| {
                let [a, b, cut] = [seas[0], seas[1], cell].map(|cell| pencil.state.place(cell));
                (format!("the sea at {a} can join the sea at {b} only through {cut}"), vec![a, b])
            });
        }
        Ok(())
    }

    /// Refuses land that would part the sea, and notes the pockets that it closes.
    pub(super) fn keep_sea_whole(&mut self, cell: usize) -> Deduced {
        if !self.state.is_strait(cell) {
            return Ok(());
        }
        let Cut { parted, dry } = self.cut(cell);
        self.queues.pockets.extend(dry.into_iter().flatten());
        let Some(seas) = parted else { return Ok(()) };
        self.refute(SEA_CUT, |pencil| {
            let [a, b] = seas.map(|cell| pencil.state.place(cell));
            (format!("the sea at {a} is cut off from the sea at {b}"), vec![a, b])
        })
    }

    pub(super) fn fill_pocket(&mut self, cell: usize) -> Deduced {
        if self.state.state[cell] != State::Open
            || self.state.sea == 0
            || self.nearest_sea(cell, None) != Some(None)
        {
            return Ok(());
        }
        let pocket = self.scratch.cells.clone();
        let why = |pencil: &Self| {
            (
                format!("the sea cannot get to {}", pencil.state.place(cell)),
                pencil.places(pocket.clone()),
            )
        };
        pocket.iter().try_for_each(|&inside| self.conclude(inside, State::Land, SEA_CUT, why))
    }

    fn cut(&mut self, cell: usize) -> Cut {
        let (ring, ends) = (self.state.around(cell), self.state.wall_ends(cell));
        let (mut walls, mut water, mut len) = ([0; 4], [0; 4], 0);
        for side in (0..8).filter(|side| ends >> side & 1 == 1) {
            (walls[len], water[len]) =
                (self.state.walls.find(ring[side]), ring[((side | 1) + 1) % 8]);
            len += 1;
        }
        self.stats.work += 8;
        let mut cut = Cut::default();
        let Some((from, to)) = (1..len)
            .find_map(|to| Some((walls[..to].iter().position(|&wall| wall == walls[to])?, to)))
        else {
            return cut;
        };
        let mut seas = [None; 2];
        for gap in 0..len {
            match self.nearest_sea(water[gap], Some(cell)) {
                Some(Some(sea)) => seas[usize::from((from..to).contains(&gap))] = Some(sea),
                Some(None) => cut.dry[gap] = Some(water[gap]),
                None => {}
            }
        }
        cut.parted = seas[0].zip(seas[1]).map(Into::into);
        cut
    }

    /// A sea cell that `start` can get to without passing `avoided`, or `Some(None)` if there is
    /// none, which leaves the cells that it can get to in the scratch list.
    fn nearest_sea(&mut self, start: usize, avoided: Option<usize>) -> Option<Option<usize>> {
        if self.state.state[start] == State::Sea {
            return Some(Some(start));
        }
        let seen = self.scratch.fresh_stamps(1);
        let (stamps, cells) = (&mut self.scratch.stamps, &mut self.scratch.cells);
        (stamps[start], stamps[avoided.unwrap_or(start)]) = (seen, seen);
        cells.clear();
        cells.push(start);
        for done in 0..LARGEST_POCKET {
            let Some(&cell) = cells.get(done) else { return Some(None) };
            self.stats.work += 4;
            for next in self.state.neighbours(cell) {
                match self.state.state[next] {
                    State::Sea => return Some(Some(next)),
                    State::Open if std::mem::replace(&mut stamps[next], seen) != seen => {
                        cells.push(next)
                    }
                    _ => {}
                }
            }
        }
        None
    }

    /// Once the sea or the land has all its cells, the rest are of the other kind. Returns whether
    /// that decided any.
    #[inline]
    pub(super) fn sea_total(&mut self) -> Deduced<bool> {
        let (area, most_sea) = (self.puzzle.shape().area(), self.puzzle.max_sea());
        let (kind, known, most, rest) = match self.exact && self.state.land >= self.puzzle.min_land
        {
            _ if self.state.sea >= most_sea => ("sea", self.state.sea, most_sea, State::Land),
            true => ("land", self.state.land, self.puzzle.min_land, State::Sea),
            false => return Ok(false),
        };
        let why = |_: &Self| {
            (
                format!(
                    "by the total of the clues, the {kind} has at most {most} cells, and {known} are known"
                ),
                Vec::new(),
            )
        };
        if known > most {
            return self.refute(SEA_TOTAL, why);
        }
        if self.state.sea + self.state.land == area {
            return Ok(false);
        }
        (0..self.state.state.len())
            .try_for_each(|cell| self.conclude(cell, rest, SEA_TOTAL, why))?;
        Ok(true)
    }
}
