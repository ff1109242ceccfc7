//! What is wrong with a setter's draft: which clues conflict if it has no answer, which slots
//! are open if it has several, and which changes would leave it one.

mod conflict;
mod edits;
mod mend;
mod open;
mod rules;

pub use conflict::{Conflict, ConflictingClue, conflict};
pub use mend::{Alteration, Mended, mend};
pub use open::{Openings, openings};
pub(crate) use rules::rules_against;
pub use rules::{ConflictingRules, conflicting_rules};
