//! Bundles of SAT benchmarks with known verdicts, and running solvers over them.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! ```text
//! Order ─make→ Problem ─encode→ FormulaFile ─→ files and a Manifest ─solve, check→ Records ─→ Standings
//! ```
//!
//! `docs/suites.md` describes the files.

pub mod bench;
pub mod bundle;
mod family;
mod formula_file;
mod formulas;
mod manifest;
mod order;
mod problem;
pub mod range;
mod scramble;
mod squares;

pub use family::{Families, Family, Preset};
pub use manifest::{Expected, Instance, Manifest, Measurement};
pub use order::Order;
pub use problem::Problem;
