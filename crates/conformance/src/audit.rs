//! Finds out whether a user's encoder is wrong, by counting answers on small boards.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pencilsat_cnf::Deadline;
use pencilsat_engine::encoder::Encoder;
use pencilsat_engine::{Answers, Error, ErrorKind, Result, Settings};
use pencilsat_puzzle::{Genre, Puzzle, Value};

use crate::{Case, MAX_ANSWERS, cases};

/// How many of a genre's tiny boards are tried with no answer, with one, and with several.
const OF_EACH_KIND: usize = 12;
/// A puzzle of the user's own is small with this many slots or fewer.
const MAX_SLOTS: usize = 100;
const TIME_FOR_TINY_BOARD: Duration = Duration::from_secs(10);
const TIME_FOR_OWN_BOARD: Duration = Duration::from_secs(1);

/// It remembers what the tiny boards showed, so that a batch tries them once.
#[derive(Default)]
pub struct Auditor(Mutex<BTreeMap<(&'static str, String), Result<usize>>>);

impl Auditor {
    /// Compares the encoder's answers with ours on the genre's tiny boards, and on `puzzle` if it is small.
    /// Returns on how many boards that was done. An encoder of our own needs none.
    pub fn check(
        &self,
        puzzle: &Puzzle,
        encoder: &Encoder,
        start: &dyn Fn() -> Deadline,
    ) -> Result<Option<usize>> {
        if !encoder.is_foreign() {
            return Ok(None);
        }
        let own = on_own_board(puzzle, encoder, start)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let tiny = known.entry((puzzle.genre.name, encoder.name()));
        Ok(Some(
            own + tiny.or_insert_with(|| on_tiny_boards(puzzle.genre, encoder, start)).clone()?,
        ))
    }
}

fn on_own_board(puzzle: &Puzzle, encoder: &Encoder, start: &dyn Fn() -> Deadline) -> Result<usize> {
    if puzzle.slots().len() > MAX_SLOTS {
        return Ok(0);
    }
    let deadline = start().within(TIME_FOR_OWN_BOARD);
    let outcome = answers(puzzle, &Settings::default(), &deadline).and_then(|ours| {
        let case = Case { puzzle: puzzle.clone(), answers: ours.into_iter().collect() };
        compare_counts(&case, encoder, &deadline)
    });
    match outcome {
        Err(error) if error.kind() == ErrorKind::GaveUp => Ok(0),
        outcome => outcome.map(|()| 1),
    }
}

fn on_tiny_boards(
    genre: &'static Genre,
    encoder: &Encoder,
    start: &dyn Fn() -> Deadline,
) -> Result<usize> {
    let (mut room, mut checked) = ([OF_EACH_KIND; 3], 0);
    // A genre from outside may have no samples.
    for case in cases(genre).unwrap_or_default() {
        let room = &mut room[case.answers.len().min(2)];
        let Some(left) = room.checked_sub(1) else { continue };
        *room = left;
        match compare_counts(&case, encoder, &start().within(TIME_FOR_TINY_BOARD)) {
            Ok(()) => checked += 1,
            // A program may decline a board that it was not written for.
            Err(error) if error.kind() == ErrorKind::Input => {}
            Err(error) if error.kind() == ErrorKind::GaveUp => break,
            Err(error) => {
                let board = case.puzzle.text();
                return Err(error
                    .kind()
                    .because(format!("{error}\n\non this board:\n{}", board.trim_end())));
            }
        }
    }
    Ok(checked)
}

/// All of them, or one more than the most that are compared.
fn answers(puzzle: &Puzzle, settings: &Settings, deadline: &Deadline) -> Result<Vec<Vec<Value>>> {
    Answers::new(puzzle, settings, deadline)?.take(MAX_ANSWERS + 1).collect()
}

/// An answer too many does not pass the checker, so only a lack of answers is left to find.
fn compare_counts(case: &Case, encoder: &Encoder, deadline: &Deadline) -> Result<()> {
    let is_wrong = format!("the encoding {} is wrong", encoder.name());
    let blame = |error: Error| {
        if error.kind() == ErrorKind::Solver { error.within(&is_wrong) } else { error }
    };
    let settings =
        Settings { encoder: Some(encoder.clone()), presolve: false, ..Settings::default() };
    let theirs = answers(&case.puzzle, &settings, deadline).map_err(blame)?;
    let missed = case.answers.iter().find(|answer| !theirs.contains(answer));
    let Some(missed) = missed.filter(|_| theirs.len() <= MAX_ANSWERS) else { return Ok(()) };
    let more = if case.answers.len() > MAX_ANSWERS { " or more" } else { "" };
    Err(ErrorKind::Solver.because(format!(
        "{is_wrong}: its count of answers is {} where ours is {}{more}, and it misses this one:\n{}",
        theirs.len(),
        case.answers.len(),
        case.puzzle.write_answer(missed).join("\n")
    )))
}
