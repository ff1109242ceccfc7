//! What every reader makes of its input: the words of the standard form, each with the place that
//! it came from. The genre's own parser takes it from there.

use std::borrow::Cow;

use pencilsat_board::Shape;

/// One cell of the input.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    /// As it was written. This is a part of the input, and so knows its place.
    pub raw: &'a str,
    /// As the standard form has it, or `None` if it is no cell. The genre's parser then says why.
    pub word: Option<Cow<'a, str>>,
}

impl<'a> Field<'a> {
    pub fn new(raw: &'a str, word: impl Into<Cow<'a, str>>) -> Field<'a> {
        Field { raw, word: Some(word.into()) }
    }

    pub fn verbatim(raw: &'a str) -> Field<'a> {
        Field::new(raw, raw)
    }

    pub fn text(&self) -> &str {
        self.word.as_deref().unwrap_or(self.raw)
    }

    pub fn is_blank(&self) -> bool {
        self.raw.is_empty()
    }

    /// Whether it is an empty cell that has a mark, such as `.` or `0`.
    pub fn is_marked_empty(&self) -> bool {
        !self.is_blank() && self.text() == "."
    }
}

/// Rows of cells, none of them without a cell.
pub type FieldRows<'a> = Vec<Vec<Field<'a>>>;

#[derive(Clone, Debug, Default)]
pub struct Sheet<'a> {
    /// What follows the genre's name.
    pub parameter: Option<Field<'a>>,
    /// The variants that it asks for.
    pub variants: Vec<&'a str>,
    /// The standard form has a blank line between each two.
    pub blocks: Vec<FieldRows<'a>>,
    /// Parts of the input that were understood but are no words, such as a size.
    pub used: Vec<&'a str>,
    /// Parts that the format itself keeps apart from the puzzle, such as a solution.
    pub set_aside: Vec<&'a str>,
}

impl<'a> Sheet<'a> {
    /// Cells in reading order as the rows of a board.
    pub fn rows(cells: impl IntoIterator<Item = Field<'a>>, shape: Shape) -> FieldRows<'a> {
        let mut cells = cells.into_iter();
        (0..shape.rows).map(|_| cells.by_ref().take(shape.cols).collect()).collect()
    }

    /// The height of the first block, and the length of its first row.
    pub fn shape(&self) -> Shape {
        let rows = self.blocks.first().map_or(&[][..], Vec::as_slice);
        Shape { rows: rows.len(), cols: rows.first().map_or(0, Vec::len) }
    }

    pub(super) fn has_same_words(&self, other: &Sheet) -> bool {
        fn rows<'s>(sheet: &'s Sheet) -> impl Iterator<Item = Vec<&'s str>> {
            sheet.blocks.iter().flatten().map(|row| row.iter().map(Field::text).collect())
        }
        self.parameter.as_ref().map(Field::text) == other.parameter.as_ref().map(Field::text)
            && rows(self).eq(rows(other))
    }
}

/// What is wrong with a part of the input.
#[derive(Debug)]
pub struct Fault<'a> {
    pub place: &'a str,
    pub cause: String,
    /// As in a [`ParseError`](crate::ParseError).
    pub setting: Option<&'static str>,
}

impl<'a> Fault<'a> {
    pub fn at(place: &'a str, cause: impl Into<String>) -> Fault<'a> {
        Fault { place, cause: cause.into(), setting: None }
    }

    #[must_use]
    pub fn settled_by(self, setting: &'static str) -> Fault<'a> {
        Fault { setting: Some(setting), ..self }
    }

    /// A fault of what is missing after `text`.
    pub fn after(text: &'a str, cause: impl Into<String>) -> Fault<'a> {
        Fault::at(&text[text.len()..], cause)
    }
}

/// How far an answer is expected to have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Finished,
    Partial,
}
