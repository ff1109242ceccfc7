//! Sums in binary, whose size grows with the digits of the numbers and not with their values.
//!
//! The bits of all terms are sorted into columns by weight. A full adder takes three bits from a
//! column, gives one back and carries one to the next, until each column has a single bit, which
//! must be the total's (Warners, 1998).

use std::collections::VecDeque;

use pencilsat_cnf::{Cnf, Emitted, Lit};

/// Requires the terms to add up to `total`. Each is the number of its one option that holds.
pub fn sum(cnf: &mut Cnf, terms: &[Vec<(Lit, u128)>], total: u128) -> Emitted {
    let highest = terms.iter().flatten().map(|&(_, number)| number).fold(total, u128::max);
    let (mut column, mut position) = (VecDeque::new(), 0);
    while !column.is_empty() || highest.unbounded_shr(position) > 0 {
        let is_set = |number: u128| number.unbounded_shr(position) & 1 == 1;
        for term in terms {
            column.push_back(bit(cnf, term, is_set)?);
        }
        column.retain(|&lit| lit != Lit::FALSE);
        let mut carries = VecDeque::new();
        while column.len() > 1 {
            let inputs = [(); 3].map(|()| column.pop_front().unwrap_or(Lit::FALSE));
            let (low, carry) = full_adder(cnf, inputs)?;
            column.push_back(low);
            carries.push_back(carry);
        }
        let result = column.pop_front().unwrap_or(Lit::FALSE);
        cnf.clause([if is_set(total) { result } else { !result }])?;
        (column, position) = (carries, position + 1);
    }
    Ok(())
}

/// One bit of a term.
fn bit(cnf: &mut Cnf, term: &[(Lit, u128)], is_set: impl Fn(u128) -> bool) -> Emitted<Lit> {
    let (ones, zeros): (Vec<_>, Vec<_>) = term.iter().partition(|&&(_, number)| is_set(number));
    let bit = match (&ones[..], &zeros[..]) {
        ([], _) => return Ok(Lit::FALSE),
        (_, []) => return Ok(Lit::TRUE),
        (&[(only, _)], _) => return Ok(only),
        (_, &[(only, _)]) => return Ok(!only),
        _ => cnf.variable()?,
    };
    for (state, options) in [(bit, ones), (!bit, zeros)] {
        options.iter().try_for_each(|&(option, _)| cnf.clause([!option, state]))?;
        cnf.implies_any(state, options.iter().map(|&(option, _)| option))?;
    }
    Ok(bit)
}

/// The low bit and the carry of three bits.
fn full_adder(cnf: &mut Cnf, inputs: [Lit; 3]) -> Emitted<(Lit, Lit)> {
    let outputs = (cnf.variable()?, cnf.variable()?);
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
