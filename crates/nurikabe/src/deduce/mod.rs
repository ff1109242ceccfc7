//! Nurikabe by deduction.
//!
//! Deciding a cell queues the few things that it can affect: its group, its neighbours' groups, the
//! islands that could reach it. The queues of simple rules are emptied before a harder rule runs,
//! and no rule looks at more of the board than the thing that it was queued for.

mod completions;
mod duties;
mod local;
mod neighbourhood;
mod pool_total;
mod premises;
mod reach;
mod ring;
mod scarce_sea;
mod sea;
mod state;

use std::collections::VecDeque;

use pencilsat_puzzle::deduction::{
    Agenda, Change, Contradiction, Deduced, Deducer, Level, Mark, Rule, RuleStats, Why,
};
use pencilsat_puzzle::{Cell, SHADED, UNSHADED, Value};

use crate::board::{Island, Nurikabe};
use reach::Reach;
use state::{BoardState, State, Undo, Ways, select};

const COMPLETE_ISLAND: usize = 0;
const BETWEEN_ISLANDS: usize = 1;
const OVERFILL: usize = 2;
const NO_POOL: usize = 3;
const ISLAND_EXIT: usize = 4;
const UNREACHABLE: usize = 5;
const SEA_EXIT: usize = 6;
const SEA_CUT: usize = 7;
const SEA_TOTAL: usize = 8;
const COMPLETIONS: usize = 9;
const ONLY_ISLAND: usize = 10;
const SEA_REACH: usize = 11;
const POOL_TOTAL: usize = 12;

const RULES: &[Rule] = &[
    Rule { name: "complete-island", level: Level::Basic },
    Rule { name: "between-islands", level: Level::Basic },
    Rule { name: "overfill", level: Level::Basic },
    Rule { name: "no-pool", level: Level::Basic },
    Rule { name: "island-exit", level: Level::Basic },
    Rule { name: "unreachable", level: Level::Basic },
    Rule { name: "sea-exit", level: Level::Intermediate },
    Rule { name: "sea-cut", level: Level::Intermediate },
    Rule { name: "sea-total", level: Level::Intermediate },
    Rule { name: "completions", level: Level::Advanced },
    Rule { name: "only-island", level: Level::Advanced },
    Rule { name: "sea-reach", level: Level::Advanced },
    Rule { name: "pool-total", level: Level::Advanced },
];

/// A board with its pencil marks. With `TRACE` off, no code for explanations is compiled in.
pub struct NurikabeDeducer<'a, const TRACE: bool> {
    puzzle: &'a Nurikabe,
    /// Whether no clue is `?`, so that the sea's size is known.
    exact: bool,
    is_land_scarce: bool,
    state: BoardState,
    reach: Reach,
    queues: Queues,
    scratch: Scratch,
    /// Whether the clues alone contradict each other.
    doomed: bool,
    stats: RuleStats,
}

/// Cells to look at, each standing for itself or for its group.
struct Queues {
    grown_land: Agenda,
    unfinished_land: Agenda,
    new_sea: VecDeque<usize>,
    narrow_land: VecDeque<usize>,
    narrow_sea: VecDeque<usize>,
    /// Open cells that might split the sea.
    cuts: Agenda,
    /// Open cells that were walled off from all sea.
    pockets: VecDeque<usize>,
    /// Whether the sea is scarce, and a cell has been decided since its reach was measured.
    sea_reach: bool,
    /// Whether land is scarce, and some has been placed since the blocks without it were counted.
    pool_total: bool,
}

/// Working space for searches, which is never cleared: a stamp counts only if it is recent.
#[derive(Default)]
struct Scratch {
    stamps: Vec<u32>,
    latest: u32,
    cells: Vec<usize>,
    /// Numbers for the cells of one island's reach.
    numbers: Vec<u32>,
    /// Groups of land, each with the distance at which it will be entered.
    pending: Vec<(usize, usize)>,
    neighbourhood: neighbourhood::Neighbourhood,
    completions: Vec<u64>,
}

impl Scratch {
    /// The first of `count` stamps that no cell has yet.
    fn fresh_stamps(&mut self, count: u32) -> u32 {
        if self.latest > u32::MAX - count {
            self.stamps.fill(0);
            self.latest = 0;
        }
        self.latest += count;
        self.latest - count + 1
    }
}

impl<'a, const TRACE: bool> NurikabeDeducer<'a, TRACE> {
    pub fn new(puzzle: &'a Nurikabe) -> Self {
        let state = BoardState::new(puzzle.shape());
        let len = state.state.len();
        let queue = || VecDeque::with_capacity(32);
        let mut pencil = NurikabeDeducer {
            puzzle,
            exact: puzzle.is_exact(),
            is_land_scarce: puzzle.land_is_scarce(),
            state,
            reach: Reach::new(len, puzzle.islands.len()),
            queues: Queues {
                grown_land: Agenda::empty(len),
                unfinished_land: Agenda::empty(len),
                new_sea: queue(),
                narrow_land: queue(),
                narrow_sea: queue(),
                cuts: Agenda::empty(len),
                pockets: VecDeque::new(),
                sea_reach: false,
                pool_total: false,
            },
            scratch: Scratch {
                stamps: vec![0; len],
                numbers: vec![0; len],
                cells: Vec::with_capacity(64),
                ..Scratch::default()
            },
            doomed: false,
            stats: RuleStats::new(RULES, TRACE),
        };
        for (index, island) in puzzle.islands.iter().enumerate() {
            let cell = pencil.state.index(island.clue);
            pencil.state.put_clue(cell, index);
            pencil.doomed = pencil.doomed || pencil.set(cell, State::Land).is_err();
        }
        pencil
    }

    /// Decides `cell`, if it is still open, on the authority of `rule`.
    #[inline]
    fn conclude(
        &mut self,
        cell: usize,
        state: State,
        rule: usize,
        why: impl FnOnce(&Self) -> Why,
    ) -> Deduced {
        if self.state.state[cell] != State::Open {
            return Ok(());
        }
        self.stats.count(rule);
        if TRACE && self.stats.tracing {
            let value = if state == State::Sea { SHADED } else { UNSHADED };
            self.record(rule, why(self), Some(Change::to(self.state.slot(cell), value)));
        }
        self.set(cell, state)
    }

    fn refute<T>(&mut self, rule: usize, why: impl FnOnce(&Self) -> Why) -> Deduced<T> {
        if TRACE && self.stats.tracing {
            self.record(rule, why(self), None);
        }
        Err(Contradiction)
    }

    fn set(&mut self, cell: usize, state: State) -> Deduced {
        self.stats.work += 24;
        self.queues.sea_reach = self.puzzle.sea_is_scarce();
        if state == State::Land {
            self.queues.pool_total = self.is_land_scarce;
            self.keep_clues_apart(cell)?;
            self.keep_sea_whole(cell)?;
        }
        let Queues { grown_land, new_sea, narrow_land, narrow_sea, cuts, .. } = &mut self.queues;
        self.reach.disturb(cell, state == State::Land);
        if state == State::Land {
            let group = self.state.set(cell, state, |sea| narrow_sea.push_back(sea));
            self.state.extend_walls(cell, |near| cuts.push(near));
            grown_land.push(group);
            if self.reach.has_claims() {
                self.state.open_neighbours(cell).for_each(|next| self.reach.disturb(next, false));
            }
        } else {
            let group = self.state.set(cell, state, |land| narrow_land.push_back(land));
            new_sea.push_back(cell);
            if self.state.ways(group) != Ways::Several {
                narrow_sea.push_back(group);
            }
            for next in select(self.state.neighbours(cell), |next| self.state.is_strait(next)) {
                cuts.push(next);
            }
        }
        Ok(())
    }

    /// Applies the simplest rule that has something queued. Returns false if none has.
    #[inline]
    fn step(&mut self, level: Level) -> Deduced<bool> {
        self.stats.work += 4;
        if let Some(cell) = self.queues.grown_land.pop() {
            self.complete_island(cell)?;
        } else if let Some(cell) = self.queues.unfinished_land.pop() {
            self.forbid_bridges(cell)?;
        } else if let Some(cell) = self.queues.new_sea.pop_front() {
            self.no_pool(cell)?;
        } else if let Some(cell) = self.queues.narrow_land.pop_front() {
            self.island_exit(cell)?;
        } else if !self.stats.counting && level > Level::Basic && self.sea_step()? {
            // Nobody asks which rule did it, so the cheap ones go before the searches.
        } else if level == Level::Basic
            && let Some(cell) = self.queues.narrow_sea.pop_front()
        {
            self.sea_exit(cell, false)?;
        } else if !self.stats.counting && level >= Level::Advanced && self.sea_reach()? {
        } else if self.reach.is_unfinished() {
            self.survey_next_island()?;
        } else if let Some(island) = self.reach.stale.pop() {
            self.shrink_reach(island)?;
        } else if level == Level::Basic {
            return Ok(false);
        } else if self.sea_step()? {
        } else if level < Level::Advanced {
            return Ok(false);
        } else if let Some(island) = self.reach.unstudied.pop() {
            self.study(island)?;
        } else {
            self.pool_total()?;
            return self.sea_reach();
        }
        Ok(true)
    }

    #[inline]
    fn sea_step(&mut self) -> Deduced<bool> {
        if let Some(cell) = self.queues.narrow_sea.pop_front() {
            self.sea_exit(cell, true)?;
        } else if let Some(cell) = self.queues.cuts.pop() {
            self.sea_cut(cell)?;
        } else if let Some(cell) = self.queues.pockets.pop_front() {
            self.fill_pocket(cell)?;
        } else {
            return self.sea_total();
        }
        Ok(true)
    }

    /// The root of an island's core, which is its clue and the land joined to that, and how many
    /// more cells the island may take.
    #[inline]
    fn core(&self, island: usize) -> (usize, usize) {
        let island = &self.puzzle.islands[island];
        let root = self.state.groups.find(self.state.index(island.clue));
        (root, island.max_size.saturating_sub(self.state.groups.size(root)))
    }

    /// An island in words, such as "the 4 at r1c2".
    fn name(&self, island: usize) -> String {
        let Island { clue, sized, max_size } = self.puzzle.islands[island];
        if sized { format!("the {max_size} at {clue}") } else { format!("the ? at {clue}") }
    }

    fn places(&self, cells: impl IntoIterator<Item = usize>) -> Vec<Cell> {
        let mut places: Vec<Cell> = cells.into_iter().map(|cell| self.state.place(cell)).collect();
        places.sort_unstable();
        places
    }

    /// A statement about the group that holds `cell`.
    fn about(&self, cell: usize, predicate: &str) -> Why {
        let cells = self.places(self.state.groups.members(cell));
        let subject = match self.state.island(self.state.groups.find(cell)) {
            Some(island) => self.name(island),
            None if self.state.state[cell] == State::Sea => format!("the sea at {}", cells[0]),
            None => format!("the land at {}, which has no clue yet,", cells[0]),
        };
        (format!("{subject} {predicate}"), cells)
    }
}

impl<const TRACE: bool> Deducer for NurikabeDeducer<'_, TRACE> {
    fn stats(&mut self) -> &mut RuleStats {
        &mut self.stats
    }

    fn propagate(&mut self, level: Level, until: u64) -> Deduced<bool> {
        if self.doomed {
            return Err(Contradiction);
        }
        while self.stats.work < until {
            if !self.step(level)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn assign(&mut self, slot: usize, value: Value) -> Deduced {
        self.set(self.state.of_slot(slot), if value == SHADED { State::Sea } else { State::Land })
    }

    fn exclude(&mut self, slot: usize, value: Value) -> Deduced {
        self.assign(slot, if value == SHADED { UNSHADED } else { SHADED })
    }

    fn value(&self, slot: usize) -> Option<Value> {
        let state = self.state.state[self.state.of_slot(slot)];
        (state != State::Open).then_some(if state == State::Sea { SHADED } else { UNSHADED })
    }

    fn candidates(&self, slot: usize, out: &mut Vec<Value>) {
        match self.value(slot) {
            Some(value) => out.push(value),
            None => out.extend([SHADED, UNSHADED]),
        }
    }

    fn mark(&mut self) -> Mark {
        Mark { changes: self.state.trail.len(), memory: 0 }
    }

    fn undo(&mut self, Mark { changes: length, .. }: Mark) {
        while self.state.trail.len() > length {
            match self.state.trail.pop() {
                Some(Undo::Reach(island, size)) => {
                    self.reach.restore(island as usize, size as usize)
                }
                Some(undo) => self.state.undo(undo),
                None => {}
            }
        }
        let Queues {
            grown_land,
            unfinished_land,
            new_sea,
            narrow_land,
            narrow_sea,
            cuts,
            pockets,
            sea_reach,
            pool_total,
        } = &mut self.queues;
        (*sea_reach, *pool_total) = (false, false);
        [new_sea, narrow_land, narrow_sea, pockets].into_iter().for_each(VecDeque::clear);
        [grown_land, unfinished_land, cuts, &mut self.reach.stale, &mut self.reach.unstudied]
            .into_iter()
            .for_each(Agenda::clear);
    }

    fn changed(&self, Mark { changes: length, .. }: Mark, out: &mut Vec<usize>) {
        out.extend(self.state.trail[length..].iter().filter_map(|undo| match *undo {
            Undo::Cell(cell) => Some(self.state.slot(cell as usize)),
            _ => None,
        }));
    }

    fn nearby(&self, slot: usize, out: &mut Vec<usize>) {
        let around = self.state.around(self.state.of_slot(slot));
        let open = select(around, |cell| self.state.state[cell] == State::Open);
        out.extend(open.map(|cell| self.state.slot(cell)));
    }
}
