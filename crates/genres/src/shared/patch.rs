//! A random loop through the points of a grid.
//!
//! It is the outline of a patch of the squares between the points. It changes by one square at a time, in a way that keeps it
//! a single loop.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, paced};
use pencilsat_puzzle::generator::{Failure, Random};
use pencilsat_puzzle::{Cell, Grid, Shape, Value};
use rand::prelude::*;

const MOVES_PER_POINT: usize = 60;
/// A move that shortens the loop is made with this chance. Published loops visit most points.
const SHORTCUT: f64 = 0.05;
/// The steps to a square's neighbours, clockwise. Those that share a side have even positions.
const AROUND: [(isize, isize); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone)]
pub struct Patch {
    /// Whether the square above and left of each point is inside the loop.
    inside: Grid<bool>,
}

impl Patch {
    pub fn new(points: Shape, random: &mut Random, deadline: &Deadline) -> Result<Patch, Failure> {
        if points.rows.min(points.cols) < 2 {
            return Err("a loop needs two rows and two columns".into());
        }
        let mut patch = Patch { inside: Grid::filled(points, false) };
        patch.inside[Cell { row: points.rows / 2, col: points.cols / 2 }] = true;
        for turn in paced(0..MOVES_PER_POINT * points.area(), deadline) {
            turn?;
            patch.turn(points.cell(random.random_range(0..points.area())), random);
        }
        Ok(patch)
    }

    /// The loop with one square near a point taken in or out.
    pub fn revised(&self, near: Cell, random: &mut Random) -> Option<Patch> {
        let (mut revised, &(down, right)) = (self.clone(), AROUND.choose(random)?);
        revised.turn(self.inside.shape().step(near, down, right)?, random).then_some(revised)
    }

    pub fn is_linked(&self, a: Cell, b: Cell) -> bool {
        let across = if a.row == b.row { (1, 0) } else { (0, 1) };
        self.inside[a.max(b)] != self.is_inside(a.max(b), across)
    }

    /// A value for each pair of neighbouring points.
    pub fn answer(&self) -> Vec<Value> {
        self.inside.shape().edges().map(|(a, b)| self.is_linked(a, b).into()).collect()
    }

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
}
