//! A problem about numbers, posed as a puzzle.

use crate::Value;

/// An entry in the registry: turns "which of these numbers meet this target?" into a puzzle that
/// has an answer exactly if the problem has one.
#[derive(Debug)]
pub struct Reduction {
    pub name: &'static str,
    /// The puzzle's text, or why the problem is refused.
    pub pose: fn(numbers: &[u64], target: u128) -> Result<String, String>,
    /// The positions of the numbers that a right answer to that puzzle chooses.
    pub chosen: fn(numbers: &[u64], answer: &[Value]) -> Vec<usize>,
}
