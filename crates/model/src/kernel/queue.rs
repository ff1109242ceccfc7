//! The calls that constraints are owed, the lowest rank first.

use std::collections::VecDeque;

use super::technique::RANKS;

#[derive(Clone, Copy)]
pub enum Call {
    Notice { constraint: u32, tag: u32 },
    Examine { part: u32 },
}

#[derive(Default)]
pub struct Queue {
    calls: [VecDeque<Call>; RANKS],
    /// A bit for each rank that has a call.
    ranks: u32,
    /// For each part, the same.
    queued_at: Vec<u32>,
}

impl Queue {
    pub fn make_room(&mut self, parts: usize) {
        self.queued_at.resize(parts, 0);
    }

    /// A part is queued at most once at each rank.
    #[inline]
    pub fn push(&mut self, rank: usize, call: Call) {
        if let Call::Examine { part } = call {
            let queued_at = &mut self.queued_at[part as usize];
            if *queued_at >> rank & 1 == 1 {
                return;
            }
            *queued_at |= 1 << rank;
        }
        self.calls[rank].push_back(call);
        self.ranks |= 1 << rank;
    }

    /// The oldest call of the lowest rank, if that is below `limit`.
    #[inline]
    pub fn pop(&mut self, limit: usize) -> Option<(usize, Call)> {
        let rank = Some(self.ranks.trailing_zeros() as usize).filter(|&rank| rank < limit)?;
        let call = self.calls[rank].pop_front()?;
        self.ranks ^= u32::from(self.calls[rank].is_empty()) << rank;
        if let Call::Examine { part } = call {
            self.queued_at[part as usize] ^= 1 << rank;
        }
        Some((rank, call))
    }

    pub fn clear(&mut self) {
        while self.pop(RANKS).is_some() {}
    }
}
