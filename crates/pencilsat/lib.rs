//! Compiles pencil puzzles to SAT, solves them, and gives back a checked grid.
//!
//! ```
//! use pencilsat::{Puzzle, Solver, Status};
//!
//! let puzzle: Puzzle = "nurikabe\n3 . .\n. . .\n1 . 1".parse()?;
//! let solution = Solver::new().solve(&puzzle)?;
//! assert_eq!(solution.status(), Status::Unique);
//! assert_eq!(solution.answer().unwrap().rows(), [". . .", "# # #", ". # ."]);
//! # Ok::<(), pencilsat::Error>(())
//! ```
//!
//! A [`Puzzle`] also parses from a puzz.link URL or a spreadsheet's text, and a [`Reader`] reads whole
//! files.
//! [`Solver`] also counts answers and writes [`Dimacs`], whose results [`decode`] reads back.
//! Implement [`Backend`] to plug in a SAT solver of your own.

#![warn(missing_docs)]

mod cli;
mod dimacs;
mod puzzle;
mod reader;
mod registry;
mod solution;
mod solver;
mod source;

pub use dimacs::{Dimacs, decode};
pub use pencilsat_cnf::Deadline;
pub use pencilsat_engine::{Error, ErrorKind};
pub use pencilsat_sat::{Backend, BackendError, Outcome};
pub use puzzle::{Answer, Puzzle, Violation};
pub use reader::Reader;
pub use solution::{Count, Solution, Status};
pub use solver::Solver;

/// The body of the `pencilsat` program. It is not part of the library's interface.
#[doc(hidden)]
pub use cli::run as run_command_line;
/// For the conformance tests. It is not part of the library's interface.
#[doc(hidden)]
pub use registry::GENRES;

/// Runs the Rust of `docs/library.md` as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;
