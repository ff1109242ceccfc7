//! Sudoku: each row, column and box holds each number once.
//!
//! x(c, v) exists only if no given in c's row, column or box is v. Each cell holds exactly one
//! number, and each of those groups is the shared constraint `all_different`.

pub(crate) mod boxes;
pub(crate) mod formats;
pub mod generate;
mod pzpr;

use std::sync::Arc;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::read::{Notation, letters};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Cell, Document, Domain, Encoding, Genre, Grid, ParseError, Rules,
    Ruling, Scene, Shape, Slot, Token, Value, Violation, write_rows,
};

use crate::shared::clue::{self, Clue};
use crate::shared::{faults, numbers};

pub static SUDOKU: Genre = Genre {
    name: "sudoku",
    summary: "Fill the grid so that each row, column and box holds each number once.",
    encodings: &[Encoding {
        name: "compact",
        summary: "leaves out the numbers that a given rules out",
    }],
    notation: Notation {
        names: &["number place", "nanpure", "hexadoku", "数独", "ナンプレ"],
        extensions: &["sdk", "ss"],
        is_whole: formats::is_whole,
        lettered_cells: Some(letters::ENTRIES),
        formats: formats::ALL,
        usual_sides: &[4, 6, 9, 12, 16, 25],
        pzpr: Some(pzpr::PZPR),
        ..numbers::SQUARE
    },
    parse: |document| Ok(Arc::new(Sudoku::parse(document)?)),
};

pub(crate) const MOST_ROWS: usize = 25;

#[derive(Debug)]
pub(crate) struct Sudoku {
    givens: Grid<Clue>,
    slots: Vec<Slot>,
    /// The shape of one box.
    boxes: Shape,
}

impl Sudoku {
    pub fn new(givens: Grid<Clue>) -> Sudoku {
        let size = givens.shape().rows;
        let slots = Slot::in_cells(givens.shape(), Domain::Number { min: 1, max: size as Value });
        Sudoku { givens, slots, boxes: boxes::usual(size) }
    }

    fn parse(document: &mut Document) -> Result<Sudoku, ParseError> {
        let tokens = numbers::square(document, MOST_ROWS)?;
        Sudoku::read(document, &tokens)
    }

    pub fn read(document: &Document, tokens: &Grid<Token>) -> Result<Sudoku, ParseError> {
        let size = tokens.shape().rows;
        let is_candidates = |token: &&Token| {
            size <= 9
                && token.text.len() > 2
                && token.text.as_bytes().is_sorted_by(|a, b| a < b && b.is_ascii_digit())
        };
        if let Some(&token) = tokens.values().iter().find(is_candidates) {
            let cause = format!(
                "{token} looks like pencil marks, which are not read: write only the givens"
            );
            return Err(document.error(token, cause));
        }
        let givens = document.read(tokens, |token| Clue::read_given(token, 1..=size))?;
        boxes::refuse_other(document, tokens)?;
        Ok(Sudoku::new(givens))
    }

    pub fn has_givens(&self) -> bool {
        self.givens.values().iter().any(|&given| given != Clue::None)
    }

    /// The slots of each row, then of each column, then of each box that is not a row.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let (shape, Shape { rows, cols }) = (self.shape(), self.boxes);
        let corners = shape.cells().filter(|c| rows > 1 && c.row % rows == 0 && c.col % cols == 0);
        let boxes = corners.map(|corner| {
            let moved =
                |cell: Cell| Cell { row: corner.row + cell.row, col: corner.col + cell.col };
            self.boxes.cells().map(moved).collect_vec()
        });
        let slots = |cells: Vec<Cell>| cells.into_iter().map(|cell| shape.index(cell)).collect();
        shape.lines().chain(boxes).map(slots).collect()
    }

    fn box_of(&self, cell: Cell) -> (usize, usize) {
        (cell.row / self.boxes.rows, cell.col / self.boxes.cols)
    }
}

impl Rules for Sudoku {
    fn shape(&self) -> Shape {
        self.givens.shape()
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn given(&self, slot: usize) -> Option<Value> {
        self.givens.values()[slot].given()
    }

    fn lines(&self) -> Vec<String> {
        write_rows(&self.givens)
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        let (mut allowed, groups) = (known.clone(), self.groups());
        numbers::apply_givens(&mut allowed, self.givens.values(), &groups);
        let x = AnswerLits::allocate(cnf, &self.slots, &allowed)?;
        groups.iter().try_for_each(|group| numbers::differ(cnf, &x, group))?;
        Ok(x)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        let shape = self.shape();
        let numbered = |&cell: &Cell| (usize::from(answer[shape.index(cell)]), cell);
        let mut broken = faults::of_givens(faults::filled(&self.givens, answer));
        for line in shape.lines() {
            broken.extend(faults::repeats(faults::line_name(&line), line.iter().map(numbered)));
        }
        let by_box = shape.cells().sorted_by_key(|&cell| self.box_of(cell)).collect_vec();
        for cells in by_box.chunks(shape.cols).filter(|_| self.boxes.rows > 1) {
            broken.extend(faults::repeats("the box", cells.iter().map(numbered)));
        }
        broken
    }

    fn scene(&self) -> Scene {
        let mut scene = clue::scene(&self.givens, Ruling::Needed);
        for (a, b) in self.shape().edges() {
            scene.side(a, b).wall = self.box_of(a) != self.box_of(b);
        }
        scene
    }
}
