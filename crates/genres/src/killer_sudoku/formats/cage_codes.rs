//! The strings of SumoCue and JSudoku: `3x3::k:` and then a code for each cell, with `:` after each.
//!
//! A code is 256 times the sum of the cell's cage, plus a number that tells the cage from the others.
//! A cell whose sum is 0 is in no cage. A `d` between the first colons asks for diagonals.

use std::collections::HashMap;

use itertools::Itertools;
use pencilsat_puzzle::read::{Fault, Field, Format, Sheet};
use pencilsat_puzzle::{Quoted, Shape};

pub const FORMAT: Format = Format {
    name: "a `3x3::k:` string",
    has_signature: |lines| string(lines[0]).is_some(),
    read: |lines| read(string(lines[0]).unwrap_or(lines[0])),
};

const SHAPE: Shape = Shape { rows: 9, cols: 9 };

fn string(line: &str) -> Option<&str> {
    let mut words = line.split(|c: char| c.is_whitespace() || "\"',;".contains(c));
    words.find(|word| word.starts_with("3x3:") && word.split(':').nth(2) == Some("k"))
}

fn read(string: &str) -> Result<Sheet<'_>, Fault<'_>> {
    let parts = string.trim_end_matches(':').split(':').collect_vec();
    let (flags, codes) = (parts[1], &parts[3..]);
    if !flags.is_empty() {
        let meaning = if flags == "d" { " (diagonals)" } else { "" };
        return Err(Fault::at(
            flags,
            format!("the variant {}{meaning} is not implemented", Quoted(flags)),
        ));
    }
    if codes.len() != SHAPE.area() {
        return Err(Fault::after(
            string,
            format!("expected 81 cells, but the string has {}", codes.len()),
        ));
    }
    let (mut sums, mut labels, mut cages) = (Vec::new(), Vec::new(), HashMap::new());
    for &code in codes {
        let number: u16 = code
            .parse()
            .map_err(|_| Fault::at(code, format!("{} is no code of a cage", Quoted(code))))?;
        let [sum, cage] = number.to_be_bytes();
        let earlier = if sum == 0 { Some(0) } else { cages.insert(cage, sum) };
        if earlier.is_some_and(|earlier| earlier != sum) {
            return Err(Fault::at(code, "an earlier cell gives this cage another sum"));
        }
        sums.push(Field::new(code, if earlier.is_none() { sum.to_string() } else { ".".into() }));
        labels.push(Field::new(code, if sum == 0 { ".".into() } else { cage.to_string() }));
    }
    let blocks = [sums, labels].map(|cells| Sheet::rows(cells, SHAPE)).into();
    Ok(Sheet { blocks, used: vec![string], ..Sheet::default() })
}
