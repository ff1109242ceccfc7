//! Revising a draft with a single answer, until no easier grade than the wanted one settles it.

use pencilsat_cnf::check_clock;
use pencilsat_puzzle::Cell;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft};
use rand::prelude::*;

use super::{GeneratorRun, Grade, Progress};
use crate::Result;

/// What a guess counts for in a draft's hardness.
const TRIALS_PER_GUESS: u64 = 10;

impl GeneratorRun<'_> {
    /// A draft that `wanted` settles and the grade below does not. On the way there, a revision is
    /// kept if it calls for no fewer steps by the hardest rules of the grade below.
    pub(super) fn harden(
        &mut self,
        mut draft: AnyDraft,
        wanted: Grade,
    ) -> Result<Option<AnyDraft>> {
        if self.request.is_rare() {
            return self.harden_by_search(draft);
        }
        let Some(easier) = wanted.easier() else { return Ok(Some(draft)) };
        let mut ambiguity = self.judge.ambiguity(&*draft, easier)?;
        let mut progress = Progress::new(self.request.size);
        while ambiguity.cells.is_empty() {
            check_clock(self.deadline)?;
            if progress.has_stalled(usize::MAX - ambiguity.hardest_steps) {
                return Ok(None);
            }
            let near = self.any_cell();
            let Some(revised) = draft.revised(near, self.random) else { continue };
            if self.judge.settles(&*revised, wanted)? {
                let revised_ambiguity = self.judge.ambiguity(&*revised, easier)?;
                if !revised_ambiguity.cells.is_empty()
                    || revised_ambiguity.hardest_steps >= ambiguity.hardest_steps
                {
                    (draft, ambiguity) = (revised, revised_ambiguity);
                }
            }
        }
        Ok(Some(draft))
    }

    /// A draft that needs a guess. Where those are rare, grading each revision is too slow. So the plain search says which
    /// are harder, and only those on which it has to guess are graded.
    fn harden_by_search(&mut self, mut draft: AnyDraft) -> Result<Option<AnyDraft>> {
        let (mut progress, mut hardness) = (Progress::new(self.request.size), 0);
        let mut is_found = self.needs_guess(&*draft)?;
        while !is_found && !progress.has_stalled(usize::MAX - hardness) {
            let near = self.any_cell();
            let Some(revised) = draft.revised(near, self.random) else { continue };
            let Some(search) = self.judge.search(&*revised)? else { continue };
            let own = (search.deductions + TRIALS_PER_GUESS * search.guesses) as usize;
            // A small setback gets it off a peak.
            if own >= hardness - hardness / 10 {
                is_found = search.guesses > 0 && own != hardness && self.needs_guess(&*revised)?;
                (draft, hardness) = (revised, own);
            }
        }
        Ok(is_found.then_some(draft))
    }

    fn needs_guess(&mut self, draft: &dyn Draft) -> Result<bool> {
        Ok(!self.judge.ambiguity(draft, Level::Trial)?.cells.is_empty())
    }

    fn any_cell(&mut self) -> Cell {
        self.request.size.cell(self.random.random_range(0..self.request.size.area()))
    }
}
