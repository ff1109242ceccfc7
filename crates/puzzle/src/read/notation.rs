//! What a genre tells the reader about itself. The reader knows no genre by name.

use std::borrow::Cow;

use super::{Block, Fault, Format, cells};
use crate::pzpr::Pzpr;

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// Other names of the genre. Letter case, spaces and dashes do not matter.
    pub names: &'static [&'static str],
    /// Endings of its files, besides its names.
    pub extensions: &'static [&'static str],
    /// Whether a line can only be from this genre.
    pub is_unmistakable: fn(line: &str) -> bool,
    /// Whether a line is surely a whole puzzle of this genre, so that a file may list them.
    pub is_whole: fn(line: &str) -> bool,
    pub outline: Outline,
    /// Whether a second grid, with the labels of rooms or cages, follows the first.
    pub has_regions: bool,
    /// Whether a grid of given digits may follow those, below the word `givens`.
    pub has_givens: bool,
    pub cells: Cells,
    /// The same with letters for numbers, if people write them so.
    pub lettered_cells: Option<Cells>,
    pub answer_cells: Cells,
    /// Its form on puzz.link, if it has one.
    pub pzpr: Option<Pzpr>,
    pub formats: &'static [Format],
    /// The sides that nearly all square boards have, if there are few.
    pub usual_sides: &'static [usize],
}

impl Notation {
    /// A few numbers from 1 up on a rectangle, with shading as the answer. Genres state how they
    /// differ from this.
    pub const PLAIN: Notation = Notation {
        names: &[],
        extensions: &[],
        is_unmistakable: |_| false,
        is_whole: |_| false,
        outline: Outline::Rectangle,
        has_regions: false,
        has_givens: false,
        cells: cells::CLUES,
        lettered_cells: None,
        answer_cells: cells::SHADING,
        pzpr: None,
        formats: &[],
        usual_sides: &[],
    };

    /// A rectangle of such cells.
    pub const fn of(cells: Cells) -> Notation {
        Notation { cells, ..Notation::PLAIN }
    }
}

/// How a board's cells are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Rectangle,
    Square,
    /// A rectangle whose first row and column hold only clues, so that a size may leave them out.
    Bordered,
    /// Rows of different lengths.
    Ragged,
    /// No table, but words and signs that may run over several lines.
    Equation,
}

/// The ways in which people write a kind of cell.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    /// A field in the standard spelling, or `None` if it is no cell. The field may be blank.
    pub spell: fn(field: &str) -> Option<Cow<'_, str>>,
    /// Decides what depends on the whole grid, such as which of two marks means black.
    pub settle: for<'a> fn(&mut Block<'a>) -> Result<(), Fault<'a>>,
    pub filling: Filling,
    /// Whether cells of one character may be written with nothing between them.
    pub may_be_packed: bool,
    /// Whether any letter may be a cell, so that only its length tells a title from a row.
    pub has_letters: bool,
}

impl Cells {
    /// Cells that each speak for themselves.
    pub const fn new(spell: fn(&str) -> Option<Cow<'_, str>>, filling: Filling) -> Cells {
        Cells { spell, settle: |_| Ok(()), filling, may_be_packed: true, has_letters: false }
    }

    pub const fn never_packed(self) -> Cells {
        Cells { may_be_packed: false, ..self }
    }
}

/// How many of a board's cells have something in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    Few,
    Any,
    All,
}
