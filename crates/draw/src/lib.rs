//! Pictures of boards. A [`Scene`] knows no genre and no medium, and [`svg`] and [`terminal`] draw it.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod scene;
pub mod svg;
pub mod terminal;

pub use scene::{Fill, Highlight, Label, Light, Ruling, Scene, Side, Tile, Tint};
