//! Arguments by counting, which clause learning cannot find: that the rows total more than the columns, or that an even sum must be odd.
//!
//! The constraints state their counts and sums as linear rows. Those are refuted if they have no solution in [fractions], or
//! none in [remainders].

mod fractions;
mod remainders;

pub(crate) use remainders::greatest_common_divisor;

use std::ops::RangeInclusive;

use crate::deduction::{Contradiction, Deduced};
use crate::tuning;
use crate::{Fact, Store, Value};

/// The sum of some variables, each times its factor, lies in a range.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    /// In the order of the variables.
    terms: Vec<(usize, i128)>,
    least: i128,
    most: i128,
}

/// Each candidate of a slot but its least has a variable, which is 1 if the slot has that value and otherwise 0.
pub struct Relaxation<'a> {
    pub store: &'a Store<'a>,
    /// Where each slot's variables start.
    starts: Vec<usize>,
    rows: Vec<Row>,
    /// How many more terms it may look at. Any further rows are left out.
    room: usize,
}

impl<'a> Relaxation<'a> {
    pub(crate) fn new(store: &'a Store<'a>) -> Relaxation<'a> {
        let (mut starts, mut rows) = (vec![0], Vec::new());
        for slot in 0..store.words() / store.stride() {
            let variables = starts[slot]..starts[slot] + store.count_candidates(slot) as usize - 1;
            starts.push(variables.end);
            rows.extend((variables.len() > 1).then(|| Row {
                terms: variables.map(|own| (own, 1)).collect(),
                least: 0,
                most: 1,
            }));
        }
        Relaxation { store, starts, rows, room: tuning::MOST_RELAXED_TERMS }
    }

    /// The number of `facts` that hold lies in a range.
    pub fn count(&mut self, facts: impl IntoIterator<Item = Fact>, range: RangeInclusive<usize>) {
        let term = |fact: Fact| {
            (fact.slot().unwrap_or(self.store.slots.len()), move |value| {
                i128::from((value == fact.value) == fact.is_positive)
            })
        };
        self.sum(facts.into_iter().map(term), *range.start() as i128..=*range.end() as i128);
    }

    /// The numbers that some slots' values stand for add up to one in a range. No sum of them may overflow.
    pub fn sum(
        &mut self,
        numbers: impl IntoIterator<Item = (usize, impl Fn(Value) -> i128)>,
        range: RangeInclusive<i128>,
    ) {
        let (mut terms, mut constant) = (Vec::new(), 0);
        for (slot, number) in numbers {
            self.room = self.room.saturating_sub(self.store.count_candidates(slot) as usize);
            if self.room == 0 {
                return;
            }
            let mut numbers = self.store.values(slot).map(number);
            let first = numbers.next().unwrap_or(0);
            constant += first;
            terms.extend((self.starts[slot]..).zip(numbers.map(|number| number - first)));
        }
        terms.sort_unstable();
        terms.dedup_by(|later, own| {
            later.0 == own.0 && {
                own.1 += later.1;
                true
            }
        });
        terms.retain(|&(_, factor)| factor != 0);
        let extreme = |sign: i128| {
            terms
                .iter()
                .map(|term| term.1)
                .filter(|factor| factor.signum() == sign)
                .fold(0, i128::saturating_add)
        };
        let (lowest, highest) = (extreme(-1), extreme(1));
        let (least, most) = (
            range.start().saturating_sub(constant).max(lowest),
            range.end().saturating_sub(constant).min(highest),
        );
        if (least, most) != (lowest, highest) {
            self.rows.push(Row { terms, least, most });
        }
    }

    /// Fails if it shows within about so many steps of work that the rows cannot all be met. Otherwise it gives the steps that it took.
    pub(crate) fn refute(mut self, budget: u64) -> Deduced<u64> {
        // Two bounds on one sum may make an equation.
        self.rows.sort_unstable();
        self.rows.dedup_by(|later, own| {
            later.terms == own.terms && {
                (own.least, own.most) = (own.least.max(later.least), own.most.min(later.most));
                true
            }
        });
        if self.rows.iter().any(|row| row.least > row.most) {
            return Err(Contradiction);
        }
        let (variables, size) = (
            self.starts[self.starts.len() - 1],
            self.rows.iter().map(|row| row.terms.len() as u64).sum::<u64>(),
        );
        Ok(20 * size
            + remainders::refute(&self.rows, variables, budget / 4)?
            + fractions::refute(&self.rows, variables, budget)?)
    }
}
