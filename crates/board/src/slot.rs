//! The one form of an answer: a value for each of the puzzle's slots.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Board, Cell, Clue, Direction, Shape, Symbol};

/// What a slot holds. Its [`Domain`] says what the number means.
pub type Value = u16;

/// The value of a cell that is not shaded.
pub const UNSHADED: Value = 0;
/// The value of a shaded cell.
pub const SHADED: Value = 1;
/// The value of a line or a wall that is there.
pub const DRAWN: Value = 1;

/// Something that the solver fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// Where it is. No two slots of a puzzle have the same place.
    pub place: Place,
    /// The values that it may take.
    pub domain: Domain,
    /// The value that a clue gives it outright, so that a player cannot change it.
    pub given: Option<Value>,
}

/// Where a slot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// In a cell.
    Cell(Cell),
    /// Where two neighbouring cells meet: a wall parts them, and a line links them. Bridges link cells that lie further apart.
    Between(Cell, Cell),
    /// A side of a cell that lies on the border of the board.
    Border(Cell, Direction),
    /// A row of `len` cells, of which the value picks one, counting from 1.
    #[doc(hidden)]
    Row { row: usize, len: usize },
    /// A letter, wherever it stands.
    #[doc(hidden)]
    Letter(char),
}

/// The values that a slot may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Domain {
    /// The numbers of a range.
    Number {
        /// The least.
        min: Value,
        /// The greatest.
        max: Value,
    },
    /// [`UNSHADED`] or [`SHADED`].
    Shade,
    /// [`DRAWN`] if a line links the two cells, otherwise 0.
    Line,
    /// [`DRAWN`] if a wall runs along this side, otherwise 0.
    Wall,
    /// [`DRAWN`] if a loop runs along this side, otherwise 0.
    Fence,
    /// One of these symbols, by its position from 0. There is at least one.
    Symbols(&'static [&'static Symbol]),
}

impl Slot {
    /// A slot with no given value.
    pub fn new(place: Place, domain: Domain) -> Slot {
        Slot { place, domain, given: None }
    }

    /// The same with a value that the puzzle gives, or with none.
    #[must_use]
    pub fn with_given(self, given: Option<Value>) -> Slot {
        Slot { given, ..self }
    }

    /// A slot in each cell, in reading order, so that [`Shape::index`] gives a cell's slot.
    pub fn in_cells(shape: Shape, domain: Domain) -> Vec<Slot> {
        let mut slots = Vec::with_capacity(shape.area());
        slots.extend(shape.cells().map(|cell| Slot::new(Place::Cell(cell), domain)));
        slots
    }

    /// The same for a board whose clues are numbers or symbols that are filled in already.
    pub fn filling(board: &Board, domain: Domain) -> Vec<Slot> {
        let mut slots = Slot::in_cells(board.shape(), domain);
        for (slot, &clue) in
            slots.iter_mut().zip(board.givens.as_ref().unwrap_or(&board.cells).values())
        {
            slot.given = domain.value_of(clue);
        }
        slots
    }

    /// A slot between each two neighbours, so that [`Shape::edge_index`] gives their slot.
    pub fn between_cells(shape: Shape, domain: Domain) -> Vec<Slot> {
        let mut slots = Vec::with_capacity(2 * shape.area());
        slots.extend(shape.edges().map(|(a, b)| Slot::new(Place::Between(a, b), domain)));
        slots
    }

    /// A slot on each side of each cell, for a loop along the grid's lines. [`Shape::edge_index`] of the
    /// [corners](Shape::corners) gives the slot between two of those.
    #[doc(hidden)]
    pub fn along_lines(shape: Shape) -> Vec<Slot> {
        let place = |(from, to): (Cell, Cell)| {
            let (back, is_past) = match from.row == to.row {
                true => (Direction::Up, from.row == shape.rows),
                false => (Direction::Left, from.col == shape.cols),
            };
            match shape.corners().next(from, back) {
                None => Place::Border(from, back),
                Some(before) if is_past => Place::Border(before, back.opposite()),
                Some(before) => Place::Between(before, from),
            }
        };
        let mut slots = Vec::with_capacity(2 * shape.corners().area());
        slots.extend(shape.corners().edges().map(|edge| Slot::new(place(edge), Domain::Fence)));
        slots
    }

    /// Such as "r1c2 is shaded".
    #[doc(hidden)]
    pub fn fact(self, verb: &str, value: Value) -> String {
        format!("{} {verb} {}", self.place, self.phrase(value))
    }

    /// A value as a sentence has it. A bare position would be taken for one of the row's numbers.
    #[doc(hidden)]
    pub fn phrase(self, value: Value) -> String {
        match (self.place, self.domain) {
            (Place::Row { .. }, _) => format!("at position {value}"),
            (_, Domain::Symbols(symbols)) => symbols[usize::from(value)].name.to_owned(),
            _ => self.domain.word(value),
        }
    }
}

impl Place {
    /// The cells that it touches. A letter has none of its own.
    #[doc(hidden)]
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Place::Cell(cell) | Place::Border(cell, _) => vec![cell],
            Place::Between(first, second) => vec![first, second],
            Place::Row { row, len } => (0..len).map(|col| Cell { row, col }).collect(),
            Place::Letter(_) => Vec::new(),
        }
    }

    /// The same, with a letter's cells looked up on the board.
    #[doc(hidden)]
    pub fn cells_on(self, board: &Board) -> Vec<Cell> {
        let Place::Letter(letter) = self else { return self.cells() };
        board
            .clues()
            .filter(|&(_, clue)| clue == Clue::Letter(letter))
            .map(|(cell, _)| cell)
            .collect()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Place::Cell(cell) => cell.fmt(f),
            Place::Between(first, second) => write!(f, "{first}|{second}"),
            Place::Border(cell, side) => write!(f, "{cell}|{}", side.side()),
            Place::Row { row, .. } => write!(f, "row{}", row + 1),
            Place::Letter(letter) => letter.fmt(f),
        }
    }
}

impl Domain {
    /// All its values.
    pub fn values(self) -> RangeInclusive<Value> {
        match self {
            Domain::Number { min, max } => min..=max,
            Domain::Shade | Domain::Line | Domain::Wall | Domain::Fence => 0..=1,
            Domain::Symbols(symbols) => 0..=symbols.len() as Value - 1,
        }
    }

    /// The value that a clue names, if it is of this domain's kind. A number may be out of range.
    #[doc(hidden)]
    #[inline]
    pub fn value_of(self, clue: Clue) -> Option<Value> {
        match (self, clue) {
            (Domain::Number { .. }, Clue::Number(number)) => {
                Some(number.try_into().unwrap_or(Value::MAX))
            }
            (Domain::Symbols(symbols), Clue::Symbol(symbol)) => {
                symbols.iter().position(|own| *own == symbol).map(|at| at as Value)
            }
            _ => None,
        }
    }

    /// A value in one word, for DIMACS comments and sentences.
    #[doc(hidden)]
    pub fn word(self, value: Value) -> String {
        match self {
            Domain::Number { .. } => value.to_string(),
            Domain::Shade => if value == SHADED { "shaded" } else { "unshaded" }.to_owned(),
            Domain::Line | Domain::Fence => {
                if value == DRAWN { "drawn" } else { "absent" }.to_owned()
            }
            Domain::Wall => if value == DRAWN { "walled" } else { "open" }.to_owned(),
            Domain::Symbols(symbols) => symbols[usize::from(value)].word.to_owned(),
        }
    }
}
