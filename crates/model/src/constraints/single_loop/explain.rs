//! The premises of the loop's inferences, for a search that learns.

use super::SingleLoop;
use super::point::{Point, Verdict};
use crate::Fact;
use crate::constraints::subsets::ones;
use crate::kernel::Inference;

/// Of so many other lines, the one that was drawn first is taken.
const MAX_COMPARED: usize = 16;

/// Drawn links that rest on no guess, as seen from one of their ends.
#[derive(Clone, Copy)]
pub struct Stretch {
    end: u32,
    /// The way by which it enters its end.
    back: u8,
    /// How many required points it has.
    required: u32,
}

impl SingleLoop {
    pub(super) fn give_premises(&mut self, inference: &mut Inference) {
        let (a, b, noticed) = self.links[inference.tag];
        if self.explain_point(a, inference) || self.explain_point(b, inference) {
            return;
        }
        match inference.store.is_true(noticed) {
            true => self.explain_chain(inference),
            false => inference.rests_on(self.links.iter().map(|&(.., link)| link)),
        }
    }

    /// Returns false, and does nothing, unless the links of this point are the reason.
    #[inline(always)]
    fn explain_point(&self, point: usize, inference: &mut Inference) -> bool {
        let slots = self.chains.slots[point];
        let state = Point::new(self.required.values()[point], |way| {
            inference.store.narrow_bits(slots[way] as usize)
        })
        .summary();
        let concluded = inference.slot().unwrap_or(usize::MAX);
        let own =
            (0..4).fold(0, |own, way| own | u8::from(slots[way] as usize == concluded) << way);
        let is_agreed = inference.lost.is_some_and(|(.., lost)| lost == 1)
            == (state.verdict == Verdict::MustPass);
        let is_reason = state.verdict.is_contradiction() | (own & state.settled != 0) & is_agreed;
        if is_reason {
            for way in ones(state.premises.into()) {
                inference.rests_on_slot(slots[way % 4] as usize);
            }
        }
        is_reason
    }

    /// The chain through the link that was noticed, and some other line unless the chain misses a required point. A link that
    /// was decided later was not yet part of any chain.
    #[inline(never)]
    fn explain_chain(&mut self, inference: &mut Inference) {
        let (a, b, noticed) = self.links[inference.tag];
        let (now, points, mut passed) =
            (self.time(noticed, inference), self.chains.around.len(), 0);
        let (way, mut visits) = (
            usize::from(b != a + self.required.shape().cols),
            std::mem::take(&mut self.chains.visits),
        );
        self.chains.explanations += 1;
        let own = self.chains.explanations;
        visits.resize(points, 0);
        self.chains.stretches.resize(points, None);
        inference.rests_on([noticed]);
        for (mut point, mut back) in [(a, way), (b, way + 2)] {
            while std::mem::replace(&mut visits[point], own) != own {
                let stretch = self.stretch_from(point, back, inference);
                (point, passed) = (stretch.end as usize, passed + stretch.required as usize);
                visits[point] = own;
                let Some(way) =
                    ones(self.drawn_by(now, point, inference) & !(1 << stretch.back)).next()
                else {
                    break;
                };
                let (next, link) = self.chains.around[point][way];
                inference.rests_on([link]);
                (point, back) = (next as usize, way ^ 2);
            }
        }
        if passed == self.chains.required {
            // A point within a stretch may be on the chain although it was not visited.
            let is_apart = |&point: &usize| {
                visits[point] != own && self.drawn_by(0, point, inference).count_ones() < 2
            };
            let drawn = |point: usize| {
                ones(self.drawn_by(now, point, inference)).map(move |way| (point, way))
            };
            let others = (0..points).filter(is_apart).flat_map(drawn).take(MAX_COMPARED);
            let others = others.map(|(point, way)| self.chains.around[point][way].1);
            inference.rests_on(others.min_by_key(|&link| self.time(link, inference)));
        }
        self.chains.visits = visits;
    }

    fn time(&self, link: Fact, inference: &Inference) -> u32 {
        link.slot().map_or(0, |slot| inference.time(slot))
    }

    /// A bit for each link of a point that was drawn by this time.
    #[inline(always)]
    fn drawn_by(&self, time: u32, point: usize, inference: &Inference) -> u64 {
        let is_drawn = |way: usize| {
            let slot = self.chains.slots[point][way] as usize;
            (inference.store.narrow_bits(slot) == 0b10) & (inference.time(slot) <= time)
        };
        (0..4).fold(0, |drawn, way| drawn | u64::from(is_drawn(way)) << way)
    }

    /// Follows the links that rest on no guess, from a point that was entered by the way `back`. They are no premises and
    /// are never undone, so each is followed only once.
    #[inline]
    fn stretch_from(&mut self, point: usize, back: usize, inference: &Inference) -> Stretch {
        let required = |point: u32| u32::from(self.required.values()[point as usize]);
        let alone =
            Stretch { end: point as u32, back: back as u8, required: required(point as u32) };
        let mut stretch = self.chains.stretches[point].unwrap_or(alone);
        let onward =
            |Stretch { end, back, .. }| self.drawn_by(0, end as usize, inference) & !(1 << back);
        while let Some(way) = ones(onward(stretch)).next() {
            let end = self.chains.around[stretch.end as usize][way].0;
            stretch =
                Stretch { end, back: way as u8 ^ 2, required: stretch.required + required(end) };
        }
        self.chains.stretches[point] = Some(stretch).filter(|stretch| stretch.end != alone.end);
        stretch
    }
}
