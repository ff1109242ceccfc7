//! The text of random puzzles that are read off a random answer, of any size.

use pencilsat::Deadline;
use pencilsat_kakuro::KAKURO;
use pencilsat_nurikabe::NURIKABE;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Puzzle, Shape};

/// Each white cell has a given digit with the chance `givens`.
pub fn kakuro(shape: Shape, givens: f64, random: &mut Random) -> String {
    let built = pencilsat_kakuro::generate::planted(shape, givens, random, &Deadline::never());
    Puzzle::new(&KAKURO, built.expect("there is no deadline").board).text()
}

/// Islands are cut down to a random size of up to `largest`. A clue is `?` with the chance `unknown`.
pub fn nurikabe(shape: Shape, largest: usize, unknown: f64, random: &mut Random) -> String {
    let built =
        pencilsat_nurikabe::generate::planted(shape, largest, unknown, random, &Deadline::never());
    Puzzle::new(&NURIKABE, built.expect("there is no deadline").board).text()
}
