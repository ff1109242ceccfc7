//! The player's work in a saved file, as values of the slots.

use itertools::Itertools;
use pencilsat_board::{Cell, Direction, Domain, Grid, Place, Shape, Slot, Value, Violation};

use super::Saved;
use super::rooms::is_hole;
use crate::answer::Filled;
use crate::{Fault, Field, ParseError, Progress, PuzzleData};

#[derive(Default)]
pub struct Entries<'a> {
    /// The first line that has nothing of the puzzle.
    pub start: Option<&'a str>,
    /// `.` is untouched, and `+` marked as empty.
    pub cells: Option<Grid<Field<'a>>>,
    /// Between those side by side, and those one above the other: a count of lines, -1 for a cross, or 0 for nothing yet.
    pub links: Option<[Grid<&'a str>; 2]>,
}

impl<'a> Entries<'a> {
    pub fn values(&self, text: &'a str, puzzle: &PuzzleData, progress: Progress) -> Filled {
        let (shape, locate) = (puzzle.board.shape(), |fault| ParseError::locate(text, fault));
        // All that is drawn must belong to some slot.
        let mut links = self.links.clone();
        let mut values = Vec::new();
        for slot in &puzzle.slots {
            let (empty, value) = match (slot.place, &self.cells, &mut links) {
                (Place::Cell(cell), Some(cells), _) => {
                    // A black border is no part of the grid.
                    let shift = (cells.shape().rows as isize) - (shape.rows as isize);
                    let own = cells.shape().step(cell, shift, shift).map(|own| &cells[own]);
                    (
                        blank(slot),
                        own.map(|own| in_cell(slot, own)).transpose().map_err(locate)?.flatten(),
                    )
                }
                (Place::Between(..) | Place::Border(..), _, Some(links)) => {
                    let (a, b) = ends(slot, shape);
                    let take = |(from, _): (Cell, _)| {
                        std::mem::replace(&mut links[usize::from(a.row != b.row)][from], "0")
                    };
                    let words = a.steps_to(b).map(take).collect_vec();
                    let count = |word: &&'a str| match word.parse::<i8>() {
                        Ok(2) if slot.domain == Domain::Wall => Ok(1),
                        Ok(count @ -1..) => Ok(count.max(0) as Value),
                        _ => Err(locate(Saved::unknown(word))),
                    };
                    let counts: Vec<Value> = words.iter().map(count).try_collect()?;
                    let is_whole =
                        counts.iter().all_equal() && slot.domain.values().contains(&counts[0]);
                    if !is_whole {
                        return Err(loose_end(text, words[0], a));
                    }
                    // The walls around a hole need not be drawn.
                    let is_hole = |cell| is_hole(puzzle.genre, &puzzle.board, cell);
                    match slot.domain == Domain::Wall && (is_hole(a) || is_hole(b)) {
                        true => (None, Some(1)),
                        false => {
                            (Some(0), words.iter().any(|word| *word != "0").then_some(counts[0]))
                        }
                    }
                }
                _ => {
                    return Err(locate(Fault::after(
                        text.trim_end(),
                        "the file has the puzzle, but no answer",
                    )));
                }
            };
            values.push(value.or(slot.given).or(empty.filter(|_| progress == Progress::Finished)));
        }
        let has_links = puzzle.slots.iter().any(|slot| matches!(slot.place, Place::Between(..)));
        let mut rest = links.iter().flatten().flat_map(Grid::iter).filter(|_| has_links);
        match rest.find(|(_, word)| !["0", "-1"].contains(word)) {
            Some((cell, word)) => Err(loose_end(text, word, cell)),
            None => Ok(values),
        }
    }
}

fn loose_end(text: &str, word: &str, cell: Cell) -> ParseError {
    let broken = Violation::new("loose-end", "the line leads nowhere", [cell]);
    let error = ParseError::locate(text, Fault::at(word, broken.message.clone()));
    ParseError { broken: Some(Box::new(broken)), ..error }
}

/// The cells that a line links or a wall parts, or the points that a fence links.
fn ends(slot: &Slot, shape: Shape) -> (Cell, Cell) {
    let along = |from: Cell, is_level: bool| {
        (
            from,
            Cell { row: from.row + usize::from(!is_level), col: from.col + usize::from(is_level) },
        )
    };
    match slot.place {
        Place::Between(a, b) if slot.domain == Domain::Fence => along(b, a.row != b.row),
        Place::Between(a, b) => (a, b),
        Place::Border(cell, side) => {
            let is_far = matches!(side, Direction::Right | Direction::Down);
            let from = shape.corners().next(cell, side).filter(|_| is_far).unwrap_or(cell);
            along(from, matches!(side, Direction::Up | Direction::Down))
        }
        _ => unreachable!("it lies on no line"),
    }
}

/// The value that says that nothing is there.
fn blank(slot: &Slot) -> Option<Value> {
    match slot.domain {
        Domain::Symbols(symbols) => {
            symbols.iter().position(|own| own.word == ".").map(|at| at as Value)
        }
        Domain::Number { min, .. } => (min == 0).then_some(0),
        _ => Some(0),
    }
}

fn in_cell<'a>(slot: &Slot, field: &Field<'a>) -> Result<Option<Value>, Fault<'a>> {
    let named = slot.domain.values().find(|&value| slot.domain.word(value) == field.text());
    match (field.text(), slot.domain) {
        (".", _) => Ok(None),
        ("+", _) => Ok(blank(slot).filter(|_| !matches!(slot.domain, Domain::Number { .. }))),
        ("#", Domain::Shade | Domain::Symbols([_, _])) => Ok(Some(1)),
        // These are the player's own marks.
        ("-" | "=" | "%" | "c", _) if named.is_none() => Ok(None),
        _ => named.map(Some).ok_or_else(|| Saved::unknown(field.raw)),
    }
}
