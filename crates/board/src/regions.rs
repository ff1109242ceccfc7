//! Rooms and cages.

use std::collections::HashMap;
use std::hash::Hash;

use crate::{Cell, Grid};

/// Cells in groups, which need not be connected. A cell may be in none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    /// Each cell's region, numbered from 0 in reading order.
    pub of: Grid<Option<usize>>,
    /// Each region's cells, in reading order.
    pub cells: Vec<Vec<Cell>>,
    /// Whether text labels them with numbers, and not with letters.
    pub is_numbered: bool,
}

impl Regions {
    /// The cells with one label are one region.
    pub fn new<L: Hash + Eq>(labels: &Grid<Option<L>>, is_numbered: bool) -> Regions {
        let (mut numbers, mut cells) = (HashMap::new(), Vec::<Vec<Cell>>::new());
        let of = Grid::from_fn(labels.shape(), |cell| {
            let region = *numbers.entry(labels[cell].as_ref()?).or_insert(cells.len());
            cells.resize(numbers.len(), Vec::new());
            cells[region].push(cell);
            Some(region)
        });
        Regions { of, cells, is_numbered }
    }

    /// The neighbours that a border parts.
    pub fn borders(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.of.shape().edges().filter(|&(a, b)| self.of[a] != self.of[b])
    }
}
