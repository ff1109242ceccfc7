//! The two constraints on the shapes of areas that Choco Banana has, on a board with a slot in each cell.

mod none;
mod size;

pub use none::NoRectangles;
pub use size::RectangleSize;
