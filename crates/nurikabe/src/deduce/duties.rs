//! What only one island can do, that island must do.
//!
//! A duty is a set of cells of which the island must hold one: a piece of land that no other island
//! can reach, or the open cells of a 2x2 block that no other can keep from being a pool. The way
//! there uses up cells, so less of the board stays in reach, and the way may have a bottleneck.

use pencilsat_puzzle::deduction::{Deduced, Why};

use super::chart::State;
use super::{ONLY_ISLAND, Pencil};

/// Each duty costs three searches, so only the farthest few, which bind the most, are followed up.
const DUTIES_FOLLOWED: usize = 2;
const FAR: u32 = u32::MAX / 4;
pub const OUTSIDE: u32 = u32::MAX;

/// One island's reach outside its core, as a graph whose cells are numbered from 0.
#[derive(Default)]
pub struct Neighbourhood {
    pub cells: Vec<usize>,
    pub links: Vec<[u32; 4]>,
    pub is_land: Vec<bool>,
    pub touches_core: Vec<bool>,
    /// The cells of each duty. One of land names just one of them.
    pub duties: Vec<[u32; 4]>,
    /// How many cells the duties of land have in all.
    owed: usize,
    /// The stamp of the cells that have numbers.
    pub stamp: u32,
    costs: [Vec<u32>; 3],
    queue: Vec<u32>,
}

impl<const TRACE: bool> Pencil<'_, TRACE> {
    /// Applies the advanced rules to one island.
    pub(super) fn study(&mut self, island: usize) -> Deduced {
        let (core, spare) = self.core(island);
        if spare == 0 {
            return Ok(());
        }
        let mut area = std::mem::take(&mut self.scratch.neighbourhood);
        self.map_neighbourhood(island, core, &mut area);
        let result = match self.list_completions(island, &area, spare) {
            true => self.apply_completions(island, &area),
            false => self.follow_duties(island, &mut area, spare),
        };
        self.scratch.neighbourhood = area;
        result
    }

    fn map_neighbourhood(&mut self, island: usize, core: usize, area: &mut Neighbourhood) {
        let (chart, scratch) = (&self.chart, &mut self.scratch);
        area.stamp = scratch.fresh_stamps(2);
        let in_core = area.stamp + 1;
        chart.groups.members(core).for_each(|cell| scratch.stamps[cell] = in_core);
        area.cells.clear();
        for cell in self.reach.of(island) {
            if scratch.stamps[cell] != in_core {
                (scratch.stamps[cell], scratch.numbers[cell]) =
                    (area.stamp, area.cells.len() as u32);
                area.cells.push(cell);
            }
        }
        self.ledger.work += 16 + 8 * area.cells.len() as u64;

        let number = |cell: usize| {
            if scratch.stamps[cell] == area.stamp { scratch.numbers[cell] } else { OUTSIDE }
        };
        (
            area.links.clear(),
            area.is_land.clear(),
            area.touches_core.clear(),
            area.duties.clear(),
            area.owed = 0,
        );
        for &cell in &area.cells {
            let (neighbours, is_land) = (chart.neighbours(cell), chart.state[cell] == State::Land);
            area.links.push([
                number(neighbours[0]),
                number(neighbours[1]),
                number(neighbours[2]),
                number(neighbours[3]),
            ]);
            area.is_land.push(is_land);
            area.touches_core
                .push(chart.land_neighbours(cell).any(|next| scratch.stamps[next] == in_core));
            if !self.reach.is_only(island, cell) {
                continue;
            }
            if is_land {
                if chart.groups.find(cell) == cell {
                    area.duties.push([number(cell), OUTSIDE, OUTSIDE, OUTSIDE]);
                    area.owed += chart.groups.size(cell);
                }
                continue;
            }
            // A block is listed by its first open cell.
            let relies = |other: usize| match chart.state[other] {
                State::Sea => true,
                State::Open => other > cell && self.reach.is_only(island, other),
                _ => false,
            };
            for [a, b, c] in chart
                .blocks(cell)
                .into_iter()
                .filter(|block| block.iter().all(|&other| relies(other)))
            {
                area.duties.push([cell, a, b, c].map(number));
            }
        }
    }

    fn follow_duties(&mut self, island: usize, area: &mut Neighbourhood, spare: usize) -> Deduced {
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

        let (mut result, before) = (Ok(()), self.chart.trail.len());
        for index in 0..area.duties.len().min(DUTIES_FOLLOWED) {
            let duty = area.duties[index];
            self.ledger.work += 24 * area.cells.len() as u64;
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
            if result.is_err() || self.chart.trail.len() > before {
                break;
            }
        }
        area.costs = [from_core, from_duty, total];
        result
    }

    fn duty(&self, island: usize, target: usize, is_land: bool, predicate: &str) -> Why {
        let (name, place) = (self.name(island), self.chart.place(target));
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

impl Neighbourhood {
    fn price(&self, cell: usize) -> u32 {
        u32::from(!self.is_land[cell])
    }

    fn relax(&mut self, costs: &mut [u32]) {
        let mut queue = std::mem::take(&mut self.queue);
        self.relax_with(costs, &mut queue);
        self.queue = queue;
    }

    /// Lowers each cost to that of a neighbour plus the cell's own price, until none can be lowered.
    fn relax_with(&self, costs: &mut [u32], queue: &mut Vec<u32>) {
        queue.clear();
        queue.extend((0..costs.len() as u32).filter(|&cell| costs[cell as usize] < FAR));
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for next in self.links[cell as usize].into_iter().filter(|&next| next != OUTSIDE) {
                let cost = costs[cell as usize] + self.price(next as usize);
                if cost < costs[next as usize] {
                    costs[next as usize] = cost;
                    queue.push(next);
                }
            }
        }
    }
}
