//! What a genre tells the reader about itself. The reader knows no genre by name.

use std::borrow::Cow;

use crate::layers::LayerText;
use pencilsat_board::{Board, Clue, Domain, Grid, Shape, Site, Slot, Symbol};

use crate::answer::AnswerText;
use crate::board_text::{self, CORNER, ClueKinds};
use crate::pzpr::Pzpr;
use crate::sets::Puzzlekit;
use crate::tatham::Game;
use crate::{
    Document, Fault, FieldRows, FileFormat, Format, Options, ParseError, Sheet, Token, cells,
};

/// A text that is known to be of one genre.
pub struct Text<'a, 's> {
    pub whole: &'a str,
    /// Without the line that names the genre. There is at least one.
    pub lines: &'s [&'a str],
    pub options: &'s Options,
    pub genre: &'static Notation,
}

/// A genre's own reader, which gives `None` to leave a text to the table reader.
pub type ReadText = for<'a> fn(&Text<'a, '_>) -> Option<Result<Sheet<'a>, Fault<'a>>>;

type Load =
    fn(&'static Notation, &[&str], Option<&'static Notation>) -> Result<&'static Notation, String>;

/// Reading a rule file takes time, so that waits until a text is known to be of its genre.
#[derive(Debug)]
pub struct Loader {
    /// The whole genre with further variants. One of them may be the user's own.
    pub load: Load,
    /// The shipped variant that has this among its names.
    pub variant_called: fn(&str) -> Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    pub name: &'static str,
    pub slots: fn(&Board) -> Vec<Slot>,
    /// Reads the standard form, from after the genre's name.
    pub parse: fn(&mut Document, &Notation) -> Result<Board, ParseError>,
    /// Says why a board that parses is no puzzle of this genre.
    pub accepts: fn(&Board) -> Result<(), String>,
    /// The lines that `parse` reads as this board.
    pub write: fn(&Board, &Notation) -> Vec<String>,
    pub clues: ClueKinds,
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
    /// Whether a number that counts something on the whole board may follow the name.
    pub has_total: bool,
    /// Whether a cell may be in no region.
    pub has_gaps: bool,
    /// What the margins around the first grid may hold, if there are any.
    pub margins: Option<ClueKinds>,
    /// On how many sides there are margins: 2 or 4.
    pub margin_sides: usize,
    pub layers: &'static [LayerText],
    /// The variants that its first line names.
    pub variants: &'static [&'static str],
    /// If it has a rule file.
    pub loader: Option<&'static Loader>,
    /// Whether it is only an entry in a list, of which the names are all that is known until it is loaded.
    pub is_entry: bool,
    /// Says why puzz.link would give a board of this size other rules.
    pub fits_pzpr: fn(Shape) -> Result<(), String>,
    pub cells: Cells,
    /// The same with letters for numbers, if people write them so.
    pub lettered_cells: Option<Cells>,
    /// If there is none, it follows from the slots.
    pub answer: Option<AnswerText>,
    /// Its form on puzz.link, if it has one.
    pub pzpr: Option<Pzpr>,
    /// Its game in Simon Tatham's collection, if it has one.
    pub tatham: Option<Game>,
    pub formats: &'static [Format],
    pub file_formats: &'static [FileFormat],
    /// Reads the forms that are no table.
    pub loose_form: Option<ReadText>,
    /// Reads a `problem` of puzzlekit-dataset, if that is no plain table.
    pub in_sets: Option<ReadText>,
    /// How that set differs from our text.
    pub puzzlekit: Option<&'static Puzzlekit>,
    /// The sides that nearly all square boards have, if there are few.
    pub usual_sides: &'static [usize],
}

impl Notation {
    /// A few numbers from 1 up on a rectangle, with shading as the answer. Genres state how they
    /// differ from this.
    pub const PLAIN: Notation = Notation {
        name: "",
        slots: |board| Slot::in_cells(board.shape(), Domain::Shade),
        parse: board_text::parse,
        accepts: |_| Ok(()),
        write: board_text::write,
        clues: ClueKinds::from(1),
        names: &[],
        extensions: &[],
        is_unmistakable: |_| false,
        is_whole: |_| false,
        outline: Outline::Rectangle,
        has_regions: false,
        has_givens: false,
        has_total: false,
        has_gaps: false,
        margins: None,
        margin_sides: 2,
        layers: &[],
        variants: &[],
        loader: None,
        is_entry: false,
        fits_pzpr: |_| Ok(()),
        cells: cells::CLUES,
        lettered_cells: None,
        answer: None,
        pzpr: None,
        tatham: None,
        formats: &[],
        file_formats: &[],
        loose_form: None,
        in_sets: None,
        puzzlekit: None,
        usual_sides: &[],
    };

    /// All that its rule file says of it.
    pub fn loaded(&'static self) -> &'static Notation {
        self.with_variants(&[], None).expect("a listed genre loads")
    }

    pub fn with_variants(
        &'static self,
        variants: &[&str],
        own: Option<&'static Notation>,
    ) -> Result<&'static Notation, String> {
        match self.loader {
            Some(loader) => (loader.load)(self, variants, own),
            None if variants.is_empty() => Ok(self),
            None => Err(format!("{} has no rule file, and so no variants", self.name)),
        }
    }

    pub fn has_only_regions(&self) -> bool {
        self.has_regions
            && self.clues.numbers.is_none()
            && self.clues.symbols.is_empty()
            && self.margins.is_none()
            && self.first_grid() == Site::Cells
    }

    /// Where the clues of the first grid stand.
    pub fn first_grid(&self) -> Site {
        self.layers
            .first()
            .filter(|layer| layer.name.is_empty())
            .map_or(Site::Cells, |layer| layer.site)
    }

    /// The first grid, and each further layer on cells or points.
    pub(crate) fn grids(&self) -> impl Iterator<Item = LayerText> {
        let own = LayerText { name: "", site: Site::Cells, clues: self.clues, is_required: false };
        let further = self
            .layers
            .iter()
            .copied()
            .filter(|layer| matches!(layer.site, Site::Cells | Site::Points));
        (self.first_grid() == Site::Cells).then_some(own).into_iter().chain(further)
    }

    pub(crate) fn layer_on(&self, site: Site) -> Option<&LayerText> {
        self.layers.iter().find(|layer| layer.site == site)
    }

    /// Gives a board one of the grids.
    pub(crate) fn put(&self, board: &mut Board, layer: &LayerText, clues: Grid<Clue>) {
        match (layer.name, layer.site) {
            ("", Site::Cells) => board.cells = clues,
            _ => board.layers.push(layer.of_grid(&clues)),
        }
    }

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
    /// A word for each point of the grid, which a size may count in place of the cells.
    Points,
    /// A rectangle with clues on all four sides, which a size may leave out.
    Framed,
    /// Rows of different lengths.
    Ragged,
    /// No table, but words and signs that may run over several lines.
    Equation,
}

/// The ways in which people write a kind of cell.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    /// As [`Cells::word`], for all but the symbols. The field may be blank.
    pub spell: fn(field: &str) -> Option<Cow<'_, str>>,
    /// Further cells, in any of their spellings.
    pub symbols: &'static [&'static Symbol],
    /// Whether the corner and the lists of a margin are cells too.
    pub has_margins: bool,
    /// If there are arrows or lists: all that a cell may hold.
    pub compound: Option<&'static ClueKinds>,
    /// Decides what depends on the whole grid, such as which of two marks means black.
    pub settle: for<'a> fn(&mut FieldRows<'a>) -> Result<(), Fault<'a>>,
    /// The mark that the user has named as that of an empty cell.
    pub empty: Option<char>,
    /// Takes the place of `settle` if there is such a mark, where that changes what the others mean.
    pub settle_marked: Option<fn(&mut FieldRows, char)>,
    pub filling: Filling,
    /// Whether cells of one character may be written with nothing between them.
    pub may_be_packed: bool,
    /// Whether any letter may be a cell, so that only its length tells a title from a row.
    pub has_letters: bool,
}

impl Cells {
    /// Cells that each speak for themselves.
    pub const fn new(spell: fn(&str) -> Option<Cow<'_, str>>, filling: Filling) -> Cells {
        Cells {
            spell,
            symbols: &[],
            has_margins: false,
            compound: None,
            settle: |_| Ok(()),
            empty: None,
            settle_marked: None,
            filling,
            may_be_packed: true,
            has_letters: false,
        }
    }

    /// A field in the standard spelling, or `None` if it is no cell.
    pub fn word<'a>(&self, field: &'a str) -> Option<Cow<'a, str>> {
        if self.empty.is_some_and(|mark| field.chars().eq([mark])) {
            return Some(".".into());
        }
        let exact = self.symbols.iter().find(|symbol| symbol.word == field);
        match exact.or_else(|| self.symbols.iter().find(|symbol| symbol.is_written(field))) {
            Some(symbol) => Some(symbol.word.into()),
            None if self.has_margins && (field == CORNER || field.contains(':')) => {
                Some(field.into())
            }
            None => (self.spell)(field)
                .or_else(|| Some(self.compound?.read(Token::of(field)).ok()?.to_string().into())),
        }
    }

    pub(crate) fn settle_grid<'a>(&self, grid: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
        let Some((settle, mark)) = self.settle_marked.zip(self.empty) else {
            return (self.settle)(grid);
        };
        settle(grid, mark);
        Ok(())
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
