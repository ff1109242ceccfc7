//! The functions and methods that come from Python.

use std::cell::Cell as Flag;
use std::rc::Rc;

use itertools::Itertools;
use pencilsat_model::expression::{Number, Truth};
use smallvec::SmallVec;

use super::Machine;
use super::lists::Members;
use super::operators::too_large;
use crate::fault::{Outcome, fail};
use crate::tree::{Container, Operator};
use crate::value::{List, Origin, Steps, Value};
use crate::words::Python;

const EMPTY: &str = "the list is empty: test it first with an `if`, or add `default=…`";

impl Machine<'_> {
    pub(super) fn python(
        &mut self,
        word: Python,
        arguments: &[Value],
        default: Option<Value>,
    ) -> Outcome<Value> {
        let Some(first) = arguments.first() else { return fail("there are no arguments") };
        // A range's bounds and a dict's key must be known. So must the kind of a first argument that is no mere member.
        let settled = match word {
            Python::Range | Python::Get => {
                arguments.len().min(if word == Python::Get { 2 } else { 3 })
            }
            Python::Zip if arguments.len() <= 2 => {
                let last = arguments.iter().rposition(|own| matches!(own, Value::Cases(_)));
                last.map_or(0, |last| last + 1)
            }
            Python::Min | Python::Max | Python::Zip => 0,
            _ => usize::from(matches!(first, Value::Cases(_))),
        };
        let known = self.with_known(arguments, settled, &mut |machine, known| {
            machine.python(word, known, None)
        });
        if let Some(chosen) = known {
            return chosen;
        }
        match word {
            Python::Sum => self.sum(first, arguments.get(1).unwrap_or(&Value::Int(0))),
            Python::Min | Python::Max => {
                let list = if arguments.len() == 1 {
                    self.members(first)?
                } else {
                    self.new_list(Container::List, arguments.to_vec().into(), Origin::Plain)?
                };
                self.extreme(&list, if word == Python::Max { 1 } else { -1 }, default)
            }
            Python::Abs => {
                let both = [
                    self.binary(Operator::Add, first, &Value::Int(0))?,
                    self.binary(Operator::Subtract, &Value::Int(0), first)?,
                ];
                let both = self.new_list(Container::List, Vec::from(both).into(), Origin::Plain)?;
                self.extreme(&both, 1, None)
            }
            Python::Len => match first {
                Value::Range(steps) => Ok(steps.len.into()),
                _ if first.container() == Some(Container::Iterator) => {
                    fail("a generator has no length: write `[…]` around it")
                }
                _ => self
                    .members(first)
                    .and_then(|list| self.spend(list.present.len()).map(|()| self.length(&list))),
            },
            Python::Range => range(arguments),
            Python::Zip | Python::Enumerate | Python::Reversed => self.iterator(word, arguments),
            Python::Sorted => self.sorted(first),
            Python::List | Python::Tuple | Python::Set => {
                let (list, mut members) = (
                    if word == Python::Set { self.members(first)? } else { self.ordered(first)? },
                    Members::default(),
                );
                self.extend(&mut members, &list)?;
                let container = [Container::List, Container::Tuple, Container::Set]
                    [word as usize - Python::List as usize];
                self.collect(container, members)
            }
            Python::Int => match first {
                Value::Text(text) => text.parse().map_or_else(
                    |_| fail(format!("{} is no number", self.shown(first))),
                    |own| Ok(Value::Int(own)),
                ),
                _ => self.binary(Operator::Add, first, &Value::Int(0)),
            },
            Python::Bool => self.truthy(first).map(Value::from),
            Python::Get | Python::Keys | Python::Values | Python::Items => {
                self.of_dict(word, arguments)
            }
            Python::Count | Python::Index => self.search(word, first, &arguments[1]),
        }
    }

    fn sum(&mut self, list: &Value, start: &Value) -> Outcome<Value> {
        if !start.is_number() {
            return self
                .whole(list)?
                .items
                .iter()
                .try_fold(start.clone(), |total, item| self.binary(Operator::Add, &total, item));
        }
        let list = self.members(list)?;
        self.spend(list.items.len())?;
        let (mut known, mut truths, mut unknown) =
            (0i64, SmallVec::<[Truth; 16]>::new(), Vec::new());
        for (is_there, item) in list.iter().chain([(Truth::TRUE, start)]) {
            match (item.int(), item.truth()) {
                (Some(number), _) if is_there == Truth::TRUE => {
                    known = known.checked_add(number).map_or_else(too_large, Ok)?
                }
                (_, Some(truth)) => truths.push(self.expressions.and(is_there, truth)),
                _ => {
                    let number = match item {
                        Value::Number(_) => Some(item.clone()),
                        _ => self.under(is_there, |machine| {
                            machine.binary(Operator::Add, &Value::Int(0), item)
                        })?,
                    };
                    let term = self.choose(vec![
                        (is_there, number.unwrap_or(Value::Int(0))),
                        (!is_there, Value::Int(0)),
                    ])?;
                    unknown.extend(term.number());
                }
            }
        }
        if truths.is_empty() && unknown.is_empty() {
            return Ok(Value::Int(known));
        }
        if unknown.is_empty() && known == 0 {
            return Ok(self.expressions.count(truths).into());
        }
        let rest = [known.into(), self.expressions.count(truths)];
        self.linear(unknown.iter().map(|number| &**number).chain(&rest).map(|number| (number, 1)))
    }

    /// The greatest member if `sign` is 1, and the least if it is −1.
    fn extreme(&mut self, list: &List, sign: i64, default: Option<Value>) -> Outcome<Value> {
        self.spend(2 * list.items.len())?;
        let is_empty = self.expressions.all(list.iter().map(|(is_there, _)| !is_there));
        if default.is_none() {
            self.fail_if(is_empty, EMPTY)?;
        }
        if is_empty == Truth::TRUE {
            return default.map_or_else(|| fail(EMPTY), Ok);
        }
        let is_known = list.present.is_empty() && !list.items.iter().any(Value::is_unknown);
        let found = match list.items.iter().map(Value::number).collect::<Option<Vec<_>>>() {
            Some(numbers) if !is_known => self.extreme_number(list, &numbers, sign)?,
            _ => {
                let (mut best, mut has_best) = (list.items[0].clone(), list.is_there(0));
                for (is_there, item) in list.iter().skip(1) {
                    let is_better =
                        if sign > 0 { self.less(&best, item)? } else { self.less(item, &best)? };
                    let would_win = self.expressions.or(!has_best, is_better);
                    let wins = self.expressions.and(is_there, would_win);
                    best = self.choose(vec![(wins, item.clone()), (!wins, best)])?;
                    has_best = self.expressions.or(has_best, is_there);
                }
                best
            }
        };
        match default {
            Some(default) => self.choose(vec![(is_empty, default), (!is_empty, found)]),
            None => Ok(found),
        }
    }

    /// A member that is not there counts as the worst that any could be.
    fn extreme_number(&mut self, list: &List, numbers: &[Rc<Number>], sign: i64) -> Outcome<Value> {
        let signed = numbers
            .iter()
            .map(|number| self.expressions.sum([(&**number, sign)]))
            .collect::<Option<Vec<_>>>();
        let mut rivals = signed.map_or_else(too_large, Ok)?;
        let worst = Number::from(
            rivals
                .iter()
                .map(|rival| self.expressions.bounds(rival).0)
                .min()
                .expect("there is one"),
        );
        for (rival, &is_there) in rivals.iter_mut().zip(&list.present) {
            *rival =
                self.expressions.choice(is_there, rival, &worst)?.map_or_else(too_large, Ok)?;
        }
        let greatest = self.expressions.greatest(&rivals)?.map_or_else(too_large, Ok)?;
        self.linear([(&greatest, sign)])
    }

    fn iterator(&mut self, word: Python, arguments: &[Value]) -> Outcome<Value> {
        let (mut members, mut lists) = (Members::default(), Vec::new());
        match word {
            Python::Zip => {
                lists = arguments.iter().map(|list| self.ordered(list)).try_collect()?;
                members = self.zip(&lists)?;
            }
            Python::Enumerate => {
                lists.push(self.ordered(&arguments[0])?);
                let mut place = arguments.get(1).cloned().unwrap_or(Value::Int(0));
                for (is_there, member) in lists[0].iter() {
                    members.push(is_there, self.tuple(vec![place.clone(), member.clone()])?);
                    place = self.binary(Operator::Add, &place, &is_there.into())?;
                }
            }
            _ => self
                .ordered(&arguments[0])?
                .iter()
                .rev()
                .for_each(|(is_there, member)| members.push(is_there, member.clone())),
        }
        let depends_on = lists.iter().flat_map(|list| {
            if let Origin::Lazy { depends_on, .. } = &list.origin { &depends_on[..] } else { &[] }
        });
        let depends_on = depends_on.copied().collect_vec();
        self.allocate(size_of_val(&depends_on[..]))?;
        self.list(
            Container::Iterator,
            members,
            Origin::Lazy { is_used: Flag::new(false), depends_on },
        )
    }

    fn zip(&mut self, lists: &[Rc<List>]) -> Outcome<Members> {
        if lists.iter().any(|list| !list.present.is_empty()) {
            let [a, b] = lists else {
                return fail(
                    "the length of a list here depends on the answer, so `zip` takes only two",
                );
            };
            return self.zip_optional(a, b);
        }
        let len = lists.iter().map(|list| list.items.len()).min().unwrap_or(0);
        self.spend(len.saturating_mul(lists.len()))?;
        let tuple = |place: usize| match lists {
            [a, b] => self.pair(a.items[place].clone(), b.items[place].clone()),
            _ => self.tuple(lists.iter().map(|list| list.items[place].clone()).collect()),
        };
        (0..len).map(tuple).try_collect().map(Vec::into)
    }

    /// Two members pair up if as many are there before the one as before the other.
    fn zip_optional(&mut self, a: &List, b: &List) -> Outcome<Members> {
        // `next[j]` says that the present member of `a` would go with the first that is there from j on.
        let (mut members, mut next) = (Members::default(), vec![Truth::FALSE; b.items.len() + 1]);
        next[0] = Truth::TRUE;
        for (is_there, member) in a.iter() {
            self.spend(8 * b.items.len())?;
            let (mut waits, mut paired) = (Truth::FALSE, Truth::FALSE);
            for (j, (other_is_there, other)) in b.iter().enumerate() {
                waits = self.expressions.or(waits, next[j]);
                next[j] = self.expressions.either(is_there, paired, next[j]);
                paired = self.expressions.and(waits, other_is_there);
                waits = self.expressions.and(waits, !other_is_there);
                members.push(
                    self.expressions.and(is_there, paired),
                    self.pair(member.clone(), other.clone())?,
                );
            }
        }
        Ok(members)
    }

    fn sorted(&mut self, list: &Value) -> Outcome<Value> {
        let list = self.members(list)?;
        self.spend(4 * list.items.len() * (list.items.len() + 1).ilog2() as usize)?;
        let keys: Vec<_> = list.items.iter().map(|item| self.key(item)).try_collect()?;
        let Some(keys) = keys.into_iter().collect::<Option<Vec<_>>>() else {
            return fail(
                "values that depend on the answer cannot be sorted: count how often each comes",
            );
        };
        let order = (0..keys.len()).sorted_by_key(|&place| &keys[place]).collect_vec();
        // Keys of different kinds have an order too, which Python's values lack.
        for (&a, &b) in order.iter().tuple_windows() {
            if self.less(&list.items[b], &list.items[a])? != Truth::FALSE {
                return fail(
                    "values of different kinds, or tuples of different lengths, cannot be sorted",
                );
            }
        }
        let mut members = Members::default();
        order
            .into_iter()
            .for_each(|place| members.push(list.is_there(place), list.items[place].clone()));
        self.list(Container::List, members, Origin::Plain)
    }

    fn of_dict(&mut self, word: Python, arguments: &[Value]) -> Outcome<Value> {
        let Value::Dict(dict) = &arguments[0] else {
            return fail(format!("expected a dict, but this is {}", arguments[0].kind()));
        };
        let mut members = Vec::new();
        match word {
            Python::Keys => return Ok(Value::List(Rc::clone(&dict.keys))),
            Python::Get => {
                let place = self.find(dict, &arguments[1])?;
                return Ok(place.map_or_else(
                    || arguments.get(2).cloned().unwrap_or(Value::None),
                    |place| self.entry(dict, place),
                ));
            }
            _ => {
                for (place, key) in dict.keys.items.iter().enumerate() {
                    let value = self.entry(dict, place);
                    members.push(if word == Python::Items {
                        self.tuple(vec![key.clone(), value])?
                    } else {
                        value
                    });
                }
            }
        }
        self.list(Container::View, members.into(), Origin::Plain)
    }

    /// `count` and `index`.
    fn search(&mut self, word: Python, list: &Value, item: &Value) -> Outcome<Value> {
        if !matches!(list.container(), Some(Container::List | Container::Tuple)) {
            return fail(format!("expected a list, but this is {}", list.kind()));
        }
        let list = self.members(list)?;
        let matches = self.matches(&list, item)?;
        if word == Python::Count {
            return Ok(self.expressions.count(matches).into());
        }
        let misses = matches.iter().map(|&matches| !matches).collect_vec();
        let is_missing = self.expressions.all(misses.iter().copied());
        self.fail_if(is_missing, "the value is not in the list: test `in` first")?;
        self.leading(0, &list.present, &misses)
    }
}

fn range(arguments: &[Value]) -> Outcome<Value> {
    let number = |own: &Value| {
        own.int()
            .map_or_else(|| fail(format!("a range takes numbers, but this is {}", own.kind())), Ok)
    };
    let (start, stop, step) = match arguments.iter().map(number).collect::<Outcome<Vec<_>>>()?[..] {
        [stop] => (0, stop, 1),
        [start, stop] => (start, stop, 1),
        [.., 0] | [] => return fail("the step of a range cannot be 0"),
        [start, .., stop, step] => (start, stop, step),
    };
    let distance = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
    let len = (distance.max(0) as u128).div_ceil(step.unsigned_abs().into());
    let len = isize::try_from(len).map_or_else(|_| too_large(), Ok)? as usize;
    Ok(Value::Range(Rc::new(Steps { start, step, len })))
}
