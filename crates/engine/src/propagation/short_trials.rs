//! For an explanation, the trials with the shortest chains go first.
//!
//! Each pass lets a trial change more slots than the one before, and a later pass is used only while the earlier ones have
//! nothing left to try. The usual trials come after the last.

use pencilsat_puzzle::deduction::{Agenda, Level, Mark};

use super::{Flow, Propagation};

/// The hardest rules of each pass, and the changes after which it gives a trial up.
const PASSES: [(Level, usize); 4] =
    [(Level::Basic, 6), (Level::Basic, 16), (Level::Advanced, 40), (Level::Advanced, 120)];

/// For each pass, the slots that it has yet to try.
#[derive(Default)]
pub struct ShortTrials([Agenda; PASSES.len()]);

impl Propagation<'_> {
    /// Tries the slots around what has changed `since` a mark. With no mark it tries all, until that finds nothing.
    pub(super) fn try_short_chains(&mut self, since: Option<Mark>) -> Flow {
        if self.listener.is_none() || !self.guesses.is_empty() {
            return Ok(());
        }
        self.trials.is_cut_short = true;
        let outcome = match since {
            Some(mark) => {
                self.queue_surroundings(mark);
                self.run_passes()
            }
            None => self.sweep_passes(),
        };
        self.trials.is_cut_short = false;
        outcome
    }

    fn sweep_passes(&mut self) -> Flow {
        loop {
            let refuted = self.trials.refuted;
            self.trials.short =
                ShortTrials(PASSES.map(|_| Agenda::full(self.puzzle.slots().len())));
            self.run_passes()?;
            if self.trials.refuted == refuted {
                return Ok(());
            }
        }
    }

    fn queue_surroundings(&mut self, since: Mark) {
        self.load_surroundings(Some(since));
        for agenda in &mut self.trials.short.0 {
            self.slots.iter().for_each(|&slot| agenda.push(slot));
        }
    }

    fn run_passes(&mut self) -> Flow {
        let mut values = Vec::new();
        while let Some((slot, (level, most))) = self
            .trials
            .short
            .0
            .iter_mut()
            .zip(PASSES)
            .find_map(|(agenda, pass)| Some((agenda.pop()?, pass)))
        {
            values.clear();
            self.deducer.candidates(slot, &mut values);
            for &value in values.iter().filter(|_| values.len() > 1) {
                let before = self.deducer.mark();
                if let Some(refutation) =
                    self.refute(slot, value, |solver| solver.follow_briefly(before, level, most))?
                {
                    self.rule_out(slot, value, refutation)?;
                    self.queue_surroundings(before);
                    break;
                }
            }
        }
        Ok(())
    }

    fn follow_briefly(&mut self, start: Mark, level: Level, most: usize) -> Flow {
        loop {
            let until = self.work() + 1;
            self.read_clock()?;
            let is_done = self.deducer.propagate(level.min(self.supposing_level()), until)?;
            self.slots.clear();
            self.deducer.changed(start, &mut self.slots);
            if is_done || self.slots.len() > most {
                return Ok(());
            }
        }
    }
}
