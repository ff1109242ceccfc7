//! Connectivity as clauses, by a spanning tree.
//!
//! Each vertex has a [parent](super::parents) and a rank in binary, and a parent's rank is lower, so
//! there is no cycle. With less(i) for "the parent's rank is lower in the bits from i down":
//!
//! ```text
//! less(i) → parent(i) ≤ child(i)
//! less(i) ∧ parent(i) = child(i) → less(i − 1)      the highest is the pointer itself
//! ```
//!
//! That takes O(n log n) clauses.

use itertools::Itertools;

use super::Connectivity;
use crate::{Cnf, Emitted, Lit};

impl Connectivity {
    pub(super) fn expand_by_spanning_tree(&self, cnf: &mut Cnf) -> Emitted {
        let n = cnf.serial();
        let pointers = self.choose_parents(cnf, n)?;
        let children = pointers.iter().filter(|own| !own.is_empty()).count();
        let width = (children + 1).next_power_of_two().ilog2() as usize;
        let rank = |vertex: usize| -> Emitted<Vec<Lit>> {
            let v = self.name(vertex);
            let bit = |i| match pointers[vertex].is_empty() {
                true => Ok(Lit::FALSE),
                false => cnf.variable(format_args!("rank{n}({v},{i}): bit {i} of the rank of {v}")),
            };
            (0..width).map(bit).collect()
        };
        let ranks: Vec<Vec<Lit>> = (0..pointers.len()).map(rank).try_collect()?;
        for (vertex, own) in pointers.iter().enumerate() {
            for pointer in own {
                let (u, v, mut less) =
                    (self.name(vertex), self.name(pointer.target), pointer.chosen);
                for i in (0..width).rev() {
                    let (parent, child) = (ranks[pointer.target][i], ranks[vertex][i]);
                    let below = match i {
                        0 => Lit::FALSE,
                        _ => cnf.variable(format_args!(
                            "less{n}({v},{u},{i}): below bit {i}, the rank of {v} is less than that of {u}"
                        ))?,
                    };
                    cnf.clause([!less, !parent, child])?;
                    cnf.clause([!less, !parent, below])?;
                    cnf.clause([!less, child, below])?;
                    less = below;
                }
            }
        }
        Ok(())
    }
}
