//! Sudoku as people solve it: singles with no pencil marks, then locked candidates, subsets, fish and wings.

mod patterns;
mod singles;

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::subsets;
use pencilsat_puzzle::{Cell, Fact, Model, Origin, Shape, Store, Value};

use super::{boxes, units};

/// The rows, then the columns, then the boxes unless they are rows.
pub struct Houses {
    pub shape: Shape,
    pub all: Vec<House>,
    /// Each cell's houses.
    of_cell: Vec<Vec<usize>>,
}

pub struct House {
    pub name: Origin,
    pub cells: Vec<usize>,
}

const BOXES: [&str; 9] = [
    "the top left box",
    "the top middle box",
    "the top right box",
    "the middle left box",
    "the centre box",
    "the middle right box",
    "the bottom left box",
    "the bottom middle box",
    "the bottom right box",
];

impl Houses {
    fn new(shape: Shape) -> Houses {
        let (side, one_box) = (shape.rows, boxes::usual(shape.rows));
        let mut all = units(shape).map(|(name, cells)| House { name, cells }).collect_vec();
        // There are as many boxes across as one is tall. Two are the first and the last of three.
        let third = |position: usize, count: usize| position * 2 / (count - 1);
        for (index, house) in all.iter_mut().skip(2 * side).enumerate() {
            let (across, down) = (one_box.rows, one_box.cols);
            house.name = match down {
                ..=3 => Origin::new(
                    "",
                    BOXES[3 * third(index / across, down) + third(index % across, across)],
                ),
                _ => Origin::new("", "the box at {cell}").at(shape.cell(house.cells[0])),
            };
        }
        let mut of_cell = vec![Vec::new(); shape.area()];
        for (index, house) in all.iter().enumerate() {
            house.cells.iter().for_each(|&cell| of_cell[cell].push(index));
        }
        Houses { shape, all, of_cell }
    }

    pub fn of(&self, cell: usize) -> impl Iterator<Item = &House> {
        self.of_cell[cell].iter().map(|&house| &self.all[house])
    }

    /// Whether two different cells share a house.
    pub fn see(&self, a: usize, b: usize) -> bool {
        a != b && self.of_cell[a].iter().zip(&self.of_cell[b]).any(|(a, b)| a == b)
    }

    pub fn cell(&self, slot: usize) -> Cell {
        self.shape.cell(slot)
    }

    pub fn cells(&self, slots: &[usize]) -> Vec<Cell> {
        slots.iter().map(|&slot| self.cell(slot)).collect()
    }

    fn digits(&self) -> std::ops::RangeInclusive<Value> {
        1..=self.shape.rows as Value
    }
}

impl House {
    /// The cells that can hold a digit.
    pub fn places(&self, digit: Value, store: &Store) -> Vec<usize> {
        self.cells.iter().copied().filter(|&cell| store.allows(cell, digit)).collect()
    }

    /// That the others cannot.
    pub fn lacking(&self, digit: Value, store: &Store) -> Vec<Fact> {
        self.cells
            .iter()
            .map(|&cell| !Fact::is(cell, digit))
            .filter(|&fact| store.is_true(fact))
            .collect()
    }
}

pub fn add(shape: Shape, model: &mut Model) -> Rc<Houses> {
    model.restate(&["no-repeat"]);
    let houses = Rc::new(Houses::new(shape));
    singles::add(&houses, model);
    patterns::add(&houses, model);
    for (index, subset) in (0..houses.all.len()).cartesian_product(&subsets::ALL) {
        let own = Rc::clone(&houses);
        model.technique(&subset.technique, houses.all[index].cells.iter().copied(), move |store| {
            subset.apply(own.all[index].name, &own.all[index].cells, store)
        });
    }
    houses
}
