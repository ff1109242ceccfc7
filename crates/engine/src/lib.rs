//! Solving, counting, proving and DIMACS, written once for every genre and backend.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod answers;
pub mod compare;
mod compile;
mod count_all;
pub mod dimacs;
pub mod draft;
pub mod encoder;
mod error;
pub mod explain;
pub mod files;
pub mod generate;
mod kernel_search;
mod latex;
mod proof;
pub mod propagation;
pub mod puzzle_solver;
mod sat_search;
mod seen;
mod settings;
pub mod shuffle;
mod verdict;

pub use answers::Answers;
pub use compile::with_commas;
pub use count_all::count_all;
pub use error::{Error, ErrorKind, Result};
pub use latex::latex;
pub use proof::{ProofFormat, prove};
pub use settings::{DEFAULT_MAX_CLAUSES, Method, Settings};
pub use verdict::{Effort, Tally, Verdict, count, solve};
