//! A linear equation whose terms each choose one of several numbers.
//!
//! Each term is shifted to start at 0. If the terms' spreads add up to little, they are counted in
//! unary by a totalizer, on which unit propagation keeps every bound. Otherwise they are added in
//! binary. So no formula grows with the values beyond a fixed size.

use itertools::Itertools;

use crate::cardinality::{self, Count};
use crate::{Cnf, Emitted, Lit, adder};

/// The greatest sum of spreads that is counted in unary, which takes about its square in clauses.
const MOST_UNARY: u128 = 400;

/// Numbers, each with the literal that chooses it. The caller sees to it that exactly one holds.
pub type Term = Vec<(Lit, i128)>;

/// Requires `terms` to add up to `total`. No sum of terms may overflow.
pub fn weighted_sum(cnf: &mut Cnf, terms: &[Term], total: i128) -> Emitted {
    let (mut least, mut spread, mut shifted) = (0, 0, Vec::new());
    for term in terms {
        let options = term.iter().filter(|&&(lit, _)| lit != Lit::FALSE);
        let numbers = options.clone().map(|&(_, number)| number);
        let Some((min, max)) = numbers.minmax().into_option() else { return cnf.clause([]) };
        (least, spread) = (least + min, spread + max.abs_diff(min));
        if min < max {
            shifted.push(options.map(|&(lit, number)| (lit, number.abs_diff(min))).collect_vec());
        }
    }
    let rest = total.abs_diff(least);
    if total < least || rest > spread {
        return cnf.clause([]);
    }
    if spread > MOST_UNARY {
        return adder::sum(cnf, &shifted, rest);
    }
    let counts: Vec<Count> = shifted.iter().map(|term| in_unary(cnf, term)).try_collect()?;
    cardinality::sum(cnf, &counts, rest as usize..=rest as usize).map(drop)
}

/// With g(k) for "at least k": g(k) ∧ ¬g(k + 1) holds exactly if an option with the number k does.
fn in_unary(cnf: &mut Cnf, term: &[(Lit, u128)]) -> Emitted<Count> {
    let sorted = term.iter().copied().sorted_by_key(|&(_, number)| number).collect_vec();
    let mut levels = sorted.chunk_by(|a, b| a.1 == b.1).peekable();
    let (mut above, mut reached) = (Vec::new(), Lit::TRUE);
    while let Some(level) = levels.next() {
        above.resize(level[0].1 as usize, reached);
        let passed = if levels.peek().is_some() { cnf.variable()? } else { Lit::FALSE };
        cnf.clause([!passed, reached])?;
        for &(option, _) in level {
            cnf.clause([!option, reached])?;
            cnf.clause([!option, !passed])?;
        }
        cnf.implies_any(reached, level.iter().map(|&(option, _)| option).chain([passed]))?;
        reached = passed;
    }
    Ok(Count::from_steps(above))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::testing::{build, extends, one_hot};

    fn equation(cnf: &mut Cnf, x: &[Lit], numbers: &[[i128; 4]], total: i128) -> Emitted {
        let term =
            |(lits, &numbers): (&[Lit], &[i128; 4])| lits.iter().copied().zip(numbers).collect();
        weighted_sum(cnf, &x.chunks(4).zip(numbers).map(term).collect_vec(), total)
    }

    #[test]
    fn exactly_the_choices_with_the_total_are_allowed() {
        let mut random = ChaCha8Rng::seed_from_u64(4);
        for (scale, _) in [1, 77, (1 << 63) - 1].into_iter().cartesian_product(0..40) {
            let mut number = || random.random_range(-3..4) * scale + random.random_range(0..2);
            let numbers = [(); 3].map(|()| [(); 4].map(|()| number()));
            let total = numbers[0][0] + numbers[1][1] + number();
            let (formula, ()) = build(12, |cnf, x| equation(cnf, x, &numbers, total));
            for picks in (0..3).map(|_| 0..4).multi_cartesian_product() {
                let sum: i128 = picks.iter().zip(numbers).map(|(&pick, term)| term[pick]).sum();
                assert_eq!(extends(&formula, &one_hot(&picks, 4)), sum == total, "{numbers:?}");
            }
        }
    }

    #[test]
    fn twice_the_digits_take_about_twice_the_clauses() {
        let clauses = |bits: u32| {
            let mut random = ChaCha8Rng::seed_from_u64(5);
            let numbers = [(); 8].map(|()| [(); 4].map(|()| random.random_range(0..1 << bits)));
            let total = numbers.iter().map(|term| term[0]).sum();
            build(32, |cnf, x| equation(cnf, x, &numbers, total)).0.len()
        };
        assert!((clauses(30)..clauses(30) * 5 / 2).contains(&clauses(60)));
    }
}
