//! The ways to shade the rest of a numbered room, or of two that touch. What all ways agree on holds.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::subsets::ones;
use pencilsat_puzzle::constraints::{Cut, Group, Needs, Polyominoes};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Cell, Fact, Model, Reason, Shape, Store, Technique, words};

const PATTERNS: Technique = Technique::intermediate("room-patterns").in_place(1);
const PATTERNS_IN_PLACE: Technique = Technique::advanced("room-chains");
const TWO_ROOMS: Technique = Technique::advanced("two-rooms").in_place(5);

/// The search gives up after placing this many shaded cells in one room, or in two.
const MAX_PLACED: [usize; 2] = [4_000, 400];
/// A sentence lists the patterns if they have at most this many cells in all.
const MAX_LISTED: usize = 24;

struct Rooms {
    shape: Shape,
    needs: Rc<Needs>,
    /// A cell of each.
    anchors: Vec<Cell>,
    /// Whether a pattern must also cut nothing off, and leave the runs and rooms around it their places.
    minds_board: bool,
    technique: &'static Technique,
}

fn room_at(needs: &Needs, cell: Cell) -> Option<&Group> {
    needs.groups_of(cell).find(|group| group.is_exact && group.count > 0)
}

pub fn add(shape: Shape, needs: &Rc<Needs>, model: &mut Model) {
    let slots = |cells: &[Cell]| cells.iter().map(|&cell| shape.index(cell)).collect_vec();
    let rooms = |anchors, minds_board, technique| {
        let rooms = Rooms { shape, needs: Rc::clone(needs), anchors, minds_board, technique };
        move |store: &mut Store| rooms.apply(store)
    };
    for Group { cells, .. } in
        shape.cells().filter_map(|cell| room_at(needs, cell).filter(|room| room.cells[0] == cell))
    {
        let near = cells
            .iter()
            .flat_map(|&cell| shape.neighbours(cell))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        model.technique(&PATTERNS, slots(cells), rooms(vec![cells[0]], false, &PATTERNS));
        model.far_technique(
            &PATTERNS_IN_PLACE,
            slots(&near),
            rooms(vec![cells[0]], true, &PATTERNS_IN_PLACE),
        );
        let later = near
            .iter()
            .filter_map(|&cell| room_at(needs, cell))
            .filter(|other| other.cells[0] > cells[0]);
        for other in later
            .unique_by(|other| other.cells[0])
            .filter(|other| cells.len().max(other.cells.len()) <= Cut::NEARBY)
        {
            let watched = [slots(cells), slots(&other.cells)].concat();
            model.far_technique(
                &TWO_ROOMS,
                watched,
                rooms(vec![cells[0], other.cells[0]], true, &TWO_ROOMS),
            );
        }
    }
}

struct Search<'a> {
    rooms: &'a Rooms,
    open: &'a Polyominoes,
    store: &'a Store<'a>,
    /// Each group that a pattern could leave too few places, with the cells that must be unshaded for that.
    near: Vec<Nearby<'a>>,
    patterns: Vec<u64>,
    budget: usize,
    /// What has ruled patterns out, beyond the rooms.
    obstacles: Vec<Cell>,
    has_met_cut: bool,
    unmet: Vec<&'a str>,
}

struct Nearby<'a> {
    group: &'a Group,
    /// How many of its open cells it can spare.
    spare: usize,
    /// For each of those, its own bit if it is in the rooms, and else the bits of its neighbours there.
    cells: Vec<(bool, u64)>,
}

impl<'a> Search<'a> {
    /// Adds so many of each room's free cells to `pattern`, which bars the cells that are `touched`.
    fn extend(
        &mut self,
        pattern: u64,
        touched: u64,
        (free, missing): (u64, usize),
        later: &[(u64, usize)],
    ) {
        let free = free & !touched;
        match later.split_first() {
            _ if missing > 0 => {}
            Some((&next, rest)) => return self.extend(pattern, touched, next, rest),
            None => return self.finish(pattern),
        }
        for place in ones(free).take((free.count_ones() as usize + 1).saturating_sub(missing)) {
            let (cell, rest) = (1 << place, free & !(u64::MAX >> (63 - place)));
            self.budget = self.budget.saturating_sub(1);
            if self.budget > 0 && !self.cuts(pattern | cell, cell) {
                self.extend(
                    pattern | cell,
                    touched | self.open.border(cell),
                    (rest, missing - 1),
                    later,
                );
            }
        }
    }

    fn cuts(&mut self, pattern: u64, last: u64) -> bool {
        let (shape, store) = (self.rooms.shape, self.store);
        let Some(start) = self.open.cells(last).next().filter(|_| self.rooms.minds_board) else {
            return false;
        };
        let is_shaded = |cell| {
            store
                .truth(Fact::shaded(shape, cell))
                .unwrap_or_else(|| self.open.cells(pattern).contains(&cell))
        };
        let Some(cut) = Cut::through(shape, start, Cut::NEARBY, is_shaded) else { return false };
        self.obstacles.extend(cut.cells);
        self.has_met_cut = true;
        true
    }

    fn finish(&mut self, pattern: u64) {
        let is_lost = |&&(is_inside, bits): &&(bool, u64)| (pattern & bits == 0) == is_inside;
        match self.near.iter().find(|near| near.cells.iter().filter(is_lost).count() > near.spare) {
            Some(&Nearby { group, .. }) if !self.unmet.contains(&&group.name[..]) => {
                self.obstacles.extend(&group.cells);
                self.unmet.push(&group.name);
            }
            Some(_) => {}
            None => self.patterns.push(pattern),
        }
    }
}

impl Rooms {
    fn beside(&self, open: &Polyominoes, cell: Cell) -> u64 {
        open.select(|other| cell.row.abs_diff(other.row) + cell.col.abs_diff(other.col) == 1)
    }

    fn nearby(&self, cells: &[Cell], open: &Polyominoes, store: &Store) -> Vec<Nearby<'_>> {
        let truth = |cell| store.truth(Fact::shaded(self.shape, cell));
        let around = cells
            .iter()
            .flat_map(|&cell| self.shape.neighbours(cell).chain([cell]))
            .filter(|&cell| truth(cell).is_none());
        let groups = around
            .flat_map(|cell| self.needs.groups_of(cell))
            .sorted_by_key(|group| (group.cells.first(), group.cells.last(), group.is_exact));
        let nearby = |group| {
            let &Group { cells: ref own, count, .. } = group;
            let spare = own
                .iter()
                .filter(|&&cell| truth(cell) != Some(false))
                .count()
                .checked_sub(count)?;
            let bits = |&cell: &Cell| match open.select(|other| other == cell) {
                0 => (false, self.beside(open, cell)),
                bit => (true, bit),
            };
            let cells = own
                .iter()
                .filter(|&&cell| truth(cell).is_none())
                .map(bits)
                .filter(|&(_, bits)| bits != 0)
                .collect_vec();
            (cells.len() > spare).then_some(Nearby { group, spare, cells })
        };
        groups.dedup_by(|a, b| std::ptr::eq(*a, *b)).filter_map(nearby).collect()
    }

    /// Concludes what all patterns agree on, in the rooms and beside them.
    fn apply(&self, store: &mut Store) -> Deduced<bool> {
        let shaded = |cell| Fact::shaded(self.shape, cell);
        let rooms =
            self.anchors.iter().filter_map(|&cell| room_at(&self.needs, cell)).collect_vec();
        let lack = |room: &&Group| {
            room.count.saturating_sub(
                room.cells.iter().filter(|&&cell| store.is_true(shaded(cell))).count(),
            )
        };
        let (missing, inside) = (
            rooms.iter().map(lack).collect_vec(),
            rooms.iter().flat_map(|room| room.cells.iter().copied()),
        );
        if missing.contains(&0) {
            return Ok(false);
        }
        let cells = inside
            .clone()
            .filter(|&cell| store.truth(shaded(cell)).is_none())
            .sorted()
            .collect_vec();
        let Some(open) = &Polyominoes::within(cells.clone()) else { return Ok(false) };
        let shares = rooms
            .iter()
            .map(|room| open.select(|cell| room.cells.contains(&cell)))
            .zip(missing.iter().copied())
            .collect_vec();
        let (near, most) = (
            if self.minds_board { self.nearby(&cells, open, store) } else { Vec::new() },
            MAX_PLACED[rooms.len() - 1],
        );
        let (patterns, obstacles, unmet) = Default::default();
        let mut search = Search {
            rooms: self,
            open,
            store,
            near,
            patterns,
            budget: most,
            obstacles,
            has_met_cut: false,
            unmet,
        };
        search.extend(0, 0, (0, 0), &shares);
        let Search { patterns, budget, obstacles, has_met_cut, unmet, .. } = search;
        let conditions = [
            (missing != [1], "share an edge"),
            (has_met_cut, "complete a diagonal chain that parts the unshaded cells"),
        ];
        let starving = (!unmet.is_empty())
            .then(|| format!("leave too few cells to shade in {}", words::or(unmet)));
        store.spend((most - budget + 10) * if self.minds_board { 100 } else { 10 });
        let size: usize = missing.iter().sum();
        let is_listed = patterns.len() <= 1 || patterns.len() * size <= MAX_LISTED;
        // Nobody keeps many patterns of two rooms in mind.
        if budget == 0 || rooms.len() > 1 && !is_listed {
            return Ok(false);
        }

        let all = open.select(|_| true);
        let (always, ever) = patterns
            .iter()
            .fold((all, 0), |(always, ever), pattern| (always & pattern, ever | pattern));
        let is_always_touched = |&cell: &Cell| {
            let beside = self.beside(open, cell);
            beside & always == 0 && patterns.iter().all(|pattern| pattern & beside != 0)
        };
        let outside = cells
            .iter()
            .flat_map(|&cell| self.shape.neighbours(cell))
            .filter(|&cell| store.truth(shaded(cell)).is_none());
        let unshaded = open.cells(all & !ever).chain(outside.filter(is_always_touched));
        let facts = open.cells(always).map(shaded).chain(unshaded.map(|cell| !shaded(cell)));
        let facts = if patterns.is_empty() { vec![Fact::FALSE] } else { facts.collect() };
        store.infer_all(facts, self.technique, |store| {
            let need = |(room, &missing): (&&Group, &usize)| {
                format!(
                    "{} needs {}",
                    room.name,
                    words::count(
                        missing,
                        if missing < room.count { "more shaded cells" } else { "shaded cells" }
                    )
                )
            };
            let conditions = conditions
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, text)| text.into())
                .chain(starving)
                .collect_vec();
            let limit = if conditions.is_empty() {
                String::new()
            } else {
                format!(", which must not {}", conditions.join(", nor "))
            };
            let needs = words::clauses(rooms.iter().zip(&missing).map(need).collect());
            let ways = match patterns.len() {
                0 => "There is no way to do that".into(),
                _ if is_listed => {
                    let separator = if size == 1 { " or " } else { "; or " };
                    format!(
                        "That leaves only {}",
                        patterns
                            .iter()
                            .map(|&pattern| words::and(open.cells(pattern)))
                            .join(separator)
                    )
                }
                count => format!(
                    "There are {count} ways to do that, and they all agree about a few cells"
                ),
            };
            Reason::new(
                store.decided(inside.clone().chain(obstacles).map(shaded)),
                format!("{needs}{limit}. {ways}"),
            )
            .at(inside)
        })
    }
}
