//! On a board that is nearly all land, the sea is like an island: it has few cells to spare, and
//! what it cannot reach with them is land.

use pencilsat_puzzle::deduction::Deduced;

use super::state::State;
use super::{NurikabeDeducer, SEA_REACH};

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// Measures the reach of each part of the sea, if that is due. Returns whether it decided a cell.
    #[inline]
    pub(super) fn sea_reach(&mut self) -> Deduced<bool> {
        if !std::mem::take(&mut self.queues.sea_reach) || self.state.sea == 0 {
            return Ok(false);
        }
        let is_part = |&cell: &usize| {
            self.state.state[cell] == State::Sea && self.state.groups.find(cell) == cell
        };
        let (parts, before): (Vec<usize>, _) =
            ((0..self.state.state.len()).filter(is_part).collect(), self.state.land);
        for part in parts {
            self.limit_sea(part)?;
        }
        Ok(self.state.land > before)
    }

    fn limit_sea(&mut self, part: usize) -> Deduced {
        let (spare, reached) =
            (self.puzzle.max_sea().saturating_sub(self.state.sea), self.scratch.fresh_stamps(1));
        let (state, stamps, cells) =
            (&self.state, &mut self.scratch.stamps, &mut self.scratch.cells);
        // Known sea is crossed for free, so it joins the layer that touches it.
        let enter_sea = |cell: usize, stamps: &mut [u32], cells: &mut Vec<usize>| {
            for member in state.groups.members(cell) {
                stamps[member] = reached;
                cells.push(member);
            }
        };
        cells.clear();
        enter_sea(part, stamps, cells);
        let mut done = 0;
        for _ in 0..spare {
            for position in std::mem::replace(&mut done, cells.len())..cells.len() {
                for next in state.neighbours(cells[position]) {
                    if state.state[next] != State::Open || stamps[next] == reached {
                        continue;
                    }
                    stamps[next] = reached;
                    cells.push(next);
                    for beyond in state.neighbours(next) {
                        if state.state[beyond] == State::Sea && stamps[beyond] != reached {
                            enter_sea(beyond, stamps, cells);
                        }
                    }
                }
            }
        }
        self.stats.work += (8 * cells.len() + state.state.len()) as u64;

        let beyond: Vec<usize> = (0..stamps.len())
            .filter(|&cell| {
                stamps[cell] != reached && matches!(state.state[cell], State::Open | State::Sea)
            })
            .collect();
        let why = |pencil: &Self, end: &str| {
            pencil.about(part, &format!("can grow by {spare} at most{end}"))
        };
        if beyond.iter().any(|&cell| state.state[cell] == State::Sea) {
            return self.refute(SEA_REACH, |pencil| why(pencil, ", and cannot join the rest"));
        }
        beyond.into_iter().try_for_each(|cell| {
            self.conclude(cell, State::Land, SEA_REACH, |pencil| why(pencil, ""))
        })
    }
}
