//! Truths about many slots at once.
//!
//! A [`Global`] is kept whole, as a kind of constraint may take it. If none does, it gets its definition in other nodes.

use itertools::Itertools;
use pencilsat_board::Cell;

use super::network::Network;
use super::number::Atom;
use super::{Exhausted, Expressions, Node, Number, Truth};

/// Cells that are each there or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellSet(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Global {
    Distinct(Box<[usize]>),
    /// The slots' values add up to this.
    Total(Box<[usize]>, i64),
    /// A sum of leading truths and single ones has this value.
    Leading(Box<Number>, i64),
    /// The truths that hold form blocks of these lengths.
    Runs(Box<[Truth]>, Box<[usize]>),
    /// The links, in order, that hold form one loop.
    Loop(Box<[(Cell, Cell, Truth)]>),
    /// Each area of the set has exactly one of these cells, which are in order.
    OnePerArea(CellSet, Box<[Cell]>),
    /// A cell's number is the size of its area of equal ones, in the layer that starts at this slot.
    OwnSize(usize, Cell),
}

impl Expressions {
    /// A cell may be listed more than once.
    pub fn cell_set(&mut self, mut members: Vec<(Cell, Truth)>) -> CellSet {
        members.retain(|&(_, truth)| truth != Truth::FALSE);
        members.sort_unstable();
        let merge = |same: &[(Cell, Truth)]| match same {
            &[only] => only,
            _ => (same[0].0, self.any(same.iter().map(|member| member.1))),
        };
        let members: Box<[_]> = members.chunk_by(|a, b| a.0 == b.0).map(merge).collect();
        self.budget.record(size_of_val(&members[..]));
        CellSet(self.cell_sets.insert_full(members).0)
    }

    pub(super) fn members(&self, CellSet(set): CellSet) -> &[(Cell, Truth)] {
        &self.cell_sets[set]
    }

    pub fn member(&self, set: CellSet, cell: Cell) -> Truth {
        let members = self.members(set);
        members.binary_search_by_key(&cell, |own| own.0).map_or(Truth::FALSE, |at| members[at].1)
    }

    pub fn connected(&mut self, set: CellSet) -> Truth {
        self.network(Network::of_cells(self.shape, self.members(set)))
    }

    /// That the numbers differ, if each is the value of a slot.
    pub fn distinct_slots<'n>(
        &mut self,
        numbers: impl IntoIterator<Item = &'n Number>,
    ) -> Option<Truth> {
        let slot = |number: &Number| match (number.constant, &number.multiples[..]) {
            (0, &[(Atom::Slot(slot), 1)]) => Some(slot),
            _ => None,
        };
        let mut slots: Box<[usize]> = numbers.into_iter().map(slot).collect::<Option<_>>()?;
        slots.sort_unstable();
        let bytes = size_of_val(&slots[..]);
        Some(match slots.windows(2).any(|pair| pair[0] == pair[1]) {
            true => Truth::FALSE,
            false => self.add(Node::Global(Global::Distinct(slots)), bytes),
        })
    }

    pub fn at_most_one(
        &mut self,
        truths: impl IntoIterator<Item = Truth>,
    ) -> Result<Truth, Exhausted> {
        let count = self.count(truths);
        self.between(&count, 0, 1)
    }

    /// That the truths which hold form blocks of these lengths, none of which is 0.
    pub fn runs_are(&mut self, truths: &[Truth], lengths: Vec<usize>) -> Truth {
        let room = lengths
            .iter()
            .try_fold(truths.len() + 1, |room, &length| room.checked_sub(length)?.checked_sub(1));
        match room {
            Some(_) => self
                .add(Node::Global(Global::Runs(truths.into(), lengths.into())), 12 * truths.len()),
            None => Truth::FALSE,
        }
    }

    /// That the links which hold form one loop. Each joins two neighbours, and one that is listed twice counts twice.
    pub fn single_loop(&mut self, links: impl IntoIterator<Item = (Cell, Cell, Truth)>) -> Truth {
        let links = links.into_iter().map(|(a, b, truth)| (a.min(b), a.max(b), truth));
        let links: Box<[_]> =
            links.filter(|link| link.2 != Truth::FALSE).sorted_unstable().collect();
        let bytes = size_of_val(&links[..]);
        self.add(Node::Global(Global::Loop(links)), bytes)
    }

    /// That each area of the set has exactly one of the `marked` cells.
    pub fn one_per_area(&mut self, marked: impl IntoIterator<Item = Cell>, set: CellSet) -> Truth {
        let marked: Box<[_]> = marked.into_iter().sorted_unstable().dedup().collect();
        let bytes = size_of_val(&marked[..]);
        self.add(Node::Global(Global::OnePerArea(set, marked)), bytes)
    }

    /// The same truth in other nodes, if it is a global.
    pub(super) fn define(&mut self, truth: Truth) -> Result<Option<Truth>, Exhausted> {
        let Some(Node::Global(global)) = self.node(truth) else { return Ok(None) };
        if !self.definitions.contains_key(&truth.node()) {
            let definition = match global.clone() {
                Global::Distinct(slots) => self.define_distinct(&slots)?,
                Global::Total(slots, total) => {
                    let multiples = slots.iter().map(|&slot| (Atom::Slot(slot), 1)).collect();
                    self.spelt_out(&Number { constant: 0, multiples }, total, total)?
                }
                Global::Leading(number, total) => self.sum_between(&number, total, total)?,
                Global::Runs(truths, lengths) => self.define_runs(&truths, &lengths)?,
                Global::OwnSize(first, cell) => self.patch_within(first, cell, |own| own..=own)?,
                Global::Loop(links) => self.define_loop(&links)?,
                Global::OnePerArea(set, marked) => self.define_one_per_area(set, &marked)?,
            };
            self.definitions.insert(truth.node(), definition);
        }
        Ok(Some(self.definition(truth)))
    }

    pub(super) fn definition(&self, global: Truth) -> Truth {
        self.definitions[&global.node()].signed(global.is_positive())
    }

    fn define_distinct(&mut self, slots: &[usize]) -> Result<Truth, Exhausted> {
        let mut limits = Vec::new();
        for value in slots.first().map_or(0..=0, |&slot| self.domain(slot)) {
            limits.push(
                self.at_most_one(slots.iter().map(|&slot| self.is(slot, value)).collect_vec())?,
            );
        }
        Ok(self.all(limits))
    }

    /// By the automaton of [`Blocks`](crate::constraints::Blocks): for each truth, the states in which it can be read.
    fn define_runs(&mut self, truths: &[Truth], lengths: &[usize]) -> Result<Truth, Exhausted> {
        let block = |&length: &usize| std::iter::repeat_n(true, length).chain([false]);
        let signs = [false].into_iter().chain(lengths.iter().flat_map(block)).collect_vec();
        let mut states = vec![Truth::FALSE; signs.len()];
        states[0] = Truth::TRUE;
        for (left, &truth) in (0..truths.len()).rev().zip(truths) {
            self.budget.spend(signs.len())?;
            for state in (0..signs.len()).rev() {
                let stays = if signs[state] { Truth::FALSE } else { states[state] };
                let comes = state.checked_sub(1).map_or(Truth::FALSE, |before| states[before]);
                let can_finish = state + left + 2 >= signs.len();
                let arrives = if can_finish { self.or(stays, comes) } else { Truth::FALSE };
                states[state] = self.and(arrives, truth.signed(signs[state]));
            }
        }
        Ok(self.any(states.into_iter().rev().take(2)))
    }

    fn define_loop(&mut self, links: &[(Cell, Cell, Truth)]) -> Result<Truth, Exhausted> {
        let ends = links
            .iter()
            .flat_map(|&(a, b, link)| [(a, link), (b, link)])
            .sorted_unstable()
            .collect_vec();
        let (mut visits, mut needs) = (Vec::new(), vec![self.any(links.iter().map(|link| link.2))]);
        for own in ends.chunk_by(|a, b| a.0 == b.0) {
            let (visited, degree) =
                (self.any(own.iter().map(|end| end.1)), self.count(own.iter().map(|end| end.1)));
            let (goes_on, branches) = (self.at_least(&degree, 2)?, self.at_least(&degree, 3)?);
            needs.extend([self.or(!visited, goes_on), !branches]);
            visits.push((own[0].0, visited));
        }
        needs.push(self.network(Network::of_links(visits, links)));
        Ok(self.all(needs))
    }

    /// Two marked cells differ in some bit of their numbers, so no path may join those with a bit to those without.
    fn define_one_per_area(&mut self, set: CellSet, marked: &[Cell]) -> Result<Truth, Exhausted> {
        let cells = Network::of_cells(self.shape, self.members(set));
        let marked = marked.iter().filter_map(|&cell| cells.vertex(cell)).collect_vec();
        let mut needs =
            vec![self.network(cells.with_hub(marked.iter().map(|&vertex| (vertex, Truth::TRUE))))];
        for bit in 0..marked.len().next_power_of_two().ilog2() {
            let side = |side: usize| {
                marked.iter().enumerate().filter(move |(at, _)| at >> bit & 1 == side)
            };
            let ends = [0, 1].map(|own| side(own).map(|(_, &vertex)| vertex).collect());
            needs.push(!self.network(cells.joining(ends)));
            self.budget.spend(1)?;
        }
        Ok(self.all(needs))
    }
}
