//! Which neighbours are joined, as by a line or by having one colour, and the parts that this makes of a board.

use crate::{Cell, Direction, Grid, Shape};

pub struct Joins {
    shape: Shape,
    /// For each cell, a bit for each [`Direction`] in which it is joined.
    ways: Vec<u8>,
}

/// Cells that are connected.
pub struct Part<'a> {
    shape: Shape,
    members: &'a [u32],
}

impl Part<'_> {
    /// The first is the first in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        self.members.iter().map(|&index| self.shape.cell(index as usize)).collect()
    }
}

impl Joins {
    /// `is_joined` is asked about each of the [`Shape::edges`] in turn, with its index.
    #[inline]
    pub fn new(shape: Shape, mut is_joined: impl FnMut(usize, Cell, Cell) -> bool) -> Joins {
        let (mut ways, mut edge) = (vec![0; shape.area()], 0);
        let mut join = |a: Cell, b: Cell, way: Direction| {
            let bit = u8::from(is_joined(edge, a, b));
            ways[shape.index(a)] |= bit << way as u8;
            ways[shape.index(b)] |= bit << way.opposite() as u8;
            edge += 1;
        };
        for row in 0..shape.rows {
            for col in 0..shape.cols {
                if col + 1 < shape.cols {
                    join(Cell { row, col }, Cell { row, col: col + 1 }, Direction::Right);
                }
                if row + 1 < shape.rows {
                    join(Cell { row, col }, Cell { row: row + 1, col }, Direction::Down);
                }
            }
        }
        Joins { shape, ways }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A bit for each [`Direction`] in which a cell is joined.
    #[inline]
    pub fn ways(&self, cell: Cell) -> usize {
        self.ways[self.shape.index(cell)].into()
    }

    #[inline]
    pub fn has_any(&self, index: usize) -> bool {
        self.ways[index] != 0
    }

    #[inline]
    pub fn degree(&self, cell: Cell) -> usize {
        [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4][self.ways(cell) % 16]
    }

    /// The cells to which a cell is joined.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let ways =
            Direction::ALL.into_iter().filter(move |&way| self.ways(cell) >> way as u8 & 1 == 1);
        ways.filter_map(move |way| self.shape.next(cell, way))
    }

    /// Shows the part of each cell whose index `is_wanted`, once, in the reading order of those cells.
    pub fn for_each_part(&self, is_wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(Part)) {
        let (mut is_seen, mut queue) = (vec![false; self.ways.len()], vec![0; self.ways.len() + 1]);
        let cols = self.shape.cols as isize;
        for start in 0..self.ways.len() {
            if is_seen[start] | !is_wanted(start) {
                continue;
            }
            (is_seen[start], queue[0]) = (true, start as u32);
            let (mut done, mut len) = (0, 1);
            while done < len {
                let index = queue[done] as usize;
                // A way that is not joined leads back to the cell itself, which saves a branch that cannot be predicted.
                for (way, step) in [(0, -cols), (3, -1), (1, 1), (2, cols)] {
                    let next =
                        index.wrapping_add_signed(step * isize::from(self.ways[index] >> way & 1));
                    queue[len] = next as u32;
                    len += usize::from(!std::mem::replace(&mut is_seen[next], true));
                }
                done += 1;
            }
            visit(Part { shape: self.shape, members: &queue[..len] });
        }
    }

    /// Each cell's part, numbered from 0 in reading order.
    pub fn numbers(&self) -> Grid<usize> {
        let (mut numbers, mut count) = (vec![0; self.ways.len()], 0);
        self.for_each_part(
            |_| true,
            |part| {
                part.members.iter().for_each(|&index| numbers[index as usize] = count);
                count += 1;
            },
        );
        Grid::new(self.shape, numbers)
    }

    /// All those parts but the largest, the larger first.
    pub fn strays(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Vec<Cell>> {
        let (mut count, mut parts) = (0, Vec::new());
        self.for_each_part(&is_wanted, |_| count += 1);
        if count > 1 {
            self.for_each_part(is_wanted, |part| parts.push(part.cells()));
            parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
            parts.remove(0);
        }
        parts
    }
}
