//! An equivalent formula, with variables renamed and negated, clauses and literals shuffled.
//!
//! A solver's time on it shows how much it depends on the order of the encoder's output.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, Formula, Lit, paced};
use pencilsat_puzzle::generator::Random;
use rand::prelude::*;

/// The new literal of each variable.
pub struct Renaming(Vec<i32>);

impl Renaming {
    pub fn literal(&self, literal: i32) -> i32 {
        literal.signum() * self.0[literal.unsigned_abs() as usize - 1]
    }

    pub fn lit(&self, lit: Lit) -> Lit {
        lit.dimacs().and_then(|literal| Lit::from_dimacs(self.literal(literal))).unwrap_or(lit)
    }
}

pub fn shuffle(
    formula: &Formula,
    variables: u32,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<(Formula, Renaming)> {
    let mut images = shuffled(1..=variables as i32, random, deadline)?;
    for image in paced(&mut images, deadline) {
        *image? *= if random.random() { 1 } else { -1 };
    }
    let (renaming, mut result) = (Renaming(images), Formula::new(formula.format));
    for clause in paced(shuffled(formula.iter(), random, deadline)?, deadline) {
        let mut renamed = clause?.iter().map(|&literal| renaming.literal(literal)).collect_vec();
        renamed.shuffle(random);
        result.push(&renamed);
    }
    for whole in paced(shuffled(formula.wholes.iter(), random, deadline)?, deadline) {
        result.push_whole(whole?.clone().renamed(|lit| renaming.lit(lit)));
    }
    Ok((result, renaming))
}

/// The shuffle of `rand` would take a second over millions of clauses, and read no clock.
fn shuffled<T>(
    items: impl Iterator<Item = T>,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<Vec<T>> {
    let mut shuffled = Vec::new();
    for (index, item) in paced(items, deadline).enumerate() {
        shuffled.push(item?);
        shuffled.swap(index, random.random_range(0..=index));
    }
    Ok(shuffled)
}
