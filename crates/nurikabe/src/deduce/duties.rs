//! What only one island can do, that island must do.
//!
//! A duty is a set of cells of which the island must hold one: a piece of land that no other island
//! can reach, or the open cells of a 2x2 block that no other can keep from being a pool. The way
//! there uses up cells, so less of the board stays in reach, and the way may have a bottleneck.

use pencilsat_puzzle::deduction::{Deduced, Why};

use super::neighbourhood::{FAR, Neighbourhood, OUTSIDE};
use super::state::State;
use super::{NurikabeDeducer, ONLY_ISLAND};

/// Each duty costs three searches, so only the farthest few, which bind the most, are followed up.
const DUTIES_FOLLOWED: usize = 2;

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    pub(super) fn follow_duties(
        &mut self,
        island: usize,
        area: &mut Neighbourhood,
        spare: usize,
    ) -> Deduced {
        if area.duties.is_empty() {
            return Ok(());
        }
        // Costs count open cells only; the land that the island owes is paid for in advance.
        let budget = spare as i64 - area.owed as i64;
        let [mut from_core, mut from_duty, mut total] = std::mem::take(&mut area.costs);
        from_core.clear();
        from_core.extend(area.touches_core.iter().map(|&touches| if touches { 1 } else { FAR }));
        area.relax(&mut from_core);
        let distance = |duty: &[u32; 4]| {
            duty.iter()
                .filter_map(|&cell| from_core.get(cell as usize))
                .min()
                .map_or(FAR, |&cost| cost)
        };
        area.duties.sort_unstable_by_key(|duty| std::cmp::Reverse(distance(duty)));

        let (mut result, before) = (Ok(()), self.state.trail.len());
        for index in 0..area.duties.len().min(DUTIES_FOLLOWED) {
            let duty = area.duties[index];
            self.stats.work += 24 * area.cells.len() as u64;
            from_duty.clear();
            from_duty.resize(area.cells.len(), FAR);
            for cell in duty.into_iter().filter(|&cell| cell != OUTSIDE) {
                from_duty[cell as usize] = area.price(cell as usize);
            }
            area.relax(&mut from_duty);
            total.clear();
            total.extend(
                (0..area.cells.len())
                    .map(|cell| from_core[cell] + from_duty[cell] - area.price(cell)),
            );

            let target = area.cells[duty[0] as usize];
            let why = |pencil: &Self, predicate: &str| {
                pencil.duty(
                    island,
                    target,
                    duty[1..] == [OUTSIDE; 3] && area.is_land[duty[0] as usize],
                    predicate,
                )
            };
            let length = distance(&duty);
            if i64::from(length) > budget {
                result =
                    self.refute(ONLY_ISLAND, |pencil| why(pencil, "and it is too small for that"));
                break;
            }
            // Every way there has an open cell at each distance from the core.
            let mut layers = vec![(0, 0); length as usize + 1];
            for cell in (0..area.cells.len())
                .filter(|&cell| !area.is_land[cell] && i64::from(total[cell]) <= budget)
            {
                if let Some(layer) = layers.get_mut(from_core[cell] as usize) {
                    *layer = (layer.0 + 1, area.cells[cell]);
                }
            }
            // A cell off the way costs its distance from the way, or from the core.
            for cell in (0..area.cells.len()).filter(|&cell| area.touches_core[cell]) {
                total[cell] = total[cell].min(length + 1);
            }
            let why_land = |pencil: &Self| why(pencil, "and every way there passes a bottleneck");
            let why_sea = |pencil: &Self| why(pencil, "which leaves it no cells to go elsewhere");
            let (stamp, mut queue) = (area.stamp, std::mem::take(&mut area.queue));
            area.relax_with(&mut total, &mut queue);
            let keep = |pencil: &Self, cell: usize| {
                pencil.scratch.stamps[cell] != stamp
                    || i64::from(total[pencil.scratch.numbers[cell] as usize]) <= budget
            };
            result = self.keep_claims(island, keep, ONLY_ISLAND, why_sea).and_then(|()| {
                let mut bottlenecks = layers.iter().filter(|&&(width, _)| width == 1);
                bottlenecks.try_for_each(|&(_, cell)| {
                    self.conclude(cell, State::Land, ONLY_ISLAND, why_land)
                })
            });
            area.queue = queue;
            if result.is_err() || self.state.trail.len() > before {
                break;
            }
        }
        area.costs = [from_core, from_duty, total];
        result
    }

    fn duty(&self, island: usize, target: usize, is_land: bool, predicate: &str) -> Why {
        let (name, place) = (self.name(island), self.state.place(target));
        let task = if is_land {
            format!("reach the land at {place}")
        } else {
            format!("prevent a pool that takes in {place}")
        };
        (
            format!("only {name} can {task}, {predicate}"),
            vec![self.puzzle.islands[island].clue, place],
        )
    }
}
