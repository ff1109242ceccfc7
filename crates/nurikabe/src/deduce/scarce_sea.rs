//! On a board that is nearly all land, the sea is like an island: it has few cells to spare, and
//! what it cannot reach with them is land.

use pencilsat_puzzle::deduction::Deduced;

use super::chart::State;
use super::{Pencil, SEA_REACH};

impl<const TRACE: bool> Pencil<'_, TRACE> {
    /// Measures the reach of each part of the sea, if that is due. Returns whether it decided a cell.
    #[inline]
    pub(super) fn sea_reach(&mut self) -> Deduced<bool> {
        if !std::mem::take(&mut self.queues.sea_reach) || self.chart.sea == 0 {
            return Ok(false);
        }
        let is_part = |&cell: &usize| {
            self.chart.state[cell] == State::Sea && self.chart.groups.find(cell) == cell
        };
        let (parts, before): (Vec<usize>, _) =
            ((0..self.chart.state.len()).filter(is_part).collect(), self.chart.land);
        for part in parts {
            self.limit_sea(part)?;
        }
        Ok(self.chart.land > before)
    }

    fn limit_sea(&mut self, part: usize) -> Deduced {
        let (spare, reached) =
            (self.puzzle.max_sea().saturating_sub(self.chart.sea), self.scratch.fresh_stamps(1));
        let (chart, stamps, cells) =
            (&self.chart, &mut self.scratch.stamps, &mut self.scratch.cells);
        cells.clear();
        cells.push(part);
        stamps[part] = reached;
        let mut start = 0;
        for cost in 0..=spare {
            // Known sea is crossed for free, so it belongs to the layer that touches it.
            for kind in [State::Sea, State::Open].into_iter().take(if cost < spare { 2 } else { 1 })
            {
                let (mut done, end) = (start, cells.len());
                while done < if kind == State::Sea { cells.len() } else { end } {
                    for next in chart.neighbours(cells[done]) {
                        if chart.state[next] == kind
                            && std::mem::replace(&mut stamps[next], reached) != reached
                        {
                            cells.push(next);
                        }
                    }
                    done += 1;
                }
                if kind == State::Open {
                    start = end;
                }
            }
        }
        self.ledger.work += (8 * cells.len() + chart.state.len()) as u64;

        let beyond: Vec<usize> = (0..stamps.len())
            .filter(|&cell| {
                stamps[cell] != reached && matches!(chart.state[cell], State::Open | State::Sea)
            })
            .collect();
        let why = |pencil: &Self, end: &str| {
            pencil.about(part, &format!("can grow by {spare} at most{end}"))
        };
        if beyond.iter().any(|&cell| chart.state[cell] == State::Sea) {
            return self.refute(SEA_REACH, |pencil| why(pencil, ", and cannot join the rest"));
        }
        beyond.into_iter().try_for_each(|cell| {
            self.conclude(cell, State::Land, SEA_REACH, |pencil| why(pencil, ""))
        })
    }
}
