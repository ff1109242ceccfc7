//! An answer as text.

mod grid;
mod links;
mod list;
mod position;
pub mod rooms;
mod ways;

pub use grid::{GRID, NUMBERED_SHADING, read_value};
pub use position::{Position, read_position};
pub use ways::WAYS;

use pencilsat_board::{Domain, Grid, Place, Shape, Slot, Value};

use crate::table::{Size, Table};
use crate::{
    Cells, Document, Field, FieldRows, Notation, Outline, ParseError, Progress, PuzzleData, cells,
    characters, limits, lines, link, names, sections, standard,
};

/// A value for each slot that is not left open.
pub type Filled = Result<Vec<Option<Value>>, ParseError>;

/// How a genre's answers are written.
#[derive(Clone, Copy, Debug)]
pub struct AnswerText {
    /// If there are none, only the standard form is read.
    pub cells: Option<Cells>,
    pub write: fn(&PuzzleData, &[Value]) -> Vec<String>,
    /// Where a slot shows in several places, work in progress needs only one of them.
    pub read: fn(&PuzzleData, &mut Document, Progress) -> Filled,
}

impl AnswerText {
    pub(crate) fn of(puzzle: &PuzzleData) -> AnswerText {
        // A file's spellings of `#` come as a text for shading, which an answer of many symbols is not.
        let has_many = puzzle
            .slots
            .first()
            .is_some_and(|slot| matches!(slot.domain, Domain::Symbols([_, _, _, ..])));
        let own = puzzle.genre.answer.filter(|_| !has_many || puzzle.genre.loader.is_none());
        own.unwrap_or_else(|| {
            let all = |test: fn(&Slot) -> bool| puzzle.slots.iter().all(test);
            if !all(|slot| matches!(slot.place, Place::Cell(_))) {
                let is_loop =
                    puzzle.slots == Slot::between_cells(puzzle.board.shape(), Domain::Line);
                let is_drawn = |slot: &Slot| {
                    matches!(
                        (slot.place, slot.domain),
                        (Place::Cell(_), _)
                            | (Place::Between(..), Domain::Line | Domain::Number { .. })
                    )
                };
                let shape = puzzle.board.shape();
                return match puzzle.genre.loader {
                    _ if is_loop => WAYS,
                    None => list::LIST,
                    _ if puzzle.slots == Slot::between_cells(shape, Domain::Wall) => rooms::ROOMS,
                    _ if puzzle.slots == Slot::along_lines(shape) => WAYS,
                    _ if all(is_drawn) => links::LINKS,
                    _ => list::LIST,
                };
            }
            let symbols = puzzle.slots.iter().find_map(|slot| match slot.domain {
                Domain::Symbols(symbols) => Some(symbols),
                _ => None,
            });
            GRID.with_cells(match symbols {
                None if all(|slot| slot.domain == Domain::Shade) => {
                    Cells { symbols: puzzle.genre.clues.symbols, ..cells::SHADING }
                }
                None if all(|slot| matches!(slot.domain, Domain::Number { min: 1.., .. })) => {
                    cells::ENTRIES
                }
                _ => Cells { symbols: symbols.unwrap_or_default(), ..cells::LITERAL },
            })
        })
    }

    #[must_use]
    pub const fn with_cells(self, cells: Cells) -> AnswerText {
        AnswerText { cells: Some(cells), ..self }
    }
}

/// Reads an answer in any form.
pub fn read(puzzle: &PuzzleData, text: &str, progress: Progress) -> Filled {
    limits::refuse_excess(text)?;
    if let Some(saved) = link::read_answer(text, puzzle, progress) {
        return saved;
    }
    let (answer_text, shape) = (AnswerText::of(puzzle), puzzle.board.shape());
    if puzzle.slots.first().is_none_or(|slot| slot.domain != Domain::Fence) {
        return read_as(answer_text, shape, puzzle, text, progress);
    }
    read_as(answer_text, shape.corners(), puzzle, text, progress).or_else(|error| {
        let by_cells = [ways::SIDES, ways::INSIDE].into_iter().filter(|_| error.broken.is_none());
        let mut others = by_cells.map(|other| read_as(other, shape, puzzle, text, progress));
        others
            .find(|other| !matches!(other, Err(ParseError { broken: None, .. })))
            .unwrap_or(Err(error))
    })
}

/// A picture of any size, in which `#` or `1` is shaded.
pub fn picture(text: &str) -> Result<Grid<bool>, ParseError> {
    limits::refuse_excess(text)?;
    let text = &*characters::plain(text);
    let lines = lines::of(text).map_err(|fault| ParseError::locate(text, fault))?;
    let notation = Notation::of(cells::SHADING);
    let table = Table {
        text,
        parts: sections::of_answer(&lines),
        after_name: None,
        notation,
        size: None,
        is_worksheet: false,
    };
    table.read(|sheet| {
        let mut document = Document::of_sheet(text, &sheet);
        let tokens = document.grid()?;
        document.read(&tokens, |token| match token.text {
            "#" | "1" => Ok(true),
            "." | "0" => Ok(false),
            _ => Err(format!("expected `#` for shaded or `.` for unshaded, but found {token}")),
        })
    })
}

/// The text has a word for each place of `shape`.
fn read_as(
    answer_text: AnswerText,
    shape: Shape,
    puzzle: &PuzzleData,
    text: &str,
    progress: Progress,
) -> Filled {
    let take = |mut document: Document| {
        let values = (answer_text.read)(puzzle, &mut document, progress)?;
        document.finish().map(|()| values)
    };
    match standard::document(text).map(take) {
        // A broken rule shows that it was understood.
        Some(Err(ParseError { broken: None, .. })) if answer_text.cells.is_some() => {}
        Some(result) => return result,
        None => {}
    }
    let text = &*characters::plain(text);
    let mut lines = lines::of(text).map_err(|fault| ParseError::locate(text, fault))?;
    // puzzlekit-dataset repeats the puzzle's first line, which may be as long as a row.
    let size = [puzzle.board.shape().rows, puzzle.board.shape().cols].map(|side| side.to_string());
    let written = lines.iter().filter(|line| !line.trim().is_empty()).count();
    if (puzzle.genre.has_total || puzzle.genre.puzzlekit.is_some())
        && written == shape.rows + 1
        && lines[0].split_whitespace().take(2).eq(&size)
    {
        lines.remove(0);
    }
    if let Some(line) = names::name_line(&lines, &[puzzle.genre]) {
        lines.remove(line.index);
    }
    let outline = puzzle.genre.outline;
    let table = Table {
        text,
        parts: sections::of_answer(&lines),
        after_name: None,
        notation: Notation {
            // In an answer the border is filled like any other cell.
            outline: if matches!(outline, Outline::Bordered | Outline::Points | Outline::Framed) {
                Outline::Rectangle
            } else {
                outline
            },
            ..Notation::of(answer_text.cells.unwrap_or(cells::LITERAL))
        },
        size: Some(Size::of_puzzle(shape)),
        is_worksheet: false,
    };
    table.read(|mut sheet| {
        sheet.parameter = None;
        sheet.blocks.iter_mut().for_each(|block| leave_blanks_open(block, progress));
        take(Document::of_sheet(text, &sheet))
    })
}

/// A blank means unshaded only in a finished answer that has no other mark for it.
fn leave_blanks_open(block: &mut FieldRows, progress: Progress) {
    if progress == Progress::Partial || block.iter().flatten().any(Field::is_marked_empty) {
        let blanks = block.iter_mut().flatten().filter(|field| field.is_blank());
        blanks.for_each(|field| field.word = Some("?".into()));
    }
}
