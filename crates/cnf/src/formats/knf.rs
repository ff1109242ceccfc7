//! KNF (Reeves, Heule and Bryant, 2024): DIMACS, with `k 2 1 -3 4 0` for "at least two of these hold".

use itertools::{Itertools, chain};

use crate::{Formula, Linear, Lit};

pub fn constraints(formula: &Formula) -> String {
    let counts = formula.linear().map(Linear::normal_form).map(|(terms, least)| {
        format!("k {least} {} 0\n", terms.iter().filter_map(|term| term.0.dimacs()).format(" "))
    });
    chain(counts, formula.iter().map(|clause| format!("{} 0\n", clause.iter().format(" "))))
        .collect()
}

pub fn read(line: &str) -> Option<Linear> {
    let mut words = line.split_whitespace().peekable();
    let least: u32 = words.next_if_eq(&"k").map_or(Some(1), |_| words.next()?.parse().ok())?;
    words.next_back().filter(|&last| last == "0")?;
    let terms = words.map(|word| Some((Lit::from_dimacs(word.parse().ok()?)?, 1)));
    Some(Linear::new(terms.collect::<Option<Vec<_>>>()?, least.into()))
}
