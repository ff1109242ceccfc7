//! Numbers: a constant, and multiples of terms. A number gets no node until it is [compared](super::compare).

use itertools::{EitherOrBoth, Itertools};
use pencilsat_board::Cell;
use smallvec::{SmallVec, smallvec};

use super::{Exhausted, Expressions, Truth};

/// No number that depends on the answer may get further from 0, so that comparing them cannot overflow.
const MAX_MAGNITUDE: i128 = 1 << 60;
/// A term that would lie deeper in others is spelt out case by case, so that comparing it cannot fill the stack.
const MAX_DEPTH: usize = 24;
/// The values of so narrow a range are all taken to be possible.
const NARROW: i64 = 1024;

type Multiples = SmallVec<[(Atom, i64); 4]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Number {
    pub(super) constant: i64,
    /// In order, and none times 0.
    pub(super) multiples: Multiples,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Atom {
    /// 1 if it holds, else 0. It is positive.
    Truth(Truth),
    /// The value of a slot that has more than two.
    Slot(usize),
    Term(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Term {
    /// Rising values, each with the truth that chooses it.
    Cases(Box<[(i64, Truth)]>),
    /// How many of them hold before the first that fails.
    Leading(Box<[Truth]>),
    Greatest(Box<[Number]>),
    Either(Truth, Box<[Number; 2]>),
    Area(usize),
    /// The size of the area of equal values around a cell, in the layer that starts at this slot.
    Patch(usize, Cell),
}

#[derive(Clone, Copy)]
pub(super) struct Extent {
    least: i64,
    most: i64,
    depth: usize,
}

impl From<i64> for Number {
    fn from(constant: i64) -> Number {
        Number { constant, multiples: Multiples::new() }
    }
}

impl From<Truth> for Number {
    fn from(truth: Truth) -> Number {
        match (truth.as_constant(), truth.is_positive()) {
            (Some(holds), _) => i64::from(holds).into(),
            (None, true) => Number::of(Atom::Truth(truth)),
            (None, false) => {
                Number { constant: 1, multiples: smallvec![(Atom::Truth(!truth), -1)] }
            }
        }
    }
}

impl Number {
    fn of(atom: Atom) -> Number {
        Number { constant: 0, multiples: smallvec![(atom, 1)] }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.multiples.is_empty().then_some(self.constant)
    }

    pub(super) fn negated(&self) -> Number {
        let multiples = self.multiples.iter().map(|&(atom, factor)| (atom, -factor)).collect();
        Number { constant: -self.constant, multiples }
    }
}

impl Expressions {
    /// A slot's value.
    pub fn value(&self, slot: usize) -> Number {
        let (least, most) = self.domain(slot).into_inner();
        match most - least {
            0 => i64::from(least).into(),
            1 => Number { constant: least.into(), ..self.is(slot, most).into() },
            _ => Number::of(Atom::Slot(slot)),
        }
    }

    /// The sum of some numbers, each times a factor, unless that could get too large.
    pub fn sum<'n>(
        &mut self,
        numbers: impl IntoIterator<Item = (&'n Number, i64)>,
    ) -> Option<Number> {
        let (mut constant, mut multiples) = (0i64, Multiples::new());
        for (number, factor) in numbers {
            constant = constant.checked_add(number.constant.checked_mul(factor)?)?;
            for &(atom, own) in &number.multiples {
                multiples.push((atom, own.checked_mul(factor)?));
            }
        }
        self.budget.record(50 + size_of_val(&multiples[..]));
        multiples.sort_by_key(|&(atom, _)| atom);
        let mut overflows = false;
        multiples.dedup_by(|(later, more), (atom, factor)| {
            if later == atom {
                let (sum, wraps) = factor.overflowing_add(*more);
                (*factor, overflows) = (sum, overflows | wraps);
            }
            later == atom
        });
        multiples.retain(|&mut (_, factor)| factor != 0);
        let magnitude =
            multiples.iter().try_fold(i128::from(constant).abs(), |total, &(atom, factor)| {
                let Extent { least, most, .. } = self.extent(atom);
                total.checked_add(i128::from(factor).abs() * i128::from(most.max(-least)))
            })?;
        (!overflows && (multiples.is_empty() || magnitude <= MAX_MAGNITUDE))
            .then_some(Number { constant, multiples })
    }

    /// The same number where these truths hold, with the values that they give to slots put in.
    pub fn assuming(&self, mut number: Number, truths: &[Truth]) -> Number {
        for fact in
            truths.iter().filter_map(|&truth| self.fact(truth)).filter(|fact| fact.is_positive)
        {
            let place = fact.slot().and_then(|slot| {
                number.multiples.binary_search_by_key(&Atom::Slot(slot), |own| own.0).ok()
            });
            if let Some(place) = place {
                number.constant += number.multiples.remove(place).1 * i64::from(fact.value);
            }
        }
        number
    }

    /// How many of some truths hold.
    pub fn count(&mut self, truths: impl IntoIterator<Item = Truth>) -> Number {
        let mut count = Number::default();
        for truth in truths {
            count.constant += i64::from(truth.as_constant().unwrap_or(!truth.is_positive()));
            if truth.as_constant().is_none() {
                count.multiples.push((
                    Atom::Truth(truth.signed(truth.is_positive())),
                    if truth.is_positive() { 1 } else { -1 },
                ));
            }
        }
        if count.multiples.len() > 1 {
            count.multiples.sort_unstable();
        }
        self.budget.record(50 + size_of_val(&count.multiples[..]));
        match count.multiples.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            true => self.sum([(&count, 1)]).expect("a count is small"),
            false => count,
        }
    }

    /// The number whose truth holds. Where it matters, exactly one must.
    pub fn cases(&mut self, mut cases: Vec<(i64, Truth)>) -> Option<Number> {
        cases.retain(|&(_, truth)| truth != Truth::FALSE);
        cases.sort_unstable();
        let merge = |same: &[(i64, Truth)]| (same[0].0, self.any(same.iter().map(|case| case.1)));
        let cases: Box<[_]> = cases.chunk_by(|a, b| a.0 == b.0).map(merge).collect();
        match cases[..] {
            [] => Some(0.into()),
            [(only, _)] => Some(only.into()),
            [(low, _), (high, is_high)] => self.choice(is_high, &high.into(), &low.into()).ok()?,
            [(least, _), .., (most, _)] => {
                let fits = i128::from(most).max(-i128::from(least)) <= MAX_MAGNITUDE;
                let (extent, bytes) = (Extent { least, most, depth: 1 }, size_of_val(&cases[..]));
                fits.then(|| self.term(Term::Cases(cases), extent, bytes))
            }
        }
    }

    /// `then` if `condition` holds, and else `otherwise`, unless that could get too large.
    pub fn choice(
        &mut self,
        condition: Truth,
        then: &Number,
        otherwise: &Number,
    ) -> Result<Option<Number>, Exhausted> {
        if let Some(holds) = condition.as_constant() {
            return Ok(Some(if holds { then } else { otherwise }.clone()));
        }
        // What both have is no part of the choice, so that a total which grows under conditions stays a sum.
        let (mut shared, mut own) =
            (Number::from(otherwise.constant), [Number::default(), Number::default()]);
        for both in then.multiples.iter().merge_join_by(&otherwise.multiples, |a, b| a.cmp(b)) {
            match both {
                EitherOrBoth::Both(&multiple, _) => shared.multiples.push(multiple),
                EitherOrBoth::Left(&multiple) => own[0].multiples.push(multiple),
                EitherOrBoth::Right(&multiple) => own[1].multiples.push(multiple),
            }
        }
        let gap = i128::from(then.constant) - i128::from(otherwise.constant);
        if gap.abs() > MAX_MAGNITUDE {
            return Ok(None);
        }
        own[0].constant = gap as i64;
        let (chosen, factor) = match (&own[0].multiples[..], &own[1].multiples[..]) {
            ([], []) => (condition.into(), own[0].constant),
            (&[(Atom::Truth(truth), factor)], []) if gap == 0 => {
                (self.and(condition, truth).into(), factor)
            }
            (&[(Atom::Truth(truth), factor)], []) if factor == -own[0].constant => {
                (self.and(condition, !truth).into(), -factor)
            }
            _ => {
                let [a, b] = [self.shallow(&own[0])?, self.shallow(&own[1])?];
                let [first, second] = [self.extent_of(&a), self.extent_of(&b)];
                let extent = Extent {
                    least: first.least.min(second.least),
                    most: first.most.max(second.most),
                    depth: 1 + first.depth.max(second.depth),
                };
                let bytes = 24 * (a.multiples.len() + b.multiples.len());
                (self.term(Term::Either(condition, Box::new([a, b])), extent, bytes), 1)
            }
        };
        Ok(self.sum([(&shared, 1), (&chosen, factor)]))
    }

    /// The greatest of some numbers, of which there is at least one, unless one is too large.
    pub fn greatest(&mut self, numbers: &[Number]) -> Result<Option<Number>, Exhausted> {
        if numbers.iter().any(|number| i128::from(number.constant).abs() > MAX_MAGNITUDE) {
            return Ok(None);
        }
        let sure = numbers.iter().max_by_key(|number| self.bounds(number).0).expect("there is one");
        let least = self.bounds(sure).0;
        let mut rivals = vec![self.shallow(sure)?];
        for number in numbers.iter().filter(|&number| number != sure) {
            if self.bounds(number).1 > least {
                rivals.push(self.shallow(number)?);
            }
        }
        if rivals.len() == 1 {
            return Ok(rivals.pop());
        }
        let (most, depth) = rivals
            .iter()
            .map(|rival| self.extent_of(rival))
            .fold((least, 0), |(most, depth), own| (most.max(own.most), depth.max(own.depth)));
        let bytes = rivals.iter().map(|rival| 32 + size_of_val(&rival.multiples[..])).sum();
        Ok(Some(self.term(
            Term::Greatest(rivals.into()),
            Extent { least, most, depth: depth + 1 },
            bytes,
        )))
    }

    /// How many of some truths hold before the first that fails.
    pub fn leading(&mut self, truths: &[Truth]) -> Number {
        let end = truths.iter().position(|&truth| truth == Truth::FALSE).unwrap_or(truths.len());
        let sure = truths.iter().take_while(|&&truth| truth == Truth::TRUE).count();
        let mut rest = match truths[sure..end] {
            [] => Number::default(),
            [only] => only.into(),
            ref open => {
                let extent = Extent { least: 0, most: open.len() as i64, depth: 1 };
                self.term(Term::Leading(open.into()), extent, size_of_val(open))
            }
        };
        rest.constant += sure as i64;
        rest
    }

    pub(super) fn area_term(&mut self, area: usize, most: usize) -> Number {
        self.term(Term::Area(area), Extent { least: 0, most: most as i64, depth: 1 }, 0)
    }

    /// The layer must have a slot in each cell.
    pub fn patch(&mut self, first: usize, cell: Cell) -> Number {
        self.term(
            Term::Patch(first, cell),
            Extent { least: 1, most: self.shape.area() as i64, depth: 1 },
            0,
        )
    }

    fn term(&mut self, term: Term, extent: Extent, bytes: usize) -> Number {
        self.budget.record(150 + bytes);
        let (index, is_new) = self.terms.insert_full(term);
        self.extents.extend(is_new.then_some(extent));
        Number::of(Atom::Term(index))
    }

    fn shallow(&mut self, number: &Number) -> Result<Number, Exhausted> {
        self.budget.spend(number.multiples.len())?;
        if self.extent_of(number).depth < MAX_DEPTH {
            return Ok(number.clone());
        }
        let cases = self.cases_of(number)?;
        self.cases(cases).ok_or(Exhausted::Steps)
    }

    /// Each value that a number may take, with the truth that says it does.
    pub fn cases_of(&mut self, number: &Number) -> Result<Vec<(i64, Truth)>, Exhausted> {
        let mut cases = Vec::new();
        for value in self.values(number)? {
            cases.push((value, self.equals(number, value)?));
        }
        cases.retain(|&(_, truth)| truth != Truth::FALSE);
        Ok(cases)
    }

    /// The least and the greatest value.
    pub fn bounds(&self, number: &Number) -> (i64, i64) {
        let Extent { least, most, .. } = self.extent_of(number);
        (least, most)
    }

    fn extent_of(&self, number: &Number) -> Extent {
        let start = Extent { least: number.constant, most: number.constant, depth: 0 };
        number.multiples.iter().fold(start, |total, &(atom, factor)| {
            let own = self.extent(atom);
            let ends = [factor * own.least, factor * own.most];
            Extent {
                least: total.least + ends[0].min(ends[1]),
                most: total.most + ends[0].max(ends[1]),
                depth: total.depth.max(own.depth),
            }
        })
    }

    fn extent(&self, atom: Atom) -> Extent {
        let (least, most) = match atom {
            Atom::Truth(_) => (0, 1),
            Atom::Slot(slot) => self.domain(slot).into_inner(),
            Atom::Term(term) => return self.extents[term],
        };
        Extent { least: least.into(), most: most.into(), depth: 0 }
    }

    pub(super) fn atom_bounds(&self, atom: Atom) -> (i64, i64) {
        let Extent { least, most, .. } = self.extent(atom);
        (least, most)
    }

    /// All values that a number can take, in rising order, and perhaps some that it cannot.
    fn values(&mut self, number: &Number) -> Result<Vec<i64>, Exhausted> {
        let (least, most) = self.bounds(number);
        if number.multiples.len() > 8 && number.multiples.iter().all(|own| own.1.abs() == 1) {
            self.budget.spend(usize::try_from(most - least).unwrap_or(usize::MAX))?;
            return Ok((least..=most).collect());
        }
        let mut totals = vec![number.constant];
        for &(atom, factor) in &number.multiples {
            let own = self.atom_values(atom, self.atom_bounds(atom))?;
            self.budget.spend(totals.len().saturating_mul(4 * own.len()))?;
            let sums =
                totals.iter().cartesian_product(&own).map(|(total, value)| total + factor * value);
            totals = sums.sorted_unstable().dedup().collect();
        }
        Ok(totals)
    }

    /// The same for an atom, within these bounds.
    pub(super) fn atom_values(
        &mut self,
        atom: Atom,
        (least, most): (i64, i64),
    ) -> Result<Vec<i64>, Exhausted> {
        let term = if let Atom::Term(term) = atom { Some(&self.terms[term]) } else { None };
        let mut values = Vec::new();
        match term {
            Some(Term::Cases(cases)) => values.extend(cases.iter().map(|case| case.0)),
            Some(term @ (Term::Greatest(_) | Term::Either(..))) if most - least > NARROW => {
                for number in term.numbers().to_vec() {
                    values.extend(self.values(&number)?);
                }
                values.sort_unstable();
                values.dedup();
            }
            _ => values.extend(least..=most),
        }
        self.budget.spend(values.len())?;
        values.retain(|value| (least..=most).contains(value));
        Ok(values)
    }
}

impl Term {
    fn numbers(&self) -> &[Number] {
        match self {
            Term::Greatest(numbers) => numbers,
            Term::Either(_, numbers) => &numbers[..],
            _ => &[],
        }
    }
}
