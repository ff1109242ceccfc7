//! The genres that fit in a module each.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod akari;
mod choco_banana;
mod cryptarithm;
mod heyawake;
mod hitori;
mod hourglass;
mod killer_sudoku;
mod knossos;
mod magic_square;
mod masyu;
mod minesweeper;
mod nonogram;
mod pair_sums;
mod shared;
mod slitherlink;
mod sudoku;
mod tents;

pub use akari::AKARI;
pub use choco_banana::CHOCO_BANANA;
pub use cryptarithm::CRYPTARITHM;
pub use heyawake::HEYAWAKE;
pub use hitori::HITORI;
pub use hourglass::HOURGLASS;
pub use killer_sudoku::KILLER_SUDOKU;
pub use knossos::KNOSSOS;
pub use magic_square::MAGIC_SQUARE;
pub use masyu::MASYU;
pub use minesweeper::MINESWEEPER;
pub use nonogram::NONOGRAM;
pub use pair_sums::PAIR_SUMS;
pub use slitherlink::SLITHERLINK;
pub use sudoku::SUDOKU;
pub use tents::TENTS;
