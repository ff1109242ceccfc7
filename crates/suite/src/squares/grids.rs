//! Random Latin squares and Sudoku grids, with the symbols from 0.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, check_clock};
use pencilsat_puzzle::generator::Random;
use rand::prelude::*;

pub type Square = Vec<Vec<usize>>;

/// Each move changes a few cells, so this many for each cell leave nothing of the start.
pub const MOVES_PER_CELL: usize = 30;

/// By the random walk of Jacobson and Matthews (1996).
///
/// A square is a cube of 0 and 1 in which each line adds up to 1. A move adds 1 and −1 in turn to the corners of a box, which
/// keeps those sums. If that leaves a −1, the next move starts from there.
pub fn latin(n: usize, random: &mut Random, deadline: &Deadline) -> Emitted<Square> {
    let index = |[row, col, symbol]: [usize; 3]| (row * n + col) * n + symbol;
    let mut cube = vec![0i8; n * n * n];
    (0..n * n).for_each(|cell| cube[cell * n + (cell / n + cell) % n] = 1);
    let (mut negative, mut moves) = (None, 0);
    while n > 1 && (negative.is_some() || moves < MOVES_PER_CELL * n * n) {
        check_clock(deadline)?;
        let start = negative.unwrap_or_else(|| [(); 3].map(|()| random.random_range(0..n)));
        if cube[index(start)] == 1 {
            continue;
        }
        let mut end = start;
        for axis in 0..3 {
            let has_one = |&along: &usize| {
                let mut point = start;
                point[axis] = along;
                cube[index(point)] == 1
            };
            let skipped = usize::from(negative.is_some() && random.random());
            end[axis] = (0..n).filter(has_one).nth(skipped).expect("each line adds up to 1");
        }
        for corner in 0..8u8 {
            let point = [0, 1, 2].map(|axis| [start, end][usize::from(corner >> axis & 1)][axis]);
            cube[index(point)] += if corner.count_ones() % 2 == 0 { 1 } else { -1 };
        }
        (negative, moves) = (Some(end).filter(|&end| cube[index(end)] < 0), moves + 1);
    }
    let symbols = cube.chunks(n).map(|line| line.iter().position(|&own| own == 1).unwrap_or(0));
    Ok(symbols.collect_vec().chunks(n).map(<[usize]>::to_vec).collect())
}

/// With boxes that are as near to a square as can be, and no higher than wide.
///
/// A move takes two rows of one band, or two columns of one stack, and swaps them along one cycle of their symbols.
pub fn sudoku(n: usize, random: &mut Random, deadline: &Deadline) -> Emitted<Square> {
    let high = (1..=n.isqrt()).rfind(|high| n.is_multiple_of(*high)).unwrap_or(1);
    let mut symbols = (0..n).collect_vec();
    symbols.shuffle(random);
    let row =
        |r: usize| (0..n).map(|c| symbols[(r % high * (n / high) + r / high + c) % n]).collect();
    let mut square: Square = (0..n).map(row).collect();
    for band in [high, n / high].repeat(MOVES_PER_CELL) {
        for _ in 0..4 * n {
            check_clock(deadline)?;
            let first = random.random_range(0..n);
            let second = first / band * band + random.random_range(0..band);
            let (mut cycle, mut at) = (Vec::new(), random.random_range(0..n));
            while cycle.first() != Some(&at) {
                cycle.push(at);
                at = square[first].iter().position(|&own| own == square[second][at]).unwrap_or(at);
            }
            for at in cycle {
                (square[first][at], square[second][at]) = (square[second][at], square[first][at]);
            }
        }
        square = (0..n).map(|c| square.iter().map(|row| row[c]).collect()).collect();
    }
    Ok(square)
}
