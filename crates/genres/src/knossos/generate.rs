//! Making Knossos: small rooms that fill the board, each with its perimeter in one of its cells.
//!
//! A draft is revised by moving a clue, or by building the rooms around a cell anew.

use itertools::Itertools;
use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::KNOSSOS;
use crate::shared::drafts::{divide, mistype};

/// The sizes that a room grows to if there is space, each as often as it should come up. It takes
/// seven cells to surround another room.
const SIZES: [usize; 10] = [2, 2, 3, 3, 3, 4, 4, 4, 5, 6];
/// One room in this many may be a single cell. Those are the easy way to a single answer.
const ROOMS_PER_SINGLE: usize = 7;
const REBUILDS_PER_CELL: usize = 100;

pub static GENERATOR: Generator = Generator {
    genre: &KNOSSOS,
    usual_size: Shape { rows: 8, cols: 8 },
    usual_level: Level::Advanced,
    guessing: Guessing::Rare { least_area: 0 },
    start: |shape, random, deadline| {
        let mut plan = Plan { clue_of: Grid::filled(shape, None) };
        plan.build(shape.cells().collect(), random);
        for _ in 0..REBUILDS_PER_CELL * shape.area() {
            check_clock(deadline)?;
            if plan.spare_singles() == 0 {
                break;
            }
            plan = plan
                .rebuilt(shape.cell(random.random_range(0..shape.area())), random)
                .unwrap_or(plan);
        }
        Ok(Box::new(plan))
    },
};

#[derive(Clone)]
struct Plan {
    /// Where the clue of each cell's room is. There is none only while rooms are being built.
    clue_of: Grid<Option<Cell>>,
}

impl Plan {
    /// Divides `cells`, which are in no room, into rooms.
    fn build(&mut self, cells: Vec<Cell>, random: &mut Random) {
        for room in divide(self.clue_of.shape(), cells, &SIZES, |_, _| true, random) {
            let clue = room.choose(random).copied();
            room.iter().for_each(|&cell| self.clue_of[cell] = clue);
        }
    }

    /// The cells of the rooms that hold any of `cells`.
    fn rooms_at(&self, cells: &[Cell]) -> Vec<Cell> {
        let is_inside =
            |&other: &Cell| cells.iter().any(|&cell| self.clue_of[cell] == self.clue_of[other]);
        self.clue_of.shape().cells().filter(is_inside).collect()
    }

    /// The plan with new rooms in place of those at `cell` and at one of its neighbours.
    fn rebuilt(&self, cell: Cell, random: &mut Random) -> Option<Plan> {
        let next = *self.clue_of.shape().neighbours(cell).collect_vec().choose(random)?;
        let (mut plan, cells) = (self.clone(), self.rooms_at(&[cell, next]));
        cells.iter().for_each(|&cell| plan.clue_of[cell] = None);
        plan.build(cells, random);
        (plan.spare_singles() <= self.spare_singles()).then_some(plan)
    }

    fn clues(&self) -> Grid<Clue> {
        let shape = self.clue_of.shape();
        let mut perimeters = Grid::filled(shape, 0);
        for (cell, &clue) in self.clue_of.iter() {
            let inner_sides =
                shape.neighbours(cell).filter(|&next| self.clue_of[next] == clue).count();
            perimeters[clue.expect("every cell is in a room")] += 4 - inner_sides as u64;
        }
        perimeters
            .map(|&perimeter| if perimeter == 0 { Clue::Empty } else { Clue::Number(perimeter) })
    }

    /// How many more rooms of one cell there are than there should be.
    fn spare_singles(&self) -> usize {
        let perimeters =
            self.clues().values().iter().filter_map(|clue| clue.number()).collect_vec();
        let singles = perimeters.iter().filter(|&&perimeter| perimeter == 4).count();
        singles.saturating_sub(perimeters.len() / ROOMS_PER_SINGLE)
    }
}

impl Draft for Plan {
    fn board(&self) -> Board {
        Board::new(self.clues())
    }

    fn answer(&self) -> Vec<Value> {
        self.clue_of
            .shape()
            .edges()
            .map(|(a, b)| (self.clue_of[a] != self.clue_of[b]).into())
            .collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        if self.clue_of[near] == Some(near) || random.random() {
            return Some(Box::new(self.rebuilt(near, random)?));
        }
        let mut plan = self.clone();
        self.rooms_at(&[near]).into_iter().for_each(|cell| plan.clue_of[cell] = Some(near));
        Some(Box::new(plan))
    }

    /// A perimeter is even, so it changes by 2.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        mistype(&self.clues(), 2, 4..=2 * self.clue_of.shape().area() + 2, random)
    }
}
