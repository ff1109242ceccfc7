//! Masyu: draw one loop through every pearl. It goes straight through a white pearl and turns in at
//! least one cell next to it. It turns on a black pearl and goes straight through both cells next
//! to it. A pearl of unknown colour, `?`, only has to be on the loop.

mod check;
mod compact;
pub mod generate;
mod pearl;
mod pzpr;
mod text;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Document, Domain, Encoding, Genre, Grid, Label, ParseError, Rules,
    Ruling, Scene, Shape, Slot, Tile, Value, Violation, write_rows,
};

pub static MASYU: Genre = Genre {
    name: "masyu",
    summary: "Draw one loop through all the pearls. It passes straight through a white one, and \
              turns just before or after. It turns on a black one, and runs straight through the \
              cells either side.",
    encodings: &[Encoding {
        name: "compact",
        summary: "has one variable for each step of the loop",
    }],
    notation: text::NOTATION,
    parse: |document| Ok(Arc::new(Masyu::parse(document)?)),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pearl {
    None,
    White,
    Black,
    Unknown,
}

/// A puzzle. Each pair of neighbours is a slot, drawn if the loop links them.
#[derive(Debug)]
struct Masyu {
    pearls: Grid<Pearl>,
    slots: Vec<Slot>,
}

impl Masyu {
    fn parse(document: &mut Document) -> Result<Masyu, ParseError> {
        let tokens = document.grid()?;
        let pearls = document.read(&tokens, text::read_pearl)?;
        Ok(Masyu { slots: Slot::between_cells(pearls.shape(), Domain::Line), pearls })
    }
}

impl Rules for Masyu {
    fn shape(&self) -> Shape {
        self.pearls.shape()
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn lines(&self) -> Vec<String> {
        write_rows(&self.pearls)
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        compact::encode(self, known, cnf)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        check::check(&self.pearls, answer)
    }

    fn scene(&self) -> Scene {
        let tile = |&pearl: &Pearl| match pearl {
            Pearl::None => Tile { label: Label::Point, ..Tile::default() },
            Pearl::Unknown => Tile::clue(Some(pearl)),
            _ => Tile { label: Label::Pearl { black: pearl == Pearl::Black }, ..Tile::default() },
        };
        Scene::new(self.pearls.map(tile), Ruling::Optional)
    }

    fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        text::write_answer(self.shape(), answer)
    }

    fn read_answer(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        text::read_answer(self.shape(), document, false)
    }

    fn read_notes(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        text::read_answer(self.shape(), document, true)
    }
}
