//! Making Sudoku: a full grid, for the engine to thin out in pairs of opposite cells.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Failure, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::{MAX_ROWS, SUDOKU, units};
use crate::shared::drafts::mistype;

const TRADES_PER_CELL: usize = 4;

pub static GENERATOR: Generator = Generator {
    genre: &SUDOKU,
    usual_size: Shape { rows: 9, cols: 9 },
    usual_level: Level::Advanced,
    guessing: Guessing::Rare { least_area: 100 },
    start: |shape, random, deadline| {
        let numbers = full_grid(shape, random, deadline)?;
        Ok(Box::new(Sketch { givens: numbers.map(|&number| Clue::from(number + 1)), numbers }))
    },
};

#[derive(Clone)]
struct Sketch {
    /// Counted from 0.
    numbers: Grid<usize>,
    givens: Grid<Clue>,
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        Board::new(self.givens.clone())
    }

    fn answer(&self) -> Vec<Value> {
        self.numbers.values().iter().map(|&number| number as Value + 1).collect()
    }

    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        let shape = self.givens.shape();
        let mut first_half = shape.cells().take(shape.area().div_ceil(2)).collect_vec();
        first_half.shuffle(random);
        first_half
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let (mut thinner, last) = (self.clone(), self.givens.shape().rows - 1);
        thinner.givens[cell] = Clue::Empty;
        thinner.givens[Cell { row: last - cell.row, col: last - cell.col }] = Clue::Empty;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let size = self.givens.shape().rows;
        mistype(&self.givens, random.random_range(1..=size), 1..=size, random)
    }
}

/// Starts from rows that are shifts of each other, and trades numbers until that no longer shows.
pub fn full_grid(
    shape: Shape,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Grid<usize>, Failure> {
    if shape.rows != shape.cols || shape.rows > MAX_ROWS {
        return Err(Failure::Unmet(format!("a Sudoku is a square of at most {MAX_ROWS} rows")));
    }
    let size = shape.rows;
    let groups = units(shape).map(|(_, slots)| slots).collect_vec();
    // Boxes follow the rows and the columns, unless they are rows themselves.
    let height = groups
        .get(2 * size)
        .map_or(1, |cells| cells.iter().map(|&slot| slot / size).dedup().count());
    let width = size / height;
    let mut numbers = Grid::from_fn(shape, |Cell { row, col }| {
        (row % height * width + row / height + col) % size
    });
    for _ in 0..TRADES_PER_CELL * shape.area() {
        check_clock(deadline)?;
        let cell = shape.cell(random.random_range(0..shape.area()));
        let mut other_in_box =
            |line: usize, span: usize| line - line % span + random.random_range(0..span);
        let (row, col) = (other_in_box(cell.row, height), other_in_box(cell.col, width));
        trade(&mut numbers, cell.col, |col| [cell.row, row].map(|row| Cell { row, col }));
        trade(&mut numbers, cell.row, |row| [cell.col, col].map(|col| Cell { row, col }));
        exchange(&mut numbers, cell, random.random_range(0..size), &groups);
    }
    Ok(numbers)
}

/// Two lines through the same boxes swap their numbers at `start`, and wherever else they then must.
fn trade(numbers: &mut Grid<usize>, start: usize, pair_at: impl Fn(usize) -> [Cell; 2]) {
    let mut next = Some(start);
    while let Some(position) = next {
        let [a, b] = pair_at(position);
        (numbers[a], numbers[b]) = (numbers[b], numbers[a]);
        next = (0..numbers.shape().rows)
            .find(|&other| other != position && numbers[pair_at(other)[0]] == numbers[a]);
    }
}

/// `start` takes the `other` number, and the two numbers change places wherever else they then must.
fn exchange(numbers: &mut Grid<usize>, start: Cell, other: usize, groups: &[Vec<usize>]) {
    let (shape, pair) = (numbers.shape(), [numbers[start], other]);
    let (mut chain, mut done) = (vec![shape.index(start)], 0);
    while let Some(&slot) = chain.get(done) {
        done += 1;
        for &mate in groups.iter().filter(|group| group.contains(&slot)).flatten() {
            if pair.contains(&numbers.values()[mate]) && !chain.contains(&mate) {
                chain.push(mate);
            }
        }
    }
    for cell in chain.into_iter().map(|slot| shape.cell(slot)) {
        numbers[cell] = pair[0] + pair[1] - numbers[cell];
    }
}
