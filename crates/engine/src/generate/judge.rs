//! Puts drafts to the propagation solver, and keeps the account of steps that says when to give up.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::{Level, Purpose};
use pencilsat_puzzle::generator::Draft;
use pencilsat_puzzle::{Board, Cell, Puzzle, Schedule};

use super::{Generated, Grade, Request};
use crate::answers::search_level;
use crate::kernel_search::KernelSearch;
use crate::propagation::{Counters, Halt, Propagation};
use crate::{Error, ErrorKind, Result, Settings, explain};

/// The steps that one question may take for each cell. A draft that needs more is passed over.
const QUESTION_PER_CELL: u64 = 40_000;
/// The steps that a request may take, for each cell and for the square of their number.
const BUDGET_PER_CELL: u64 = 10_000_000;
const BUDGET_PER_SQUARED_CELL: u64 = 20_000;
/// How many times as many steps a rare grade gets, for a question and in all.
const RARE_FACTOR: u64 = 20;
/// About a minute.
pub const MAX_STEPS: u64 = 15_000_000_000;

/// What the solver does not count itself, in steps for each cell: starting a draft, and setting up
/// the rules.
const START_PER_CELL: u64 = 20_000;
const RULES_PER_CELL: u64 = 50;

const WEIGHT_OF_CHAINS: usize = 100;

/// What deduction leaves undecided.
pub struct Ambiguity {
    /// The cells of the open slots.
    pub cells: Vec<Cell>,
    /// The candidates that are not the answer's.
    pub candidates: usize,
    /// How many deductions took the hardest rules allowed, unless those are the basic ones.
    /// A long chain counts for many, as it is nearly a trial.
    pub hardest_steps: usize,
}

pub struct Judge<'a> {
    request: &'a Request,
    deadline: &'a Deadline,
    steps_left: u64,
    steps_per_question: u64,
    /// Whether the draft has one answer already, and its grade is at stake.
    pub is_grading: bool,
}

impl<'a> Judge<'a> {
    pub fn new(request: &'a Request, deadline: &'a Deadline) -> Judge<'a> {
        let cells = request.size.area() as u64;
        let factor = if request.is_rare() { RARE_FACTOR } else { 1 };
        let budget = factor * cells * (BUDGET_PER_CELL + cells * BUDGET_PER_SQUARED_CELL);
        let steps_per_question = factor * cells * QUESTION_PER_CELL;
        Judge {
            request,
            deadline,
            steps_left: budget.min(MAX_STEPS),
            steps_per_question,
            is_grading: false,
        }
    }

    pub fn puzzle(&self, board: Board) -> Puzzle {
        Puzzle::new(self.request.genre, board)
    }

    pub fn ambiguity(&mut self, draft: &dyn Draft, level: Level) -> Result<Ambiguity> {
        let puzzle = self.puzzle(draft.board());
        let (_, mut solver) = self.ask(&puzzle, Purpose::Grade, level, Propagation::deduce)?;
        let Counters { fired, longest_chain, .. } = solver.counters();
        let hardest = fired.iter().filter(|(rule, _)| rule.level == level && level > Level::Basic);
        let (slots, known) = (puzzle.slots(), solver.known());
        let open = slots.iter().zip(solver.values()).filter(|(_, value)| value.is_none());
        Ok(Ambiguity {
            cells: open.flat_map(|(slot, _)| slot.place.cells_on(puzzle.board())).collect(),
            candidates: (0..slots.len()).map(|slot| known.values(slot).skip(1).count()).sum(),
            hardest_steps: hardest.map(|&(_, times)| times as usize).sum::<usize>()
                + WEIGHT_OF_CHAINS * longest_chain,
        })
    }

    /// Whether the draft has a single answer, which the techniques of `grade` show unless it needs trial. For those
    /// grades a search is many times faster than trial with all techniques, so the finished puzzle is graded once.
    pub fn settles(&mut self, draft: &dyn Draft, grade: Grade) -> Result<bool> {
        let puzzle = self.puzzle(draft.board());
        if grade.level() == Level::Trial && puzzle.genre.has_tuned_rules() {
            return Ok(self.search(draft)?.is_some());
        }
        if grade.level() == Level::Trial {
            let mut search = KernelSearch::new(&puzzle, None, Schedule::USUAL, self.deadline);
            let is_unique = matches!(search.next_answer(self.steps_per_question), Ok(Some(_)))
                && search.next_answer(self.steps_per_question) == Ok(None);
            return self.charge(RULES_PER_CELL * self.cells() + search.work()).map(|()| is_unique);
        }
        let (reply, _) = self.ask(&puzzle, Purpose::Grade, grade.level(), |solver| {
            solver.deduce().map(|()| solver.values().all(|value| value.is_some()))
        })?;
        Ok(reply == Ok(true))
    }

    /// What a search takes to prove that the draft has a single answer, if it has. Its only counted deductions are trials.
    pub fn search(&mut self, draft: &dyn Draft) -> Result<Option<Counters>> {
        let puzzle = self.puzzle(draft.board());
        let level = search_level(&puzzle, &Settings::default());
        let (reply, mut solver) = self.ask(&puzzle, Purpose::Search, level, |solver| {
            Ok(solver.next_answer()?.is_some() && solver.next_answer()?.is_none())
        })?;
        Ok((reply == Ok(true)).then(|| solver.counters()))
    }

    /// The finished puzzle, once the rule checker has accepted its answer.
    pub fn certify(&self, draft: &dyn Draft) -> Result<Generated> {
        let (puzzle, answer) = (self.puzzle(draft.board()), draft.answer());
        if let Some(broken) = puzzle.check(&answer).first() {
            return Err(ErrorKind::Solver
                .because(format!("the generator planted a wrong answer: {broken}")));
        }
        let grade = explain::rate(&puzzle, self.deadline)?.grade;
        Ok(Generated { puzzle, answer, grade })
    }

    /// Puts a question to a fresh solver, and charges for it.
    pub fn ask<'p, T>(
        &mut self,
        puzzle: &'p Puzzle,
        purpose: Purpose,
        level: Level,
        question: impl FnOnce(&mut Propagation<'p>) -> std::result::Result<T, Halt>,
    ) -> Result<(std::result::Result<T, Halt>, Propagation<'p>)> {
        // Chains cost much, and matter only to a request for their grade or the next.
        let has_chains = (purpose, level) == (Purpose::Grade, Level::Advanced)
            && self.request.grade.is_some_and(|own| own != Grade::Guessing);
        let mut solver = match has_chains && self.is_grading {
            true => Propagation::with_chains(puzzle, level, self.deadline)?,
            false => Propagation::over(puzzle, puzzle.deducer(purpose), level, self.deadline),
        };
        solver.expect_answer();
        solver.allow(self.steps_per_question);
        let reply = question(&mut solver);
        self.charge(RULES_PER_CELL * self.cells() + solver.work())?;
        Ok((reply, solver))
    }

    pub fn charge_for_start(&mut self) -> Result<()> {
        self.charge(START_PER_CELL * self.cells())
    }

    fn charge(&mut self, steps: u64) -> Result<()> {
        if self.deadline.has_passed() {
            return Err(Error::stopped(self.deadline));
        }
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| {
            ErrorKind::GaveUp.because("no such puzzle was found within the budget of steps")
        })?;
        Ok(())
    }

    fn cells(&self) -> u64 {
        self.request.size.area() as u64
    }
}
