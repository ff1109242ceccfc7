//! Sums in binary (Warners, 1998).
//!
//! Bits stand in columns by their weight. A full adder takes three bits from a column, gives one back
//! and carries one to the next, until the column has a single bit.

use std::collections::VecDeque;

use super::Bounds;
use crate::{Cnf, Emitted, Lit};

pub(super) fn count(
    cnf: &mut Cnf,
    lits: &[Lit],
    Bounds { least, most, condition }: Bounds,
) -> Emitted {
    let (mut column, mut bits) = (lits.to_vec(), Vec::new());
    while !column.is_empty() {
        let (bit, carries) = add_column(cnf, column)?;
        bits.push(bit);
        column = carries;
    }
    // A number passes a bound at the highest bit in which they differ.
    for (position, &bit) in bits.iter().enumerate() {
        let is_set = |bound: usize, position: usize| bound >> position & 1 == 1;
        let higher = || (position + 1..).zip(&bits[position + 1..]);
        if !is_set(most, position) {
            let lower_before = higher().filter(|&(at, _)| is_set(most, at)).map(|(_, &bit)| !bit);
            cnf.implies_any(bit, lower_before)?;
        }
        if is_set(least, position) {
            let higher_before = higher().filter(|&(at, _)| !is_set(least, at)).map(|(_, &bit)| bit);
            cnf.implies_any(condition, higher_before.chain([bit]))?;
        }
    }
    Ok(())
}

/// The bit of the sum that belongs to a column, and the carries into the next.
pub fn add_column(cnf: &mut Cnf, column: Vec<Lit>) -> Emitted<(Lit, Vec<Lit>)> {
    let (mut column, mut carries) = (VecDeque::from(column), Vec::new());
    column.retain(|&lit| lit != Lit::FALSE);
    while column.len() > 1 {
        let inputs = [(); 3].map(|()| column.pop_front().unwrap_or(Lit::FALSE));
        let (low, carry) = full_adder(cnf, inputs)?;
        column.push_back(low);
        carries.push(carry);
    }
    Ok((column.pop_front().unwrap_or(Lit::FALSE), carries))
}

/// The low bit and the carry of three bits.
fn full_adder(cnf: &mut Cnf, inputs: [Lit; 3]) -> Emitted<(Lit, Lit)> {
    let (n, [a, b, c]) = (cnf.serial(), inputs.map(Lit::named));
    let outputs = (
        cnf.variable(format_args!("odd{n}: an odd number of {a}, {b} and {c} hold"))?,
        cnf.variable(format_args!("carry{n}: at least two of {a}, {b} and {c} hold"))?,
    );
    // Negating all five bits of an adder gives an adder, so each clause has a mirror image.
    for mirror in [false, true] {
        let [a, b, c, low, carry] = [inputs[0], inputs[1], inputs[2], outputs.0, outputs.1]
            .map(|lit| if mirror { !lit } else { lit });
        cnf.clause([!a, !b, !c, low])?;
        for [x, y, z] in [[a, b, c], [b, c, a], [c, a, b]] {
            cnf.clause([!x, !y, carry])?;
            cnf.clause([!x, y, z, low])?;
            cnf.clause([!x, carry, low])?;
        }
    }
    Ok(outputs)
}
