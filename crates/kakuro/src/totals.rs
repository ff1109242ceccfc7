//! Whether the sums can be met at all, if each cell and each end of a run need only stay within its bounds.
//!
//! Think of the digits as a flow. The ground feeds each run across with its total. That flows along the run, and each
//! cell passes its digit on to its run down, which carries it back to the ground. What flows from one cell of a run to the next is
//! bounded by what the different digits on either side can make.
//!
//! Either all of this can be balanced, or some block of cells gets more than it can pass on, or less. That block then adds up
//! to more by the runs of one way than by those of the other.

use itertools::Itertools;
use pencilsat_puzzle::constraints::digit_sets::Digits;
use pencilsat_puzzle::deduction::Why;

use crate::blocks::name_cells;
use crate::board::{Kakuro, Run, Way};

/// On a very large board, the search for a balance gives up after this many steps for each cell.
const MAX_STEPS_PER_CELL: usize = 2_000;

#[derive(Clone, Copy)]
struct Arc {
    /// Where it comes from, and where it goes.
    ends: [usize; 2],
    least: i64,
    most: i64,
    flow: i64,
}

/// Each cell has a vertex in each of its runs, and the ground comes last. The first arcs are the cells' digits.
pub struct Totals<'a> {
    puzzle: &'a Kakuro,
    arcs: Vec<Arc>,
    /// For each vertex, the arcs that may carry more or less.
    around: Vec<Vec<usize>>,
    /// What flows into each vertex, less what flows out.
    excess: Vec<i64>,
    /// The vertices that the latest search has reached, and for each vertex the arc that led to it.
    reached: Vec<usize>,
    entry: Vec<Option<usize>>,
    /// The vertices before this are dealt with.
    next: usize,
    pub steps: usize,
}

fn vertex(cell: usize, way: Way) -> usize {
    2 * cell + way as usize
}

/// The least and the most that different candidates make in these cells.
fn bounds(cells: &[usize], digits: &[Digits]) -> (i64, i64) {
    let usable = cells.iter().fold(Digits::NONE, |all, &cell| all | digits[cell]);
    let (rising, spare) = (usable.iter().map(i64::from), usable.len().saturating_sub(cells.len()));
    (rising.clone().take(cells.len()).sum(), rising.skip(spare).sum())
}

impl<'a> Totals<'a> {
    pub fn new(puzzle: &'a Kakuro) -> Totals<'a> {
        let vertices = 2 * puzzle.places.len() + 1;
        Totals {
            puzzle,
            arcs: Vec::new(),
            around: vec![Vec::new(); vertices],
            excess: vec![0; vertices],
            reached: Vec::new(),
            entry: vec![None; vertices],
            next: 0,
            steps: 0,
        }
    }

    /// Why the sums cannot be met with these candidates, if it finds that they cannot.
    pub fn conflict(&mut self, digits: &[Digits]) -> Option<Why> {
        self.begin(digits).or_else(|| self.balance(usize::MAX))
    }

    /// Builds the arcs. One run may show a conflict by itself.
    pub fn begin(&mut self, digits: &[Digits]) -> Option<Why> {
        for cell in 0..digits.len() {
            let (least, most) = bounds(&[cell], digits);
            let ends = [Way::Across, Way::Down].map(|way| vertex(cell, way));
            self.add(Arc { ends, least, most, flow: least.midpoint(most) });
        }
        let unmet = self.puzzle.runs.iter().find(|run| self.add_run(run, digits).is_none());
        unmet.map(|run| self.unmet(run))
    }

    /// Once no other vertex has too much or too little, neither has the ground.
    pub fn is_done(&self) -> bool {
        self.next + 1 == self.excess.len()
            || self.steps >= MAX_STEPS_PER_CELL * self.puzzle.places.len()
    }

    /// Goes on until it finds a conflict or is done, or until its steps reach `until`.
    pub fn balance(&mut self, until: usize) -> Option<Why> {
        let ground = self.excess.len() - 1;
        while !self.is_done() && self.steps < until {
            let (start, sign) = (self.next, self.excess[self.next].signum());
            if sign == 0 {
                self.next += 1;
                continue;
            }
            match self.search(start, sign) {
                Some(end) => self.shift(start, end, sign),
                None if self.entry[ground].is_none() => return Some(self.argument(sign)),
                // The ground is no block. But the excesses add up to 0, so a later vertex has the opposite fault.
                None => self.next += 1,
            }
        }
        None
    }

    fn add(&mut self, arc: Arc) {
        self.steps += 10;
        self.excess[arc.ends[0]] -= arc.flow;
        self.excess[arc.ends[1]] += arc.flow;
        if arc.least < arc.most {
            arc.ends.iter().for_each(|&end| self.around[end].push(self.arcs.len()));
        }
        self.arcs.push(arc);
    }

    /// Adds an arc for the rest of the run from each cell on, unless one has no value within its bounds.
    fn add_run(&mut self, run: &Run, digits: &[Digits]) -> Option<()> {
        let (cells, mut previous) = (self.puzzle.cells(run), self.excess.len() - 1);
        (cells.len() <= 9).then_some(())?;
        for (before, rest) in (0..cells.len()).map(|index| cells.split_at(index)) {
            let (mut least, mut most) = bounds(rest, digits);
            if let Some(sum) = run.sum.map(|sum| sum as i64) {
                let (low, high) = bounds(before, digits);
                (least, most) = (least.max(sum - high), most.min(sum - low));
            }
            (least <= most).then_some(())?;
            let own = vertex(rest[0], run.way);
            let ends = if run.way == Way::Across { [previous, own] } else { [own, previous] };
            let flow = rest.iter().map(|&cell| self.arcs[cell].flow).sum::<i64>();
            self.add(Arc { ends, least, most, flow: flow.clamp(least, most) });
            previous = own;
        }
        Some(())
    }

    /// How much more `arc` can carry away from `vertex`, or for the sign −1 towards it.
    fn room(&self, arc: usize, vertex: usize, sign: i64) -> i64 {
        let Arc { ends, least, most, flow } = self.arcs[arc];
        if (ends[0] == vertex) == (sign > 0) { most - flow } else { flow - least }
    }

    fn beyond(&self, arc: usize, vertex: usize) -> usize {
        self.arcs[arc].ends.iter().sum::<usize>() - vertex
    }

    /// The nearest vertex that can take some of the excess of `start`, which has this sign.
    fn search(&mut self, start: usize, sign: i64) -> Option<usize> {
        self.reached.drain(..).for_each(|vertex| self.entry[vertex] = None);
        self.reached.push(start);
        self.entry[start] = Some(usize::MAX);
        let mut done = 0;
        while let Some(&vertex) = self.reached.get(done) {
            done += 1;
            self.steps += self.around[vertex].len();
            for &arc in &self.around[vertex] {
                let next = self.beyond(arc, vertex);
                if self.entry[next].is_none() && self.room(arc, vertex, sign) > 0 {
                    self.entry[next] = Some(arc);
                    self.reached.push(next);
                    if self.excess[next] * sign < 0 {
                        return Some(next);
                    }
                }
            }
        }
        None
    }

    /// Moves as much as fits along the path that the search has found.
    fn shift(&mut self, start: usize, end: usize, sign: i64) {
        let step_back = |vertex: usize| {
            let arc = self.entry[vertex].filter(|_| vertex != start)?;
            Some((arc, self.beyond(arc, vertex)))
        };
        let path =
            std::iter::successors(step_back(end), |&(_, from)| step_back(from)).collect_vec();
        let wanted = self.excess[start].abs().min(self.excess[end].abs());
        let rooms = path.iter().map(|&(arc, from)| self.room(arc, from, sign));
        let amount = sign * rooms.fold(wanted, i64::min);
        for (arc, from) in path {
            self.arcs[arc].flow += if self.arcs[arc].ends[0] == from { amount } else { -amount };
        }
        self.excess[start] -= amount;
        self.excess[end] += amount;
    }

    /// Nothing more can leave the vertices that were reached, so each arc around them is at the bound that helps most.
    fn argument(&self, sign: i64) -> Why {
        let (puzzle, first) = (self.puzzle, self.reached[0]);
        let is_inside =
            |&cell: &usize| self.arcs[cell].ends.iter().all(|&end| self.entry[end].is_some());
        let block = self
            .reached
            .iter()
            .map(|vertex| vertex / 2)
            .filter(is_inside)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        if block.is_empty() {
            return self.unmet(&puzzle.runs[puzzle.runs_of[first / 2][first % 2]]);
        }
        let total: i64 = block.iter().map(|&cell| self.arcs[cell].flow).sum();
        let excess = |way: Way| -> i64 {
            let own = self.reached.iter().filter(|&vertex| vertex % 2 == way as usize);
            own.map(|&vertex| self.excess[vertex]).sum()
        };
        let cells = block.into_iter().map(|cell| puzzle.cell(cell)).collect_vec();
        let (across, down) = if sign > 0 { ("least", "most") } else { ("most", "least") };
        let text = format!(
            "the runs across leave at {across} {} for {}, but the runs down leave at {down} {}",
            total + excess(Way::Across),
            name_cells(&cells, "cells"),
            total - excess(Way::Down),
        );
        (text, cells)
    }

    fn unmet(&self, run: &Run) -> Why {
        let cells = self.puzzle.cells(run).iter().map(|&cell| self.puzzle.cell(cell));
        (format!("no different digits make {}", self.puzzle.name(run)), cells.collect())
    }
}
