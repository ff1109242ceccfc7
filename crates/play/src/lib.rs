//! A page to play puzzles on, the handler of its requests, and a local server for both.
//! `pencilsat-site` runs the same handler in the browser.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! The page in `page/` knows slots and cells, but no rule and no genre. It sends the puzzle's text
//! and the player's entries with each request, so the handler keeps no state.

mod board;
mod catalogue;
mod formulas;
mod handler;
mod marks;
mod placing;
#[cfg(not(target_family = "wasm"))]
mod server;
mod spoken;
mod tutor;
mod verdict;
mod view;
mod workshop;

pub use catalogue::{Catalogue, NamedPuzzle, playable};
pub use formulas::formula;
pub use handler::{handle, in_words};
#[cfg(not(target_family = "wasm"))]
pub use server::{JobLimits, Server};
