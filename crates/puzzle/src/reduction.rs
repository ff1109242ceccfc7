//! A problem about numbers, posed as a puzzle.

use crate::{Board, Genre, Value};

/// Turns "which of these numbers meet this target?" into a puzzle that
/// has an answer exactly if the problem has one.
#[derive(Debug)]
pub struct Reduction {
    pub name: &'static str,
    pub genre: &'static Genre,
    /// The puzzle's board, or why the problem is refused.
    pub pose: fn(numbers: &[u64], target: u128) -> Result<Board, String>,
    /// The positions of the numbers that a right answer to that puzzle chooses.
    pub chosen: fn(numbers: &[u64], answer: &[Value]) -> Vec<usize>,
}
