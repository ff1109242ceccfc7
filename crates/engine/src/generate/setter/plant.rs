//! A first board, and an answer for it.
//!
//! Where a board has none, the rules that stand in the way are waived, and then taken up again one by one. Each is met by a clue that
//! is true of the answer so far, or by a change of the board under which there is an answer that meets it too.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Planted, Terms, Unmet, words};
use rand::prelude::*;

use super::trials::PER_STEP_OF_FILE;
use super::{Setter, Sketch, paths, rooms};

/// The percentages of places with a clue that attempts start from in turn, unless the file has a hint.
const SHARES: [usize; LAYOUTS] = [0, 0, 15, 0, 25, 0, 100];
pub const LAYOUTS: usize = 7;
/// How many first boards the file may refuse in one attempt.
const MOST_REFUSED: usize = 300;
/// How many changes in a row, for each cell, may meet no further rule.
const PATIENCE_PER_CELL: usize = 12;
/// How many further answers are looked at for a lively one.
const SAMPLES: usize = 8;

impl Setter<'_> {
    /// Without a hint, attempts take turns with rooms that are small, of any size, larger, and as large as a row.
    pub(super) fn room_sizes(&self) -> Option<RangeInclusive<usize>> {
        let side = self.request.size.cols;
        [Some(3..=6), None, Some(4..=9), Some(side..=side), Some(1..=5)][(self.attempts + 4) % 5]
            .clone()
    }

    pub(super) fn first_board(&mut self) -> Option<Board> {
        let (shape, mut blank) = (self.request.size, self.spots.blank());
        if self.may_move_rooms {
            let sizes = self
                .style
                .rooms
                .clone()
                .or_else(|| self.room_sizes())
                .unwrap_or(shape.cols..=shape.cols);
            blank.regions = Some(rooms::divide(shape, &sizes, &mut self.random));
            self.work += 20 * (shape.area() * shape.area()) as u64;
        }
        // A missing clue on an edge often says something too, so a blank board would set the tone.
        let turn = self.attempts - 1 + 2 * usize::from(self.spots.on_edges().is_some());
        let share = self.style.share.unwrap_or(SHARES[turn % LAYOUTS]).min(100);
        let is_settled = share == 0 && self.request.theme.pattern.is_none();
        let terms = Terms { lacks_implied: true, ..self.terms() };
        (0..if is_settled { 1 } else { MOST_REFUSED }).find_map(|_| {
            let board = self.scattered(blank.clone(), share)?;
            self.under(&board, &terms).and_then(|_| self.puzzle(&board)).map(|_| board)
        })
    }

    /// Random clues on the edges or else in the first layer, or paths. Half of the time, each row and column gets as many.
    fn scattered(&mut self, mut board: Board, share: usize) -> Option<Board> {
        let (shape, random) = (self.request.size, &mut self.random);
        let mut shuffled = |count: usize| {
            let mut order = (0..count).collect_vec();
            order.shuffle(random);
            order
        };
        let (rows, cols, cells) =
            (shuffled(shape.rows), shuffled(shape.cols), shuffled(shape.area()));
        if let Some(layer) = self.spots.paths.first() {
            for cell in cells.iter().take(share * shape.area() / 100).map(|&at| shape.cell(at)) {
                paths::change(&mut board, layer.name, cell, &mut self.random);
            }
            return Some(board);
        }
        let layer =
            self.spots.on_edges().filter(|_| self.request.theme.pattern.is_none()).unwrap_or(0);
        let mut spots =
            if self.spots.layers.is_empty() { Vec::new() } else { self.spots.of_layer(layer) };
        spots.shuffle(&mut self.random);
        if self.random.random() {
            spots.sort_by_key(|&spot| {
                (rows[self.spots.cell(spot).row] + cols[self.spots.cell(spot).col]) % shape.cols
            });
        }
        let (wanted, mut count) = ((share * spots.len() + 50) / 100, 0);
        for spot in spots {
            // A pattern's clues are read off the answer, unless the board needs some to have one.
            let is_wanted = self.is_in_pattern(spot).map_or(count < wanted, |own| own && share > 0);
            if is_wanted && self.spots.get(&board, spot).is_empty() {
                let clue = self.loose_clue(layer);
                board = self.with(&board, spot, &[clue], None)?;
                count += 1 + self
                    .request
                    .theme
                    .symmetry
                    .map_or(0, |own| self.spots.images(spot, own).len());
            }
        }
        Some(board)
    }

    pub(super) fn plant(&mut self, board: Board) -> Option<Sketch> {
        let sketch = self.plant_with_unknowns(board)?;
        self.without_unknowns(sketch)
    }

    /// Each `?` that the setter has put gives way to a clue that is true of the answer, or to none.
    pub(super) fn without_unknowns(&mut self, mut sketch: Sketch) -> Option<Sketch> {
        for spot in self.spots.all() {
            if self.is_styled && self.spots.get(&sketch.board, spot) == [Clue::Unknown] {
                let erased = |setter: &mut Self| {
                    let board = setter.with(&sketch.board, spot, &[], None)?;
                    setter.faults(&board, &sketch.answer, 0).map(|_| board)
                };
                sketch.board = self.with_true_clue(&sketch, spot).or_else(|| erased(self))?;
            }
        }
        Some(sketch)
    }

    fn plant_with_unknowns(&mut self, board: Board) -> Option<Sketch> {
        let mut answer = Planted::default();
        if let Some(answer) = self.answer_near(&board, &self.terms(), &answer, 0) {
            return Some(Sketch { board, answer });
        }
        // The rules with the fewest instances go first, as the others can be met bit by bit.
        let puzzle = self.under(&board, &Terms { lacks_implied: true, ..self.terms() })?;
        let stated = puzzle.rules()?.1.statement.rules().iter().map(|rule| rule.name).collect_vec();
        let (counts, mut names) =
            (stated.iter().copied().counts(), stated.iter().copied().unique().collect_vec());
        names.shuffle(&mut self.random);
        if self.random.random_ratio(3, 4) {
            names.sort_by_key(|name| counts[name] > 2);
        }
        let mut terms = Terms { lacks_implied: true, waived_names: names.clone(), ..self.terms() };
        for name in names {
            terms.waived_names.retain(|own| *own != name);
            match self.answer_near(&board, &terms, &answer, 0) {
                Some(better) => answer = better,
                None => terms.waived_names.push(name),
            }
        }
        self.repair(Sketch { board, answer })
    }

    fn unmet(&mut self, sketch: &Sketch) -> Option<Vec<Unmet>> {
        let mut steps = 0;
        let unmet = self.file.unmet(&sketch.board, &sketch.answer, self.is_styled, &mut steps);
        self.work += PER_STEP_OF_FILE * steps;
        unmet
    }

    fn repair(&mut self, mut sketch: Sketch) -> Option<Sketch> {
        let (mut unmet, mut idle) = (self.unmet(&sketch)?, 0);
        let mut faults = self.faults(&sketch.board, &sketch.answer, usize::MAX)?;
        while let Some(rule) = unmet.choose(&mut self.random).cloned() {
            idle += 1;
            if !self.has_time() || idle > PATIENCE_PER_CELL * self.request.size.area() {
                return None;
            }
            let named = words::cells_named(&rule.sentence)
                .filter(|&cell| self.request.size.has(cell))
                .collect_vec();
            let about = if named.is_empty() || !rule.cells.is_empty() && self.random.random() {
                &rule.cells
            } else {
                &named
            };
            let cell = self.near(about);
            let next = match self.random.random_range(0..4u8) {
                // Now and then a change that gains nothing opens the way for one that does.
                0 => {
                    let most = faults.saturating_sub(usize::from(self.random.random_ratio(7, 8)));
                    self.fitting_change(&sketch, cell, most, |_, _| true)
                        .map(|board| Sketch { board, ..sketch.clone() })
                }
                _ => self.meeting(&sketch, &unmet, &rule, cell),
            };
            let Some((next, left)) =
                next.and_then(|next| Some((self.unmet(&next)?, next))).map(|own| (own.1, own.0))
            else {
                continue;
            };
            if let Some(own) = self
                .faults(&next.board, &next.answer, usize::MAX)
                .filter(|_| left.len() <= unmet.len())
            {
                idle *= usize::from(left.len() == unmet.len());
                (sketch, unmet, faults) = (next, left, own);
            }
        }
        (faults == 0).then_some(sketch)
    }

    /// A changed board with an answer that meets this rule, or at times another in its place.
    fn meeting(
        &mut self,
        sketch: &Sketch,
        unmet: &[Unmet],
        rule: &Unmet,
        cell: Cell,
    ) -> Option<Sketch> {
        let board = if self.random.random_ratio(1, 10) {
            sketch.board.clone()
        } else {
            self.any_change(&sketch.board, cell)?
        };
        let others = unmet
            .iter()
            .filter(|own| own.sentence != rule.sentence)
            .map(|own| (own.name, own.sentence.clone()));
        let mut terms = Terms { waived: others.collect(), lacks_implied: true, ..self.terms() };
        if self.random.random_ratio(1, 8) {
            terms.waived.insert((rule.name, rule.sentence.clone()));
        }
        Some(Sketch { answer: self.answer_near(&board, &terms, &sketch.answer, 0)?, board })
    }

    /// The percentage of the cells that have, or lie beside, a value other than the commonest; and how many such values there are.
    pub(super) fn liveliness(&self, answer: &Planted) -> (usize, usize) {
        let counts = answer.values().counts();
        let usual = counts
            .iter()
            .max_by_key(|&(&&value, &count)| (count, std::cmp::Reverse(value)))
            .map(|own| **own.0);
        let (shape, unusual) =
            (self.request.size, answer.iter().filter(|own| Some(*own.1) != usual));
        let mut is_lively = Grid::filled(shape, false);
        for cell in unusual.clone().flat_map(|own| own.0.cells()) {
            shape.touching(cell).chain([cell]).for_each(|near| is_lively[near] = true);
        }
        (
            100 * is_lively.values().iter().filter(|&&own| own).count() / shape.area(),
            unusual.count(),
        )
    }

    /// Later attempts are content with less.
    pub(super) fn is_lively(&self, answer: &Planted) -> bool {
        self.liveliness(answer).0 + 3 * self.attempts.min(20) >= 90
    }

    /// Takes the liveliest of some answers, and then fills the request's pattern.
    pub(super) fn enliven(&mut self, mut sketch: Sketch) -> Option<Sketch> {
        let puzzle = self.under(&sketch.board, &self.terms())?;
        let end = self.work + self.allowance() / 8;
        for _ in 0..SAMPLES {
            let wishes = self.wishes(&puzzle, &sketch.answer, 50);
            let found = if self.work < end {
                self.search(&puzzle, wishes, 1, true).answers.pop()
            } else {
                None
            };
            if let Some(answer) =
                found.filter(|own| self.liveliness(own) > self.liveliness(&sketch.answer))
                && self.faults(&sketch.board, &answer, 0).is_some()
            {
                sketch.answer = answer;
            }
        }

        let spots = self
            .spots
            .all()
            .into_iter()
            .filter(|&spot| self.is_in_pattern(spot) == Some(true))
            .collect_vec();
        for spot in spots {
            if self.spots.get(&sketch.board, spot).is_empty() {
                sketch.board = self.with_true_clue(&sketch, spot)?;
            }
        }
        Some(sketch).filter(|own| self.is_lively(&own.answer))
    }
}
