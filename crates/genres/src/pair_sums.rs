//! Pair sums: a row of n − 1 cells above a row of n hold the numbers 1 to 2n − 1 once each, and
//! each upper cell is the sum of the two below it.
//!
//! Each upper cell is the [`weighted_sum`] left + right − upper = 0.

use std::sync::Arc;

use itertools::{Itertools, izip};
use pencilsat_cnf::{Cnf, Emitted, weighted_sum};
use pencilsat_puzzle::read::{Notation, Outline, cells};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Cell, Document, Domain, Encoding, Fill, Genre, Grid, ParseError, Place,
    Rules, Ruling, Scene, Shape, Slot, Tile, Token, Value, Violation, read_value,
};

use crate::shared::clue::Clue;
use crate::shared::{faults, numbers};

pub static PAIR_SUMS: Genre = Genre {
    name: "pair-sums",
    summary: "Write the numbers from 1 up, once each, so that each upper cell is the sum of the \
              two below it.",
    encodings: &[Encoding { name: "compact", summary: "adds up each pair" }],
    notation: Notation {
        names: &["pair sum"],
        outline: Outline::Ragged,
        cells: cells::ENTRIES.never_packed(),
        answer_cells: cells::ENTRIES.never_packed(),
        ..Notation::PLAIN
    },
    parse: |document| Ok(Arc::new(PairSums::parse(document)?)),
};

/// The answer alone takes 4n² variables.
const MOST_COLUMNS: usize = 512;

#[derive(Debug)]
struct PairSums {
    /// The upper row and then the lower, like the slots.
    givens: Vec<Clue>,
    slots: Vec<Slot>,
}

impl PairSums {
    fn parse(document: &mut Document) -> Result<PairSums, ParseError> {
        let tokens = two_rows(document)?;
        let read = |&token: &Token| {
            Clue::read_given(token, 1..=tokens.len()).map_err(|cause| document.error(token, cause))
        };
        let givens = tokens.iter().map(read).try_collect()?;
        let domain = Domain::Number { min: 1, max: tokens.len() as Value };
        let slots = cells(tokens.len() / 2).map(|cell| Slot { place: Place::Cell(cell), domain });
        Ok(PairSums { givens, slots: slots.collect() })
    }

    /// The length of the upper row.
    fn pairs(&self) -> usize {
        self.slots.len() / 2
    }

    fn write(&self, cells: &[impl std::fmt::Display]) -> Vec<String> {
        let (upper, lower) = cells.split_at(self.pairs());
        vec![upper.iter().join(" "), lower.iter().join(" ")]
    }
}

fn cells(pairs: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..2).flat_map(move |row| (0..pairs + row).map(move |col| Cell { row, col }))
}

fn two_rows<'a>(document: &mut Document<'a>) -> Result<Vec<Token<'a>>, ParseError> {
    let mut rows = document.block()?;
    // A spreadsheet pads the upper row to the length of the lower.
    if let [upper, lower] = &mut rows[..] {
        let is_padded = upper.len() == lower.len() && upper.len() > 1;
        upper.pop_if(|last| is_padded && last.is_blank());
    }
    let (token, cause) = match &rows[..] {
        [_, _, third, ..] => (third[0], "expected two rows, but this is a third".into()),
        [upper, lower] if lower.len() != upper.len() + 1 => {
            let (found, wanted) = (lower.len(), upper.len() + 1);
            (
                lower[0],
                format!(
                    "the lower row needs {wanted} cells, one more than the upper, but has {found}"
                ),
            )
        }
        [_, lower] if lower.len() > MOST_COLUMNS => {
            (lower[MOST_COLUMNS], format!("a row can have at most {MOST_COLUMNS} cells"))
        }
        [_, _] => return Ok(rows.concat()),
        _ => (rows[0][0], "expected two rows, but there is only this one".into()),
    };
    Err(document.error(token, cause))
}

impl Rules for PairSums {
    fn shape(&self) -> Shape {
        Shape { rows: 2, cols: self.pairs() + 1 }
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn given(&self, slot: usize) -> Option<Value> {
        self.givens[slot].given()
    }

    fn lines(&self) -> Vec<String> {
        self.write(&self.givens)
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        let x = numbers::permutation(cnf, &self.slots, &self.givens, known)?;
        cnf.group("pair-sum");
        for upper in 0..self.pairs() {
            let left = self.pairs() + upper;
            let terms = [(left, 1), (left + 1, 1), (upper, -1)];
            weighted_sum(cnf, &terms.map(|(slot, sign)| numbers::term(&x, slot, sign)), 0)?;
        }
        Ok(x)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        let filled =
            izip!(cells(self.pairs()), self.givens.iter().copied(), answer.iter().copied());
        let mut broken = faults::of_permutation(filled);
        let (upper, lower) = answer.split_at(self.pairs());
        for (col, &sum, (left, right)) in izip!(0.., upper, lower.iter().tuple_windows()) {
            if left + right != sum {
                let cells = [(0, col), (1, col), (1, col + 1)].map(|(row, col)| Cell { row, col });
                let message = format!("{left} + {right} is not {sum}");
                broken.push(Violation::new("wrong-sum", message, cells));
            }
        }
        broken
    }

    fn scene(&self) -> Scene {
        let mut tiles = self.givens.iter().map(Clue::tile).collect_vec();
        tiles.insert(self.pairs(), Tile { fill: Fill::Outside, ..Tile::default() });
        Scene::new(Grid::new(self.shape(), tiles), Ruling::Needed)
    }

    fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        self.write(answer)
    }

    fn read_answer(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        let tokens = two_rows(document)?;
        if tokens.len() != self.slots.len() {
            let (found, wanted) = (tokens.len(), self.slots.len());
            let cause = format!("the answer has {found} cells, but the puzzle has {wanted}");
            return Err(document.error(tokens[0], cause));
        }
        self.slots
            .iter()
            .zip(tokens)
            .map(|(slot, token)| read_value(document, slot, token))
            .collect()
    }
}
