//! For search: the same inferences without words, and a count only when enough has changed to make one matter.

use std::ops::RangeInclusive;

use crate::Fact;
use crate::deduction::{Contradiction, Deduced};
use crate::kernel::{Inference, Memory, Probe, Store};

pub struct Tally {
    terms: Vec<[Probe; 2]>,
    least: usize,
    most: usize,
    /// So many more terms must fail, or hold, before another count can find anything.
    slack: Memory,
    /// Room for what one count concludes.
    news: Vec<[Probe; 2]>,
}

impl Tally {
    pub fn new(terms: &[[Fact; 2]], range: &RangeInclusive<usize>, store: &mut Store) -> Tally {
        Tally {
            terms: terms.iter().map(|&[a, b]| [store.probe(a), store.probe(b)]).collect(),
            least: *range.start(),
            most: *range.end(),
            slack: store.allocate(2, |_| usize::MAX),
            news: Vec::new(),
        }
    }

    /// A change may be taken off the slack although the latest count has seen it, which only makes the next one earlier.
    #[inline]
    pub fn notice(&mut self, index: usize, store: &mut Store) -> Deduced {
        let (own, other) = (self.terms[index / 2][index % 2], self.terms[index / 2][1 - index % 2]);
        let holds = own.is_true(store);
        let slack = store.get(self.slack, holds.into());
        match slack.checked_sub(usize::from(holds | other.is_false(store))) {
            None | Some(0) => return self.count(store),
            Some(left) => store.set(self.slack, holds.into(), left),
        }
        Ok(())
    }

    pub fn count(&mut self, store: &mut Store) -> Deduced {
        let (mut held, mut possible, mut halves) = (0, 0, false);
        for &[a, b] in &self.terms {
            let (holds, failures) =
                (a.is_true(store) | b.is_true(store), [a.is_false(store), b.is_false(store)]);
            held += usize::from(holds);
            possible += usize::from(!(failures[0] & failures[1]));
            halves |= !holds & (failures[0] != failures[1]);
        }
        store.spend(3 * self.terms.len());
        if held.max(self.least) > self.most || possible < self.least {
            return Err(Contradiction);
        }
        let is_full = held == self.most;
        store.set(self.slack, 0, if is_full { usize::MAX } else { possible - self.least });
        store.set(self.slack, 1, if is_full { usize::MAX } else { self.most - held });
        if is_full && possible > held {
            self.settle(store, |_, [a, b]| [!a, !b])
        } else if possible == self.least && halves {
            self.settle(store, |store, [a, b]| {
                [a.only_if(b.is_false(store)), b.only_if(a.is_false(store))]
            })
        } else {
            Ok(())
        }
    }

    /// Makes what `wanted` gives hold, for each term that is open. Two terms may share a slot, so all are read first.
    #[inline]
    fn settle(
        &mut self,
        store: &mut Store,
        wanted: impl Fn(&Store, [Probe; 2]) -> [Probe; 2],
    ) -> Deduced {
        let news = &mut self.news;
        news.clear();
        news.reserve(self.terms.len());
        for &[a, b] in &self.terms {
            let is_decided =
                a.is_true(store) | b.is_true(store) | a.is_false(store) & b.is_false(store);
            news.push(wanted(store, [a, b]));
            news.truncate(news.len() - usize::from(is_decided));
        }
        news.as_flattened().iter().try_for_each(|probe| probe.require(store))
    }

    pub fn explain(&self, inference: &mut Inference) {
        let store = inference.store;
        let held = self.terms.iter().filter(|[a, b]| a.is_true(store) | b.is_true(store)).count();
        // A count that is full and has too few places left is a contradiction for the second reason.
        let is_full =
            held >= self.most && (inference.lost.is_some() || held.max(self.least) > self.most);
        for &[a, b] in &self.terms {
            let is_out = |probe: Probe| probe.is_false(store) | inference.makes_pass(probe);
            if is_full && a.is_true(store) | b.is_true(store) {
                let own = if a.is_true(store) { a } else { b };
                inference.rests_on_loss(own.slot(), 0, !own.allowed);
            } else if !is_full && is_out(a) & is_out(b) {
                [a, b]
                    .into_iter()
                    .for_each(|probe| inference.rests_on_loss(probe.slot(), 0, probe.allowed));
            }
        }
    }
}
