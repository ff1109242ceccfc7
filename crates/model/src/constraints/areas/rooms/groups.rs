//! The basic techniques. They look at one group, which is cells with no wall between them, and at those beside it.

use itertools::Itertools;
use pencilsat_board::Cell;

use super::options::{ONLY_ROOM, SHAPES};
use super::{Extent, Room, Rooms};
use crate::constraints::{Propagate, Strategy};
use crate::deduction::Deduced;
use crate::kernel::Watches;
use crate::{Fact, Reason, Store, Technique, words};

const ONE_CLUE: Technique = Technique::basic("one-clue");
const NO_INNER_WALL: Technique = Technique::basic("no-inner-wall");
const TOO_FAR: Technique = Technique::basic("room-perimeter");
const ONE_EXIT: Technique = Technique::basic("room-exit");

/// Beyond this many cells for all rooms together, a look at the board would take too long.
const MAX_REACHED: usize = 1 << 24;
/// A larger group is left to the checker, so that a change costs little.
const MAX_GROUP: usize = 64;
/// A room that can reach further than this is not examined after each change within its reach.
const MAX_WATCHED_STEPS: usize = 6;

pub(super) struct Group<'a> {
    pub cells: Vec<Cell>,
    /// The rooms whose clues it holds.
    pub rooms: Vec<&'a Room>,
}

impl Propagate for Rooms {
    fn strategy(&self) -> Strategy {
        Strategy::Decompose { after: 0 }
    }

    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        let shape = self.shape();
        let reach = |room| {
            self.steps(room)
                .map_or(0, |steps| (2 * (steps + 1).saturating_mul(steps + 1)).min(shape.area()))
        };
        if self.rooms.iter().map(reach).fold(0, usize::saturating_add) > MAX_REACHED {
            return;
        }
        for (a, b) in shape.edges() {
            [a, b].into_iter().for_each(|cell| watches.now_on(self.wall(a, b), shape.index(cell)));
        }
        watches.part([]);
        watches.global_part_for(&ONLY_ROOM);
        for room in &self.rooms {
            let steps = self.steps(room).unwrap_or(0).min(MAX_WATCHED_STEPS) as isize + 1;
            let square = (-steps..=steps).cartesian_product(-steps..=steps);
            let near = square.filter(|(down, right)| down.abs() + right.abs() <= steps);
            let near = near.filter_map(|(down, right)| shape.step(room.clue, down, right));
            watches.part_for(
                &SHAPES,
                self.walls_of(near).filter_map(Fact::slot).sorted_unstable().dedup(),
            );
            watches.sweep_last();
        }
    }

    fn notice(&mut self, cell: usize, store: &mut Store) -> Deduced {
        self.examine_group(self.shape().cell(cell), store)
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        match part {
            0 => self.shape().cells().try_for_each(|cell| self.examine_group(cell, store)),
            1 => self.share_out(store),
            _ => self.use_shapes(&self.rooms[part - 2], store),
        }
    }
}

impl Rooms {
    pub(super) fn walls_of(
        &self,
        cells: impl IntoIterator<Item = Cell>,
    ) -> impl Iterator<Item = Fact> {
        cells.into_iter().flat_map(move |cell| {
            self.shape().neighbours(cell).map(move |next| self.wall(cell, next))
        })
    }

    /// There is none if it is too large.
    pub(super) fn group(&self, start: Cell, store: &Store) -> Option<Group<'_>> {
        let (mut cells, mut done) = (vec![start], 0);
        while let Some(&cell) = cells.get(done).filter(|_| cells.len() <= MAX_GROUP) {
            done += 1;
            for next in self.shape().neighbours(cell) {
                if store.is_false(self.wall(cell, next)) && !cells.contains(&next) {
                    cells.push(next);
                }
            }
        }
        let clues = cells.iter().filter(|&&cell| self.has_clue[cell]);
        let rooms =
            clues.filter_map(|cell| self.rooms.binary_search_by_key(cell, |room| room.clue).ok());
        let rooms = rooms.map(|index| &self.rooms[index]).collect();
        (cells.len() <= MAX_GROUP).then_some(Group { cells, rooms })
    }

    /// The facts that hold a group together.
    pub(super) fn joints(&self, group: &Group, store: &Store) -> Vec<Fact> {
        self.walls_of(group.cells.iter().copied())
            .filter(|&wall| store.is_false(wall))
            .map(|wall| !wall)
            .collect()
    }

    /// Each cell of `a` with each neighbour of it in `b`.
    fn contacts(&self, a: &[Cell], b: &[Cell]) -> Vec<Fact> {
        let beside = |&cell: &Cell| {
            self.shape()
                .neighbours(cell)
                .filter(|next| b.contains(next))
                .map(move |next| self.wall(cell, next))
        };
        a.iter().flat_map(beside).collect()
    }

    fn examine_group(&self, start: Cell, store: &mut Store) -> Deduced {
        let Some(group) = self.group(start, store) else { return Ok(()) };
        store.spend(60 * group.cells.len());
        let name = || {
            group.rooms.first().map_or(format!("the room at {start}"), |room| {
                format!("the room of {}", room.origin)
            })
        };
        let held = |store: &Store, text: String| {
            Reason::new(self.joints(&group, store), text).at(group.cells.clone())
        };
        if let [first, second, ..] = group.rooms[..] {
            return store.fail(&ONE_CLUE, |store| {
                held(store, format!("{} and {} are in one room", first.origin, second.origin))
            });
        }
        let inner = self.contacts(&group.cells, &group.cells);
        let perimeter = 4 * group.cells.len() - inner.len();
        store.infer_all(inner.into_iter().map(|wall| !wall), &NO_INNER_WALL, |store| {
            held(store, format!("no wall may end inside {}", name()))
        })?;

        let exits = |store: &Store| {
            let open = |&cell: &Cell| {
                self.shape()
                    .neighbours(cell)
                    .filter(move |&next| store.truth(self.wall(cell, next)).is_none())
            };
            group.cells.iter().flat_map(open).sorted_unstable().dedup().collect_vec()
        };
        let wanted = group.rooms.first().map(|room| room.perimeter.unwrap_or(perimeter));
        if wanted == Some(4) && group.rooms[0].perimeter.is_some() && group.cells.len() == 1 {
            let text = |_: &Store| {
                Reason::new([], format!("{} is the perimeter of one cell", group.rooms[0].origin))
                    .at([start])
            };
            return store.infer_all(self.walls_of([start]), &TOO_FAR, text).map(drop);
        }
        for exit in exits(store) {
            if let Some(other) = self.group(exit, store) {
                self.keep_apart(&group, &other, store)?;
            }
        }
        let why = |store: &Store, exits: &str| {
            let text = match (group.rooms.first(), wanted) {
                (Some(room), Some(_)) => format!(
                    "the room of {} has a perimeter of {perimeter} so far, and {exits}",
                    room.origin
                ),
                _ => format!("the room at {start} has no clue yet, and {exits}"),
            };
            Reason::new(store.decided(self.walls_of(group.cells.iter().copied())), text)
                .at(group.cells.clone())
        };
        match exits(store)[..] {
            _ if wanted == Some(perimeter) => Ok(()),
            [] => store.fail(&ONE_EXIT, |store| why(store, "no way to grow")),
            [exit] => {
                let doors = self
                    .contacts(&group.cells, &[exit])
                    .into_iter()
                    .filter(|&wall| !store.is_true(wall));
                let doors = doors.map(|wall| !wall).collect_vec();
                store
                    .infer_all(doors, &ONE_EXIT, |store| {
                        why(store, &format!("can grow only into {exit}"))
                    })
                    .map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Walls two groups off from each other if they cannot be one room.
    fn keep_apart(&self, own: &Group, other: &Group, store: &mut Store) -> Deduced {
        let (walls, cells) = (self.contacts(&own.cells, &other.cells), || {
            own.cells.iter().chain(&other.cells).copied()
        });
        let drawn = walls.iter().copied().find(|&wall| store.is_true(wall));
        let least = cells().fold(Extent(own.cells[0], own.cells[0]), Extent::with).perimeter();
        let rooms = own.rooms.iter().chain(&other.rooms).collect_vec();
        let mut part = |technique, wall: Option<Fact>, text: &dyn Fn(&Store) -> String| {
            let reason = |store: &Store| {
                let joints = [own, other].into_iter().flat_map(|group| self.joints(group, store));
                Reason::new(joints.chain(wall), text(store)).at(cells())
            };
            store.infer_all(walls.iter().copied(), technique, reason).map(drop)
        };
        match (&rooms[..], drawn) {
            ([a, b, ..], _) => part(&ONE_CLUE, None, &|_| {
                format!("{} and {} need a room each", a.origin, b.origin)
            }),
            (_, Some(wall)) => part(&NO_INNER_WALL, drawn, &|store| {
                format!("{}, and no wall may end inside a room", words::facts(store.slots, [wall]))
            }),
            ([room], _) if room.perimeter.is_some_and(|perimeter| perimeter < least) => {
                part(&TOO_FAR, None, &|_| {
                    let added = words::and(
                        if own.rooms.is_empty() { own } else { other }.cells.iter().sorted(),
                    );
                    format!(
                        "with {added}, the room of {} would have a perimeter of {least} or more",
                        room.origin
                    )
                })
            }
            _ => Ok(()),
        }
    }
}
