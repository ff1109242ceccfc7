use std::io::Read;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_engine::ErrorKind;
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::read::{Axis, Options};

use crate::registry::find;
use crate::source::{self, Item, Items, Origin, Patience};
use crate::{Deadline, Error, Puzzle, Reading, RuleFile};

/// Reads files of puzzles, and settles what a text leaves open.
///
/// One puzzle that leaves nothing open needs no reader: [`Puzzle`] parses from it. Where a method of the
/// reader would settle an error, [`Error::setting`] names it.
///
/// ```
/// # use pencilsat_core as pencilsat;
/// use pencilsat::Reader;
///
/// let sheet = "Monday;;\n3;;\n;;\n1;;1\n";
/// let reader = Reader::new().genre("nurikabe")?;
/// for (id, puzzle) in reader.read("week.csv", sheet.as_bytes()) {
///     assert_eq!(id, "week.csv");
///     assert_eq!(puzzle?.url()?, "https://puzz.link/p?nurikabe/3/3/3k1g1");
/// }
/// # Ok::<(), pencilsat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(#[doc(hidden)] pub Options, Patience);

impl Reader {
    /// A reader that goes by the text alone.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// The genre of text that names none: one of [`Puzzle::genres`], or another usual name of it. Variants may follow, as in `sudoku + diagonal`.
    ///
    /// # Errors
    ///
    /// If there is no such genre.
    pub fn genre(mut self, name: &str) -> Result<Reader, Error> {
        let (base, variants) = name.split_once('+').map_or((name, Vec::new()), |(base, rest)| {
            (base, rest.split('+').map(str::trim).collect())
        });
        let mut notation = &find(base.trim())?.notation;
        if !variants.is_empty() {
            notation = notation
                .with_variants(&variants, self.0.variant)
                .map_err(|cause| ErrorKind::Input.because(cause))?;
        }
        self.0.genre = Some(notation);
        Ok(self)
    }

    /// Reads puzzles of this rule file's genre, and no others. It takes the place of a built-in genre of its name.
    ///
    /// If the file is a variant's, puzzles of any genre may name that.
    #[must_use]
    pub fn rule_file(mut self, file: RuleFile) -> Reader {
        *if file.0.is_variant() { &mut self.0.variant } else { &mut self.0.genre } =
            Some(&file.0.notation);
        self
    }

    /// The size of the grid, with any border of clues. It overrules a size line.
    #[must_use]
    pub fn size(mut self, rows: usize, columns: usize) -> Reader {
        self.0.size = Some(Shape { rows, cols: columns });
        self
    }

    /// Whether a cell with two sums has the one across before the one down.
    #[must_use]
    pub fn across_first(mut self, across_first: bool) -> Reader {
        self.0.across_first = across_first;
        self
    }

    /// Whose clues come first in a Nonogram that has no headings: `rows` or `columns`.
    ///
    /// # Errors
    ///
    /// For any other word.
    pub fn clues_first(mut self, lines: &str) -> Result<Reader, Error> {
        self.0.first = Some(match lines {
            "rows" => Axis::Rows,
            "columns" => Axis::Columns,
            _ => {
                let cause = format!("expected rows or columns to come first, not {lines:?}");
                return Err(ErrorKind::Input.because(cause));
            }
        });
        Ok(self)
    }

    /// The mark of an empty or covered cell, where it could also be a clue, such as `?`.
    #[must_use]
    pub fn empty(mut self, mark: char) -> Reader {
        self.0.empty = Some(mark);
        self
    }

    /// Whether the genre's usual rules apply, whatever a title, a comment or a workbook's colours
    /// suggest.
    ///
    /// Without this, a known variant is refused. Words that only may name one, as in `Argyle Sudoku`,
    /// make the reader solve the puzzle, and refuse it unless it has exactly one answer.
    #[must_use]
    pub fn plain_rules(mut self, plain_rules: bool) -> Reader {
        self.0.plain_rules = plain_rules;
        self
    }

    /// Limits that search, and the run of a rule file, for each puzzle. The default is ten seconds. Past it, reading fails with
    /// [`GaveUp`](ErrorKind::GaveUp).
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Reader {
        self.1.timeout = limit;
        self
    }

    /// Ends all such searches at `deadline`.
    #[must_use]
    pub fn deadline(mut self, deadline: Deadline) -> Reader {
        self.1.deadline = deadline;
        self
    }

    /// Reads one puzzle: text in any notation, a puzz.link URL, a saved `pzprv3` file, JSON, or
    /// a DIMACS file of ours.
    ///
    /// # Errors
    ///
    /// If the text is not exactly one puzzle, or can be read in two ways.
    pub fn parse(&self, text: &str) -> Result<Puzzle, Error> {
        self.reading(text).map(|reading| reading.puzzle)
    }

    /// The same, with the warnings and the lines that were passed over.
    #[doc(hidden)]
    pub fn reading(&self, text: &str) -> Result<Reading, Error> {
        if !source::is_container(text) {
            let item = Item::new("", Origin::File, Ok(text.into()), self.0);
            return item.with_patience(self.1.clone()).read();
        }
        let only = self.readings("the text", text.as_bytes()).exactly_one();
        only.map_err(|_| {
            ErrorKind::Input.because("expected one puzzle, but the JSON has none or several")
        })?
        .1
    }

    /// The puzzles in a file's bytes, each with its id. The file may be compressed, and may be a
    /// collection, a list or a workbook. A bad puzzle does not stop the others.
    ///
    /// Nothing is opened: `name` only serves for ids, and its extension may tell the genre.
    pub fn read<'a>(
        &self,
        name: &str,
        input: impl Read + Send + 'a,
    ) -> impl Iterator<Item = (String, Result<Puzzle, Error>)> {
        let items: Items<'a> = self.limited(source::items(Path::new(name), Ok(input), self.0));
        items.map(|item| {
            let puzzle = item.read().map(|reading| reading.puzzle);
            (item.id, puzzle)
        })
    }

    /// The same as [`Reader::read`], with the warnings and the lines that were passed over.
    pub fn readings<'a>(
        &self,
        name: &str,
        input: impl Read + Send + 'a,
    ) -> impl Iterator<Item = (String, Result<Reading, Error>)> {
        let items: Items<'a> = self.limited(source::items(Path::new(name), Ok(input), self.0));
        items.map(|item| {
            let reading = item.read();
            (item.id, reading)
        })
    }

    /// The items, under this reader's time limits.
    #[doc(hidden)]
    pub fn limited<'a>(&self, items: Items<'a>) -> Items<'a> {
        let patience = self.1.clone();
        Box::new(items.map(move |item| item.with_patience(patience.clone())))
    }
}
