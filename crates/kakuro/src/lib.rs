//! Kakuro: fill the white cells with digits from 1 to 9, so that no run repeats a digit and each
//! run adds up to its sum.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod analysis;
mod blocks;
mod board;
mod check;
mod compact;
mod deduce;
mod direct;
pub mod generate;
mod notation;
mod pzpr;
mod text;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::analysis::Analysis;
use pencilsat_puzzle::deduction::Deducer;
use pencilsat_puzzle::{
    AnswerLits, Candidates, Encoding, Fill, Genre, Label, Place, Rules, Ruling, Scene, Shape, Slot,
    Tile, Value, Violation, write_rows,
};

use board::{Kakuro, Square};

pub static KAKURO: Genre = Genre {
    name: "kakuro",
    summary: "Fill each white cell with a digit from 1 to 9. A run of white cells repeats no \
              digit, and adds up to the sum at its top or left end.",
    encodings: &[
        Encoding { name: "compact", summary: "chooses a set of digits for each run" },
        Encoding { name: "direct", summary: "forbids every tuple of digits with a wrong sum" },
    ],
    notation: notation::NOTATION,
    parse: |document| Ok(Arc::new(Kakuro::new(text::parse(document)?))),
};

impl Rules for Kakuro {
    fn shape(&self) -> Shape {
        self.squares.shape()
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn given(&self, slot: usize) -> Option<Value> {
        let Place::Cell(cell) = self.slots[slot].place else { return None };
        let Square::White { given } = self.squares[cell] else { return None };
        given.map(Value::from)
    }

    fn lines(&self) -> Vec<String> {
        write_rows(&self.squares)
    }

    fn encode(&self, encoding: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        match encoding {
            "direct" => direct::encode(self, cnf),
            _ => compact::encode(self, known, cnf),
        }
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        check::check(&self.squares, answer)
    }

    fn deducer(&self, tracing: bool) -> Option<Box<dyn Deducer + '_>> {
        Some(match tracing {
            true => Box::new(deduce::Pencil::<true>::new(self)),
            false => Box::new(deduce::Pencil::<false>::new(self)),
        })
    }

    fn analysis(&self) -> Option<Analysis> {
        Some(analysis::analyse(self))
    }

    fn scene(&self) -> Scene {
        let tile = |square: &Square| {
            let (fill, label) = match *square {
                Square::White { given: None } => (Fill::Blank, Label::None),
                Square::White { given: Some(digit) } => {
                    (Fill::Blank, Label::Clue(digit.to_string()))
                }
                Square::Black { down: None, across: None } => (Fill::Blocked, Label::None),
                Square::Black { down, across } => (Fill::Blocked, Label::Split { down, across }),
            };
            Tile { fill, label, ..Tile::default() }
        };
        Scene::new(self.squares.map(tile), Ruling::Needed)
    }
}
