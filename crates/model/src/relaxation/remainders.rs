//! Whether the equations can be met in whole numbers: each by itself, and all together modulo a few primes by Gaussian elimination.

use itertools::Itertools;

use super::Row;
use crate::deduction::{Contradiction, Deduced};

const PRIMES: [u8; 4] = [2, 3, 5, 7];

/// Each variable's factor, in order, and last the total as that of one more. None is 0.
type Equation = Vec<(usize, u8)>;

pub fn greatest_common_divisor(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Returns its work, unless it finds that they cannot.
pub fn refute(rows: &[Row], variables: usize, budget: u64) -> Deduced<u64> {
    let equations = rows.iter().filter(|row| row.least == row.most);
    for Row { terms, least, .. } in equations.clone() {
        let divisor =
            terms.iter().map(|term| term.1.unsigned_abs()).fold(0, greatest_common_divisor);
        least.unsigned_abs().is_multiple_of(divisor).then_some(()).ok_or(Contradiction)?;
    }
    let mut work = 0;
    for prime in PRIMES {
        let mut pivots = vec![Equation::new(); variables];
        for Row { terms, least, .. } in equations.clone() {
            let remainders = terms
                .iter()
                .copied()
                .chain([(variables, *least)])
                .map(|(variable, factor)| (variable, factor.rem_euclid(prime.into()) as u8));
            let mut equation: Equation = remainders.filter(|term| term.1 != 0).collect();
            while let Some(&(first, factor)) = equation.first().filter(|_| work < budget) {
                // If only the total is left, 0 would have to equal it.
                let pivot = pivots.get_mut(first).ok_or(Contradiction)?;
                if pivot.is_empty() {
                    *pivot = equation;
                    break;
                }
                work += 20 + 2 * (equation.len() + pivot.len()) as u64;
                let merged =
                    equation.iter().merge_join_by(&*pivot, |a, b| a.0.cmp(&b.0)).map(|both| {
                        let (own, other) =
                            both.as_ref().map_any(|term| term.1, |term| term.1).or(0, 0);
                        (both.into_left().0, (own * pivot[0].1 + other * (prime - factor)) % prime)
                    });
                equation = merged.filter(|term| term.1 != 0).collect();
            }
        }
    }
    Ok(work)
}
