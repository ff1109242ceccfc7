//! Cryptarithm: replace letters with digits so that an equation holds. Different letters are
//! different digits, and no word of two letters or more starts with 0.

mod check;
mod compact;
mod text;

use std::sync::Arc;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::read::{Notation, Outline, cells};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Cell, Document, Domain, Encoding, Genre, Grid, ParseError, Place,
    Rules, Ruling, Scene, Shape, Slot, Tile, Value, Violation,
};

pub static CRYPTARITHM: Genre = Genre {
    name: "cryptarithm",
    summary: "Give each letter its own digit so that the equation is right. No word of two letters or \
              more starts with 0.",
    encodings: &[Encoding { name: "compact", summary: "adds up each column with its carries" }],
    notation: Notation {
        names: &["alphametic", "alphametics", "cryptarithmetic", "verbal arithmetic", "覆面算"],
        is_unmistakable: |line| text::is_equation(line) || text::is_operand(line),
        is_whole: text::is_equation,
        outline: Outline::Equation,
        cells: cells::NUMBERS.never_packed(),
        ..Notation::PLAIN
    },
    parse: |document| Ok(Arc::new(Cryptarithm::new(text::parse(document)?))),
};

#[derive(Clone, Debug, PartialEq, Eq)]
struct Word {
    /// What stands before it: `+`, `-`, `*`, `=`, `=-` or nothing.
    signs: String,
    /// Capital letters and digits.
    symbols: Vec<char>,
    /// Whether it is subtracted once everything is brought to the left.
    negative: bool,
}

/// The words in the runs that are multiplied. Most runs are one word.
fn products(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|_, next| next.signs == "*")
}

/// A puzzle. Its board is the sum as one would write it by hand, a word to a row.
#[derive(Debug)]
struct Cryptarithm {
    words: Vec<Word>,
    /// In the order of their first use, like their slots.
    letters: Vec<char>,
    slots: Vec<Slot>,
    longest: usize,
}

impl Cryptarithm {
    fn new(words: Vec<Word>) -> Cryptarithm {
        let symbols = words.iter().flat_map(|word| word.symbols.iter().copied());
        let letters = symbols.filter(|symbol| !symbol.is_ascii_digit()).unique().collect_vec();
        let domain = Domain::Number { min: 0, max: 9 };
        let slots = letters.iter().map(|&letter| Slot { place: Place::Letter(letter), domain });
        let longest = words.iter().map(|word| word.symbols.len()).max().unwrap_or(0);
        Cryptarithm { slots: slots.collect(), words, letters, longest }
    }

    /// A letter's slot. A digit has none.
    fn slot(&self, symbol: char) -> Option<usize> {
        self.letters.iter().position(|&letter| letter == symbol)
    }

    /// Each letter and digit, and where it stands on the board.
    fn symbols(&self) -> impl Iterator<Item = (Cell, char)> {
        self.words.iter().enumerate().flat_map(|(row, word)| {
            let cols = self.longest + 1 - word.symbols.len()..;
            cols.map(move |col| Cell { row, col }).zip(word.symbols.iter().copied())
        })
    }
}

impl Rules for Cryptarithm {
    fn shape(&self) -> Shape {
        Shape { rows: self.words.len(), cols: self.longest + 1 }
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn lines(&self) -> Vec<String> {
        vec![text::write(&self.words, |symbol| symbol)]
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        compact::encode(self, known, cnf)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        check::check(self, answer)
    }

    fn scene(&self) -> Scene {
        let mut tiles = Grid::filled(self.shape(), Tile::default());
        for (row, word) in self.words.iter().enumerate() {
            tiles[Cell { row, col: 0 }] =
                Tile::clue(Some(&word.signs).filter(|signs| !signs.is_empty()));
        }
        for (cell, symbol) in self.symbols() {
            match symbol.is_ascii_digit() {
                true => tiles[cell] = Tile::clue(Some(symbol)),
                false => tiles[cell].note = Some(symbol.into()),
            }
        }
        let mut scene = Scene::new(tiles, Ruling::None);
        for (a, b) in self.shape().edges().filter(|(a, b)| a.row < b.row) {
            scene.side(a, b).wall = self.words[b.row].signs.starts_with('=');
        }
        scene
    }

    fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        let digit = |slot: usize| char::from(b'0' + answer[slot] as u8);
        vec![text::write(&self.words, |symbol| self.slot(symbol).map_or(symbol, digit))]
    }

    fn read_answer(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        text::read_answer(self, document, false)
    }

    fn read_notes(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        text::read_answer(self, document, true)
    }
}
