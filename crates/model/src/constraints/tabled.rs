//! A constraint that search propagates by a table, which may also know what the rules around it allow.
//!
//! A table has at most 64 rows. So the rows that still fit the board are the bits of one word, and a change costs one `and`.
//! Formulas and explanations use the constraint itself.

use pencilsat_cnf::{Cnf, Emitted};

use super::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::propagation::{Inference, Memory, Store, Watches};
use crate::{Candidates, Fact, Lowering, Slot};

/// The ways in which `N` facts may hold together.
#[derive(Clone, Copy)]
pub struct Table<const N: usize> {
    /// A bit for each row.
    rows: u64,
    /// For each fact, the rows in which it holds.
    holding: [u64; N],
}

impl<const N: usize> FromIterator<[bool; N]> for Table<N> {
    fn from_iter<I: IntoIterator<Item = [bool; N]>>(rows: I) -> Table<N> {
        let mut table = Table { rows: 0, holding: [0; N] };
        for (index, row) in (0..).zip(rows) {
            let bit = 1u64.checked_shl(index).expect("a table has at most 64 rows");
            table.rows |= bit;
            (0..N).filter(|&fact| row[fact]).for_each(|fact| table.holding[fact] |= bit);
        }
        table
    }
}

pub struct Tabled<C, const N: usize> {
    constraint: C,
    facts: [Fact; N],
    table: Table<N>,
    fitting: Memory,
}

impl<C, const N: usize> Tabled<C, N> {
    /// In every answer, the `facts` must hold as in some row of the `table`. Every row must meet the `constraint`.
    pub fn new(constraint: C, facts: [Fact; N], table: Table<N>) -> Tabled<C, N> {
        Tabled { constraint, facts, table, fitting: Memory::default() }
    }

    /// The rows that agree with what is known of one fact.
    #[inline]
    fn agreeing(&self, index: usize, store: &Store) -> u64 {
        match store.truth(self.facts[index]) {
            Some(true) => self.table.holding[index],
            Some(false) => !self.table.holding[index],
            None => u64::MAX,
        }
    }

    /// Keeps these rows, and requires what they all agree on, unless the rows `before` did already.
    #[inline]
    fn keep(&self, rows: u64, before: Option<u64>, store: &mut Store) -> Deduced {
        store.spend(N);
        store.require(if rows == 0 { Fact::FALSE } else { Fact::TRUE })?;
        store.set_word(self.fitting, 0, rows);
        for (&fact, holding) in self.facts.iter().zip(self.table.holding) {
            let is_open = |rows: u64| rows & holding != 0 && rows & !holding != 0;
            if !is_open(rows) && before.is_none_or(is_open) {
                store.require(if rows & holding == 0 { !fact } else { fact })?;
            }
        }
        Ok(())
    }
}

impl<C: Lower, const N: usize> Lower for Tabled<C, N> {
    fn narrow(&self, slots: &[Slot], candidates: &mut Candidates, cnf: &Cnf) -> Emitted {
        self.constraint.narrow(slots, candidates, cnf)
    }

    fn lower(&self, to: &mut Lowering) -> Emitted {
        self.constraint.lower(to)
    }
}

impl<C: Propagate, const N: usize> Propagate for Tabled<C, N> {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        if store.is_grading() {
            return self.constraint.subscribe(watches, store);
        }
        self.fitting = store.allocate(1, |_| 0);
        store.set_word(self.fitting, 0, self.table.rows);
        (0..N).for_each(|index| watches.now_on(self.facts[index], index));
        watches.part([]);
    }

    fn notice(&mut self, tag: usize, store: &mut Store) -> Deduced {
        if store.is_grading() {
            return self.constraint.notice(tag, store);
        }
        let before = store.word(self.fitting, 0);
        match before & self.agreeing(tag, store) {
            rows if rows == before => Ok(()),
            rows => self.keep(rows, Some(before), store),
        }
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        if store.is_grading() {
            return self.constraint.propagate(part, store);
        }
        let fitting = store.word(self.fitting, 0);
        let rows = (0..N).fold(fitting, |rows, index| rows & self.agreeing(index, store));
        self.keep(rows, None, store)
    }

    fn can_explain(&self) -> bool {
        true
    }

    /// A known fact is left out if the others already rule out every row against the conclusion.
    fn explain(&mut self, inference: &mut Inference) {
        let (mut against, mut agreeing) = (self.table.rows, [u64::MAX; N]);
        for (index, (&fact, holding)) in self.facts.iter().zip(self.table.holding).enumerate() {
            match inference.truth(fact) {
                _ if inference.concludes(fact) => against &= !holding,
                _ if inference.concludes(!fact) => against &= holding,
                Some(truth) => agreeing[index] = if truth { holding } else { !holding },
                None => {}
            }
        }
        for index in (0..N).rev() {
            if agreeing[..index].iter().fold(against, |rows, agreeing| rows & agreeing) != 0 {
                against &= agreeing[index];
                inference.rests_on([self.facts[index]]);
            }
        }
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.facts.iter().filter_map(|fact| fact.slot()).collect()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        key.push(store.word(self.fitting, 0));
        true
    }
}
