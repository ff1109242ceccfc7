//! The modulo totalizer. Each node of a tree holds its count as p·q + r, with q and r < p in unary
//! and p about the square root of the bound. To add two nodes, with a carry c:
//!
//! ```text
//! r₁ + r₂ = r + p·c
//! q₁ + q₂ + c = q
//! ```

use itertools::iproduct;

use super::Bounds;
use crate::unary::Unary;
use crate::{Cnf, Emitted, Lit};

struct Node {
    quotient: Unary,
    remainder: Unary,
}

pub(super) fn count(
    cnf: &mut Cnf,
    lits: &[Lit],
    Bounds { least, most, condition }: Bounds,
) -> Emitted {
    let p = (most.isqrt() + 1).max(2);
    let Node { quotient, remainder } = tree(cnf, lits, p, most / p)?;
    cnf.clause([!quotient.at_least(most / p), remainder.at_most(most % p)])?;
    cnf.clause([!condition, quotient.at_least(least / p)])?;
    cnf.clause([!condition, !quotient.at_most(least / p), remainder.at_least(least % p)])
}

/// There must be a literal. No quotient passes `most`.
fn tree(cnf: &mut Cnf, lits: &[Lit], p: usize, most: usize) -> Emitted<Node> {
    if let &[only] = lits {
        return Ok(Node { quotient: Unary::constant(0), remainder: Unary::weighted(only, 1) });
    }
    let (left, right) = lits.split_at(lits.len() / 2);
    let (left, right) = (tree(cnf, left, p, most)?, tree(cnf, right, p, most)?);
    let (remainder, carry) = add_remainders(cnf, &left.remainder, &right.remainder, p)?;
    let quotient = match (left.quotient.max(), right.quotient.max()) {
        (0, _) => right.quotient,
        _ => left.quotient.plus(cnf, &right.quotient, 0..=most)?,
    };
    let quotient = match (quotient.max(), Unary::weighted(carry, 1)) {
        (0, carry) if carry.max() <= most => carry,
        (_, carry) => quotient.plus(cnf, &carry, 0..=most)?,
    };
    Ok(Node { quotient, remainder })
}

fn add_remainders(cnf: &mut Cnf, a: &Unary, b: &Unary, p: usize) -> Emitted<(Unary, Lit)> {
    if a.max() + b.max() < p {
        return Ok((a.plus(cnf, b, 0..=p)?, Lit::FALSE));
    }
    let r = Unary::new(cnf, 0..=p - 1, format_args!("({a} + {b}) mod {p}"))?;
    let n = cnf.serial();
    let carry = cnf.variable(format_args!("carry{n}: {a} + {b} is at least {p}"))?;
    r.keep_order(cnf)?;
    for (i, j) in iproduct!(0..=a.max(), 0..=b.max()) {
        let [below, above] = [[!a.at_least(i), !b.at_least(j)], [!a.at_most(i), !b.at_most(j)]];
        match (i + j).checked_sub(p) {
            None => {
                cnf.clause(below.into_iter().chain([carry, r.at_least(i + j)]))?;
                cnf.clause(above.into_iter().chain([!carry]))?;
                cnf.clause(above.into_iter().chain([r.at_most(i + j)]))?;
            }
            Some(rest) => {
                cnf.clause(below.into_iter().chain([carry]))?;
                cnf.clause(below.into_iter().chain([r.at_least(rest)]))?;
                cnf.clause(above.into_iter().chain([!carry, r.at_most(rest)]))?;
            }
        }
    }
    Ok((r, carry))
}
