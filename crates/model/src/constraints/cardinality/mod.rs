//! The number of terms that hold lies in a range.
//!
//! A term is one fact, or two of which either will do. If the two exclude each other, as two shaded
//! neighbours may, the count is half as long and shows sooner that there is no room to spare.
//!
//! "At most one" is lowered by the part [`amo`], and any other range by [`cardinality`].

mod overlap;
mod search;

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, amo, cardinality};

use super::{Lower, Propagate};
use crate::constraints::Strategy;
use crate::deduction::Deduced;
use crate::kernel::{Inference, Reason, Store, Technique, Watches};
use crate::tuning;
use crate::{Candidates, Fact, Lowering, Relaxation, Slot, words};
pub use overlap::Count;
use search::Tally;

const FULL: Technique = Technique::basic("count-reached");
const TIGHT: Technique = Technique::basic("count-needed");

pub struct Cardinality {
    counted: &'static str,
    terms: Vec<[Fact; 2]>,
    range: RangeInclusive<usize>,
    /// Room for what one look at the terms concludes.
    news: Vec<Fact>,
    /// What propagates it in a search, unless some value is too large for that.
    tally: Option<Tally>,
}

impl Cardinality {
    pub fn new(
        counted: &'static str,
        facts: impl IntoIterator<Item = Fact>,
        range: RangeInclusive<usize>,
    ) -> Cardinality {
        Cardinality::of_pairs(counted, facts.into_iter().map(|fact| [fact, Fact::FALSE]), range)
    }

    /// The second fact of a term may be [`Fact::FALSE`].
    pub fn of_pairs(
        counted: &'static str,
        terms: impl IntoIterator<Item = [Fact; 2]>,
        range: RangeInclusive<usize>,
    ) -> Cardinality {
        let terms = terms.into_iter();
        let mut all = Vec::with_capacity(terms.size_hint().1.unwrap_or(8));
        terms.for_each(|term| all.push(term));
        Cardinality { counted, terms: all, range, news: Vec::new(), tally: None }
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
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        if store.is_grading() || store.stride() > 1 {
            return watches.part(self.facts().filter_map(Fact::slot));
        }
        self.tally = Some(Tally::new(&self.terms, &self.range, store));
        self.facts().enumerate().for_each(|(index, fact)| watches.now_on(fact, index));
        watches.part([]);
    }

    fn notice(&mut self, index: usize, store: &mut Store) -> Deduced {
        self.tally.as_mut().map_or(Ok(()), |tally| tally.notice(index, store))
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        if let Some(tally) = &mut self.tally {
            return tally.count(store);
        }
        store.spend(3 * self.terms.len());
        let truth = |store: &Store, [a, b]: [Fact; 2]| match (store.truth(a), store.truth(b)) {
            (Some(true), _) | (_, Some(true)) => Some(true),
            (a, b) => a.and(b),
        };
        let (mut held, mut open) = (0, 0);
        for &[a, b] in &self.terms {
            let (holds, fails) =
                (store.is_true(a) | store.is_true(b), store.is_false(a) & store.is_false(b));
            (held, open) = (held + usize::from(holds), open + usize::from(!holds & !fails));
        }
        let (least, most) = (*self.range.start(), *self.range.end());
        if held > most {
            return store.fail(&FULL, |store| self.is_full(held, store));
        }
        if held + open < least {
            return store.fail(&TIGHT, |store| self.is_tight(held, open, store));
        }
        if open == 0 || held < most && held + open > least {
            return Ok(());
        }
        let mut news = std::mem::take(&mut self.news);
        for &[a, b] in &self.terms {
            match (truth(store, [a, b]), store.truth(a), store.truth(b)) {
                (Some(_), ..) => {}
                _ if held == most => news.extend([!a, !b]),
                (_, Some(false), _) => news.push(b),
                (_, _, Some(false)) => news.push(a),
                _ => {}
            }
        }
        let outcome = match held == most {
            true => store.infer_all(news.drain(..), &FULL, |store| self.is_full(held, store)),
            false => {
                store.infer_all(news.drain(..), &TIGHT, |store| self.is_tight(held, open, store))
            }
        };
        self.news = news;
        outcome.map(drop)
    }

    fn strategy(&self) -> Strategy {
        let is_long = self.terms.len() > tuning::LONGEST_PLAIN_COUNT && *self.range.end() > 1;
        if is_long {
            Strategy::Decompose { after: tuning::PATIENCE_WITH_COUNTS }
        } else {
            Strategy::Learn
        }
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        self.tally.as_ref().map(|tally| tally.explain(inference)).is_some()
    }

    fn relax(&self, rows: &mut Relaxation) {
        rows.count(self.facts(), *self.range.start()..=usize::MAX);
        rows.count(self.terms.iter().map(|term| term[0]), 0..=*self.range.end());
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.facts().filter_map(Fact::slot).collect()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        let (mut held, mut open) = (0, 0);
        for (index, term) in self.terms.iter().enumerate() {
            let truths = term.map(|fact| store.truth(fact));
            let (holds, has_open) = (truths.contains(&Some(true)), truths.contains(&None));
            (held, open) = (held + usize::from(holds), open + usize::from(has_open && !holds));
            // The open fact of such a term no longer counts.
            key.extend((holds && has_open).then_some(index as u64));
        }
        key.push(held as u64);
        !self.range.contains(&held) || !self.range.contains(&(held + open))
    }
}

impl Cardinality {
    fn is_full(&self, held: usize, store: &Store) -> Reason {
        let (name, counted, most) = (store.name(), self.counted, *self.range.end());
        let allowed = words::count(most, counted);
        let text = match most {
            0 if held == 0 => format!("{name} allows no {counted}"),
            _ if held == most => format!("{name} already has its {allowed}"),
            _ => format!("{name} allows {allowed}, but has {held}"),
        };
        Reason::new(self.facts().filter(|&fact| store.is_true(fact)), text)
    }

    fn is_tight(&self, held: usize, open: usize, store: &Store) -> Reason {
        let (name, missing) = (store.name(), self.range.start() - held);
        let more = if held > 0 { format!("more {}", self.counted) } else { self.counted.into() };
        let room = match open {
            0 => "no place".into(),
            _ => format!("only {}", words::count(open, "places")),
        };
        let text = format!("{name} needs {}, and has {room} left", words::count(missing, &more));
        Reason::new(self.facts().filter(|&fact| store.is_false(fact)).map(|fact| !fact), text)
    }
}
