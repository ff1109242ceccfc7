//! Puzzles out as DIMACS, and solvers' results back in. `docs/formats.md` describes the file.

mod comments;
mod decode;
mod export;

pub use decode::decode;
pub use export::Export;
