//! Magic square: the numbers 1 to n² once each, with one sum in all rows, columns and both
//! diagonals.
//!
//! The n rows together hold every number, so that sum is n(n² + 1)/2. Each line is a
//! [`weighted_sum`].

use std::sync::Arc;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, weighted_sum};
use pencilsat_puzzle::read::Notation;
use pencilsat_puzzle::{
    AnswerLits, Candidates, Cell, Document, Domain, Encoding, Genre, Grid, Lasts, ParseError,
    Rules, Ruling, Scene, Shape, Slot, Token, Value, Violation, write_rows,
};

use crate::shared::clue::{self, Clue};
use crate::shared::{faults, numbers};

pub static MAGIC_SQUARE: Genre = Genre {
    name: "magic-square",
    summary: "Write the numbers from 1 up, once each, so that all rows, columns and both \
              diagonals have the same sum.",
    encodings: &[Encoding { name: "compact", summary: "adds up each line" }],
    notation: Notation {
        names: &["magic squares", "魔方陣"],
        extensions: &["magic"],
        ..numbers::SQUARE
    },
    parse: |document| Ok(Arc::new(MagicSquare::parse(document)?)),
};

/// The answer alone takes n⁴ variables.
const MOST_ROWS: usize = 32;

#[derive(Debug)]
struct MagicSquare {
    givens: Grid<Clue>,
    slots: Vec<Slot>,
}

impl MagicSquare {
    fn parse(document: &mut Document) -> Result<MagicSquare, ParseError> {
        let tokens = numbers::square(document, MOST_ROWS)?;
        let (shape, max) = (tokens.shape(), tokens.shape().area());
        let explain =
            |cause| format!("{cause}: a magic square of other numbers is not implemented");
        let read = |token: Token| match Clue::read_given(token, 1..=max) {
            Err(cause) if token.text.parse::<i64>().is_ok() => Err(explain(cause)),
            given => given,
        };
        let givens = document.read(&tokens, read)?;
        let slots = Slot::in_cells(shape, Domain::Number { min: 1, max: max as Value });
        Ok(MagicSquare { givens, slots })
    }
}

impl Rules for MagicSquare {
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
        let x = numbers::permutation(cnf, &self.slots, self.givens.values(), known)?;
        let n = self.shape().rows;
        let rows = (0..n).map(|row| ("row-sum", row * n, 1));
        let columns = (0..n).map(|col| ("column-sum", col, n));
        let diagonals = [("diagonal-sum", 0, n + 1), ("diagonal-sum", n - 1, n - 1)];
        for (name, first, stride) in rows.chain(columns).chain(diagonals) {
            cnf.group(name);
            let terms = (0..n).map(|i| numbers::term(&x, first + i * stride, 1)).collect_vec();
            weighted_sum(cnf, &terms, (n * (n * n + 1) / 2) as i128)?;
        }
        Ok(x)
    }

    fn check(&self, answer: &[Value]) -> Vec<Violation> {
        let shape = self.shape();
        let mut broken = faults::of_permutation(faults::filled(&self.givens, answer));
        let wanted = (1..=shape.area()).sum::<usize>() / shape.rows;
        let falling = shape.cells().filter(|cell| cell.row == cell.col).collect();
        let rising = shape.cells().filter(|cell| cell.row + cell.col + 1 == shape.rows).collect();
        let lines = shape.lines().map(|line| (faults::line_name(&line), line));
        for (name, line) in lines.chain([falling, rising].map(|line| ("the diagonal", line))) {
            let number = |&cell: &Cell| usize::from(answer[shape.index(cell)]);
            let total: usize = line.iter().map(number).sum();
            if total != wanted {
                let message = format!("{name} adds up to {total}, not {wanted}");
                let lasts = Lasts::of_total(total, wanted);
                broken.push(Violation::new("wrong-sum", message, line).lasting(lasts));
            }
        }
        broken
    }

    fn scene(&self) -> Scene {
        clue::scene(&self.givens, Ruling::Needed)
    }
}
