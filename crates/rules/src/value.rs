//! What a variable can hold.

use std::cell::{Cell as Flag, OnceCell};
use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;
use pencilsat_board::{Cell, Grid, Shape, Site};
use pencilsat_model::expression::{CellSet, Number, Truth};

use crate::tree::Container;

pub type Table<K, V> = HashMap<K, V, FixedState>;

/// A cell, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16, u16);

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point(cell.row as u16, cell.col as u16)
    }
}

impl From<Point> for Cell {
    fn from(Point(row, col): Point) -> Cell {
        Cell { row: row.into(), col: col.into() }
    }
}

#[derive(Clone, Default)]
pub enum Value {
    /// In a variable that has not been assigned.
    #[default]
    Unset,
    /// In a variable that paths have left with different values. They are merged only if it is read.
    Joined(usize),
    None,
    Bool(bool),
    Int(i64),
    /// A tuple of its row and its column.
    Cell(Point),
    /// Any other tuple of two small numbers, which then takes no allocation.
    Pair(i32, i32),
    /// A tuple of two cells.
    Edge(Point, Point),
    Text(Rc<String>),
    /// A text that Python would spell otherwise, as it names a cell or the like. It can only be shown.
    Sentence(Rc<String>),
    List(Rc<List>),
    Range(Rc<Steps>),
    Dict(Rc<Dict>),
    /// The rest depend on the answer.
    Truth(Truth),
    Number(Rc<Number>),
    /// Each value with the truth that chooses it. None of them is such a choice itself. Numbers are
    /// kept apart like this only where one number for all cases would be costly.
    Cases(Rc<Vec<(Truth, Value)>>),
}

#[derive(Clone, Copy)]
pub struct Steps {
    pub start: i64,
    pub step: i64,
    pub len: usize,
}

impl Steps {
    pub fn at(self, index: usize) -> i64 {
        (i128::from(self.start) + i128::from(self.step) * index as i128) as i64
    }

    pub fn contains(self, number: i64) -> bool {
        let (distance, step) = (i128::from(number) - i128::from(self.start), i128::from(self.step));
        distance % step == 0 && (0..self.len as i128).contains(&(distance / step))
    }
}

pub struct List {
    pub container: Container,
    pub items: Vec<Value>,
    /// For each item, whether it is there. It is empty if all are.
    pub present: Vec<Truth>,
    /// How many lists lie within each other in it, itself included.
    pub depth: u8,
    pub origin: Origin,
    /// Its cells, once it has been asked about those.
    pub cells: OnceCell<Rc<Cells>>,
}

/// Where a list comes from, where that matters.
pub enum Origin {
    Plain,
    Room,
    Row,
    Column,
    /// `cells`, `points` or `edges`.
    All(Site),
    /// `WALL`.
    Walls,
    /// It has the lengths of the blocks among these truths.
    Runs(Vec<Truth>),
    /// An iterator. Python would work out its items as late as it can, so each variable that they depend on has its
    /// count of assignments so far.
    Lazy {
        is_used: Flag<bool>,
        depends_on: Vec<(usize, u64)>,
    },
}

pub enum Cells {
    /// Each with the index of its area, if those have been found; and the cells of each area.
    Known {
        members: Table<Cell, Flag<usize>>,
        areas: OnceCell<Vec<Vec<Cell>>>,
    },
    Unknown(CellSet),
}

impl List {
    pub fn is_there(&self, index: usize) -> Truth {
        self.present.get(index).copied().unwrap_or(Truth::TRUE)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Truth, &Value)> + Clone {
        self.items.iter().enumerate().map(|(index, item)| (self.is_there(index), item))
    }
}

pub struct Dict {
    pub keys: Rc<List>,
    pub values: Vec<Value>,
    pub index: Index,
    pub depth: u8,
    /// Only an answer has one.
    pub first_slot: Option<usize>,
    /// The areas of equal values, and the index of each cell's, once those have been asked for.
    pub patches: OnceCell<(Vec<Vec<Cell>>, Grid<usize>)>,
}

impl Dict {
    pub fn new(keys: Rc<List>, values: Vec<Value>, index: Index, depth: u8) -> Dict {
        Dict { keys, values, index, depth, first_slot: None, patches: OnceCell::new() }
    }
}

/// Where each key is.
pub enum Index {
    Keys(Table<Key, usize>),
    /// By the place of a cell or a point in this grid.
    Cells(Shape, Vec<Option<u32>>),
    /// By the edge's place among those of this grid.
    Edges(Shape, Vec<Option<u32>>),
}

/// A known value, such that those which Python takes to be equal are.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    None,
    Int(i64),
    Text(Rc<String>),
    Pair(i64, i64),
    Tuple(Vec<Key>),
}

impl From<Truth> for Value {
    fn from(truth: Truth) -> Value {
        truth.as_constant().map_or(Value::Truth(truth), Value::Bool)
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Value {
        number.as_constant().map_or_else(|| Value::Number(Rc::new(number)), Value::Int)
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Value {
        Value::Cell(cell.into())
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Value {
        Value::Int(number as i64)
    }
}

impl Value {
    pub fn text(text: impl Into<String>) -> Value {
        Value::Text(Rc::new(text.into()))
    }

    pub fn int(&self) -> Option<i64> {
        match *self {
            Value::Int(number) => Some(number),
            Value::Bool(holds) => Some(holds.into()),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<Truth> {
        match *self {
            Value::Bool(holds) => Some(Truth::constant(holds)),
            Value::Truth(truth) => Some(truth),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<Rc<Number>> {
        match self {
            Value::Number(number) => Some(Rc::clone(number)),
            &Value::Truth(truth) => Some(Rc::new(truth.into())),
            _ => self.int().map(|number| Rc::new(number.into())),
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Bool(_) | Value::Truth(_) | Value::Number(_))
    }

    /// Whether it depends on the answer as a whole, and not only in its members.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Value::Truth(_) | Value::Number(_) | Value::Cases(_))
    }

    /// The two members of a tuple that has two.
    pub fn pair(&self) -> Option<[Value; 2]> {
        match self {
            &Value::Cell(Point(row, col)) => Some([row, col].map(|own| Value::Int(own.into()))),
            &Value::Pair(a, b) => Some([a, b].map(|own| Value::Int(own.into()))),
            &Value::Edge(a, b) => Some([a, b].map(Value::Cell)),
            Value::List(list) if list.container == Container::Tuple && list.present.is_empty() => {
                <&[Value; 2]>::try_from(&list.items[..]).ok().cloned()
            }
            _ => None,
        }
    }

    pub fn container(&self) -> Option<Container> {
        match self {
            Value::Cell(_) | Value::Pair(..) | Value::Edge(..) => Some(Container::Tuple),
            Value::List(list) => Some(list.container),
            Value::Dict(_) => Some(Container::Dict),
            _ => None,
        }
    }

    pub fn depth(&self) -> u8 {
        match self {
            Value::List(list) => list.depth,
            Value::Dict(dict) => dict.depth,
            Value::Cases(cases) => cases.iter().map(|case| case.1.depth()).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// Whether it is plain, without a look inside, that the two are the same.
    pub fn is(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Unset, Value::Unset) | (Value::None, Value::None) => true,
            (Value::Joined(a), Value::Joined(b)) => a == b,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Cell(a), Value::Cell(b)) => a == b,
            (Value::Edge(a, b), Value::Edge(c, d)) => (a, b) == (c, d),
            (Value::Pair(a, b), Value::Pair(c, d)) => (a, b) == (c, d),
            (Value::Truth(a), Value::Truth(b)) => a == b,
            (Value::Text(a), Value::Text(b)) | (Value::Sentence(a), Value::Sentence(b)) => {
                Rc::ptr_eq(a, b)
            }
            (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b),
            (Value::Range(a), Value::Range(b)) => Rc::ptr_eq(a, b),
            (Value::Dict(a), Value::Dict(b)) => Rc::ptr_eq(a, b),
            (Value::Number(a), Value::Number(b)) => Rc::ptr_eq(a, b),
            (Value::Cases(a), Value::Cases(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// What a message calls it.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Unset | Value::Joined(_) | Value::None => "`None`",
            Value::Bool(_) | Value::Truth(_) => "a truth",
            Value::Int(_) | Value::Number(_) => "a number",
            Value::Cell(_) => "a cell",
            Value::Pair(..) => "a tuple",
            Value::Edge(..) => "an edge",
            Value::Text(_) => "a word",
            Value::Sentence(_) => "a sentence",
            Value::Range(_) => "a range",
            Value::Dict(_) => "a dict",
            Value::Cases(_) => "a value that depends on the answer",
            Value::List(list) => match list.container {
                Container::List => "a list",
                Container::Tuple => "a tuple",
                Container::Set => "a set",
                Container::Iterator => "a generator",
                Container::Dict | Container::View => "a view of a dict",
            },
        }
    }
}
