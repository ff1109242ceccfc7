//! Runs solvers over a bundle, keeps what they said, and ranks them.
//!
//! Each run is one line of a results file, which is appended at once and stands on its own. That is
//! all it takes to resume after a crash, and to merge the work of many machines.

mod entrant;
mod proof;
mod results;
mod run;
mod setup;
mod shard;
mod standings;
mod trial;

pub use entrant::Entrant;
pub use results::{Journal, Record, Results, Status};
pub use run::Referee;
pub use setup::{Machine, Program};
pub use shard::Shard;
pub use standings::{Standing, standings, takes};
