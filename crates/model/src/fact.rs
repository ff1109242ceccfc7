//! The literals of a model.

use std::ops::Not;

use pencilsat_board::{Cell, Shape};

use crate::{DRAWN, SHADED, Value};

/// The statement that a slot has a value. `!fact` says that it has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fact {
    slot: u32,
    pub(crate) value: Value,
    /// False for "has another value".
    pub(crate) is_positive: bool,
}

impl Fact {
    /// Always true. With it, a rule needs no special case at the edge of the board.
    pub const TRUE: Fact = Fact { slot: u32::MAX, value: 0, is_positive: true };
    /// Always false.
    pub const FALSE: Fact = Fact { is_positive: false, ..Fact::TRUE };

    /// The slot with this index has this value.
    pub fn is(slot: usize, value: Value) -> Fact {
        Fact { slot: slot as u32, value, is_positive: true }
    }

    /// For a board with a slot in each cell.
    #[doc(hidden)]
    pub fn shaded(shape: Shape, cell: Cell) -> Fact {
        Fact::is(shape.index(cell), SHADED)
    }

    /// For a board with a slot between each two neighbours.
    #[doc(hidden)]
    #[inline]
    pub fn drawn(shape: Shape, a: Cell, b: Cell) -> Fact {
        Fact::is(shape.edge_index(a, b), DRAWN)
    }

    /// A constant has none.
    #[doc(hidden)]
    pub fn slot(self) -> Option<usize> {
        (self.slot != u32::MAX).then_some(self.slot as usize)
    }

    /// Itself if `keeps`, and otherwise its negation.
    pub(crate) fn signed(self, keeps: bool) -> Fact {
        Fact { is_positive: self.is_positive == keeps, ..self }
    }

    /// The values that it leaves its slot, among those from 64 times `word` on.
    #[inline]
    pub(crate) fn allowed(self, word: usize) -> u64 {
        let bit = u64::from(usize::from(self.value) / 64 == word) << (self.value % 64);
        bit ^ u64::from(self.is_positive).wrapping_sub(1)
    }

    #[doc(hidden)]
    pub fn holds_in(self, values: &[Value]) -> bool {
        self.slot().is_none_or(|slot| values[slot] == self.value) == self.is_positive
    }
}

impl Not for Fact {
    type Output = Fact;

    fn not(self) -> Fact {
        Fact { is_positive: !self.is_positive, ..self }
    }
}
