//! A genre's form on puzz.link, as its program pzprjs defines it.
//!
//! The cells of a URL and of a saved file are each genre's own business, with the help of [`Body`] and
//! [`Saved`]. What is around them is read by [`link`](crate::link).

mod body;
mod numbers;
mod saved;
mod sparse;

pub use body::{Body, digit};
pub use numbers::{NUMBERS, read_numbers, write_numbers};
pub use saved::Saved;
pub use sparse::{read_marks, read_small_numbers, write_marks, write_small_numbers};

use pencilsat_board::{Board, Shape};

use crate::{Fault, FieldRows, Progress};

pub type Blocks<'a> = Result<Vec<FieldRows<'a>>, Fault<'a>>;

/// A genre's form on puzz.link. Its readers give the words of the standard form.
#[derive(Clone, Copy, Debug)]
pub struct Pzpr {
    /// The first is the one that is written.
    pub names: &'static [&'static str],
    /// The flags that ask for other rules, and what each asks for.
    pub variants: &'static [(&'static str, &'static str)],
    /// How many rows and columns of clues the size leaves out.
    pub border: usize,
    pub read_url: for<'a> fn(&mut Body<'a>, Shape) -> Blocks<'a>,
    /// Gives the URL's body, or what about the puzzle a URL cannot hold.
    pub write_url: fn(&Board) -> Result<String, String>,
    pub read_file: for<'a> fn(&mut Saved<'a>) -> Blocks<'a>,
    /// How many lines the answer takes below the puzzle in a file.
    pub answer_lines: fn(Shape) -> usize,
    /// Reads a file's answer, which comes after the puzzle.
    pub read_answer: for<'a> fn(&mut Saved<'a>, Progress) -> Result<FieldRows<'a>, Fault<'a>>,
}
