//! Heyawake: shade as many cells of each room as its number says. Shaded cells share no edge, the
//! others are connected, and no straight unshaded run crosses two borders.

mod check;
mod compact;
mod pzpr;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::read::{Notation, cells};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Document, Domain, Encoding, Genre, Grid, ParseError, Rules, Ruling,
    Scene, Shape, Slot, Value, Violation, write_rows,
};

use crate::shared::clue::{self, Clue};
use crate::shared::regions::{self, Regions};

pub static HEYAWAKE: Genre = Genre {
    name: "heyawake",
    summary: "A number counts the shaded cells of its room. Shaded cells never share an edge, \
              the others stay connected, and no straight line of them crosses two borders.",
    encodings: &[Encoding { name: "compact", summary: "counts each room's shaded cells" }],
    notation: Notation {
        names: &["へやわけ"],
        has_regions: true,
        cells: cells::COUNTS,
        formats: &[regions::DRAWN],
        pzpr: Some(pzpr::PZPR),
        ..Notation::PLAIN
    },
    parse: |document| Ok(Arc::new(Heyawake::parse(document)?)),
};

#[derive(Debug)]
struct Heyawake {
    clues: Grid<Clue>,
    rooms: Regions,
    slots: Vec<Slot>,
    caveat: Option<String>,
}

impl Heyawake {
    fn parse(document: &mut Document) -> Result<Heyawake, ParseError> {
        let clues = clue::grid(document, 0)?;
        let rooms = Regions::parse(document, clues.shape(), "room", None)?;
        let caveat = document.caveat.map(str::to_owned);
        Ok(Heyawake { slots: Slot::in_cells(clues.shape(), Domain::Shade), clues, rooms, caveat })
    }
}

impl Rules for Heyawake {
    fn shape(&self) -> Shape {
        self.clues.shape()
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn lines(&self) -> Vec<String> {
        self.rooms.below(write_rows(&self.clues))
    }

    fn caveat(&self) -> Option<&str> {
        self.caveat.as_deref()
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        compact::encode(self, known, cnf)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        check::check(self, answer)
    }

    fn scene(&self) -> Scene {
        let mut scene = clue::scene(&self.clues, Ruling::Optional);
        self.rooms.borders().for_each(|(a, b)| scene.side(a, b).wall = true);
        scene
    }
}
