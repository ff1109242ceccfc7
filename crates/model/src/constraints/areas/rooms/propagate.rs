//! For search. The walls say little by themselves, so each look at the board first works out who owns what.
//!
//! A room owns the cells that are open to its clue, and those that no other room can reach. All that it
//! owns must fit in its box, which cuts its reach short, and so may give further cells to other rooms.
//! The walls then follow from the owners.

use pencilsat_board::{Cell, Grid};

use super::{Extent, Room, Rooms};
use crate::constraints::Propagate;
use crate::constraints::areas::Flood;
use crate::deduction::{Contradiction, Deduced};
use crate::propagation::{Store, Watches};

/// Beyond this many cells for all rooms together, a look at the board would take too long.
const MAX_REACHED: usize = 1 << 24;

/// What is known of who owns each cell.
struct Ownership {
    owner: Grid<Option<usize>>,
    /// For each room, the cells that it owns, and their extent.
    owned: Vec<(usize, Extent)>,
}

impl Propagate for Rooms {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        self.flood = Flood::new(self.shape());
        let reach = |room| {
            self.steps(room).map_or(0, |steps| {
                (2 * (steps + 1).saturating_mul(steps + 1)).min(self.shape().area())
            })
        };
        if self.rooms.iter().map(reach).fold(0, usize::saturating_add) > MAX_REACHED {
            return;
        }
        match store.is_grading() {
            true => self.subscribe_techniques(watches),
            false => watches.global_part(),
        }
    }

    fn notice(&mut self, cell: usize, store: &mut Store) -> Deduced {
        self.examine_group(self.shape().cell(cell), store)
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        if store.is_grading() {
            return self.use_technique(part, store);
        }
        let mut flood = std::mem::take(&mut self.flood);
        let result = self.examine(&mut flood, store);
        self.flood = flood;
        result
    }
}

impl Rooms {
    fn examine(&self, flood: &mut Flood, store: &mut Store) -> Deduced {
        let owned = self.rooms.iter().map(|room| (0, Extent(room.clue, room.clue))).collect();
        let mut known = Ownership { owner: Grid::filled(self.shape(), None), owned };
        for (index, room) in self.rooms.iter().enumerate() {
            self.give(index, room.clue, &mut known, flood, store)?;
        }
        while self.give_unrivalled(&mut known, flood, store)? {}
        (0..self.rooms.len()).try_for_each(|index| self.draw_walls(index, &known, flood, store))
    }

    /// Gives a room a cell, and all that is open to that cell.
    fn give(
        &self,
        index: usize,
        cell: Cell,
        known: &mut Ownership,
        flood: &mut Flood,
        store: &mut Store,
    ) -> Deduced {
        flood.start(cell);
        flood.spread(usize::MAX, |from, to| store.is_false(self.wall(from, to)));
        store.spend(12 * flood.cells().len());
        for &cell in flood.cells() {
            if known.owner[cell].replace(index).is_some() {
                return Err(Contradiction);
            }
            let (count, extent) = known.owned[index];
            known.owned[index] = (count + 1, extent.with(cell));
        }
        Ok(())
    }

    /// Floods the cells that a room could hold.
    fn reach(&self, index: usize, known: &Ownership, flood: &mut Flood, store: &mut Store) {
        let (room, (_, extent)) = (&self.rooms[index], known.owned[index]);
        flood.start(room.clue);
        flood.spread(self.steps(room).unwrap_or(0), |from, to| {
            known.owner[to].is_none_or(|owner| owner == index)
                && room.perimeter.is_none_or(|perimeter| extent.with(to).perimeter() <= perimeter)
                && !store.is_true(self.wall(from, to))
                // A wall between it and a cell that the room owns would lie inside the room.
                && self.shape().neighbours(to).all(|next| known.owner[next] != Some(index) || !store.is_true(self.wall(to, next)))
        });
        store.spend(30 * flood.cells().len());
    }

    /// Gives away the cells that only one room can reach. Returns whether there were any.
    fn give_unrivalled(
        &self,
        known: &mut Ownership,
        flood: &mut Flood,
        store: &mut Store,
    ) -> Deduced<bool> {
        let mut claims = Grid::filled(self.shape(), (0usize, 0));
        for index in 0..self.rooms.len() {
            self.reach(index, known, flood, store);
            flood.cells().iter().for_each(|&cell| claims[cell] = (claims[cell].0 + 1, index));
        }
        let mut has_given = false;
        for (cell, &(claims, index)) in claims.iter() {
            match claims {
                0 => return Err(Contradiction),
                1 if known.owner[cell].is_none() => {
                    self.give(index, cell, known, flood, store)?;
                    has_given = true;
                }
                _ => {}
            }
        }
        Ok(has_given)
    }

    fn draw_walls(
        &self,
        index: usize,
        known: &Ownership,
        flood: &mut Flood,
        store: &mut Store,
    ) -> Deduced {
        let (room @ Room { perimeter, .. }, shape) = (&self.rooms[index], self.shape());
        let is_owned = |cell: Cell| known.owner[cell] == Some(index);
        self.reach(index, known, flood, store);
        let (mut length, mut exits) = (0, Vec::new());
        for &cell in flood.cells().iter().filter(|&&cell| is_owned(cell)) {
            length += 4;
            for next in shape.neighbours(cell) {
                let wall = self.wall(cell, next);
                if is_owned(next) {
                    length -= 1;
                    store.require(!wall)?;
                } else if flood.place(next).is_none() {
                    store.require(wall)?;
                } else if !store.is_true(wall) {
                    exits.push((wall, next));
                }
            }
        }
        let Some(perimeter) = *perimeter else { return Ok(()) };
        let (count, extent) = known.owned[index];
        // A room of n cells has a perimeter of 2n + 2 at most.
        let (fewest, reached) = ((perimeter / 2).saturating_sub(1), flood.cells().len());
        if self.steps(room).is_none()
            || extent.perimeter() > perimeter
            || reached < fewest
            || reached == count && length != perimeter
        {
            return Err(Contradiction);
        }
        let has_one_exit = exits.iter().all(|&(_, next)| next == exits[0].1);
        if reached == fewest || length != perimeter && has_one_exit {
            exits.into_iter().try_for_each(|(wall, _)| store.require(!wall))?;
        }
        Ok(())
    }
}
