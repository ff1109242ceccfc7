//! Drops clauses that a formula has already.

use std::fmt::Display;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::{Emitted, FormulaStats, Sink, Whole};

/// The table starts afresh after this many clauses, so that a formula of any size can be streamed.
/// Equal clauses come from neighbouring constraints, and so are seldom this far apart.
const MAX_CLAUSES: usize = 1 << 20;
/// The bits of an entry that hold a place. The others hold some of the hash, which saves looking at most
/// clauses that differ.
const PLACE: u32 = (1 << 24) - 1;

/// Passes each clause on to another sink, unless it has had the same literals before.
pub struct Distinct<'a> {
    sink: &'a mut dyn Sink,
    /// The clauses so far, each sorted and ended with 0.
    literals: Vec<i32>,
    /// An open-addressed table of their places, counted from 1. It is never more than half full.
    places: Vec<u32>,
    clauses: usize,
}

impl<'a> Distinct<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Distinct<'a> {
        Distinct { sink, literals: Vec::new(), places: vec![0; 1 << 10], clauses: 0 }
    }

    /// Enters the clause at `start..end` of the literals, unless an equal one is there.
    fn insert(&mut self, start: usize, end: usize) -> bool {
        let clause = &self.literals[start..end];
        let hash = FixedState::default().hash_one(clause);
        let (mut index, tag) = (hash as usize, (hash >> 32) as u32 & !PLACE);
        loop {
            index = index.wrapping_add(1) & (self.places.len() - 1);
            match self.places[index] {
                0 => break self.places[index] = tag | (start as u32 + 1),
                entry if entry & !PLACE != tag => {}
                entry if self.literals[(entry & PLACE) as usize - 1..].starts_with(clause) => {
                    return false;
                }
                _ => {}
            }
        }
        true
    }

    fn make_room(&mut self) {
        if self.clauses == MAX_CLAUSES || self.literals.len() > 8 * MAX_CLAUSES {
            self.literals.clear();
            self.places.fill(0);
            self.clauses = 0;
        } else if 2 * self.clauses == self.places.len() {
            self.places = vec![0; 4 * self.clauses];
            let mut start = 0;
            for end in 1..=self.literals.len() {
                if self.literals[end - 1] == 0 {
                    self.insert(std::mem::replace(&mut start, end), end);
                }
            }
        }
    }
}

impl Sink for Distinct<'_> {
    fn clause(&mut self, clause: &[i32]) -> Emitted {
        self.make_room();
        let start = self.literals.len();
        self.literals.extend_from_slice(clause);
        self.literals[start..].sort_unstable();
        self.literals.push(0);
        if !self.insert(start, self.literals.len()) {
            self.literals.truncate(start);
            return Ok(());
        }
        self.clauses += 1;
        self.sink.clause(clause)
    }

    fn whole(&mut self, whole: Whole) {
        self.sink.whole(whole);
    }

    fn group(&mut self, name: &'static str) {
        self.sink.group(name);
    }

    fn wants_names(&self) -> bool {
        self.sink.wants_names()
    }

    fn origin(&mut self, origin: &dyn Display) {
        self.sink.origin(origin);
    }

    fn variable(&mut self, description: &dyn Display) {
        self.sink.variable(description);
    }

    fn stats(&mut self) -> Option<&mut FormulaStats> {
        self.sink.stats()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Formula;

    #[test]
    fn only_the_first_of_equal_clauses_is_kept() {
        let mut formula = Formula::default();
        let mut distinct = Distinct::new(&mut formula);
        let firsts = (1..2000).flat_map(|v| [vec![v + 1, -v], vec![-v], vec![v + 1, -v, v + 2]]);
        for clause in firsts.clone() {
            distinct.clause(&clause).unwrap();
        }
        for mut clause in firsts.clone() {
            clause.reverse();
            distinct.clause(&clause).unwrap();
        }
        assert!(formula.iter().map(<[i32]>::to_vec).eq(firsts));
    }
}
