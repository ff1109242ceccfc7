//! Reads puzzles and answers in the forms that people have them in. `docs/input.md` lists those.
//!
//! A genre's parser knows only the standard form. Text in that form goes straight to it, and any
//! other is first turned into a [`Sheet`] of the standard words:
//!
//! ```text
//! text ─┬─────────────────────── the standard form ──────────────────────────────┬→ the genre's parser
//!       └→ plain characters ─┬→ URL, pzprv3 or another format ─┬→ sheet ─────────┘
//!                            └→ genre → sections → the table ──┘    └→ what is left over
//! ```
//!
//! No reader decides alone what may be dropped. Each word of a sheet knows its place in the text,
//! and [`leftovers`] examines all the rest: it is plainly no part of a board, or it is refused.

pub mod cells;
mod characters;
mod equation;
mod format;
mod leftovers;
pub mod letters;
mod lines;
mod list;
mod names;
mod notation;
pub mod prose;
mod sections;
mod sheet;
mod standard;
mod table;
pub mod tatham;
mod variants;

pub use characters::decode;
pub use equation::without_label;
pub use format::Format;
pub use leftovers::PassedOver;
pub use list::{Piece, split};
pub use notation::{Cells, Filling, Notation, Outline};
pub use sections::{GIVENS, is_solution_heading};
pub use sheet::{Block, Fault, Field, Sheet};
pub(crate) use standard::could_be_packed;

use crate::limits::{self, MOST_BYTES};
use crate::{Document, Genre, ParseError, Puzzle, Shape, Value, pzpr};
use names::NameLine;
use sections::Parts;
use table::{Size, Table};

/// What is known about a text from outside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The user's word, for text that does not name its genre.
    pub genre: Option<&'static Genre>,
    /// The genre that the file's extension, or the title of a list, points to.
    pub likely_genre: Option<&'static Genre>,
    /// The grid's size, whatever a size line says.
    pub size: Option<Shape>,
    /// Whether a pair of sums has the one across before the one down.
    pub across_first: bool,
    /// Whether blank rows and columns at the end were not stored, as in a workbook.
    pub lacks_blank_edges: bool,
}

/// A puzzle, and what its text had besides.
#[derive(Clone, Debug)]
pub struct Reading {
    pub puzzle: Puzzle,
    pub passed_over: Vec<PassedOver>,
    /// Says that the text names a variant, where the user has asked for the plain rules.
    pub warning: Option<String>,
}

pub fn puzzle(
    text: &str,
    genres: &[&'static Genre],
    options: &Options,
) -> Result<Reading, ParseError> {
    refuse_excess(text)?;
    let strict = standard::puzzle(text, genres, options);
    if let Some(Ok(puzzle)) = strict {
        return Ok(Reading { puzzle, passed_over: Vec::new(), warning: None });
    }
    let input = Input { text: &characters::plain(text), genres, options };
    // The standard form has more room, so its error is the one that says which limit is passed.
    let lines = lines::of(input.text)
        .map_err(|fault| strict.and_then(Result::err).unwrap_or_else(|| input.locate(fault)))?;
    let warning = variants::refuse_or_warn(input.text.lines(), genres, options);
    let warning = warning.map_err(|fault| input.locate(fault))?;
    let reading = input.read(lines).map_err(characters::blame_encoding)?;
    Ok(Reading { warning, ..reading })
}

/// A text in plain characters that is not in the standard form.
pub(crate) struct Input<'a> {
    pub text: &'a str,
    pub genres: &'a [&'static Genre],
    options: &'a Options,
}

impl<'a> Input<'a> {
    fn read(&self, mut lines: Vec<&'a str>) -> Result<Reading, ParseError> {
        if self.text.trim().is_empty() {
            let cause = "there is no puzzle: the text is empty";
            return Err(self.locate(Fault::at(&self.text[..0], cause)));
        }
        if let Some(saved) = pzpr::read_saved(self) {
            return saved;
        }
        let named = names::name_line(&lines, self.genres);
        let stated = names::stated(&lines, named.as_ref(), self.genres, self.options);
        let foreign = match format::read(self, &lines, stated, named.as_ref()) {
            Some(Ok(reading)) => return Ok(reading),
            Some(Err(error)) => Some(error),
            None => None,
        };
        // A title may cite a link in such a format above a grid of its own.
        let other = pzpr::read_url(self, &lines).unwrap_or_else(|| {
            let genre = stated.map_or_else(|| names::by_look(&lines, self.genres), Ok);
            let genre = genre.map_err(|fault| self.locate(fault))?;
            if let Some(line) = &named {
                lines.remove(line.index);
            }
            let reading = self.table(genre, &lines, named.as_ref())?;
            self.refuse_other_link(&lines, &reading.puzzle).map(|()| reading)
        });
        other.map_err(|error| {
            foreign.or_else(|| format::of_other_genre(self, &lines, stated?)).unwrap_or(error)
        })
    }

    fn table(
        &self,
        genre: &'static Genre,
        lines: &[&'a str],
        named: Option<&NameLine<'a>>,
    ) -> Result<Reading, ParseError> {
        let sections = sections::of_puzzle(lines, &genre.notation).map_err(|f| self.locate(f))?;
        let table = Table {
            text: self.text,
            parts: sections.board,
            after_name: named.map(|line| line.rest),
            notation: genre.notation,
            size: self.options.size.map(Size::from_option),
            lacks_blank_edges: self.options.lacks_blank_edges,
        };
        table.read(|mut sheet| {
            sheet.used.extend(named.map(|line| line.name));
            sheet.used.extend(&sections.headings);
            sheet.set_aside.extend(&sections.moves);
            if let Some((heading, body)) = &sections.givens {
                self.add_givens(&mut sheet, heading, body)?;
            }
            sections::set_solution_aside(&mut sheet, &sections.solution, genre.notation.outline)
                .map_err(|fault| self.locate(fault))?;
            self.finish(genre, &sheet)
        })
    }

    /// A link on a line of its own is the grid's source, unless it holds another puzzle.
    fn refuse_other_link(&self, lines: &[&str], grid: &Puzzle) -> Result<(), ParseError> {
        // Two texts of one puzzle may differ in their labels, which a URL does not have.
        let identity = |puzzle: &Puzzle| pzpr::write(puzzle).unwrap_or_else(|_| puzzle.text());
        let is_other = |link: &&str| {
            let linked = puzzle(link, self.genres, &Options::default());
            linked.is_ok_and(|linked| identity(&linked.puzzle) != identity(grid))
        };
        let links = lines.iter().map(|line| line.trim()).filter(|line| line.contains("://"));
        match links.filter(|line| !line.contains(' ') && *line != self.text).find(is_other) {
            Some(link) => Err(self.locate(Fault::at(
                link,
                "this link holds another puzzle than the grid: take one of them out",
            ))),
            None => Ok(()),
        }
    }

    /// Adds the grid of given digits, which has the board's size, below its heading.
    fn add_givens(
        &self,
        sheet: &mut Sheet<'a>,
        heading: &'a str,
        body: &[&'a str],
    ) -> Result<(), ParseError> {
        let table = Table {
            text: self.text,
            parts: Parts { heading: Vec::new(), body: body.to_vec() },
            after_name: None,
            notation: Notation { outline: Outline::Square, ..Notation::of(cells::ENTRIES) },
            size: Some(Size::of_puzzle(sheet.shape())),
            lacks_blank_edges: self.options.lacks_blank_edges,
        };
        let givens = table.read(Ok)?;
        sheet.blocks.push(vec![vec![Field::new(heading, GIVENS)]]);
        sheet.blocks.extend(givens.blocks);
        Ok(())
    }

    /// The puzzle on a sheet, if the rest of the text may be passed over.
    pub fn finish(&self, genre: &'static Genre, sheet: &Sheet) -> Result<Reading, ParseError> {
        let document = Document::of_sheet(self.text, sheet).across_first(self.options.across_first);
        self.with_leftovers(Puzzle::take(genre, document)?, sheet)
    }

    pub fn with_leftovers(&self, puzzle: Puzzle, sheet: &Sheet) -> Result<Reading, ParseError> {
        let passed_over = leftovers::examine(self.text, sheet, &puzzle);
        Ok(Reading { passed_over: passed_over.map_err(|f| self.locate(f))?, puzzle, warning: None })
    }

    /// The same for a text that was unescaped from this one.
    pub fn within<'b>(&'b self, text: &'b str) -> Input<'b> {
        Input { text, genres: self.genres, options: self.options }
    }

    pub fn locate(&self, fault: Fault) -> ParseError {
        ParseError::locate(self.text, fault)
    }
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
    let mut lines = lines::of(text).map_err(|fault| ParseError::locate(text, fault))?;
    if let Some(sheet) = pzpr::read_answer(text, puzzle, progress) {
        let sheet = sheet.map_err(|fault| ParseError::locate(text, fault))?;
        return take(Document::of_sheet(text, &sheet));
    }
    if let Some(line) = names::name_line(&lines, &[puzzle.genre]) {
        lines.remove(line.index);
    }
    let Notation { outline, answer_cells, .. } = puzzle.genre.notation;
    let table = Table {
        text,
        parts: sections::of_answer(&lines),
        after_name: None,
        notation: Notation {
            // In an answer the border is filled like any other cell.
            outline: if outline == Outline::Bordered { Outline::Rectangle } else { outline },
            ..Notation::of(answer_cells)
        },
        size: Some(Size::of_puzzle(puzzle.rules.shape())),
        lacks_blank_edges: false,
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
