//! Literals, clause sinks and the constraints that genres share.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! An encoder talks to a [`Cnf`], which folds constants and streams what is left into a [`Sink`].
//! The sink decides whether the clauses are kept, counted, written out or handed to a solver.

mod adder;
mod all_different;
mod builder;
pub mod cardinality;
pub mod connectivity;
mod deadline;
pub mod digit_sets;
pub mod dimacs;
mod distinct_sum;
mod formula;
mod lit;
mod model;
mod pace;
mod single_loop;
mod stats;
#[cfg(test)]
mod testing;
mod union_find;
mod weighted_sum;

pub use all_different::all_different;
pub use builder::{Block, Cnf, Emitted, Sink, Stop};
pub use deadline::Deadline;
pub use distinct_sum::{distinct_sum, usable_digits};
pub use formula::Formula;
pub use lit::Lit;
pub use model::Model;
pub use pace::{Paced, check_clock, paced};
pub use single_loop::single_loop;
pub use stats::{FormulaStats, Group, Size};
pub use union_find::UnionFind;
pub use weighted_sum::{Term, weighted_sum};
