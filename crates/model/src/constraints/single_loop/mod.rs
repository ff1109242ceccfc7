//! One closed loop through neighbouring points of a grid. It is not empty, and never touches itself.

mod cuts;
mod explain;
mod lower;
mod parity;
mod point;
mod propagate;

use pencilsat_board::{Cell, Grid, Shape};

use crate::Fact;
use propagate::Chains;

pub struct SingleLoop {
    /// Whether the loop must pass through each point.
    required: Grid<bool>,
    /// For each pair of neighbours in the order of [`Shape::edges`], their indices and "the loop
    /// links them".
    links: Vec<(usize, usize, Fact)>,
    /// Whether the points are the corners of cells, and not their centres.
    is_on_corners: bool,
    chains: Chains,
}

impl SingleLoop {
    /// Each link must be about a slot of its own.
    pub fn new(required: Grid<bool>, link: impl Fn(Cell, Cell) -> Fact) -> SingleLoop {
        let shape: Shape = required.shape();
        let mut links = Vec::with_capacity(2 * shape.area());
        links.extend(shape.edges().map(|(a, b)| (shape.index(a), shape.index(b), link(a, b))));
        SingleLoop { required, links, is_on_corners: false, chains: Chains::default() }
    }

    /// A loop along the lines of a board that has [`Slot::along_lines`](pencilsat_board::Slot::along_lines).
    pub fn along_lines(shape: Shape) -> SingleLoop {
        let corners = shape.corners();
        SingleLoop {
            is_on_corners: true,
            ..SingleLoop::new(Grid::filled(corners, false), |a, b| Fact::drawn(corners, a, b))
        }
    }

    /// The cell that a point is known by.
    fn cell(&self, point: usize) -> Cell {
        let shape = self.required.shape();
        let (Cell { row, col }, past) = (shape.cell(point), 1 + usize::from(self.is_on_corners));
        Cell { row: row.min(shape.rows - past), col: col.min(shape.cols - past) }
    }

    /// What a sentence calls a point.
    fn name(&self, point: usize) -> String {
        let (cell, own) = (self.cell(point), self.required.shape().cell(point));
        let (height, side) = (
            if cell.row == own.row { "top" } else { "bottom" },
            if cell.col == own.col { "left" } else { "right" },
        );
        if self.is_on_corners {
            format!("the {height} {side} corner of {cell}")
        } else {
            cell.to_string()
        }
    }
}
