//! Literals, clause sinks and the circuits that lowerings share.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! An encoder talks to a [`Cnf`], which folds constants and streams what is left into a [`Sink`].
//! The sink decides whether the clauses are kept, counted, written out or handed to a solver.

pub mod amo;
mod assignment;
mod builder;
pub mod cardinality;
pub mod connectivity;
mod deadline;
mod digest;
pub mod dimacs;
mod distinct;
pub mod formats;
mod formula;
mod lit;
pub mod memory;
mod names;
mod pace;
mod parts;
mod stats;
#[cfg(test)]
mod testing;
pub mod unary;
mod union_find;
mod whole;

pub use assignment::Assignment;
pub use builder::{Cnf, Emitted, KeptGroup, Sink, Stop, VariableRange};
pub use deadline::Deadline;
pub use digest::Digest;
pub use distinct::Distinct;
pub use formats::Format;
pub use formula::Formula;
pub use lit::Lit;
pub use names::Names;
pub use pace::{Paced, check_clock, paced};
pub use parts::{Choice, Listing, Part, Parts};
pub use stats::{FormulaStats, Group, Size};
pub use union_find::UnionFind;
pub use whole::{Integer, Linear, Whole};
