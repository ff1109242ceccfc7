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
//! [`Solver`] also counts answers, explains them, gives hints, examines and mends drafts, compares encodings,
//! generates puzzles and writes [`Dimacs`], whose results [`decode`] reads back. Its results
//! implement `serde::Serialize`, in the form that the command line prints with `--json`.
//! Implement [`Backend`] to plug in a SAT solver of your own, load a [`RuleFile`] for a genre of your own, and see
//! [`genre`] to write a genre or an encoding in Rust.

#![warn(missing_docs)]

pub mod genre;

#[doc(inline)]
pub use pencilsat_core::{
    Analysis, Answer, Backend, BackendError, Chances, CompareRequest, Comparison,
    ComparisonSummary, Count, Deadline, Diagnosis, Dimacs, Error, ErrorKind, Explanation,
    GenerateRequest, Generated, Hint, Mending, Outcome, PassedOver, Puzzle, Reader, Reading,
    RuleFile, Solution, Solver, Status, Step, VariableMap, Violation, decode,
};

/// Runs the `pencilsat` program on this process's arguments, and returns its exit status.
///
/// Call it once, from `main`. It ends the process after `--help` or a mistake in the arguments, and
/// some commands install signal handlers.
#[cfg(not(target_family = "wasm"))]
pub fn run_command_line() -> std::process::ExitCode {
    run_with_arguments(std::env::args_os().collect()).into()
}

/// The same, for a process whose own arguments are Python's.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub fn run_with_arguments(arguments: Vec<std::ffi::OsString>) -> u8 {
    pencilsat_cli::run(arguments)
}

/// Runs the Rust of `docs/library.md` as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;
