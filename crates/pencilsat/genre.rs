//! Genres and encodings of your own. `docs/adding-a-genre.md` teaches it from `examples/binairo.rs`.
//!
//! A [`Genre`] turns a [`Board`] into [`Slot`]s, states its rules to a [`Model`], and checks answers.
//! Once you [`register`] it, it can be read, solved, counted, explained, drawn and written as DIMACS.
//!
//! ```
//! use pencilsat::genre::*;
//! use pencilsat::{Puzzle, Solver, Violation};
//!
//! static LATIN: Genre = Genre::new("latin", "No row or column repeats a number.", slots, model, check)
//!     .numbers(1..=9)
//!     .samples(&["1 . .\n. . .\n. . 2"]);
//!
//! fn slots(board: &Board) -> Vec<Slot> {
//!     Slot::filling(board, Domain::Number { min: 1, max: board.shape().cols as Value })
//! }
//!
//! fn model(board: &Board, model: &mut Model) {
//!     let shape = board.shape();
//!     for (index, line) in shape.lines().enumerate() {
//!         let slots = line.iter().map(|&cell| shape.index(cell));
//!         model.all_different(Origin::line("no-repeat", shape, index), slots);
//!     }
//! }
//!
//! fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
//!     let shape = board.shape();
//!     let pairs = shape.cells().flat_map(|a| shape.cells().map(move |b| [a, b]));
//!     pairs
//!         .filter(|[a, b]| a < b && (a.row == b.row || a.col == b.col))
//!         .filter(|&[a, b]| answer[shape.index(a)] == answer[shape.index(b)])
//!         .map(|cells| Violation::new("repeat", "a line repeats a number", cells))
//!         .collect()
//! }
//!
//! register(&LATIN)?;
//! check_conformance("latin")?;
//! let puzzle: Puzzle = "latin\n2 .\n. .".parse()?;
//! assert_eq!(Solver::new().solve(&puzzle)?.answer().unwrap().rows(), ["2 1", "1 2"]);
//! # Ok::<(), pencilsat::Error>(())
//! ```

#[doc(inline)]
pub use pencilsat_cnf::{Emitted, Lit};
#[doc(inline)]
pub use pencilsat_core::registry::{add_encoding, register};
#[doc(inline)]
pub use pencilsat_puzzle::{
    Board, Cell, Clue, DRAWN, Direction, Domain, Encoding, Fact, Genre, Lowering, Model, Origin,
    Place, SHADED, Shape, Slot, Symbol, UNSHADED, Value,
};

/// Tests a genre's model, checker and encodings against each other, and returns the number of boards
/// that it tried.
///
/// The boards are the genre's [samples](Genre::samples) and small changes of them, the same on every
/// run. Their answers are found by brute force on the checker. Each encoding on each backend, the
/// exported DIMACS, the presolve, explanations and hints must then agree with those.
///
/// # Errors
///
/// At the first disagreement, with the board. Also if there is no such genre, or its samples are missing,
/// unreadable or too large for brute force.
pub fn check_conformance(genre: &str) -> Result<usize, crate::Error> {
    pencilsat_conformance::check_genre(pencilsat_core::registry::find(genre)?)
}
