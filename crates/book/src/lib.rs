//! Booklets to print: each genre's rules and its puzzles, and the answers at the back.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod pages;
mod pdf;
pub mod sheet;
mod typeface;

use pencilsat_draw::figure::{Figure, UNIT};

pub use typeface::Typeface;

/// The smallest cell that is printed, in points. It is about 2 mm.
const MIN_CELL: f32 = 6.0;

/// Its width and height, in points.
#[derive(Clone, Copy, Debug)]
pub struct Paper(f32, f32);

impl Paper {
    pub const A4: Paper = Paper(595.28, 841.89);
    pub const LETTER: Paper = Paper(612.0, 792.0);

    /// Whether the figure can be read on one page.
    pub fn holds(self, figure: &Figure) -> bool {
        pages::scale_alone(self, figure) * UNIT >= MIN_CELL
    }
}

pub struct Book {
    pub title: String,
    pub paper: Paper,
    /// How many puzzles stand side by side, unless that is left to their size.
    pub columns: Option<usize>,
    /// For the title and the puzzles' names, which are the user's own text.
    pub typeface: Typeface,
    pub has_answers: bool,
    pub chapters: Vec<Chapter>,
}

/// The puzzles of one genre.
pub struct Chapter {
    pub heading: String,
    pub rules: String,
    /// A puzzle and its answer.
    pub example: Option<[Figure; 2]>,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: String,
    pub difficulty: String,
    pub puzzle: Figure,
    pub answer: Figure,
}

impl Book {
    /// The file's bytes and its number of pages, or why the PDF library refused it.
    pub fn pdf(&self) -> Result<(Vec<u8>, usize), String> {
        let (regular, bold) = (Typeface::regular(), Typeface::bold());
        let pages = pages::lay_out(self, &regular, &bold);
        Ok((pdf::write(self, &pages, &regular, &bold)?, pages.len()))
    }
}
