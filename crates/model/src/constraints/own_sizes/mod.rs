//! Each cell holds a number, and each area of equal numbers has as many cells as that says.

mod lower;
mod propagate;

use pencilsat_board::Shape;

use super::{Propagate, Strategy};
use crate::kernel::{Store, Watches};
use crate::tuning;

pub struct OwnSizes {
    shape: Shape,
    /// The slot of the first cell. The others follow in reading order, and all have one domain.
    first: usize,
    state: propagate::State,
}

/// It follows from [`OwnSizes`], and has only clauses. A slow search takes those, as they tell two areas of one number apart.
pub struct GivenAreas(pub OwnSizes);

impl Propagate for GivenAreas {
    fn subscribe(&mut self, _: &mut Watches, _: &mut Store) {}

    fn strategy(&self) -> Strategy {
        Strategy::Decompose { after: tuning::PATIENCE_WITH_ADDITIONS }
    }
}

impl OwnSizes {
    pub fn new(shape: Shape, first: usize) -> OwnSizes {
        OwnSizes { shape, first, state: propagate::State::default() }
    }
}
