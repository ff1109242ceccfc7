//! The literals of an answer.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, cardinality};

use crate::candidates::PerValue;
use crate::{Candidates, Slot, Value};

/// A slot with more candidates than this has too many pairs of them to forbid each.
const MAX_PAIRWISE: usize = 16;

/// The literal that says "this slot has this value", for every slot and value.
///
/// These are a formula's first variables. Two models that agree on them are the same answer.
#[derive(Clone, Debug)]
pub struct AnswerLits(PerValue<Lit>);

impl AnswerLits {
    /// Every literal false, to be filled in with [`AnswerLits::set`].
    pub fn empty(slots: &[Slot]) -> AnswerLits {
        AnswerLits(PerValue::filled(slots, Lit::FALSE))
    }

    /// Gives each slot exactly one of its candidates. A slot with one candidate needs no variable,
    /// and a slot with two needs one, which is true for the higher value.
    pub fn allocate(cnf: &mut Cnf, slots: &[Slot], candidates: &Candidates) -> Emitted<AnswerLits> {
        let (mut lits, mut choices, mut wide) = (AnswerLits::empty(slots), Vec::new(), Vec::new());
        cnf.group("one-value");
        for slot in 0..slots.len() {
            choices.clear();
            match candidates.values(slot).count() {
                0 => cnf.clause([])?,
                1 => choices.push(Lit::TRUE),
                2 => choices.extend(cnf.variable().map(|higher| [!higher, higher])?),
                count => {
                    let block = cnf.variables_in_a_row(count)?;
                    choices.extend((0..count).map(|index| block.at(index)));
                    cnf.clause(choices.iter().copied())?;
                    if count <= MAX_PAIRWISE {
                        cardinality::at_most_one_pairwise(cnf, &choices)?;
                    } else {
                        wide.push(slot);
                    }
                }
            }
            for (value, &lit) in candidates.values(slot).zip(&choices) {
                lits.set(slot, value, lit);
            }
        }
        // These bring variables of their own, which must come after the answer's.
        for slot in wide {
            cardinality::at_most_one(cnf, lits.of_slot(slot).iter().copied())?;
        }
        Ok(lits)
    }

    pub fn get(&self, slot: usize, value: Value) -> Lit {
        self.0.get(slot, value).unwrap_or(Lit::FALSE)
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
