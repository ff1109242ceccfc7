//! A minimal set of a rule file's sentences that leave a board no answer.

use std::cell::Cell;

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::{Deducer, Purpose};
use pencilsat_puzzle::search::{Search, Stop};
use pencilsat_puzzle::{Candidates, Puzzle, Schedule, Selection, Terms, tuning};

use super::conflict::{Kept, shrink};
use crate::{Error, ErrorKind, Result};

#[derive(Clone, Debug, Default)]
pub struct ConflictingRules {
    /// Each name with its sentence. There are none if the genre has no rule file, or if a rule alone could not be told apart.
    pub rules: Vec<(&'static str, String)>,
    /// Why the search ended before the set was known to be minimal, if it did.
    pub gave_up: Option<Error>,
}

/// `puzzle` must be known to have no answer.
pub fn conflicting_rules(puzzle: &Puzzle, deadline: &Deadline) -> Result<ConflictingRules> {
    fewest_rules(puzzle, deadline, |own| {
        match Search::new(own.kernel(Purpose::Search), Schedule::USUAL, deadline).advance(u64::MAX)
        {
            Stop::Full => Ok(false),
            Stop::Exhausted => Ok(true),
            Stop::Paused => Err(Error::stopped(deadline)),
        }
    })
}

/// The sentences of few rules that leave no answer within what is `known`, where there must be none. There are no sentences if
/// that takes too long.
pub(crate) fn rules_against(
    puzzle: &Puzzle,
    known: &Candidates,
    deadline: &Deadline,
) -> Vec<String> {
    let (left, has_shrunk) = (Cell::new(tuning::WORK_FOR_A_REASON), Cell::new(false));
    let found = fewest_rules(puzzle, deadline, |own| {
        if left.get() == 0 || own.slots() != puzzle.slots() {
            return Err(ErrorKind::GaveUp.because("no reason was found"));
        }
        let mut kernel = own.kernel(Purpose::Search);
        kernel.keep_within(known);
        let mut search = Search::new(kernel, Schedule::USUAL, deadline);
        let is_refuted = search.advance(tuning::WORK_FOR_CASES) == Stop::Exhausted;
        let compiling = tuning::COMPILING + tuning::COMPILING_PER_SLOT * own.slots().len() as u64;
        left.set(left.get().saturating_sub(compiling + search.kernel.stats().work));
        has_shrunk.set(has_shrunk.get() || is_refuted);
        Ok(is_refuted)
    });
    let rules = found.ok().filter(|_| has_shrunk.get()).unwrap_or_default().rules;
    rules.into_iter().map(|(_, sentence)| sentence).collect()
}

fn fewest_rules(
    puzzle: &Puzzle,
    deadline: &Deadline,
    has_no_answer: impl Fn(&Puzzle) -> Result<bool>,
) -> Result<ConflictingRules> {
    let Some((stated, _)) = puzzle.genre.as_stated() else {
        return Ok(ConflictingRules::default());
    };
    let without = |waived| {
        let terms = Terms { waived, lacks_implied: true, ..Terms::default() };
        let board = puzzle.board().clone();
        Ok(Puzzle::compiled_on(stated, board, Selection::Planting(&terms), deadline)?)
    };
    let whole: Puzzle = without(Default::default())?;
    let sentences = whole.rules().into_iter().flat_map(|own| own.1.statement.sentences());
    let all = sentences.unique().map(|(name, sentence)| (name, sentence.to_owned())).collect_vec();
    let keeping = |kept: &[usize]| {
        let waived = (0..all.len()).filter(|at| kept.binary_search(at).is_err());
        without(waived.map(|at| all[at].clone()).collect())
    };
    let mut kept = Kept { clues: (0..all.len()).collect(), puzzle: whole.clone() };
    let gave_up = match shrink(keeping, &mut kept, usize::MAX, has_no_answer) {
        Err(error) if error.kind() != ErrorKind::GaveUp => return Err(error),
        outcome => outcome.err(),
    };
    Ok(ConflictingRules {
        rules: kept.clues.into_iter().map(|at| all[at].clone()).collect(),
        gave_up,
    })
}
