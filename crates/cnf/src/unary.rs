//! Numbers in the order encoding, and their sums.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{Cnf, Emitted, Lit, Part};

/// A number in unary: one literal for each statement "it is at least k". It displays as its name.
#[derive(Clone, Debug)]
pub struct Unary {
    min: usize,
    /// `above[i]` says that the number is more than `min + i`.
    above: Vec<Lit>,
    /// The number in its name, if it has variables of its own.
    serial: Option<u32>,
}

impl fmt::Display for Unary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.serial, &self.above[..]) {
            (_, []) => self.min.fmt(f),
            (Some(serial), _) => write!(f, "t{serial}"),
            (None, [lit]) => write!(f, "[{}]", lit.named()),
            (None, [lit, ..]) => write!(f, "{}·[{}]", self.above.len(), lit.named()),
        }
    }
}

impl Unary {
    pub fn constant(value: usize) -> Unary {
        Unary { min: value, above: Vec::new(), serial: None }
    }

    /// `weight` if `lit` holds, otherwise 0.
    pub fn weighted(lit: Lit, weight: usize) -> Unary {
        match lit.as_constant() {
            Some(holds) => Unary::constant(if holds { weight } else { 0 }),
            None => Unary { min: 0, above: vec![lit; weight], serial: None },
        }
    }

    /// A number of this `range`, whose variables are not yet tied to anything or to each other.
    pub fn new(
        cnf: &mut Cnf,
        range: RangeInclusive<usize>,
        meaning: impl fmt::Display,
    ) -> Emitted<Unary> {
        let (n, (min, max)) = (cnf.serial(), range.into_inner());
        let above = (min + 1..=max).map(|k| Unary::step(cnf, n, k, &meaning)).try_collect()?;
        Ok(Unary { min, above, serial: Some(n) })
    }

    /// A variable for "the number with this serial is at least `k`".
    pub fn step(cnf: &mut Cnf, serial: u32, k: usize, meaning: impl fmt::Display) -> Emitted<Lit> {
        cnf.variable(format_args!(
            "t{serial}≥{k}: t{serial} is at least {k}, where t{serial} is {meaning}"
        ))
    }

    /// The number that is more than `min` + i if `above[i]` holds. Each literal must imply the one before.
    pub fn from_steps(serial: u32, min: usize, above: Vec<Lit>) -> Unary {
        Unary { min, above, serial: Some(serial) }
    }

    /// Makes each statement imply those about lower numbers.
    pub fn keep_order(&self, cnf: &mut Cnf) -> Emitted {
        self.above.iter().tuple_windows().try_for_each(|(&low, &high)| cnf.clause([!high, low]))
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
        let sum = Unary::new(cnf, min..=max, format_args!("{self} + {other}"))?;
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
            let beside = |rest: &[Unary]| leaving_room(&bounds, extent(rest));
            let (left, right) = terms.split_at(terms.len() / 2);
            let (left, right) = (sum(cnf, left, beside(right))?, sum(cnf, right, beside(left))?);
            left.plus(cnf, &right, bounds)
        }
    }
}

/// Requires the sum of `terms` to lie in `bounds`, where nothing needs its value.
pub fn bound(cnf: &mut Cnf, terms: &[Unary], bounds: RangeInclusive<usize>) -> Emitted {
    if !cnf.keeps(Part::Sum) {
        return sum(cnf, terms, bounds).map(drop);
    }
    let steps = terms.iter().flat_map(|term| term.above.iter().map(|&lit| (lit, 1)));
    let terms = steps.chain([(Lit::TRUE, extent(terms).0 as i128)]).collect_vec();
    cnf.linear(&terms, *bounds.start() as i128..=*bounds.end() as i128)
}

/// As [`sum`], with one term added after another.
pub fn running_sum(
    cnf: &mut Cnf,
    terms: &[Unary],
    bounds: RangeInclusive<usize>,
) -> Emitted<Unary> {
    let [first, _, ..] = terms else { return sum(cnf, terms, bounds) };
    let (mut least, mut most) = extent(&terms[1..]);
    terms[1..].iter().try_fold(first.clone(), |total, term| {
        (least, most) = (least - term.min(), most - term.max());
        total.plus(cnf, term, leaving_room(&bounds, (least, most)))
    })
}

/// The least and the greatest that some terms can add up to.
fn extent(terms: &[Unary]) -> (usize, usize) {
    (terms.iter().map(Unary::min).sum(), terms.iter().map(Unary::max).sum())
}

/// What a subtotal may be, if other terms of this extent are to bring it within `bounds`.
fn leaving_room(
    bounds: &RangeInclusive<usize>,
    (least, most): (usize, usize),
) -> RangeInclusive<usize> {
    bounds.start().saturating_sub(most)..=bounds.end().saturating_sub(least)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::testing::assert_accepts;

    #[test]
    fn weighted_sums_keep_their_bounds() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..600 {
            let weights =
                (0..random.random_range(0..6)).map(|_| random.random_range(0..4)).collect_vec();
            let (offset, low) = (random.random_range(0..3), random.random_range(0..9));
            let bounds = low..=low + random.random_range(0..3);
            let add = *[sum, running_sum].choose(&mut random).unwrap();
            let encode = |cnf: &mut Cnf, x: &[Lit]| {
                let mut terms =
                    x.iter().zip(&weights).map(|(&l, &w)| Unary::weighted(l, w)).collect_vec();
                terms.insert(terms.len() / 2, Unary::constant(offset));
                add(cnf, &terms, bounds.clone()).map(drop)
            };
            assert_accepts(weights.len(), encode, |values| {
                let total: usize =
                    values.iter().zip(&weights).map(|(&v, w)| usize::from(v) * w).sum();
                bounds.contains(&(total + offset))
            });
        }
    }
}
