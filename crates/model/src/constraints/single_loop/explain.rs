//! The premises of the loop's inferences, for a search that learns.

use super::SingleLoop;
use super::point::{Point, Verdict};
use crate::constraints::subsets::ones;
use crate::propagation::Inference;

/// Of so many other lines, the one that was drawn first is taken.
const MAX_COMPARED: usize = 16;

impl SingleLoop {
    pub(super) fn give_premises(&self, inference: &mut Inference) {
        let (a, b, noticed) = self.links[inference.tag];
        if self.explain_point(a, inference) || self.explain_point(b, inference) {
            return;
        }
        match inference.held(noticed) {
            _ if inference.skip_if_optional() => {}
            true => self.explain_chain(inference),
            false => inference.rests_on(self.links.iter().map(|&(.., link)| link)),
        }
    }

    /// Returns false, and does nothing, unless the links of this point are the reason.
    #[inline(always)]
    fn explain_point(&self, point: usize, inference: &mut Inference) -> bool {
        let slots = self.chains.slots[point];
        let state =
            Point::new(self.required.values()[point], |way| inference.bits(slots[way] as usize))
                .summary();
        let concluded = inference.conclusion.slot().unwrap_or(usize::MAX);
        let own =
            (0..4).fold(0, |own, way| own | u8::from(slots[way] as usize == concluded) << way);
        let is_agreed = (inference.conclusion.value == 1) == (state.verdict == Verdict::MustPass);
        let is_reason = state.verdict.is_contradiction() | (own & state.settled != 0) & is_agreed;
        if is_reason {
            inference.rests_on(
                ones(state.premises.into()).map(|way| self.chains.around[point][way % 4].1),
            );
        }
        is_reason
    }

    /// The chain through the link that was noticed, and some other line unless the chain misses a required point. A link that
    /// was decided later was not yet part of any chain.
    #[inline(never)]
    fn explain_chain(&self, inference: &mut Inference) {
        let (a, b, noticed) = self.links[inference.tag];
        let (now, mut is_on_chain, mut passed) =
            (inference.time(noticed), vec![false; self.chains.around.len()], 0);
        inference.rests_on([noticed]);
        let way = usize::from(b != a + self.required.shape().cols);
        for (mut point, mut back) in [(a, way), (b, way + 2)] {
            while !std::mem::replace(&mut is_on_chain[point], true) {
                passed += usize::from(self.required.values()[point]);
                let is_drawn =
                    |way: usize| inference.had_one(self.chains.slots[point][way] as usize, now);
                let onward = (0..4)
                    .fold(0u32, |onward, way| onward | u32::from(is_drawn(way)) << way)
                    & !(1 << back);
                let way = onward.trailing_zeros() as usize;
                let Some(&(next, link)) = self.chains.around[point].get(way) else { break };
                inference.rests_on([link]);
                (point, back) = (next as usize, way ^ 2);
            }
        }
        if passed == self.chains.required {
            let apart = self
                .links
                .iter()
                .filter(|&&(point, ..)| !is_on_chain[point])
                .map(|&(.., link)| link);
            let drawn = apart.filter(|&link| inference.held(link)).take(MAX_COMPARED);
            inference.rests_on(drawn.min_by_key(|&link| inference.time(link)));
        }
    }
}
