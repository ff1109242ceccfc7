//! The tiles from which a formula is laid out as a puzzle.
//!
//! Tiles stand in a grid, and neighbours share the frame of cells between them. The middle cell of a
//! side is a port, unless the side is closed. In each answer exactly one of the two tiles takes it. The
//! signal at a port is true if that is the tile below it or to its right, so signals run down and across.

use crate::{Cell, Direction, Shape, Value};

/// What a tile does. Variables run down, and clauses across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gadget {
    Blank,
    /// Sends either signal down.
    Choice,
    Down,
    Across,
    Cross,
    /// This and the rest pass a literal down. It is also sent across.
    Branch,
    /// Sends across whether the signal from the left or the literal is true.
    Or,
    /// Requires one of those two to be true.
    LastOr,
    /// The same as `Or`, but they must not both be true.
    OnlyOne,
    /// Requires the literal to be true.
    Unit,
}

/// A tile's signals, each at the side that is its index. A closed side has none.
pub type Signals = [Option<bool>; 4];

impl Gadget {
    pub const ALL: [Gadget; 10] = {
        use Gadget::*;
        [Blank, Choice, Down, Across, Cross, Branch, Or, LastOr, OnlyOne, Unit]
    };

    pub fn name(self) -> &'static str {
        [
            "blank", "choice", "down", "across", "cross", "branch", "or", "last-or", "only-one",
            "unit",
        ][self as usize]
    }

    pub fn is_open(self, side: Direction) -> bool {
        self.states()[0][side as usize].is_some()
    }

    /// The signals that it allows. It has exactly one answer for each of these.
    pub fn states(self) -> Vec<Signals> {
        let state = |(literal, left): (bool, bool)| {
            let (down, from_left) = (Some(literal), Some(left));
            let [top, right, bottom, left] = match self {
                Gadget::Blank => [None; 4],
                Gadget::Choice => [None, None, down, None],
                Gadget::Down => [down, None, down, None],
                Gadget::Across => [None, from_left, None, from_left],
                Gadget::Cross => [down, from_left, down, from_left],
                Gadget::Branch => [down, down, down, None],
                Gadget::LastOr if left || literal => [down, None, down, from_left],
                Gadget::OnlyOne if left && literal => return None,
                Gadget::Or | Gadget::OnlyOne => [down, Some(left || literal), down, from_left],
                Gadget::Unit if literal => [down, None, down, None],
                Gadget::LastOr | Gadget::Unit => return None,
            };
            Some([top, right, bottom, left])
        };
        let inputs = [(false, false), (false, true), (true, false), (true, true)];
        let mut states: Vec<Signals> = inputs.into_iter().filter_map(state).collect();
        states.sort_unstable();
        states.dedup();
        states
    }
}

/// A genre's tiles. Each text is numbers, and `.` for an empty cell.
#[derive(Debug)]
pub struct TileSet {
    /// The cells inside the frame, which have one size with an odd number of rows and of columns.
    pub inside: fn(Gadget) -> &'static str,
    /// The frame between two corners: above or below a tile, and beside it.
    pub sides: [Side; 2],
    /// The number in a corner of the frame that has so many neighbours.
    pub corner: fn(usize) -> u64,
    /// Whether, in an answer, a port is taken by the tile that has this cell next to it.
    pub takes: fn(Shape, &[Value], port: Cell, next: Cell) -> bool,
}

/// Each reads the same in both directions, so that tiles can be mirrored.
#[derive(Debug)]
pub struct Side {
    pub closed: &'static str,
    pub open: &'static str,
}
