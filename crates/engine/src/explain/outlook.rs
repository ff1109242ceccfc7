//! Whether a partly filled answer can still be finished.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::{Candidates, Fact, Puzzle, Value};

use crate::sat_search::{Found, SatSearch};
use crate::{Result, Settings, Verdict, solve};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    CanBeFinished,
    /// Some answer has the entries before this slot, but none has its entry too.
    WrongFrom(usize),
    /// The puzzle has no answer.
    Unsolvable,
}

/// The entries are taken in the order of their places on the board.
pub fn outlook(
    puzzle: &Puzzle,
    filled: &[Option<Value>],
    settings: &Settings,
    deadline: &Deadline,
) -> Result<Outlook> {
    let mut entries: Vec<_> =
        (0..filled.len()).filter_map(|slot| Some((slot, filled[slot]?))).collect();
    entries.sort_by_cached_key(|&(slot, _)| puzzle.slots()[slot].place.cells().first().copied());
    let agreeing = |answer: &[Value]| {
        entries.iter().take_while(|&&(slot, value)| answer[slot] == value).count()
    };
    let Verdict { answers, exhausted, gave_up, .. } = solve(puzzle, settings, deadline, 2)?;
    let Some(mut right) = answers.iter().map(|own| agreeing(own)).max() else {
        return gave_up.map_or(Ok(Outlook::Unsolvable), Err);
    };
    // No answer agrees with more than `most`. All of them are tried first.
    let (mut most, mut tried) = (if exhausted { right } else { entries.len() }, entries.len());
    while right < most {
        let mut known = Candidates::all(puzzle.slots());
        entries[..tried].iter().for_each(|&(slot, value)| known.require(Fact::is(slot, value)));
        match SatSearch::new(puzzle, Some(known), settings, deadline)?.next_answer(None)? {
            Found::One(answer) => right = agreeing(&answer),
            _ => most = tried - 1,
        }
        tried = (right + most).div_ceil(2);
    }
    Ok(entries.get(right).map_or(Outlook::CanBeFinished, |own| Outlook::WrongFrom(own.0)))
}
