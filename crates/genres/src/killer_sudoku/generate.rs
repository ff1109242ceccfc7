//! Making Killer Sudoku: a full grid, divided into cages. A draft is revised by dividing two cages anew.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Regions, Shape, Value};
use rand::prelude::*;

use super::KILLER_SUDOKU;
use crate::shared::drafts::divide;
use crate::sudoku::generate::full_grid;

/// The sizes that a cage grows to if there is space, each as often as it should come up.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 3, 4, 5];
/// One cage in this many may be a single cell, which is a given by another name.
const CAGES_PER_SINGLE: usize = 12;
const DIVISIONS_PER_CELL: usize = 20;

pub static GENERATOR: Generator = Generator {
    genre: &KILLER_SUDOKU,
    usual_size: Shape { rows: 9, cols: 9 },
    usual_level: Level::Advanced,
    guessing: Guessing::Never,
    start: |shape, random, deadline| {
        let mut plan = Plan {
            numbers: full_grid(shape, random, deadline)?.map(|number| number + 1),
            cages: Vec::new(),
        };
        plan.cages = plan.divided(shape.cells().collect(), random);
        for _ in 0..DIVISIONS_PER_CELL * shape.area() {
            let singles = plan.cages.iter().filter(|cage| cage.len() == 1).collect_vec();
            let Some(single) = singles.choose(random).filter(|_| plan.spare_singles() > 0) else {
                break;
            };
            plan = plan.redivided(single[0], random).unwrap_or(plan);
        }
        Ok(Box::new(plan))
    },
};

struct Plan {
    numbers: Grid<usize>,
    cages: Vec<Vec<Cell>>,
}

impl Plan {
    fn divided(&self, cells: Vec<Cell>, random: &mut Random) -> Vec<Vec<Cell>> {
        let is_new =
            |cage: &[Cell], cell| cage.iter().all(|&own| self.numbers[own] != self.numbers[cell]);
        divide(self.numbers.shape(), cells, &SIZES, is_new, random)
    }

    /// The plan with new cages in place of those at `cell` and at one or two of its neighbours.
    fn redivided(&self, cell: Cell, random: &mut Random) -> Option<Plan> {
        let (around, count) =
            (self.numbers.shape().neighbours(cell).collect_vec(), random.random_range(1..=2));
        let chosen = around.choose_multiple(random, count).chain([&cell]).collect_vec();
        let (old, mut cages): (Vec<_>, _) = self
            .cages
            .iter()
            .cloned()
            .partition(|cage| cage.iter().any(|own| chosen.contains(&own)));
        cages.extend(self.divided(old.concat(), random));
        let plan = Plan { numbers: self.numbers.clone(), cages };
        (plan.spare_singles() <= self.spare_singles()).then_some(plan)
    }

    /// How many more cages of one cell there are than there should be. The smallest boards need one.
    fn spare_singles(&self) -> usize {
        let singles = self.cages.iter().filter(|cage| cage.len() == 1).count();
        singles.saturating_sub((self.cages.len() / CAGES_PER_SINGLE).max(1))
    }
}

impl Draft for Plan {
    fn board(&self) -> Board {
        let blank = Grid::filled(self.numbers.shape(), Clue::Empty);
        let (mut sums, mut labels) = (blank.clone(), blank.map(|_| None));
        for cage in &self.cages {
            let first = cage.iter().fold(cage[0], |first, &cell| first.min(cell));
            sums[first] = cage.iter().map(|&cell| self.numbers[cell]).sum::<usize>().into();
            cage.iter().for_each(|&cell| labels[cell] = Some(first));
        }
        Board {
            regions: Some(Regions::new(&labels, false)),
            givens: Some(blank),
            ..Board::new(sums)
        }
    }

    fn answer(&self) -> Vec<Value> {
        self.numbers.values().iter().map(|&number| number as Value).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        Some(Box::new(self.redivided(near, random)?))
    }

    /// One sum passes 1 on to another, so that the total stays right.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let mut board = self.board();
        let sums =
            board.clues().filter_map(|(cell, sum)| Some((cell, sum.number()?))).collect_vec();
        let (&(from, more), &(to, less)) = sums.choose_multiple(random, 2).collect_tuple()?;
        (board.cells[from], board.cells[to]) = ((more - 1).into(), (less + 1).into());
        (more > 1).then(|| {
            (
                board,
                format!(
                    "the {more} at {from} became {}, and the {less} at {to} became {}",
                    more - 1,
                    less + 1
                ),
            )
        })
    }
}
