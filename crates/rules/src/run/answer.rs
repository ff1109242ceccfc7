//! `answer`: what is filled in.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_board::{self as board, Cell, Domain, Place, Slot};

use super::declare::{Arguments, refuse_odd_word};
use super::{Machine, Reading};
use crate::fault::{Outcome, fail};
use crate::limits::MAX_VALUES;
use crate::tree::Container;
use crate::value::{Dict, Index, List, Origin, Steps, Table, Value};

/// A layer's places in the board's order, each with its position in the file's list.
type Places = Vec<(Place, usize)>;

impl Machine<'_> {
    /// The domain of the slots, and what each of its values is to the file.
    fn domain(&mut self, values: &Value, of_truths: Domain) -> Outcome<(Domain, Vec<Value>)> {
        match (values, of_truths) {
            (Value::Text(word), Domain::Shade) => {
                refuse_odd_word(word)?;
                let symbols = self.declared.symbols_for([".", word].into_iter());
                return Ok((Domain::Symbols(symbols), vec![Value::Bool(false), Value::Bool(true)]));
            }
            (Value::List(list), _) if matches!(list.origin, Origin::Walls) => {
                let domain = if of_truths == Domain::Line {
                    Domain::Wall
                } else {
                    return fail("walls stand on `edges`");
                };
                return Ok((domain, list.items.clone()));
            }
            _ => {}
        }
        if matches!(values, Value::Range(steps) if steps.len > MAX_VALUES) {
            return fail(format!("a place can have at most {MAX_VALUES} values"));
        }
        let values = self.whole(values)?.items.clone();
        let numbers = values
            .iter()
            .map(|value| if let &Value::Int(number) = value { Some(number) } else { None })
            .collect::<Option<Vec<_>>>();
        let is_range = |numbers: &&[i64]| {
            let whole = Steps { start: 0, step: 1, len: MAX_VALUES };
            numbers.iter().all(|&number| whole.contains(number))
                && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
        };
        let domain = match (&values[..], numbers.as_deref().filter(is_range)) {
            ([], _) => return fail("there are no values to fill in"),
            ([Value::Bool(false), Value::Bool(true)], _) => of_truths,
            (_, Some(numbers)) => Domain::Number {
                min: numbers[0] as board::Value,
                max: numbers[numbers.len() - 1] as board::Value,
            },
            _ => {
                let word = |value: &Value| match value {
                    Value::Int(number) => Ok(number.to_string()),
                    Value::Text(word) if word.as_str() != "?" => {
                        refuse_odd_word(word).map(|()| word.to_string())
                    }
                    _ => fail(
                        "expected `SHADE`, `LINE`, `WALL`, a word, a range, or a list of numbers and words other than `?`",
                    ),
                };
                let words: Vec<String> = values.iter().map(word).try_collect()?;
                if words.len() > MAX_VALUES || !words.iter().all_unique() {
                    return fail(format!("the values must differ, and be at most {MAX_VALUES}"));
                }
                Domain::Symbols(self.declared.symbols_for(words.iter().map(String::as_str)))
            }
        };
        Ok((domain, values))
    }

    /// The places of a list, how they are looked up, and the domain of a line on them.
    fn places(&mut self, list: &List) -> Outcome<(Places, Index, Domain)> {
        let (shape, points) = (self.shape, self.shape.corners());
        let ends =
            |item: &Value| item.pair().and_then(|[a, b]| self.as_point(&a).zip(self.as_point(&b)));
        let pairs: Option<Vec<(Cell, Cell)>> = list.items.iter().map(ends).collect();
        let Some(pairs) = pairs.filter(|pairs| !pairs.is_empty()) else {
            let cells: Vec<Cell> = list
                .items
                .iter()
                .map(|item| self.as_cell(item))
                .collect::<Option<_>>()
                .map_or_else(|| fail(PLACES), Ok)?;
            let at =
                self.positions(list, shape.area(), cells.iter().map(|&cell| shape.index(cell)))?;
            let places = at
                .iter()
                .flatten()
                .map(|&at| (Place::Cell(cells[at as usize]), at as usize))
                .collect();
            return Ok((places, Index::Cells(shape, at), Domain::Shade));
        };
        let pairs = pairs.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect_vec();
        let grid =
            if pairs.iter().all(|&(a, b)| shape.has(a) && shape.has(b)) { shape } else { points };
        if pairs.iter().all(|(a, b)| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1) {
            let at = self.positions(
                list,
                2 * grid.area(),
                pairs.iter().map(|&(a, b)| grid.edge_index(a, b)),
            )?;
            let order = at.iter().flatten().map(|&at| at as usize);
            if grid == shape {
                let places =
                    order.map(|at| (Place::Between(pairs[at].0, pairs[at].1), at)).collect();
                return Ok((places, Index::Edges(grid, at), Domain::Line));
            }
            let all = Slot::along_lines(shape);
            let places = all.iter().map(|slot| slot.place).zip(order).collect();
            return if all.len() == pairs.len() {
                Ok((places, Index::Edges(grid, at), Domain::Fence))
            } else {
                fail(PLACES)
            };
        }
        let (mut keys, mut steps) = (Table::default(), Vec::new());
        for (at, &(a, b)) in pairs.iter().enumerate() {
            if grid != shape || a == b || a.row != b.row && a.col != b.col {
                return fail(PLACES);
            }
            steps.extend(a.steps_to(b));
            self.spend(b.row - a.row + b.col - a.col)?;
            keys.insert(self.key(&list.items[at])?.expect("it is known"), at);
        }
        if let Some((a, b)) = steps.into_iter().duplicates().next() {
            return fail(format!("two of these pairs lie on each other, between {a} and {b}"));
        }
        let places = (0..pairs.len())
            .sorted_by_key(|&at| pairs[at])
            .map(|at| (Place::Between(pairs[at].0, pairs[at].1), at));
        Ok((places.collect(), Index::Keys(keys), Domain::Number { min: 0, max: 1 }))
    }

    /// For each of so many places, where the list has it.
    fn positions(
        &self,
        list: &List,
        count: usize,
        places: impl Iterator<Item = usize>,
    ) -> Outcome<Vec<Option<u32>>> {
        let mut positions = vec![None; count];
        for (at, place) in places.enumerate() {
            if positions[place].replace(at as u32).is_some() {
                return fail(format!("{} is listed twice", self.shown(&list.items[at])));
            }
        }
        Ok(positions)
    }

    /// `answer(places, values, zero)`.
    pub(super) fn answer(&mut self, given: Arguments) -> Outcome<Value> {
        let (places, values, zero) = (&given.0[0], &given.0[1], given.text(2)?);
        let keys = self.whole(places)?;
        let (places, index, of_truths) = self.places(&keys)?;
        // A board of one cell has no edges.
        let is_walls = matches!(values, Value::List(list) if matches!(list.origin, Origin::Walls));
        let of_truths = if places.is_empty() && is_walls { Domain::Line } else { of_truths };
        let (mut domain, meanings) = self.domain(values, of_truths)?;
        let are_numbers = matches!(domain, Domain::Number { .. });
        if let (Domain::Number { min: 0, max }, false) = (domain, zero.is_empty()) {
            refuse_odd_word(zero)?;
            let numbers = (1..=max).map(|number| number.to_string()).collect_vec();
            if zero == "?" || numbers.iter().any(|own| own == zero) {
                return fail("the word for 0 cannot be `?` or another of the numbers");
            }
            domain = Domain::Symbols(
                self.declared
                    .symbols_for([zero].into_iter().chain(numbers.iter().map(String::as_str))),
            );
        }
        self.allocate(100 * self.shape.area())?;
        if of_truths == Domain::Fence && domain != Domain::Fence {
            return fail("what is filled in on `segments` is a `LINE`");
        }
        if self
            .answers
            .iter()
            .any(|&(count, in_cells)| count > 0 && in_cells == (of_truths == Domain::Shade))
            && !places.is_empty()
        {
            return fail("a file has at most one `answer` in the cells, and one between them");
        }
        let first = self.answers.iter().map(|own| own.0).sum();
        self.answers.push((places.len(), of_truths == Domain::Shade));
        let mut values = vec![Value::None; places.len()];
        let least = *domain.values().start();
        match self.reading {
            Reading::Check(answer) => {
                self.filled.extend(answer.iter().skip(first).take(places.len()))
            }
            Reading::Count { answer, .. } => {
                self.filled
                    .extend(places.iter().map(|own| answer.get(&own.0).copied().unwrap_or(least)));
                if !self.filled[first..].iter().all(|value| domain.values().contains(value)) {
                    return fail("a value is out of range");
                }
            }
            _ => {}
        }
        if matches!(self.reading, Reading::Check(_) | Reading::Count { .. }) {
            for (&(_, at), value) in places.iter().zip(self.filled.iter().skip(first)) {
                let meaning =
                    value.checked_sub(least).and_then(|offset| meanings.get(usize::from(offset)));
                values[at] = meaning.cloned().unwrap_or(Value::None);
            }
        } else {
            if self
                .expressions
                .declare(places.iter().map(|&(place, _)| Slot::new(place, domain)).collect())?
                .is_none()
            {
                return fail("this must come before the other `answer` is used: move it up");
            }
            for (slot, &(_, at)) in (first..).zip(&places) {
                values[at] = match &meanings[0] {
                    Value::Bool(_) => self.expressions.is(slot, 1).into(),
                    _ if are_numbers => self.expressions.value(slot).into(),
                    _ => self.choose(
                        (0..)
                            .zip(&meanings)
                            .map(|(value, own)| (self.expressions.is(slot, value), own.clone()))
                            .collect(),
                    )?,
                };
            }
        }
        let keys = self.new_list(Container::View, keys.items.clone().into(), Origin::Plain)?;
        Ok(Value::Dict(Rc::new(Dict {
            first_slot: Some(first),
            ..Dict::new(keys, values, index, 3)
        })))
    }
}

const PLACES: &str =
    "the places of an answer are cells, pairs of cells in one row or column, or all `segments`";
