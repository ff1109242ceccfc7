//! The model's plain clauses and the learned ones, over slots of any domain. Each watches its first two literals, which are of
//! different slots.
//!
//! A literal's watches are a linked list through the clauses themselves. A vector for each would cost more to allocate than a small
//! puzzle takes to solve.

use super::{Source, Store};
use crate::Fact;
use crate::deduction::{Contradiction, Deduced};

/// The statement that a slot has one of some values, all in one word of the store. It is false once they are all lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lit {
    pub values: u64,
    pub word: u32,
    /// If it is watched, the next watch of its list.
    next: u32,
}

impl Lit {
    pub fn new(word: usize, values: u64) -> Lit {
        Lit { values, word: word as u32, next: END }
    }

    /// Literals of the value 0 and of the value 1 have lists of their own, so that a slot of two values wakes only the false ones.
    #[inline]
    fn list(self) -> usize {
        LISTS * self.word as usize + self.values.min(3) as usize - 1
    }
}

const LISTS: usize = 3;
const END: u32 = u32::MAX;

/// Where a clause starts. A header comes first, whose `word` is the length. Its `values` are 0 for a clause that is never forgotten,
/// and otherwise its glue, plus [`IDLE`] unless a conflict has rested on it of late.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clause(u32);

const IDLE: u64 = 1 << 32;
const FORGOTTEN: u64 = u64::MAX;

#[derive(Default)]
pub struct WatchedClauses {
    arena: Vec<Lit>,
    /// Each list's first watch: twice its clause, plus one for the second literal.
    heads: Vec<u32>,
    /// Those that may be forgotten, the oldest first.
    learned: Vec<Clause>,
}

impl WatchedClauses {
    #[inline]
    pub fn lits(&self, Clause(start): Clause) -> &[Lit] {
        &self.arena[start as usize + 1..][..self.arena[start as usize].word as usize]
    }

    /// Those that are never forgotten.
    pub fn given(&self) -> impl Iterator<Item = &[Lit]> {
        let mut rest = &self.arena[..];
        let next = move || {
            let (header, tail) = rest.split_first()?;
            rest = &tail[header.word as usize..];
            Some((header.values == 0).then_some(&tail[..header.word as usize]))
        };
        std::iter::from_fn(next).flatten()
    }

    pub fn learned(&self) -> usize {
        self.learned.len()
    }

    /// Adds clauses that each end with [`Fact::FALSE`]. Nothing may have been decided, as what is known now is left out.
    pub fn load(&mut self, facts: &[Fact], store: &mut Store) -> Deduced {
        self.heads.resize(LISTS * store.words(), END);
        self.arena.reserve(facts.len() + 1);
        store.spend(3 * facts.len());
        match store.stride() {
            // With a constant here, the loops over words fold away.
            1 => self.append(1, facts, store),
            stride => self.append(stride, facts, store),
        }
    }

    #[inline(always)]
    fn append(&mut self, stride: usize, facts: &[Fact], store: &mut Store) -> Deduced {
        let (mut start, mut is_met) = (self.arena.len(), false);
        self.arena.push(Lit::new(0, 0));
        for &fact in facts {
            if let Some(slot) = fact.slot() {
                let words = (0..stride).map(|word| (slot * stride + word, fact.allowed(word)));
                is_met |=
                    words.clone().all(|(word, allowed)| store.narrow_bits(word) & !allowed == 0);
                for lit in
                    words.map(|(word, allowed)| Lit::new(word, store.narrow_bits(word) & allowed))
                {
                    match &mut self.arena[start + 1..] {
                        _ if lit.values == 0 => {}
                        [.., last] if last.word == lit.word => last.values |= lit.values,
                        _ => self.arena.push(lit),
                    }
                }
                continue;
            }
            let (lits, slot) =
                (&mut self.arena[start + 1..], |lit: &Lit| lit.word as usize / stride);
            match lits.iter().position(|lit| slot(lit) != slot(&lits[0])) {
                _ if std::mem::take(&mut is_met) => {}
                Some(second) => {
                    if second > 1 {
                        lits.swap(1, second);
                    }
                    self.arena[start].word = lits.len() as u32;
                    self.watch(start);
                    start = self.arena.len();
                }
                None => store.keep_one_of(slot(lits.first().ok_or(Contradiction)?), lits)?,
            }
            self.arena.truncate(start);
            self.arena.push(Lit::new(0, 0));
        }
        self.arena.pop();
        Ok(())
    }

    #[inline]
    fn watch(&mut self, start: usize) {
        for (watch, lit) in (2 * start as u32..).zip(&mut self.arena[start + 1..][..2]) {
            lit.next = std::mem::replace(&mut self.heads[lit.list()], watch);
        }
    }

    /// Adds a clause of two slots or more. One without a `glue` is never forgotten.
    pub fn learn(&mut self, lits: &[Lit], glue: Option<u32>, store: &Store) -> Clause {
        let start = self.arena.len();
        self.heads.resize(LISTS * store.words(), END);
        self.arena.push(Lit::new(lits.len(), glue.map_or(0, |glue| u64::from(glue) + IDLE)));
        self.arena.extend_from_slice(lits);
        self.learned.extend(glue.map(|_| Clause(start as u32)));
        self.watch(start);
        Clause(start as u32)
    }

    pub fn note_use(&mut self, Clause(start): Clause) {
        self.arena[start as usize].values &= !IDLE;
    }

    /// Unit propagation, now that a word has lost some of the values that it had `before`.
    #[inline(always)]
    pub fn propagate(&mut self, (word, before): (usize, u64), store: &mut Store) -> Deduced {
        let Some(heads) = self.heads.get(LISTS * word..LISTS * (word + 1)) else { return Ok(()) };
        let in_use =
            (0..LISTS).fold(0, |lists, list| lists | u64::from(heads[list] != END) << list);
        let mut lists = (before & !store.narrow_bits(word) & 0b11 | 0b100) & in_use;
        while lists != 0 {
            match store.stride() {
                1 => self.visit(1, LISTS * word + lists.trailing_zeros() as usize, store),
                stride => self.visit(stride, LISTS * word + lists.trailing_zeros() as usize, store),
            }?;
            lists &= lists - 1;
        }
        Ok(())
    }

    /// Moves each false watch of a list to a literal that is not false, or else makes its clause's last slot meet it.
    #[inline(always)]
    fn visit(&mut self, stride: usize, list: usize, store: &mut Store) -> Deduced {
        let (mut previous, mut next, left) =
            (None, self.heads[list], store.narrow_bits(list / LISTS));
        while next != END {
            let (watch, start, side) = (next, next as usize / 2, next as usize % 2);
            let (own, other, before) = (
                self.arena[start + 1 + side],
                self.arena[start + 2 - side],
                previous.replace(start + 1 + side),
            );
            next = own.next;
            store.spend(2);
            // A literal of a slot of several words is never known to hold.
            if (own.values & left != 0)
                | (stride == 1) & (store.narrow_bits(other.word as usize) & !other.values == 0)
            {
                continue;
            }
            let (lits, last, mut has_more) =
                (self.lits(Clause(start as u32)), other.word as usize / stride, false);
            let is_free = |lit: &Lit| {
                !store.has_lost(*lit)
                    && (lit.word as usize / stride != last || {
                        has_more = true;
                        false
                    })
            };
            let Some(free) = lits[2..].iter().position(is_free) else {
                let mark = store.mark();
                store.spend(lits.len());
                let outcome = store
                    .keep_one_of(last, if has_more { lits } else { std::slice::from_ref(&other) });
                store.account(mark, Source::Clause(Clause(start as u32)), outcome)?;
                continue;
            };
            store.spend(4 + free);
            let mut new = std::mem::replace(&mut self.arena[start + 3 + free], own);
            new.next = next;
            if new.list() != list {
                *before.map_or(&mut self.heads[list], |place: usize| &mut self.arena[place].next) =
                    next;
                (new.next, previous) =
                    (std::mem::replace(&mut self.heads[new.list()], watch), before);
            }
            self.arena[start + 1 + side] = new;
        }
        Ok(())
    }

    /// Forgets half of the learned clauses: the idle ones first, and of those the ones that span most levels. The `reasons`
    /// stay, and are told where they have moved to.
    pub fn reduce(&mut self, mut reasons: Vec<&mut Clause>) {
        let first = self.learned.first().copied().unwrap_or(Clause(0));
        reasons.retain(|reason| **reason >= first);
        reasons.sort_unstable();
        let (half, mut doomed) = (self.learned.len() / 2, std::mem::take(&mut self.learned));
        doomed.retain(|clause| reasons.binary_search_by_key(clause, |reason| **reason).is_err());
        doomed.sort_by_key(|clause| std::cmp::Reverse(self.arena[clause.0 as usize].values));
        doomed
            .into_iter()
            .take(half)
            .for_each(|clause| self.arena[clause.0 as usize].values = FORGOTTEN);
        let (mut from, mut to, mut reasons) = (first.0, first.0, reasons.into_iter().peekable());
        while let Some(&Lit { word: len, values: glue, .. }) = self.arena.get(from as usize) {
            if glue != FORGOTTEN {
                self.arena.copy_within(from as usize..(from + 1 + len) as usize, to as usize);
                if glue > 0 {
                    self.arena[to as usize].values |= IDLE;
                    self.learned.push(Clause(to));
                }
                while let Some(reason) = reasons.next_if(|reason| reason.0 == from) {
                    reason.0 = to;
                }
                to += 1 + len;
            }
            from += 1 + len;
        }
        self.arena.truncate(to as usize);
        self.heads.fill(END);
        let mut start = 0;
        while let Some(&header) = self.arena.get(start) {
            self.watch(start);
            start += 1 + header.word as usize;
        }
    }
}
