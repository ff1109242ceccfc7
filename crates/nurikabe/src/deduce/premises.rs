//! The cells that a finding rests on, so that a trial can be told without its side tracks.

use std::collections::BTreeSet;

use itertools::iproduct;
use pencilsat_puzzle::deduction::{Change, Deducer, Finding, Why};
use pencilsat_puzzle::{Cell, Fact, UNSHADED};

use super::{
    BETWEEN_ISLANDS, COMPLETE_ISLAND, ISLAND_EXIT, NO_POOL, NurikabeDeducer, OVERFILL, RULES,
    SEA_CUT, SEA_EXIT, UNREACHABLE,
};

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    pub(super) fn record(&mut self, rule: usize, why: Why, change: Option<Change>) {
        let shape = self.puzzle.shape();
        let known = |cell: Cell| Some(Fact::is(shape.index(cell), self.value(shape.index(cell))?));
        let concluded = change.as_ref().map(|change| shape.cell(change.slot));
        // Only a trial needs them.
        let cells =
            if self.stats.counting { None } else { self.bearing_on(rule, &why.1, concluded) };
        let premises = cells.map(|cells| cells.into_iter().filter_map(known).collect());
        self.stats.record(Finding::new(RULES[rule], why, premises, change));
    }

    /// There are none if any cell may.
    fn bearing_on(
        &self,
        rule: usize,
        evidence: &[Cell],
        concluded: Option<Cell>,
    ) -> Option<Vec<Cell>> {
        let shape = self.puzzle.shape();
        let with_neighbours =
            || evidence.iter().flat_map(|&cell| shape.neighbours(cell).chain([cell]));
        let distance = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
        match (rule, concluded) {
            (COMPLETE_ISLAND | NO_POOL | OVERFILL, _) | (BETWEEN_ISLANDS, Some(_)) => {
                Some(evidence.to_vec())
            }
            (ISLAND_EXIT, _) => Some(with_neighbours().collect()),
            (SEA_EXIT, _) if self.exact => Some(with_neighbours().collect()),
            (SEA_CUT, Some(cell)) if evidence.len() == 2 => {
                Some([evidence, &self.wall_at(cell)].concat())
            }
            (UNREACHABLE, Some(cell)) => {
                let near = self
                    .puzzle
                    .islands
                    .iter()
                    .filter(|island| distance(island.clue, cell) < island.max_size);
                let near: Vec<_> = near.collect();
                let is_on_a_way = |&other: &Cell| {
                    near.iter().any(|island| distance(island.clue, other) <= island.max_size)
                };
                Some(shape.cells().filter(is_on_a_way).collect())
            }
            _ => None,
        }
    }

    /// The land that touches a cell, and all that is joined to that at edges or corners.
    fn wall_at(&self, start: Cell) -> Vec<Cell> {
        let shape = self.puzzle.shape();
        let (mut found, mut stack) = (BTreeSet::new(), vec![start]);
        while let Some(cell) = stack.pop() {
            let around =
                iproduct!(-1..=1, -1..=1).filter_map(|(down, right)| shape.step(cell, down, right));
            stack.extend(around.filter(|&next| {
                self.value(shape.index(next)) == Some(UNSHADED) && found.insert(next)
            }));
        }
        Vec::from_iter(found)
    }
}
