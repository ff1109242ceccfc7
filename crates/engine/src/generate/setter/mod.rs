//! Puzzles from a rule file alone. The file is only ever run: on a board to solve it, and on an answer to see whether a clue is true of it.
//!
//! 1. [Plant](plant): lay out rooms and perhaps some clues, and change them until they have an answer. Of several, take a lively one.
//! 2. [Pin](pin): while there is a rival answer, find a change that keeps the planted one and rules out the rival.
//! 3. Thin: take out each clue that can be spared.
//! 4. Ease: add clues where the techniques of the wanted grade get stuck.
//!
//! An attempt that takes too long is dropped, and the next starts from another kind of layout.

mod edits;
mod mend;
mod paths;
mod pin;
mod plant;
mod rooms;
mod spots;
mod trials;

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Board, Domain, Genre, Grid, Planted, Puzzle, RuleFile, Style};
use rand::prelude::*;

use super::{Generated, Grade, Request};
use crate::{Error, ErrorKind, Result, explain};
pub use mend::mend;
pub use spots::{At, Spot, Spots};

/// The steps of the first attempts on a board of [`USUAL_CELLS`], and of all together. A step takes a few nanoseconds.
const FIRST_ATTEMPT: u64 = 50_000_000;
const ALL_ATTEMPTS: u64 = 4_000_000_000;
const USUAL_CELLS: u64 = 49;
/// A request for no grade takes one that needs trial once it has long tried for an easier one, and any after so many of those.
const PATIENCE_WITH_GRADE: usize = 3;

/// A board, and an answer that it has or is meant to get.
#[derive(Clone)]
struct Sketch {
    board: Board,
    answer: Planted,
}

pub struct Setter<'a> {
    request: &'a Request,
    /// The genre as its file states it, whatever Rust adds.
    stated: &'static Genre,
    file: &'static RuleFile,
    style: Style,
    /// Whether the file's `prefer` rules hold. They do not bind a setter's own draft.
    is_styled: bool,
    spots: Spots,
    /// The cells whose clues stay as they are.
    is_fixed: Grid<bool>,
    may_move_rooms: bool,
    /// Whether a new clue may be a [given](Setter::is_given).
    may_give: bool,
    random: Random,
    deadline: &'a Deadline,
    work: u64,
    /// The work at which the present attempt ends.
    limit: u64,
    attempts: usize,
    /// Why the file refused the latest board, as long as it has accepted none.
    refusal: Option<String>,
    has_compiled: bool,
    /// That of the answer in the cells, once a board has shown it.
    cell_domain: Option<Domain>,
}

impl<'a> Setter<'a> {
    pub fn new(
        request: &'a Request,
        random: &mut Random,
        deadline: &'a Deadline,
    ) -> Result<Setter<'a>> {
        let (stated, file) =
            request.genre.as_stated().filter(|(_, file)| !file.declared.has_sums).ok_or_else(
                || {
                    ErrorKind::Input.because(format!(
                        "such a {} cannot be generated: its clues cannot be placed one by one",
                        request.genre.name
                    ))
                },
            )?;
        let style = file.declared.style.clone();
        Ok(Setter {
            spots: Spots::new(stated, file, request.size, style.parameter.map(u128::from)),
            is_fixed: Grid::filled(request.size, false),
            random: Random::from_rng(random),
            may_move_rooms: file.declared.regions.is_some(),
            is_styled: true,
            may_give: true,
            request,
            stated,
            file,
            style,
            deadline,
            work: 0,
            limit: 0,
            attempts: 0,
            refusal: None,
            has_compiled: false,
            cell_domain: None,
        })
    }

    pub fn next_puzzle(&mut self) -> Result<Generated> {
        let mut too_hard = 0;
        loop {
            self.begin_attempt()?;
            let Some(sketch) = self.first_board().and_then(|board| self.plant(board)) else {
                continue;
            };
            let Some(sketch) = self.enliven(sketch).and_then(|sketch| self.pin(sketch)) else {
                continue;
            };
            // What is unique by now is worth finishing.
            self.limit = self.work + self.allowance();
            let sketch = self.thin(sketch);
            let usual = if too_hard == 0 || self.work < 3 * self.scaled(FIRST_ATTEMPT) {
                Level::Advanced
            } else {
                Level::Trial
            };
            let level = self.request.grade.map_or(usual, Grade::level);
            let eased = match self.request.grade {
                Some(Grade::Guessing) => Some(sketch.clone()),
                _ => self.ease(sketch.clone(), level),
            };
            too_hard += usize::from(eased.is_none() && (too_hard == 0 || usual == Level::Trial));
            let may_be_any = self.request.grade.is_none() && too_hard >= PATIENCE_WITH_GRADE;
            let Some(sketch) = eased.or(may_be_any.then_some(sketch)) else { continue };
            let sketch = self.tidy(sketch);
            if let Some(made) = self
                .certify(&sketch)?
                .filter(|made| self.request.grade.is_none_or(|own| own == made.grade))
            {
                return Ok(made);
            }
        }
    }

    pub fn any_board(&mut self) -> Result<Puzzle> {
        loop {
            self.begin_attempt()?;
            if let Some(puzzle) = self.first_board().and_then(|board| self.puzzle(&board)) {
                return Ok(puzzle);
            }
        }
    }

    /// Some puzzles that differ from this one in one place, each with that change in words.
    pub fn slips(&mut self, puzzle: &Puzzle, count: usize) -> Vec<(Puzzle, String)> {
        let slip = |_| {
            let (board, change) = self.slip(puzzle.board())?;
            Some((self.puzzle(&board)?, change))
        };
        (0..count).filter_map(slip).unique_by(|own| own.1.clone()).collect()
    }

    /// A larger board takes more changes, and each of them longer.
    fn scaled(&self, steps: u64) -> u64 {
        let cells = (self.request.size.area() as u64).max(USUAL_CELLS);
        steps / (USUAL_CELLS * USUAL_CELLS) * cells * cells
    }

    fn allowance(&self) -> u64 {
        self.scaled(FIRST_ATTEMPT) + self.work / 6
    }

    fn begin_attempt(&mut self) -> Result<()> {
        const REFUSED_ATTEMPTS: usize = 2 * plant::LAYOUTS;
        if self.deadline.has_passed() {
            return Err(Error::stopped(self.deadline));
        }
        if let Some(why) =
            self.refusal.take_if(|_| !self.has_compiled && self.attempts >= REFUSED_ATTEMPTS)
        {
            let cause =
                format!("no {} of {} can be laid out: {why}", self.stated.name, self.request.size);
            return Err(ErrorKind::GaveUp.because(cause).with_setting("size"));
        }
        if self.work > self.scaled(ALL_ATTEMPTS).min(super::judge::MAX_STEPS) {
            return Err(
                ErrorKind::GaveUp.because("no such puzzle was found within the budget of steps")
            );
        }
        (self.limit, self.attempts) = (self.work + self.allowance(), self.attempts + 1);
        Ok(())
    }

    fn has_time(&self) -> bool {
        self.work < self.limit && !self.deadline.has_passed()
    }

    /// The finished puzzle, if the rule checker accepts its answer and something is left to solve.
    fn certify(&mut self, sketch: &Sketch) -> Result<Option<Generated>> {
        let Some(puzzle) = self.puzzle(&sketch.board) else { return Ok(None) };
        let answer = trials::values(&puzzle, &sketch.answer);
        if self.deadline.has_passed() {
            return Err(Error::stopped(self.deadline));
        }
        if !puzzle.check(&answer).is_empty()
            || puzzle.slots().iter().all(|slot| slot.given.is_some())
        {
            return Ok(None);
        }
        let grade = explain::rate(&puzzle, self.deadline)?;
        self.work += grade.work;
        Ok(Some(Generated { puzzle, answer, grade: grade.grade }))
    }
}
