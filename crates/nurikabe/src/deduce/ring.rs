//! Where two islands meet at a corner, the other two cells there are sea. The sea joins those by going round one of the
//! islands, which takes 2(h + w) + 3 cells if that is h tall and w wide. A scarce sea cannot go round much.

use itertools::{Itertools, iproduct};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Cell, Grid};

use super::state::State;
use super::{NurikabeDeducer, SEA_REACH};

/// A larger board has too many rectangles to look through.
const MAX_AREA: usize = 2_500;

/// The first and the last cell of a rectangle.
type Bounds = [Cell; 2];

fn widened([first, last]: Bounds, cell: Cell) -> Bounds {
    [
        Cell { row: first.row.min(cell.row), col: first.col.min(cell.col) },
        Cell { row: last.row.max(cell.row), col: last.col.max(cell.col) },
    ]
}

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// Keeps an island within a ring, if it meets one that has room in none. Returns whether that was news.
    pub(super) fn limit_rings(&mut self, island: usize) -> Deduced<bool> {
        if !self.puzzle.sea_is_scarce() || self.puzzle.shape().area() > MAX_AREA {
            return Ok(false);
        }
        let (state, (core, _)) = (&self.state, self.core(island));
        let around = state.groups.members(core).flat_map(|cell| state.around(cell));
        let land = around.filter(|&cell| state.state[cell] == State::Land);
        let met = land.filter_map(|cell| state.island(state.groups.find(cell)));
        let met = met.filter(|&other| other != island).sorted_unstable().dedup().collect_vec();
        self.stats.work += 8 * state.groups.size(core) as u64;
        let before = self.state.trail.len();
        for other in met {
            let (inner, outer, room) = match (self.room_in_rings(island), self.room_in_rings(other))
            {
                (Some(_), Some(_)) => continue,
                (own, None) => (island, other, own),
                (None, its) => (other, island, its),
            };
            let why = |pencil: &Self, ending: &str| {
                let (first, second, sea) =
                    (pencil.name(inner), pencil.name(outer), pencil.puzzle.max_sea());
                let text = format!(
                    "{first} and {second} meet at a corner, so the sea goes round one of them. Its {sea} cells cannot go round the second, {ending}"
                );
                (text, [inner, outer].map(|island| pencil.puzzle.islands[island].clue).to_vec())
            };
            let Some(room) = room else {
                return self.refute(SEA_REACH, |pencil| why(pencil, "nor round the first"));
            };
            let keep = |pencil: &Self, cell: usize| widened(room, pencil.state.place(cell)) == room;
            self.keep_claims(inner, keep, SEA_REACH, |pencil| {
                why(pencil, "nor round the first if that spreads further")
            })?;
            if self.state.trail.len() > before {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The bounds of all the rectangles that the sea can go round, and in which the island has room.
    fn room_in_rings(&mut self, island: usize) -> Option<Bounds> {
        let (shape, own) = (self.puzzle.shape(), self.puzzle.islands[island]);
        let core =
            self.state.groups.members(self.core(island).0).map(|cell| self.state.place(cell));
        let [first, last] = core.fold([own.clue; 2], widened);
        // For each corner between cells, how many of the island's claims lie above it and to its left.
        let mut claims = Grid::filled(shape.corners(), 0);
        for Cell { row, col } in self.reach.of(island).map(|cell| self.state.place(cell)) {
            claims[Cell { row: row + 1, col: col + 1 }] = 1;
        }
        for Cell { row, col } in shape.cells() {
            let at = |row, col| claims[Cell { row, col }];
            claims[Cell { row: row + 1, col: col + 1 }] +=
                at(row, col + 1) + at(row + 1, col) - at(row, col);
        }
        let (mut room, half_ring): (Option<Bounds>, _) =
            (None, self.puzzle.max_sea().saturating_sub(3) / 2);
        // The first row or column of each inland stretch of some length that covers the core.
        let starts = |first: usize, last: usize, len: usize, side: usize| {
            (last + 1).saturating_sub(len).max(1)..(first + 1).min(side - len)
        };
        self.stats.work += 4 * shape.area() as u64;
        for rows in 1..half_ring.min(shape.rows - 1) {
            let cols = (half_ring - rows).min(shape.cols.saturating_sub(2));
            for (top, left) in iproduct!(
                starts(first.row, last.row, rows, shape.rows),
                starts(first.col, last.col, cols, shape.cols)
            ) {
                let (at, bottom, right) =
                    (|row, col| claims[Cell { row, col }], top + rows, left + cols);
                self.stats.work += 2;
                if at(bottom, right) + at(top, left) - at(top, right) - at(bottom, left)
                    >= if own.sized { own.max_size } else { 1 }
                {
                    let corners =
                        [Cell { row: top, col: left }, Cell { row: bottom - 1, col: right - 1 }];
                    room = Some(corners.into_iter().fold(room.unwrap_or(corners), widened));
                }
            }
        }
        room
    }
}
