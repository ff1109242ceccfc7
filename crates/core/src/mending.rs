//! Changes of a draft's clues that leave it exactly one answer.

use std::fmt;

use itertools::Itertools;
use pencilsat_engine::draft::{self, Alteration};
use pencilsat_engine::generate::Request;
use pencilsat_puzzle::{Cell, Clue, Grid, words};
use serde::{Serialize, Serializer};

use crate::json::pair;
use crate::{Answer, Error, ErrorKind, GenerateRequest, Puzzle, Solver};

/// A draft with some clues changed, so that it has exactly one answer. It displays as a line for each change.
///
/// It serialises as `changes`, `puzzle` and `answer`. A change has its `cell`, the clue `from` and `to`, and its `text`.
#[derive(Clone, Debug)]
pub struct Mending {
    answer: Answer,
    alterations: Vec<Alteration>,
}

impl Solver {
    /// Looks for the fewest changes of clues that leave a draft exactly one answer. The `fixed` cells, as (row, column)
    /// counted from 1, stay as they are. Of this solver's options, only the time limits apply.
    ///
    /// # Errors
    ///
    /// If a fixed cell is not on the board or the genre has no separate clues, or with
    /// [`GaveUp`](ErrorKind::GaveUp) if no such changes are found.
    pub fn mend(&self, draft: &Puzzle, fixed: &[(usize, usize)]) -> Result<Mending, Error> {
        self.mend_as(draft, fixed, &GenerateRequest::of(draft.0.genre), None)
    }

    /// The same with the difficulty and the symmetry of a request. Each seed may find other changes.
    #[doc(hidden)]
    pub fn mend_as(
        &self,
        draft: &Puzzle,
        fixed: &[(usize, usize)],
        wanted: &GenerateRequest,
        seed: Option<u64>,
    ) -> Result<Mending, Error> {
        let shape = draft.0.shape();
        let mut is_fixed = Grid::filled(shape, false);
        // The last cell of a rectangle is a corner that the user has named.
        for &(row, col) in fixed.iter().rev() {
            if !(1..=shape.rows).contains(&row) || !(1..=shape.cols).contains(&col) {
                return Err(ErrorKind::Input
                    .because(format!("the fixed cell r{row}c{col} is not on a board of {shape}")));
            }
            is_fixed[Cell { row: row - 1, col: col - 1 }] = true;
        }
        let request = Request { genre: draft.0.genre, size: shape, ..wanted.request.clone() };
        let draft::Mended { puzzle, answer, alterations } =
            draft::mend(&draft.0, &is_fixed, &request, seed, &self.start())?;
        Ok(Mending { answer: Answer { puzzle: Puzzle(puzzle), values: answer }, alterations })
    }
}

impl Mending {
    /// The mended puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.answer.puzzle
    }

    /// Its only answer.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The cell of each clue that was changed, as (row, column) counted from 1. There is none if the draft was unique.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        self.alterations.iter().map(|own| pair(own.cell)).collect()
    }
}

fn in_words(Alteration { place, from, to, .. }: &Alteration) -> String {
    let noun = |clue: Clue| {
        if let Clue::Symbol(symbol) = clue { symbol.noun().into() } else { clue.to_string() }
    };
    let one = |clue: Clue| {
        if let Clue::Symbol(symbol) = clue { symbol.name.into() } else { words::a(clue) }
    };
    match (&from[..], &to[..]) {
        ([], &[new]) => format!("add {} {place}", one(new)),
        (&[old], []) => format!("remove the {} {place}", noun(old)),
        (&[old], &[new]) => format!("change the {} {place} to {}", noun(old), one(new)),
        ([], _) => format!("add {} {place}", written(to)),
        _ => format!("change the {} {place} to {}", written(from), written(to)),
    }
}

/// All that stands in a place, as puzzle text has it.
fn written(clues: &[Clue]) -> String {
    clues.iter().copied().pad_using(1, |_| Clue::Empty).join(" ")
}

impl fmt::Display for Mending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.alterations.iter().try_for_each(|own| writeln!(f, "{}", in_words(own)))
    }
}

impl Serialize for Mending {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            changes: Vec<ChangeRecord>,
            puzzle: String,
            answer: &'a Answer,
        }
        #[derive(Serialize)]
        struct ChangeRecord {
            cell: (usize, usize),
            from: String,
            to: String,
            text: String,
        }
        let change = |own: &Alteration| ChangeRecord {
            cell: pair(own.cell),
            from: written(&own.from),
            to: written(&own.to),
            text: in_words(own),
        };
        let changes = self.alterations.iter().map(change).collect_vec();
        Record { changes, puzzle: self.puzzle().to_string(), answer: &self.answer }
            .serialize(serializer)
    }
}
