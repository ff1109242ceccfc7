//! Sparse shading, as in Hitori and Heyawake: shaded cells share no edge, and the others are
//! connected.
//!
//! Such cells can cut the board only by a diagonal chain that closes, on itself or through the frame.

mod cut;
mod explain;
mod lower;
mod needs;
mod propagate;

use pencilsat_board::Shape;

pub use cut::Cut;
pub use needs::{Group, Needs};
use propagate::Chains;

/// For a board with a slot in each cell.
pub struct SparseShading {
    shape: Shape,
    chains: Chains,
}

impl SparseShading {
    pub fn new(shape: Shape) -> SparseShading {
        SparseShading { shape, chains: Chains::default() }
    }
}
