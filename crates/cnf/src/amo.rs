//! At most one of the literals x₁ … xₙ holds.
//!
//! ```text
//! pairwise    ¬xᵢ ∨ ¬xⱼ                                                n(n − 1)/2 clauses
//! ladder      xᵢ → yᵢ,  yᵢ → yᵢ₊₁,  yᵢ → ¬xᵢ₊₁                         3n − 4
//! commander   in each group: pairwise, and c ↔ ⋁ x; then the c alike   about 3.5n
//! product     x(r, c) → row(r) ∧ column(c); then each of those alike   2n + O(√n)
//! bimander    in each group: pairwise, and x → the group's number      n/2 + n·log₂(n/2)
//! nested      pairwise on x₁, x₂, x₃, ¬y; then y takes their place     3n − 6
//! ```

use itertools::Itertools;

use crate::{Choice, Cnf, Emitted, Lit, Part};

/// By default, this many literals or fewer are not worth a new variable.
pub(crate) const FEW: usize = 6;

/// In the form that was chosen. By default it is nested, down to a few literals.
pub fn at_most_one(cnf: &mut Cnf, lits: impl IntoIterator<Item = Lit>) -> Emitted {
    at_most_one_of_few(cnf, lits, FEW)
}

/// In the form that was chosen. By default it is pairwise, unless there are over `most` literals.
pub fn at_most_one_of_few(
    cnf: &mut Cnf,
    lits: impl IntoIterator<Item = Lit>,
    most: usize,
) -> Emitted {
    let choice = cnf.choice(Part::Amo);
    let mut lits = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect_vec();
    if let Some(certain) = lits.iter().position(|&lit| lit == Lit::TRUE) {
        lits.remove(certain);
        return lits.into_iter().try_for_each(|lit| cnf.clause([!lit]));
    }
    match choice {
        _ if lits.len() < 2 => Ok(()),
        Some(Choice::Whole) => cnf.linear(&lits.iter().map(|&lit| (lit, 1)).collect_vec(), 0..=1),
        Some(Choice::Pairwise) => pairwise(cnf, &lits),
        Some(Choice::Ladder) => ladder(cnf, &lits),
        Some(Choice::Commander) => commander(cnf, &lits),
        Some(Choice::Product) => product(cnf, &lits),
        Some(Choice::Bimander) => bimander(cnf, &lits),
        Some(Choice::Nested) => nested(cnf, lits, 4),
        _ if lits.len() <= most => pairwise(cnf, &lits),
        _ => nested(cnf, lits, FEW),
    }
}

/// Pairwise whatever was chosen, and measured without listing the pairs. The variables must differ.
pub fn every_pair(cnf: &mut Cnf, lits: &[Lit]) -> Emitted {
    let others = lits.len().saturating_sub(1) as u64;
    let occurrences = lits.iter().map(|&lit| (!lit, others));
    cnf.family(lits.len() as u64 * others / 2, occurrences, |cnf| pairwise(cnf, lits))
}

fn pairwise(cnf: &mut Cnf, lits: &[Lit]) -> Emitted {
    lits.iter().tuple_combinations().try_for_each(|(&a, &b)| cnf.clause([!a, !b]))
}

fn ladder(cnf: &mut Cnf, lits: &[Lit]) -> Emitted {
    let (n, mut below) = (cnf.serial(), Lit::FALSE);
    for (i, (&lit, &next)) in (1..).zip(lits.iter().tuple_windows()) {
        let rung = cnf
            .variable(format_args!("rung{n}({i}): {} or a literal before it holds", lit.named()))?;
        cnf.clause([!lit, rung])?;
        cnf.clause([!below, rung])?;
        cnf.clause([!rung, !next])?;
        below = rung;
    }
    Ok(())
}

fn commander(cnf: &mut Cnf, lits: &[Lit]) -> Emitted {
    const GROUP: usize = 3;
    if lits.len() <= GROUP {
        return pairwise(cnf, lits);
    }
    let mut commanders = Vec::new();
    for group in lits.chunks(GROUP) {
        if let &[only] = group {
            commanders.push(only);
            continue;
        }
        let commander = any_of(cnf, "commander", group)?;
        pairwise(cnf, group)?;
        cnf.implies_any(commander, group.iter().copied())?;
        commanders.push(commander);
    }
    commander(cnf, &commanders)
}

fn product(cnf: &mut Cnf, lits: &[Lit]) -> Emitted {
    if lits.len() <= 3 {
        return pairwise(cnf, lits);
    }
    let width = (lits.len() - 1).isqrt() + 1;
    let column = |first: usize| lits[first..].iter().step_by(width).copied().collect_vec();
    let rows: Vec<Lit> = lits.chunks(width).map(|row| any_of(cnf, "row", row)).try_collect()?;
    let columns: Vec<Lit> =
        (0..width).map(|first| any_of(cnf, "column", &column(first))).try_collect()?;
    product(cnf, &rows)?;
    product(cnf, &columns)
}

fn bimander(cnf: &mut Cnf, lits: &[Lit]) -> Emitted {
    let (n, groups) = (cnf.serial(), lits.chunks(2));
    let bits: Vec<Lit> = (0..groups.len().next_power_of_two().ilog2())
        .map(|i| {
            cnf.variable(format_args!("bit{n}({i}): bit {i} of the number of the group in use"))
        })
        .try_collect()?;
    for (number, group) in groups.enumerate() {
        pairwise(cnf, group)?;
        for (&lit, (i, &bit)) in group.iter().cartesian_product(bits.iter().enumerate()) {
            cnf.clause([!lit, if number >> i & 1 == 1 { bit } else { !bit }])?;
        }
    }
    Ok(())
}

/// Stops at `few` literals, which must be four or more.
pub(crate) fn nested(cnf: &mut Cnf, mut lits: Vec<Lit>, few: usize) -> Emitted {
    while lits.len() > few {
        let three = lits.split_off(lits.len() - 3);
        pairwise(cnf, &three)?;
        lits.push(any_of(cnf, "any", &three)?);
    }
    pairwise(cnf, &lits)
}

/// A new variable that each of `lits` implies.
fn any_of(cnf: &mut Cnf, name: &str, lits: &[Lit]) -> Emitted<Lit> {
    let (n, named) = (cnf.serial(), lits.iter().map(|lit| lit.named()).format(" or "));
    let any = cnf.variable(format_args!("{name}{n}: follows from {named}"))?;
    lits.iter().try_for_each(|&lit| cnf.clause([!lit, any]))?;
    Ok(any)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_accepts, build, choose, ones};

    #[test]
    fn each_form_allows_at_most_one() {
        for (n, listed) in (0..=10).cartesian_product(Part::Amo.choices()) {
            let encode = |cnf: &mut Cnf, x: &[Lit], extra: Lit| {
                choose(cnf, Part::Amo, listed);
                at_most_one(cnf, x.iter().copied().chain([extra]))
            };
            assert_accepts(n, |cnf, x| encode(cnf, x, Lit::FALSE), |v| ones(v) <= 1);
            assert_accepts(n, |cnf, x| encode(cnf, x, Lit::TRUE), |v| ones(v) == 0);
            assert_accepts(n, |cnf, x| at_most_one(cnf, x.to_vec()), |v| ones(v) <= 1);
            assert_accepts(n, every_pair, |v| ones(v) <= 1);
        }
    }

    #[test]
    fn each_form_has_its_known_size() {
        let size = |listed| {
            let (formula, ()) = build(81, |cnf, x| {
                choose(cnf, Part::Amo, listed);
                at_most_one(cnf, x.to_vec())
            });
            (formula.variables() - 81, formula.len())
        };
        assert_eq!(
            Part::Amo.choices().iter().map(size).collect_vec(),
            [(0, 3240), (80, 239), (39, 276), (30, 210), (6, 526), (39, 237)]
        );
    }
}
