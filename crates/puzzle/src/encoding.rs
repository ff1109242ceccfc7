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

impl Encoding {
    /// `name` is one word in small letters, and `summary` follows it in a sentence: "forbids each pair".
    ///
    /// `encode` writes the clauses that say the rules. Each slot has exactly one value already, and a
    /// given slot has its own. It must write the same clauses each time, as DIMACS takes two passes.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        encode: fn(&Board, &mut Lowering) -> Emitted,
    ) -> Encoding {
        Encoding { name, summary, encoder: Encoder::OnSlots(encode), estimate: None }
    }

    /// The lowering of the genre's model.
    #[doc(hidden)]
    pub const fn compact(summary: &'static str) -> Encoding {
        Encoding { name: "compact", summary, encoder: Encoder::Model, estimate: None }
    }

    /// An encoding from the literature, which has exactly its own variables and clauses.
    #[doc(hidden)]
    pub const fn published(
        name: &'static str,
        summary: &'static str,
        encode: fn(&Puzzle, &mut Cnf) -> Emitted<AnswerLits>,
        estimate: Option<fn(&Puzzle) -> Estimate>,
    ) -> Encoding {
        Encoding { name, summary, encoder: Encoder::Whole(encode), estimate }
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
                encode(puzzle.board(), &mut lowering).map(|()| lowering.lits)
            }
        }
    }
}
