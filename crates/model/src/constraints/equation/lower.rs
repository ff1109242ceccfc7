//! Long addition and long multiplication.
//!
//! Let a(l, j) be how often the slot l is added in column j, less how often it is subtracted. Each
//! column is a [linear equation](weighted_sum):
//!
//! ```text
//! carry(j) + Σ a(l, j) · digit(l) + the column's known digits = 10 · carry(j + 1)
//! ```
//!
//! The first and the last carry are 0. The others may be negative, and get a variable for each value
//! that the columns before them can give.
//!
//! A product of two words u and v is a further word p, whose digits have variables of their own:
//!
//! ```text
//! carry(j) + Σ u(i) · v(j − i) = p(j) + 10 · carry(j + 1)
//! ```

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, amo};

use super::{Digit, Equation, Product};
use crate::constraints::Lower;
use crate::constraints::sum::lower::{Term, weighted_sum};
use crate::{AnswerLits, Lowering};

impl Lower for Equation {
    fn lower(&self, Lowering { cnf, lits, .. }: &mut Lowering) -> Emitted {
        let (mut words, mut multiplied) = (Vec::new(), Vec::new());
        for product in &self.products {
            match &product.factors[..] {
                [word] => words.push((product.sign(), &word[..])),
                _ => multiplied.push((product.sign(), multiply(cnf, lits, product)?)),
            }
        }
        let lengths = words
            .iter()
            .map(|(_, word)| word.len())
            .chain(multiplied.iter().map(|(_, digits)| digits.len()));
        add_columns(cnf, lengths.max().unwrap_or(0), |_, column| {
            let digits = multiplied
                .iter()
                .filter_map(|(sign, digits)| Some(scaled(digits.get(column)?, *sign)));
            Ok(column_terms(&words, lits, column).chain(digits).collect())
        })
    }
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
        let values = if column + 1 < width { carries(&terms) } else { 0..=0 };
        carry =
            one_of(cnf, "carry", format_args!("the carry out of column {}", column + 1), values)?;
        terms.push(scaled(&carry, -10));
        cnf.group("column-sum");
        weighted_sum(cnf, &terms, 0)?;
    }
    Ok(())
}

fn term(lits: &AnswerLits, digit: Digit) -> Term {
    match digit {
        Digit::Slot(slot) => lits.options(slot).map(|(value, lit)| (lit, value.into())).collect(),
        Digit::Known(digit) => vec![(Lit::TRUE, digit.into())],
    }
}

fn scaled(term: &[(Lit, i128)], factor: i128) -> Term {
    term.iter().map(|&(lit, number)| (lit, factor * number)).collect()
}

fn column_terms(
    words: &[(i128, &[Digit])],
    lits: &AnswerLits,
    column: usize,
) -> impl Iterator<Item = Term> {
    let (mut factors, mut constant) = (BTreeMap::new(), 0);
    for &(sign, word) in words {
        match word.get(column) {
            Some(&Digit::Slot(slot)) => *factors.entry(slot).or_default() += sign,
            Some(&Digit::Known(digit)) => constant += sign * i128::from(digit),
            None => {}
        }
    }
    let letters =
        factors.into_iter().map(|(slot, factor)| scaled(&term(lits, Digit::Slot(slot)), factor));
    letters.chain([vec![(Lit::TRUE, constant)]])
}

/// The digits of the words' product, from the right.
fn multiply(cnf: &mut Cnf, lits: &AnswerLits, product: &Product) -> Emitted<Vec<Term>> {
    let mut words = product
        .factors
        .iter()
        .map(|word| word.iter().map(|&digit| term(lits, digit)).collect_vec());
    let first = words.next().unwrap_or_default();
    words.try_fold(first, |u, v| {
        let mut p = Vec::new();
        add_columns(cnf, u.len() + v.len(), |cnf, column| {
            cnf.group("digit-product");
            let pairs =
                u.iter().enumerate().filter_map(|(i, u)| Some((u, v.get(column.checked_sub(i)?)?)));
            let mut terms: Vec<Term> =
                pairs.map(|(u, v)| digit_product(cnf, u, v)).try_collect()?;
            p.push(one_of(
                cnf,
                "digit",
                format_args!("a product's digit in column {}", column + 1),
                0..=9,
            )?);
            terms.push(scaled(&p[column], -1));
            Ok(terms)
        })?;
        Ok(p)
    })
}

fn digit_product(cnf: &mut Cnf, u: &Term, v: &Term) -> Emitted<Term> {
    if let ([(Lit::TRUE, number)], other) | (other, [(Lit::TRUE, number)]) = (&u[..], &v[..]) {
        return Ok(scaled(other, *number));
    }
    let pairs = || u.iter().cartesian_product(v);
    let result = one_of(
        cnf,
        "product",
        "a product of two digits",
        pairs().map(|(u, v)| u.1 * v.1).sorted().dedup(),
    )?;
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

fn one_of(
    cnf: &mut Cnf,
    name: &str,
    meaning: impl Display,
    values: impl Iterator<Item = i128>,
) -> Emitted<Term> {
    let values = match values.exactly_one() {
        Ok(only) => return Ok(vec![(Lit::TRUE, only)]),
        Err(values) => values,
    };
    let n = cnf.serial();
    let option = |value| {
        cnf.variable(format_args!("{name}{n}={value}: {meaning} is {value}"))
            .map(|lit| (lit, value))
    };
    let options: Term = values.map(option).try_collect()?;
    cnf.clause(options.iter().map(|&(lit, _)| lit))?;
    amo::at_most_one(cnf, options.iter().map(|&(lit, _)| lit))?;
    Ok(options)
}
