//! Choco Banana: shade cells so that every shaded area is a rectangle and no unshaded area is one.
//! A number is the size of its area, of either colour.

mod check;
mod compact;
pub mod generate;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::pzpr::{self, Pzpr};
use pencilsat_puzzle::read::Notation;
use pencilsat_puzzle::{
    AnswerLits, Candidates, Document, Domain, Encoding, Genre, Grid, ParseError, Rules, Ruling,
    Scene, Shape, Slot, Value, Violation, write_rows,
};

use crate::shared::clue::{self, Clue};

pub static CHOCO_BANANA: Genre = Genre {
    name: "choco-banana",
    summary: "Shade cells so that every shaded area is a rectangle, and no unshaded area is one. \
              A number is the size of its area, shaded or not.",
    encodings: &[Encoding {
        name: "compact",
        summary: "lists each clue's rectangles, or else grows its area",
    }],
    notation: Notation {
        names: &["チョコバナナ"],
        pzpr: Some(Pzpr { names: &["cbanana"], ..pzpr::NUMBERS }),
        ..Notation::PLAIN
    },
    parse: |document| Ok(Arc::new(ChocoBanana::parse(document)?)),
};

#[derive(Debug)]
struct ChocoBanana {
    clues: Grid<Clue>,
    slots: Vec<Slot>,
}

impl ChocoBanana {
    fn parse(document: &mut Document) -> Result<ChocoBanana, ParseError> {
        let clues = clue::grid(document, 1)?;
        Ok(ChocoBanana { slots: Slot::in_cells(clues.shape(), Domain::Shade), clues })
    }
}

impl Rules for ChocoBanana {
    fn shape(&self) -> Shape {
        self.clues.shape()
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn lines(&self) -> Vec<String> {
        write_rows(&self.clues)
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        compact::encode(self, known, cnf)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        check::check(&self.clues, answer)
    }

    fn scene(&self) -> Scene {
        clue::scene(&self.clues, Ruling::Optional)
    }
}
