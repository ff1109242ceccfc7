//! Nurikabe: shade a connected sea with no 2x2 block, so that each island that is left holds one
//! clue and has as many cells as that clue says.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod board;
mod check;
mod compact;
mod deduce;
pub mod generate;
mod text;
mod textbook;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::deduction::Deducer;
use pencilsat_puzzle::{
    AnswerLits, Candidates, Cell, Encoding, Estimate, Genre, Label, Rules, Ruling, Scene, Shape,
    Slot, Tile, UNSHADED, Value, Violation, write_rows,
};

use board::{Clue, Nurikabe};

pub static NURIKABE: Genre = Genre {
    name: "nurikabe",
    summary: "Shade one connected sea with no 2x2 block. Each island that is left holds one \
              clue, which is its number of cells.",
    encodings: &[
        Encoding { name: "compact", summary: "gives each island variables only within its reach" },
        Encoding {
            name: "textbook",
            summary: "gives every cell variables for every island and distance",
        },
    ],
    notation: text::NOTATION,
    parse: |document| Ok(Arc::new(Nurikabe::new(text::parse(document)?))),
};

impl Rules for Nurikabe {
    fn shape(&self) -> Shape {
        self.clues.shape()
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn given(&self, slot: usize) -> Option<Value> {
        (self.clues.values()[slot] != Clue::None).then_some(UNSHADED)
    }

    fn lines(&self) -> Vec<String> {
        write_rows(&self.clues)
    }

    fn encode(&self, encoding: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        match encoding {
            "textbook" => textbook::encode(self, cnf),
            _ => compact::encode(self, known, cnf),
        }
    }

    fn estimate(&self, encoding: &str) -> Option<Estimate> {
        (encoding == "textbook").then(|| textbook::estimate(self))
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        check::check(&self.clues, answer)
    }

    fn deducer(&self, tracing: bool) -> Option<Box<dyn Deducer + '_>> {
        Some(match tracing {
            true => Box::new(deduce::Pencil::<true>::new(self)),
            false => Box::new(deduce::Pencil::<false>::new(self)),
        })
    }

    fn unshaded_clue(&self, cell: Cell) -> Option<usize> {
        match self.clues[cell] {
            Clue::Size(size) => Some(size as usize),
            Clue::None | Clue::AnySize => None,
        }
    }

    fn scene(&self) -> Scene {
        let tile = |&clue: &Clue| match clue {
            Clue::None => Tile::default(),
            _ => Tile { label: Label::Clue(clue.to_string()), ..Tile::default() },
        };
        Scene::new(self.clues.map(tile), Ruling::Optional)
    }
}
