//! The connected sets of some cells, each as a word with a bit for each cell.

use itertools::Itertools;
use pencilsat_board::Cell;

use crate::constraints::subsets::ones;

/// The search gives up after this many sets.
const MAX_VISITED: usize = 2_000;

pub struct Polyominoes {
    cells: Vec<Cell>,
    neighbours: Vec<u64>,
}

impl Polyominoes {
    /// There are none if the cells are more than a word has bits.
    pub fn within(cells: Vec<Cell>) -> Option<Polyominoes> {
        let beside = |a: &Cell| {
            let touches = |b: &Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1;
            cells.iter().positions(touches).map(|place| 1 << place).sum()
        };
        let neighbours = (cells.len() <= 64).then(|| cells.iter().map(beside).collect())?;
        Some(Polyominoes { cells, neighbours })
    }

    pub fn cells(&self, set: u64) -> impl Iterator<Item = Cell> + Clone {
        ones(set).map(|place| self.cells[place])
    }

    /// The set of the cells that pass a test.
    pub fn select(&self, test: impl Fn(Cell) -> bool) -> u64 {
        self.cells.iter().positions(|&cell| test(cell)).map(|place| 1 << place).sum()
    }

    /// The cells that share an edge with a set, and are not in it.
    pub fn border(&self, set: u64) -> u64 {
        ones(set).fold(0, |border, place| border | self.neighbours[place]) & !set
    }

    pub fn perimeter(&self, set: u64) -> usize {
        ones(set).map(|place| 4 - (self.neighbours[place] & set).count_ones() as usize).sum()
    }

    /// The height and the width of the box round a set.
    pub fn extent(&self, set: u64) -> (usize, usize) {
        let (mut least, mut most) = ((usize::MAX, usize::MAX), (0, 0));
        for Cell { row, col } in self.cells(set) {
            (least, most) =
                ((least.0.min(row), least.1.min(col)), (most.0.max(row), most.1.max(col)));
        }
        (most.0 + 1 - least.0, most.1 + 1 - least.1)
    }

    /// Shows `visit` the connected sets that hold `start`. It says whether larger ones than that are wanted. Returns how many
    /// it was shown, unless they are too many.
    pub fn search(&self, start: u64, mut visit: impl FnMut(u64) -> bool) -> Option<usize> {
        let mut visited = 0;
        self.grow(start, self.border(start), 0, &mut visited, &mut visit);
        (visited <= MAX_VISITED).then_some(visited)
    }

    /// `open` is what the set may take next, and `barred` what it never takes.
    fn grow(
        &self,
        set: u64,
        mut open: u64,
        mut barred: u64,
        visited: &mut usize,
        visit: &mut impl FnMut(u64) -> bool,
    ) {
        *visited += 1;
        let may_grow = visit(set);
        while may_grow && open != 0 && *visited <= MAX_VISITED {
            let cell = open & open.wrapping_neg();
            let around = self.neighbours[cell.trailing_zeros() as usize];
            open ^= cell;
            self.grow(set | cell, (open | around) & !set & !barred, barred, visited, visit);
            barred |= cell;
        }
    }
}
