//! Boards of any size, read off a random answer. Most have many others.

use pencilsat_cnf::{Deadline, Emitted, check_clock};
use pencilsat_puzzle::generator::{Built, Construction, Parameter, Random, Truth, branch};
use pencilsat_puzzle::{Board, Clue, Grid, Shape};
use rand::prelude::*;

use super::map::{island, shading, would_pool};
use crate::NURIKABE;

pub static PLANTED: Construction = Construction {
    name: "nurikabe-planted",
    genre: &NURIKABE,
    description: "A random sea grows from one cell, and cuts the land into islands. Each island \
        gets its size as a clue in a random cell. Most boards have many answers; large islands can \
        reach far and take many shapes, which makes one hard to find.",
    usual_size: Shape { rows: 12, cols: 12 },
    parameters: &[Parameter {
        name: "largest",
        meaning: "islands are cut down to a random size of up to this",
        range: 1..=1000,
        usual: 24,
    }],
    build: |shape, values, random, deadline| {
        branch(random, shape, values.iter().copied());
        Ok(planted(shape, values[0], 0.0, random, deadline)?)
    },
};

/// A clue is `?` with the chance `unknown`.
pub fn planted(
    shape: Shape,
    largest: usize,
    unknown: f64,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<Built> {
    let mut land = land(shape, largest, random, deadline)?;
    let answer = shading(&land);
    let mut clues = Grid::filled(shape, Clue::Empty);
    for start in shape.cells() {
        check_clock(deadline)?;
        let cells = island(&land, start, usize::MAX);
        cells.iter().for_each(|&cell| land[cell] = false);
        if let Some(&cell) = cells.choose(random) {
            clues[cell] =
                if random.random_bool(unknown) { Clue::Unknown } else { cells.len().into() };
        }
    }
    Ok(Built { board: Board::new(clues), truth: Truth::Answer(answer) })
}

/// The sea grows from one cell, which keeps it connected, into islands larger than a random size
/// of up to `largest`.
pub fn land(
    shape: Shape,
    largest: usize,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<Grid<bool>> {
    let mut land = Grid::filled(shape, true);
    let mut shore = Vec::from_iter(shape.cells().choose(random));
    while !shore.is_empty() {
        check_clock(deadline)?;
        let cell = shore.swap_remove(random.random_range(0..shore.len()));
        let size = random.random_range(1..=largest);
        if !would_pool(&land, cell) && island(&land, cell, size + 1).len() > size {
            land[cell] = false;
            // Left to itself, this would chip off a field of ones.
            let chips = shape.neighbours(cell).any(|next| island(&land, next, 2).len() == 1);
            land[cell] = chips && random.random_bool(0.9);
            shore.extend(shape.neighbours(cell).filter(|_| !land[cell]));
        }
    }
    Ok(land)
}
