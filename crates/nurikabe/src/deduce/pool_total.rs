//! Every 2x2 block needs land. An island can be grown a cell at a time, and each new cell shares two of its four
//! blocks with the cell that it grows from. So it meets at most two blocks that had no land.

use pencilsat_puzzle::deduction::Deduced;

use super::{NurikabeDeducer, POOL_TOTAL};

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// Compares the blocks without land with the land that is left, if that is due.
    #[inline]
    pub(super) fn pool_total(&mut self) -> Deduced {
        if !std::mem::take(&mut self.queues.pool_total) {
            return Ok(());
        }
        let bare = self.state.bare_blocks;
        let left = self.puzzle.min_land.saturating_sub(self.state.land);
        if bare <= 2 * left {
            return Ok(());
        }
        self.refute(POOL_TOTAL, |_| {
            let text = format!(
                "each new cell of an island meets at most two new 2x2 blocks, so the {left} left meet at most {} of the {bare} without land",
                2 * left
            );
            (text, Vec::new())
        })
    }
}
