//! What every reader makes of its input: the words of the standard form, each with the place that
//! it came from. The genre's own parser takes it from there.

use std::borrow::Cow;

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
pub type Block<'a> = Vec<Vec<Field<'a>>>;

#[derive(Debug, Default)]
pub struct Sheet<'a> {
    /// What follows the genre's name.
    pub parameter: Option<&'a str>,
    /// The standard form has a blank line between each two.
    pub blocks: Vec<Block<'a>>,
    /// What the input had that the standard form cannot say.
    pub caveat: Option<String>,
}

/// What is wrong with a part of the input.
#[derive(Debug)]
pub struct Fault<'a> {
    pub place: &'a str,
    pub cause: String,
}

impl<'a> Fault<'a> {
    pub fn at(place: &'a str, cause: impl Into<String>) -> Fault<'a> {
        Fault { place, cause: cause.into() }
    }

    /// A fault of what is missing after `text`.
    pub fn after(text: &'a str, cause: impl Into<String>) -> Fault<'a> {
        Fault::at(&text[text.len()..], cause)
    }
}
