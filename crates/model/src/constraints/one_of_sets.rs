//! One of some listed sets, for the lowerings that can list all their cases. With s(T) for "it is the
//! set T" and m(e) for "e is in it":
//!
//! ```text
//! s(T) → m(e)  for e ∈ T            a set says which elements are in
//! s(T) → ¬m(e) for e ∉ T
//! m(e) → ⋁ s(T) over T ∋ e          and the elements say which sets remain
//! ¬m(e) → ⋁ s(T) over T ∌ e
//! ```
//!
//! m(e) is a constant if e is in every set or in none, and is s(T) itself if just T has it or lacks it.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit};

/// Each set has bit e for the element e, and comes with its s(T).
pub struct OneOfSets(Vec<(u32, Lit)>);

impl OneOfSets {
    /// The sets must differ. `variable` makes the variable of one.
    pub fn new(
        cnf: &mut Cnf,
        sets: &[u32],
        mut variable: impl FnMut(&mut Cnf, u32) -> Emitted<Lit>,
    ) -> Emitted<OneOfSets> {
        Ok(OneOfSets(match *sets {
            [] => cnf.clause([]).map(|()| Vec::new())?,
            [only] => vec![(only, Lit::TRUE)],
            [first, second] => {
                variable(cnf, first).map(|lit| vec![(first, lit), (second, !lit)])?
            }
            _ => sets.iter().map(|&set| variable(cnf, set).map(|lit| (set, lit))).try_collect()?,
        }))
    }

    /// m(e), unless it needs a variable of its own.
    pub fn member(&self, element: usize) -> Option<Lit> {
        match [true, false].map(|has_it| self.those(element, has_it).at_most_one().ok()) {
            [Some(None), _] => Some(Lit::FALSE),
            [_, Some(None)] => Some(Lit::TRUE),
            [Some(Some(only)), _] => Some(only),
            [_, Some(Some(only))] => Some(!only),
            _ => None,
        }
    }

    /// Writes the clauses of one element, whose m(e) is `member`. Each element needs them.
    pub fn tie(&self, cnf: &mut Cnf, element: usize, member: Lit) -> Emitted {
        for (state, has_it) in [(member, true), (!member, false)]
            .into_iter()
            .filter(|_| member.as_constant().is_none())
        {
            self.those(element, has_it).try_for_each(|set| cnf.clause([!set, state]))?;
            cnf.implies_any(state, self.those(element, has_it))?;
        }
        Ok(())
    }

    fn those(&self, element: usize, has_it: bool) -> impl Iterator<Item = Lit> {
        self.0
            .iter()
            .filter(move |(set, _)| (set >> element & 1 == 1) == has_it)
            .map(|&(_, lit)| lit)
    }
}
