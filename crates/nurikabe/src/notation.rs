//! The other ways in which a Nurikabe is written.

use pencilsat_puzzle::read::{Notation, answer};

pub const NOTATION: Notation =
    Notation { answer: Some(answer::NUMBERED_SHADING), ..Notation::PLAIN };
