//! Puzzles and answers as text, in the forms that people have them in. `docs/input.md` lists those.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! A genre's parser knows only the standard form. Text in that form goes straight to it, and any
//! other is first turned into a [`Sheet`] of the standard words:
//!
//! ```text
//! text ─┬─────────────────────── the standard form ──────────────────────────────┬→ the genre's parser
//!       └→ plain characters ─┬→ URL, pzprv3 or another format ─┬→ sheet ─────────┘
//!                            └→ genre → sections → the table ──┘    └→ what is left over
//! ```
//!
//! No reader decides alone what may be dropped. Each word of a sheet knows its place in the text,
//! and `leftovers` examines all the rest: it is plainly no part of a board, or it is refused.

pub mod answer;
pub mod board_text;
pub mod cells;
mod characters;
mod document;
mod equation;
mod error;
mod format;
mod input;
pub mod layers;
mod leftovers;
pub mod letters;
pub mod limits;
mod lines;
pub mod link;
mod list;
mod names;
mod notation;
pub mod prose;
mod puzzle_data;
pub mod pzpr;
mod reader;
pub mod regions;
mod sections;
pub mod sets;
mod sheet;
mod standard;
pub mod sums;
mod table;
pub mod tatham;
pub mod variants;
mod words;
mod worksheet;

pub use characters::{decode, plain};
pub use document::{Document, Token, write_rows};
pub use equation::without_label;
pub use error::{ParseError, Quoted, is_unprintable};
pub use format::{FileFormat, Format};
pub use input::{Axis, Options, Reading};
pub use leftovers::PassedOver;
pub use list::{Piece, split};
pub use names::are_alike;
pub use notation::{Cells, Filling, Loader, Notation, Outline, Text};
pub use puzzle_data::PuzzleData;
pub use reader::puzzle;
pub use sections::{GIVENS, is_solution_heading};
pub use sheet::{Fault, Field, FieldRows, Progress, Sheet};
pub use words::Words;
