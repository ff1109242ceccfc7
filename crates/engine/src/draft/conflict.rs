//! A minimal set of clues that leave no answer.
//!
//! Clues are erased in ever smaller batches, and stay erased if there is still no answer. Erasing
//! never loses an answer, so after the round of single clues none can be spared. Deduction alone
//! goes first: it is cheap, and mostly narrows the conflict down to one corner of the board.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock, paced};
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{Erasable, Eraser};
use pencilsat_puzzle::{Cell, Puzzle};

use crate::propagation::{Halt, Propagation};
use crate::{Error, ErrorKind, Result, Settings, solve};

#[derive(Clone, Debug)]
pub struct Clue {
    pub cell: Cell,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Conflict {
    /// In reading order. There are none if the board has no answer whatever its clues say.
    pub clues: Vec<Clue>,
    /// The puzzle with all other clues erased. It has no answer.
    pub puzzle: Puzzle,
    /// Why the search ended before the set was known to be minimal, if it did.
    pub gave_up: Option<Error>,
}

/// `puzzle` must be known to have no answer.
pub fn conflict(
    puzzle: &Puzzle,
    eraser: &Eraser,
    settings: &Settings,
    deadline: &Deadline,
) -> Result<Conflict> {
    let text = Text::new(puzzle, eraser);
    let mut kept = Kept { clues: (0..text.clues.len()).collect(), puzzle: puzzle.clone() };
    // With most clues erased the board is wide open, where trial costs much and finds little.
    let settings = &Settings { rules: settings.rules.min(Level::Advanced), ..settings.clone() };
    let is_refuted = |puzzle: &Puzzle| is_refuted(puzzle, settings, deadline);
    let has_no_answer = |puzzle: &Puzzle| {
        let verdict = solve(puzzle, settings, deadline, 1)?;
        verdict.gave_up.map_or(Ok(verdict.answers.is_empty()), Err)
    };
    let mut narrow = || match is_refuted(puzzle)? {
        true => {
            shrink(&text, &mut kept, usize::MAX, deadline, is_refuted)?;
            shrink(&text, &mut kept, 1, deadline, has_no_answer)
        }
        false => shrink(&text, &mut kept, usize::MAX, deadline, has_no_answer),
    };
    let gave_up = match narrow() {
        Err(error) if error.kind() != ErrorKind::GaveUp => return Err(error),
        outcome => outcome.err(),
    };
    let clues = kept
        .clues
        .iter()
        .map(|&index| &text.clues[index])
        .map(|(cell, clue)| Clue { cell: *cell, name: clue.name.clone() });
    Ok(Conflict { clues: clues.collect(), puzzle: kept.puzzle, gave_up })
}

/// The indices of some clues, and the puzzle with those alone.
struct Kept {
    clues: Vec<usize>,
    puzzle: Puzzle,
}

/// Erases what it can of the `kept` clues, as long as the puzzle `fails`.
fn shrink(
    text: &Text,
    Kept { clues: kept, puzzle }: &mut Kept,
    largest_batch: usize,
    deadline: &Deadline,
    fails: impl Fn(&Puzzle) -> Result<bool>,
) -> Result<()> {
    let halved = |&batch: &usize| (batch > 1).then(|| batch.div_ceil(2));
    for batch in std::iter::successors(Some(kept.len().div_ceil(2).min(largest_batch)), halved) {
        let mut start = 0;
        while start < kept.len() {
            let end = kept.len().min(start + batch);
            let rest = [&kept[..start], &kept[end..]].concat();
            let reduced = text.keeping(&rest, deadline)?;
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
    match Propagation::new(puzzle, settings, settings.rules, deadline, None)?.deduce() {
        Err(Halt::OutOfTime) => Err(Error::out_of_time()),
        outcome => Ok(outcome == Err(Halt::Contradiction)),
    }
}

/// A puzzle's text, and where its clues are in it.
struct Text<'a> {
    puzzle: &'a Puzzle,
    /// The words of each line. The first line names the genre, and the board's rows follow.
    lines: Vec<Vec<String>>,
    clues: Vec<(Cell, Erasable)>,
}

impl<'a> Text<'a> {
    fn new(puzzle: &'a Puzzle, eraser: &Eraser) -> Text<'a> {
        let words = |line: &str| line.split_whitespace().map(str::to_owned).collect_vec();
        let (lines, mut clues) = (puzzle.text().lines().map(words).collect_vec(), Vec::new());
        for cell in puzzle.rules.shape().cells() {
            if let Some(word) = lines[cell.row + 1].get(cell.col) {
                clues.extend((eraser.clues)(word).into_iter().map(|clue| (cell, clue)));
            }
        }
        Text { puzzle, lines, clues }
    }

    /// `kept` is in ascending order.
    fn keeping(&self, kept: &[usize], deadline: &Deadline) -> Result<Puzzle> {
        check_clock(deadline)?;
        let mut lines = self.lines.clone();
        // From the back, so that the spans before stay true.
        for clue in paced(self.clues.iter().enumerate().rev(), deadline) {
            let (index, (cell, clue)) = clue?;
            if kept.binary_search(&index).is_err() {
                lines[cell.row + 1][cell.col].replace_range(clue.span.clone(), clue.blank);
            }
        }
        let text = lines.iter().map(|words| words.join(" ")).join("\n");
        check_clock(deadline)?;
        Ok(Puzzle::parse(&text, &[self.puzzle.genre], None)?)
    }
}
