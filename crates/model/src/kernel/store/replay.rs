//! The reason for an inference of a propagator that has no [`explain`](crate::constraints::Propagate::explain) of its own.
//!
//! Its call is made again, and this time the closures that it has for a reader are asked for their facts.

use super::{Lit, Store};
use crate::Fact;
use crate::deduction::{Contradiction, Deduced, Mark};
use crate::kernel::Reason;

pub struct Replay {
    /// The values whose loss has no reason yet. There are none if the call found a contradiction.
    lost: Option<Lit>,
    /// There are none if a reason has drawn on everything.
    premises: Option<Vec<Fact>>,
    is_complete: bool,
}

impl Store<'_> {
    pub(in crate::kernel) fn begin_replay(&mut self, lost: Option<Lit>) -> Mark {
        (self.is_silent, self.replay) =
            (false, Some(Replay { lost, premises: Some(Vec::new()), is_complete: false }));
        self.mark()
    }

    pub(in crate::kernel) fn end_replay(&mut self, before: Mark) -> Option<Vec<Fact>> {
        self.undo(before);
        self.is_silent = self.stride == 1;
        self.replay.take().filter(|replay| replay.is_complete)?.premises
    }

    /// Notes the reason of an inference if it bears on the one in question, and ends the call once that has all of its own. `kept`
    /// gives the values that it leaves a word, and a contradiction has none.
    pub(super) fn offer_to_replay(
        &mut self,
        kept: Option<&dyn Fn(usize) -> u64>,
        reason: &mut dyn FnMut(&Self) -> Reason,
    ) -> Deduced {
        let Some(mut replay) = self.replay.take() else { return Ok(()) };
        let is_about_it = match (&mut replay.lost, kept) {
            (Some(lost), Some(kept)) => {
                let left = lost.values & kept(lost.word as usize);
                let is_about_it = left != lost.values;
                (replay.is_complete, lost.values) = (left == 0, left);
                is_about_it
            }
            (_, None) => {
                replay.is_complete = true;
                true
            }
            (None, Some(_)) => false,
        };
        if is_about_it {
            self.spend(1_000);
            replay.premises = replay
                .premises
                .zip(reason(self).facts)
                .map(|(earlier, more)| [earlier, more].concat());
        }
        let outcome = if replay.is_complete { Err(Contradiction) } else { Ok(()) };
        self.replay = Some(replay);
        outcome
    }
}
