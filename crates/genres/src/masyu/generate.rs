//! Making Masyu: a loop with a pearl wherever one fits, for the engine to thin out.
//!
//! The loop is the outline of a patch of the squares between the cells' centres. It changes by one
//! square at a time, in a way that keeps it a single loop.

use itertools::Itertools;
use pencilsat_cnf::paced;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::{BLACK, MASYU, WHITE};

const MOVES_PER_CELL: usize = 60;
/// A move that shortens the loop is made with this chance. Published loops visit most cells.
const SHORTCUT: f64 = 0.05;
/// The steps to a square's neighbours, clockwise. Those that share a side have even positions.
const AROUND: [(isize, isize); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

pub static GENERATOR: Generator = Generator {
    genre: &MASYU,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Intermediate,
    can_need_guessing: true,
    start: |shape, random, deadline| {
        if shape.rows.min(shape.cols) < 2 {
            return Err("a loop needs two rows and two columns".into());
        }
        let mut sketch =
            Sketch { inside: Grid::filled(shape, false), bare: Grid::filled(shape, false) };
        sketch.inside[Cell { row: shape.rows / 2, col: shape.cols / 2 }] = true;
        for turn in paced(0..MOVES_PER_CELL * shape.area(), deadline) {
            turn?;
            sketch.turn(shape.cell(random.random_range(0..shape.area())), random);
        }
        Ok(Box::new(sketch))
    },
};

#[derive(Clone)]
struct Sketch {
    /// Whether the square above and left of each cell's centre is inside the loop.
    inside: Grid<bool>,
    /// The cells whose pearl has been left out.
    bare: Grid<bool>,
}

impl Sketch {
    fn is_inside(&self, square: Cell, (down, right): (isize, isize)) -> bool {
        self.inside.shape().step(square, down, right).is_some_and(|next| self.inside[next])
    }

    /// Takes a square in or out if the loop passes it in one stretch, and says whether it did.
    fn turn(&mut self, square: Cell, random: &mut Random) -> bool {
        let alike = AROUND.map(|step| self.is_inside(square, step) == self.inside[square]);
        let stretches = alike.iter().circular_tuple_windows().filter(|(a, b)| a != b).count() / 2;
        let new_sides = alike.iter().step_by(2).filter(|&&alike| alike).count();
        let turns = square.row.min(square.col) > 0
            && stretches == 1
            && (1..=3).contains(&new_sides)
            && (new_sides > 1 || random.random_bool(SHORTCUT));
        self.inside[square] ^= turns;
        turns
    }

    fn is_linked(&self, a: Cell, b: Cell) -> bool {
        let across = if a.row == b.row { (1, 0) } else { (0, 1) };
        self.inside[a.max(b)] != self.is_inside(a.max(b), across)
    }

    fn linked(&self, cell: Cell) -> Option<(Cell, Cell)> {
        self.inside
            .shape()
            .neighbours(cell)
            .filter(|&next| self.is_linked(cell, next))
            .collect_tuple()
    }

    fn pearls(&self) -> Grid<Clue> {
        let is_straight =
            |cell| self.linked(cell).is_some_and(|(a, b)| a.row == b.row || a.col == b.col);
        Grid::from_fn(self.inside.shape(), |cell| {
            let ends = self.linked(cell).filter(|_| !self.bare[cell]);
            match ends.map(|(a, b)| (is_straight(cell), is_straight(a) && is_straight(b))) {
                Some((true, false)) => Clue::Symbol(WHITE),
                Some((false, true)) => Clue::Symbol(BLACK),
                _ => Clue::Empty,
            }
        })
    }
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        Board::new(self.pearls())
    }

    fn answer(&self) -> Vec<Value> {
        self.inside.shape().edges().map(|(a, b)| self.is_linked(a, b).into()).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let (mut revised, &(down, right)) = (self.clone(), AROUND.choose(random)?);
        revised
            .turn(self.inside.shape().step(near, down, right)?, random)
            .then(|| Box::new(revised) as _)
    }

    /// White pearls fit in far more places than black ones, so they go first.
    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        let pearls = self.pearls();
        let mut cells =
            pearls.shape().cells().filter(|&cell| pearls[cell] != Clue::Empty).collect_vec();
        cells.shuffle(random);
        cells.sort_by_key(|&cell| pearls[cell] == Clue::Symbol(BLACK));
        cells
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.bare[cell] = true;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let (mut pearls, cell) = (self.pearls(), *self.spare_clues(random).choose(random)?);
        let (other, colour) =
            if pearls[cell] == Clue::Symbol(WHITE) { (BLACK, "black") } else { (WHITE, "white") };
        pearls[cell] = Clue::Symbol(other);
        Some((Board::new(pearls), format!("the pearl at {cell} turned {colour}")))
    }
}
