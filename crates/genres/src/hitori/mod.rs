//! Hitori: shade cells so that no row or column repeats an unshaded number. Shaded cells share no
//! edge, and the others are connected.

mod compact;
pub mod generate;
mod pzpr;
mod singles;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::read::{Notation, cells, letters};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Cell, Document, Domain, Encoding, Genre, Grid, Lasts, ParseError,
    Rules, Ruling, Scene, Shape, Slot, Value, Violation, write_rows,
};

use crate::shared::clue::{self, Clue};
use crate::shared::faults;

pub static HITORI: Genre = Genre {
    name: "hitori",
    summary: "Shade cells until no row or column repeats an unshaded number. Shaded cells never \
              share an edge, and the others stay connected.",
    encodings: &[Encoding { name: "compact", summary: "has one variable a cell" }],
    notation: Notation {
        names: &["hitori ni shite kure", "singles", "ひとりにしてくれ"],
        is_whole: singles::is_id,
        cells: cells::NUMBERS,
        lettered_cells: Some(letters::NUMBERS),
        formats: &[singles::FORMAT],
        pzpr: Some(pzpr::PZPR),
        ..Notation::PLAIN
    },
    parse: |document| Ok(Arc::new(Hitori::parse(document)?)),
};

#[derive(Debug)]
struct Hitori {
    numbers: Grid<Clue>,
    slots: Vec<Slot>,
}

impl Hitori {
    fn parse(document: &mut Document) -> Result<Hitori, ParseError> {
        let numbers = clue::grid(document, 0)?;
        Ok(Hitori { slots: Slot::in_cells(numbers.shape(), Domain::Shade), numbers })
    }
}

impl Rules for Hitori {
    fn shape(&self) -> Shape {
        self.numbers.shape()
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn lines(&self) -> Vec<String> {
        write_rows(&self.numbers)
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        compact::encode(self, known, cnf)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        let shaded = faults::shaded(self.shape(), answer);
        let mut broken = faults::of_sparse_shading(&shaded);
        for line in self.shape().lines() {
            let unshaded = line.iter().filter(|&&cell| !shaded[cell]);
            let numbers = unshaded.filter_map(|&cell| Some((self.numbers[cell].number()?, cell)));
            let repeats = faults::repeats(faults::line_name(&line), numbers);
            broken.extend(repeats.into_iter().map(|fault| fault.lasting(Lasts::Downwards)));
        }
        broken
    }

    fn unshaded_clue(&self, cell: Cell) -> Option<usize> {
        self.numbers[cell].number()
    }

    fn scene(&self) -> Scene {
        clue::scene(&self.numbers, Ruling::Needed)
    }
}
