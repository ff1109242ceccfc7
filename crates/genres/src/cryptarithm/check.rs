//! The rule checker. Words can be of any length, so it computes with big numbers.

use num_bigint::{BigInt, BigUint, Sign};
use pencilsat_puzzle::{Board, Cell, Value, Violation};

use super::Words;

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let puzzle = Words::of(board);
    let digit = |symbol: char| {
        puzzle.slot(symbol).map_or_else(|| symbol as u8 - b'0', |slot| answer[slot] as u8)
    };
    let mut broken = Vec::new();
    for shared in 0..10 {
        let letters: Vec<char> =
            puzzle.letters.iter().copied().filter(|&l| digit(l) == shared).collect();
        if letters.len() > 1 {
            let message = format!(
                "the letters {} are the same digit, {shared}",
                itertools::join(&letters, ", ")
            );
            let cells = puzzle.symbols().filter(|(_, symbol)| letters.contains(symbol));
            broken.push(Violation::new("repeated-digit", message, cells.map(|(cell, _)| cell)));
        }
    }

    let (mut terms, mut side) = ([Vec::<BigInt>::new(), Vec::new()], 0);
    for (row, word) in puzzle.words.iter().enumerate() {
        let digits: Vec<u8> = word.symbols.iter().map(|&symbol| digit(symbol)).collect();
        if let [0, _, ..] = digits[..] {
            let first = Cell { row, col: puzzle.longest + 1 - digits.len() };
            let message = format!("a word starts with {}, which is 0", word.symbols[0]);
            broken.push(Violation::new("leading-zero", message, [first]));
        }
        side += usize::from(word.signs.starts_with('='));
        let sign = if word.signs.ends_with('-') { Sign::Minus } else { Sign::Plus };
        let number = BigInt::from_biguint(sign, number(&digits));
        match terms[side].last_mut().filter(|_| word.signs == "*") {
            Some(product) => *product *= number,
            None => terms[side].push(number),
        }
    }
    let [left, right] = terms.map(|terms| terms.into_iter().sum::<BigInt>());
    if left != right {
        let message = format!("the left side is {left}, but the right side is {right}");
        broken.push(Violation::new("wrong-sum", message, puzzle.symbols().map(|(cell, _)| cell)));
    }
    broken
}

/// A long word is read in halves, as digit by digit would take quadratic time.
fn number(digits: &[u8]) -> BigUint {
    if digits.len() <= 1000 {
        return BigUint::from_radix_be(digits, 10).expect("digits are below 10");
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    number(high) * BigUint::from(10u8).pow(low.len() as u32) + number(low)
}
