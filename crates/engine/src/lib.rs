//! Solving, counting, proving and DIMACS, written once for every genre and backend.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod compile;
pub mod dimacs;
mod error;
pub mod files;
mod proof;
mod search;
mod settings;
mod verdict;

pub use error::{Error, ErrorKind, Result};
pub use proof::prove;
pub use search::Answers;
pub use settings::{DEFAULT_MAX_CLAUSES, Settings};
pub use verdict::{Tally, Verdict, count, solve};
