//! An equation in decimal digits: sums and differences of products of words come to 0.

mod lower;
mod propagate;

use std::collections::BTreeMap;

use super::Sum;

pub struct Equation {
    products: Vec<Product>,
    /// For the propagator, the slots that each column from the right depends on.
    columns: Vec<Vec<usize>>,
}

/// One or more words that are multiplied.
#[derive(Clone)]
pub struct Product {
    pub is_negative: bool,
    /// Each word's digits, from the right.
    pub factors: Vec<Vec<Digit>>,
}

#[derive(Clone, Copy)]
pub enum Digit {
    /// A slot with the values 0 to 9.
    Slot(usize),
    Known(u8),
}

impl Product {
    fn sign(&self) -> i128 {
        if self.is_negative { -1 } else { 1 }
    }
}

impl Equation {
    pub fn new(products: Vec<Product>) -> Equation {
        Equation { products, columns: Vec::new() }
    }

    /// The same as one linear equation, if it has no products and its numbers are small enough. That
    /// bounds the leading digits, which the columns from the right reach last.
    pub fn as_sum(&self) -> Option<Sum> {
        const MAX_DIGITS: usize = 30;
        let (mut factors, mut total) = (BTreeMap::new(), 0);
        for product in &self.products {
            let [word] = &product.factors[..] else { return None };
            if word.len() > MAX_DIGITS {
                return None;
            }
            for (column, digit) in (0..).zip(word) {
                let weight = product.sign() * 10i128.pow(column);
                match *digit {
                    Digit::Slot(slot) => *factors.entry(slot).or_default() += weight,
                    Digit::Known(digit) => total -= weight * i128::from(digit),
                }
            }
        }
        Some(Sum::of_multiples(factors, total))
    }
}
