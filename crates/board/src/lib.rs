//! A puzzle's board as typed data: its cells, clues, margins and regions, and the slots that an
//! answer fills.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod board;
mod clue;
mod grid;
mod joins;
mod layer;
mod regions;
mod slot;
mod violation;

pub use board::{Board, ClueAt, Margins};
pub use clue::{Clue, Glyph, Numbers, Symbol, Told};
pub use grid::{Cell, Direction, Grid, Shape};
pub use joins::Joins;
pub use layer::{Layer, Site};
pub use regions::Regions;
pub use slot::{DRAWN, Domain, Place, SHADED, Slot, UNSHADED, Value};
pub use violation::{Monotonicity, Violation};
