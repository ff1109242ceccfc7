//! Rules for a genre that has none: unit propagation on its encoding, with each clause group as a rule.

use std::collections::HashSet;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, Lit, Sink, paced};
use pencilsat_puzzle::deduction::{
    Change, Contradiction, Deduced, Deducer, Finding, Ledger, Level, Mark, Rule,
};
use pencilsat_puzzle::{AnswerLits, Puzzle, Slot, Value};

use super::lists::Lists;
use crate::compile::Recipe;
use crate::{Result, Settings};

/// The reason of a literal that no clause forced.
const DECIDED: u32 = u32::MAX;
/// A sentence names at most this many of the slots that led to it.
const MOST_CAUSES: usize = 6;
const NO_CAUSE: &str = "nothing else fits the clues";

/// Clauses in one vector, each as its group, its length and its literals. The first two are watched.
#[derive(Default)]
struct Clauses {
    words: Vec<i32>,
    groups: Vec<Rule>,
    current: usize,
}

impl Clauses {
    /// Each clause's place in the vector, and its literals.
    fn iter(&self) -> impl Iterator<Item = (u32, &[i32])> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let (place, length) = (at, *self.words.get(at + 1)? as usize);
            at += 2 + length;
            Some((place as u32, &self.words[place + 2..at]))
        })
    }

    /// The first watches, and the clauses that are too short to have any, the first one last.
    fn watches(&self, variables: usize, deadline: &Deadline) -> Emitted<(Lists, Vec<u32>)> {
        let mut occurrences = vec![0; 2 * variables];
        for clause in paced(self.iter(), deadline) {
            clause?.1.iter().for_each(|&literal| occurrences[code(literal)] += 1);
        }
        let (mut watches, mut short) = (Lists::with_capacities(&occurrences), Vec::new());
        for clause in paced(self.iter(), deadline) {
            match clause? {
                (place, &[a, b, ..]) => {
                    [a, b].into_iter().for_each(|literal| watches.push(code(literal), place))
                }
                (place, _) => short.push(place),
            }
        }
        short.reverse();
        Ok((watches, short))
    }
}

impl Sink for Clauses {
    fn clause(&mut self, literals: &[i32]) -> Emitted {
        self.words.extend([self.current as i32, literals.len() as i32]);
        self.words.extend_from_slice(literals);
        Ok(())
    }

    fn group(&mut self, name: &'static str) {
        self.current = self.groups.iter().position(|rule| rule.name == name).unwrap_or_else(|| {
            self.groups.push(Rule { name, level: Level::Basic });
            self.groups.len() - 1
        });
    }
}

pub struct UnitPropagation<'a> {
    slots: &'a [Slot],
    lits: AnswerLits,
    words: Vec<i32>,
    /// For each literal, the clauses that watch it.
    watches: Lists,
    /// Clauses of fewer than two literals that are still to be applied, the next one last.
    short: Vec<u32>,
    truth: Vec<Option<bool>>,
    reasons: Vec<u32>,
    /// For each of the answer's variables, the slots that it speaks of.
    owners: Lists,
    trail: Vec<i32>,
    /// How much of the trail has been propagated.
    done: usize,
    tracing: bool,
    ledger: Ledger,
}

fn variable(literal: i32) -> usize {
    literal.unsigned_abs() as usize
}

fn code(literal: i32) -> usize {
    2 * variable(literal) + usize::from(literal < 0)
}

fn owners(lits: &AnswerLits, slots: usize, deadline: &Deadline) -> Emitted<Lists> {
    let variables =
        |slot| lits.of_slot(slot).iter().filter_map(|lit| lit.dimacs()).map(variable).dedup();
    let mut counts = Vec::new();
    for variable in paced((0..slots).flat_map(variables), deadline) {
        let variable = variable?;
        counts.resize(counts.len().max(variable + 1), 0);
        counts[variable] += 1;
    }
    let mut owners = Lists::with_capacities(&counts);
    for slot in paced(0..slots, deadline) {
        let slot = slot?;
        variables(slot).for_each(|variable| owners.push(variable, slot as u32));
    }
    Ok(owners)
}

impl<'a> UnitPropagation<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        settings: &Settings,
        deadline: &Deadline,
        tracing: bool,
    ) -> Result<Self> {
        let (recipe, mut clauses) = (Recipe::new(puzzle, settings)?, Clauses::default());
        recipe.measure(deadline)?;
        let compiled = recipe.emit(&mut clauses, u64::MAX, deadline)?;
        clauses.group("one-value");
        let (slots, variables) = (puzzle.rules.slots(), compiled.variables as usize + 1);

        let (watches, short) = clauses.watches(variables, deadline)?;
        let owners = owners(&compiled.lits, slots.len(), deadline)?;
        clauses.group("clues");
        let mut deducer = UnitPropagation {
            slots,
            lits: compiled.lits,
            words: clauses.words,
            watches,
            short,
            truth: vec![None; variables],
            reasons: vec![DECIDED; variables],
            owners,
            trail: Vec::new(),
            done: 0,
            tracing,
            ledger: Ledger::new(&clauses.groups),
        };
        // An encoder settles some slots by itself, and writes no clause for them.
        for slot in (0..slots.len()).filter(|&slot| puzzle.rules.given(slot).is_none()) {
            let Some(value) = deducer.value(slot) else { continue };
            deducer.ledger.count(clauses.current);
            deducer.ledger.findings.extend(tracing.then(|| Finding {
                rule: clauses.groups[clauses.current],
                reason: NO_CAUSE.into(),
                evidence: Vec::new(),
                changes: vec![Change { slot, left: vec![value] }],
            }));
        }
        Ok(deducer)
    }

    fn holds(&self, literal: i32) -> Option<bool> {
        self.truth[variable(literal)].map(|value| value == (literal > 0))
    }

    fn state(&self, lit: Lit) -> Option<bool> {
        lit.dimacs().map_or(lit.as_constant(), |literal| self.holds(literal))
    }

    fn literals(&self, clause: u32) -> &[i32] {
        &self.words[clause as usize + 2..][..self.words[clause as usize + 1] as usize]
    }

    fn owners(&self, literal: i32) -> impl Iterator<Item = usize> {
        self.owners.get(variable(literal)).iter().map(|&slot| slot as usize)
    }

    fn left(&self, slot: usize) -> impl Iterator<Item = Value> {
        let certain = self.lits.options(slot).find(|&(_, lit)| self.state(lit) == Some(true));
        let open = self
            .lits
            .options(slot)
            .filter(move |&(_, lit)| certain.is_none() && self.state(lit).is_none());
        certain.into_iter().chain(open).map(|(value, _)| value)
    }

    fn decide(&mut self, lit: Lit) -> Deduced {
        match (self.state(lit), lit.dimacs()) {
            (None, Some(literal)) => self.force(literal, DECIDED),
            (Some(true), _) => Ok(()),
            _ => Err(Contradiction),
        }
    }

    fn force(&mut self, literal: i32, reason: u32) -> Deduced {
        // Only a change to a slot that was still open is a deduction.
        let slot = self.owners(literal).find(|&slot| {
            reason != DECIDED
                && (self.tracing || self.ledger.counting)
                && self.value(slot).is_none()
        });
        (self.truth[variable(literal)], self.reasons[variable(literal)]) =
            (Some(literal > 0), reason);
        self.trail.push(literal);
        if let Some(slot) = slot {
            self.ledger.count(self.words[reason as usize] as usize);
            self.record(reason, Some((literal, slot)));
        }
        Ok(())
    }

    /// Traces a clause back to the slots that made it unit or false.
    fn record(&mut self, clause: u32, forced: Option<(i32, usize)>) {
        if !self.tracing {
            return;
        }
        let mut seen: HashSet<usize> =
            forced.iter().map(|&(literal, _)| variable(literal)).collect();
        let (mut clauses, mut causes) = (vec![clause], Vec::new());
        while let Some(clause) = clauses.pop().filter(|_| causes.len() <= MOST_CAUSES) {
            for &literal in
                self.literals(clause).iter().filter(|&&literal| seen.insert(variable(literal)))
            {
                // What struck the slot's other candidates is a cause; the slot itself is not.
                let other =
                    self.owners(literal).find(|&slot| forced.is_none_or(|(_, own)| own != slot));
                match (other, self.reasons[variable(literal)]) {
                    (Some(slot), _) if !causes.contains(&slot) => causes.push(slot),
                    (Some(_), _) | (None, DECIDED) => {}
                    (None, reason) => clauses.push(reason),
                }
            }
        }
        causes.sort_unstable();
        let describe = |&slot: &usize| {
            let place = self.slots[slot].place;
            match self.left(slot).count() {
                0 => format!("{place} has no value left"),
                1..=9 => format!(
                    "{place} is {}",
                    self.left(slot).map(|value| self.slots[slot].phrase(value)).join(" or ")
                ),
                count => format!("{place} is down to {count} values"),
            }
        };
        let more = if causes.len() > MOST_CAUSES { " and more" } else { "" };
        let facts = causes.iter().take(MOST_CAUSES).map(describe).join(", ") + more;
        let name = self.ledger.rules[self.words[clause as usize] as usize].name;
        let reason = match (forced, causes.is_empty()) {
            (Some(_), true) => NO_CAUSE.into(),
            (Some(_), false) => facts,
            (None, true) => format!("the clues break the rule {name}"),
            (None, false) => format!("{facts}, which breaks the rule {name}"),
        };
        let evidence =
            causes.iter().flat_map(|&slot| self.slots[slot].place.cells()).unique().collect();
        let change = forced.map(|(_, slot)| Change { slot, left: self.left(slot).collect() });
        self.ledger.record(self.words[clause as usize] as usize, (reason, evidence), change);
    }

    fn apply(&mut self, clause: u32) -> Deduced {
        match self.literals(clause).first().map(|&literal| (literal, self.holds(literal))) {
            Some((_, Some(true))) => Ok(()),
            Some((literal, None)) => self.force(literal, clause),
            _ => {
                self.record(clause, None);
                Err(Contradiction)
            }
        }
    }

    /// Finds each clause that watches a literal that has become false another to watch, or applies it.
    fn visit(&mut self, falsified: i32) -> Deduced {
        let (watching, mut result) = (self.watches.drain(code(falsified)), Ok(()));
        self.ledger.work += 4 + 2 * watching.len() as u64;
        for place in watching {
            let clause = self.watches.at(place);
            let start = clause as usize + 2;
            if self.words[start] == falsified {
                self.words.swap(start, start + 1);
            }
            if result.is_ok() && self.holds(self.words[start]) != Some(true) {
                let mut others = self.literals(clause)[2..].iter();
                match others.position(|&literal| self.holds(literal) != Some(false)) {
                    Some(other) => self.words.swap(start + 1, start + 2 + other),
                    None => result = self.apply(clause),
                }
            }
            self.watches.push(code(self.words[start + 1]), clause);
        }
        result
    }
}

impl Deducer for UnitPropagation<'_> {
    fn ledger(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    fn propagate(&mut self, _: Level, until: u64) -> Deduced<bool> {
        while let Some(clause) = self.short.pop() {
            self.apply(clause)?;
        }
        while let Some(&literal) = self.trail.get(self.done) {
            if self.ledger.work >= until {
                return Ok(false);
            }
            self.done += 1;
            self.visit(-literal)?;
        }
        Ok(true)
    }

    fn assign(&mut self, slot: usize, value: Value) -> Deduced {
        self.decide(self.lits.get(slot, value))
    }

    fn exclude(&mut self, slot: usize, value: Value) -> Deduced {
        self.decide(!self.lits.get(slot, value))
    }

    fn value(&self, slot: usize) -> Option<Value> {
        self.left(slot).exactly_one().ok()
    }

    fn candidates(&self, slot: usize, out: &mut Vec<Value>) {
        out.extend(self.left(slot));
    }

    fn mark(&mut self) -> Mark {
        Mark(self.trail.len())
    }

    fn undo(&mut self, Mark(length): Mark) {
        self.trail.drain(length..).for_each(|literal| self.truth[variable(literal)] = None);
        self.done = length;
    }

    fn changed(&self, Mark(length): Mark, out: &mut Vec<usize>) {
        out.extend(self.trail[length..].iter().flat_map(|&literal| self.owners(literal)).dedup());
    }

    /// Clauses say little of nearness, so the neighbours in reading order must do.
    fn nearby(&self, slot: usize, out: &mut Vec<usize>) {
        out.extend(slot.saturating_sub(2)..self.slots.len().min(slot + 3));
    }
}
