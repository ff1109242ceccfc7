//! From a board with an answer to a puzzle with no other: pinning, thinning, easing and tidying.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::{Board, Cell, Clue, Planted};
use rand::prelude::*;

use super::spots::{At, Spot};
use super::{Setter, Sketch};

/// How many cells are tried for a change that rules out one rival, before the answer itself may change.
const TRIES_PER_RIVAL: usize = 20;
/// Answers are counted up to this number.
const MOST_COUNTED: usize = 16;
/// How many times in a row, for each cell, the board may be shaken or eased to no avail.
const PATIENCE_PER_CELL: usize = 4;
const PATIENCE_WITH_ONE_CHANGE: usize = 24;

fn differences(answer: &Planted, rival: &Planted) -> Vec<Cell> {
    let differing = rival.iter().filter(|(place, value)| answer.get(place).unwrap_or(&0) != *value);
    differing.flat_map(|own| own.0.cells()).sorted().dedup().collect()
}

impl Setter<'_> {
    pub(super) fn pin(&mut self, mut sketch: Sketch) -> Option<Sketch> {
        let (mut tries, mut spared, mut shakes) = (TRIES_PER_RIVAL, TRIES_PER_RIVAL / 2, 0);
        while self.has_time() && shakes < PATIENCE_PER_CELL * self.request.size.area() {
            let found = self.answers(&sketch.board, &sketch.answer, 2)?;
            if found.are_all && found.answers.len() == 1 {
                return Some(sketch);
            }
            // If the search was too slow to find a rival, any true clue will speed it up.
            let rival =
                found.answers.into_iter().find(|own| !differences(&sketch.answer, own).is_empty());
            let cells = rival.as_ref().map_or(Vec::new(), |own| differences(&sketch.answer, own));
            let ruling_out = (0..tries).find_map(|tried| {
                self.may_give = tried >= spared.min(tries - 1);
                let cell = self.near(&cells);
                let rules_out = |setter: &mut Self, board: &Board| {
                    rival.as_ref().is_none_or(|own| !setter.solves(board, own))
                        && setter.puzzle(board).is_some()
                };
                self.has_time().then(|| self.fitting_change(&sketch, cell, 0, rules_out)).flatten()
            });
            // Where only givens do, less time goes into looking for other clues.
            spared = if std::mem::replace(&mut self.may_give, true) {
                spared * 3 / 4
            } else {
                TRIES_PER_RIVAL / 2
            };
            // Where clues are seldom true of a given answer, less time goes into looking for them.
            tries = if ruling_out.is_some() { TRIES_PER_RIVAL } else { (tries / 2).max(2) };
            shakes += usize::from(ruling_out.is_none());
            sketch = match ruling_out {
                Some(board) => Sketch { board, ..sketch },
                None => self.shaken(sketch, &cells)?,
            };
        }
        None
    }

    /// A board that differs near these cells and has no more answers, though they may be others. If none is found, it is the same.
    fn shaken(&mut self, sketch: Sketch, cells: &[Cell]) -> Option<Sketch> {
        let count = self.answers(&sketch.board, &sketch.answer, MOST_COUNTED)?.answers.len();
        let shaken = (0..TRIES_PER_RIVAL).find_map(|_| {
            let cell = self.near(cells);
            let board = self.any_change(&sketch.board, cell).filter(|_| self.has_time())?;
            let answer = self
                .answer_near(&board, &self.terms(), &sketch.answer, 0)
                .filter(|own| self.is_lively(own))?;
            let Sketch { board, answer } = self.without_unknowns(Sketch { board, answer })?;
            let is_no_worse = count == MOST_COUNTED
                || self.answers(&board, &answer, count + 1)?.answers.len() <= count;
            (is_no_worse || self.random.random_ratio(1, 10)).then_some(Sketch { board, answer })
        });
        Some(shaken.unwrap_or(sketch))
    }

    pub(super) fn with_true_clue(
        &mut self,
        Sketch { board, answer }: &Sketch,
        spot: Spot,
    ) -> Option<Board> {
        self.clues_to_try(spot, answer).into_iter().find_map(|clues| {
            let mut board = board.clone();
            self.spots.set(&mut board, spot, &clues);
            self.faults(&board, answer, 0).map(|_| board)
        })
    }

    pub(super) fn keeps_unique(&mut self, board: &Board, answer: &Planted) -> bool {
        self.has_time() && self.faults(board, answer, 0).is_some() && self.is_unique(board, answer)
    }

    /// Givens go first, and then clues in the grid before those in the margins.
    pub(super) fn thin(&mut self, mut sketch: Sketch) -> Sketch {
        let mut spots = self.spots.all();
        // Full margins let more givens go.
        if self.is_styled && self.spots.layers.len() > 1 {
            for &spot in spots.iter().filter(|spot| matches!(spot.at, At::Margin(..))) {
                if self.spots.get(&sketch.board, spot).is_empty()
                    && let Some(board) = self.with_true_clue(&sketch, spot)
                    && self.keeps_unique(&board, &sketch.answer)
                {
                    sketch.board = board;
                }
            }
        }
        spots.shuffle(&mut self.random);
        spots.sort_by_cached_key(|&spot| {
            let is_given = |&clue: &Clue| self.is_given(spot, clue, &sketch.answer);
            (
                !self.spots.get(&sketch.board, spot).iter().any(is_given),
                matches!(spot.at, At::Margin(..)),
            )
        });
        for spot in spots {
            if !self.spots.get(&sketch.board, spot).is_empty()
                && let Some(board) = self.with(&sketch.board, spot, &[], None)
                && self.keeps_unique(&board, &sketch.answer)
            {
                sketch.board = board;
            }
        }
        sketch
    }

    /// A board that the techniques up to a level fill in, which also proves it unique.
    pub(super) fn ease(&mut self, mut sketch: Sketch, level: Level) -> Option<Sketch> {
        let (mut open, mut idle) = (self.open_cells(&sketch.board, level)?, 0);
        while !open.is_empty() {
            idle += 1;
            if !self.has_time() || idle > PATIENCE_PER_CELL * self.request.size.area() {
                return None;
            }
            let cell = self.near(&open);
            self.may_give = idle % 8 == 0;
            let changed = self.fitting_change(&sketch, cell, 0, |_, _| true);
            self.may_give = true;
            let Some(board) = changed else { continue };
            match self.open_cells(&board, level) {
                Some(fewer) if fewer.len() < open.len() => {
                    (sketch.board, open, idle) = (board, fewer, 0)
                }
                // Often no single change helps, but two together do.
                Some(same) if same.len() == open.len() && idle > PATIENCE_WITH_ONE_CHANGE => {
                    (sketch.board, open) = (board, same)
                }
                _ => {}
            }
        }
        Some(sketch)
    }

    /// Where it does not matter in which cell of its room a number stands, it goes into the first.
    pub(super) fn tidy(&mut self, sketch: Sketch) -> Sketch {
        let mut board = sketch.board.clone();
        for room in sketch.board.regions() {
            let mut clues = room.iter().map(|&cell| board[cell]).collect_vec();
            clues.sort_by_key(|clue| clue.is_empty());
            room.iter().zip(clues).for_each(|(&cell, clue)| board.cells[cell] = clue);
        }
        let is_free = self.request.theme.symmetry.is_none() && self.request.theme.pattern.is_none();
        let stated = |setter: &mut Self, board: &Board| {
            let puzzle = setter.under(board, &setter.terms())?;
            Some(
                puzzle
                    .rules()?
                    .1
                    .statement
                    .sentences()
                    .map(|own| own.1.to_owned())
                    .sorted()
                    .collect_vec(),
            )
        };
        match is_free
            && board != sketch.board
            && stated(self, &board) == stated(self, &sketch.board)
            && self.keeps_unique(&board, &sketch.answer)
        {
            true => Sketch { board, ..sketch },
            false => sketch,
        }
    }
}
