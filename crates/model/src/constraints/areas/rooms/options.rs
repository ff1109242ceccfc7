//! The harder techniques. They list the shapes that a room can still have, and share the cells out among the rooms.

use itertools::Itertools;
use pencilsat_board::{Cell, Grid};

use super::groups::Group;
use super::{Extent, Room, Rooms};
use crate::constraints::Polyominoes;
use crate::constraints::subsets::ones;
use crate::deduction::Deduced;
use crate::{Fact, Reason, Store, Technique, words};

pub const SHAPES: Technique = Technique::intermediate("room-shapes").in_place(1);
pub const ONLY_ROOM: Technique = Technique::intermediate("only-room");
const MUST_COVER: Technique = Technique::advanced("must-cover");
const TAKEN: Technique = Technique::advanced("taken-cell").in_place(1);

/// What a room may still become.
struct Options<'a> {
    room: &'a Room,
    core: Group<'a>,
    /// The cells that it can reach, its core first.
    reach: Vec<Cell>,
    /// The cells at which another room stops it.
    foreign: Vec<Cell>,
    /// Its shapes, unless they are too many.
    shapes: Option<(Polyominoes, Vec<u64>)>,
}

impl Options<'_> {
    /// The cells that some shape has.
    fn could_have(&self) -> Vec<Cell> {
        match &self.shapes {
            Some((sets, shapes)) => {
                sets.cells(shapes.iter().fold(0, |all, shape| all | shape)).collect()
            }
            None => self.reach.clone(),
        }
    }

    /// The cells that every shape has.
    fn must_have(&self) -> Vec<Cell> {
        let shared = self
            .shapes
            .as_ref()
            .and_then(|(sets, shapes)| Some((sets, shapes.iter().copied().reduce(|a, b| a & b)?)));
        shared.map_or(Vec::new(), |(sets, shared)| sets.cells(shared).collect())
    }
}

impl Rooms {
    fn options<'a>(&'a self, room: &'a Room, store: &mut Store) -> Option<Options<'a>> {
        let core = self.group(room.clue, store)?;
        let extent = core.cells.iter().copied().fold(Extent(room.clue, room.clue), Extent::with);
        let (mut reach, mut foreign, mut done) = (core.cells.clone(), Vec::new(), 0);
        let mut seen: std::collections::BTreeSet<Cell> = reach.iter().copied().collect();
        while let Some(&cell) = reach.get(done) {
            done += 1;
            for next in self.shape().neighbours(cell) {
                let fits = room
                    .perimeter
                    .is_none_or(|perimeter| extent.with(next).perimeter() <= perimeter);
                if fits && !store.is_true(self.wall(cell, next)) && seen.insert(next) {
                    let is_free =
                        self.group(next, store).is_none_or(|group| group.rooms.is_empty());
                    if is_free { &mut reach } else { &mut foreign }.push(next);
                }
            }
        }
        store.spend(80 * reach.len());
        let shapes = room
            .perimeter
            .and_then(|perimeter| self.shapes(&reach, core.cells.len(), perimeter, store));
        Some(Options { room, core, reach, foreign, shapes })
    }

    fn shapes(
        &self,
        reach: &[Cell],
        core: usize,
        perimeter: usize,
        store: &mut Store,
    ) -> Option<(Polyominoes, Vec<u64>)> {
        let (sets, mut shapes) = (Polyominoes::within(reach.to_vec())?, Vec::new());
        // For each cell, those beyond its walls, and those that come with it. A cell that brings one out of reach is barred.
        let beyond = |&cell: &Cell, is_wall: bool| {
            let next = self
                .shape()
                .neighbours(cell)
                .filter(|&next| store.truth(self.wall(cell, next)) == Some(is_wall));
            next.map(|next| reach.iter().position(|&other| other == next)).collect_vec()
        };
        let bits = |places: Vec<Option<usize>>| {
            places.into_iter().flatten().fold(0u64, |bits, place| bits | 1 << place)
        };
        let parted = reach.iter().map(|cell| bits(beyond(cell, true))).collect_vec();
        let joined = reach.iter().map(|cell| bits(beyond(cell, false))).collect_vec();
        let barred = sets.select(|cell| beyond(&cell, false).contains(&None));
        let visited = sets.search(u64::MAX >> (64 - core), |shape| {
            let (height, width) = sets.extent(shape);
            let is_possible = 2 * (height + width) <= perimeter
                && shape & barred == 0
                && ones(shape).all(|place| parted[place] & shape == 0);
            if is_possible
                && sets.perimeter(shape) == perimeter
                && ones(shape).all(|place| joined[place] & !shape == 0)
            {
                shapes.push(shape);
            }
            is_possible
        });
        store.spend(25 * visited.unwrap_or(2_000));
        visited.map(|_| (sets, shapes))
    }

    /// Concludes what the shapes agree on that pass a `test`. `lead` starts the sentence, and is there if other rooms bear on that.
    fn agree(
        &self,
        options: &Options,
        test: impl Fn(u64) -> bool,
        technique: &Technique,
        lead: Option<&dyn Fn() -> String>,
        store: &mut Store,
    ) -> Deduced<bool> {
        let Some((sets, shapes)) = &options.shapes else { return Ok(false) };
        let shapes = shapes.iter().copied().filter(|&shape| test(shape)).collect_vec();
        let reason = |store: &Store| {
            let room = format!("the room of {}", options.room.origin);
            let added = |&shape: &u64| {
                words::and(sets.cells(shape).skip(options.core.cells.len()).sorted())
            };
            let text = match shapes[..] {
                [] => format!("{room} has no shape left with that perimeter"),
                [only] if only.count_ones() as usize == options.core.cells.len() => {
                    format!("{room} has its perimeter, and cannot grow and keep it")
                }
                [only] => format!("{room} can get its perimeter only by adding {}", added(&only)),
                [_, _] | [_, _, _] => format!(
                    "{room} can get its perimeter only by adding {}",
                    shapes.iter().map(added).join("; or ")
                ),
                _ => format!(
                    "{room} has {} shapes left with that perimeter, and they all agree about a few walls",
                    shapes.len()
                ),
            };
            let foreign = options.foreign.iter().filter_map(|&cell| self.group(cell, store));
            let known = store.decided(self.walls_of(options.reach.iter().copied()));
            match lead {
                Some(lead) => Reason::everything(format!("{}. Then {text}", lead())),
                None => Reason::new(
                    foreign.flat_map(|group| self.joints(&group, store)).chain(known),
                    text,
                ),
            }
            .at(options.could_have())
            .at([options.room.clue])
        };
        if shapes.is_empty() {
            return store.fail(technique, reason);
        }
        let mut facts: Vec<Fact> = Vec::new();
        for (_, &cell) in options
            .reach
            .iter()
            .enumerate()
            .filter(|(place, _)| shapes.iter().all(|shape| shape >> place & 1 == 1))
        {
            for next in self.shape().neighbours(cell) {
                let (wall, bit) = (self.wall(cell, next), sets.select(|other| other == next));
                let is_inside = shapes.iter().map(|shape| shape & bit != 0).all_equal_value();
                facts.extend(is_inside.ok().map(|is_inside| if is_inside { !wall } else { wall }));
            }
        }
        store.spend(10 * facts.len() * shapes.len());
        store.infer_all(facts, technique, reason)
    }

    pub(super) fn use_shapes(&self, room: &Room, store: &mut Store) -> Deduced {
        let Some(options) = self.options(room, store) else { return Ok(()) };
        self.agree(&options, |_| true, &SHAPES, None, store).map(drop)
    }

    /// Gives each room the cells that no other can have, and keeps it from those that another needs.
    pub(super) fn share_out(&self, store: &mut Store) -> Deduced {
        let Some(all) =
            self.rooms.iter().map(|room| self.options(room, store)).collect::<Option<Vec<_>>>()
        else {
            return Ok(());
        };
        let (mut claims, mut taker) =
            (Grid::filled(self.shape(), 0), Grid::filled(self.shape(), None));
        for options in &all {
            options.could_have().into_iter().for_each(|cell| claims[cell] += 1);
            options.must_have().into_iter().for_each(|cell| taker[cell] = Some(options.room));
        }
        if let Some((cell, _)) = claims.iter().find(|&(_, &claims)| claims == 0) {
            return store.fail(&ONLY_ROOM, |_| {
                Reason::everything(format!("no room can take in {cell}")).at([cell])
            });
        }
        for options in &all {
            let (name, core) = (options.room.origin, &options.core.cells);
            let own = options
                .could_have()
                .into_iter()
                .filter(|&cell| claims[cell] == 1 && !core.contains(&cell))
                .collect_vec();
            let doors = |&cell: &Cell| {
                self.shape()
                    .neighbours(cell)
                    .filter(|next| core.contains(next))
                    .map(move |next| !self.wall(cell, next))
            };
            let beside = own
                .iter()
                .filter(|cell| doors(cell).any(|door| !store.is_true(door)))
                .collect_vec();
            if store.infer_all(beside.iter().copied().flat_map(doors), &ONLY_ROOM, |_| {
                Reason::everything(format!(
                    "only the room of {name} can take in {}",
                    words::and(&beside)
                ))
                .at([options.room.clue])
            })? {
                continue;
            }
            self.cover_or_avoid(options, &own, &taker, store)?;
        }
        Ok(())
    }

    fn cover_or_avoid(
        &self,
        options: &Options,
        own: &[Cell],
        taker: &Grid<Option<&Room>>,
        store: &mut Store,
    ) -> Deduced {
        let (Some((sets, _)), name) = (&options.shapes, options.room.origin) else { return Ok(()) };
        let only =
            |cells: &[Cell]| format!("only the room of {name} can take in {}", words::and(cells));
        // One cell at a time makes the shorter argument.
        for cells in own.chunks(1).chain((own.len() > 1).then_some(own)) {
            let needed = sets.select(|cell| cells.contains(&cell));
            if self.agree(
                options,
                |shape| shape & needed == needed,
                &MUST_COVER,
                Some(&|| only(cells)),
                store,
            )? {
                return Ok(());
            }
        }
        let rival = |cell: Cell| taker[cell].filter(|other| other.clue != options.room.clue);
        let taken = options
            .could_have()
            .into_iter()
            .filter_map(|cell| Some((cell, rival(cell)?)))
            .collect_vec();
        for cells in taken.chunks(1).chain((taken.len() > 1).then_some(&taken[..])) {
            let barred = sets.select(|cell| cells.iter().any(|&(other, _)| other == cell));
            let lead = || {
                words::clauses(
                    cells
                        .iter()
                        .map(|(cell, room)| format!("every shape of {} has {cell}", room.origin))
                        .collect(),
                )
            };
            if self.agree(options, |shape| shape & barred == 0, &TAKEN, Some(&lead), store)? {
                break;
            }
        }
        Ok(())
    }
}
