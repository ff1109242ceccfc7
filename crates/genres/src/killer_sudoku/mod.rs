//! Killer Sudoku: a Sudoku, usually with no givens, in which each cage holds different numbers that add up
//! to its sum, if it has one.

mod compact;
mod formats;

use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::read::{GIVENS, Notation, cells};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Document, Encoding, Genre, Grid, ParseError, Rules, Scene, Shape, Slot,
    Value, Violation, write_rows,
};

use crate::shared::clue::Clue;
use crate::shared::regions::Regions;
use crate::shared::{faults, numbers};
use crate::sudoku::{MOST_ROWS, Sudoku, boxes};

pub static KILLER_SUDOKU: Genre = Genre {
    name: "killer-sudoku",
    summary: "Each row, column and box holds each number once. A dashed cage repeats no number, \
              and adds up to its small sum.",
    encodings: &[Encoding { name: "compact", summary: "chooses a set of numbers for each cage" }],
    notation: Notation {
        names: &["killer", "sumdoku", "sum number place", "samunamupure", "sudoku killer"],
        is_whole: formats::is_whole,
        has_regions: true,
        has_givens: true,
        formats: formats::ALL,
        cells: cells::CLUES,
        ..numbers::SQUARE
    },
    parse: |document| Ok(Arc::new(KillerSudoku::parse(document)?)),
};

#[derive(Debug)]
struct KillerSudoku {
    sudoku: Sudoku,
    sums: Grid<Clue>,
    cages: Regions,
}

impl KillerSudoku {
    fn parse(document: &mut Document) -> Result<KillerSudoku, ParseError> {
        let tokens = numbers::square(document, MOST_ROWS)?;
        let sums = document.read(&tokens, |token| Clue::read(token, 1))?;
        let cages = Regions::parse(document, sums.shape(), "cage", Some("."))?;
        let loose = sums.iter().find(|&(cell, &sum)| sum != Clue::None && cages.of[cell].is_none());
        if let Some((cell, sum)) = loose {
            let cause =
                format!("the sum {sum} is in no cage: give {cell} a label in the second grid");
            return Err(document.error(tokens[cell], cause));
        }
        boxes::refuse_other(document, &tokens)?;
        let sudoku = match document.peek() {
            None => Sudoku::new(Grid::filled(sums.shape(), Clue::None)),
            Some([heading]) if heading.text == GIVENS => {
                document.skip_line();
                let givens = document.grid_like(sums.shape(), "the grid of givens")?;
                Sudoku::read(document, &givens)?
            }
            Some(row) => {
                let cause = format!("a third grid needs a line above it: `{GIVENS}` or `Solution`");
                return Err(document.error(row[0], cause));
            }
        };
        Ok(KillerSudoku { sudoku, sums, cages })
    }
}

impl Rules for KillerSudoku {
    fn shape(&self) -> Shape {
        self.sums.shape()
    }

    fn slots(&self) -> &[Slot] {
        self.sudoku.slots()
    }

    fn given(&self, slot: usize) -> Option<Value> {
        self.sudoku.given(slot)
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = self.cages.below(write_rows(&self.sums));
        if self.sudoku.has_givens() {
            lines.extend([String::new(), GIVENS.into()].into_iter().chain(self.sudoku.lines()));
        }
        lines
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        compact::encode(self, known, cnf)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        let mut broken = self.sudoku.check(answer);
        for cage in &self.cages.cells {
            let numbers = cage.iter().map(|&cell| (answer[self.shape().index(cell)].into(), cell));
            broken.extend(faults::repeats("the cage", numbers.clone()));
            let total = numbers.map(|(number, _): (usize, _)| number).sum();
            if let Some(sum) = cage.iter().map(|&cell| self.sums[cell]).find(|s| !s.allows(total)) {
                let message = format!("the cage adds up to {total}, not {sum}");
                let fault = Violation::new("wrong-sum", message, cage.iter().copied());
                broken.push(fault.lasting(sum.missed_by(total)));
            }
        }
        broken
    }

    fn scene(&self) -> Scene {
        let mut scene = self.sudoku.scene();
        self.cages.borders().for_each(|(a, b)| scene.side(a, b).cage = true);
        self.cages.cells.iter().flatten().for_each(|&cell| scene.tiles[cell].caged = true);
        for (cell, sum) in self.sums.iter().filter(|&(_, &sum)| sum != Clue::None) {
            scene.tiles[cell].note = Some(sum.to_string());
        }
        scene
    }
}
