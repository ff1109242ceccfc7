//! SAT solvers behind one trait, each in a file that hides its quirks.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod backend;
#[cfg(feature = "cadical")]
mod cadical;
mod external;
mod hosted;
#[cfg(feature = "kissat")]
mod kissat;
pub mod process;
pub mod solver_output;
#[cfg(not(target_family = "wasm"))]
mod splr;
mod varisat;

use std::sync::Arc;

pub use backend::{Backend, BackendError, Outcome, load};
pub use external::{ExternalSolver, Reads, Run};
pub use hosted::Hosted;

/// Makes a fresh solver for each formula. Solvers are not `Send`, so each thread makes its own.
pub type Factory = Arc<dyn Fn() -> Box<dyn Backend> + Send + Sync>;

/// A solver that is compiled in.
#[derive(Clone, Copy, Debug)]
pub struct Embedded {
    pub name: &'static str,
    pub version: &'static str,
    pub new: fn() -> Box<dyn Backend>,
}

/// The solvers of this build. The first is the default.
pub const EMBEDDED: &[Embedded] = &[
    #[cfg(feature = "cadical")]
    Embedded { name: "cadical", version: "3.0.1", new: || Box::new(cadical::Cadical::new()) },
    Embedded { name: "varisat", version: "0.2.2", new: || Box::<varisat::Varisat>::default() },
    #[cfg(not(target_family = "wasm"))]
    Embedded { name: "splr", version: "0.17.2", new: || Box::<splr::Splr>::default() },
    #[cfg(feature = "kissat")]
    Embedded { name: "kissat", version: "4.0.4", new: || Box::<kissat::Kissat>::default() },
];
