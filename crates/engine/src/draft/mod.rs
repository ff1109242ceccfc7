//! What is wrong with a setter's draft: which clues conflict if it has no answer, and which slots
//! are open if it has several.

mod conflict;
mod open;

pub use conflict::{Conflict, ConflictingClue, conflict};
pub use open::{Openings, openings};
