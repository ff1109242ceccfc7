//! Latin squares and Sudoku with equally many holes in each line. Such holes leave no easy place to start.

mod grids;
mod mixed;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted};
use pencilsat_engine::{ErrorKind, Result, Settings, solve};
use pencilsat_puzzle::generator::{Parameter, Random, branch};
use pencilsat_puzzle::{Genre, Puzzle, Shape, Value};

use crate::problem::Claim;
use grids::Square;

type Partial = Vec<Vec<Option<usize>>>;

/// How many boards are drawn in search of one with no answer.
const MAX_DRAWS: usize = 100;

#[derive(Debug)]
pub struct SquareFamily {
    pub name: &'static str,
    pub genre: &'static str,
    pub description: &'static str,
    pub usual_order: usize,
    max_order: usize,
    grid: fn(usize, &mut Random, &Deadline) -> Emitted<Square>,
    /// With the order n, the hardest boards have about this factor times n to this power holes in a line.
    hardest: (f64, f64),
    givens: Givens,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Givens {
    Planted,
    Mixed,
    MixedUntilUnsat,
}

pub static HOLES: [Parameter; 1] = [Parameter {
    name: "holes",
    meaning: "in each row and column, or 0 for about the hardest",
    range: 0..=100,
    usual: 0,
}];

const LATIN: SquareFamily = SquareFamily {
    name: "latin-square-holes",
    genre: "latin-square",
    description: "A random Latin square loses the same number of cells in each row and column (Kautz, Ruan, Achlioptas, Gomes, \
        Selman and Stickel, 2001). It keeps an answer, but no line is easier to fill than another.",
    usual_order: 30,
    max_order: 100,
    grid: grids::latin,
    hardest: (1.7, 0.55),
    givens: Givens::Planted,
};
const MIXED: SquareFamily = SquareFamily {
    name: "latin-square-mixed",
    description: "The holes of a Latin square are balanced, and its givens are then mixed at random, so that each symbol is given \
        equally often and no hole is forced. With few holes it has no answer, and with many it has: there is a phase transition.",
    usual_order: 24,
    max_order: mixed::MAX_ORDER,
    hardest: (1.62, 0.573),
    givens: Givens::Mixed,
    ..LATIN
};

pub static SQUARE_FAMILIES: [SquareFamily; 4] = [
    LATIN,
    MIXED,
    SquareFamily {
        name: "latin-square-stuck",
        description: "A partial Latin square with balanced holes, random givens and no completion. Each row, column and symbol \
            lacks equally much, and no counting argument is known that refutes it: only search does.",
        givens: Givens::MixedUntilUnsat,
        ..MIXED
    },
    SquareFamily {
        name: "sudoku-holes",
        genre: "sudoku",
        description: "A random Sudoku grid loses the same number of cells in each row, column and box. It keeps an answer, but no \
            house is easier to fill than another.",
        usual_order: 25,
        max_order: 64,
        grid: grids::sudoku,
        hardest: (1.55, 0.69),
        ..LATIN
    },
];

impl SquareFamily {
    pub(crate) fn build(
        &self,
        genre: &'static Genre,
        (shape, holes): (Shape, usize),
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<(Puzzle, Claim)> {
        let (n, (factor, power)) = (shape.rows, self.hardest);
        if shape.cols != n || n > self.max_order || holes > n {
            return Err(ErrorKind::Input.because(format!(
                "the board must be a square of at most {0}x{0}, with no more holes in a row than cells",
                self.max_order
            )));
        }
        // Mixed givens have no answer below that.
        let rounded = if self.givens == Givens::Planted { f64::round } else { f64::floor };
        let holes =
            if holes > 0 { holes } else { rounded(factor * (n as f64).powf(power)) as usize };
        branch(random, shape, [holes]);
        for _ in 0..MAX_DRAWS {
            // The low symbols of a second grid are the holes.
            let (square, mask) =
                ((self.grid)(n, random, deadline)?, (self.grid)(n, random, deadline)?);
            let given = |r: usize, c: usize| Some(square[r][c]).filter(|_| mask[r][c] >= holes);
            let mut cells: Partial =
                (0..n).map(|r| (0..n).map(|c| given(r, c)).collect()).collect();
            if self.givens != Givens::Planted {
                cells = mixed::mix(cells, random, deadline)?;
            }
            let word = |cell: &Option<usize>| cell.map_or(".".into(), |own| (own + 1).to_string());
            let rows = cells.iter().map(|row| row.iter().map(word).join(" ")).join("\n");
            let puzzle = Puzzle::parse(&format!("{}\n{rows}\n", genre.name), &[genre])?;
            let claim = match self.givens {
                Givens::Planted => Claim::planted(
                    square.concat().into_iter().map(|own| own as Value + 1).collect(),
                ),
                Givens::Mixed => Claim::open(),
                Givens::MixedUntilUnsat => {
                    let settings = Settings { presolve: false, ..Settings::default() };
                    let verdict = solve(&puzzle, &settings, deadline, 1)?;
                    if !verdict.gave_up.map_or(Ok(verdict.exhausted), Err)? {
                        continue;
                    }
                    Claim::no_answer("A SAT solver refuted it.".into())
                }
            };
            return Ok((puzzle, claim));
        }
        Err(ErrorKind::GaveUp.because(format!(
            "all of {MAX_DRAWS} boards with {holes} holes in a row have an answer: ask for fewer"
        )))
    }
}
