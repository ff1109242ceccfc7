//! A minimal set of clues that leave no answer.
//!
//! Clues are erased in ever smaller batches, and stay erased if there is still no answer. Erasing
//! never loses an answer, so after the round of single clues none can be spared. Deduction alone
//! goes first: it is cheap, and mostly narrows the conflict down to one corner of the board.

use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::deduction::{Level, Purpose};
use pencilsat_puzzle::{Clue, ClueAt, Puzzle};

use crate::propagation::{Halt, Propagation};
use crate::{Error, ErrorKind, Result, Settings, solve};

#[derive(Clone, Debug)]
pub struct ConflictingClue {
    pub at: ClueAt,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Conflict {
    /// There are none if the board has no answer whatever its clues say.
    pub clues: Vec<ConflictingClue>,
    /// The puzzle with all other clues erased. It has no answer.
    pub puzzle: Puzzle,
    /// Why the search ended before the set was known to be minimal, if it did.
    pub gave_up: Option<Error>,
}

/// `puzzle` must be known to have no answer. `blank` takes the place of an erased clue.
pub fn conflict(
    puzzle: &Puzzle,
    blank: Clue,
    settings: &Settings,
    deadline: &Deadline,
) -> Result<Conflict> {
    let erasable = Erasable { puzzle, clues: puzzle.board().erasable_clues(), blank };
    let mut kept = Kept { clues: (0..erasable.clues.len()).collect(), puzzle: puzzle.clone() };
    // With most clues erased the board is wide open, where trial costs much and finds little.
    let settings = &Settings { rules: settings.rules.min(Level::Advanced), ..settings.clone() };
    let is_refuted = |puzzle: &Puzzle| is_refuted(puzzle, settings, deadline);
    let has_no_answer = |puzzle: &Puzzle| {
        let verdict = solve(puzzle, settings, deadline, 1)?;
        verdict.gave_up.map_or(Ok(verdict.answers.is_empty()), Err)
    };
    let keeping = |kept: &[usize]| erasable.keeping(kept, deadline);
    let mut narrow = || match is_refuted(puzzle)? {
        true => {
            shrink(keeping, &mut kept, usize::MAX, is_refuted)?;
            shrink(keeping, &mut kept, 1, has_no_answer)
        }
        false => shrink(keeping, &mut kept, usize::MAX, has_no_answer),
    };
    let gave_up = match narrow() {
        Err(error) if error.kind() != ErrorKind::GaveUp => return Err(error),
        outcome => outcome.err(),
    };
    let clues = kept
        .clues
        .iter()
        .map(|&index| &erasable.clues[index])
        .map(|(at, name)| ConflictingClue { at: *at, name: name.clone() });
    Ok(Conflict { clues: clues.collect(), puzzle: kept.puzzle, gave_up })
}

/// The indices of some clues or rules, and the puzzle with those alone.
pub(super) struct Kept {
    pub clues: Vec<usize>,
    pub puzzle: Puzzle,
}

/// Erases what it can of the `kept` clues, as long as the puzzle `fails`.
pub(super) fn shrink(
    keeping: impl Fn(&[usize]) -> Result<Puzzle>,
    Kept { clues: kept, puzzle }: &mut Kept,
    largest_batch: usize,
    fails: impl Fn(&Puzzle) -> Result<bool>,
) -> Result<()> {
    let halved = |&batch: &usize| (batch > 1).then(|| batch.div_ceil(2));
    for batch in std::iter::successors(Some(kept.len().div_ceil(2).min(largest_batch)), halved) {
        let mut start = 0;
        while start < kept.len() {
            let end = kept.len().min(start + batch);
            let rest = [&kept[..start], &kept[end..]].concat();
            let reduced = keeping(&rest)?;
            if fails(&reduced)? {
                (*kept, *puzzle) = (rest, reduced);
            } else {
                start = end;
            }
        }
    }
    Ok(())
}

fn is_refuted(puzzle: &Puzzle, settings: &Settings, deadline: &Deadline) -> Result<bool> {
    match Propagation::over(puzzle, puzzle.deducer(Purpose::Search), settings.rules, deadline)
        .deduce()
    {
        Err(Halt::OutOfTime) => Err(Error::stopped(deadline)),
        outcome => Ok(outcome == Err(Halt::Contradiction)),
    }
}

/// A puzzle, and the clues that can be erased from it.
struct Erasable<'a> {
    puzzle: &'a Puzzle,
    clues: Vec<(ClueAt, String)>,
    blank: Clue,
}

impl Erasable<'_> {
    /// `kept` is in ascending order.
    fn keeping(&self, kept: &[usize], deadline: &Deadline) -> Result<Puzzle> {
        check_clock(deadline)?;
        let (mut board, mut kept) = (self.puzzle.board().clone(), kept.iter().peekable());
        for (index, &(at, _)) in self.clues.iter().enumerate() {
            if kept.next_if_eq(&&index).is_none() {
                board.set(at, self.blank);
            }
        }
        Ok(Puzzle::new(self.puzzle.genre, board))
    }
}
