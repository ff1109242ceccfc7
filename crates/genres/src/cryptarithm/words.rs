//! An equation as words, and as a board: a row for each word, with its signs in the first column.

use itertools::Itertools;
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Symbol};

static SIGNS: [Symbol; 5] = [
    Symbol::new("+", "plus"),
    Symbol::new("-", "minus"),
    Symbol::new("*", "times"),
    Symbol::new("=", "equals"),
    Symbol::new("=-", "equals minus"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// What stands before it: one of the signs, or nothing.
    pub signs: String,
    /// Capital letters and digits.
    pub symbols: Vec<char>,
}

pub struct Words {
    pub words: Vec<Word>,
    /// In the order of their first use, like their slots.
    pub letters: Vec<char>,
    pub longest: usize,
}

impl Words {
    pub fn new(words: Vec<Word>) -> Words {
        let symbols = words.iter().flat_map(|word| word.symbols.iter().copied());
        let letters = symbols.filter(|symbol| !symbol.is_ascii_digit()).unique().collect();
        let longest = words.iter().map(|word| word.symbols.len()).max().unwrap_or(0);
        Words { words, letters, longest }
    }

    pub fn of(board: &Board) -> Words {
        let symbol = |clue: &Clue| match *clue {
            Clue::Letter(letter) => Some(letter),
            _ => char::from_digit(clue.number()? as u32, 10),
        };
        let word = |row: &[Clue]| Word {
            signs: if row[0] == Clue::Empty { String::new() } else { row[0].to_string() },
            symbols: row.iter().filter_map(symbol).collect(),
        };
        Words::new(board.cells.rows().map(word).collect())
    }

    pub fn board(&self) -> Board {
        let mut cells =
            Grid::filled(Shape { rows: self.words.len(), cols: self.longest + 1 }, Clue::Empty);
        for (row, word) in self.words.iter().enumerate() {
            cells[Cell { row, col: 0 }] =
                SIGNS.iter().find(|sign| sign.word == word.signs).map_or(Clue::Empty, Clue::Symbol);
        }
        for (cell, symbol) in self.symbols() {
            cells[cell] = symbol
                .to_digit(10)
                .map_or(Clue::Letter(symbol), |digit| Clue::Number(digit.into()));
        }
        Board::new(cells)
    }

    /// A letter's slot. A digit has none.
    pub fn slot(&self, symbol: char) -> Option<usize> {
        self.letters.iter().position(|&letter| letter == symbol)
    }

    /// Each letter and digit, and where it stands on the board.
    pub fn symbols(&self) -> impl Iterator<Item = (Cell, char)> {
        self.words.iter().enumerate().flat_map(|(row, word)| {
            let cols = self.longest + 1 - word.symbols.len()..;
            cols.map(move |col| Cell { row, col }).zip(word.symbols.iter().copied())
        })
    }
}
