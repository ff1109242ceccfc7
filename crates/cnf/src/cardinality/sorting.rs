//! A sorting network, which moves the true literals to the front. Output k then says that at least k
//! hold. A comparator of a and b has the outputs
//!
//! ```text
//! max ↔ a ∨ b        min ↔ a ∧ b
//! ```
//!
//! Two sorted lists are merged by merging their odd places and their even places, and one more
//! round of comparators. Only the outputs up to the bound are made, which takes O(n log² k) clauses.

use itertools::Itertools;

use super::Bounds;
use crate::{Cnf, Emitted, Lit};

pub(super) fn count(
    cnf: &mut Cnf,
    lits: &[Lit],
    Bounds { least, most, condition }: Bounds,
) -> Emitted {
    let sorted = sort(cnf, lits, most + 1)?;
    sorted[..least].iter().try_for_each(|&output| cnf.clause([!condition, output]))?;
    sorted[most..].iter().try_for_each(|&output| cnf.clause([!output]))
}

/// The first `wanted` outputs, if there are so many.
fn sort(cnf: &mut Cnf, lits: &[Lit], wanted: usize) -> Emitted<Vec<Lit>> {
    if lits.len() < 2 {
        return Ok(lits.to_vec());
    }
    let (left, right) = lits.split_at(lits.len() / 2);
    let (left, right) = (sort(cnf, left, wanted)?, sort(cnf, right, wanted)?);
    merge(cnf, &left, &right, wanted)
}

fn merge(cnf: &mut Cnf, a: &[Lit], b: &[Lit], wanted: usize) -> Emitted<Vec<Lit>> {
    let (a, b) = (&a[..a.len().min(wanted)], &b[..b.len().min(wanted)]);
    let (mut merged, rest) = match (a, b) {
        ([], only) | (only, []) => return Ok(only.to_vec()),
        (&[a], &[b]) => (Vec::new(), vec![a, b]),
        _ => {
            let from =
                |list: &[Lit], first| list.iter().copied().skip(first).step_by(2).collect_vec();
            let odd = merge(cnf, &from(a, 0), &from(b, 0), wanted / 2 + 1)?;
            let even = merge(cnf, &from(a, 1), &from(b, 1), wanted / 2)?;
            (vec![odd[0]], even.into_iter().interleave(odd[1..].iter().copied()).collect())
        }
    };
    for pair in rest.chunks(2) {
        let room = wanted.saturating_sub(merged.len());
        match *pair {
            [a, b] => {
                for is_max in [true, false].into_iter().take(room) {
                    merged.push(comparator_output(cnf, a, b, is_max)?);
                }
            }
            _ => merged.extend(pair.iter().take(room)),
        }
    }
    Ok(merged)
}

fn comparator_output(cnf: &mut Cnf, a: Lit, b: Lit, is_max: bool) -> Emitted<Lit> {
    let (n, (name, word)) = (cnf.serial(), if is_max { ("max", "or") } else { ("min", "and") });
    let output = cnf.variable(format_args!("{name}{n}: {} {word} {}", a.named(), b.named()))?;
    // A minimum is the maximum of the negations, negated.
    let [a, b, max] = [a, b, output].map(|lit| if is_max { lit } else { !lit });
    cnf.clause([!a, max])?;
    cnf.clause([!b, max])?;
    cnf.clause([!max, a, b])?;
    Ok(output)
}
