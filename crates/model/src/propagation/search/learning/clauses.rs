//! The model's plain clauses and the learned ones, each watched by its first two literals.
//!
//! A literal's watches are a linked list in one array. A vector for each would cost more to allocate than a small
//! puzzle takes to solve.

use super::Lit;
use super::trail::{Cause, Trail};
use crate::Store;
use crate::constraints::Clauses;
use crate::deduction::{Contradiction, Deduced};

const END: u32 = u32::MAX;

/// Where a clause's literals are kept.
#[derive(Clone, Copy)]
pub struct Clause {
    start: u32,
    len: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    next: u32,
    /// Another literal of the clause. While that holds, the clause need not be read.
    blocker: Lit,
    clause: Clause,
}

pub struct WatchedClauses {
    lits: Vec<Lit>,
    /// The head of each literal's list, and then two for each clause.
    watches: Vec<Watch>,
    heads: usize,
    /// For each clause that was learned, the number of levels that it spanned. These are the last clauses.
    glues: Vec<u32>,
}

impl WatchedClauses {
    pub fn new(slots: usize) -> WatchedClauses {
        let head =
            Watch { next: END, blocker: Lit::new(0, 0), clause: Clause { start: 0, len: 0 } };
        let mut watches = Vec::with_capacity(8 * slots);
        watches.resize(2 * slots, head);
        let lits = Vec::with_capacity(8 * slots);
        WatchedClauses { lits, watches, heads: 2 * slots, glues: Vec::new() }
    }

    pub fn lits(&self, Clause { start, len }: Clause) -> &[Lit] {
        &self.lits[start as usize..(start + len) as usize]
    }

    /// For each slot, how many clauses each of its values is in.
    pub fn occurrences(&self) -> Vec<[u8; 2]> {
        let mut counts = vec![[0u8; 2]; self.heads / 2];
        for lit in &self.lits {
            let count = &mut counts[lit.slot()][usize::from(lit.value())];
            *count = count.saturating_add(1);
        }
        counts
    }

    pub fn learned(&self) -> usize {
        self.glues.len()
    }

    /// Nothing may be propagated yet, as a clause may watch a literal that is false already.
    pub fn load(&mut self, plain: &Clauses, trail: &mut Trail, store: &mut Store) -> Deduced {
        let (mut start, mut is_met) = (self.lits.len(), false);
        self.lits.reserve(plain.facts().len());
        self.watches.reserve(plain.facts().len());
        for &fact in plain.facts() {
            match Lit::of(fact) {
                Some(lit) if fact.value <= 1 => self.lits.push(lit),
                Some(_) => is_met |= !fact.is_positive,
                None => {
                    match self.lits[start..] {
                        [_, _, ..] if !is_met => start += self.watch_from(start).len as usize,
                        _ if is_met => {}
                        [only] if only.is_true(store) => {}
                        [only] if !only.is_false(store) => trail.assign(only, Cause::Unit, store),
                        _ => return Err(Contradiction),
                    }
                    self.lits.truncate(start);
                    is_met = false;
                }
            }
        }
        Ok(())
    }

    /// It must have two literals or more.
    fn add(&mut self, lits: &[Lit]) -> Clause {
        self.lits.extend_from_slice(lits);
        self.watch_from(self.lits.len() - lits.len())
    }

    /// Makes a clause of the last literals.
    #[inline(always)]
    fn watch_from(&mut self, start: usize) -> Clause {
        let lits = &self.lits[start..];
        let clause = Clause { start: start as u32, len: lits.len() as u32 };
        for (own, blocker) in [(lits[0], lits[1]), (lits[1], lits[0])] {
            let watch = self.watches.len() as u32;
            let next = std::mem::replace(&mut self.watches[own.index()].next, watch);
            self.watches.push(Watch { next, blocker, clause });
        }
        clause
    }

    pub fn learn(&mut self, lits: &[Lit], glue: u32) -> Clause {
        self.glues.push(glue);
        self.add(lits)
    }

    /// Unit propagation, now that `lit` is false. It fails with a clause that is false.
    #[inline]
    pub fn propagate(
        &mut self,
        lit: Lit,
        trail: &mut Trail,
        store: &mut Store,
    ) -> Result<(), Clause> {
        let (mut previous, mut next) = (lit.index(), self.watches[lit.index()].next);
        while let Some(&Watch { next: after, blocker, clause }) = self.watches.get(next as usize) {
            let watch = std::mem::replace(&mut next, after) as usize;
            store.spend(2);
            if blocker.is_true(store) {
                previous = watch;
                continue;
            }
            let lits = &mut self.lits[clause.start as usize..(clause.start + clause.len) as usize];
            let (own, other) = (watch % 2, lits[1 - watch % 2]);
            self.watches[watch].blocker = other;
            if other.is_true(store) {
                previous = watch;
            } else if let Some(free) = lits[2..].iter().position(|lit| !lit.is_false(store)) {
                store.spend(4 + free);
                lits.swap(own, 2 + free);
                self.watches[previous].next = after;
                let head = &mut self.watches[lits[own].index()].next;
                self.watches[watch].next = std::mem::replace(head, watch as u32);
            } else if other.is_false(store) {
                return Err(clause);
            } else {
                previous = watch;
                trail.assign(other, Cause::Clause(clause), store);
            }
        }
        Ok(())
    }

    /// Drops the half of the learned clauses that span the most levels. All others move.
    pub fn reduce(&mut self) {
        let old = std::mem::replace(self, WatchedClauses::new(self.heads / 2));
        let clauses: Vec<Clause> =
            old.watches[old.heads..].iter().step_by(2).map(|watch| watch.clause).collect();
        let (given, learned) = clauses.split_at(clauses.len() - old.glues.len());
        for &clause in given {
            self.add(old.lits(clause));
        }
        let mut newest_first: Vec<_> = old.glues.iter().zip(learned).rev().collect();
        newest_first.sort_by_key(|&(&glue, _)| glue);
        for &(&glue, &clause) in newest_first[..learned.len() / 2].iter().rev() {
            self.learn(old.lits(clause), glue);
        }
    }
}
