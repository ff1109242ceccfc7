//! A minimal set of a rule file's sentences that leave a board no answer.

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::Purpose;
use pencilsat_puzzle::search::{Search, Stop};
use pencilsat_puzzle::{Puzzle, Schedule, Selection, Terms};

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
    let Some((stated, _)) = puzzle.genre.as_stated() else {
        return Ok(ConflictingRules::default());
    };
    let without = |waived| {
        // A name that no rule has keeps the implied ones out.
        let terms = Terms { waived, waived_names: vec![""], ..Terms::default() };
        Ok(Puzzle::compiled_on(
            stated,
            puzzle.board().clone(),
            Selection::Planting(&terms),
            deadline,
        )?)
    };
    let whole: Puzzle = without(Default::default())?;
    let sentences = whole.rules().into_iter().flat_map(|own| own.1.statement.sentences());
    let all = sentences.unique().map(|(name, sentence)| (name, sentence.to_owned())).collect_vec();
    let keeping = |kept: &[usize]| {
        without(
            (0..all.len())
                .filter(|at| kept.binary_search(at).is_err())
                .map(|at| all[at].clone())
                .collect(),
        )
    };
    let has_no_answer =
        |own: &Puzzle| match Search::new(own.kernel(Purpose::Search), Schedule::USUAL, deadline)
            .advance(u64::MAX)
        {
            Stop::Full => Ok(false),
            Stop::Exhausted => Ok(true),
            _ => Err(Error::stopped(deadline)),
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
