//! Which gadget goes where.
//!
//! Each variable has a column: a choice at the top, and a wire down from it. Each clause is a line across,
//! from the column of its first variable to that of its last. It has a gate where it meets a variable of its
//! own, and crosses the others. Lines that share no column share a row.
//!
//! A gate that is upside down takes the negated variable, as a port that the tile above has taken is false.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use pencilsat_puzzle::tiles::Gadget;
use pencilsat_puzzle::{Cell, Grid, Shape};

use crate::{Kind, Placed, Problem};

pub struct Layout {
    pub lines: Vec<Line>,
    /// The rows that the lines take.
    rows: usize,
    /// The columns with a wire.
    variables: usize,
}

/// The gates of one clause.
pub struct Line {
    /// The clause's place in the formula.
    pub clause: usize,
    pub row: usize,
    /// At least one, of different variables and in their order.
    pub literals: Vec<i32>,
    is_exactly_one: bool,
}

pub fn column(literal: i32) -> usize {
    literal.unsigned_abs() as usize - 1
}

impl Line {
    pub fn columns(&self) -> std::ops::RangeInclusive<usize> {
        column(self.literals[0])..=column(self.literals[self.literals.len() - 1])
    }

    fn gate(&self, index: usize) -> Placed {
        let (is_first, is_last) = (index == 0, index + 1 == self.literals.len());
        let gadget = match (is_first, is_last, self.is_exactly_one) {
            (true, true, _) => Gadget::Unit,
            // Mirrored, a branch requires the signal from the left to differ from its literal.
            (true, ..) | (_, true, true) => Gadget::Branch,
            (_, true, false) => Gadget::LastOr,
            (_, false, true) => Gadget::OnlyOne,
            (_, false, false) => Gadget::Or,
        };
        Placed {
            gadget,
            is_upside_down: self.literals[index] < 0,
            is_mirrored: gadget == Gadget::Branch && is_last,
        }
    }
}

impl Layout {
    /// Its time and memory depend on the clauses alone, so that any formula can be asked for its size.
    pub fn new(problem: &Problem) -> Layout {
        // An empty clause becomes two units that contradict each other, on a variable of their own.
        let (absurd, is_exactly_one) =
            (problem.variables as i32 + 1, problem.kind == Kind::OneInThree);
        let mut lines = Vec::new();
        for (clause, literals) in problem.clauses.iter().enumerate() {
            let mut add = |literals| lines.push(Line { clause, row: 0, literals, is_exactly_one });
            let counted = literals
                .iter()
                .copied()
                .sorted_by_key(|literal| (literal.abs(), *literal))
                .dedup_with_count();
            // A literal that comes twice cannot be the only one that holds.
            let (repeated, kept): (Vec<_>, Vec<_>) =
                counted.partition(|&(times, _)| times > 1 && is_exactly_one);
            repeated.into_iter().for_each(|(_, literal)| add(vec![-literal]));
            let kept = kept.into_iter().map(|(_, literal)| literal).collect_vec();
            match kept.iter().tuple_windows().any(|(a, b)| a + b == 0) {
                true => {}
                false if kept.is_empty() => {
                    [absurd, -absurd].into_iter().for_each(|unit| add(vec![unit]))
                }
                false => add(kept),
            }
        }
        let rows = pack(&mut lines);
        let variables = lines
            .iter()
            .map(|line| line.columns().end() + 1)
            .fold(problem.variables as usize, usize::max);
        Layout { lines, rows, variables }
    }

    pub fn shape(&self) -> Shape {
        Shape { rows: self.rows + 2, cols: self.variables.max(1) }
    }

    pub fn tiles(&self) -> Grid<Placed> {
        let mut tiles = Grid::filled(self.shape(), Placed::from(Gadget::Blank));
        // Each column's last row with a gate.
        let mut ends = vec![0; self.variables];
        for line in &self.lines {
            line.columns()
                .for_each(|col| tiles[Cell { row: line.row, col }] = Gadget::Across.into());
            for (index, &literal) in line.literals.iter().enumerate() {
                tiles[Cell { row: line.row, col: column(literal) }] = line.gate(index);
                ends[column(literal)] = line.row.max(ends[column(literal)]);
            }
        }
        for (col, end) in ends.into_iter().enumerate() {
            tiles[Cell { row: 0, col }] = Gadget::Choice.into();
            for row in 1.. {
                let tile = &mut tiles[Cell { row, col }];
                match tile.gadget {
                    Gadget::Across => *tile = Gadget::Cross.into(),
                    Gadget::Blank if row < end => *tile = Gadget::Down.into(),
                    // Upside down, a choice takes either signal.
                    Gadget::Blank => {
                        *tile = Placed { is_upside_down: true, ..Gadget::Choice.into() };
                        break;
                    }
                    _ => {}
                }
            }
        }
        tiles
    }
}

/// Gives each line a row from 1, and returns the number of rows. Taken from left to right, they need no
/// more than the most that share a column.
fn pack(lines: &mut [Line]) -> usize {
    let mut rows = BinaryHeap::new();
    for line in lines.iter_mut().sorted_by_key(|line| *line.columns().start()) {
        let (first, last) = line.columns().into_inner();
        line.row = match rows.peek() {
            Some(&Reverse((end, row))) if end < first => {
                rows.pop();
                row
            }
            _ => rows.len() + 1,
        };
        rows.push(Reverse((last, line.row)));
    }
    rows.len()
}
