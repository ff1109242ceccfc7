//! What a genre provides so that its puzzles can be generated, and its drafts examined.
//!
//! A genre knows how to plant an answer, read clues off it and change it a little. Whether the
//! clues then lead back to that answer alone is the engine's question.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pencilsat_cnf::{Deadline, Stop};
use rand_chacha::rand_core::SeedableRng;

use crate::{Cell, Genre, Rules, Shape, Value};

/// The only source of chance. Its numbers are the same on every machine.
pub type Random = rand_chacha::ChaCha8Rng;

/// Moves `random` on to numbers that depend on a board's size and on the other `choices` of a
/// request. With the same numbers, similar requests would plant the same answer.
pub fn branch(random: &mut Random, size: Shape, choices: impl IntoIterator<Item = usize>) {
    for choice in [size.rows, size.cols].into_iter().chain(choices) {
        let mut key = Random::from_rng(random);
        key.set_stream(choice as u64);
        *random = Random::from_rng(&mut key);
    }
}

/// Reads a board's size, such as `14x24`, or `10` for a square.
pub fn parse_size(text: &str) -> Result<Shape, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [rows, cols].map(str::parse::<u32>) {
        [Ok(rows @ 1..), Ok(cols @ 1..)] => Ok(Shape { rows: rows as usize, cols: cols as usize }),
        _ => Err("expected rows and columns from 1 up, such as 10x18".into()),
    }
}

/// Why no draft or puzzle was made.
#[derive(Debug)]
pub enum Failure {
    Stopped(Stop),
    /// The request cannot be met, or this attempt did not meet it.
    Unmet(String),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure::Stopped(stop)
    }
}

impl From<&str> for Failure {
    fn from(why: &str) -> Failure {
        Failure::Unmet(why.into())
    }
}

/// An entry in the registry: makes drafts that look like published puzzles.
#[derive(Debug)]
pub struct Generator {
    pub genre: &'static Genre,
    pub usual_size: Shape,
    /// A new draft, or why none of this size was found. Its long loops must read the clock.
    pub start: fn(Shape, &mut Random, &Deadline) -> Result<AnyDraft, Failure>,
}

pub type AnyDraft = Box<dyn Draft>;

/// An answer, and clues that are true of it. Other answers may fit them too.
///
/// Each change gives a new draft, or `None` if it did not come off. The engine then asks again.
pub trait Draft {
    fn rules(&self) -> Arc<dyn Rules>;

    fn answer(&self) -> Vec<Value>;

    /// A draft whose answer or clues differ a little, at or around `near`.
    fn revised(&self, _near: Cell, _random: &mut Random) -> Option<AnyDraft> {
        None
    }

    /// In a genre whose clues may be left out, their cells, in the order in which they should go.
    fn spare_clues(&self, _random: &mut Random) -> Vec<Cell> {
        Vec::new()
    }

    /// The draft without the clue in one of those cells.
    fn without(&self, _cell: Cell) -> Option<AnyDraft> {
        None
    }

    /// The puzzle with a slip in its clues that no count of them gives away, and that slip in words.
    fn spoiled(&self, random: &mut Random) -> Option<(Arc<dyn Rules>, String)>;
}

/// An entry in the registry: puzzles whose verdict follows from the way that they are built, so
/// that they may be as hard as one likes.
#[derive(Debug)]
pub struct Construction {
    pub name: &'static str,
    pub genre: &'static Genre,
    /// A paragraph for those who receive its instances.
    pub description: &'static str,
    pub usual_size: Shape,
    pub parameters: &'static [Parameter],
    /// Takes a value for each parameter, in their order.
    pub build: fn(Shape, &[usize], &mut Random, &Deadline) -> Result<Built, Failure>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub meaning: &'static str,
    pub range: RangeInclusive<usize>,
    pub usual: usize,
}

pub struct Built {
    pub rules: Arc<dyn Rules>,
    pub truth: Truth,
}

pub enum Truth {
    Answer(Vec<Value>),
    /// The argument, with the figures that a reader needs to check it against the puzzle.
    NoAnswer(String),
}

/// An entry in the registry: takes clues out of a genre's text, so that those which conflict can be
/// found. Erasing a clue must keep every answer.
#[derive(Debug)]
pub struct Eraser {
    pub genre: &'static Genre,
    /// The clues in the text of one cell of the puzzle's first grid.
    pub clues: fn(&str) -> Vec<Erasable>,
}

impl Eraser {
    /// For a genre in which a clue is the whole text of its cell.
    pub const fn of_cells(genre: &'static Genre) -> Eraser {
        Eraser { genre, clues: |text| Erasable::whole(text, ".") }
    }

    /// For a genre in which a clue marks its area too, so that only its number can go.
    pub const fn of_numbers(genre: &'static Genre) -> Eraser {
        Eraser { genre, clues: |text| Erasable::whole(text, "?") }
    }
}

/// One clue within the text of a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Erasable {
    /// Such as "17 down".
    pub name: String,
    /// The bytes that state it.
    pub span: std::ops::Range<usize>,
    /// What stands there once it is erased.
    pub blank: &'static str,
}

impl Erasable {
    /// A clue that is the whole text of its cell, unless that says nothing.
    pub fn whole(text: &str, blank: &'static str) -> Vec<Erasable> {
        match text {
            "." | "?" => Vec::new(),
            _ => vec![Erasable { name: text.to_owned(), span: 0..text.len(), blank }],
        }
    }
}
