//! Making Akari: black cells that a half turn maps onto each other, bulbs wherever it is still dark, and a number in each
//! black cell for the engine to thin out.

use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Direction, Grid, Shape, Value};
use rand::prelude::*;

use super::{AKARI, BLACK};
use crate::shared::drafts::{mistype, shuffled};

const BLACK_SHARE: f64 = 0.2;
/// So many revisions move a bulb, and the others change a black cell.
const BULB_MOVES: f64 = 0.9;

pub static GENERATOR: Generator = Generator {
    genre: &AKARI,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Advanced,
    guessing: Guessing::Never,
    start: |shape, random, deadline| {
        check_clock(deadline)?;
        let none = Grid::filled(shape, false);
        let mut sketch = Sketch { black: none.clone(), bulbs: none.clone(), bare: none };
        for cell in shape.cells().take(shape.area().div_ceil(2)) {
            sketch.paint(cell, random.random_bool(BLACK_SHARE));
        }
        sketch.relight(Vec::new(), random);
        Ok(Box::new(sketch))
    },
};

#[derive(Clone)]
struct Sketch {
    black: Grid<bool>,
    bulbs: Grid<bool>,
    /// The cells whose number has been left out.
    bare: Grid<bool>,
}

impl Sketch {
    fn paint(&mut self, cell: Cell, is_black: bool) {
        let shape = self.black.shape();
        for cell in [cell, shape.cell(shape.area() - 1 - shape.index(cell))] {
            self.black[cell] = is_black;
        }
    }

    /// Puts a bulb in each white cell that is still dark: the `first` ones, then those that had one, then all others.
    fn relight(&mut self, first: Vec<Cell>, random: &mut Random) {
        let shape = self.black.shape();
        let before = std::mem::replace(&mut self.bulbs, Grid::filled(shape, false));
        let mut is_taken = self.black.clone();
        for cell in first
            .into_iter()
            .chain(shape.cells().filter(|&cell| before[cell]))
            .chain(shuffled(shape.cells(), random))
        {
            if !is_taken[cell] {
                self.bulbs[cell] = true;
                for way in Direction::ALL {
                    let ray = std::iter::successors(Some(cell), |&cell| {
                        shape.next(cell, way).filter(|&next| !self.black[next])
                    });
                    ray.for_each(|lit| is_taken[lit] = true);
                }
            }
        }
    }

    fn clues(&self) -> Grid<Clue> {
        let shape = self.black.shape();
        Grid::from_fn(shape, |cell| match (self.black[cell], self.bare[cell]) {
            (false, _) => Clue::Empty,
            (true, true) => Clue::Symbol(BLACK),
            (true, false) => shape.neighbours(cell).filter(|&next| self.bulbs[next]).count().into(),
        })
    }
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        Board::new(self.clues())
    }

    fn answer(&self) -> Vec<Value> {
        self.bulbs.values().iter().map(|&bulb| bulb.into()).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let (mut revised, cell) =
            (self.clone(), self.black.shape().touching(near).chain([near]).choose(random)?);
        if !random.random_bool(BULB_MOVES) {
            revised.paint(cell, !self.black[cell]);
        } else if self.black[cell] || self.bulbs[cell] {
            return None;
        }
        revised.relight(vec![cell], random);
        Some(Box::new(revised))
    }

    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        shuffled(
            self.black.shape().cells().filter(|&cell| self.black[cell] && !self.bare[cell]),
            random,
        )
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.bare[cell] = true;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        mistype(&self.clues(), 1, 0..=4, random)
    }
}
