//! The words about many cells at once. Each has its definition here, on known values, and an expression otherwise.

use std::cell::{Cell as Flag, OnceCell};
use std::rc::Rc;

use itertools::Itertools;
use pencilsat_board::{Cell, Joins, Shape};
use pencilsat_model::expression::{CellSet, Number, Truth};

use super::geometry::edge_within;
use super::lists::Members;
use super::{Machine, Reading};
use crate::fault::{Outcome, fail};
use crate::tree::Container;
use crate::value::Index;
use crate::value::{Cells, List, Origin, Table, Value};
use crate::words::Global;
use crate::words::Paths;

const UNLABELLED: usize = usize::MAX;

/// Finds the areas of some cells, and gives each member the index of its own.
fn label(shape: Shape, members: &Table<Cell, Flag<usize>>) -> Vec<Vec<Cell>> {
    let mut areas = Vec::new();
    for (&start, own) in members.iter().filter(|(_, own)| own.get() == UNLABELLED) {
        own.set(areas.len());
        let (mut area, mut done) = (vec![start], 0);
        while let Some(&cell) = area.get(done) {
            done += 1;
            let is_new = |next: &Cell| {
                members.get(next).is_some_and(|own| own.replace(areas.len()) == UNLABELLED)
            };
            area.extend(shape.neighbours(cell).filter(is_new));
        }
        areas.push(area);
    }
    areas
}

/// Whether each end of a link has two, and a walk along them passes all.
fn is_loop(links: &[(Cell, Cell, Truth)]) -> bool {
    let ends = links.iter().flat_map(|&(a, b, _)| [(a, b), (b, a)]).sorted_unstable().collect_vec();
    let Some(&(start, second)) =
        ends.first().filter(|_| ends.chunk_by(|a, b| a.0 == b.0).all(|own| own.len() == 2))
    else {
        return false;
    };
    let next = |&(before, cell): &(Cell, Cell)| {
        let own = ends.partition_point(|end| end.0 < cell);
        (cell != start).then(|| (cell, ends[own + usize::from(ends[own].1 == before)].1))
    };
    std::iter::successors(Some((start, second)), next).count() == links.len()
}

impl Machine<'_> {
    /// What has been read from `read` on went into the arguments.
    pub(super) fn global(
        &mut self,
        word: Global,
        arguments: &[Value],
        read: usize,
    ) -> Outcome<Value> {
        let known = usize::from(matches!(word, Global::Area | Global::Patch));
        if let Some(chosen) = self
            .with_known(arguments, known, &mut |machine, known| machine.global(word, known, read))
        {
            return chosen;
        }
        match (word, arguments) {
            (Global::Connected, [_, _]) => return self.along_links(Paths::Connected, arguments),
            (Global::Patch, [cell, values]) => return self.patch(self.cell(cell)?, values, read),
            _ => {}
        }
        let last = &arguments[arguments.len() - 1];
        let list = if word == Global::Runs { self.ordered(last)? } else { self.members(last)? };
        match word {
            Global::Distinct => self.distinct(&list).map(Value::from),
            Global::Runs => self.runs(&list),
            Global::Loop => self.single_loop(&list).map(Value::from),
            Global::Connected => Ok(match &*self.cells(&list)? {
                Cells::Known { members, areas } => {
                    Value::Bool(areas.get_or_init(|| label(self.shape, members)).len() <= 1)
                }
                &Cells::Unknown(set) => self
                    .spend(8 * list.items.len())
                    .map(|()| self.expressions.connected(set).into())?,
            }),
            Global::Area => self.area(self.cell(&arguments[0])?, &list, read),
            Global::OnePerArea | Global::Patch => {
                self.one_per_area(&arguments[0], &list).map(Value::from)
            }
        }
    }

    /// Each value that a member of the list may be, with the truth that says that it is there and is that.
    pub(super) fn alternatives(&mut self, list: &List) -> Outcome<Vec<(Truth, Value)>> {
        self.spend(8 * list.items.len())?;
        let mut all = Vec::with_capacity(list.items.len());
        for (is_there, member) in list.iter() {
            let cases = match member {
                Value::Cell(_) | Value::Edge(..) => None,
                _ => self.under(is_there, |machine| machine.spelt_out(member))?,
            };
            match cases {
                Some(Value::Cases(cases)) => all.extend(
                    cases
                        .iter()
                        .map(|case| (self.expressions.and(is_there, case.0), case.1.clone())),
                ),
                _ => all.push((is_there, cases.unwrap_or_else(|| member.clone()))),
            }
        }
        Ok(all)
    }

    /// The same value, with any unknowns in a tuple turned into cases of the whole.
    fn spelt_out(&mut self, value: &Value) -> Outcome<Value> {
        if value.is_number() {
            return Ok(value.clone());
        }
        self.split(value, &mut |machine, case| machine.spelt_out(&case))
            .unwrap_or_else(|| Ok(value.clone()))
    }

    pub(super) fn cells(&mut self, list: &List) -> Outcome<Rc<Cells>> {
        if let Some(cells) = list.cells.get() {
            return Ok(Rc::clone(cells));
        }
        let mut members = Vec::with_capacity(list.items.len());
        for (is_there, member) in self.alternatives(list)? {
            members.extend(
                self.under(is_there, |machine| machine.cell(&member))?.map(|cell| (cell, is_there)),
            );
        }
        // What has been left out under the present guards may be there under others.
        let is_whole = list.items.iter().all(|item| self.as_cell(item).is_some());
        let cells = Rc::new(match members.iter().all(|member| member.1 == Truth::TRUE) {
            true => Cells::Known {
                members: members.iter().map(|member| (member.0, Flag::new(UNLABELLED))).collect(),
                areas: OnceCell::new(),
            },
            false => Cells::Unknown(self.expressions.cell_set(members)),
        });
        Ok(if is_whole { Rc::clone(list.cells.get_or_init(|| cells)) } else { cells })
    }

    pub(super) fn has(&self, cells: &Cells, cell: Cell) -> Truth {
        match cells {
            Cells::Known { members, .. } => Truth::constant(members.contains_key(&cell)),
            &Cells::Unknown(set) => self.expressions.member(set, cell),
        }
    }

    fn area(&mut self, cell: Cell, list: &List, read: usize) -> Outcome<Value> {
        let cells = self.cells(list)?;
        let (members, areas) = match &*cells {
            Cells::Known { members, areas } => {
                (members, areas.get_or_init(|| label(self.shape, members)))
            }
            &Cells::Unknown(set) => {
                let Some(sets) = self.expressions.sets_by_value(cell, set)? else {
                    return Ok(self.expressions.area(cell, set).into());
                };
                let cases = sets
                    .into_iter()
                    .map(|(case, set)| (case, self.expressions.area(cell, set).into()));
                return Ok(Value::Cases(Rc::new(cases.collect())));
            }
        };
        let area = members.get(&cell).map_or(&[][..], |own| &areas[own.get()]);
        if let Some(reads) = &mut self.reads {
            reads.replace(read, cell, area, self.shape);
        }
        Ok(area.len().into())
    }

    fn patch(&mut self, cell: Cell, values: &Value, read: usize) -> Outcome<Value> {
        let (shape, refuse) =
            (self.shape, || fail("expected an `answer` that has a value in each cell"));
        let Value::Dict(dict) = values else { return refuse() };
        let (Some(first), true) = (
            dict.first_slot,
            matches!(dict.index, Index::Cells(..)) && dict.values.len() == shape.area(),
        ) else {
            return refuse();
        };
        if !matches!(self.reading, Reading::Check(_) | Reading::Count { .. }) {
            return Ok(self.expressions.patch(first, cell).into());
        }
        let (areas, numbers) = dict.patches.get_or_init(|| {
            let value = |cell| self.filled.get(first + shape.index(cell));
            let (joins, mut areas) =
                (Joins::new(shape, |_, a, b| value(a) == value(b)), Vec::new());
            joins.for_each_part(|_| true, |part| areas.push(part.cells()));
            (areas, joins.numbers())
        });
        if let Some(reads) = &mut self.reads {
            reads.replace(read, cell, &areas[numbers[cell]], shape);
        }
        Ok(areas[numbers[cell]].len().into())
    }

    fn one_per_area(&mut self, marked: &Value, list: &List) -> Outcome<Truth> {
        let (marked, cells) =
            (self.members(marked).and_then(|marked| self.cells(&marked))?, self.cells(list)?);
        let Cells::Known { members: marked, .. } = &*marked else {
            return fail("the marked cells cannot depend on the answer");
        };
        self.spend(4 * (marked.len() + list.items.len()))?;
        let set: CellSet = match &*cells {
            &Cells::Unknown(set) => set,
            Cells::Known { members, areas } => {
                let has_one = |area: &Vec<Cell>| {
                    area.iter().filter(|cell| marked.contains_key(cell)).count() == 1
                };
                return Ok(Truth::constant(
                    areas.get_or_init(|| label(self.shape, members)).iter().all(has_one),
                ));
            }
        };
        Ok(self.expressions.one_per_area(marked.keys().copied(), set))
    }

    fn single_loop(&mut self, list: &List) -> Outcome<Truth> {
        let mut links = Vec::with_capacity(list.items.len());
        for (is_there, member) in self.alternatives(list)? {
            match edge_within(self.shape.corners(), &member) {
                Some((a, b)) => links.push((a, b, is_there)),
                None => self.fail_if(
                    is_there,
                    &format!(
                        "a loop is made of edges, which are pairs of neighbours, but this is {}",
                        self.shown(&member)
                    ),
                )?,
            }
        }
        Ok(match links.iter().all(|link| link.2 == Truth::TRUE) {
            true => Truth::constant(is_loop(&links)),
            false => self.expressions.single_loop(links),
        })
    }

    fn distinct(&mut self, list: &List) -> Outcome<Truth> {
        self.spend(4 * list.items.len())?;
        if let Some(numbers) = list
            .iter()
            .map(|(is_there, item)| Some((item.int()?, is_there)))
            .collect::<Option<Vec<_>>>()
        {
            let numbers = numbers.into_iter().sorted_unstable().collect_vec();
            let repeated = numbers.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1);
            return self
                .at_most_one_each(repeated.map(|same| same.iter().map(|own| own.1).collect()));
        }
        let numbers = list
            .items
            .iter()
            .map(|item| if let Value::Number(number) = item { Some(&**number) } else { None });
        let numbers = numbers.collect::<Option<Vec<&Number>>>();
        if let Some(whole) = numbers
            .as_ref()
            .filter(|_| list.present.is_empty())
            .and_then(|own| self.expressions.distinct_slots(own.iter().copied()))
        {
            return Ok(whole);
        }
        // Comparing each pair is shorter than going through the values, if those are very many.
        let spread = |item: &Value| {
            item.number().map_or(0, |own| {
                let (least, most) = self.expressions.bounds(&own);
                most.abs_diff(least)
            })
        };
        if list.items.iter().all(|item| spread(item) <= 16 * list.items.len() as u64)
            && let Some(values) = self.by_value(list.iter())?
        {
            return self.at_most_one_each(values.into_iter().map(|value| value.1));
        }
        let mut differences = Vec::new();
        for ((first, a), (second, b)) in list.iter().tuple_combinations() {
            let is_same = self.equal(a, b)?;
            differences.push(!self.expressions.all([first, second, is_same]));
            self.spend(4)?;
        }
        Ok(self.expressions.all(differences))
    }

    fn at_most_one_each(&mut self, groups: impl Iterator<Item = Vec<Truth>>) -> Outcome<Truth> {
        let mut limits = Vec::new();
        for truths in groups {
            limits.push(match truths.iter().all(|&truth| truth == Truth::TRUE) {
                true => Truth::constant(truths.len() <= 1),
                false => self.expressions.at_most_one(truths)?,
            });
        }
        Ok(self.expressions.all(limits))
    }

    /// `sure` and the members that are there before the first that does not pass. One that is not there passes.
    pub(super) fn leading(
        &mut self,
        sure: usize,
        present: &[Truth],
        passes: &[Truth],
    ) -> Outcome<Value> {
        if passes.is_empty() {
            return Ok(sure.into());
        }
        self.spend(2 * passes.len())?;
        let count = if present.iter().all(|&is_there| is_there == Truth::TRUE) {
            self.expressions.leading(passes)
        } else {
            let mut is_reached = Truth::TRUE;
            let counted = present.iter().zip(passes).map(|(&is_there, &passes)| {
                is_reached = self.expressions.and(is_reached, passes);
                self.expressions.and(is_reached, is_there)
            });
            let counted = counted.collect_vec();
            self.expressions.count(counted)
        };
        self.linear([(&count, 1), (&Number::from(sure as i64), 1)])
    }

    /// With unknowns, there is a member at each place where a block may start.
    fn runs(&mut self, list: &List) -> Outcome<Value> {
        let truths: Vec<Truth> = list.items.iter().map(|item| self.truthy(item)).try_collect()?;
        if list.present.is_empty() && truths.iter().all(|truth| truth.as_constant().is_some()) {
            return self.list_of(
                truths
                    .split(|&truth| truth == Truth::FALSE)
                    .map(<[_]>::len)
                    .filter(|&length| length > 0),
            );
        }
        let passes = list
            .iter()
            .zip(&truths)
            .map(|((is_there, _), &truth)| self.expressions.or(!is_there, truth))
            .collect_vec();
        let (mut members, mut is_within) = (Members::default(), Truth::FALSE);
        for (place, &truth) in truths.iter().enumerate() {
            let starts = self.expressions.all([list.is_there(place), truth, !is_within]);
            members.push(
                starts,
                self.leading(
                    1,
                    list.present.get(place + 1..).unwrap_or_default(),
                    &passes[place + 1..],
                )?,
            );
            is_within = self.expressions.either(list.is_there(place), truth, is_within);
        }
        self.list(
            Container::List,
            members,
            if list.present.is_empty() { Origin::Runs(truths) } else { Origin::Plain },
        )
    }
}
