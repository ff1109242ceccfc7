//! Puzzles out as DIMACS, and solvers' results back in. `docs/formats.md` describes the file.

mod comments;
mod decode;
mod export;
mod guard;

pub use decode::{decode, is_formula, puzzle_text};
pub use export::Export;
