//! The one way in which propagators change the store: by a technique, and for a reason.
//!
//! A reason is a closure. It is called only while tracing, and before the change.

use itertools::Itertools;

use super::Store;
use crate::deduction::{Change, Contradiction, Deduced, Finding, Rule};
use crate::kernel::{Reason, Technique};
use crate::{Fact, Value, words};

const ONLY_VALUE: Technique = Technique::basic("only-value");

/// A reason without its type, so that the code which takes it is compiled once and not for each technique.
type Erased<'r, S> = &'r mut dyn FnMut(&S) -> Reason;

fn erased<S>(reason: impl FnOnce(&S) -> Reason) -> impl FnMut(&S) -> Reason {
    let mut reason = Some(reason);
    move |store| reason.take().expect("a reason is asked for once")(store)
}

/// The values that a slot may keep.
enum Mask<'m> {
    Fact(Fact),
    Bits(u64),
    Words(&'m [u64]),
}

impl Mask<'_> {
    fn word(&self, word: usize) -> u64 {
        match *self {
            Mask::Fact(fact) => fact.allowed(word),
            Mask::Bits(bits) => bits,
            Mask::Words(words) => words[word],
        }
    }
}

impl Store<'_> {
    /// Makes `fact` hold.
    #[inline]
    pub fn infer(
        &mut self,
        fact: Fact,
        technique: &Technique,
        reason: impl FnOnce(&Self) -> Reason,
    ) -> Deduced {
        // Nearly all inferences take this way: they are silent, and about a slot of one word.
        if let (Some(slot), true) = (fact.slot(), self.is_silent) {
            return self.keep_silently(slot, fact.allowed(0));
        }
        if fact == Fact::TRUE || fact.slot().is_some() && !self.is_grading && self.replay.is_none()
        {
            return self.decide(fact);
        }
        self.infer_in_full([fact], technique, reason).map(drop)
    }

    /// Makes several facts hold, as one step. Returns whether any slot changed.
    #[inline]
    pub fn infer_all(
        &mut self,
        facts: impl IntoIterator<Item = Fact>,
        technique: &Technique,
        reason: impl FnOnce(&Self) -> Reason,
    ) -> Deduced<bool> {
        if !self.is_silent {
            return self.infer_in_full(facts, technique, reason);
        }
        let before = self.trail.len();
        facts.into_iter().try_for_each(|fact| match fact.slot() {
            Some(slot) => self.keep_silently(slot, fact.allowed(0)),
            None => (fact == Fact::TRUE).then_some(()).ok_or(Contradiction),
        })?;
        Ok(self.trail.len() > before)
    }

    #[inline(never)]
    fn infer_in_full(
        &mut self,
        facts: impl IntoIterator<Item = Fact>,
        technique: &Technique,
        reason: impl FnOnce(&Self) -> Reason,
    ) -> Deduced<bool> {
        let news = facts.into_iter().filter(|&fact| !self.is_true(fact)).collect_vec();
        self.apply_facts(&news, technique, &mut erased(reason))
    }

    fn apply_facts(
        &mut self,
        news: &[Fact],
        technique: &Technique,
        reason: Erased<Self>,
    ) -> Deduced<bool> {
        if news.contains(&Fact::FALSE) {
            return self.fail(technique, reason);
        }
        let news = news.iter().filter_map(|&fact| Some((fact.slot()?, Mask::Fact(fact))));
        self.apply(&news.collect_vec(), technique, reason)
    }

    /// Leaves a slot those of its candidates that are `supported`.
    pub fn retain(
        &mut self,
        slot: usize,
        supported: impl Fn(Value) -> bool,
        technique: &Technique,
        reason: impl FnOnce(&Self) -> Reason,
    ) -> Deduced {
        if self.values(slot).all(&supported) {
            return Ok(());
        }
        let mut kept = vec![u64::MAX; self.stride];
        for value in self.values(slot).filter(|&value| !supported(value)) {
            kept[usize::from(value) / 64] ^= 1 << (value % 64);
        }
        self.apply(&[(slot, Mask::Words(&kept))], technique, &mut erased(reason)).map(drop)
    }

    /// Leaves each of some slots the values that it has a bit for, as one step. All values must be below 64.
    /// Returns whether any slot changed.
    #[inline]
    pub fn keep_all(
        &mut self,
        supported: impl IntoIterator<Item = (usize, u64)>,
        technique: &Technique,
        reason: impl FnOnce(&Self) -> Reason,
    ) -> Deduced<bool> {
        let (mut supported, before) = (supported.into_iter(), self.trail.len());
        if self.is_silent {
            supported.try_for_each(|(slot, bits)| self.keep_silently(slot, bits))?;
            return Ok(self.trail.len() > before);
        }
        let news = supported.filter(|&(slot, bits)| self.bits(slot, 0) & !bits != 0);
        let news = news.map(|(slot, bits)| (slot, Mask::Bits(bits))).collect_vec();
        self.apply(&news, technique, &mut erased(reason))
    }

    /// Makes `fact` hold, in a propagator that serves search alone and so needs no words.
    #[inline(always)]
    pub fn require(&mut self, fact: Fact) -> Deduced {
        debug_assert!(!self.is_grading);
        match fact.slot() {
            Some(slot) if self.stride == 1 => self.keep_silently(slot, fact.allowed(0)),
            None => (fact == Fact::TRUE).then_some(()).ok_or(Contradiction),
            _ => self.decide(fact),
        }
    }

    /// Reports that no answer has the present candidates.
    pub fn fail<T>(
        &mut self,
        technique: &Technique,
        reason: impl FnOnce(&Self) -> Reason,
    ) -> Deduced<T> {
        if !self.is_silent {
            self.note_failure(technique, &mut erased(reason));
        }
        Err(Contradiction)
    }

    fn note_failure(&mut self, technique: &Technique, reason: Erased<Self>) {
        let _ = self.offer_to_replay(None, reason);
        let finding = self.finding(technique, reason);
        self.stats.findings.extend(finding);
    }

    pub(super) fn note_only_value(&mut self, slot: usize) {
        self.count(&ONLY_VALUE);
        let reason = &mut |_: &Self| Reason::new([], "there is no other choice".into());
        if let Some(finding) = self.finding(&ONLY_VALUE, reason) {
            let changes = self.values(slot).map(|value| Change::to(slot, value)).collect();
            self.stats.record(Finding { changes, ..finding });
        }
    }

    /// Leaves a slot of one word these values, in a propagator that serves search alone.
    #[inline(always)]
    pub(crate) fn keep_silently(&mut self, slot: usize, supported: u64) -> Deduced {
        let after = self.words[slot] & supported;
        if after == 0 {
            return self.refuse_silently(slot);
        }
        self.write(slot, after);
        Ok(())
    }

    #[inline]
    pub(super) fn refuse_silently(&mut self, slot: usize) -> Deduced {
        self.refused = Some(slot).filter(|&slot| slot != self.slots.len());
        Err(Contradiction)
    }

    /// Narrows each slot to the bits that its mask gives for each word, or leaves that for later.
    fn apply(
        &mut self,
        news: &[(usize, Mask)],
        technique: &Technique,
        reason: Erased<Self>,
    ) -> Deduced<bool> {
        let has_any = |store: &Self, slot: usize, mask: &dyn Fn(usize) -> u64| {
            (0..store.stride).any(|word| store.bits(slot, word) & mask(word) != 0)
        };
        if news.is_empty() {
            return Ok(false);
        }
        let news = news.iter().map(|(slot, mask)| (*slot, |word| mask.word(word)));
        if !self.is_grading {
            let stride = self.stride;
            let kept = |word: usize| {
                news.clone()
                    .filter(|(slot, _)| *slot == word / stride)
                    .fold(u64::MAX, |kept, (_, mask)| kept & mask(word % stride))
            };
            self.offer_to_replay(Some(&kept), reason)?;
            return news
                .clone()
                .try_for_each(|(slot, mask)| self.narrow(slot, mask))
                .map(|()| true);
        }
        if let Some((slot, mask)) = news.clone().find(|(slot, mask)| !has_any(self, *slot, mask)) {
            let finding = self.finding(technique, reason);
            return self.refuse(finding, slot, &mask);
        }
        if !self.is_due(technique) {
            return Ok(false);
        }
        let mut finding = self.finding(technique, reason);
        let mut changes = Vec::new();
        for (ref slot, ref mask) in news {
            if !has_any(self, *slot, &|word| !mask(word)) {
                continue;
            }
            let change = finding.as_ref().map(|_| self.change(*slot, mask));
            if self.narrow(*slot, mask).is_err() {
                let earlier = finding.clone().filter(|_| !changes.is_empty());
                self.stats.findings.extend(earlier.map(|finding| Finding { changes, ..finding }));
                return self.refuse(finding, *slot, mask);
            }
            self.count(technique);
            changes.extend(change);
        }
        if let Some(finding) = finding.take() {
            self.stats.record(Finding { changes, ..finding });
        }
        Ok(true)
    }

    /// Reports a finding that would leave `slot` no value.
    #[cold]
    fn refuse(
        &mut self,
        finding: Option<Finding>,
        slot: usize,
        mask: &dyn Fn(usize) -> u64,
    ) -> Deduced<bool> {
        let Some(mut finding) = finding else { return Err(Contradiction) };
        let (own, left) = (&self.slots[slot], self.values(slot).collect_vec());
        let wanted = own.domain.values().filter(|&value| has(mask, value)).collect_vec();
        let contrary = match (&wanted[..], &left[..]) {
            (&[value], [_, _, ..]) => vec![!Fact::is(slot, value)],
            _ => self.state([slot]),
        };
        // To state the conclusion beside its denial would read as nonsense.
        let known = Change { slot, left, lost: Vec::new() };
        finding.text += &format!(", and yet {}", words::changes(self.slots, &[known]));
        finding.evidence.extend(own.place.cells());
        finding.premises.iter_mut().for_each(|premises| premises.extend(&contrary));
        self.stats.findings.push(finding);
        Err(Contradiction)
    }

    fn change(&self, slot: usize, mask: &dyn Fn(usize) -> u64) -> Change {
        let (left, lost) = self.values(slot).partition(|&value| has(mask, value));
        let all = self.slots[slot].domain.values();
        match all.filter(|&value| has(mask, value)).exactly_one() {
            Ok(value) => Change::to(slot, value),
            Err(_) => Change { slot, left, lost },
        }
    }

    fn finding(&self, technique: &Technique, reason: Erased<Self>) -> Option<Finding> {
        self.stats.tracing.then(|| {
            let mut reason = reason(self);
            if let Some(wording) = &self.wording {
                reason = reason.under(wording.sentence(), self.slots);
            }
            reason.finding(self.rule(technique), self.slots, self.origin.clue)
        })
    }

    /// A step goes by the name of its rule, if that is from a rule file.
    fn rule(&self, technique: &Technique) -> Rule {
        let name = if self.wording.is_some() { self.origin.rule } else { technique.rule.name };
        Rule { name, ..technique.rule }
    }

    fn count(&mut self, technique: &Technique) {
        if self.stats.counting && self.is_grading {
            let rule = self.stats.index_of(self.rule(technique));
            self.stats.count(rule);
        }
    }
}

fn has(mask: &dyn Fn(usize) -> u64, value: Value) -> bool {
    mask(usize::from(value) / 64) >> (value % 64) & 1 == 1
}
