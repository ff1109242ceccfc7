//! The `compact` encoding: long addition.
//!
//! With all words on the left, let a(l, j) be how often the letter l is added in column j, less
//! how often it is subtracted. Each column is a [`weighted_sum`]:
//!
//! ```text
//! carry(j) + Σ a(l, j) · digit(l) + the column's own digits = 10 · carry(j + 1)
//! ```
//!
//! The first and the last carry are 0. The others may be negative, and get a variable for each
//! value that the columns before them can give.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, Term, cardinality, weighted_sum};
use pencilsat_puzzle::{AnswerLits, Candidates};

use super::Cryptarithm;
use crate::shared::numbers;

pub fn encode(puzzle: &Cryptarithm, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let x = AnswerLits::allocate(cnf, &puzzle.slots, known)?;
    numbers::differ(cnf, &x, &(0..puzzle.slots.len()).collect_vec())?;
    cnf.group("no-leading-zero");
    let initials =
        puzzle.words.iter().filter(|word| word.symbols.len() > 1).map(|word| word.symbols[0]);
    for slot in initials.unique().filter_map(|symbol| puzzle.slot(symbol)) {
        cnf.clause([!x.get(slot, 0)])?;
    }

    let mut carry = vec![(Lit::TRUE, 0)];
    for column in 0..puzzle.longest {
        let mut terms = column_terms(puzzle, &x, column);
        terms.push(carry);
        cnf.group("carry");
        carry = one_of(cnf, if column + 1 < puzzle.longest { carries(&terms) } else { 0..=0 })?;
        terms.push(carry.iter().map(|&(lit, carried)| (lit, -10 * carried)).collect());
        cnf.group("column-sum");
        weighted_sum(cnf, &terms, 0)?;
    }
    Ok(x)
}

/// Columns count from the right.
fn column_terms(puzzle: &Cryptarithm, x: &AnswerLits, column: usize) -> Vec<Term> {
    let (mut factors, mut constant) = (vec![0; puzzle.slots.len()], 0);
    for word in &puzzle.words {
        let Some(&symbol) = word.symbols.iter().nth_back(column) else { continue };
        let sign = if word.negative { -1 } else { 1 };
        match puzzle.slot(symbol) {
            Some(slot) => factors[slot] += sign,
            None => constant += sign * i128::from(symbol as u8 - b'0'),
        }
    }
    let letters =
        factors.into_iter().enumerate().map(|(slot, factor)| numbers::term(x, slot, factor));
    letters.chain([vec![(Lit::TRUE, constant)]]).collect()
}

/// The tens that a column can add up to.
fn carries(terms: &[Term]) -> RangeInclusive<i128> {
    let bounds =
        terms.iter().filter_map(|term| term.iter().map(|&(_, n)| n).minmax().into_option());
    let (least, most) = bounds.fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
    (least + 9).div_euclid(10)..=most.div_euclid(10)
}

fn one_of(cnf: &mut Cnf, values: RangeInclusive<i128>) -> Emitted<Term> {
    if values.start() == values.end() {
        return Ok(vec![(Lit::TRUE, *values.start())]);
    }
    let options: Term = values.map(|value| cnf.variable().map(|lit| (lit, value))).try_collect()?;
    cnf.clause(options.iter().map(|&(lit, _)| lit))?;
    cardinality::at_most_one(cnf, options.iter().map(|&(lit, _)| lit))?;
    Ok(options)
}
