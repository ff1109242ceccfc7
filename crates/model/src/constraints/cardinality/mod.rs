//! The number of terms that hold lies in a range.
//!
//! A term is one fact, or two of which either will do. If the two exclude each other, as two shaded
//! neighbours may, the count is half as long and shows sooner that there is no room to spare.
//!
//! "At most one" is lowered by the part [`amo`], and any other range by [`cardinality`].

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, amo, cardinality};

use super::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::propagation::{Reason, Store, Technique, Watches};
use crate::{Candidates, Fact, Lowering, Slot};

const FULL: Technique =
    Technique::new("count-reached", "{name} has as many {words} as it may have");
const TOO_MANY: Technique = Technique::new("count-reached", "{name} has too many {words}");
const TIGHT: Technique =
    Technique::new("count-needed", "{name} needs {words} wherever one still fits");
const TOO_FEW: Technique = Technique::new("count-needed", "{name} has room for too few {words}");

pub struct Cardinality {
    counted: &'static str,
    terms: Vec<[Fact; 2]>,
    range: RangeInclusive<usize>,
}

impl Cardinality {
    /// The second fact of a term may be [`Fact::FALSE`].
    pub fn of_pairs(
        counted: &'static str,
        terms: impl IntoIterator<Item = [Fact; 2]>,
        range: RangeInclusive<usize>,
    ) -> Cardinality {
        Cardinality { counted, terms: terms.into_iter().collect(), range }
    }

    fn facts(&self) -> impl Iterator<Item = Fact> {
        self.terms.iter().flatten().copied()
    }
}

impl Lower for Cardinality {
    fn narrow(&self, _: &[Slot], candidates: &mut Candidates, _: &Cnf) -> Emitted {
        if *self.range.end() == 0 {
            self.facts().for_each(|fact| candidates.require(!fact));
        }
        Ok(())
    }

    fn lower(&self, to: &mut Lowering) -> Emitted {
        let lits: Vec<Lit> = self.terms.iter().map(|&term| either(to, term)).try_collect()?;
        if self.range == (0..=1) {
            return amo::at_most_one(to.cnf, lits);
        }
        cardinality::count(to.cnf, lits, self.range.clone())
    }
}

fn either(to: &mut Lowering, term: [Fact; 2]) -> Emitted<Lit> {
    Ok(match term.map(|fact| to.lit(fact)) {
        [Lit::FALSE, only] | [only, Lit::FALSE] => only,
        [Lit::TRUE, _] | [_, Lit::TRUE] => Lit::TRUE,
        [a, b] => {
            let n = to.cnf.serial();
            let any = to.cnf.variable(format_args!("either{n}: {} or {}", a.named(), b.named()))?;
            to.clause([!a, any])?;
            to.clause([!b, any])?;
            to.clause([!any, a, b])?;
            any
        }
    })
}

impl Propagate for Cardinality {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        watches.part(self.facts().filter_map(Fact::slot));
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        store.spend(3 * self.terms.len());
        let truth = |store: &Store, [a, b]: [Fact; 2]| match (store.truth(a), store.truth(b)) {
            (Some(true), _) | (_, Some(true)) => Some(true),
            (a, b) => a.and(b),
        };
        let (mut held, mut open) = (0, 0);
        for &term in &self.terms {
            let truth = truth(store, term);
            (held, open) =
                (held + usize::from(truth == Some(true)), open + usize::from(truth.is_none()));
        }
        let those = |store: &Store, hold: bool| {
            let facts = self.facts().filter(|&fact| store.truth(fact) == Some(hold));
            Reason::new(store.decided(facts)).words(self.counted)
        };
        let (least, most) = (*self.range.start(), *self.range.end());
        if held > most {
            return store.fail(&TOO_MANY, |store| those(store, true));
        }
        if held + open < least {
            return store.fail(&TOO_FEW, |store| those(store, false));
        }
        if open == 0 || held < most && held + open > least {
            return Ok(());
        }
        for &[a, b] in &self.terms {
            match (truth(store, [a, b]), store.truth(a), store.truth(b)) {
                (Some(_), ..) => {}
                _ if held == most => {
                    store.infer(!a, &FULL, |store| those(store, true))?;
                    store.infer(!b, &FULL, |store| those(store, true))?;
                }
                (_, Some(false), _) => store.infer(b, &TIGHT, |store| those(store, false))?,
                (_, _, Some(false)) => store.infer(a, &TIGHT, |store| those(store, false))?,
                _ => {}
            }
        }
        Ok(())
    }
}
