//! The `compact` encoding: long addition and long multiplication.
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
//!
//! A product of two words u and v is a further word p, whose digits have variables of their own:
//!
//! ```text
//! carry(j) + Σ u(i) · v(j − i) = p(j) + 10 · carry(j + 1)
//! ```

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, Term, cardinality, weighted_sum};
use pencilsat_puzzle::{AnswerLits, Candidates};

use super::{Cryptarithm, Word, products};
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

    let (mut words, mut multiplied) = (Vec::new(), Vec::new());
    for factors in products(&puzzle.words) {
        match factors {
            [word] => words.push(word),
            _ => multiplied.push((sign(&factors[0]), product(puzzle, &x, factors, cnf)?)),
        }
    }
    let width = multiplied.iter().map(|(_, digits)| digits.len()).fold(puzzle.longest, usize::max);
    add_columns(cnf, width, |_, column| {
        let digits =
            multiplied.iter().filter_map(|(sign, digits)| Some(scaled(digits.get(column)?, *sign)));
        Ok(column_terms(puzzle, &words, &x, column).into_iter().chain(digits).collect())
    })?;
    Ok(x)
}

/// Requires a number to be 0, given the terms of each of its columns from the right.
fn add_columns(
    cnf: &mut Cnf,
    width: usize,
    mut terms_of: impl FnMut(&mut Cnf, usize) -> Emitted<Vec<Term>>,
) -> Emitted {
    let mut carry = vec![(Lit::TRUE, 0)];
    for column in 0..width {
        let mut terms = terms_of(cnf, column)?;
        terms.push(carry);
        cnf.group("carry");
        carry = one_of(cnf, if column + 1 < width { carries(&terms) } else { 0..=0 })?;
        terms.push(scaled(&carry, -10));
        cnf.group("column-sum");
        weighted_sum(cnf, &terms, 0)?;
    }
    Ok(())
}

fn sign(word: &Word) -> i128 {
    if word.negative { -1 } else { 1 }
}

fn scaled(term: &Term, factor: i128) -> Term {
    term.iter().map(|&(lit, number)| (lit, factor * number)).collect()
}

fn column_terms(puzzle: &Cryptarithm, words: &[&Word], x: &AnswerLits, column: usize) -> Vec<Term> {
    let (mut factors, mut constant) = (vec![0; puzzle.slots.len()], 0);
    for word in words {
        let Some(&symbol) = word.symbols.iter().nth_back(column) else { continue };
        match puzzle.slot(symbol) {
            Some(slot) => factors[slot] += sign(word),
            None => constant += sign(word) * i128::from(symbol as u8 - b'0'),
        }
    }
    let letters =
        factors.into_iter().enumerate().map(|(slot, factor)| numbers::term(x, slot, factor));
    letters.chain([vec![(Lit::TRUE, constant)]]).collect()
}

/// The digits of the words' product, from the right.
fn product(
    puzzle: &Cryptarithm,
    x: &AnswerLits,
    factors: &[Word],
    cnf: &mut Cnf,
) -> Emitted<Vec<Term>> {
    let digit = |&symbol: &char| match puzzle.slot(symbol) {
        Some(slot) => numbers::term(x, slot, 1),
        None => vec![(Lit::TRUE, i128::from(symbol as u8 - b'0'))],
    };
    let digits = |word: &Word| word.symbols.iter().rev().map(digit).collect_vec();
    factors[1..].iter().map(digits).try_fold(digits(&factors[0]), |u, v| {
        let mut p = Vec::new();
        add_columns(cnf, u.len() + v.len(), |cnf, column| {
            cnf.group("digit-product");
            let pairs =
                u.iter().enumerate().filter_map(|(i, u)| Some((u, v.get(column.checked_sub(i)?)?)));
            let mut terms: Vec<Term> =
                pairs.map(|(u, v)| digit_product(cnf, u, v)).try_collect()?;
            p.push(one_of(cnf, 0..=9)?);
            terms.push(scaled(&p[column], -1));
            Ok(terms)
        })?;
        Ok(p)
    })
}

fn digit_product(cnf: &mut Cnf, u: &Term, v: &Term) -> Emitted<Term> {
    if let ([(Lit::TRUE, number)], other) | (other, [(Lit::TRUE, number)]) = (&u[..], &v[..]) {
        return Ok(scaled(&other.to_vec(), *number));
    }
    let pairs = || u.iter().cartesian_product(v);
    let result = one_of(cnf, pairs().map(|(u, v)| u.1 * v.1).sorted().dedup())?;
    for (u, v) in pairs() {
        let option = result.iter().filter(|option| option.1 == u.1 * v.1).map(|option| option.0);
        cnf.clause([!u.0, !v.0].into_iter().chain(option))?;
    }
    Ok(result)
}

/// The tens that a column can add up to.
fn carries(terms: &[Term]) -> RangeInclusive<i128> {
    let bounds =
        terms.iter().filter_map(|term| term.iter().map(|&(_, n)| n).minmax().into_option());
    let (least, most) = bounds.fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
    (least + 9).div_euclid(10)..=most.div_euclid(10)
}

fn one_of(cnf: &mut Cnf, values: impl Iterator<Item = i128>) -> Emitted<Term> {
    let values = match values.exactly_one() {
        Ok(only) => return Ok(vec![(Lit::TRUE, only)]),
        Err(values) => values,
    };
    let options: Term = values.map(|value| cnf.variable().map(|lit| (lit, value))).try_collect()?;
    cnf.clause(options.iter().map(|&(lit, _)| lit))?;
    cardinality::at_most_one(cnf, options.iter().map(|&(lit, _)| lit))?;
    Ok(options)
}
