//! What every genre shares: grids, the form of an answer, reading text, and drawing.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

pub mod analysis;
mod answer_lits;
mod answer_text;
pub mod deduction;
mod error;
pub mod generator;
mod genre;
mod grid;
pub mod limits;
pub mod partial;
pub mod pzpr;
pub mod read;
mod reduction;
mod scene;
mod slot;
pub mod svg;
pub mod terminal;
mod text;
mod violation;

pub use answer_lits::AnswerLits;
pub use answer_text::read_value;
pub use error::{ParseError, Quoted, is_unprintable};
pub use genre::{Encoding, Estimate, Genre, Puzzle, Rules};
pub use grid::{Cell, Grid, Shape};
pub use reduction::Reduction;
pub use scene::{Fill, Label, Light, Ruling, Scene, Side, Tile};
pub use slot::{Candidates, DRAWN, Domain, Place, SHADED, Slot, UNSHADED, Value};
pub use text::{Document, Token, write_rows};
pub use violation::{Lasts, Violation};
