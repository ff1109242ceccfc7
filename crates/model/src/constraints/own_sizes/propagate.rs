//! Each cell is a part, which looks at the area of its number or, while it is open, at the room that each of its numbers has.
//!
//! An area with no given may be as large as the board. So all numbers above the given ones count as one class, until a cell has one.

use itertools::Itertools;
use pencilsat_board::Value;

use super::OwnSizes;
use crate::Fact;
use crate::constraints::Propagate;
use crate::deduction::{Contradiction, Deduced};
use crate::kernel::{Inference, Memory, Reason, Store, Technique, Watches};

const AREA_SIZE: Technique = Technique::basic("area-size");
/// Numbers up to this are always told apart.
const LEAST_SMALL: Value = 6;
/// The room of the large numbers is measured only up to so many cells.
const MOST_MEASURED: usize = 100;
/// So many of the nearest cells are tested for whether an area needs them.
const MOST_TRIED: usize = 16;
const NONE: u32 = u32::MAX;
/// In a set of small numbers, the bit of 0 stands for all the large ones.
const LARGE: Value = 0;

#[derive(Default)]
pub struct State {
    /// The greatest number that is not large.
    small: Value,
    around: Vec<[u32; 4]>,
    /// For each cell and neighbour, the numbers that the neighbour had lost at the last look.
    seen: Memory,
    /// For each cell, the latest flood that has reached it.
    stamps: Vec<u32>,
    stamp: u32,
    /// The cells that the findings name.
    cells: Vec<u32>,
    walls: Vec<u32>,
    findings: Vec<Finding>,
}

type Span = std::ops::Range<usize>;

struct Finding {
    value: Value,
    kind: Kind,
    /// The cells that are known to hold the value, and the walls that are known not to, but for a target among them.
    holding: Span,
    walls: Span,
    /// The cells that it is about.
    targets: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The targets do not hold the value, as the area would be too large, or too small.
    Overfull,
    Cramped,
    /// They hold it, as the area needs them.
    Needed,
}

impl OwnSizes {
    #[inline]
    fn numbers(&self, store: &Store, cell: u32) -> u64 {
        let (slot, small) = (self.first + cell as usize, u64::MAX >> (63 - self.state.small));
        let first = store.bits(slot, 0);
        let has_large =
            first & !small != 0 || (1..store.stride()).any(|word| store.bits(slot, word) != 0);
        first & small & !1 | u64::from(has_large)
    }

    #[inline]
    fn may_hold(&self, store: &Store, cell: u32, value: Value) -> bool {
        match value {
            LARGE => self.numbers(store, cell) & 1 == 1,
            _ => store.allows(self.first + cell as usize, value),
        }
    }

    /// Lists the cells that `start` leads to, up to `most`, and the walls that it meets.
    #[inline]
    fn flood(
        &mut self,
        start: u32,
        most: usize,
        enters: impl Fn(&Self, u32) -> bool,
    ) -> (Span, Span) {
        let (first, first_wall) = (self.state.cells.len(), self.state.walls.len());
        self.state.stamp += 1;
        self.state.stamps[start as usize] = self.state.stamp;
        self.state.cells.push(start);
        let mut done = first;
        while done < self.state.cells.len() && self.state.cells.len() - first < most {
            for next in self.state.around[self.state.cells[done] as usize] {
                if next != NONE
                    && std::mem::replace(&mut self.state.stamps[next as usize], self.state.stamp)
                        != self.state.stamp
                {
                    if enters(self, next) { &mut self.state.cells } else { &mut self.state.walls }
                        .push(next);
                }
            }
            done += 1;
        }
        (first..self.state.cells.len(), first_wall..self.state.walls.len())
    }

    fn one(&mut self, cell: u32) -> Span {
        self.state.cells.push(cell);
        self.state.cells.len() - 1..self.state.cells.len()
    }

    /// Lists all that follows at a cell. Each finding rests on the store as it is, and none on another.
    fn examine(&mut self, cell: u32, store: &Store) {
        let State { cells, walls, findings, .. } = &mut self.state;
        cells.clear();
        walls.clear();
        findings.clear();
        if let Some(value) = store.value(self.first + cell as usize) {
            return self.examine_area(cell, value, store);
        }
        if self.numbers(store, cell) == 1 {
            self.examine_room(cell, LARGE, usize::from(self.state.small) + 1, store);
        }
        let mut lost = 0;
        for (way, next) in
            self.state.around[cell as usize].into_iter().enumerate().filter(|own| own.1 != NONE)
        {
            lost |=
                !self.numbers(store, next) & !store.word(self.state.seen, 4 * cell as usize + way);
        }
        let mut left = lost & self.numbers(store, cell) & !2;
        while left != 0 {
            let value = left.trailing_zeros() as Value;
            left &= left - 1;
            let wanted = match value {
                LARGE => store.bounds(self.first + cell as usize).1.min(MOST_MEASURED),
                _ => value.into(),
            };
            let (targets, walls) =
                self.flood(cell, wanted, |own, next| own.may_hold(store, next, value));
            if targets.len() < wanted {
                self.state.findings.push(Finding {
                    value,
                    kind: Kind::Cramped,
                    holding: 0..0,
                    walls,
                    targets,
                });
            }
        }
    }

    fn examine_area(&mut self, cell: u32, value: Value, store: &Store) {
        let size = usize::from(value);
        let holds = |own: &Self, next: u32| store.value(own.first + next as usize) == Some(value);
        let (area, border) = self.flood(cell, size + 1, holds);
        let own = area.start..area.start + 1;
        let finding =
            |kind, holding, walls, targets| Finding { value, kind, holding, walls, targets };
        if area.len() > size {
            return self.state.findings.push(finding(Kind::Overfull, area, 0..0, own));
        }
        let first = self.state.cells.len();
        for place in border {
            let next = self.state.walls[place];
            self.state
                .cells
                .extend(store.allows(self.first + next as usize, value).then_some(next));
        }
        let exits = first..self.state.cells.len();
        if area.len() == size {
            return self.state.findings.push(finding(Kind::Overfull, area, 0..0, exits));
        }
        for place in exits {
            let exit = self.state.cells[place];
            let (joined, _) = self.flood(exit, size + 1, holds);
            if joined.len() > size {
                let target = self.one(exit);
                self.state.findings.push(finding(
                    Kind::Overfull,
                    joined.start + 1..joined.end,
                    0..0,
                    target,
                ));
            }
        }
        self.examine_room(cell, value, size, store);
    }

    /// Finds the cells without which a cell that holds this value has no room for so many.
    fn examine_room(&mut self, cell: u32, value: Value, size: usize, store: &Store) {
        let own = self.one(cell);
        let finding =
            |kind, holding, walls, targets| Finding { value, kind, holding, walls, targets };
        let (room, walls) = self.flood(cell, size, |own, next| own.may_hold(store, next, value));
        if room.len() < size {
            return self.state.findings.push(finding(Kind::Cramped, 0..0, walls, own));
        }
        // Such a cell is in any room for the area, and so in this one.
        for place in room.start + 1..room.start + size.min(MOST_TRIED) {
            let barred = self.state.cells[place];
            let is_open = match value {
                LARGE => self.numbers(store, barred) != 1,
                _ => store.value(self.first + barred as usize).is_none(),
            };
            if is_open {
                let (rest, walls) = self.flood(cell, size, |own, next| {
                    next != barred && own.may_hold(store, next, value)
                });
                if rest.len() < size {
                    let target = self.one(barred);
                    self.state.findings.push(finding(Kind::Needed, own.clone(), walls, target));
                }
            }
        }
    }

    fn slots<'a>(&'a self, cells: &'a [u32]) -> impl Iterator<Item = usize> + Clone + 'a {
        cells.iter().map(|&cell| self.first + cell as usize)
    }

    /// The large numbers that a finding on those rules out start above this.
    fn most(&self, finding: &Finding) -> usize {
        finding.targets.len().max(self.state.small.into())
    }

    fn tell(&self, finding: &Finding, store: &mut Store) -> Deduced<bool> {
        let (&Finding { value, kind, .. }, State { cells, walls, small, .. }) =
            (finding, &self.state);
        let top = *store.slots[self.first].domain.values().end();
        let values = |above: Value| if value == LARGE { above + 1..=top } else { value..=value };
        let lacking = |cells, above| {
            self.slots(cells)
                .cartesian_product(values(above))
                .map(|(slot, own)| !Fact::is(slot, own))
        };
        let are_large = |cells| {
            self.slots(cells)
                .cartesian_product(1..=*small)
                .map(|(slot, own)| !Fact::is(slot, own))
                .collect_vec()
        };
        let (targets, holding) = (&cells[finding.targets.clone()], &cells[finding.holding.clone()]);
        let conclusions = match (kind, value) {
            (Kind::Needed, LARGE) => are_large(targets),
            _ => lacking(targets, self.most(finding) as Value)
                .map(|fact| fact.signed(kind != Kind::Needed))
                .collect(),
        };
        store.infer_all(conclusions, &AREA_SIZE, |store| {
            let held = if value == LARGE {
                are_large(holding)
            } else {
                self.slots(holding).map(|slot| Fact::is(slot, value)).collect()
            };
            let named =
                if finding.holding.is_empty() { &finding.targets } else { &finding.holding };
            let place = self.shape.cell(cells[named.start] as usize);
            let text = match kind {
                Kind::Overfull => {
                    format!("the area of the {value} at {place} would have more than {value} cells")
                }
                Kind::Needed if value == LARGE => {
                    format!("the area at {place} has over {small} cells, and no other way to grow")
                }
                Kind::Needed => {
                    format!("the area of the {value} at {place} has no other way to grow")
                }
                Kind::Cramped if value == LARGE => format!(
                    "there is no room at {place} for an area of more than {} cells",
                    self.most(finding)
                ),
                Kind::Cramped => {
                    format!("there is no room at {place} for an area of {value} cells")
                }
            };
            Reason::new(
                held.into_iter().chain(
                    lacking(&walls[finding.walls.clone()], *small)
                        .filter(|&wall| store.is_true(wall)),
                ),
                text,
            )
        })
    }

    fn apply(&self, finding: &Finding, store: &mut Store) -> Deduced {
        self.slots(&self.state.cells[finding.targets.clone()]).try_for_each(|slot| {
            match finding.kind {
                Kind::Cramped if finding.value == LARGE => {
                    store.keep_between(slot, 0, self.most(finding))
                }
                Kind::Needed if finding.value == LARGE => {
                    store.keep_between(slot, usize::from(self.state.small) + 1, Value::MAX.into())
                }
                kind => store.require(Fact::is(slot, finding.value).signed(kind == Kind::Needed)),
            }
        })
    }
}

impl Propagate for OwnSizes {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        let shape = self.shape;
        let given = store.slots[self.first..][..shape.area()].iter().filter_map(|slot| slot.given);
        self.state.small = given.fold(LEAST_SMALL, Value::max).min(63);
        self.state.seen = store.allocate(4 * shape.area(), |_| 0);
        self.state.stamps = vec![0; shape.area()];
        for cell in shape.cells() {
            let mut around = [NONE; 4];
            around
                .iter_mut()
                .zip(shape.neighbours(cell))
                .for_each(|(own, next)| *own = shape.index(next) as u32);
            self.state.around.push(around);
            watches.part_for(
                &AREA_SIZE,
                shape.neighbours(cell).chain([cell]).map(|own| self.first + shape.index(own)),
            );
        }
    }

    fn propagate(&mut self, cell: usize, store: &mut Store) -> Deduced {
        self.examine(cell as u32, store);
        store.spend(20 + 4 * self.state.cells.len());
        if store.is_grading() {
            return self
                .state
                .findings
                .iter()
                .try_fold(false, |done, own| Ok::<_, Contradiction>(done || self.tell(own, store)?))
                .map(drop);
        }
        for (way, next) in self.state.around[cell].into_iter().enumerate() {
            if next != NONE && store.value(self.first + cell).is_none() {
                let lost = !self.numbers(store, next);
                if store.word(self.state.seen, 4 * cell + way) != lost {
                    store.set_word(self.state.seen, 4 * cell + way, lost);
                }
            }
        }
        self.state.findings.iter().try_for_each(|finding| self.apply(finding, store))
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        let Some((slot, word, lost)) = inference.lost else { return false };
        self.examine(inference.tag as u32, inference.store);
        let State { cells, walls, findings, small, .. } = &self.state;
        let large = |word: usize| if word == 0 { u64::MAX << small << 1 } else { u64::MAX };
        for finding @ &Finding { value, kind, .. } in findings {
            let own = if value == LARGE {
                if kind == Kind::Needed { !large(word) } else { large(word) }
            } else {
                Fact::is(slot, value).signed(kind != Kind::Needed).allowed(word)
            };
            if own & lost == 0 || !self.slots(&cells[finding.targets.clone()]).contains(&slot) {
                continue;
            }
            for held in self.slots(&cells[finding.holding.clone()]) {
                match value {
                    LARGE => inference.rests_on_loss(held, 0, !large(0)),
                    _ => inference.rests_on([Fact::is(held, value)]),
                }
            }
            for wall in self
                .slots(&walls[finding.walls.clone()])
                .filter(|&wall| kind != Kind::Needed || wall != slot)
            {
                match value {
                    LARGE => (0..inference.store.stride())
                        .for_each(|word| inference.rests_on_loss(wall, word, large(word))),
                    _ => inference.rests_on([Fact::is(wall, value)]),
                }
            }
        }
        true
    }

    /// What is learned while a cell is only known to be large holds for all large numbers at once.
    fn postpones(&self, slot: usize, store: &Store) -> bool {
        slot.checked_sub(self.first)
            .is_some_and(|cell| cell < self.shape.area() && self.numbers(store, cell as u32) == 1)
    }

    /// A number that a neighbour has, or else the least.
    fn suggest(&self, slot: usize, store: &Store) -> Option<Value> {
        let around = self
            .state
            .around
            .get(slot.checked_sub(self.first)?)?
            .iter()
            .filter(|&&next| next != NONE);
        let beside = around.filter_map(|&next| store.value(self.first + next as usize));
        beside.filter(|&value| store.allows(slot, value)).min().or(store.values(slot).next())
    }
}
