//! The board and its islands.

use pencilsat_puzzle::{Cell, Domain, Grid, Place, Shape, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    None,
    AnySize,
    Size(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Island {
    pub clue: Cell,
    /// Whether the clue is a number, not `?`.
    pub sized: bool,
    /// The clue's number, or for `?` the cells that the other clues leave.
    pub max_size: usize,
}

/// A puzzle. Every cell is a slot, in reading order; the sea is shaded.
#[derive(Debug)]
pub struct Nurikabe {
    pub clues: Grid<Clue>,
    pub slots: Vec<Slot>,
    pub islands: Vec<Island>,
    /// The land that the clues call for, counting one cell for each `?`.
    pub min_land: usize,
}

impl Nurikabe {
    pub fn new(clues: Grid<Clue>) -> Nurikabe {
        let shape = clues.shape();
        let mut slots = Vec::with_capacity(shape.area());
        slots.extend(
            shape.cells().map(|cell| Slot { place: Place::Cell(cell), domain: Domain::Shade }),
        );
        let island = |(clue, kind): (Cell, &Clue)| match *kind {
            Clue::None => None,
            Clue::AnySize => Some(Island { clue, sized: false, max_size: 1 }),
            Clue::Size(size) => Some(Island { clue, sized: true, max_size: size as usize }),
        };
        let mut islands: Vec<Island> = clues.iter().filter_map(island).collect();
        let min_land = islands.iter().map(|island| island.max_size).sum();
        for island in islands.iter_mut().filter(|island| !island.sized) {
            island.max_size += shape.area().saturating_sub(min_land);
        }
        Nurikabe { clues, slots, islands, min_land }
    }

    pub fn shape(&self) -> Shape {
        self.clues.shape()
    }

    /// Whether no clue is `?`, so that the sea's size is known.
    pub fn is_exact(&self) -> bool {
        self.islands.iter().all(|island| island.sized)
    }

    /// Whether the sea is too small to go round the board, so that its size is worth reasoning with.
    pub fn sea_is_scarce(&self) -> bool {
        2 * self.max_sea() <= 3 * (self.shape().rows + self.shape().cols)
    }

    /// The sea's size if no clue is `?`; otherwise its greatest size.
    pub fn max_sea(&self) -> usize {
        self.shape().area().saturating_sub(self.min_land)
    }
}
