//! What a genre is, and a puzzle of any genre. It also re-exports all that a genre is written with.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

pub mod analysis;
pub mod chances;
mod encoding;
mod file_notation;
mod file_picture;
pub mod generator;
mod genre;
mod loading;
pub mod partial;
mod puzzle;
mod reduction;
pub mod tiles;

pub use encoding::{Encoding, Estimate, GroupSize};
pub use genre::Genre;
pub use pencilsat_board::*;
pub use pencilsat_draw::*;
pub use pencilsat_model::*;
pub use pencilsat_read::{
    self as read, Document, ParseError, Quoted, Token, is_unprintable, limits, write_rows,
};
pub use pencilsat_rules::{
    ClueLayer, Planted, RuleError, RuleFile, Selection, Source, Style, Terms, Unmet, library,
    limits as rule_limits,
};
pub use puzzle::{Puzzle, Unreadable};
pub use reduction::Reduction;
