//! Hour-Glass: walk from the first row to the last, one diagonal step down at a time, over numbers
//! that add up to the target.
//!
//! x(r, k) says that the path takes the k-th number of row r.
//!
//! ```text
//! x(r, k) → ⋁ x(r ± 1, k′)         over the numbers that touch it above, and over those below
//! Σ number(r, k) · x(r, k) = target
//! ```
//!
//! The sum is a [`weighted_sum`], which grows with the numbers' digits and not with their values.

mod subset_sum;
mod text;

use std::sync::Arc;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, weighted_sum};
use pencilsat_puzzle::read::{Notation, Outline, cells};
use pencilsat_puzzle::{
    AnswerLits, Candidates, Cell, Document, Domain, Encoding, Fill, Genre, Grid, ParseError, Place,
    Rules, Ruling, Scene, Shape, Slot, Tile, Value, Violation,
};

pub use subset_sum::SUBSET_SUM;

pub static HOURGLASS: Genre = Genre {
    name: "hourglass",
    summary: "Pick a number in each row, each touching the one above it, so that they add up to \
              the target.",
    encodings: &[Encoding { name: "compact", summary: "adds large numbers in binary" }],
    notation: Notation {
        outline: Outline::Ragged,
        cells: cells::NUMBERS.never_packed(),
        answer_cells: cells::ENTRIES.never_packed(),
        ..Notation::PLAIN
    },
    parse: |document| Ok(Arc::new(text::parse(document)?)),
};

/// A puzzle. Each row is a slot, whose value is the position of the path in it.
#[derive(Debug)]
struct Hourglass {
    target: u128,
    rows: Vec<Vec<u64>>,
    slots: Vec<Slot>,
}

impl Hourglass {
    fn new(target: u128, rows: Vec<Vec<u64>>) -> Hourglass {
        let slot = |(row, numbers): (usize, &Vec<u64>)| Slot {
            place: Place::Row { row, len: numbers.len() },
            domain: Domain::Number { min: 1, max: numbers.len() as Value },
        };
        Hourglass { target, slots: rows.iter().enumerate().map(slot).collect(), rows }
    }
}

impl Rules for Hourglass {
    fn shape(&self) -> Shape {
        Shape { rows: self.rows.len(), cols: self.rows.iter().map(Vec::len).max().unwrap_or(0) }
    }

    fn slots(&self) -> &[Slot] {
        &self.slots
    }

    fn lines(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().join(" ")).collect()
    }

    fn parameter(&self) -> Option<String> {
        Some(self.target.to_string())
    }

    fn encode(&self, _: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        let x = AnswerLits::allocate(cnf, &self.slots, known)?;
        cnf.group("diagonal-step");
        for (upper, lower) in (0..self.rows.len()).map(|row| x.of_slot(row)).tuple_windows() {
            let (short, long) =
                if upper.len() < lower.len() { (upper, lower) } else { (lower, upper) };
            for (k, &taken) in short.iter().enumerate() {
                cnf.implies_any(taken, [long[k], long[k + 1]])?;
            }
            for (k, &taken) in long.iter().enumerate() {
                cnf.implies_any(
                    taken,
                    short[k.saturating_sub(1)..].iter().take(2.min(k + 1)).copied(),
                )?;
            }
        }
        cnf.group("path-sum");
        let term = |(row, numbers): (usize, &Vec<u64>)| {
            x.of_slot(row).iter().zip(numbers).map(|(&lit, &number)| (lit, number.into())).collect()
        };
        // A target that does not fit is as far out of reach as the greatest that does.
        let target = self.target.try_into().unwrap_or(i128::MAX);
        weighted_sum(cnf, &self.rows.iter().enumerate().map(term).collect_vec(), target)?;
        Ok(x)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        let path = answer.iter().enumerate().map(|(row, &k)| Cell { row, col: usize::from(k) - 1 });
        // In half cells from the middle of the board.
        let offset = |cell: Cell| 2 * cell.col as isize - self.rows[cell.row].len() as isize;
        let jumps =
            path.clone().tuple_windows().filter(|&(a, b)| offset(a).abs_diff(offset(b)) != 1);
        let message = "the path jumps between numbers that do not touch";
        let mut broken =
            jumps.map(|(a, b)| Violation::new("broken-path", message, [a, b])).collect_vec();
        let total: u128 = path.clone().map(|cell| u128::from(self.rows[cell.row][cell.col])).sum();
        if total != self.target {
            let message = format!("the path adds up to {total}, not {}", self.target);
            broken.push(Violation::new("wrong-sum", message, path));
        }
        broken
    }

    fn scene(&self) -> Scene {
        let tile = |cell: Cell| match self.rows[cell.row].get(cell.col) {
            Some(number) => Tile::clue(Some(number)),
            None => Tile { fill: Fill::Outside, ..Tile::default() },
        };
        let scene = Scene::new(Grid::from_fn(self.shape(), tile), Ruling::Optional);
        Scene { caption: Some(format!("Target {}", self.target)), ..scene }
    }

    fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        vec![answer.iter().join(" ")]
    }

    fn read_answer(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        text::read_answer(&self.slots, document)
    }
}
