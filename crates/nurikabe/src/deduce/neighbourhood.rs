//! One island's surroundings, on which the advanced rules work.

use std::hint::select_unpredictable;

use pencilsat_puzzle::deduction::Deduced;

use super::NurikabeDeducer;
use super::state::{State, select};

/// The cost of a cell that cannot be reached.
pub const FAR: u32 = u32::MAX / 4;
/// The number of a cell that is not in the neighbourhood.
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
    pub owed: usize,
    /// The stamp of the cells that have numbers.
    pub stamp: u32,
    pub costs: [Vec<u32>; 3],
    pub queue: Vec<u32>,
}

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// Applies the advanced rules to one island.
    pub(super) fn study(&mut self, island: usize) -> Deduced {
        let (core, spare) = self.core(island);
        if spare == 0 {
            return Ok(());
        }
        if self.limit_rings(island)? {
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
        let (state, scratch) = (&self.state, &mut self.scratch);
        area.stamp = scratch.fresh_stamps(2);
        let in_core = area.stamp + 1;
        state.groups.members(core).for_each(|cell| scratch.stamps[cell] = in_core);
        area.cells.clear();
        for cell in self.reach.of(island) {
            if scratch.stamps[cell] != in_core {
                (scratch.stamps[cell], scratch.numbers[cell]) =
                    (area.stamp, area.cells.len() as u32);
                area.cells.push(cell);
            }
        }
        self.stats.work += 16 + 8 * area.cells.len() as u64;

        let number = |cell: usize| {
            if scratch.stamps[cell] == area.stamp { scratch.numbers[cell] } else { OUTSIDE }
        };
        area.links.clear();
        area.is_land.clear();
        area.touches_core.clear();
        area.duties.clear();
        area.owed = 0;
        for &cell in &area.cells {
            let (neighbours, is_land) = (state.neighbours(cell), state.state[cell] == State::Land);
            area.links.push([
                number(neighbours[0]),
                number(neighbours[1]),
                number(neighbours[2]),
                number(neighbours[3]),
            ]);
            area.is_land.push(is_land);
            area.touches_core.push(neighbours.map(|next| scratch.stamps[next]).contains(&in_core));
            if !self.reach.is_only(island, cell) {
                continue;
            }
            if is_land {
                if state.groups.find(cell) == cell {
                    area.duties.push([number(cell), OUTSIDE, OUTSIDE, OUTSIDE]);
                    area.owed += state.groups.size(cell);
                }
                continue;
            }
            // A block is listed by its first open cell.
            let relies = |other: usize| {
                let is_own = (other > cell) & self.reach.is_only(island, other);
                (state.state[other] == State::Sea) | ((state.state[other] == State::Open) & is_own)
            };
            let blocks = state.blocks(cell);
            let is_duty =
                |at: usize| blocks[at].iter().fold(true, |all, &other| all & relies(other));
            for [a, b, c] in select([0, 1, 2, 3], is_duty).map(|at| blocks[at]) {
                area.duties.push([cell, a, b, c].map(number));
            }
        }
    }
}

impl Neighbourhood {
    pub fn price(&self, cell: usize) -> u32 {
        u32::from(!self.is_land[cell])
    }

    pub fn relax(&mut self, costs: &mut [u32]) {
        let mut queue = std::mem::take(&mut self.queue);
        self.relax_with(costs, &mut queue);
        self.queue = queue;
    }

    /// Lowers each cost to that of a neighbour plus the cell's own price, until none can be lowered.
    pub fn relax_with(&self, costs: &mut [u32], queue: &mut Vec<u32>) {
        // Each cell is written to the queue, but stays there only if it is due, so that no branch has to guess.
        let (mut done, mut end) = (0, 0);
        queue.resize(queue.len().max(costs.len()), 0);
        for (cell, &cost) in (0..).zip(&*costs) {
            queue[end] = cell;
            end += usize::from(cost < FAR);
        }
        while done < end {
            if queue.len() < end + 4 {
                queue.resize(2 * end + 4, 0);
            }
            let (cell, so_far) = (queue[done], costs[queue[done] as usize]);
            done += 1;
            for next in self.links[cell as usize] {
                let next = select_unpredictable(next == OUTSIDE, cell, next);
                let (cost, known) = (so_far + self.price(next as usize), &mut costs[next as usize]);
                queue[end] = next;
                end += usize::from(cost < *known);
                *known = cost.min(*known);
            }
        }
    }
}
