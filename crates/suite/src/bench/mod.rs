//! Runs solvers over a bundle, keeps what they said, and ranks them.
//!
//! Each run is one line of a results file, which is appended at once and stands on its own. That is
//! all it takes to resume after a crash, and to merge the work of many machines.

mod results;
mod run;
mod shard;
mod standings;

pub use results::{Journal, Record, Results, Status};
pub use run::{Entrant, Referee};
pub use shard::Shard;
pub use standings::{Standing, standings};
