//! Puzzles out as DIMACS, OPB, KNF or MiniZinc, and solvers' results back in. `docs/formats.md` describes the file.

mod comments;
mod decode;
mod export;
mod guard;
mod integrity;
mod readable;

use std::io::BufRead;
use std::time::Duration;

use pencilsat_cnf::dimacs::Reader;
use pencilsat_cnf::{Deadline, Format};

pub(crate) use comments::read_foreign_slots;
pub use decode::{decode, decode_run, is_formula, question};
pub use export::Export;
pub use integrity::puzzle_text;
pub use readable::{MappedVariable, Readable};

/// Reads DIMACS up to its header, within the limits of size.
pub(crate) fn reader(cnf: impl BufRead) -> crate::Result<Reader<impl BufRead>> {
    Ok(Reader::new(guard::Guard::around(cnf))?)
}

/// The same for a file of any of our formats.
fn any_reader(file: impl BufRead) -> crate::Result<Reader<impl BufRead>> {
    Ok(Reader::of(guard::Guard::around(file), &Format::ALL)?)
}

/// The time for a search that only checks what a file or a solver says.
fn moment() -> Deadline {
    Deadline::never().within(Duration::from_secs(1))
}
