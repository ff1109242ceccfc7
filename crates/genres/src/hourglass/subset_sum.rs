//! Subset sum as an Hour-Glass puzzle, which shows that the genre is NP-hard.
//!
//! For an even n, an hour-glass with n numbers in its first row has 2n − 1 rows, and every other
//! one has an even length. Each of those gets one number, just left of the middle, and all else is
//! 0. From the middle of the row between two of them, a path can go on to either side, so it can
//! collect any subset.

use pencilsat_puzzle::{Board, Reduction, Value};

use super::text::MAX_COLUMNS;
use super::{HOURGLASS, board};

pub static SUBSET_SUM: Reduction =
    Reduction { name: "subset-sum", genre: &HOURGLASS, pose, chosen };

/// The length of the first row.
fn width(numbers: &[u64]) -> usize {
    numbers.len().next_multiple_of(2).max(2)
}

/// The position, from 1, of the number in the row that holds it.
fn position(numbers: &[u64], index: usize) -> usize {
    (width(numbers) - 1).abs_diff(2 * index).div_ceil(2)
}

fn pose(numbers: &[u64], target: u128) -> Result<Board, String> {
    if numbers.len() > MAX_COLUMNS {
        return Err(format!("there are {} numbers, but {MAX_COLUMNS} is the most", numbers.len()));
    }
    let width = width(numbers);
    let mut rows: Vec<_> = (1..2 * width).map(|row| vec![0; row.abs_diff(width) + 1]).collect();
    for (index, &number) in numbers.iter().enumerate() {
        rows[2 * index][position(numbers, index) - 1] = number;
    }
    Ok(board(target, &rows))
}

fn chosen(numbers: &[u64], answer: &[Value]) -> Vec<usize> {
    let is_taken = |&index: &usize| usize::from(answer[2 * index]) == position(numbers, index);
    (0..numbers.len()).filter(is_taken).collect()
}
