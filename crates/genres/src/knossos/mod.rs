//! Knossos: walls cut the board into rooms with one clue each, which is the length of the room's
//! perimeter. No wall lies inside a room, and no room lies inside another.

mod check;
mod compact;
pub mod generate;
mod text;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::read::Notation;
use pencilsat_puzzle::{
    AnswerLits, Candidates, Document, Domain, Encoding, Genre, Grid, ParseError, Rules, Ruling,
    Scene, Shape, Slot, Value, Violation, write_rows,
};

use crate::shared::clue::{self, Clue};

pub static KNOSSOS: Genre = Genre {
    name: "knossos",
    summary: "Draw walls to make rooms with one number each, which is the length of the way \
              round the room. No wall ends inside a room, and no room lies inside another.",
    encodings: &[Encoding {
        name: "compact",
        summary: "grows each room within the box that its perimeter allows",
    }],
    notation: Notation { answer_cells: text::ROOMS, ..Notation::PLAIN },
    parse: |document| Ok(Arc::new(Knossos::parse(document)?)),
};

/// A puzzle. Each pair of neighbours is a slot, so that a partition has one answer however its
/// rooms are numbered.
#[derive(Debug)]
struct Knossos {
    clues: Grid<Clue>,
    slots: Vec<Slot>,
}

impl Knossos {
    fn parse(document: &mut Document) -> Result<Knossos, ParseError> {
        let clues = clue::grid(document, 1)?;
        Ok(Knossos { slots: Slot::between_cells(clues.shape(), Domain::Wall), clues })
    }
}

impl Rules for Knossos {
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

    fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        text::write_answer(self.shape(), answer)
    }

    fn read_answer(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        text::read_answer(&self.clues, document)
    }
}
