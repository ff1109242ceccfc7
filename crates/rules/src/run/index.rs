//! `a[b]` and `a[b:c:d]`.

use itertools::Itertools;
use pencilsat_board::Cell;
use pencilsat_model::expression::{Number, Truth};

use super::Machine;
use super::geometry::{edge_within, within_grid};
use super::lists::Members;
use crate::fault::{Outcome, fail};
use crate::tree::Container;
use crate::value::{Dict, Index, List, Origin, Value};

impl Machine<'_> {
    #[inline]
    pub(super) fn index(&mut self, container: &Value, key: &Value) -> Outcome<Value> {
        if let Value::Dict(dict) = container
            && let Some(place) = self.place(dict, key)
        {
            return Ok(self.entry(dict, place));
        }
        match (container, key) {
            (Value::List(list), &Value::Int(index))
                if list.present.is_empty()
                    && matches!(list.container, Container::List | Container::Tuple) =>
            {
                within(index, list.items.len()).map(|index| list.items[index].clone())
            }
            (_, &Value::Int(index @ (0 | 1))) if let Some([a, b]) = container.pair() => {
                Ok(if index == 0 { a } else { b })
            }
            _ => self.index_other(container, key),
        }
    }

    /// Where a cell is in a grid, or an edge, named from either end.
    #[inline]
    pub(super) fn place(&self, dict: &Dict, key: &Value) -> Option<usize> {
        let place = match &dict.index {
            Index::Cells(grid, places) => places[grid.index(within_grid(*grid, key)?)],
            Index::Edges(grid, places) => {
                edge_within(*grid, key).and_then(|(a, b)| places[grid.edge_index(a, b)])
            }
            Index::Keys(_) => None,
        };
        place.map(|place| place as usize)
    }

    /// Where exactly this key is. It must be known.
    pub(super) fn find(&mut self, dict: &Dict, key: &Value) -> Outcome<Option<usize>> {
        if let (Index::Cells(..), Value::Cell(_) | Value::Pair(..)) = (&dict.index, key) {
            return Ok(self.place(dict, key));
        }
        let Some(known) = self.key(key)? else {
            return fail("this key depends on the answer in too many ways");
        };
        match &dict.index {
            Index::Keys(places) => Ok(places.get(&known).copied()),
            Index::Cells(..) => Ok(self.place(dict, key)),
            &Index::Edges(grid, _) => Ok(self.place(dict, key).filter(|&place| {
                edge_within(grid, &dict.keys.items[place]) == edge_within(grid, key)
            })),
        }
    }

    #[inline]
    pub(super) fn entry(&mut self, dict: &Dict, place: usize) -> Value {
        if self.reads.is_some() && dict.first_slot.is_some() {
            let key = &dict.keys.items[place];
            let ends = key
                .pair()
                .filter(|_| self.as_cell(key).is_none())
                .map_or(vec![key.clone()], Vec::from);
            let mut cells: Vec<Cell> = ends.iter().filter_map(|end| self.as_point(end)).collect();
            if matches!(dict.index, Index::Edges(grid, _) if grid != self.shape) {
                cells = self
                    .shape
                    .cells_at(cells[0])
                    .filter(|cell| self.shape.cells_at(cells[1]).contains(cell))
                    .collect();
            }
            self.reads.iter_mut().for_each(|reads| reads.cells(cells.iter().copied()));
        }
        dict.values[place].clone()
    }

    fn index_other(&mut self, container: &Value, key: &Value) -> Outcome<Value> {
        if container.is_unknown() && !container.is_number() {
            return self.by_cases(container, &mut |machine, case| machine.index(&case, key));
        }
        if let Some(chosen) = self.split(key, &mut |machine, case| machine.index(container, &case))
        {
            return chosen;
        }
        if let Value::Dict(dict) = container {
            if matches!(dict.index, Index::Cells(..)) && key.container() == Some(Container::List) {
                return fail("expected one cell, but this is a list: go through it with a `for`");
            }
            return match (self.find(dict, key)?, &dict.index) {
                (Some(place), _) => Ok(self.entry(dict, place)),
                (None, Index::Keys(_))
                    if let (Some(_), Some([a, b])) = (dict.first_slot, key.pair()) =>
                {
                    let other_way = self.pair(b, a)?;
                    let place = self.find(dict, &other_way)?;
                    place.map_or(
                        fail(format!("{} is no part of the answer", self.shown(key))),
                        |place| Ok(self.entry(dict, place)),
                    )
                }
                (None, Index::Keys(_)) => fail(format!("this dict has no key {}", self.shown(key))),
                (None, Index::Cells(..)) if self.as_cell(key).is_some() => fail(format!(
                    "{} is no {}",
                    self.shown(key),
                    if dict.first_slot.is_some() {
                        "part of the answer"
                    } else {
                        "key of this dict"
                    }
                )),
                (None, Index::Cells(..)) => self.cell(key).map(Value::from),
                (None, Index::Edges(..)) => fail(format!(
                    "{} is no edge of the answer: name two neighbours, as in `line[a, b]`",
                    self.shown(key)
                )),
            };
        }
        let Some(index) = key.int() else {
            return fail(format!("an index must be a number, but this is {}", key.kind()));
        };
        let list = match container {
            Value::Range(steps) => {
                return within(index, steps.len).map(|index| Value::Int(steps.at(index)));
            }
            Value::Text(_) => self.members(container)?,
            _ if matches!(container.container(), Some(Container::List | Container::Tuple)) => {
                self.members(container)?
            }
            _ => return fail(format!("{} has no members to pick from", container.kind())),
        };
        self.member_at(&list, index)
    }

    /// A negative index counts from the end.
    pub(super) fn member_at(&mut self, list: &List, index: i64) -> Outcome<Value> {
        if list.present.is_empty() {
            return within(index, list.items.len()).map(|index| list.items[index].clone());
        }
        let (members, wanted) = if index < 0 {
            (list.iter().rev().collect_vec(), !index)
        } else {
            (list.iter().collect(), index)
        };
        let (mut before, mut cases) = (Number::default(), Vec::new());
        for (is_there, member) in members {
            let is_next = self.expressions.equals(&before, wanted)?;
            cases.push((self.expressions.and(is_there, is_next), member.clone()));
            before = self
                .expressions
                .sum([(&before, 1), (&is_there.into(), 1)])
                .expect("a count is small");
        }
        let is_long_enough = self.expressions.at_least(&before, wanted.saturating_add(1))?;
        self.fail_if(!is_long_enough, &format!("the list is too short for the index {index}"))?;
        self.choose(cases)
    }

    /// The parts are what is sliced, the start, the stop and the step.
    pub(super) fn slice(&mut self, parts: &[Value]) -> Outcome<Value> {
        if parts.iter().any(Value::is_unknown) {
            return self
                .with_known(parts, parts.len(), &mut Self::slice)
                .expect("there is an unknown");
        }
        let bound = |part: &Value| match part {
            Value::None => Ok(None),
            _ => part.int().map_or_else(
                || fail(format!("a slice takes numbers, but this is {}", part.kind())),
                |own| Ok(Some(i128::from(own))),
            ),
        };
        let (start, stop, step) =
            (bound(&parts[1])?, bound(&parts[2])?, bound(&parts[3])?.unwrap_or(1));
        let container = match (&parts[0], parts[0].container()) {
            _ if step == 0 => return fail("the step of a slice cannot be 0"),
            (_, Some(own @ (Container::List | Container::Tuple))) => own,
            (Value::Text(_) | Value::Range(_), _) => Container::View,
            (other, _) => return fail(format!("{} cannot be sliced", other.kind())),
        };
        let list = self.ordered(&parts[0])?;
        if !list.present.is_empty() {
            return self.slice_of_optional(&list, container, [start, stop], step);
        }
        let (len, shift) = (list.items.len() as i128, i128::from(step < 0));
        let place =
            |bound: i128| if bound < 0 { bound + len } else { bound }.clamp(-shift, len - shift);
        let ends = if step < 0 { [len - 1, -1] } else { [0, len] };
        let (start, stop) = (start.map_or(ends[0], place), stop.map_or(ends[1], place));
        let places = (0..)
            .map(|count| start + count * step)
            .take_while(|&place| (stop - place).signum() == step.signum());
        let items = places.map(|place| list.items[place as usize].clone()).collect_vec();
        match &parts[0] {
            Value::Text(_) => self.joined(&items),
            _ => self.list(container, items.into(), Origin::Plain),
        }
    }

    /// A member stays if enough members, and not too many, are there before or after it.
    fn slice_of_optional(
        &mut self,
        list: &List,
        container: Container,
        bounds: [Option<i128>; 2],
        step: i128,
    ) -> Outcome<Value> {
        let mut members = Members::default();
        if step != 1 {
            if step != -1 || bounds != [None; 2] {
                return fail(
                    "the length of this list depends on the answer, so a slice of it cannot have a step",
                );
            }
            list.iter().rev().for_each(|(is_there, member)| members.push(is_there, member.clone()));
            return self.list(container, members, Origin::Plain);
        }
        for (place, (is_there, member)) in list.iter().enumerate() {
            let mut has_passed = |bound: Option<i128>, otherwise: Truth| {
                let Some(bound) = bound else { return Ok(otherwise) };
                let others =
                    if bound < 0 { &list.present[place + 1..] } else { &list.present[..place] };
                let count = self.expressions.count(others.iter().copied());
                let is_enough =
                    self.expressions.at_least(&count, bound.abs().min(i64::MAX.into()) as i64)?;
                Outcome::Ok(if bound < 0 { !is_enough } else { is_enough })
            };
            let needs = [
                is_there,
                has_passed(bounds[0], Truth::TRUE)?,
                !has_passed(bounds[1], Truth::FALSE)?,
            ];
            members.push(self.expressions.all(needs), member.clone());
        }
        self.list(container, members, Origin::Plain)
    }
}

fn within(index: i64, len: usize) -> Outcome<usize> {
    let place = i128::from(index) + if index < 0 { len as i128 } else { 0 };
    match usize::try_from(place) {
        Ok(place) if place < len => Ok(place),
        _ => fail(format!("the index {index} is outside this list, whose length is {len}")),
    }
}
