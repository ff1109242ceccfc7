//! The number of some literals that hold lies in a range.
//!
//! Every counter is written in both directions, so its outputs follow from its inputs by unit
//! propagation. The totalizer and the sequential counter are the two [sums in unary](crate::unary).

pub mod adder;
mod modulo;
mod sorting;

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::unary::{self, Unary};
use crate::{Choice, Cnf, Emitted, Lit, Part};

/// The count is at most `most`. It is at least `least` if `condition` holds.
#[derive(Clone, Copy)]
struct Bounds {
    least: usize,
    most: usize,
    condition: Lit,
}

/// In the form that was chosen, and by default as a totalizer.
pub fn count(
    cnf: &mut Cnf,
    lits: impl IntoIterator<Item = Lit>,
    range: RangeInclusive<usize>,
) -> Emitted {
    count_if(cnf, Lit::TRUE, lits, range)
}

/// The same, but the count may lie below the range unless `condition` holds.
pub fn count_if(
    cnf: &mut Cnf,
    condition: Lit,
    lits: impl IntoIterator<Item = Lit>,
    range: RangeInclusive<usize>,
) -> Emitted {
    let choice = cnf.choice(Part::Cardinality);
    let (certain, open): (Vec<Lit>, Vec<Lit>) =
        lits.into_iter().filter(|&lit| lit != Lit::FALSE).partition(|&lit| lit == Lit::TRUE);
    let Some(most) = range.end().checked_sub(certain.len()) else { return cnf.clause([]) };
    let (mut least, most) = (range.start().saturating_sub(certain.len()), most.min(open.len()));
    if least > most {
        cnf.clause([!condition])?;
        least = 0;
    }
    let bounds = Bounds { least, most, condition };
    match choice {
        _ if least == 0 && most == open.len() => Ok(()),
        Some(Choice::Whole) => {
            let (terms, most) = (open.iter().map(|&lit| (lit, 1)).collect_vec(), most as i128);
            match condition {
                Lit::TRUE => cnf.linear(&terms, least as i128..=most),
                _ => cnf
                    .linear(&terms, 0..=most)
                    .and_then(|()| cnf.at_least_if(condition, terms, least as i128)),
            }
        }
        Some(Choice::SequentialCounter) => in_unary(cnf, &open, bounds, unary::running_sum),
        Some(Choice::ModuloTotalizer) => modulo::count(cnf, &open, bounds),
        Some(Choice::SortingNetwork) => sorting::count(cnf, &open, bounds),
        Some(Choice::Adder) => adder::count(cnf, &open, bounds),
        _ => in_unary(cnf, &open, bounds, unary::sum),
    }
}

fn in_unary(
    cnf: &mut Cnf,
    lits: &[Lit],
    Bounds { least, most, condition }: Bounds,
    add: fn(&mut Cnf, &[Unary], RangeInclusive<usize>) -> Emitted<Unary>,
) -> Emitted {
    let terms = lits.iter().map(|&lit| Unary::weighted(lit, 1)).collect_vec();
    // A count that is sure to be required needs no variables for the values that are too low.
    let total = add(cnf, &terms, if condition == Lit::TRUE { least } else { 0 }..=most)?;
    cnf.clause([!condition, total.at_least(least)])
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::testing::{assert_accepts, build, choose, ones};

    #[test]
    fn each_counter_allows_exactly_its_range() {
        for (listed, n, least, slack) in
            iproduct!(Part::Cardinality.choices(), 0..=8, 0..=9, [0, 2])
        {
            let range = least..=least + slack;
            let encode = |cnf: &mut Cnf, x: &[Lit]| {
                choose(cnf, Part::Cardinality, listed);
                count(cnf, x.iter().copied().chain([Lit::TRUE, Lit::FALSE]), range.clone())
            };
            assert_accepts(n, encode, |v| range.contains(&(ones(v) + 1)));
        }
    }

    #[test]
    fn the_lower_bound_waits_for_its_condition() {
        for (listed, n, k) in iproduct!(Part::Cardinality.choices(), 1..=10, 0..=10) {
            let encode = |cnf: &mut Cnf, x: &[Lit]| {
                choose(cnf, Part::Cardinality, listed);
                count_if(cnf, x[0], x[1..].to_vec(), k..=k)
            };
            assert_accepts(n, encode, |v| ones(&v[1..]) == k || ones(&v[1..]) < k && !v[0]);
        }
    }

    #[test]
    fn on_a_long_list_the_counters_differ_in_size_as_theory_says() {
        let clauses = |listed| {
            let (formula, ()) = build(1000, |cnf, x| {
                choose(cnf, Part::Cardinality, listed);
                count(cnf, x.to_vec(), 500..=500)
            });
            (formula.len(), listed.name)
        };
        let order = Part::Cardinality.choices().iter().map(clauses).sorted().map(|(_, name)| name);
        assert_eq!(
            order.collect_vec(),
            ["adder", "modulo-totalizer", "sorting-network", "totalizer", "sequential-counter"]
        );
    }
}
