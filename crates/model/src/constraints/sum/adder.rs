//! Sums in binary, whose size grows with the digits of the numbers and not with their values.
//!
//! The bits of all terms are sorted into columns by weight, and each column's sum must be the total's bit.

use itertools::Itertools;
use pencilsat_cnf::cardinality::adder::add_column;
use pencilsat_cnf::{Cnf, Emitted, Lit};

/// Requires the terms to add up to `total`. Each is the number of its one option that holds.
pub fn sum(cnf: &mut Cnf, terms: &[Vec<(Lit, u128)>], total: u128) -> Emitted {
    let highest = terms.iter().flatten().map(|&(_, number)| number).fold(total, u128::max);
    let (mut column, mut position) = (Vec::new(), 0);
    while !column.is_empty() || highest.unbounded_shr(position) > 0 {
        let is_set = |number: u128| number.unbounded_shr(position) & 1 == 1;
        for term in terms {
            column.push(bit(cnf, term, is_set)?);
        }
        let (result, carries) = add_column(cnf, column)?;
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
        _ => {
            let (n, options) = (cnf.serial(), ones.iter().map(|(lit, _): &(Lit, _)| lit.named()));
            cnf.variable(format_args!("bit{n}: {}", options.format(" or ")))?
        }
    };
    for (state, options) in [(bit, ones), (!bit, zeros)] {
        options.iter().try_for_each(|&(option, _)| cnf.clause([!option, state]))?;
        cnf.implies_any(state, options.iter().map(|&(option, _)| option))?;
    }
    Ok(bit)
}
