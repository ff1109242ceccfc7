//! The size of the area that holds a cell, among cells that are each there or not.
//!
//! If no comparison needs to tell sizes from K up apart, own(c) chooses up to K cells of the area:
//!
//! ```text
//! own(c) → c is there
//! the chosen cells are connected to the first, and are counted
//! fewer than K are chosen ∧ own(c) ∧ c′ is there → own(c′)          for neighbours
//! ```

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_board::{Cell, Grid, Place, Value};
use pencilsat_cnf::Emitted;
use pencilsat_cnf::unary::Unary;

use super::evaluate::Valuation;
use super::lower::Lowerer;
use super::network::Network;
use super::{CellSet, Exhausted, Expressions, Interned, Node, Number, Truth};
use crate::constraints::areas::{MAX_LAYERS, Members, Reach, own_variable};

/// What a flood has taken in, each with its distance, and the truths of the cells that have stopped it.
struct Flooded {
    cells: Vec<(Cell, usize)>,
    border: Vec<Truth>,
}

impl Expressions {
    /// It is 0 if the cell is not there.
    pub fn area(&mut self, cell: Cell, set: CellSet) -> Number {
        if self.member(set, cell) == Truth::FALSE {
            return 0.into();
        }
        let (area, is_new) = self.areas.insert_full((set, cell));
        self.asked_of_areas.extend(is_new.then_some(0));
        self.area_term(area, self.members(set).len())
    }

    /// The set for each value of the cell's slot, if the other members are there by how their values compare with that one.
    /// Then many cells share those sets, and each area has only its own bounds to meet.
    pub fn sets_by_value(
        &mut self,
        cell: Cell,
        set: CellSet,
    ) -> Result<Option<Vec<(Truth, CellSet)>>, Exhausted> {
        let pair = |&(_, truth): &(Cell, Truth)| {
            if let Some(&Node::Pair(slots, _)) = self.node(truth) { Some(slots) } else { None }
        };
        let is_own = |&slot: &usize| self.slots[slot].place == Place::Cell(cell);
        let pairs: Option<Vec<_>> =
            self.members(set).iter().filter(|member| member.0 != cell).map(pair).collect();
        let Some((pairs, own)) = pairs.and_then(|pairs| {
            pairs.first().copied()?.into_iter().find(is_own).map(|own| (pairs, own))
        }) else {
            return Ok(None);
        };
        if !pairs.iter().all(|slots| slots.contains(&own)) {
            return Ok(None);
        }
        let (members, mut sets) = (self.members(set).to_vec(), Vec::new());
        for (index, value) in self.domain(own).enumerate() {
            self.budget.spend(2 * members.len())?;
            let case = self.is(own, value);
            let given = |&(member, truth): &(Cell, Truth)| {
                let truth = if member == cell {
                    self.and(case, truth)
                } else {
                    self.partners(truth, own, index)
                };
                (member, truth)
            };
            let members = members.iter().map(given).collect();
            sets.push((case, self.cell_set(members)));
        }
        Ok(Some(sets))
    }

    /// That the area of equal values around a cell has one of the `sizes` that go with its value.
    pub(super) fn patch_within(
        &mut self,
        first: usize,
        cell: Cell,
        sizes: impl Fn(i64) -> RangeInclusive<i64>,
    ) -> Result<Truth, Exhausted> {
        let (shape, mut cases) = (self.shape, Vec::new());
        for value in self.domain(first) {
            self.budget.spend(4 * shape.area())?;
            let holds = |own: Cell| (own, self.is(first + shape.index(own), value));
            let (case, members) = (holds(cell).1, shape.cells().map(holds).collect());
            let (set, sizes) = (self.cell_set(members), sizes(value.into()));
            let area = self.area(cell, set);
            let fits = self.between(&area, *sizes.start(), *sizes.end())?;
            cases.push(self.or(!case, fits));
        }
        Ok(self.all(cases))
    }

    /// What a truth about a pair says of the other slot, if `slot` has the value at this index.
    fn partners(&mut self, truth: Truth, slot: usize, index: usize) -> Truth {
        let Some(&Node::Pair([first, second], _)) = self.node(truth) else { unreachable!() };
        let other = if slot == first { second } else { first };
        let bits = match slot == first {
            true => self.row(truth, index),
            false => (0..self.domain(first).len())
                .fold(0, |bits, row| bits | (self.row(truth, row) >> index & 1) << row),
        };
        let least = *self.domain(other).start();
        match bits.count_ones() {
            1 => self.is(other, least + bits.trailing_zeros() as Value),
            _ => self.among(
                other,
                self.domain(other).filter(|value| bits >> (value - least) & 1 == 1).collect(),
            ),
        }
    }

    /// That the `wide` area is larger than the `narrow` one, if that is the same but for some cells: a path leads to one of those.
    pub(super) fn outgrows(&mut self, wide: usize, narrow: usize) -> Option<Truth> {
        let ((set, start), (part, other)) = (self.areas[wide], self.areas[narrow]);
        if start != other
            || !self.members(part).iter().all(|&(cell, truth)| self.member(set, cell) == truth)
        {
            return None;
        }
        let cells = Network::of_cells(self.shape, self.members(set));
        let goals = self
            .members(set)
            .iter()
            .positions(|member| self.member(part, member.0) == Truth::FALSE)
            .collect();
        Some(self.network(cells.joining([vec![cells.vertex(start)?], goals])))
    }

    pub(super) fn area_at_least(&mut self, area: usize, least: usize) -> Truth {
        let (set, cell) = self.areas[area];
        if least == 1 {
            return self.member(set, cell);
        }
        self.asked_of_areas[area] = least.max(self.asked_of_areas[area]);
        self.add(Node::AreaAtLeast { area, least }, 0)
    }

    /// Takes in the cells that it `may_enter` at their distance, until it has `most`.
    fn flood(&self, area: usize, most: usize, may_enter: impl Fn(Truth, usize) -> bool) -> Flooded {
        let (set, start) = self.areas[area];
        let (mut flooded, mut seen) = (
            Flooded { cells: Vec::new(), border: Vec::new() },
            Interned::with_capacity_and_hasher(64, Default::default()),
        );
        let mut distances = vec![0];
        seen.insert(start);
        for next in 0.. {
            let Some(&cell) = seen.get_index(next).filter(|_| flooded.cells.len() < most) else {
                break;
            };
            match self.member(set, cell) {
                Truth::FALSE => {}
                truth if may_enter(truth, distances[next]) => {
                    flooded.cells.push((cell, distances[next]));
                    seen.extend(self.shape.neighbours(cell));
                    distances.resize(seen.len(), distances[next] + 1);
                }
                truth => flooded.border.push(truth),
            }
        }
        flooded
    }

    fn truths_of(&self, area: usize, flooded: Flooded) -> impl Iterator<Item = Truth> {
        flooded.cells.into_iter().map(move |(cell, _)| self.member(self.areas[area].0, cell))
    }

    /// The truths of all cells that can matter.
    pub(super) fn area_operands(&self, area: usize) -> impl Iterator<Item = Truth> {
        self.truths_of(
            area,
            self.flood(area, usize::MAX, |_, distance| distance < self.asked_of_areas[area]),
        )
    }

    fn sure_area(&self, area: usize, most: usize, known: &Valuation) -> Flooded {
        self.flood(area, most, |truth, _| known.holds(truth))
    }

    fn possible_area(&self, area: usize, most: usize, known: &Valuation) -> Flooded {
        self.flood(area, most, |truth, _| !known.holds(!truth))
    }

    pub(super) fn evaluate_area(
        &self,
        area: usize,
        least: usize,
        known: &Valuation,
    ) -> Option<bool> {
        match self.sure_area(area, least, known).cells.len() >= least {
            true => Some(true),
            false => (self.possible_area(area, least, known).cells.len() < least).then_some(false),
        }
    }

    /// An area that must grow takes its only exit, and one that is full takes none.
    pub(super) fn force_area(
        &self,
        area: usize,
        least: usize,
        holds: bool,
        known: &Valuation,
        forced: &mut Vec<Truth>,
    ) {
        let Flooded { cells, mut border } = self.sure_area(area, least, known);
        border.retain(|&exit| known.get(exit).is_none());
        match holds {
            true => forced.extend(border.into_iter().all_equal_value()),
            false if cells.len() + 1 == least => {
                forced.extend(border.into_iter().map(|exit| !exit))
            }
            false => {}
        }
    }

    pub(super) fn justify_area(
        &self,
        area: usize,
        least: usize,
        holds: bool,
        known: &Valuation,
        premises: &mut Vec<Truth>,
    ) {
        match holds {
            true => premises.extend(self.truths_of(area, self.sure_area(area, least, known))),
            false => premises.extend(
                self.possible_area(area, least, known).border.into_iter().map(|wall| !wall),
            ),
        }
    }

    /// How many cells are chosen besides the first.
    pub(super) fn lower_area(&self, area: usize, to: &mut Lowerer) -> Emitted<Unary> {
        let ((set, first), most) = (self.areas[area], self.asked_of_areas[area]);
        let within = |truth: Truth, distance| distance < most && !to.known.holds(!truth);
        let reach =
            Reach { cells: self.flood(area, usize::MAX, within).cells, core: 1, steps: most - 1 };
        let mut places = to.gates.places.take().unwrap_or_else(|| Grid::filled(self.shape, 0));
        let members = Members::new(&reach, &mut places, |cell, distance| {
            let is_there = to.exactly(self.member(set, cell))?;
            if distance == 0 {
                return Ok(is_there);
            }
            let own = own_variable(to.cnf(), cell, first)?;
            to.cnf().clause([!own, is_there]).map(|()| own)
        })?;
        members.connect(to.cnf(), MAX_LAYERS)?;
        let count = members.count(to.cnf())?;
        for (&(cell, _), (_, own)) in
            reach.cells.iter().zip(members.iter()).filter(|(cell, _)| cell.1 + 1 < most)
        {
            for next in self.shape.neighbours(cell) {
                let is_absent = to.implying(!self.member(set, next))?;
                to.cnf().clause([
                    count.at_least(most - 1),
                    !own,
                    is_absent,
                    members.holds(next),
                ])?;
            }
        }
        to.gates.places = Some(places);
        Ok(count)
    }
}
