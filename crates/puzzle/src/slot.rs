//! The one form of an answer: a value for each of the puzzle's slots.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Cell, Shape};

pub type Value = u16;

pub const UNSHADED: Value = 0;
pub const SHADED: Value = 1;
/// The value of a line or a wall that is there.
pub const DRAWN: Value = 1;

/// Something that the solver fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub place: Place,
    pub domain: Domain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Cell(Cell),
    /// Where two neighbouring cells meet: a wall parts them, and a loop links them.
    Between(Cell, Cell),
    /// A row of `len` cells, of which the value picks one, counting from 1.
    Row {
        row: usize,
        len: usize,
    },
    /// A letter, wherever it stands.
    Letter(char),
}

impl Place {
    /// The cells that it touches. A letter has none of its own.
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Place::Cell(cell) => vec![cell],
            Place::Between(first, second) => vec![first, second],
            Place::Row { row, len } => (0..len).map(|col| Cell { row, col }).collect(),
            Place::Letter(_) => Vec::new(),
        }
    }
}

impl Slot {
    /// Such as "r1c2 is shaded".
    pub fn fact(self, verb: &str, value: Value) -> String {
        format!("{} {verb} {}", self.place, self.phrase(value))
    }

    /// A value as a sentence has it. A bare position would be taken for one of the row's numbers.
    pub fn phrase(self, value: Value) -> String {
        match self.place {
            Place::Row { .. } => format!("at position {value}"),
            _ => self.domain.word(value),
        }
    }

    /// A slot in each cell, in reading order.
    pub fn in_cells(shape: Shape, domain: Domain) -> Vec<Slot> {
        let mut slots = Vec::with_capacity(shape.area());
        slots.extend(shape.cells().map(|cell| Slot { place: Place::Cell(cell), domain }));
        slots
    }

    /// A slot between each two neighbours, in the order of [`Shape::edges`].
    pub fn between_cells(shape: Shape, domain: Domain) -> Vec<Slot> {
        shape.edges().map(|(a, b)| Slot { place: Place::Between(a, b), domain }).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Number {
        min: Value,
        max: Value,
    },
    /// [`UNSHADED`] or [`SHADED`].
    Shade,
    /// [`DRAWN`] if a line links the two cells, otherwise 0.
    Line,
    /// [`DRAWN`] if a wall parts the two cells, otherwise 0.
    Wall,
}

impl Domain {
    pub fn values(self) -> RangeInclusive<Value> {
        match self {
            Domain::Number { min, max } => min..=max,
            Domain::Shade | Domain::Line | Domain::Wall => 0..=1,
        }
    }

    /// A value in one word, for DIMACS comments and sentences.
    pub fn word(self, value: Value) -> String {
        match self {
            Domain::Number { .. } => value.to_string(),
            Domain::Shade => if value == SHADED { "shaded" } else { "unshaded" }.to_owned(),
            Domain::Line => if value == DRAWN { "drawn" } else { "absent" }.to_owned(),
            Domain::Wall => if value == DRAWN { "walled" } else { "open" }.to_owned(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Cell(cell) => cell.fmt(f),
            Place::Between(first, second) => write!(f, "{first}|{second}"),
            Place::Row { row, .. } => write!(f, "row{}", row + 1),
            Place::Letter(letter) => letter.fmt(f),
        }
    }
}

/// An entry for each value of each slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PerValue<T> {
    /// For each slot, where its entries start and its least value.
    starts: Vec<(usize, Value)>,
    entries: Vec<T>,
}

impl<T: Copy> PerValue<T> {
    pub fn filled(slots: &[Slot], entry: T) -> PerValue<T> {
        let (mut starts, mut total) = (Vec::with_capacity(slots.len()), 0);
        for slot in slots {
            starts.push((total, *slot.domain.values().start()));
            total += slot.domain.values().len();
        }
        PerValue { starts, entries: vec![entry; total] }
    }

    pub fn slots(&self) -> usize {
        self.starts.len()
    }

    pub fn row(&self, slot: usize) -> &[T] {
        let end = self.starts.get(slot + 1).map_or(self.entries.len(), |next| next.0);
        &self.entries[self.starts[slot].0..end]
    }

    pub fn iter(&self, slot: usize) -> impl Iterator<Item = (Value, T)> + Clone {
        self.row(slot)
            .iter()
            .enumerate()
            .map(move |(i, &entry)| (self.starts[slot].1 + i as Value, entry))
    }

    pub fn get(&self, slot: usize, value: Value) -> T {
        self.entries[self.position(slot, value)]
    }

    pub fn set(&mut self, slot: usize, value: Value, entry: T) {
        let position = self.position(slot, value);
        self.entries[position] = entry;
    }

    fn position(&self, slot: usize, value: Value) -> usize {
        let (start, least) = self.starts[slot];
        start + usize::from(value - least)
    }
}

/// The values that each slot may still take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates(PerValue<bool>);

impl Candidates {
    pub fn all(slots: &[Slot]) -> Candidates {
        Candidates(PerValue::filled(slots, true))
    }

    pub fn allows(&self, slot: usize, value: Value) -> bool {
        self.0.get(slot, value)
    }

    pub fn values(&self, slot: usize) -> impl Iterator<Item = Value> + Clone {
        self.0.iter(slot).filter_map(|(value, allowed)| allowed.then_some(value))
    }

    pub fn remove(&mut self, slot: usize, value: Value) {
        self.0.set(slot, value, false);
    }

    pub fn retain(&mut self, slot: usize, keep: impl Fn(Value) -> bool) {
        let least = self.0.starts[slot].1;
        for value in (0..self.0.row(slot).len()).map(|i| least + i as Value) {
            if !keep(value) {
                self.remove(slot, value);
            }
        }
    }
}
