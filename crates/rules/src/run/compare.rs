//! `==`, `<` and `in`.

use itertools::Itertools;
use pencilsat_model::expression::Truth;

use super::Machine;
use super::operators::too_large;
use crate::fault::{Outcome, fail};
use crate::tree::{Comparison, Container};
use crate::value::{List, Origin, Value};

/// A longer list of cells is given an index.
const MAX_SEARCHED: usize = 12;

impl Machine<'_> {
    #[inline]
    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        a: &Value,
        b: &Value,
    ) -> Outcome<Truth> {
        Ok(match comparison {
            Comparison::Equal(keeps) => self.equal(a, b)?.signed(keeps),
            Comparison::Less(keeps) => self.less(a, b)?.signed(keeps),
            Comparison::Greater(keeps) => self.less(b, a)?.signed(keeps),
            Comparison::In(keeps) => self.contains(b, a)?.signed(keeps),
        })
    }

    /// That `a − b` lies in a range.
    fn difference_within(&mut self, a: &Value, b: &Value, least: i64, most: i64) -> Outcome<Truth> {
        if let (Value::Number(number), Some(known)) = (a, b.int()) {
            return Ok(self.expressions.between(
                number,
                least.saturating_add(known),
                most.saturating_add(known),
            )?);
        }
        let [a, b] = [a, b].map(|own| own.number().expect("both are numbers"));
        let difference = self.expressions.sum([(&*a, 1), (&*b, -1)]).map_or_else(too_large, Ok)?;
        self.spend(self.guards.len())?;
        Ok(self.expressions.between(
            &self.expressions.assuming(difference, &self.guards),
            least,
            most,
        )?)
    }

    #[inline]
    pub(super) fn equal(&mut self, a: &Value, b: &Value) -> Outcome<Truth> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(Truth::constant(a == b)),
            (Value::Text(a), Value::Text(b)) => Ok(Truth::constant(a == b)),
            (Value::Cases(cases), Value::Text(word))
                if cases.iter().all(|case| matches!(case.1, Value::Text(_))) =>
            {
                self.spend(cases.len())?;
                Ok(self.expressions.any(
                    cases
                        .iter()
                        .filter(|case| matches!(&case.1, Value::Text(own) if own == word))
                        .map(|case| case.0),
                ))
            }
            (Value::Cases(_), _) => self.truth_by_cases(a, &mut |machine, a| machine.equal(&a, b)),
            (_, Value::Cases(_)) => self.equal_other(b, a),
            (Value::None, other) | (other, Value::None) => {
                Ok(Truth::constant(matches!(other, Value::None)))
            }
            _ => self.equal_other(a, b),
        }
    }

    fn equal_other(&mut self, a: &Value, b: &Value) -> Outcome<Truth> {
        self.spend(1)?;
        if let Some((a, b)) = a.truth().zip(b.truth()) {
            return Ok(self.expressions.either(a, b, !b));
        }
        let is_sequence =
            |value: &Value| matches!(value.container(), Some(Container::List | Container::Tuple));
        let is_plain = |value: &Value| {
            value.is_number() || is_sequence(value) || matches!(value, Value::Text(_))
        };
        Ok(match (a, b) {
            (Value::Cases(_), _) => self.equal(a, b)?,
            (Value::Cell(_), Value::Cell(_)) | (Value::Edge(..), Value::Edge(..)) => {
                Truth::constant(a.is(b))
            }
            _ if a.int().is_some() && b.int().is_some() => Truth::constant(a.int() == b.int()),
            (Value::Int(_), Value::Number(_)) => self.difference_within(b, a, 0, 0)?,
            _ if a.is_number() && b.is_number() => self.difference_within(a, b, 0, 0)?,
            _ if is_sequence(a) && a.container() == b.container() => {
                let (a, b) = (self.members(a)?, self.members(b)?);
                self.equal_lists(&a, &b)?
            }
            _ if a.container() == Some(Container::Set) && b.container() == a.container() => {
                let both = [self.includes(a, b)?, self.includes(b, a)?];
                self.expressions.all(both)
            }
            _ if is_plain(a) && is_plain(b) => Truth::FALSE,
            _ => {
                return fail(format!(
                    "{} cannot be compared with {}: make a list of each",
                    a.kind(),
                    b.kind()
                ));
            }
        })
    }

    fn includes(&mut self, whole: &Value, part: &Value) -> Outcome<Truth> {
        let mut needs = Vec::new();
        for (is_there, member) in self.members(part)?.iter() {
            let is_included = self.contains(whole, member)?;
            needs.push(self.expressions.or(!is_there, is_included));
        }
        Ok(self.expressions.all(needs))
    }

    fn equal_lists(&mut self, a: &List, b: &List) -> Outcome<Truth> {
        self.spend(a.items.len() + b.items.len())?;
        for (runs, other) in [(a, b), (b, a)] {
            let lengths = || {
                other
                    .items
                    .iter()
                    .map(|item| Some(usize::try_from(item.int()?).unwrap_or(0)))
                    .collect::<Option<Vec<_>>>()
            };
            if let (Origin::Runs(truths), true) = (&runs.origin, other.present.is_empty())
                && let Some(lengths) = lengths()
            {
                return Ok(if lengths.contains(&0) {
                    Truth::FALSE
                } else {
                    self.expressions.runs_are(truths, lengths)
                });
            }
        }
        if a.present.is_empty() && b.present.is_empty() {
            let mut pairs = vec![Truth::constant(a.items.len() == b.items.len())];
            for (a, b) in a.items.iter().zip(&b.items) {
                if pairs[pairs.len() - 1] != Truth::FALSE {
                    pairs.push(self.equal(a, b)?);
                }
            }
            return Ok(self.expressions.all(pairs));
        }
        // `later[j]` says that the members of `a` after the present one equal those of `b` from j on.
        let mut later = vec![Truth::TRUE; b.items.len() + 1];
        (0..b.items.len())
            .rev()
            .for_each(|j| later[j] = self.expressions.and(later[j + 1], !b.is_there(j)));
        for (is_there, member) in a.iter().rev() {
            let mut taken = Truth::FALSE;
            let mut now = later.clone();
            now[b.items.len()] = self.expressions.and(!is_there, later[b.items.len()]);
            for j in (0..b.items.len()).rev() {
                let matches = self.equal(member, &b.items[j])?;
                let matched = self.expressions.and(matches, later[j + 1]);
                taken = self.expressions.either(b.is_there(j), matched, taken);
                now[j] = self.expressions.either(is_there, taken, later[j]);
                self.spend(4)?;
            }
            later = now;
        }
        Ok(later[0])
    }

    pub(super) fn less(&mut self, a: &Value, b: &Value) -> Outcome<Truth> {
        self.spend(1)?;
        if let Some((a, b)) = a.int().zip(b.int()) {
            return Ok(Truth::constant(a < b));
        }
        match (a, b) {
            (Value::Cell(a), Value::Cell(b)) => Ok(Truth::constant(a < b)),
            (Value::Text(a), Value::Text(b)) => Ok(Truth::constant(a < b)),
            (Value::Cases(_), _) => self.truth_by_cases(a, &mut |machine, a| machine.less(&a, b)),
            (_, Value::Cases(_)) => self.truth_by_cases(b, &mut |machine, b| machine.less(a, &b)),
            (Value::Int(_), Value::Number(_)) => {
                self.difference_within(b, a, i64::MIN, 0).map(|truth| !truth)
            }
            _ if a.is_number() && b.is_number() => {
                self.difference_within(a, b, 0, i64::MAX).map(|truth| !truth)
            }
            _ if matches!(a.container(), Some(Container::List | Container::Tuple))
                && a.container() == b.container() =>
            {
                let (a, b) = (self.whole(a)?, self.whole(b)?);
                let (mut is_tied, mut ways) = (Truth::TRUE, Vec::new());
                for (a, b) in a.items.iter().zip(&b.items) {
                    let is_equal = if is_tied == Truth::FALSE { break } else { self.equal(a, b)? };
                    let is_less =
                        if is_equal == Truth::TRUE { Truth::FALSE } else { self.less(a, b)? };
                    ways.push(self.expressions.and(is_tied, is_less));
                    is_tied = self.expressions.and(is_tied, is_equal);
                    self.spend(1)?;
                }
                ways.extend((a.items.len() < b.items.len()).then_some(is_tied));
                Ok(self.expressions.any(ways))
            }
            _ => {
                let advice = if matches!((a, b), (Value::None, _) | (_, Value::None)) {
                    ": test `is not None` first"
                } else {
                    ""
                };
                fail(format!("{} and {} have no order{advice}", a.kind(), b.kind()))
            }
        }
    }

    pub(super) fn contains(&mut self, container: &Value, item: &Value) -> Outcome<Truth> {
        match (container, item) {
            (Value::Cases(_), _) => {
                return self
                    .truth_by_cases(container, &mut |machine, case| machine.contains(&case, item));
            }
            (Value::List(list), Value::Cases(_))
                if list.items.iter().all(|own| matches!(own, Value::Text(_))) => {}
            (_, Value::Cases(_)) if container.container() != Some(Container::Iterator) => {
                return self
                    .truth_by_cases(item, &mut |machine, case| machine.contains(container, &case));
            }
            (Value::Text(text), Value::Text(part)) => {
                return self.spend(text.len()).map(|()| Truth::constant(text.contains(&**part)));
            }
            (Value::Text(_), _) => {
                return fail(format!(
                    "only a word can be in a word, but this is {}: write a list",
                    item.kind()
                ));
            }
            (Value::Range(steps), Value::Number(number)) if steps.step == 1 && steps.len > 0 => {
                return Ok(self.expressions.between(
                    number,
                    steps.start,
                    steps.at(steps.len - 1),
                )?);
            }
            (Value::Range(steps), _) if !item.is_unknown() => {
                return Ok(Truth::constant(item.int().is_some_and(|own| steps.contains(own))));
            }
            (Value::Dict(dict), _) => {
                return match self.split(item, &mut |machine, case| {
                    machine.contains(container, &case).map(Value::from)
                }) {
                    Some(chosen) => self.truthy(&chosen?),
                    None => Ok(Truth::constant(self.find(dict, item)?.is_some())),
                };
            }
            _ => {}
        }
        let list = self.members(container)?;
        let is_pair = item.pair().is_some_and(|pair| pair.iter().all(|own| own.int().is_some()));
        if is_pair
            && list.items.len() > MAX_SEARCHED
            && (list.cells.get().is_some()
                || list
                    .items
                    .iter()
                    .all(|own| matches!(own, Value::Cell(_)) && self.as_cell(own).is_some()))
        {
            let cells = self.cells(&list)?;
            return Ok(self.as_cell(item).map_or(Truth::FALSE, |cell| self.has(&cells, cell)));
        }
        let matches = self.matches(&list, item)?;
        let supports = self.supports(&list, item, &matches)?;
        let is_matched = self.expressions.any(matches);
        Ok(self.expressions.all(supports.into_iter().chain([is_matched])))
    }

    /// For a tuple of unknowns in a table: each value of each member needs a row that has it. That follows if some row matches, but
    /// propagation would not find it.
    fn supports(&mut self, table: &List, item: &Value, matches: &[Truth]) -> Outcome<Vec<Truth>> {
        let (Value::List(tuple), mut supports) = (item, Vec::new()) else { return Ok(Vec::new()) };
        let row = |own: &Value| matches!(own, Value::List(row) if row.present.is_empty() && row.items.len() == tuple.items.len() && row.items.iter().all(|own| own.int().is_some() || matches!(own, Value::Text(_))));
        if !tuple.present.is_empty() || table.items.len() < 2 || !table.items.iter().all(row) {
            return Ok(supports);
        }
        for (place, member) in tuple.items.iter().enumerate().filter(|(_, own)| own.is_unknown()) {
            for (case, value) in self.cases_of(member)? {
                let mut rows = vec![!case];
                for (row, &is_matched) in table.items.iter().zip(matches) {
                    let Value::List(row) = row else { continue };
                    rows.extend(
                        (self.equal(&row.items[place], &value)? != Truth::FALSE)
                            .then_some(is_matched),
                    );
                }
                self.spend(matches.len())?;
                supports.push(self.expressions.any(rows));
            }
        }
        Ok(supports)
    }

    /// For each member, whether it is there and equals `item`.
    pub(super) fn matches(&mut self, list: &List, item: &Value) -> Outcome<Vec<Truth>> {
        self.spend(list.items.len())?;
        list.iter()
            .map(|(is_there, member)| {
                self.equal(member, item).map(|same| self.expressions.and(is_there, same))
            })
            .try_collect()
    }
}
