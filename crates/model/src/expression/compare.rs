//! Comparing a number with a constant.
//!
//! A sum is written with each term as a staircase: reached(t, j) says that the term t has at least its j-th value. Large
//! weights would make the staircases too high to add in unary. Then need(t, r) says that the terms from t on add up to r or more:
//!
//! ```text
//! need(t, r) ↔ ⋁ reached(t, j) ∧ need(t + 1, r − value(t, j))
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::once;

use itertools::Itertools;
use smallvec::SmallVec;

use super::globals::Global;
use super::logic::MAX_PAIRED;
use super::number::{Atom, Term};
use super::{Exhausted, Expressions, Node, Number, Step, Truth, height, terms};
use crate::Value;
use crate::relaxation::greatest_common_divisor;

/// A term with more values than this keeps only those that matter to a comparison. A shorter one stays whole, so that all
/// comparisons of a sum share it.
const MAX_WHOLE_TERM: i64 = 64;
/// The highest weighted sum that is added in unary, which takes about its square in clauses.
const MAX_UNARY: u64 = 400;

type Compared = Result<Truth, Exhausted>;

/// A term that starts at 0: each higher value, with the truth that says it is reached.
type Staircase = SmallVec<[(u64, Truth); 1]>;

impl Expressions {
    pub fn at_least(&mut self, number: &Number, least: i64) -> Compared {
        self.between(number, least, i64::MAX)
    }

    pub fn equals(&mut self, number: &Number, value: i64) -> Compared {
        self.between(number, value, value)
    }

    pub fn between(&mut self, number: &Number, least: i64, most: i64) -> Compared {
        self.budget.spend(4 * number.multiples.len())?;
        let (lowest, highest) = self.bounds(number);
        let (least, most) = (least.max(lowest), most.min(highest));
        if least > most || (least, most) == (lowest, highest) {
            return Ok(Truth::constant(least <= most));
        }
        let is_ray = |&(atom, factor): &(Atom, i64)| factor == 1 && self.ray(atom).is_some();
        let is_counted = |own: &(Atom, i64)| is_ray(own) || matches!(own, (Atom::Truth(_), -1 | 1));
        if least == most
            && number.multiples.len() > 1
            && number.multiples.iter().any(is_ray)
            && number.multiples.iter().all(is_counted)
        {
            return Ok(self.add(
                Node::Global(Global::Leading(number.clone().into(), least)),
                size_of_val(&number.multiples[..]),
            ));
        }
        if let [(Atom::Slot(slot), a @ (-1 | 1)), (Atom::Term(term), b)] = number.multiples[..]
            && let Term::Patch(first, cell) = self.terms[term]
            && (a + b, least, most, slot)
                == (0, number.constant, least, first + self.shape.index(cell))
        {
            return Ok(self.add(Node::Global(Global::OwnSize(first, cell)), 0));
        }
        // With one sign for both, a comparison and its opposite are the same node.
        if number.multiples[0].1 < 0 {
            return self.between(&number.negated(), -most, -least);
        }
        if let Some(truth) =
            self.compare_areas(number, least - number.constant, most - number.constant)
        {
            return Ok(truth);
        }
        let as_slot = |&(atom, factor): &(Atom, i64)| match atom {
            Atom::Slot(slot) if factor == 1 => Some(slot),
            _ => None,
        };
        if least == most
            && number.multiples.len() > 1
            && let Some(slots) = number.multiples.iter().map(as_slot).collect::<Option<Box<[_]>>>()
        {
            let bytes = size_of_val(&slots[..]);
            return Ok(self.add(Node::Global(Global::Total(slots, least - number.constant)), bytes));
        }
        self.spelt_out(number, least, most)
    }

    pub(super) fn ray(&self, atom: Atom) -> Option<&[Truth]> {
        let Atom::Term(term) = atom else { return None };
        if let Term::Leading(truths) = &self.terms[term] { Some(truths) } else { None }
    }

    /// That the difference of two areas lies in a range, if that only asks whether one outgrows the other.
    fn compare_areas(&mut self, number: &Number, least: i64, most: i64) -> Option<Truth> {
        let [(first @ Atom::Term(a), 1), (second @ Atom::Term(b), -1)] = number.multiples[..]
        else {
            return None;
        };
        let (&Term::Area(a), &Term::Area(b)) = (&self.terms[a], &self.terms[b]) else {
            return None;
        };
        let sizes = [first, second].map(|atom| self.atom_bounds(atom).1);
        let (wide, narrow, range) =
            if sizes[0] > sizes[1] { (a, b, least..=most) } else { (b, a, -most..=-least) };
        match range.into_inner() {
            (..=0, 0) => self.outgrows(wide, narrow).map(|truth| !truth),
            (1, most) if most >= sizes[0].max(sizes[1]) => self.outgrows(wide, narrow),
            _ => None,
        }
    }

    /// The bounds lie within the number's own, and its first factor is positive.
    pub(super) fn spelt_out(&mut self, number: &Number, least: i64, most: i64) -> Compared {
        let wanted = least - number.constant..=most - number.constant;
        match number.multiples[..] {
            [(atom, factor)] => {
                let least = -(-wanted.start()).div_euclid(factor);
                self.atom_between(atom, least, wanted.end().div_euclid(factor))
            }
            [(Atom::Slot(a), first), (Atom::Slot(b), second)]
                if self.domain(a).len().max(self.domain(b).len()) <= MAX_PAIRED =>
            {
                let row = |own: Value| {
                    let fits = |other| {
                        wanted.contains(&(first * i64::from(own) + second * i64::from(other)))
                    };
                    self.domain(b).rev().fold(0, |bits, other| bits << 1 | u32::from(fits(other)))
                };
                let rows = self.domain(a).map(row).collect();
                self.budget.spend(self.domain(a).len() * self.domain(b).len() / 8)?;
                Ok(self.pair([a, b], rows))
            }
            [(Atom::Slot(a), first), (Atom::Slot(b), second)] if least == most => {
                let mut partners = Vec::new();
                for own in self.domain(a) {
                    let rest = wanted.start() - first * i64::from(own);
                    let other = Value::try_from(rest / second).ok().filter(|_| rest % second == 0);
                    let partner = other.map_or(Truth::FALSE, |other| self.is(b, other));
                    partners.push(self.or(!self.is(a, own), partner));
                }
                Ok(self.all(partners))
            }
            _ => self.sum_between(number, least, most),
        }
    }

    fn atom_between(&mut self, atom: Atom, least: i64, most: i64) -> Compared {
        if let Atom::Slot(slot) = atom {
            let (lowest, highest) = self.atom_bounds(atom);
            let values =
                (least.max(lowest)..=most.min(highest)).map(|value| value as Value).collect_vec();
            self.budget.spend(values.len())?;
            return Ok(self.among(slot, values));
        }
        if let Atom::Term(term) = atom
            && let Term::Cases(cases) = &self.terms[term]
        {
            let from = cases.partition_point(|case| case.0 < least);
            let within = cases[from..].iter().take_while(|case| case.0 <= most);
            let truths = within.map(|case| case.1).collect_vec();
            self.budget.spend(truths.len())?;
            return Ok(self.any(truths));
        }
        let (reached, passed) =
            (self.atom_at_least(atom, least)?, self.atom_at_least(atom, most + 1)?);
        Ok(if least > most { Truth::FALSE } else { self.and(reached, !passed) })
    }

    fn atom_at_least(&mut self, atom: Atom, least: i64) -> Compared {
        let (lowest, highest) = self.atom_bounds(atom);
        let term = match atom {
            _ if least <= lowest || least > highest => return Ok(Truth::constant(least <= lowest)),
            Atom::Truth(truth) => return Ok(truth),
            Atom::Slot(_) => return self.atom_between(atom, least, highest),
            Atom::Term(term) => term,
        };
        if let Some(&known) = self.thresholds.get(&(term, least)) {
            return Ok(known);
        }
        self.budget.allocate(64)?;
        let truth = match &self.terms[term] {
            Term::Cases(_) => self.atom_between(atom, least, highest)?,
            &Term::Area(area) => self.area_at_least(area, least as usize),
            &Term::Patch(first, cell) => self.patch_within(first, cell, |_| least..=highest)?,
            Term::Leading(truths) => {
                let known = |count: i64| Some((count, *self.thresholds.get(&(term, count))?));
                let (done, mut reached) =
                    (1..least).rev().find_map(known).unwrap_or((0, Truth::TRUE));
                let rest = truths[done as usize..least as usize].to_vec();
                for (count, next) in (done + 1..).zip(rest) {
                    reached = self.and(reached, next);
                    self.thresholds.insert((term, count), reached);
                }
                reached
            }
            Term::Greatest(numbers) => {
                let numbers = numbers.clone();
                let each: Vec<_> =
                    numbers.iter().map(|own| self.at_least(own, least)).try_collect()?;
                self.any(each)
            }
            Term::Either(condition, numbers) => {
                let (condition, [then, otherwise]) = (*condition, *numbers.clone());
                let (then, otherwise) =
                    (self.at_least(&then, least)?, self.at_least(&otherwise, least)?);
                self.either(condition, then, otherwise)
            }
        };
        self.thresholds.insert((term, least), truth);
        Ok(truth)
    }

    pub(super) fn sum_between(&mut self, number: &Number, least: i64, most: i64) -> Compared {
        let (lowest, highest) = self.bounds(number);
        if number.multiples.iter().all(|own| matches!(own, (Atom::Truth(_), -1 | 1))) {
            return self.count_between(number, (least - lowest) as usize, (most - lowest) as usize);
        }
        // The lowest and the highest threshold that is asked for, counted from the sum's least value.
        let first = if least > lowest { least } else { most + 1 } - lowest;
        let last = if most < highest { most + 1 } else { least } - lowest;
        let (mut staircases, mut base) = (Vec::new(), lowest);
        for &(atom, factor) in &number.multiples {
            let (own_least, own_most) = self.atom_bounds(atom);
            let (mut from, mut to) = (0, own_most - own_least);
            if to > MAX_WHOLE_TERM {
                let others = highest - lowest - factor.abs() * to;
                from = ((first - 1 - others) / factor.abs()).clamp(0, to);
                to = to.min(last / factor.abs() + 1);
            }
            base += factor.abs() * from;
            staircases.push(self.staircase(atom, factor, from, to)?);
        }
        staircases.retain(|staircase| !staircase.is_empty());
        let reached = if least > lowest {
            self.sum_at_least(&staircases, least - base)?
        } else {
            Truth::TRUE
        };
        let passed = if most < highest {
            self.sum_at_least(&staircases, most + 1 - base)?
        } else {
            Truth::FALSE
        };
        Ok(self.and(reached, !passed))
    }

    /// The same for a plain count, which most sums are. The bounds count from its least value.
    fn count_between(&mut self, number: &Number, least: usize, most: usize) -> Compared {
        let counted = |&(atom, factor): &(Atom, i64)| {
            if let Atom::Truth(truth) = atom { Some(truth.signed(factor > 0)) } else { None }
        };
        let (truths, mut sum) = (number.multiples.iter().filter_map(counted), None);
        let all = number.multiples.len();
        self.budget.spend(8 * all)?;
        let [reached, passed] = [least, most + 1].map(|least| match least {
            _ if least == 0 || least > all => Truth::constant(least == 0),
            1 => self.any(truths.clone()),
            _ if least == all => self.all(truths.clone()),
            _ => {
                let steps = truths.clone().map(|reached| Step { reached, rise: 1, is_first: true });
                let sum = *sum.get_or_insert_with(|| self.sums.insert_full(steps.collect()).0);
                self.threshold(sum, least)
            }
        });
        Ok(self.and(reached, !passed))
    }

    fn threshold(&mut self, sum: usize, least: usize) -> Truth {
        self.asked_of_sums.resize(self.sums.len(), least..=least);
        let asked = &mut self.asked_of_sums[sum];
        *asked = least.min(*asked.start())..=least.max(*asked.end());
        self.add(Node::AtLeast { sum, least }, 16 * self.sums[sum].len())
    }

    /// A multiple of an atom, as far as the atom lies `from` to `to` away from the end at which the multiple is least.
    fn staircase(
        &mut self,
        atom: Atom,
        factor: i64,
        from: i64,
        to: i64,
    ) -> Result<Staircase, Exhausted> {
        if let Atom::Truth(truth) = atom {
            return Ok([(factor.unsigned_abs(), truth.signed(factor > 0))].into());
        }
        let (least, most) = self.atom_bounds(atom);
        let (start, end) =
            if factor > 0 { (least + from, least + to) } else { (most - from, most - to) };
        let values = self.atom_values(atom, (start.min(end), start.max(end)))?;
        let mut staircase = Staircase::new();
        for value in values.into_iter().filter(|&value| value != start && value != end).chain([end])
        {
            let reached = self.atom_at_least(atom, value + i64::from(factor < 0))?;
            staircase
                .push((factor.unsigned_abs() * value.abs_diff(start), reached.signed(factor > 0)));
        }
        staircase.retain(|&mut (value, _)| value > 0);
        staircase.sort_unstable();
        Ok(staircase)
    }

    fn sum_at_least(&mut self, staircases: &[Staircase], least: i64) -> Compared {
        let top = |staircase: &Staircase| staircase[staircase.len() - 1];
        let values = || staircases.iter().flatten().map(|step| step.0);
        let total: u64 = staircases.iter().map(|staircase| top(staircase).0).sum();
        let Some(least) = u64::try_from(least).ok().filter(|least| (1..=total).contains(least))
        else {
            return Ok(Truth::constant(least <= 0));
        };
        let count = values().count();
        self.budget.spend(4 * count)?;
        if staircases.iter().all(|staircase| staircase[0].0 >= least) {
            return Ok(self.any(staircases.iter().map(|staircase| staircase[0].1)));
        }
        let last_rise =
            |own: &Staircase| top(own).0 - own.len().checked_sub(2).map_or(0, |below| own[below].0);
        if staircases.iter().all(|staircase| total - last_rise(staircase) < least) {
            return Ok(self.all(staircases.iter().map(|staircase| top(staircase).1)));
        }
        let unit = values().map(u128::from).fold(0, greatest_common_divisor) as u64;
        if total / unit > MAX_UNARY.max(count as u64) {
            return self.diagram(staircases, least);
        }
        let steps = staircases.iter().flat_map(|staircase| {
            let below = once(0).chain(staircase.iter().map(|step| step.0));
            staircase.iter().zip(below).map(|(&(value, reached), below)| Step {
                reached,
                rise: ((value - below) / unit) as usize,
                is_first: below == 0,
            })
        });
        let sum = self.sums.insert_full(steps.collect()).0;
        let least = least.div_ceil(unit) as usize;
        debug_assert!(terms(&self.sums[sum]).map(height).sum::<usize>() >= least);
        Ok(self.threshold(sum, least))
    }

    /// With the highest terms first, few different amounts are still needed at each.
    fn diagram(&mut self, staircases: &[Staircase], least: u64) -> Compared {
        let top = |staircase: &Staircase| staircase[staircase.len() - 1].0;
        let order =
            staircases.iter().sorted_by_key(|staircase| Reverse(top(staircase))).collect_vec();
        let options = |staircase: &Staircase| once((0, Truth::TRUE)).chain(staircase.clone());
        let (mut levels, mut rest) = (vec![vec![least]], staircases.iter().map(top).sum::<u64>());
        for staircase in &order {
            let needs = &levels[levels.len() - 1];
            self.budget.allocate(needs.len().saturating_mul(200 * staircase.len()))?;
            rest -= top(staircase);
            let left = options(staircase)
                .flat_map(|(value, _)| needs.iter().map(move |need| need.saturating_sub(value)));
            levels.push(
                left.filter(|need| (1..=rest).contains(need)).sorted_unstable().dedup().collect(),
            );
        }
        let mut later: BTreeMap<u64, Truth> = BTreeMap::new();
        for (staircase, needs) in order.iter().zip(&levels).rev() {
            let mut now = BTreeMap::new();
            for &need in needs {
                let mut ways = Vec::new();
                for (value, reached) in options(staircase) {
                    let is_met = Truth::constant(value >= need);
                    let follows = later.get(&need.saturating_sub(value)).copied().unwrap_or(is_met);
                    ways.push(self.and(reached, follows));
                }
                now.insert(need, self.any(ways));
                self.budget.spend(1)?;
            }
            later = now;
        }
        Ok(later[&least])
    }
}
