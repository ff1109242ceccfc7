//! What a genre provides so that its puzzles can be generated.
//!
//! A genre proposes an answer and its clues, and can change them a little. The engine tests whether
//! that answer is the only one.

use std::ops::RangeInclusive;

use pencilsat_cnf::{Deadline, Stop};
use rand::seq::SliceRandom;
use rand_chacha::rand_core::SeedableRng;

use crate::deduction::Level;
use crate::{Board, Cell, Genre, Shape, Value};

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

/// Reads a board's size, such as `14x24` or `14 x 24`, or `10` for a square.
pub fn parse_size(text: &str) -> Result<Shape, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    match [rows, cols].map(|side| side.trim().parse::<u32>()) {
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

/// Makes drafts that look like published puzzles.
#[derive(Debug)]
pub struct Generator {
    pub genre: &'static Genre,
    pub usual_size: Shape,
    /// The hardest rules that a puzzle needs if no grade is asked for. They must be quick on a board that is wide open.
    pub usual_level: Level,
    pub guessing: Guessing,
    /// A new draft, or why none of this size was found. Its long loops must read the clock.
    pub start: fn(Shape, &mut Random, &Deadline) -> Result<AnyDraft, Failure>,
}

/// Whether a generator finds puzzles that trial does not settle. It finds those of all other grades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guessing {
    Never,
    /// A long search may find one, on a board of so many cells or more. It is made on request, but is not offered.
    Rare {
        least_area: usize,
    },
    Common,
}

pub type AnyDraft = Box<dyn Draft>;

/// An answer, and clues that are true of it. Other answers may fit them too.
///
/// Each change gives a new draft, or `None` if it did not come off. The engine then asks again.
pub trait Draft {
    fn board(&self) -> Board;

    fn answer(&self) -> Vec<Value>;

    /// A draft whose answer or clues differ a little, at or around `near`.
    fn revised(&self, _near: Cell, _random: &mut Random) -> Option<AnyDraft> {
        None
    }

    /// A draft that suits the basic rules better, if usual ones seldom do.
    fn eased(&self, _random: &mut Random, _deadline: &Deadline) -> Option<AnyDraft> {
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

    /// The board with a wrong clue that no count of the clues gives away, and that change in words.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)>;
}

/// Puzzles whose verdict follows from the way that they are built, so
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
    pub board: Board,
    pub truth: Truth,
}

pub enum Truth {
    Answer(Vec<Value>),
    /// The argument, with the figures that a reader needs to check it against the puzzle.
    NoAnswer(String),
}

/// So many random cells that touch neither each other nor the edge of the board, if it comes off.
pub fn scattered(shape: Shape, count: usize, random: &mut Random) -> Option<Vec<Cell>> {
    let mut inner: Vec<Cell> =
        shape.cells().filter(|&cell| shape.neighbours(cell).count() == 4).collect();
    inner.shuffle(random);
    let mut chosen: Vec<Cell> = Vec::new();
    for cell in inner {
        let is_apart =
            |other: &Cell| cell.row.abs_diff(other.row).max(cell.col.abs_diff(other.col)) > 1;
        if chosen.len() < count && chosen.iter().all(is_apart) {
            chosen.push(cell);
        }
    }
    (chosen.len() == count).then_some(chosen)
}
