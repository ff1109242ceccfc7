//! Reads puzzles and answers in the forms that people have them in. `docs/input.md` lists those.
//!
//! A genre's parser knows only the standard form. Text in that form goes straight to it, and any
//! other is first turned into a [`Sheet`] of the standard words:
//!
//! ```text
//! text ─┬─────────────────────── the standard form ───────────────────────┬→ the genre's parser
//!       └→ plain characters ─┬→ URL or pzprv3 ─────────────────┬→ sheet ──┘
//!                            └→ genre → sections → the table ──┘
//! ```
//!
//! Every line must be explained, as a row or as something that is plainly no row. Where two
//! readings remain, the text is refused with the option that settles it.

pub mod cells;
mod characters;
mod equation;
mod names;
mod notation;
pub(crate) mod prose;
mod sections;
mod sheet;
mod split;
mod standard;
mod table;

pub use characters::decode;
pub use notation::{Cells, Filling, Notation, Outline};
pub use sheet::{Block, Fault, Field, Sheet};
pub use split::{Piece, split};
pub(crate) use standard::could_be_packed;

use crate::limits::{self, MOST_BYTES, MOST_LINE_BYTES, MOST_LINES};
use crate::{Document, Genre, ParseError, Puzzle, Shape, Value, pzpr};
use table::{Size, Table};

/// What the user knows about a text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// For text that does not name its genre.
    pub genre: Option<&'static Genre>,
    /// Of the file that the text is from.
    pub extension: Option<&'a str>,
    /// The grid's size, whatever a size line says.
    pub size: Option<Shape>,
    /// Whether a pair of sums has the one across before the one down.
    pub across_first: bool,
}

pub fn puzzle(
    text: &str,
    genres: &[&'static Genre],
    options: &Options,
) -> Result<Puzzle, ParseError> {
    refuse_excess(text)?;
    let strict = standard::puzzle(text, genres, options);
    if let Some(Ok(puzzle)) = strict {
        return Ok(puzzle);
    }
    let text = &*characters::plain(text);
    // The standard form has more room, so its error is the one that says which limit is passed.
    let lines = lines(text).map_err(|error| strict.and_then(Result::err).unwrap_or(error))?;
    match pzpr::read(text, &lines, genres) {
        Some(result) => result,
        None => from_lines(text, lines, genres, options),
    }
}

fn from_lines<'a>(
    text: &'a str,
    mut lines: Vec<&'a str>,
    genres: &[&'static Genre],
    options: &Options,
) -> Result<Puzzle, ParseError> {
    let locate = |fault: Fault| ParseError::locate(text, fault);
    if text.trim().is_empty() {
        return Err(locate(Fault::at(&text[..0], "there is no puzzle: the text is empty")));
    }
    let named = names::name_line(&lines, genres);
    let genre = names::identify(&lines, named.as_ref().map(|line| line.genre), genres, options);
    let genre = genre.map_err(locate)?;
    if let Some(line) = &named {
        lines.remove(line.index);
    }
    let Notation { outline, has_regions, cells, .. } = genre.notation;
    let table = Table {
        text,
        parts: sections::of_puzzle(&lines, has_regions).map_err(locate)?,
        after_name: named.map(|line| line.rest),
        outline,
        has_regions,
        cells,
        size: options.size.map(Size::from_option),
    };
    table.read(|sheet| {
        Puzzle::take(genre, Document::of_sheet(text, &sheet).across_first(options.across_first))
    })
}

/// How far an answer is expected to have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Finished,
    Partial,
}

/// Reads an answer, in which slots may be left open.
pub fn answer(
    puzzle: &Puzzle,
    text: &str,
    progress: Progress,
) -> Result<Vec<Option<Value>>, ParseError> {
    refuse_excess(text)?;
    let take = |mut document: Document| {
        let values = match progress {
            Progress::Finished => puzzle.rules.read_answer(&mut document)?,
            Progress::Partial => puzzle.rules.read_notes(&mut document)?,
        };
        document.finish().map(|()| values)
    };
    if let Some(Ok(values)) = standard::document(text).map(take) {
        return Ok(values);
    }
    let text = &*characters::plain(text);
    let mut lines = lines(text)?;
    if let Some(sheet) = pzpr::read_answer(text, puzzle, progress) {
        let sheet = sheet.map_err(|fault| ParseError::locate(text, fault))?;
        return take(Document::of_sheet(text, &sheet));
    }
    if let Some(line) = names::name_line(&lines, &[puzzle.genre]) {
        lines.remove(line.index);
    }
    let notation = puzzle.genre.notation;
    let table = Table {
        text,
        parts: sections::of_answer(&lines),
        after_name: None,
        // In an answer the border is filled like any other cell.
        outline: if notation.outline == Outline::Bordered {
            Outline::Rectangle
        } else {
            notation.outline
        },
        has_regions: false,
        cells: notation.answer_cells,
        size: Some(Size::of_puzzle(puzzle.rules.shape())),
    };
    table.read(|mut sheet| {
        sheet.parameter = None;
        sheet.blocks.iter_mut().for_each(|block| leave_blanks_open(block, progress));
        take(Document::of_sheet(text, &sheet))
    })
}

/// A blank means unshaded only in a finished answer that has no other mark for it.
fn leave_blanks_open(block: &mut Block, progress: Progress) {
    if progress == Progress::Partial || block.iter().flatten().any(Field::is_marked_empty) {
        let blanks = block.iter_mut().flatten().filter(|field| field.is_blank());
        blanks.for_each(|field| field.word = Some("?".into()));
    }
}

fn refuse_excess(text: &str) -> Result<(), ParseError> {
    match text.len() > MOST_BYTES {
        true => Err(ParseError::locate(
            text,
            Fault::at(&text[..0], limits::too_long("the text", MOST_BYTES)),
        )),
        false => Ok(()),
    }
}

fn lines(text: &str) -> Result<Vec<&str>, ParseError> {
    let mut lines = text.lines();
    let first: Vec<&str> = lines.by_ref().take(MOST_LINES).collect();
    if let Some(line) = first.iter().find(|line| line.len() > MOST_LINE_BYTES) {
        let cause = limits::too_long("the line", MOST_LINE_BYTES);
        return Err(ParseError::locate(text, Fault::at(&line[..0], cause)));
    }
    match lines.find(|line| !line.trim().is_empty()) {
        Some(line) => {
            let cause = format!("the text has more than the limit of {MOST_LINES} lines");
            Err(ParseError::locate(text, Fault::at(line, cause)))
        }
        None => Ok(first),
    }
}
