//! One backend on one formula, once or on several shuffles of it.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Formula};
use pencilsat_puzzle::Puzzle;
use web_time::Instant;

use crate::compile::Compiled;
use crate::generate::random;
use crate::sat_search::{Found, SatSearch};
use crate::shuffle::shuffle;
use crate::{Error, ErrorKind, Result, Settings, Verdict};

pub struct Run {
    pub backend: String,
    /// One for each shuffle, in their order, or just one.
    pub attempts: Vec<Attempt>,
}

pub struct Attempt {
    pub verdict: Verdict,
    /// Encoding and loading included.
    pub time: Duration,
    /// The same without the encoding. There is none if the formula never reached a solver.
    pub solver_time: Option<Duration>,
}

impl Run {
    /// The attempt of median time. An unfinished one counts as the slowest.
    pub fn median(&self) -> &Attempt {
        let by_time =
            self.attempts.iter().sorted_by_key(|attempt| (!attempt.is_finished(), attempt.time));
        by_time.as_slice()[self.attempts.len() / 2]
    }

    pub fn is_finished(&self) -> bool {
        self.attempts.iter().all(Attempt::is_finished)
    }

    /// The least and the greatest of a figure, if each attempt finished and has one.
    pub fn spread<T: Ord + Copy>(&self, figure: impl Fn(&Attempt) -> Option<T>) -> Option<(T, T)> {
        let all: Option<Vec<T>> = self.attempts.iter().map(figure).collect();
        all.filter(|_| self.is_finished())?.into_iter().minmax().into_option()
    }

    /// The median number, if each attempt told its own.
    pub fn conflicts(&self) -> Option<u64> {
        let all: Option<Vec<u64>> =
            self.attempts.iter().map(|attempt| attempt.verdict.effort.conflicts).collect();
        all?.into_iter().sorted().nth(self.attempts.len() / 2)
    }
}

impl Attempt {
    pub fn is_finished(&self) -> bool {
        self.verdict.gave_up.is_none()
    }

    /// The time after the formula was loaded, if it was solved.
    pub fn solving_time(&self) -> Option<Duration> {
        self.is_finished().then(|| self.time_after_loading())
    }

    /// The same, if the solver was stopped. To solve the formula takes longer.
    pub fn time_to_give_up(&self) -> Option<Duration> {
        self.solver_time.filter(|_| !self.is_finished()).map(|_| self.time_after_loading())
    }

    fn time_after_loading(&self) -> Duration {
        match (self.verdict.effort.loading_time, self.solver_time) {
            (Some(loading), _) => self.time.saturating_sub(loading),
            (None, time) => time.unwrap_or_default(),
        }
    }

    /// One that did not get as far as a solver.
    pub(super) fn given_up(reason: Error, time: Duration) -> Attempt {
        let verdict = Verdict { gave_up: Some(reason), ..Verdict::default() };
        Attempt { verdict, time, solver_time: None }
    }
}

/// A formula in memory, which every backend gets as it is.
#[derive(Clone)]
pub struct Built {
    pub formula: Arc<Formula>,
    pub compiled: Compiled,
    pub time: Duration,
}

impl Built {
    /// The shuffle with this `number` among those of a seed.
    pub fn shuffled(&self, seed: u64, number: u64, deadline: &Deadline) -> Result<Built> {
        let Compiled { lits, variables, deferred } = self.compiled.clone();
        let (formula, renaming) =
            shuffle(&self.formula, variables, &mut random(seed, !number), deadline)?;
        let rename = |lit| renaming.lit(lit);
        let deferred = deferred.into_iter().map(|graph| graph.renamed(rename)).collect();
        let compiled = Compiled { lits: lits.renamed(rename), variables, deferred };
        Ok(Built { formula: Arc::new(formula), compiled, time: self.time })
    }

    /// Looks for `wanted` answers.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        settings: &Settings,
        wanted: usize,
        deadline: &Deadline,
    ) -> Result<Attempt> {
        let (start, mut verdict) = (Instant::now(), Verdict::default());
        let (formula, compiled) = (Arc::clone(&self.formula), self.compiled.clone());
        let outcome = SatSearch::load(puzzle, formula, compiled, None, settings, deadline)
            .and_then(|mut search| {
                verdict.effort.loading_time = Some(self.time + search.loading_time);
                let outcome = loop {
                    match search.next_answer(None) {
                        Ok(Found::One(answer)) => verdict.answers.push(answer),
                        ended => break ended.map(|_| true),
                    }
                    if verdict.answers.len() == wanted {
                        break Ok(false);
                    }
                };
                // A solver that was stopped before its first conflict has told nothing.
                verdict.effort.conflicts =
                    search.conflicts().filter(|&count| count > 0 || outcome.is_ok());
                outcome
            });
        match outcome {
            Ok(exhausted) => verdict.exhausted = exhausted,
            Err(error) if error.kind() == ErrorKind::GaveUp => verdict.gave_up = Some(error),
            Err(error) => return Err(error),
        }
        let solver_time = start.elapsed();
        Ok(Attempt { verdict, time: self.time + solver_time, solver_time: Some(solver_time) })
    }
}
