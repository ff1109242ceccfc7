//! Trial of a value: assume it, apply the other rules, and rule it out if they end in a contradiction.
//!
//! One success tends to make the next possible close by, so the slots around each change are tried
//! first. The whole board is swept only when those run out.

use pencilsat_puzzle::Value;
use pencilsat_puzzle::deduction::{Agenda, Finding, Level, Mark, Rule, needed_for};

use super::chains::Chains;
use super::{CASES, Flow, Halt, Propagation, Step, TRIAL};

/// How many slots are tried to find a guess in a fresh part of the board.
const WINDOW: usize = 64;

#[derive(Default)]
pub struct Trials {
    pub refuted: u64,
    /// The same by the level of the chain or trial.
    pub by_level: [u64; Level::ALL.len()],
    /// The slot whose values had the most consequences, which makes it the best to guess.
    pub best: Option<Choice>,
    urgent: Agenda,
    /// The slots that the current sweep has yet to try, each with its room.
    sweep: Vec<(usize, usize)>,
    /// How many values had been refuted when it began.
    swept_at: Option<u64>,
    /// The work at which it began, and at which another is due.
    sweep_began: u64,
    next_sweep: u64,
    /// For each slot, a bit for each value that held in a trial that found no contradiction.
    /// Trying that value would deduce a part of the same, and find none either.
    harmless: Vec<u64>,
    candidates: Vec<Value>,
    /// Whether trials stop early, so that finding nothing does not make a value harmless.
    pub is_cut_short: bool,
    pub chains: Chains,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub slot: usize,
    pub value: Value,
    score: u64,
}

impl Trials {
    pub fn sweep_again(&mut self) {
        self.next_sweep = 0;
    }

    fn retry(&mut self, slot: usize) {
        self.harmless[slot] = 0;
        self.urgent.push(slot);
    }
}

fn bit(value: Value) -> u64 {
    1u64.checked_shl(value.into()).unwrap_or(0)
}

impl Propagation<'_> {
    pub(super) fn try_values(&mut self) -> Flow {
        let slots = self.puzzle.slots().len();
        if self.trials.harmless.is_empty() {
            (self.trials.harmless, self.trials.urgent) = (vec![0; slots], Agenda::empty(slots));
        }
        self.trials.urgent.clear();
        // Coming back from a guess, a new sweep must be paid for by as much work of other kinds.
        let is_due = self.trials.swept_at.is_some() || self.work() >= self.trials.next_sweep;
        if !self.guesses.is_empty() || !is_due {
            self.trials.best = None;
            return self.try_near_guess();
        }
        self.sweep_chains(Level::Trial)?;
        // A sweep that ran out of work is taken up where it stopped.
        loop {
            while let Some(&(_, slot)) = self.trials.sweep.last() {
                self.try_slot(slot)?;
                self.trials.sweep.pop();
                self.try_urgent()?;
            }
            if self.trials.swept_at.take() == Some(self.trials.refuted)
                || self.open_slot().is_none()
            {
                self.trials.next_sweep = 2 * self.work() - self.trials.sweep_began;
                return Ok(());
            }
            self.trials.sweep_began = self.work();
            self.trials.harmless.fill(0);
            self.trials.best = None;
            self.deducer.stats().work += (slots - self.first_open) as u64;
            (self.trials.sweep, self.trials.swept_at) =
                (self.tightest_last(), Some(self.trials.refuted));
        }
    }

    /// The open slots, those with the least room around them last. They fail soonest.
    fn tightest_last(&mut self) -> Vec<(usize, usize)> {
        let mut order = Vec::new();
        for slot in self.first_open..self.trials.harmless.len() {
            if self.deducer.value(slot).is_none() {
                self.slots.clear();
                self.deducer.nearby(slot, &mut self.slots);
                order.push((self.slots.len(), slot));
            }
        }
        order.sort_unstable_by(|a, b| b.cmp(a));
        order
    }

    /// Under a guess, a sweep of the board would make each step cost as much as the whole puzzle.
    /// So only what the guess disturbed is tried, or if that is all settled, the next open slots.
    fn try_near_guess(&mut self) -> Flow {
        self.recent_conflicts.iter().rev().for_each(|&slot| self.trials.retry(slot));
        self.hurry(self.focus);
        self.try_urgent()?;
        while self.trials.best.is_none_or(|best| self.deducer.value(best.slot).is_some()) {
            let Some(first) = self.open_slot() else { break };
            let open = (first..self.trials.harmless.len())
                .filter(|&slot| self.deducer.value(slot).is_none());
            for slot in open.take(WINDOW) {
                self.trials.retry(slot);
            }
            self.try_urgent()?;
        }
        Ok(())
    }

    fn hurry(&mut self, since: Option<Mark>) {
        self.load_surroundings(since);
        for &slot in &self.slots {
            self.trials.retry(slot);
        }
    }

    fn try_urgent(&mut self) -> Flow {
        while let Some(slot) = self.trials.urgent.pop() {
            self.try_slot(slot)?;
        }
        Ok(())
    }

    fn try_slot(&mut self, slot: usize) -> Flow {
        if self.deducer.value(slot).is_some() {
            return Ok(());
        }
        self.trials.candidates.clear();
        self.deducer.candidates(slot, &mut self.trials.candidates);
        let (mut fewest, mut most) = (u64::MAX, (0, self.trials.candidates[0]));
        for index in 0..self.trials.candidates.len() {
            let value = self.trials.candidates[index];
            let consequences = match self.trials.harmless[slot] & bit(value) {
                0 => self.try_value(slot, value)?,
                _ => Some(1),
            };
            let Some(consequences) = consequences else { return Ok(()) };
            (fewest, most) = (fewest.min(consequences), most.max((consequences, value)));
        }
        let choices = self.trials.candidates.len() as u64;
        let score = 64 * fewest * most.0 / (choices * choices * choices);
        if self
            .trials
            .best
            .is_none_or(|best| score > best.score || self.deducer.value(best.slot).is_some())
        {
            self.trials.best = Some(Choice { slot, value: most.1, score });
        }
        Ok(())
    }

    /// How many slots the value changes, or `None` if it was refuted and is now ruled out.
    fn try_value(&mut self, slot: usize, value: Value) -> Flow<Option<u64>> {
        let follow = |solver: &mut Self| solver.propagate(solver.supposing_level());
        let before = self.deducer.mark();
        let Some(refutation) = self.refute(slot, value, follow)? else {
            return Ok(Some(self.slots.len() as u64));
        };
        self.rule_out(slot, value, refutation, TRIAL)?;
        self.follow_chains(before)?;
        self.hurry(Some(before));
        Ok(None)
    }

    /// Assumes a value, lets `follow` draw the consequences, and takes it all back. If that ends in a contradiction,
    /// it gives the findings that it needs, which are none unless it follows chains. Otherwise it lists the slots that changed.
    pub(super) fn refute(
        &mut self,
        slot: usize,
        value: Value,
        follow: impl Fn(&mut Self) -> Flow,
    ) -> Flow<Option<Vec<Finding>>> {
        // Most trials find nothing, so the words wait for a second run.
        let mut outcome = self.suppose(slot, value, false, &follow);
        if outcome == Err(Halt::Contradiction) && self.has_chains {
            outcome = self.suppose(slot, value, true, &follow);
        }
        let mut findings = std::mem::take(&mut self.deducer.stats().findings);
        if outcome != Err(Halt::Contradiction) {
            return outcome.map(|()| None);
        }
        if let Some((dead_end, earlier)) = findings.split_last_mut() {
            needed_for(dead_end, earlier.iter_mut());
        }
        let dead_end = findings.pop();
        findings.retain(|finding| !finding.changes.is_empty());
        findings.extend(dead_end);
        Ok(Some(findings))
    }

    fn suppose(
        &mut self,
        slot: usize,
        value: Value,
        tracing: bool,
        follow: impl Fn(&mut Self) -> Flow,
    ) -> Flow {
        let (before, stats) = (self.deducer.mark(), self.deducer.stats());
        let usual =
            (std::mem::take(&mut stats.counting), std::mem::replace(&mut stats.tracing, tracing));
        let outcome =
            self.deducer.assign(slot, value).map_err(Halt::from).and_then(|()| follow(self));
        self.slots.clear();
        if outcome.is_ok() {
            self.deducer.changed(before, &mut self.slots);
        }
        if outcome.is_ok() && !self.trials.is_cut_short {
            for &changed in &self.slots {
                self.trials.harmless[changed] |= self.deducer.value(changed).map_or(0, bit);
            }
        }
        self.deducer.undo(before);
        let stats = self.deducer.stats();
        (stats.counting, stats.tracing) = usual;
        outcome
    }

    pub(super) fn rule_out(
        &mut self,
        slot: usize,
        value: Value,
        refutation: Vec<Finding>,
        rule: Rule,
    ) -> Flow {
        self.trials.refuted += 1;
        self.trials.by_level[rule.level as usize] += u64::from(rule != CASES);
        let left = self.without(slot, value);
        self.tell(|| Step::Trial { rule, slot, value, left, refutation });
        let result = self
            .deducer
            .exclude(slot, value)
            .map_err(Halt::from)
            .and_then(|()| self.propagate(self.present_level()));
        self.report();
        if result == Err(Halt::Contradiction) {
            self.remember(slot);
        }
        result
    }
}
