//! Positions on a rectangular board.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A position on a board, counted from 0. It is shown counted from 1, as in `r2c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}

/// The four ways out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise.
    #[doc(hidden)]
    pub const ALL: [Direction; 4] =
        [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    /// The way back.
    #[must_use]
    #[doc(hidden)]
    pub fn opposite(self) -> Direction {
        Direction::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn clockwise.
    #[must_use]
    #[doc(hidden)]
    pub fn turned(self) -> Direction {
        Direction::ALL[(self as usize + 1) % 4]
    }

    /// "top", "right", "bottom" or "left".
    #[doc(hidden)]
    pub fn side(self) -> &'static str {
        ["top", "right", "bottom", "left"][self as usize]
    }
}

impl Cell {
    /// Each step of the straight way to a later cell in the same row or column.
    #[doc(hidden)]
    pub fn steps_to(self, end: Cell) -> impl Iterator<Item = (Cell, Cell)> + Clone {
        let at = move |steps: usize| match self.row == end.row {
            true => Cell { col: self.col + steps, ..self },
            false => Cell { row: self.row + steps, ..self },
        };
        (0..end.row + end.col - self.row - self.col).map(move |steps| (at(steps), at(steps + 1)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.col + 1)
    }
}

/// A board's dimensions. Its cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub cols: usize,
}

/// Shown as `ROWSxCOLUMNS`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl Shape {
    /// The points where the grid's lines meet. Each cell has the row and column of its top left one.
    #[doc(hidden)]
    pub fn corners(self) -> Shape {
        Shape { rows: self.rows + 1, cols: self.cols + 1 }
    }

    #[doc(hidden)]
    #[inline]
    pub fn has(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cells that meet at one of the [corners](Shape::corners).
    #[doc(hidden)]
    pub fn cells_at(self, corner: Cell) -> impl Iterator<Item = Cell> + Clone {
        let around = [(0, 0), (0, -1), (-1, 0), (-1, -1)].into_iter();
        around.filter_map(move |(down, right)| self.step(corner, down, right))
    }

    /// The cells that share an edge or a corner with `cell`, in reading order.
    pub fn touching(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let around =
            [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)].into_iter();
        around.filter_map(move |(down, right)| self.step(cell, down, right))
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    /// A cell's number.
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell with this number.
    pub fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.cols, col: index % self.cols }
    }

    /// All cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        // One flat loop is much faster than a loop of loops.
        let mut next = Cell { row: 0, col: 0 };
        (0..self.area()).map(move |_| {
            let cell = next;
            next = if cell.col + 1 < self.cols {
                Cell { col: cell.col + 1, ..cell }
            } else {
                Cell { row: cell.row + 1, col: 0 }
            };
            cell
        })
    }

    /// The cell `down` rows below and `right` columns beside `cell`, if that is on the board.
    #[inline]
    pub fn step(self, cell: Cell, down: isize, right: isize) -> Option<Cell> {
        let (row, col) = (cell.row.checked_add_signed(down)?, cell.col.checked_add_signed(right)?);
        (row < self.rows && col < self.cols).then_some(Cell { row, col })
    }

    /// The neighbour of `cell` in one direction, if that is on the board.
    #[doc(hidden)]
    #[inline]
    pub fn next(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize];
        self.step(cell, down, right)
    }

    /// The cells that share an edge with `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, right)| self.step(cell, down, right))
    }

    /// Each pair of cells that share an edge, once.
    pub fn edges(self) -> impl Iterator<Item = (Cell, Cell)> {
        let (mut cell, mut is_down) = (Cell { row: 0, col: 0 }, false);
        let count = (2 * self.area()).saturating_sub(self.rows + self.cols);
        (0..count).map(move |_| {
            let (from, Cell { row, col }) = (cell, cell);
            let has_right = col + 1 < self.cols;
            let to = if has_right && !is_down {
                Cell { row, col: col + 1 }
            } else {
                Cell { row: row + 1, col }
            };
            is_down = to.row == row && row + 1 < self.rows;
            if !is_down {
                cell = if has_right {
                    Cell { row, col: col + 1 }
                } else {
                    Cell { row: row + 1, col: 0 }
                };
            }
            (from, to)
        })
    }

    /// Where [`Shape::edges`] lists the edge between two neighbours.
    #[inline]
    pub fn edge_index(self, a: Cell, b: Cell) -> usize {
        let Cell { row, col } = a.min(b);
        let per_cell = if row + 1 < self.rows { 2 } else { 1 };
        let after_right = a.col == b.col && col + 1 < self.cols;
        row * (2 * self.cols - 1) + col * per_cell + usize::from(after_right)
    }

    /// The lines that end at one side of the board, as indexes of [`Shape::lines`].
    #[doc(hidden)]
    pub fn lines_at(self, side: Direction) -> std::ops::Range<usize> {
        match side {
            Direction::Left | Direction::Right => 0..self.rows,
            Direction::Up | Direction::Down => self.rows..self.rows + self.cols,
        }
    }

    /// The rows, and then the columns.
    pub fn lines(self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.rows + self.cols).map(move |index| self.line(index).collect())
    }

    /// The cells of one of the [`Shape::lines`].
    #[doc(hidden)]
    #[inline]
    pub fn line(self, index: usize) -> impl Iterator<Item = Cell> + Clone {
        let column = index.checked_sub(self.rows);
        (0..if column.is_some() { self.rows } else { self.cols }).map(move |place| match column {
            Some(col) => Cell { row: place, col },
            None => Cell { row: index, col: place },
        })
    }

    /// Each 2x2 block, its cells in reading order.
    #[doc(hidden)]
    pub fn squares(self) -> impl Iterator<Item = [Cell; 4]> {
        let corners =
            Shape { rows: self.rows.saturating_sub(1), cols: self.cols.saturating_sub(1) };
        corners.cells().map(|Cell { row, col }| {
            [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(down, right)| Cell { row: row + down, col: col + right })
        })
    }
}

/// One value for each cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    shape: Shape,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// `values` are in reading order.
    pub fn new(shape: Shape, values: Vec<T>) -> Grid<T> {
        assert_eq!(values.len(), shape.area());
        Grid { shape, values }
    }

    pub fn from_fn(shape: Shape, value: impl FnMut(Cell) -> T) -> Grid<T> {
        let mut values = Vec::with_capacity(shape.area());
        values.extend(shape.cells().map(value));
        Grid { shape, values }
    }

    pub fn filled(shape: Shape, value: T) -> Grid<T>
    where
        T: Clone,
    {
        Grid { shape, values: vec![value; shape.area()] }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { shape: self.shape, values: self.values.iter().map(convert).collect() }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.shape.cols.max(1))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.shape.cells().zip(&self.values)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.shape.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.shape.index(cell)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_found_where_it_is_listed() {
        for (rows, cols) in itertools::iproduct!(1..5, 1..5) {
            let shape = Shape { rows, cols };
            for (index, (a, b)) in shape.edges().enumerate() {
                assert_eq!((shape.edge_index(a, b), shape.edge_index(b, a)), (index, index));
            }
        }
    }
}
