//! A board with its digits filled in, from which the sums follow.

use itertools::Itertools;
use pencilsat_puzzle::constraints::digit_sets::{self, Digits};
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use crate::board::Way;

pub const WAYS: [Way; 2] = [Way::Across, Way::Down];

/// How often a cell may find all its digits taken, for each cell of the board, before filling fails.
const CLASHES_PER_CELL: usize = 50;

/// No run repeats a digit. A cell without one is black, as are the first row and column.
#[derive(Clone)]
pub struct Filling {
    pub digits: Grid<Option<u8>>,
}

/// The cells after `cell` in its row or column, or with a `step` of −1 those before it.
pub fn line(shape: Shape, cell: Cell, way: Way, step: isize) -> impl Iterator<Item = Cell> {
    let (down, right) = if way == Way::Down { (step, 0) } else { (0, step) };
    std::iter::successors(shape.step(cell, down, right), move |&next| shape.step(next, down, right))
}

impl Filling {
    /// Random digits in the `white` cells.
    pub fn random(white: &Grid<bool>, random: &mut Random) -> Option<Filling> {
        Filling::around(white, &Grid::filled(white.shape(), None), random)
    }

    /// The `fixed` digits, and random ones in the other `white` cells. A cell that finds all digits
    /// taken seizes one, and its holders choose again.
    pub fn around(
        white: &Grid<bool>,
        fixed: &Grid<Option<u8>>,
        random: &mut Random,
    ) -> Option<Filling> {
        const EMPTY: Option<u8> = Some(0);
        let shape = white.shape();
        let digits = Grid::from_fn(shape, |cell| fixed[cell].or(EMPTY).filter(|_| white[cell]));
        let mut empty = shape.cells().filter(|&cell| digits[cell] == EMPTY).collect_vec();
        let (mut filling, mut clashes) = (Filling { digits }, 0..CLASHES_PER_CELL * shape.area());
        while let Some(cell) = empty.pop() {
            let mates = filling.mates(cell).collect_vec();
            let free_in = |digits: &Grid<Option<u8>>| {
                (1..=9)
                    .filter(|&digit| mates.iter().all(|&mate| digits[mate] != Some(digit)))
                    .collect_vec()
            };
            let mut free = free_in(&filling.digits);
            if free.is_empty() {
                clashes.next()?;
                free = free_in(fixed);
            }
            let digit = Some(*free.choose(random)?);
            for &mate in &mates {
                if filling.digits[mate] == digit {
                    filling.digits[mate] = EMPTY;
                    empty.push(mate);
                }
            }
            filling.digits[cell] = digit;
        }
        Some(filling)
    }

    /// The white cells that follow `cell` without a break, or with a `step` of −1 precede it.
    pub fn beyond(&self, cell: Cell, way: Way, step: isize) -> impl Iterator<Item = Cell> {
        line(self.digits.shape(), cell, way, step).take_while(|&next| self.digits[next].is_some())
    }

    /// The other cells of one of a white cell's runs.
    pub fn rest_of_run(&self, cell: Cell, way: Way) -> impl Iterator<Item = Cell> {
        self.beyond(cell, way, -1).chain(self.beyond(cell, way, 1))
    }

    fn mates(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        WAYS.into_iter().flat_map(move |way| self.rest_of_run(cell, way))
    }

    /// The digits that a white cell could take while all others stay.
    pub fn free(&self, cell: Cell) -> Digits {
        !self.mates(cell).filter_map(|mate| self.digits[mate]).collect::<Digits>()
    }

    /// Puts a new digit in a white cell. A cell of its runs that had that digit gets the old one.
    /// Returns false, and is then of no more use, if that leaves a digit twice in a run.
    pub fn swap_in(&mut self, cell: Cell, digit: u8) -> bool {
        let Some(old) = self.digits[cell].filter(|&old| old != digit) else { return false };
        let holders =
            self.mates(cell).filter(|&mate| self.digits[mate] == Some(digit)).collect_vec();
        self.digits[cell] = Some(digit);
        holders.iter().for_each(|&holder| self.digits[holder] = Some(old));
        holders.iter().all(|&holder| self.free(holder).contains(old))
    }

    pub fn total(&self, cells: impl Iterator<Item = Cell>) -> u32 {
        cells.filter_map(|cell| self.digits[cell]).map(u32::from).sum()
    }

    /// The black cells at which a run starts.
    pub fn heads(&self, way: Way) -> Vec<Cell> {
        let is_head = |&cell: &Cell| {
            self.digits[cell].is_none() && self.beyond(cell, way, 1).next().is_some()
        };
        self.digits.shape().cells().filter(is_head).collect()
    }

    /// The puzzle with every sum and no given digit.
    pub fn squares(&self) -> Grid<Clue> {
        Grid::from_fn(self.digits.shape(), |cell| {
            let sum = |way| Some(self.total(self.beyond(cell, way, 1))).filter(|&sum| sum > 0);
            match self.digits[cell] {
                Some(_) => Clue::Empty,
                None => Clue::Black { down: sum(Way::Down), across: sum(Way::Across) },
            }
        })
    }

    /// Adds `step` to a sum in `squares` and says so in words, unless no digits would then fit its run.
    pub fn change_sum(
        &self,
        squares: &mut Grid<Clue>,
        head: Cell,
        way: Way,
        step: i32,
    ) -> Option<String> {
        let Clue::Black { down, across } = &mut squares[head] else { return None };
        let (sum, word) = if way == Way::Down { (down, "down") } else { (across, "across") };
        let (old, new) = ((*sum)?, (*sum)?.checked_add_signed(step)?);
        digit_sets::sets(self.beyond(head, way, 1).count(), Some(new as usize)).first()?;
        *sum = Some(new);
        Some(format!("the {old} {word} at {head} became {new}"))
    }

    /// The digits as the puzzle's answer.
    pub fn values(&self) -> Vec<Value> {
        self.digits.values().iter().flatten().map(|&digit| digit.into()).collect()
    }
}
