//! Solving by deduction, in words.

mod hint;
mod step;

use pencilsat_engine::explain::{self, Replay};

use pencilsat_puzzle::Value;
use serde::Serialize;

use crate::{Error, ErrorKind, MayGiveUp, Puzzle, Solution, Solver};
pub use hint::Hint;
pub use step::Step;

/// Where a puzzle's steps led. It serialises as its [`Solution`] does, with a `grade` and a `difficulty`.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    solution: Solution,
    grade: Option<&'static str>,
    difficulty: Option<f64>,
}

impl Explanation {
    /// The verdict that the steps reached.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The puzzle's [grade](Solver::grade), unless the time ran out.
    pub fn grade(&self) -> Option<&'static str> {
        self.grade
    }

    /// Its [difficulty](Solver::difficulty), unless the time ran out.
    pub fn difficulty(&self) -> Option<f64> {
        self.difficulty
    }
}

impl MayGiveUp for Explanation {
    fn reasons_mut(&mut self) -> impl Iterator<Item = &mut Error> {
        self.solution.reasons_mut()
    }
}

impl Solver {
    /// Settles the puzzle by deduction and guessing, whatever the backend, and hands each step to
    /// `each` as it is taken.
    ///
    /// # Errors
    ///
    /// If the genre lacks the encoding, or with [`GaveUp`](ErrorKind::GaveUp) if a limit is passed
    /// before the first step. Later the [`Solution`] tells of it.
    pub fn explain(&self, puzzle: &Puzzle, each: impl FnMut(Step)) -> Result<Explanation, Error> {
        self.explain_up_to(puzzle, 2, each)
    }

    /// The same, but the steps end at the first answer.
    ///
    /// # Errors
    ///
    /// As for [`Solver::explain`].
    pub fn explain_first(
        &self,
        puzzle: &Puzzle,
        each: impl FnMut(Step),
    ) -> Result<Explanation, Error> {
        self.explain_up_to(puzzle, 1, each)
    }

    /// The weakest level of [rules](Solver::rules) that settles the puzzle without a guess, or else
    /// `guessing`.
    ///
    /// # Errors
    ///
    /// If the genre lacks the encoding, or with [`GaveUp`](ErrorKind::GaveUp) if a limit is passed.
    pub fn grade(&self, puzzle: &Puzzle) -> Result<&'static str, Error> {
        Ok(self.rate(puzzle)?.0)
    }

    /// A number from 1 to 6. Its whole part counts the grades, and its fraction grows with the number of the hardest steps.
    ///
    /// # Errors
    ///
    /// As for [`Solver::grade`].
    pub fn difficulty(&self, puzzle: &Puzzle) -> Result<f64, Error> {
        Ok(self.rate(puzzle)?.1)
    }

    /// Both at once.
    #[doc(hidden)]
    pub fn rate(&self, puzzle: &Puzzle) -> Result<(&'static str, f64), Error> {
        let rating = explain::rate(&puzzle.0, &self.start())?;
        Ok((rating.grade.name(), rating.difficulty as f64 / 100.0))
    }

    /// The steps from what is `filled` in to `wanted` answers that agree with it.
    #[doc(hidden)]
    pub fn steps_from(
        &self,
        puzzle: &Puzzle,
        filled: &[Option<Value>],
        wanted: usize,
        mut each: impl FnMut(Step),
    ) -> Result<Solution, Error> {
        let (mut replay, limit) = (Replay::new(filled), self.max_steps.unwrap_or(usize::MAX));
        let tell = |inner| {
            let depth = replay.follow(&inner).depth;
            each(Step::new(puzzle, inner, depth));
        };
        let verdict = explain::narrate(
            &puzzle.0,
            filled,
            &self.settings,
            &self.start(),
            wanted,
            limit,
            tell,
        )?;
        Ok(Solution::new(puzzle, verdict))
    }

    fn explain_up_to(
        &self,
        puzzle: &Puzzle,
        wanted: usize,
        each: impl FnMut(Step),
    ) -> Result<Explanation, Error> {
        // The steps and the grade share one time limit.
        let solver = self.clone().deadline(self.start());
        let blank = vec![None; puzzle.0.slots().len()];
        let solution = solver.steps_from(puzzle, &blank, wanted, each)?;
        let (grade, difficulty) = match solver.rate(puzzle) {
            Err(error) if error.kind() != ErrorKind::GaveUp => return Err(error),
            rating => rating.ok().unzip(),
        };
        Ok(Explanation { solution, grade, difficulty })
    }
}
