//! Which islands can still reach each cell.
//!
//! An island claims the cells that it could hold. Its claims are found once, by a search from its
//! core, and after that only shrink. A cell with no claim is sea.

use pencilsat_puzzle::deduction::{Agenda, Deduced, Why};

use super::state::{State, Undo, select};
use super::{NurikabeDeducer, UNREACHABLE};

/// Boards on which the islands would claim more cells than this go without the rules that need claims.
const MAX_CLAIMS: usize = 1 << 22;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Claim {
    island: u32,
    /// The next claim on the same cell.
    next: u32,
    live: bool,
}

#[derive(Clone, Copy)]
struct Claimed {
    first: u32,
    live: u32,
    /// The live claims' islands, combined by exclusive or: the island itself, if there is one.
    islands: u32,
}

pub struct Reach {
    claims: Vec<Claim>,
    cells: Vec<Claimed>,
    /// Each island's claims as (cell, claim), the live ones first.
    lists: Vec<(u32, u32)>,
    /// For each island surveyed so far, where its list starts and how many in it are live.
    spans: Vec<(usize, usize)>,
    /// Whether the survey is over, with or without a result.
    finished: bool,
    /// Islands whose claims may have shrunk.
    pub stale: Agenda,
    /// Islands for the advanced rules to look at again.
    pub unstudied: Agenda,
}

impl Reach {
    pub fn new(cells: usize, islands: usize) -> Reach {
        Reach {
            claims: Vec::with_capacity(2 * cells),
            cells: vec![Claimed { first: END, live: 0, islands: 0 }; cells],
            lists: Vec::with_capacity(2 * cells),
            spans: Vec::with_capacity(islands),
            finished: false,
            stale: Agenda::empty(islands),
            unstudied: Agenda::empty(islands),
        }
    }

    pub fn is_unfinished(&self) -> bool {
        !self.finished
    }

    pub fn has_claims(&self) -> bool {
        !self.claims.is_empty()
    }

    /// Queues the islands that claim `cell`. The advanced rules need to hear only of new land: all
    /// else reaches them as a reach that shrinks.
    #[inline]
    pub fn disturb(&mut self, cell: usize, is_new_land: bool) {
        let mut queue = |island: u32| {
            self.stale.push(island as usize);
            if is_new_land {
                self.unstudied.push(island as usize);
            }
        };
        match self.cells[cell] {
            Claimed { live: 0, .. } => {}
            Claimed { live: 1, islands, .. } => queue(islands),
            Claimed { mut first, .. } => {
                while let Some(claim) = self.claims.get(first as usize) {
                    if claim.live {
                        queue(claim.island);
                    }
                    first = claim.next;
                }
            }
        }
    }

    /// The cells that an island claims.
    #[inline]
    pub fn of(&self, island: usize) -> impl Iterator<Item = usize> {
        let (start, live) = self.spans[island];
        self.lists[start..start + live].iter().map(|&(cell, _)| cell as usize)
    }

    #[inline]
    pub fn is_only(&self, island: usize, cell: usize) -> bool {
        (self.cells[cell].live == 1) & (self.cells[cell].islands as usize == island)
    }

    /// Revives an island's claims until it has `size` again.
    pub fn restore(&mut self, island: usize, size: usize) {
        let (start, live) = self.spans[island];
        for &(cell, claim) in &self.lists[start + live..start + size] {
            self.claims[claim as usize].live = true;
            self.cells[cell as usize].live += 1;
            self.cells[cell as usize].islands ^= island as u32;
        }
        self.spans[island].1 = size;
    }
}

/// The meanings of a cell's stamp in one search.
#[derive(Clone, Copy)]
struct Stamps {
    /// In the first search, every cell that has no higher stamp is allowed.
    allowed: u32,
    barred: u32,
    /// Land that the search has touched, and will enter when it has paid for its cells.
    promised: u32,
    reached: u32,
}

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// Makes one island's claims. After the last, cells that have none are decided.
    pub(super) fn survey_next_island(&mut self) -> Deduced {
        let island = self.reach.spans.len();
        if self.reach.claims.len() > MAX_CLAIMS {
            self.reach = Reach { finished: true, ..Reach::new(self.state.state.len(), 0) };
            return Ok(());
        }
        if island == self.puzzle.islands.len() {
            self.reach.finished = true;
            self.stats.work += self.state.state.len() as u64;
            return (0..self.state.state.len()).try_for_each(|cell| {
                match self.reach.cells[cell].live {
                    0 => self.unclaimed(cell, UNREACHABLE, Self::out_of_reach),
                    _ => Ok(()),
                }
            });
        }
        self.search::<true>(island)?;
        let reach = &mut self.reach;
        reach.spans.push((reach.lists.len(), self.scratch.cells.len()));
        for &cell in &self.scratch.cells {
            let (claimed, claim) = (&mut reach.cells[cell], reach.claims.len() as u32);
            reach.claims.push(Claim { island: island as u32, next: claimed.first, live: true });
            *claimed = Claimed {
                first: claim,
                live: claimed.live + 1,
                islands: claimed.islands ^ island as u32,
            };
            reach.lists.push((cell as u32, claim));
        }
        reach.unstudied.push(island);
        Ok(())
    }

    pub(super) fn shrink_reach(&mut self, island: usize) -> Deduced {
        let reached = self.search::<false>(island)?;
        self.keep_claims(
            island,
            |pencil, cell| pencil.scratch.stamps[cell] == reached,
            UNREACHABLE,
            Self::out_of_reach,
        )
    }

    fn out_of_reach(&self) -> Why {
        ("no island can reach that far".into(), Vec::new())
    }

    /// Drops the island's claims on the cells that it cannot `keep`.
    #[inline]
    pub(super) fn keep_claims(
        &mut self,
        island: usize,
        keep: impl Fn(&Self, usize) -> bool,
        rule: usize,
        why: impl Fn(&Self) -> Why,
    ) -> Deduced {
        let (start, before) = self.reach.spans[island];
        let mut end = start + before;
        for position in (start..end).rev() {
            let (cell, claim) = self.reach.lists[position];
            if !keep(self, cell as usize) {
                end -= 1;
                self.reach.lists.swap(position, end);
                self.reach.claims[claim as usize].live = false;
                let claimed = &mut self.reach.cells[cell as usize];
                (claimed.live, claimed.islands) =
                    (claimed.live - 1, claimed.islands ^ island as u32);
                if claimed.live == 1 && self.state.state[cell as usize] != State::Sea {
                    self.reach.unstudied.push(claimed.islands as usize);
                }
            }
        }
        if end == start + before {
            return Ok(());
        }
        self.reach.spans[island].1 = end - start;
        self.state.trail.push(Undo::Reach(island as u32, before as u32));
        self.reach.unstudied.push(island);
        if rule != UNREACHABLE {
            self.reach.stale.push(island);
        }
        for position in end..start + before {
            let cell = self.reach.lists[position].0 as usize;
            if self.reach.cells[cell].live == 0 {
                self.unclaimed(cell, rule, &why)?;
            }
        }
        Ok(())
    }

    fn unclaimed(&mut self, cell: usize, rule: usize, why: impl Fn(&Self) -> Why) -> Deduced {
        match self.state.state[cell] {
            State::Land => {
                self.refute(rule, |pencil| pencil.about(cell, "is out of every island's reach"))
            }
            _ => self.conclude(cell, State::Sea, rule, why),
        }
    }

    /// Finds what the island can reach, nearest first, and returns the stamp of those cells. They
    /// are also left in the scratch list.
    ///
    /// A cell beside other land brings that land with it. So the search enters such a cell only if
    /// the island can afford both, and enters the land when it has paid for all of it.
    fn search<const FIRST: bool>(&mut self, island: usize) -> Deduced<u32> {
        let first = self.scratch.fresh_stamps(4);
        let stamp =
            Stamps { allowed: first, barred: first + 1, promised: first + 2, reached: first + 3 };
        let (core, spare) = self.core(island);
        if !FIRST && spare > 0 {
            self.reach.of(island).for_each(|cell| self.scratch.stamps[cell] = stamp.allowed);
        }
        self.scratch.cells.clear();
        self.scratch.pending.clear();
        self.enter_land(core, stamp.reached);

        let mut done = 0;
        for distance in 1..=spare {
            let layer = done..self.scratch.cells.len();
            if layer.is_empty() && self.scratch.pending.is_empty() {
                break;
            }
            done = layer.end;
            for position in layer {
                let is_allowed = |next: usize| {
                    let found = self.scratch.stamps[next];
                    (if FIRST { found < stamp.allowed } else { found == stamp.allowed })
                        & (self.state.state[next] == State::Open)
                };
                for next in select(self.state.neighbours(self.scratch.cells[position]), is_allowed)
                {
                    if self.can_take::<FIRST>(next, distance, spare, stamp) {
                        self.scratch.stamps[next] = stamp.reached;
                        self.scratch.cells.push(next);
                    }
                }
            }
            while let Some(due) = self.scratch.pending.iter().position(|&(_, at)| at == distance) {
                let (root, _) = self.scratch.pending.swap_remove(due);
                self.enter_land(root, stamp.reached);
            }
        }
        self.stats.work += 8 + 4 * self.scratch.cells.len() as u64;

        let (room, needed) = (self.scratch.cells.len(), self.puzzle.islands[island].max_size);
        if self.puzzle.islands[island].sized && room < needed {
            return self.refute(UNREACHABLE, |pencil| {
                pencil.about(core, &format!("has room for only {room} cells"))
            });
        }
        Ok(stamp.reached)
    }

    #[inline]
    fn enter_land(&mut self, root: usize, reached: u32) {
        for member in self.state.groups.members(root) {
            self.scratch.stamps[member] = reached;
            self.scratch.cells.push(member);
        }
    }

    /// Whether the island can take `cell` at this distance with the land beside it. If so, that
    /// land is promised.
    #[inline]
    fn can_take<const FIRST: bool>(
        &mut self,
        cell: usize,
        distance: usize,
        spare: usize,
        stamp: Stamps,
    ) -> bool {
        self.state.land_neighbours(cell).all(|next| self.scratch.stamps[next] == stamp.reached)
            || self.can_afford::<FIRST>(cell, distance, spare, stamp)
    }

    fn can_afford<const FIRST: bool>(
        &mut self,
        cell: usize,
        distance: usize,
        spare: usize,
        stamp: Stamps,
    ) -> bool {
        let (state, stamps) = (&self.state, &mut self.scratch.stamps);
        let mut cost = distance;
        for root in state.land_beside(cell).filter(|&root| stamps[root] != stamp.reached) {
            let is_free = || {
                state.island(root).is_none()
                    && (FIRST
                        || state.groups.members(root).all(|member| stamps[member] == stamp.allowed))
            };
            if stamps[root] != stamp.promised && !is_free() {
                stamps[cell] = stamp.barred;
                return false;
            }
            cost += state.groups.size(root);
        }
        if cost > spare {
            // It may yet be entered from that land, if the land is promised by a shorter way.
            return false;
        }
        for root in state.land_beside(cell) {
            if stamps[root] < stamp.promised {
                stamps[root] = stamp.promised;
                self.scratch.pending.push((root, distance + state.groups.size(root)));
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use pencilsat_puzzle::deduction::Level;
    use pencilsat_puzzle::{Puzzle, SHADED, UNSHADED};

    /// r2c2 touches two pieces of land. The 5 gets to the small one by r3c1 without the large one.
    #[test]
    fn land_is_not_charged_for_other_land_beside_the_same_cell() {
        let empty = ". . . . . . .";
        let rows = [empty, "5 . . . . 4 .", empty, ". . . . . 3 .", empty, ". . . . . 3 ."];
        let text = &format!("nurikabe\n{}", rows.join("\n"));
        let puzzle = Puzzle::parse(text, &[&crate::NURIKABE]).unwrap();
        let mut deducer = puzzle.deducer(pencilsat_puzzle::deduction::Purpose::Search);
        let slot = |row: usize, col: usize| (row - 1) * 7 + col - 1;
        for (row, col) in [(2, 3), (2, 4), (3, 2)] {
            deducer.assign(slot(row, col), UNSHADED).unwrap();
        }
        // One answer has the 5 go on through r4c2 to r5c2.
        assert_eq!(deducer.propagate(Level::Basic, u64::MAX), Ok(true));
        assert_ne!(deducer.value(slot(5, 2)), Some(SHADED));
    }
}
