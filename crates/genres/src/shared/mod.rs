//! What several genres have in common. Checkers use [`faults`], and models never do.

pub mod drafts;
pub mod faults;
pub mod marks;
pub mod numbers;
pub mod patch;
pub mod redrawn;
