//! The constraint model: a puzzle as slots and constraints.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! A genre states its rules once, as a [`Model`]. From there a puzzle is lowered to clauses, or
//! solved and explained by propagation. Each kind of constraint has a folder in [`constraints`] with
//! its lowering, its propagator and its sentences.

mod agenda;
mod answer_lits;
mod candidates;
pub mod constraints;
pub mod counter;
pub mod deduction;
pub mod expression;
mod fact;
mod finding;
mod kernel;
mod lowering;
mod model;
mod origin;
mod relaxation;
#[cfg(test)]
mod tests;
pub mod tuning;
pub mod words;

pub use answer_lits::AnswerLits;
pub use candidates::Candidates;
pub use fact::Fact;
pub use kernel::{Kernel, Reason, Store, Technique, search};
pub use lowering::Lowering;
pub use model::Model;
pub use num_bigint::BigUint;
pub use origin::Origin;
pub use relaxation::Relaxation;
pub use tuning::Schedule;

use pencilsat_board::{DRAWN, SHADED, Slot, Value};
