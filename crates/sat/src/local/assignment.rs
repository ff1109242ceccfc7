//! The literals that hold, why they do, and what follows from them by unit propagation.
//!
//! Each decision opens a level, and a level's number is never used again. An implied literal belongs to the latest level in
//! its reason. So undoing a level takes all of its literals, and from later levels only those that lose their reason.
//!
//! Whenever both watches of a clause are false, the negation of one of them is in the queue.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Not;

/// Twice the variable, plus one if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lit(u32);

impl Lit {
    pub fn new(variable: usize, is_positive: bool) -> Lit {
        Lit(2 * variable as u32 + u32::from(!is_positive))
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

/// Where a clause of three literals or more is in the arena. Its first two are watched.
#[derive(Clone, Copy)]
pub struct Span {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy)]
pub enum Reason {
    /// A decision, or a unit clause.
    None,
    Binary(Lit),
    /// The implied literal comes first.
    Long(Span),
}

impl Reason {
    #[inline]
    fn false_lits<'a>(&'a self, arena: &'a [Lit]) -> &'a [Lit] {
        match self {
            Reason::None => &[],
            Reason::Binary(lit) => std::slice::from_ref(lit),
            Reason::Long(span) => &arena[span.start as usize + 1..span.end as usize],
        }
    }
}

#[derive(Default)]
struct Level {
    /// Each comes after those in its reason.
    lits: Vec<Lit>,
    /// The later levels that have one of these in a reason.
    dependents: Vec<u32>,
}

/// The clauses that watch one literal.
#[derive(Clone, Default)]
struct Watches {
    partners: Vec<Lit>,
    long: Vec<Span>,
}

pub struct Assignment {
    values: Vec<Option<bool>>,
    level_of: Vec<u32>,
    reasons: Vec<Reason>,
    levels: Vec<Level>,
    arena: Vec<Lit>,
    watches: Vec<Watches>,
    queue: VecDeque<Lit>,
    /// How many literals and clauses have been visited.
    pub ticks: u64,
}

impl Default for Assignment {
    fn default() -> Assignment {
        Assignment {
            values: Vec::new(),
            level_of: Vec::new(),
            reasons: Vec::new(),
            levels: vec![Level::default()],
            arena: Vec::new(),
            watches: Vec::new(),
            queue: VecDeque::new(),
            ticks: 0,
        }
    }
}

impl Assignment {
    pub fn add_variable(&mut self) {
        self.values.extend([None; 2]);
        self.level_of.push(0);
        self.reasons.push(Reason::None);
        self.watches.resize(self.values.len(), Watches::default());
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values[lit.index()]
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.value(lit) == Some(false)
    }

    #[inline]
    pub fn level(&self, lit: Lit) -> u32 {
        self.level_of[lit.variable()]
    }

    #[inline]
    pub fn latest_level(&self, lits: &[Lit]) -> u32 {
        lits.iter().map(|&lit| self.level(lit)).max().unwrap_or(0)
    }

    /// They are none if the level has been undone.
    pub fn lits_of(&self, level: u32) -> &[Lit] {
        &self.levels[level as usize].lits
    }

    /// The false literals from which the variable got its value.
    #[inline]
    pub fn reason(&self, lit: Lit) -> &[Lit] {
        self.reasons[lit.variable()].false_lits(&self.arena)
    }

    /// Returns the new level.
    pub fn decide(&mut self, lit: Lit) -> u32 {
        let level = self.levels.len() as u32;
        self.levels.push(Level::default());
        self.assign(lit, level, Reason::None);
        level
    }

    #[inline]
    pub fn imply(&mut self, lit: Lit, reason: Reason) {
        let causes = reason.false_lits(&self.arena);
        let level = self.latest_level(causes);
        for cause in causes {
            let earlier = self.level_of[cause.variable()];
            if earlier != level && earlier != 0 {
                let dependents = &mut self.levels[earlier as usize].dependents;
                if dependents.last() != Some(&level) {
                    dependents.push(level);
                }
            }
        }
        self.assign(lit, level, reason);
    }

    #[inline]
    fn assign(&mut self, lit: Lit, level: u32, reason: Reason) {
        (self.values[lit.index()], self.values[(!lit).index()]) = (Some(true), Some(false));
        (self.level_of[lit.variable()], self.reasons[lit.variable()]) = (level, reason);
        self.levels[level as usize].lits.push(lit);
        self.queue.push_back(lit);
    }

    /// Watches a clause's first two literals, and returns it as a reason for the first.
    pub fn attach(&mut self, clause: &[Lit]) -> Reason {
        match *clause {
            [] | [_] => Reason::None,
            [first, second] => {
                self.watches[first.index()].partners.push(second);
                self.watches[second.index()].partners.push(first);
                Reason::Binary(second)
            }
            _ => {
                let start = self.arena.len() as u32;
                self.arena.extend(clause);
                let span = Span { start, end: self.arena.len() as u32 };
                clause[..2].iter().for_each(|lit| self.watches[lit.index()].long.push(span));
                Reason::Long(span)
            }
        }
    }

    /// Has the clauses that watch a literal looked at again, if it is false.
    #[inline]
    pub fn revisit(&mut self, lit: Lit) {
        if self.is_false(lit) {
            self.queue.push_back(!lit);
        }
    }

    /// Returns a clause that is false, if it finds one.
    pub fn propagate(&mut self) -> Result<(), Vec<Lit>> {
        while let Some(&lit) = self.queue.front() {
            if self.value(lit) == Some(true) {
                self.visit_watches(!lit)?;
            }
            self.queue.pop_front();
        }
        Ok(())
    }

    #[inline]
    fn visit_watches(&mut self, false_lit: Lit) -> Result<(), Vec<Lit>> {
        let (own, level) = (false_lit.index(), self.level(false_lit));
        self.ticks += 1 + self.watches[own].long.len() as u64;
        for index in 0..self.watches[own].partners.len() {
            let partner = self.watches[own].partners[index];
            match self.value(partner) {
                None => self.assign(partner, level, Reason::Binary(false_lit)),
                Some(false) => return Err(vec![false_lit, partner]),
                Some(true) => {}
            }
        }
        for index in (0..self.watches[own].long.len()).rev() {
            let span = self.watches[own].long[index];
            let clause = &mut self.arena[span.start as usize..span.end as usize];
            let other = if clause[0] == false_lit { clause[1] } else { clause[0] };
            if self.values[other.index()] == Some(true) {
                continue;
            }
            (clause[0], clause[1]) = (other, false_lit);
            match clause[2..].iter().position(|lit| self.values[lit.index()] != Some(false)) {
                Some(place) => {
                    clause.swap(1, 2 + place);
                    self.watches[clause[1].index()].long.push(span);
                    self.watches[own].long.swap_remove(index);
                }
                None if self.values[other.index()].is_some() => return Err(clause.to_vec()),
                None => self.imply(other, Reason::Long(span)),
            }
        }
        Ok(())
    }

    /// Undoes some levels other than 0, and all that depends on them. Returns the literals that held.
    pub fn undo(&mut self, levels: &[u32]) -> Vec<Lit> {
        let mut due: BinaryHeap<_> = levels.iter().map(|&level| (Reverse(level), true)).collect();
        let (mut lost, mut previous) = (Vec::new(), 0);
        while let Some((Reverse(level), is_whole)) = due.pop() {
            if std::mem::replace(&mut previous, level) == level {
                continue;
            }
            let Level { mut lits, mut dependents } =
                std::mem::take(&mut self.levels[level as usize]);
            let lost_before = lost.len();
            self.ticks += lits.len() as u64;
            lits.retain(|&lit| {
                let stays = !is_whole && self.reason(lit).iter().all(|&cause| self.is_false(cause));
                if !stays {
                    (self.values[lit.index()], self.values[(!lit).index()]) = (None, None);
                    lost.push(lit);
                }
                stays
            });
            if lost.len() > lost_before {
                dependents.retain(|&later| !self.lits_of(later).is_empty());
                dependents.sort_unstable();
                dependents.dedup();
                due.extend(dependents.iter().map(|&later| (Reverse(later), false)));
            }
            if !is_whole {
                self.levels[level as usize] = Level { lits, dependents };
            }
        }
        lost.iter().for_each(|&lit| self.revisit_clauses_of(lit));
        lost
    }

    /// A clause that a literal satisfied may imply it again.
    fn revisit_clauses_of(&mut self, lit: Lit) {
        let Watches { partners, long } = &self.watches[lit.index()];
        self.ticks += long.len() as u64;
        let is_false = |other: &Lit| self.values[other.index()] == Some(false);
        self.queue.extend(partners.iter().copied().find(is_false).map(Not::not));
        for span in long {
            let watched = &self.arena[span.start as usize..];
            let other = if watched[0] == lit { watched[1] } else { watched[0] };
            if is_false(&other) {
                self.queue.push_back(!other);
            }
        }
    }
}
