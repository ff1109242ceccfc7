//! The questions that the setter puts about a board, each paid for in steps.

use itertools::Itertools;
use pencilsat_puzzle::deduction::{Deducer, Level, Purpose};
use pencilsat_puzzle::search::{Search, Stop};
use pencilsat_puzzle::{
    Board, Candidates, Cell, Place, Planted, Puzzle, RuleError, Schedule, Selection, Slot, Terms,
    Value,
};
use rand::prelude::*;

use super::Setter;
use crate::propagation::{Halt, Propagation};

/// What a step of the file's interpreter costs in steps of the kernel, and what any question does.
pub const PER_STEP_OF_FILE: u64 = 2;
const PER_QUESTION: u64 = 3000;
/// The work for each cell after which a search is left open.
const SEARCH_PER_CELL: u64 = 200_000;

/// What a search has shown.
pub struct Found {
    pub answers: Vec<Planted>,
    /// Whether there are no others.
    pub are_all: bool,
}

pub fn values(puzzle: &Puzzle, answer: &Planted) -> Vec<Value> {
    let value =
        |slot: &Slot| answer.get(&slot.place).copied().unwrap_or(*slot.domain.values().start());
    puzzle.slots().iter().map(value).collect()
}

impl Setter<'_> {
    fn charge_for(&mut self, puzzle: &Puzzle) {
        self.work +=
            PER_QUESTION + puzzle.rules().map_or(0, |own| 2 * PER_STEP_OF_FILE * own.1.steps);
    }

    /// The board as a user would read it, unless the reader or the file refuses it.
    pub(super) fn puzzle(&mut self, board: &Board) -> Option<Puzzle> {
        self.work += PER_QUESTION;
        let puzzle = Puzzle::reread(self.request.genre, self.stated, board.clone()).ok()?;
        self.charge_for(&puzzle);
        Some(puzzle)
    }

    pub(super) fn under(&mut self, board: &Board, terms: &Terms) -> Option<Puzzle> {
        self.work += PER_QUESTION;
        match Puzzle::compiled_on(
            self.stated,
            board.clone(),
            Selection::Planting(terms),
            self.deadline,
        ) {
            Ok(puzzle) => {
                self.has_compiled = true;
                let in_cell =
                    puzzle.slots().iter().find(|slot| matches!(slot.place, Place::Cell(_)));
                self.cell_domain = in_cell.map(|slot| slot.domain);
                self.charge_for(&puzzle);
                return Some(puzzle);
            }
            Err(RuleError::Unfit(cause)) => self.refusal = Some(cause),
            Err(RuleError::Fault { file, error }) => {
                self.refusal = Some(format!("{file}:{}: {}", error.line, error.cause))
            }
            Err(RuleError::OutOfTime) => {}
        }
        None
    }

    pub(super) fn terms(&self) -> Terms {
        Terms { is_styled: self.is_styled, ..Terms::default() }
    }

    /// How many rules the answer breaks, if those are at `most` so many.
    pub(super) fn faults(&mut self, board: &Board, answer: &Planted, most: usize) -> Option<usize> {
        self.count_faults(board, answer, (self.is_styled, most))
    }

    /// Whether it is an answer, whatever the style.
    pub(super) fn solves(&mut self, board: &Board, answer: &Planted) -> bool {
        self.count_faults(board, answer, (false, 0)).is_some()
    }

    fn count_faults(
        &mut self,
        board: &Board,
        answer: &Planted,
        bounds: (bool, usize),
    ) -> Option<usize> {
        let mut steps = 0;
        let faults = self.file.faults(board, answer, bounds, &mut steps);
        self.work += PER_QUESTION + PER_STEP_OF_FILE * steps;
        faults
    }

    /// Values to try first: those of an answer, but so many in a hundred at random.
    pub(super) fn wishes(&mut self, puzzle: &Puzzle, answer: &Planted, percent: u32) -> Vec<Value> {
        let side = self.request.size.rows.max(self.request.size.cols) as Value;
        let wish = |slot: &Slot| {
            let (least, most) = slot.domain.values().into_inner();
            match answer.get(&slot.place) {
                Some(&value) if !self.random.random_ratio(percent, 100) => value,
                _ => self.random.random_range(least..=most.min(least + side.max(2))),
            }
        };
        puzzle.slots().iter().map(wish).collect()
    }

    /// Up to so many answers. Only while `is_planting` must they have the values that the request gives.
    pub(super) fn search(
        &mut self,
        puzzle: &Puzzle,
        wishes: Vec<Value>,
        wanted: usize,
        is_planting: bool,
    ) -> Found {
        let (mut kernel, slots, part) =
            (puzzle.kernel(Purpose::Search), puzzle.slots(), &self.request.theme.part);
        if is_planting && !part.is_empty() {
            let mut known = Candidates::all(slots);
            for (at, slot) in slots.iter().enumerate() {
                known.retain(at, |value| part.get(&slot.place).is_none_or(|own| *own == value));
            }
            kernel.keep_within(&known);
        }
        let mut search = Search::new(kernel, Schedule::USUAL, self.deadline);
        search.wishes = wishes;
        let (mut found, limit) = (
            Found { answers: Vec::new(), are_all: false },
            SEARCH_PER_CELL * puzzle.shape().area() as u64,
        );
        while found.answers.len() < wanted {
            match search.advance(limit) {
                Stop::Full => {
                    let answer: Planted =
                        slots.iter().map(|slot| slot.place).zip(search.kernel.values()).collect();
                    // An answer under waived rules is only a step on the way, and is examined by its caller.
                    if is_planting || self.solves(puzzle.board(), &answer) {
                        found.answers.push(answer);
                    }
                }
                stop => {
                    found.are_all = stop == Stop::Exhausted;
                    break;
                }
            }
        }
        self.work += search.kernel.stats().work;
        found
    }

    /// An answer under these terms that is much like another.
    pub(super) fn answer_near(
        &mut self,
        board: &Board,
        terms: &Terms,
        other: &Planted,
        percent: u32,
    ) -> Option<Planted> {
        let puzzle = self.under(board, terms)?;
        let wishes = self.wishes(&puzzle, other, percent);
        let answer = self.search(&puzzle, wishes, 1, true).answers.pop()?;
        (!terms.are_whole() || self.faults(board, &answer, 0).is_some()).then_some(answer)
    }

    /// Up to so many of a board's answers, those like this one first.
    pub(super) fn answers(
        &mut self,
        board: &Board,
        like: &Planted,
        wanted: usize,
    ) -> Option<Found> {
        let puzzle = self.puzzle(board)?;
        Some(self.search(&puzzle, values(&puzzle, like), wanted, false))
    }

    pub(super) fn is_unique(&mut self, board: &Board, answer: &Planted) -> bool {
        self.answers(board, answer, 2)
            .is_some_and(|found| found.are_all && found.answers.len() == 1)
    }

    /// The cells that the techniques up to a level leave open, once for each candidate too many.
    pub(super) fn open_cells(&mut self, board: &Board, level: Level) -> Option<Vec<Cell>> {
        let puzzle = self.puzzle(board)?;
        let mut solver = Propagation::new(&puzzle, level, self.deadline, None).ok()?;
        solver.allow(self.allowance());
        let outcome: Result<(), Halt> = solver.deduce();
        self.work += solver.work();
        let known = outcome.ok().map(|()| solver.known())?;
        let open = |(at, slot): (usize, &Slot)| {
            known.values(at).skip(1).flat_map(|_| slot.place.cells()).collect_vec()
        };
        Some(puzzle.slots().iter().enumerate().flat_map(open).collect())
    }
}
