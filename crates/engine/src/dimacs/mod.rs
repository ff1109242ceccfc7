//! Puzzles out as DIMACS, and solvers' results back in. `docs/formats.md` describes the file.

mod comments;
mod decode;
mod export;
mod guard;
mod readable;

use std::io::BufRead;

use pencilsat_cnf::dimacs::Reader;

pub(crate) use comments::read_foreign_slots;
pub use decode::{decode, is_formula, puzzle_text, question};
pub use export::Export;
pub use readable::{MappedVariable, Readable};

/// Reads a file up to its header, within the limits of size.
pub(crate) fn reader(cnf: impl BufRead) -> crate::Result<Reader<impl BufRead>> {
    Ok(Reader::new(guard::Guard::around(cnf))?)
}
