//! Constraints on how many of some literals hold.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{Cnf, Emitted, Lit};

/// Up to this many literals, forbidding every pair takes no more clauses than a ladder.
const PAIRWISE_LIMIT: usize = 5;

/// At most one of `lits`, as C(n, 2) binary clauses. Their variables must differ.
pub fn at_most_one_pairwise(cnf: &mut Cnf, lits: &[Lit]) -> Emitted {
    let others = lits.len().saturating_sub(1) as u64;
    let occurrences = lits.iter().map(|&lit| (!lit, others));
    cnf.family(lits.len() as u64 * others / 2, occurrences, |cnf| {
        lits.iter().tuple_combinations().try_for_each(|(&a, &b)| cnf.clause([!a, !b]))
    })
}

/// At most one of `lits`, in about 3n clauses: the first few are replaced by one variable that
/// each of them implies, until few are left.
pub fn at_most_one(cnf: &mut Cnf, lits: impl IntoIterator<Item = Lit>) -> Emitted {
    let mut open: Vec<Lit> = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect();
    while open.len() > PAIRWISE_LIMIT + 1 {
        let any = cnf.variable()?;
        let mut few = open.split_off(open.len() - 3);
        few.push(!any);
        few.iter().tuple_combinations().try_for_each(|(&a, &b)| cnf.clause([!a, !b]))?;
        open.push(any);
    }
    open.iter().tuple_combinations().try_for_each(|(&a, &b)| cnf.clause([!a, !b]))
}

/// A number in unary: one literal for each statement "it is at least k".
#[derive(Clone, Debug)]
pub struct Unary {
    min: usize,
    /// `above[i]` says that the number is more than `min + i`.
    above: Vec<Lit>,
}

impl Unary {
    pub fn constant(value: usize) -> Unary {
        Unary { min: value, above: Vec::new() }
    }

    /// `weight` if `lit` holds, otherwise 0.
    pub fn weighted(lit: Lit, weight: usize) -> Unary {
        match lit.as_constant() {
            Some(holds) => Unary::constant(if holds { weight } else { 0 }),
            None => Unary { min: 0, above: vec![lit; weight] },
        }
    }

    /// The number that is more than i if `above[i]` holds. Each literal must imply the one before.
    pub fn from_steps(above: Vec<Lit>) -> Unary {
        Unary { min: 0, above }
    }

    pub fn min(&self) -> usize {
        self.min
    }

    pub fn max(&self) -> usize {
        self.min + self.above.len()
    }

    pub fn at_least(&self, value: usize) -> Lit {
        match value.checked_sub(self.min + 1) {
            None => Lit::TRUE,
            Some(index) => self.above.get(index).copied().unwrap_or(Lit::FALSE),
        }
    }

    pub fn at_most(&self, value: usize) -> Lit {
        !self.at_least(value + 1)
    }

    /// The sum of two numbers, which is required to lie in `bounds`.
    ///
    /// This is one node of a totalizer (Bailleux and Boufkhad, 2003): a ≥ i ∧ b ≥ j → sum ≥ i + j
    /// and a ≤ i ∧ b ≤ j → sum ≤ i + j. Only values inside the bounds get a variable.
    pub fn plus(
        &self,
        cnf: &mut Cnf,
        other: &Unary,
        bounds: RangeInclusive<usize>,
    ) -> Emitted<Unary> {
        let min = (*bounds.start()).max(self.min + other.min);
        let max = (*bounds.end()).min(self.max() + other.max());
        if min > max {
            cnf.clause([])?;
            return Ok(Unary::constant(min));
        }
        let above = (min..max).map(|_| cnf.variable()).try_collect()?;
        let sum = Unary { min, above };
        for i in self.min..=self.max() {
            let first = other.min.max(min.saturating_sub(i + 1));
            for j in (first..=other.max()).take_while(|j| i + j <= max + 1) {
                if i + j > min {
                    cnf.clause([!self.at_least(i), !other.at_least(j), sum.at_least(i + j)])?;
                }
                if i + j < max {
                    cnf.clause([!self.at_most(i), !other.at_most(j), sum.at_most(i + j)])?;
                }
            }
        }
        Ok(sum)
    }
}

/// The sum of `terms`, which is required to lie in `bounds`, as a balanced totalizer.
///
/// Every node is cut to the values that the bounds leave it, so asking for nearly all of n
/// literals costs as little as asking for nearly none. Terms that are near in the list share
/// subtotals, so put related ones together.
pub fn sum(cnf: &mut Cnf, terms: &[Unary], bounds: RangeInclusive<usize>) -> Emitted<Unary> {
    let (low, high) = (*bounds.start(), *bounds.end());
    match terms {
        [] => Unary::constant(0).plus(cnf, &Unary::constant(0), bounds),
        [only] if low <= only.min() && only.max() <= high => Ok(only.clone()),
        [only] => only.plus(cnf, &Unary::constant(0), bounds),
        _ => {
            let beside = |rest: &[Unary]| {
                let least: usize = rest.iter().map(Unary::min).sum();
                let most: usize = rest.iter().map(Unary::max).sum();
                low.saturating_sub(most)..=high.saturating_sub(least)
            };
            let (left, right) = terms.split_at(terms.len() / 2);
            let (left, right) = (sum(cnf, left, beside(right))?, sum(cnf, right, beside(left))?);
            left.plus(cnf, &right, bounds)
        }
    }
}

/// Exactly `count` of `lits`, by a totalizer.
pub fn exactly(cnf: &mut Cnf, lits: impl IntoIterator<Item = Lit>, count: usize) -> Emitted {
    let terms = lits.into_iter().map(|lit| Unary::weighted(lit, 1)).collect_vec();
    sum(cnf, &terms, count..=count).map(drop)
}

/// Exactly `count` of `lits`, by a sequential counter (Sinz, 2005).
///
/// With s(i, k) for "at least k of the first i hold", s(i, k) ↔ s(i−1, k) ∨ (s(i−1, k−1) ∧ xᵢ).
/// That is n·count variables and four clauses for each.
pub fn exactly_sequential(cnf: &mut Cnf, lits: &[Lit], count: usize) -> Emitted {
    if count > lits.len() {
        return cnf.clause([]);
    }
    let mut before = Unary::constant(0);
    for &lit in lits {
        let above = (0..count).map(|_| cnf.variable()).try_collect()?;
        let after = Unary { min: 0, above };
        for k in 1..=count {
            let (reached, had, one_short) =
                (after.at_least(k), before.at_least(k), before.at_least(k - 1));
            cnf.clause([!had, reached])?;
            cnf.clause([!one_short, !lit, reached])?;
            cnf.clause([!reached, had, lit])?;
            cnf.clause([!reached, one_short])?;
        }
        cnf.clause([!before.at_least(count), !lit])?;
        before = after;
    }
    cnf.clause([before.at_least(count)])
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::testing::assert_accepts;

    fn ones(values: &[bool]) -> usize {
        values.iter().filter(|&&value| value).count()
    }

    #[test]
    fn both_forms_of_at_most_one_allow_just_that() {
        for n in 0..=11 {
            assert_accepts(n, |cnf, x| at_most_one(cnf, x.to_vec()), |v| ones(v) <= 1);
            assert_accepts(n, at_most_one_pairwise, |v| ones(v) <= 1);
        }
    }

    #[test]
    fn both_counters_allow_exactly_their_count() {
        for (n, count) in (0..=7).cartesian_product(0..=8) {
            assert_accepts(n, |cnf, x| exactly(cnf, x.to_vec(), count), |v| ones(v) == count);
            assert_accepts(n, |cnf, x| exactly_sequential(cnf, x, count), |v| ones(v) == count);
        }
    }

    #[test]
    fn weighted_sums_keep_their_bounds() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..300 {
            let weights =
                (0..random.random_range(0..6)).map(|_| random.random_range(0..4)).collect_vec();
            let (offset, low) = (random.random_range(0..3), random.random_range(0..9));
            let bounds = low..=low + random.random_range(0..3);
            let encode = |cnf: &mut Cnf, x: &[Lit]| {
                let mut terms =
                    x.iter().zip(&weights).map(|(&l, &w)| Unary::weighted(l, w)).collect_vec();
                terms.insert(terms.len() / 2, Unary::constant(offset));
                sum(cnf, &terms, bounds.clone()).map(drop)
            };
            assert_accepts(weights.len(), encode, |values| {
                let total: usize =
                    values.iter().zip(&weights).map(|(&v, w)| usize::from(v) * w).sum();
                bounds.contains(&(total + offset))
            });
        }
    }
}
