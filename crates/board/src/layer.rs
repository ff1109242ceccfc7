//! Clues that stand elsewhere than in the board's own grid.

use crate::{Cell, Clue, Shape};

/// The kind of place at which a layer's clues stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Cells,
    /// Where the grid's lines meet. Each has the row and column of the cell at its lower right.
    Points,
    /// Between two neighbours.
    Edges,
    /// Along cells that touch, such as a thermometer.
    Paths,
    Margins,
}

impl Site {
    /// The size of a grid of these places.
    pub fn grid(self, board: Shape) -> Shape {
        if self == Site::Points { board.corners() } else { board }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// The heading of its section in puzzle text. A first grid has none.
    pub name: &'static str,
    pub site: Site,
    /// Each clue with its place: one cell or point, the two cells of an edge, or those of a path.
    pub clues: Vec<(Vec<Cell>, Clue)>,
}
