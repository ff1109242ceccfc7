//! On a wide open board, the guess that led to a contradiction is often far down the stack, under others that are far away on the
//! board. Backtracking would try all of those in turn. A repair instead takes back what is near the contradiction, and keeps the rest.
//!
//! Each repair of one place reaches further and waits longer than the one before, so the search stays complete. It forgets which
//! guesses were reversed, so it stops at the first answer.

use std::collections::HashMap;

use pencilsat_puzzle::{Cell, Place};

use super::{Flow, Guess, Propagation};

/// Contradictions within a square of this side count as in one place.
const PLACE_SIDE: usize = 4;

/// The contradictions in one place that call for its first repair.
const PATIENCE: usize = 8;

pub struct Repairs {
    /// How many rows and columns a first repair reaches each way.
    reach: usize,
    places: HashMap<(usize, usize), Troubles>,
}

#[derive(Default)]
struct Troubles {
    contradictions: usize,
    repairs: usize,
}

impl Propagation<'_> {
    /// Allows repairs, which reach a quarter of the way across a square of this `area`.
    pub(super) fn allow_repairs(&mut self, area: usize) {
        self.repairs = Some(Repairs { reach: area.isqrt() / 4, places: HashMap::new() });
    }

    /// After a contradiction. Returns false if the latest guess is to be reversed instead.
    pub(super) fn repair(&mut self) -> Flow<bool> {
        let Some((first, centre, reach)) = self.due_repair() else { return Ok(false) };
        let before = self.guesses[first].before;
        self.slots.clear();
        self.deducer.changed(before, &mut self.slots);
        let far = self.slots.iter().filter(|&&slot| self.distance(slot, centre) > reach);
        let kept: Vec<_> =
            far.filter_map(|&slot| Some((slot, self.deducer.value(slot)?))).collect();
        self.guesses.truncate(first);
        self.take_back(before);
        (self.focus, self.fresh) = (None, false);
        self.remember(centre);
        for (slot, value) in kept {
            self.load_candidates(slot);
            if self.values.len() > 1 && self.values.contains(&value) {
                let before = self.deducer.mark();
                let assigned = self.deducer.assign(slot, value);
                match assigned
                    .and_then(|()| self.deducer.propagate(self.supposing_level(), u64::MAX))
                {
                    Ok(_) => self.guesses.push(Guess { before, slot, value }),
                    Err(_) => self.deducer.undo(before),
                }
                self.read_clock()?;
            }
        }
        Ok(true)
    }

    /// The first guess to take back, the slot of the contradiction, and how far from that the repair reaches.
    fn due_repair(&mut self) -> Option<(usize, usize, usize)> {
        self.repairs.as_ref()?;
        let latest = self.guesses.last()?.slot;
        let centre = if self.fresh { latest } else { *self.recent_conflicts.last()? };
        let (Cell { row, col }, gap) = (self.cell(centre), self.distance(latest, centre));
        let repairs = self.repairs.as_mut()?;
        let here = repairs.places.entry((row / PLACE_SIDE, col / PLACE_SIDE)).or_default();
        let reach = repairs.reach + here.repairs;
        here.contradictions += 1;
        if gap <= reach && here.contradictions < PATIENCE * (1 + here.repairs / 4) {
            return None;
        }
        *here = Troubles { contradictions: 0, repairs: here.repairs + 1 };
        let first =
            self.guesses.iter().position(|guess| self.distance(guess.slot, centre) <= reach)?;
        Some((first, centre, reach))
    }

    fn cell(&self, slot: usize) -> Cell {
        match self.puzzle.slots()[slot].place {
            Place::Cell(cell) | Place::Between(cell, _) | Place::Border(cell, _) => cell,
            _ => Cell { row: 0, col: 0 },
        }
    }

    fn distance(&self, first: usize, second: usize) -> usize {
        let (first, second) = (self.cell(first), self.cell(second));
        first.row.abs_diff(second.row).max(first.col.abs_diff(second.col))
    }
}
