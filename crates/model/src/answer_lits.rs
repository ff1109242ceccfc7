//! The literals of an answer.

use std::fmt;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Format, Integer, Lit, Part, Whole, amo};

use crate::candidates::PerValue;
use crate::{Candidates, Fact, Slot, Value};

/// By default, a slot with more candidates than this has too many pairs of them to forbid each.
const MAX_PAIRWISE: usize = 16;

/// The literal that says "this slot has this value", for every slot and value.
///
/// These are a formula's first variables. Two models that agree on them are the same answer.
#[derive(Clone, Debug)]
pub struct AnswerLits(PerValue<Lit>);

/// A slot's value, which is spelt out only if it is displayed.
struct Word<'a>(&'a Slot, Value);

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.domain.word(self.1))
    }
}

impl AnswerLits {
    /// Every literal false, to be filled in with [`AnswerLits::set`].
    pub fn empty(slots: &[Slot]) -> AnswerLits {
        AnswerLits(PerValue::filled(slots, Lit::FALSE))
    }

    /// Gives each slot exactly one of its candidates. A slot with one candidate needs no variable,
    /// and a slot with two needs one, which is true for the higher value.
    pub fn allocate(cnf: &mut Cnf, slots: &[Slot], candidates: &Candidates) -> Emitted<AnswerLits> {
        let lits = AnswerLits::variables_for(cnf, slots, candidates)?;
        // These may bring variables of their own, which must come after the answer's.
        for (index, slot) in slots.iter().enumerate() {
            let options = lits.options(index).map(|(_, lit)| lit);
            match options.clone().count() {
                1.. if cnf.format() == Format::MiniZinc => {
                    cnf.whole(Whole::Integer(lits.integer(slots, index)))?
                }
                1 | 2 => {}
                3.. if cnf.keeps(Part::Amo) => {
                    cnf.linear(&options.map(|lit| (lit, 1)).collect_vec(), 1..=1)?
                }
                _ => {
                    cnf.origin(slot.place);
                    cnf.clause(options.clone())?;
                    amo::at_most_one_of_few(cnf, options, MAX_PAIRWISE)?;
                }
            }
        }
        Ok(lits)
    }

    /// A slot as MiniZinc has it.
    pub fn integer(&self, slots: &[Slot], slot: usize) -> Integer {
        let options = self.options(slot).map(|(value, lit)| (value.into(), lit));
        Integer { name: slots[slot].place.to_string(), options: options.collect() }
    }

    /// Only the variables of that.
    pub(crate) fn variables_for(
        cnf: &mut Cnf,
        slots: &[Slot],
        candidates: &Candidates,
    ) -> Emitted<AnswerLits> {
        let mut lits = AnswerLits::empty(slots);
        cnf.group("one-value");
        for (index, slot) in slots.iter().enumerate() {
            cnf.origin(slot.place);
            let (place, word) = (slot.place, |value| Word(slot, value));
            let values = candidates.values(index);
            if let Some((only,)) = values.clone().collect_tuple() {
                lits.set(index, only, Lit::TRUE);
            } else if let Some((lower, higher)) = values.clone().collect_tuple() {
                let (low, high) = (word(lower), word(higher));
                let lit =
                    cnf.variable(format_args!("{place}={high}: {place} is {high}, or else {low}"))?;
                lits.set(index, lower, !lit);
                lits.set(index, higher, lit);
            } else {
                for value in values {
                    let word = word(value);
                    lits.set(
                        index,
                        value,
                        cnf.variable(format_args!("{place}={word}: {place} is {word}"))?,
                    );
                }
            }
        }
        Ok(lits)
    }

    /// The same with each literal replaced.
    #[must_use]
    pub fn renamed(mut self, rename: impl Fn(Lit) -> Lit) -> AnswerLits {
        self.0.entries_mut().iter_mut().for_each(|lit| *lit = rename(*lit));
        self
    }

    pub fn get(&self, slot: usize, value: Value) -> Lit {
        self.0.get(slot, value).unwrap_or(Lit::FALSE)
    }

    /// It is a constant if the fact is known already.
    pub fn of_fact(&self, fact: Fact) -> Lit {
        let lit = fact.slot().map_or(Lit::TRUE, |slot| self.get(slot, fact.value));
        if fact.is_positive { lit } else { !lit }
    }

    pub fn set(&mut self, slot: usize, value: Value, lit: Lit) {
        self.0.set(slot, value, lit);
    }

    /// A slot's literals, from its least value up.
    pub fn of_slot(&self, slot: usize) -> &[Lit] {
        self.0.row(slot)
    }

    /// A slot's values that are not ruled out, with their literals.
    pub fn options(&self, slot: usize) -> impl Iterator<Item = (Value, Lit)> + Clone {
        self.0.iter(slot).filter(|&(_, lit)| lit != Lit::FALSE)
    }

    /// The variables, in rising order.
    pub fn variables(&self) -> Vec<u32> {
        let lits = (0..self.0.slots()).flat_map(|slot| self.of_slot(slot));
        lits.filter_map(|lit| lit.dimacs())
            .map(i32::unsigned_abs)
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// The answer whose literals hold, or the first slot that does not get exactly one value.
    pub fn decode(&self, holds: impl Fn(Lit) -> bool) -> Result<Vec<Value>, usize> {
        let value = |slot| {
            let held = self.options(slot).filter(|&(_, lit)| holds(lit));
            held.map(|(value, _)| value).exactly_one().map_err(|_| slot)
        };
        (0..self.0.slots()).map(value).collect()
    }

    /// The clause that every answer but this one satisfies.
    pub fn other_than(&self, answer: &[Value]) -> impl Iterator<Item = Lit> {
        answer.iter().enumerate().map(|(slot, &value)| !self.get(slot, value))
    }
}
