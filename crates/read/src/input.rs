//! A text that is being read, and what becomes of it.

use pencilsat_board::{Cell, Shape};

use crate::variants::{self, Title};
use crate::{
    Document, Fault, Notation, ParseError, PassedOver, PuzzleData, Sheet, format, leftovers,
    worksheet,
};

/// What is known about a text from outside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The user's word, for text that does not name its genre.
    pub genre: Option<&'static Notation>,
    /// The user's own variant, which a text may name.
    pub variant: Option<&'static Notation>,
    /// The genre that the file's extension, or the title of a list, points to.
    pub likely_genre: Option<&'static Notation>,
    /// The file's extension, if it is one of that genre's own.
    pub extension: Option<&'static str>,
    /// The grid's size, whatever a size line says.
    pub size: Option<Shape>,
    /// Whether a pair of sums has the one across before the one down.
    pub across_first: bool,
    /// Whose clues come first, where no heading says.
    pub first: Option<Axis>,
    /// The mark of an empty or covered cell, where it could also be a clue.
    pub empty: Option<char>,
    /// Whether the genre's usual rules apply, whatever a title or a colour suggests.
    pub plain_rules: bool,
    /// Whether the text is a workbook's cells, with a tab between each two. Blank rows and columns at
    /// the end were not stored.
    pub is_worksheet: bool,
    /// Whether it is a `problem` of puzzlekit-dataset.
    pub is_in_set: bool,
}

/// The lines of a board that run one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Rows,
    Columns,
}

/// A puzzle, and what its text had besides.
#[derive(Clone, Debug)]
pub struct Reading<P = PuzzleData> {
    pub puzzle: P,
    pub passed_over: Vec<PassedOver>,
    /// What may ask for other rules. The puzzle stands only if it has exactly one answer.
    pub doubt: Option<ParseError>,
    /// For a worksheet: the cells that each grid was read from, with their standard words.
    pub cells: Vec<Vec<(Cell, String)>>,
}

impl<P> Reading<P> {
    /// That of a text with nothing but the puzzle.
    pub fn bare(puzzle: P) -> Reading<P> {
        Reading { puzzle, passed_over: Vec::new(), doubt: None, cells: Vec::new() }
    }
}

/// A text in plain characters that is not in the standard form.
pub(crate) struct Input<'a> {
    pub text: &'a str,
    pub genres: &'a [&'static Notation],
    pub options: &'a Options,
    /// What its titles say.
    pub titles: &'a [Title<'a>],
}

impl<'a> Input<'a> {
    /// The puzzle on a sheet, if the rest of the text may be passed over.
    pub fn finish(&self, genre: &'static Notation, sheet: &Sheet) -> Result<Reading, ParseError> {
        let genre = self.varied(genre, &sheet.variants)?;
        let document = Document::of_sheet(self.text, sheet).across_first(self.options.across_first);
        self.with_leftovers(PuzzleData::take(genre, document)?, sheet)
    }

    /// The genre with the variants that the titles name, and with some more.
    pub fn varied(
        &self,
        genre: &'static Notation,
        more: &[&str],
    ) -> Result<&'static Notation, ParseError> {
        for (place, other) in self.titles.iter().filter_map(|title| title.genre) {
            // A section's heading may be a genre's name too.
            let mut named = self.titles.iter().flat_map(|title| &title.variants);
            let is_variant = named.any(|own| own.1.eq_ignore_ascii_case(other.name))
                || genre.loaded().layers.iter().any(|layer| layer.name == other.name);
            if other.name != genre.name && !is_variant {
                return Err(self.locate(
                    Fault::at(place, format::other_genre(other, genre))
                        .settled_by(variants::PLAIN_RULES),
                ));
            }
        }
        let titled = self
            .titles
            .iter()
            .flat_map(|title| &title.variants)
            .map(|&(place, name)| (place, name, true));
        let mut all = more.iter().map(|&name| (name, name, false)).chain(titled);
        all.try_fold(genre.loaded(), |genre, (place, name, is_titled)| {
            genre.with_variants(&[name], self.options.variant).map_err(|cause| {
                let fault = Fault::at(place, cause);
                self.locate(if is_titled { fault.settled_by(variants::PLAIN_RULES) } else { fault })
            })
        })
    }

    pub fn with_leftovers(&self, puzzle: PuzzleData, sheet: &Sheet) -> Result<Reading, ParseError> {
        let reading =
            leftovers::examine(self, sheet, puzzle).map_err(|fault| self.locate(fault))?;
        let cells = self.options.is_worksheet.then(|| worksheet::cells(self.text, sheet));
        Ok(Reading { cells: cells.unwrap_or_default(), ..reading })
    }

    /// The same for a text that was unescaped from this one.
    pub fn within<'b>(&'b self, text: &'b str) -> Input<'b> {
        Input { text, genres: self.genres, options: self.options, titles: self.titles }
    }

    pub fn locate(&self, fault: Fault) -> ParseError {
        ParseError::locate(self.text, fault)
    }
}
