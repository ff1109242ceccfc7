//! Each cell holds a number, and each area of equal numbers has as many cells as that says.

mod lower;
mod propagate;

use pencilsat_board::Shape;

pub struct OwnSizes {
    shape: Shape,
    /// The slot of the first cell. The others follow in reading order, and all have one domain.
    first: usize,
    state: propagate::State,
}

impl OwnSizes {
    pub fn new(shape: Shape, first: usize) -> OwnSizes {
        OwnSizes { shape, first, state: propagate::State::default() }
    }
}
