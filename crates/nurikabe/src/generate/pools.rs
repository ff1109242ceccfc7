//! Boards with a few large islands that are just too small to break up every 2x2 block of the sea.
//!
//! An island's first cell meets four blocks, and each further cell at most two new ones.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::generator::{
    Built, Construction, Failure, Parameter, Random, Truth, branch, scattered,
};
use pencilsat_puzzle::{Board, Clue, Grid, Shape};

use crate::NURIKABE;

pub static POOLS: Construction = Construction {
    name: "nurikabe-pools",
    genre: &NURIKABE,
    description: "A few large islands have as many cells as they can while still too few to meet every 2x2 block, so \
        the sea would have a pool. That is a line of arithmetic, but clause learning has to go through the islands' shapes.",
    usual_size: Shape { rows: 7, cols: 7 },
    parameters: &[Parameter {
        name: "islands",
        meaning: "the number of clues",
        range: 1..=20,
        usual: 1,
    }],
    build,
};

fn build(
    shape: Shape,
    values: &[usize],
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Built, Failure> {
    check_clock(deadline)?;
    branch(random, shape, values.iter().copied());
    let (islands, blocks) = (values[0], shape.squares().count());
    let land = (blocks.saturating_sub(1) / 2).saturating_sub(islands);
    let cells = scattered(shape, islands, random).filter(|_| land >= islands);
    let cells =
        cells.ok_or_else(|| Failure::Unmet("the board is too small for so many islands".into()))?;
    let mut clues = Grid::filled(shape, Clue::Empty);
    for (index, cell) in cells.into_iter().sorted().enumerate() {
        clues[cell] = ((land + index) / islands).into();
    }
    let argument = format!(
        "An island of n cells meets at most 2n + 2 of the 2x2 blocks. So {islands} with {land} cells in all meet at most {} of the \
         {blocks}, and the sea would fill another.",
        2 * (land + islands)
    );
    Ok(Built { board: Board::new(clues), truth: Truth::NoAnswer(argument) })
}
