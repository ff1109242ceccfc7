//! Making lists, sets and dicts, and going through them. A list's members may each be there or not.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;
use pencilsat_model::expression::Truth;

use super::Machine;
use crate::fault::{Outcome, fail};
use crate::limits::MAX_VALUE_DEPTH;
use crate::tree::Container;
use crate::value::{Dict, Index, Key, List, Origin, Table, Value};

type Occurrences = Vec<(Value, Vec<Truth>)>;

/// A list that is being made.
#[derive(Default)]
pub struct Members {
    pub items: Vec<Value>,
    pub present: Vec<Truth>,
}

impl Members {
    pub fn with_capacity(len: usize) -> Members {
        Vec::with_capacity(len).into()
    }

    #[inline]
    pub fn push(&mut self, is_there: Truth, item: Value) {
        if is_there == Truth::FALSE {
            return;
        }
        if is_there != Truth::TRUE || !self.present.is_empty() {
            self.present.resize(self.items.len(), Truth::TRUE);
            self.present.push(is_there);
        }
        self.items.push(item);
    }
}

impl From<Vec<Value>> for Members {
    fn from(items: Vec<Value>) -> Members {
        Members { items, present: Vec::new() }
    }
}

impl Machine<'_> {
    pub(super) fn new_list(
        &mut self,
        container: Container,
        Members { items, present }: Members,
        origin: Origin,
    ) -> Outcome<Rc<List>> {
        self.allocate(
            size_of::<List>() + size_of::<Value>() * items.capacity() + size_of_val(&present[..]),
        )?;
        let mut depth = 0;
        for item in &items {
            if let Value::Cases(cases) = item {
                self.spend(cases.len())?;
            }
            depth = depth.max(item.depth());
        }
        if depth >= MAX_VALUE_DEPTH {
            return fail(format!(
                "lists lie over {MAX_VALUE_DEPTH} deep in each other here, which is the limit"
            ));
        }
        Ok(Rc::new(List {
            container,
            items,
            present,
            depth: depth + 1,
            origin,
            cells: OnceCell::new(),
        }))
    }

    pub(super) fn list(
        &mut self,
        container: Container,
        members: Members,
        origin: Origin,
    ) -> Outcome<Value> {
        self.new_list(container, members, origin).map(Value::List)
    }

    /// The length must be in proportion to what has been paid for.
    pub(super) fn list_of(
        &mut self,
        items: impl IntoIterator<Item = impl Into<Value>>,
    ) -> Outcome<Value> {
        self.list(
            Container::List,
            items.into_iter().map(Into::into).collect_vec().into(),
            Origin::Plain,
        )
    }

    pub(super) fn tuple(&mut self, items: Vec<Value>) -> Outcome<Value> {
        match items[..] {
            [Value::Cell(a), Value::Cell(b)] => Ok(Value::Edge(a, b)),
            _ => self.list(Container::Tuple, items.into(), Origin::Plain),
        }
    }

    pub(super) fn pair(&mut self, a: Value, b: Value) -> Outcome<Value> {
        match (a, b) {
            (Value::Cell(a), Value::Cell(b)) => Ok(Value::Edge(a, b)),
            (Value::Int(a), Value::Int(b)) if let (Ok(a), Ok(b)) = (a.try_into(), b.try_into()) => {
                Ok(Value::Pair(a, b))
            }
            (a, b) => self.tuple(vec![a, b]),
        }
    }

    pub(super) fn extend(&mut self, members: &mut Members, more: &List) -> Outcome<()> {
        self.allocate(size_of_val(&more.items[..]))?;
        more.iter().for_each(|(is_there, item)| members.push(is_there, item.clone()));
        Ok(())
    }

    /// The `longer` list if `condition` holds and else the `shorter`, if that is its start. So a list may grow under conditions.
    pub(super) fn extended(
        &mut self,
        shorter: &List,
        longer: &List,
        condition: Truth,
    ) -> Outcome<Option<Value>> {
        self.spend(shorter.items.len())?;
        let is_start = shorter.items.len() <= longer.items.len()
            && shorter.iter().zip(longer.iter()).all(|(a, b)| a.0 == b.0 && a.1.is(b.1));
        if !is_start || [shorter.container, longer.container] != [Container::List; 2] {
            return Ok(None);
        }
        let mut members = Members::with_capacity(longer.items.len());
        for (place, (is_there, item)) in longer.iter().enumerate() {
            members.push(
                if place < shorter.items.len() {
                    is_there
                } else {
                    self.expressions.and(condition, is_there)
                },
                item.clone(),
            );
        }
        self.list(Container::List, members, Origin::Plain).map(Some)
    }

    pub(super) fn collect(&mut self, container: Container, members: Members) -> Outcome<Value> {
        match container {
            Container::Set => self.set(members),
            Container::Dict => self.dict(members),
            _ => self.list(container, members, Origin::Plain),
        }
    }

    /// Each value that some member may have, with the truths that say that one has it. It is `None` if a member is a tuple with unknowns.
    pub(super) fn by_value<'v>(
        &mut self,
        members: impl Iterator<Item = (Truth, &'v Value)>,
    ) -> Outcome<Option<Occurrences>> {
        let (mut places, mut found) = (Table::<Key, usize>::default(), Occurrences::new());
        let mut note = |machine: &mut Self, truth: Truth, value: &Value| {
            let Some(key) = machine.key(value)? else { return Ok(false) };
            let place = *places.entry(key).or_insert(found.len());
            found.resize_with(places.len(), || (value.clone(), Vec::new()));
            found[place].1.push(truth);
            machine.spend(8).map(|()| true)
        };
        for (is_there, member) in members {
            let cases = if member.is_unknown() { self.cases_of(member)? } else { Vec::new() };
            for (condition, value) in cases
                .iter()
                .map(|case| (case.0, &case.1))
                .chain(cases.is_empty().then_some((Truth::TRUE, member)))
            {
                let truth = self.expressions.and(is_there, condition);
                if !note(self, truth, value)? {
                    return Ok(None);
                }
            }
        }
        Ok(Some(found))
    }

    fn set(&mut self, members: Members) -> Outcome<Value> {
        let members = self.new_list(Container::List, members, Origin::Plain)?;
        let Some(values) = self.by_value(members.iter())? else {
            return fail(
                "a set cannot hold tuples that depend on the answer: use `distinct`, or a list",
            );
        };
        let mut set = Members::default();
        values
            .into_iter()
            .for_each(|(value, truths)| set.push(self.expressions.any(truths), value));
        self.list(Container::Set, set, Origin::Plain)
    }

    fn dict(&mut self, entries: Members) -> Outcome<Value> {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        self.allocate(200 + 100 * entries.items.len())?;
        let pairs = entries.items.iter().filter_map(Value::pair).collect_vec();
        let is_grid = 16 * pairs.len() > self.shape.area()
            && pairs
                .iter()
                .all(|[key, _]| matches!(key, Value::Cell(_)) && self.as_cell(key).is_some());
        let mut index = if is_grid {
            Index::Cells(self.shape, vec![None; self.shape.area()])
        } else {
            Index::Keys(Table::default())
        };
        for [key, value] in pairs {
            let Some(known) = self.key(&key)?.filter(|_| entries.present.is_empty()) else {
                return fail("the keys of a dict cannot depend on the answer");
            };
            let place = match &mut index {
                Index::Keys(places) => *places.entry(known).or_insert(keys.len()),
                Index::Cells(_, places) | Index::Edges(_, places) => {
                    *places[self.shape.index(self.cell(&key)?)].get_or_insert(keys.len() as u32)
                        as usize
                }
            };
            match place {
                place if place < keys.len() => values[place] = value,
                _ => (keys.push(key), values.push(value)).0,
            }
        }
        let depth = self.new_list(Container::List, entries, Origin::Plain)?.depth;
        let keys = self.new_list(Container::View, keys.into(), Origin::Plain)?;
        Ok(Value::Dict(Rc::new(Dict::new(keys, values, index, depth))))
    }

    /// It is `None` if the value depends on the answer.
    pub(super) fn key(&mut self, value: &Value) -> Outcome<Option<Key>> {
        self.spend(2)?;
        let items = match (value, value.pair()) {
            (Value::None, _) => return Ok(Some(Key::None)),
            (Value::Text(text), _) => {
                return self.spend(text.len() / 8).map(|()| Some(Key::Text(Rc::clone(text))));
            }
            (_, Some([a, b])) => match a.int().zip(b.int()) {
                Some((a, b)) => return Ok(Some(Key::Pair(a, b))),
                None => vec![a, b],
            },
            (Value::List(list), _)
                if list.container == Container::Tuple && !list.present.is_empty() =>
            {
                return Ok(None);
            }
            (Value::List(list), _) if list.container == Container::Tuple => list.items.clone(),
            _ if value.is_number() || value.is_unknown() => return Ok(value.int().map(Key::Int)),
            _ => {
                return fail(format!(
                    "{} cannot be a key, or be counted as a value: use a number, a word or a tuple",
                    value.kind()
                ));
            }
        };
        self.allocate(size_of::<Key>() * items.len())?;
        let keys: Vec<Option<Key>> = items.iter().map(|item| self.key(item)).try_collect()?;
        Ok(keys.into_iter().collect::<Option<_>>().map(Key::Tuple))
    }

    /// What a `for` goes through, in whatever order.
    pub(super) fn members(&mut self, value: &Value) -> Outcome<Rc<List>> {
        let members = match (value, value.pair()) {
            (Value::List(list), _) => {
                if let Origin::Lazy { is_used, .. } = &list.origin {
                    if is_used.replace(true) {
                        return fail(
                            "this generator has been used already, and so is empty: make it a list, with `[…]` or `list(…)`",
                        );
                    }
                    self.require_fresh(list)?;
                }
                return Ok(Rc::clone(list));
            }
            (Value::Dict(dict), _) => return Ok(Rc::clone(&dict.keys)),
            (_, Some(pair)) => Vec::from(pair).into(),
            (Value::Range(steps), _) => {
                self.spend(steps.len)?;
                (0..steps.len).map(|index| Value::Int(steps.at(index))).collect_vec().into()
            }
            (Value::Text(text), _) => self
                .allocate(64 * text.len())
                .map(|()| text.chars().map(Value::text).collect_vec().into())?,
            // The members of all cases, one list after another, of which only one is there.
            (Value::Cases(cases), _) => {
                let mut all = Members::default();
                for (condition, case) in cases.iter() {
                    let Some(own) = self.under(*condition, |machine| machine.ordered(case))? else {
                        continue;
                    };
                    self.allocate(size_of_val(&own.items[..]))?;
                    own.iter().for_each(|(is_there, item)| {
                        all.push(self.expressions.and(*condition, is_there), item.clone())
                    });
                }
                all
            }
            _ => return fail(format!("expected a list, but this is {}", value.kind())),
        };
        self.new_list(Container::List, members, Origin::Plain)
    }

    /// The same where the order matters.
    #[inline]
    pub(super) fn ordered(&mut self, value: &Value) -> Outcome<Rc<List>> {
        match value {
            Value::List(list) if list.container == Container::List => Ok(Rc::clone(list)),
            Value::List(list) if list.container == Container::Set => {
                fail("a set has no order: write `sorted(…)`, or use a list")
            }
            _ => self.members(value),
        }
    }

    /// The same where each member must be sure to be there.
    pub(super) fn whole(&mut self, value: &Value) -> Outcome<Rc<List>> {
        match self.ordered(value)? {
            list if list.present.is_empty() => Ok(list),
            _ => fail(
                "the length of this list depends on the answer: keep all its members, and test them afterwards",
            ),
        }
    }

    /// The members of a list that must have so many.
    pub(super) fn exactly(&mut self, value: &Value, count: usize) -> Outcome<Vec<Value>> {
        let list = self.ordered(value)?;
        let length = self.length(&list);
        let fits = self.equal(&length, &count.into())?;
        self.fail_if(!fits, &format!("there are {count} names here, but not as many values"))?;
        (0..count).map(|index| self.member_at(&list, index as i64)).collect()
    }

    pub(super) fn length(&mut self, list: &List) -> Value {
        match list.present.is_empty() {
            true => list.items.len().into(),
            false => self.expressions.count(list.present.iter().copied()).into(),
        }
    }

    /// Fails if Python would now work out a generator's members from other values than we did.
    pub(super) fn require_fresh(&mut self, list: &List) -> Outcome<()> {
        let Origin::Lazy { depends_on, .. } = &list.origin else { return Ok(()) };
        self.spend(depends_on.len())?;
        match depends_on.iter().find(|&&(variable, count)| self.assignments[variable] != count) {
            Some(&(variable, _)) => {
                let name = &self.program.variables[variable];
                fail(format!(
                    "`{name}` has changed since this generator was made: make it a list, with `[…]` in the place of `(…)`"
                ))
            }
            None => Ok(()),
        }
    }

    /// Whether a value counts as true.
    #[inline]
    pub(super) fn truthy(&mut self, value: &Value) -> Outcome<Truth> {
        value.truth().map_or_else(|| self.truthy_other(value), Ok)
    }

    fn truthy_other(&mut self, value: &Value) -> Outcome<Truth> {
        Ok(Truth::constant(match value {
            Value::Number(number) => return Ok(!self.expressions.equals(number, 0)?),
            Value::Cases(_) => {
                return self.truth_by_cases(value, &mut |machine, case| machine.truthy(&case));
            }
            Value::List(list) if list.container == Container::Iterator => {
                return fail("a generator always counts as true: put `any` or `all` before it");
            }
            Value::List(list) if !list.present.is_empty() => {
                self.spend(list.present.len())?;
                return Ok(self.expressions.any(list.present.iter().copied()));
            }
            Value::Sentence(_) => return fail("a sentence can only be shown"),
            Value::List(list) => !list.items.is_empty(),
            Value::Dict(dict) => !dict.values.is_empty(),
            Value::Range(steps) => steps.len > 0,
            Value::Text(text) => !text.is_empty(),
            Value::Cell(_) | Value::Pair(..) | Value::Edge(..) => true,
            _ => value.int().is_some_and(|number| number != 0),
        }))
    }

    pub(super) fn truth_by_cases(
        &mut self,
        unknown: &Value,
        each: &mut dyn FnMut(&mut Self, Value) -> Outcome<Truth>,
    ) -> Outcome<Truth> {
        let chosen =
            self.by_cases(unknown, &mut |machine, case| each(machine, case).map(Value::from))?;
        Ok(chosen.truth().expect("each case is a truth"))
    }
}
