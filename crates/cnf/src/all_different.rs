//! Different values in some cells.
//!
//! ```text
//! at most one x(c, v) over the cells c     for each value v
//! ⋁ x(c, v) over the cells c               too, if there are no more values than cells
//! ```
//!
//! The second kind is implied, but without it a solver has to refute a pigeonhole formula to learn
//! that a value has one place left.

use crate::{Cnf, Emitted, Lit, cardinality};

/// Requires `cells` to hold different values.
///
/// `cells[c][v]` says that cell c holds value v. The caller sees to it that each holds exactly one.
pub fn all_different(cnf: &mut Cnf, cells: &[&[Lit]]) -> Emitted {
    let values = cells.first().map_or(0, |cell| cell.len());
    let places = |value: usize| cells.iter().map(move |cell| cell[value]);
    let usable = (0..values).filter(|&value| places(value).any(|lit| lit != Lit::FALSE));
    let usable: Vec<usize> = usable.collect();
    cnf.group("no-repeat");
    if usable.len() < cells.len() {
        return cnf.clause([]);
    }
    usable.iter().try_for_each(|&value| cardinality::at_most_one(cnf, places(value)))?;
    if usable.len() == cells.len() {
        cnf.group("only-place");
        usable.iter().try_for_each(|&value| cnf.clause(places(value)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::testing::{build, extends, one_hot};

    #[test]
    fn exactly_the_tuples_without_a_repeat_are_allowed() {
        for (len, values) in (1..=4).cartesian_product(1..=4) {
            let (formula, ()) =
                build(len * values, |cnf, x| all_different(cnf, &x.chunks(values).collect_vec()));
            for tuple in (0..len).map(|_| 0..values).multi_cartesian_product() {
                assert_eq!(extends(&formula, &one_hot(&tuple, values)), tuple.iter().all_unique());
            }
        }
    }
}
