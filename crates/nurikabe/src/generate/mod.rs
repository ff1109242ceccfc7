//! Making Nurikabe: a sea with its islands, and a clue somewhere on each.
//!
//! A draft is revised by moving a clue or a bit of shore. Small islands are the easy way to a single
//! answer, so a revision is refused if it takes the sizes too far from a natural mix.

mod map;
mod mix;
mod planted;
mod pools;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Failure, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Shape, Value};
use rand::prelude::*;

use crate::NURIKABE;
use map::Map;
use mix::Mix;
pub use planted::{PLANTED, planted};
pub use pools::POOLS;

/// The size that the first islands are cut down to, at most.
const FIRST_LARGEST: usize = 14;
/// How many moves of the shore, for each cell, may go into a natural mix of sizes.
const MOVES_PER_CELL: usize = 400;

const NOT_FOUND: &str = "no sea with a natural mix of islands was found";

pub static GENERATOR: Generator = Generator {
    genre: &NURIKABE,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Advanced,
    guessing: Guessing::Common,
    start: |shape, random, deadline| Ok(Box::new(Sketch::natural(shape, random, deadline)?)),
};

struct Sketch {
    map: Map,
    mix: Mix,
}

impl Sketch {
    fn natural(shape: Shape, random: &mut Random, deadline: &Deadline) -> Result<Sketch, Failure> {
        let land = planted::land(shape, FIRST_LARGEST, random, deadline)?;
        let map = Map::survey(land, &[], random).ok_or(NOT_FOUND)?;
        Sketch::fitted(map, Mix::natural(shape, random), random, deadline)
    }

    /// The map with its shores moved until it has the mix.
    fn fitted(
        map: Map,
        mix: Mix,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Sketch, Failure> {
        let (shape, mut sketch) = (map.shape(), Sketch { map, mix });
        for _ in 0..MOVES_PER_CELL * shape.area() {
            check_clock(deadline)?;
            if sketch.mix.excess(&sketch.map) == 0 {
                return Ok(sketch);
            }
            let cell = shape.cell(random.random_range(0..shape.area()));
            let moved = sketch.map.with_shore_moved(cell, random);
            sketch = moved.and_then(|map| sketch.with(map)).unwrap_or(sketch);
        }
        Err(NOT_FOUND.into())
    }

    fn with(&self, map: Map) -> Option<Sketch> {
        (self.mix.excess(&map) <= self.mix.excess(&self.map))
            .then_some(Sketch { map, mix: self.mix })
    }
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        Board::new(self.map.clues())
    }

    fn answer(&self) -> Vec<Value> {
        self.map.values()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let map = match random.random_ratio(1, 8) {
            true => self.map.with_clue_moved(near),
            false => self.map.with_shore_moved(near, random),
        };
        Some(Box::new(self.with(map?)?))
    }

    fn eased(&self, random: &mut Random, deadline: &Deadline) -> Option<AnyDraft> {
        let mix = Mix::easy(self.map.shape(), random);
        Some(Box::new(Sketch::fitted(self.map.clone(), mix, random, deadline).ok()?))
    }

    /// One island passes a cell on to another, so that the sea keeps its size.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let (mut clues, [giver, taker]) =
            (self.map.clues(), self.map.islands.choose_multiple_array(random)?);
        let changes = [(giver, giver.size - 1), (taker, taker.size + 1)].map(|(island, size)| {
            clues[island.clue] = size.into();
            format!("the {} at {} became {size}", island.size, island.clue)
        });
        (giver.size > 1).then(|| (Board::new(clues), changes.iter().join(" and ")))
    }
}
