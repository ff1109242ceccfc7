//! Pictures of boards. A [`Scene`] knows no genre and no medium, and is drawn in a [`terminal`] or
//! as a [`figure`], which [`svg`] writes.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

pub mod figure;
mod scene;
pub mod svg;
pub mod terminal;

pub use scene::{Fill, Highlight, Label, Light, PathStyle, Ring, Ruling, Scene, Side, Tile, Tint};
