//! The ways in which a genre's puzzles become formulas.

use pencilsat_cnf::{Cnf, Emitted};

use crate::{AnswerLits, Board, Candidates, Lowering, Puzzle};

/// A way to turn a genre's puzzles into clauses.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub summary: &'static str,
    encoder: Encoder,
    #[doc(hidden)]
    pub estimate: Option<fn(&Puzzle) -> Estimate>,
    #[doc(hidden)]
    pub exact_size: Option<fn(&Puzzle) -> Vec<GroupSize>>,
}

#[derive(Clone, Copy, Debug)]
enum Encoder {
    Model,
    OnSlots(fn(&Board, &mut Lowering) -> Emitted),
    Whole(fn(&Puzzle, &mut Cnf) -> Emitted<AnswerLits>),
}

/// A formula's size by a closed formula from the literature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub variables: u128,
    pub clauses: u128,
}

/// The size of a group of clauses, in a formula that may be too large to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupSize {
    pub name: &'static str,
    pub variables: u128,
    pub clauses: u128,
    pub literals: u128,
}

impl Encoding {
    const fn of(name: &'static str, summary: &'static str, encoder: Encoder) -> Encoding {
        Encoding { name, summary, encoder, estimate: None, exact_size: None }
    }

    /// `name` is one word in small letters, and `summary` follows it in a sentence: "forbids each pair".
    ///
    /// `encode` writes the clauses that say the rules. Each slot has exactly one value already, and a
    /// given slot has its own. It must write the same clauses each time, as DIMACS takes two passes.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        encode: fn(&Board, &mut Lowering) -> Emitted,
    ) -> Encoding {
        Encoding::of(name, summary, Encoder::OnSlots(encode))
    }

    /// The lowering of the genre's model.
    #[doc(hidden)]
    pub const fn compact(summary: &'static str) -> Encoding {
        Encoding::of("compact", summary, Encoder::Model)
    }

    /// An encoding from the literature, which has exactly its own variables and clauses.
    #[doc(hidden)]
    pub const fn published(
        name: &'static str,
        summary: &'static str,
        encode: fn(&Puzzle, &mut Cnf) -> Emitted<AnswerLits>,
    ) -> Encoding {
        Encoding::of(name, summary, Encoder::Whole(encode))
    }

    /// Its size by arithmetic: the true one, and the one that the literature gives.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_closed_forms(
        self,
        exact_size: fn(&Puzzle) -> Vec<GroupSize>,
        estimate: fn(&Puzzle) -> Estimate,
    ) -> Encoding {
        Encoding { exact_size: Some(exact_size), estimate: Some(estimate), ..self }
    }

    /// Whether it comes from a user's program, and so has not been tested here.
    #[doc(hidden)]
    pub fn is_added(&self) -> bool {
        matches!(self.encoder, Encoder::OnSlots(_))
    }

    #[doc(hidden)]
    pub fn is_compact(&self) -> bool {
        matches!(self.encoder, Encoder::Model)
    }

    /// Writes a formula whose models, cut down to the returned literals, are the answers.
    ///
    /// Every answer of interest lies within `known`, which an encoding may use to be smaller, or ignore.
    #[doc(hidden)]
    pub fn encode(
        &self,
        puzzle: &Puzzle,
        known: &Candidates,
        cnf: &mut Cnf,
    ) -> Emitted<AnswerLits> {
        match self.encoder {
            Encoder::Model => puzzle.model().lower(known, cnf),
            Encoder::Whole(encode) => encode(puzzle, cnf),
            Encoder::OnSlots(encode) => {
                let mut lowering =
                    Lowering::new(cnf, puzzle.slots(), known.with_givens(puzzle.slots()))?;
                lowering.group("rules");
                lowering.origin("the rules");
                encode(puzzle.board(), &mut lowering).map(|()| lowering.lits)
            }
        }
    }
}
