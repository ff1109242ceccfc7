//! Chains: "if this, then that, which cannot be". A short one is an ordinary step, and only a long one counts as a trial.
//!
//! Each pass follows a supposition further than the one before, and a later pass is used only while the earlier ones have nothing left
//! to try. A chain's length is that of what its dead end rests on, however much else has followed.

use pencilsat_puzzle::deduction::{Agenda, Level, Mark, Rule};

use super::{Flow, Propagation, TRIAL};

/// Only in a genre that has no techniques of its own, as those take its place.
const SHORT_CHAIN: Rule = Rule { name: "short-chain", level: Level::Intermediate };
const CHAIN: Rule = Rule { name: "chain", level: Level::Advanced };

#[derive(Clone, Copy)]
struct Pass {
    rule: Rule,
    /// The hardest techniques that follow the supposition.
    level: Level,
    /// The changes after which it gives up, and the steps that a chain may have, its dead end included.
    changes: usize,
    steps: usize,
}

const PASSES: [Pass; 4] = [
    Pass { rule: SHORT_CHAIN, level: Level::Basic, changes: 16, steps: 3 },
    Pass { rule: CHAIN, level: Level::Intermediate, changes: 24, steps: 5 },
    Pass { rule: CHAIN, level: Level::Advanced, changes: 60, steps: 8 },
    Pass { rule: TRIAL, level: Level::Advanced, changes: 120, steps: usize::MAX },
];

/// For each pass, the slots that it has yet to try.
#[derive(Default)]
pub struct Chains([Agenda; PASSES.len()]);

impl Propagation<'_> {
    /// The passes that are of at most this level, if it follows chains at all.
    fn passes(&self, level: Level) -> impl Iterator<Item = Pass> + use<> {
        let (has_techniques, is_on) =
            (self.puzzle.genre.has_techniques(), self.has_chains && self.guesses.is_empty());
        let named = move |pass: Pass| {
            if has_techniques && pass.rule == SHORT_CHAIN {
                Pass { rule: CHAIN, ..pass }
            } else {
                pass
            }
        };
        PASSES.into_iter().map(named).take_while(move |pass| is_on && pass.rule.level <= level)
    }

    pub(super) fn chain_rules(&self) -> impl Iterator<Item = Rule> + use<> {
        [SHORT_CHAIN, CHAIN].into_iter().skip(self.puzzle.genre.has_techniques().into())
    }

    /// Tries every slot, until that finds nothing.
    pub(super) fn sweep_chains(&mut self, level: Level) -> Flow {
        while self.passes(level).next().is_some() && self.open_slot().is_some() {
            let found = self.trials.refuted;
            self.trials.chains = Chains(PASSES.map(|_| Agenda::full(self.puzzle.slots().len())));
            self.run_passes(level)?;
            if self.trials.refuted == found {
                break;
            }
        }
        Ok(())
    }

    /// Tries the slots around what has changed since a mark.
    pub(super) fn follow_chains(&mut self, since: Mark) -> Flow {
        if self.passes(self.level).next().is_none() {
            return Ok(());
        }
        self.queue_surroundings(since);
        self.run_passes(self.level)
    }

    fn queue_surroundings(&mut self, since: Mark) {
        self.load_surroundings(Some(since));
        for agenda in &mut self.trials.chains.0 {
            self.slots.iter().for_each(|&slot| agenda.push(slot));
        }
    }

    fn run_passes(&mut self, level: Level) -> Flow {
        self.trials.is_cut_short = true;
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some((slot, pass)) = self
                .passes(level)
                .zip(&mut self.trials.chains.0)
                .find_map(|(pass, agenda)| Some((agenda.pop()?, pass)))
        {
            outcome = self.try_in_pass(slot, pass);
        }
        self.trials.is_cut_short = false;
        outcome
    }

    fn try_in_pass(&mut self, slot: usize, pass: Pass) -> Flow {
        let mut values = Vec::new();
        self.deducer.candidates(slot, &mut values);
        for &value in values.iter().filter(|_| values.len() > 1) {
            let before = self.deducer.mark();
            let refutation =
                self.refute(slot, value, |solver| solver.follow_briefly(before, pass))?;
            if let Some(refutation) = refutation.filter(|own| own.len() <= pass.steps) {
                self.counters.longest_chain = self.counters.longest_chain.max(refutation.len());
                self.rule_out(slot, value, refutation, pass.rule)?;
                self.queue_surroundings(before);
                break;
            }
        }
        Ok(())
    }

    fn follow_briefly(&mut self, start: Mark, pass: Pass) -> Flow {
        loop {
            let until = self.work() + 1;
            if until > self.budget {
                return Err(super::Halt::OutOfWork);
            }
            self.read_clock()?;
            let is_done = self.deducer.propagate(pass.level.min(self.supposing_level()), until)?;
            self.slots.clear();
            self.deducer.changed(start, &mut self.slots);
            if is_done || self.slots.len() > pass.changes {
                return Ok(());
            }
        }
    }
}
