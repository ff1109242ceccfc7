//! A board's islands.

use pencilsat_puzzle::{Board, Cell, Clue, Shape};

#[derive(Clone, Copy, Debug)]
pub struct Island {
    pub clue: Cell,
    /// Whether the clue is a number, not `?`.
    pub sized: bool,
    /// The clue's number, or for `?` the cells that the other clues leave.
    pub max_size: usize,
}

#[derive(Debug)]
pub struct Nurikabe {
    shape: Shape,
    pub islands: Vec<Island>,
    /// The land that the clues call for, counting one cell for each `?`.
    pub min_land: usize,
}

impl Nurikabe {
    pub fn new(board: &Board) -> Nurikabe {
        let shape = board.shape();
        let island = |(cell, clue): (Cell, Clue)| Island {
            clue: cell,
            sized: clue != Clue::Unknown,
            max_size: clue.number().unwrap_or(1),
        };
        let mut islands: Vec<Island> = board.clues().map(island).collect();
        let min_land = islands.iter().map(|island| island.max_size).sum();
        for island in islands.iter_mut().filter(|island| !island.sized) {
            island.max_size += shape.area().saturating_sub(min_land);
        }
        Nurikabe { shape, islands, min_land }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether no clue is `?`, so that the sea's size is known.
    pub fn is_exact(&self) -> bool {
        self.islands.iter().all(|island| island.sized)
    }

    /// Whether the sea is too small to go round the board, so that its size is worth reasoning with.
    pub fn sea_is_scarce(&self) -> bool {
        2 * self.max_sea() <= 3 * (self.shape().rows + self.shape().cols)
    }

    /// Whether the islands can only just meet every 2x2 block, so that it is worth counting those that they have yet to meet.
    pub fn land_is_scarce(&self) -> bool {
        let blocks = (self.shape.rows - 1) * (self.shape.cols - 1);
        let most_met = 2 * self.min_land.saturating_add(self.islands.len()).min(blocks);
        // A clue on the edge meets two blocks fewer than it might.
        let is_on_edge = |island: &&Island| self.shape.neighbours(island.clue).count() < 4;
        let lost = 2 * self.islands.iter().filter(is_on_edge).count();
        self.is_exact() && most_met <= blocks + blocks / 16 + lost + 2
    }

    /// The sea's size if no clue is `?`; otherwise its greatest size.
    pub fn max_sea(&self) -> usize {
        self.shape().area().saturating_sub(self.min_land)
    }
}
