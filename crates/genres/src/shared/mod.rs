//! What several genres have in common. Checkers use [`faults`], and encoders never do.

pub mod area;
pub mod clue;
pub mod drafts;
pub mod faults;
pub mod numbers;
pub mod regions;
pub mod shading;
