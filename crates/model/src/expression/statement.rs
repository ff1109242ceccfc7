//! A puzzle's rules, from truths to the constraints of its model.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use pencilsat_board::{Cell, Place};

use super::evaluate::Cone;
use super::holds::Holds;
use super::recognise::{self, Conjunct, Recognised};
use super::settled::Settled;
use super::{Exhausted, Expressions, Node, Step, Truth, Truths};
use crate::constraints::{Bands, Clauses, Constraint};
use crate::{Fact, Model, Origin, Slot};
use smallvec::SmallVec;

type Facts = SmallVec<[Fact; MAX_SIMPLE]>;
/// The longest clause and the longest count that take the short way.
const MAX_SIMPLE: usize = 12;
const MAX_SIMPLY_COUNTED: usize = 5;

/// One call of `rule`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub name: &'static str,
    /// Its place among the sentences of all rules.
    pub sentence: Range<usize>,
    pub holds: Truth,
}

/// What a constraint has of the rule that it stands for.
pub(crate) struct Wording {
    sentences: Arc<str>,
    sentence: Range<usize>,
    /// If it stands for a second rule too: a group of its clauses, and that rule's name for them.
    pub second: Option<(&'static str, &'static str)>,
}

impl Wording {
    pub fn sentence(&self) -> &str {
        &self.sentences[self.sentence.clone()]
    }
}

enum Stated {
    /// Its place among all clauses.
    Clauses(Range<usize>),
    Recognised(Box<Recognised>),
    Holds(Arc<Cone>),
}

/// All rules of one puzzle, each in the strongest form that was found for it.
pub struct Statement {
    expressions: Arc<Expressions>,
    rules: Vec<Rule>,
    sentences: Arc<str>,
    /// Each ends with [`Fact::FALSE`].
    clauses: Arc<[Fact]>,
    /// Each with the index of its rule, in the order of those.
    constraints: Vec<(usize, Stated)>,
}

impl Statement {
    /// A value that a rule leaves a cell which `has_clue` becomes a given. If the budget runs out, the error has the index of the rule.
    pub fn new(
        mut expressions: Expressions,
        rules: Vec<Rule>,
        sentences: &str,
        has_clue: impl Fn(Cell) -> bool,
    ) -> Result<Statement, (Exhausted, usize)> {
        let mut conjuncts = Vec::with_capacity(rules.len());
        for (rule, &Rule { holds, .. }) in rules.iter().enumerate() {
            expressions
                .split(Conjunct { rule, truth: holds }, &mut conjuncts)
                .map_err(|cause| (cause, rule))?;
        }
        expressions.note_givens(&conjuncts, has_clue);
        let recognised = recognise::take(&mut expressions, &rules, &mut conjuncts)?;
        expressions.count_uses(&conjuncts)?;
        let (mut clauses, mut constraints) = (
            Vec::with_capacity(8 * conjuncts.len()),
            Vec::with_capacity(conjuncts.len() + recognised.len()),
        );
        for Conjunct { rule, truth } in conjuncts {
            let start = clauses.len();
            let is_written = expressions.push_plain_clause(truth, &mut clauses)
                || expressions
                    .push_simple_form(truth, &mut Facts::new(), 0, &mut clauses)
                    .is_some()
                || {
                    clauses.truncate(start);
                    expressions.push_clauses(truth, &mut clauses).is_some()
                };
            expressions.budget.spend(20 + clauses.len() - start).map_err(|cause| (cause, rule))?;
            constraints.push((
                rule,
                match is_written {
                    true => Stated::Clauses(start..clauses.len()),
                    false => {
                        clauses.truncate(start);
                        Stated::Holds(Arc::new(
                            expressions.cone(truth).map_err(|cause| (cause, rule))?,
                        ))
                    }
                },
            ));
        }
        constraints.dedup_by(|(rule, later), (same, earlier)| match (earlier, later) {
            (Stated::Clauses(earlier), Stated::Clauses(later))
                if rule == same && earlier.end == later.start =>
            {
                earlier.end = later.end;
                true
            }
            _ => false,
        });
        constraints.extend(
            recognised.into_iter().map(|(rule, own)| (rule, Stated::Recognised(Box::new(own)))),
        );
        constraints.sort_by_key(|&(rule, _)| rule);
        Ok(Statement {
            expressions: Arc::new(expressions),
            rules,
            sentences: sentences.into(),
            clauses: clauses.into(),
            constraints,
        })
    }

    pub fn slots(&self) -> &[Slot] {
        &self.expressions.slots
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Each rule's name and sentence.
    pub fn sentences(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.rules.iter().map(|rule| (rule.name, &self.sentences[rule.sentence.clone()]))
    }

    pub fn add_to(&self, model: &mut Model) {
        let scratch = Rc::default();
        let clauses = |range: Range<usize>| {
            self.clauses[range]
                .split_inclusive(|&fact| fact == Fact::FALSE)
                .map(|own| own.iter().copied())
        };
        match &mut model.pooled {
            Some(pooled) => pooled.extend_from_slice(&self.clauses),
            None => {
                let settled = Settled {
                    expressions: Arc::clone(&self.expressions),
                    clauses: Arc::clone(&self.clauses),
                };
                model.constraints.reserve(self.constraints.len() + 1);
                model.settled = Some(settled);
            }
        }
        let unit = |stated: &Stated| match stated {
            Stated::Recognised(own) if let Recognised::AllDifferent(slots) = &**own => {
                Bands::unit(slots)
            }
            _ => None,
        };
        // Bands have no reasons to learn from, so they are for rules that add only sums to a Sudoku.
        let is_plain = |(_, own): &(usize, Stated)| match own {
            Stated::Clauses(range) => range.len() <= 2,
            Stated::Recognised(own) => {
                matches!(**own, Recognised::AllDifferent(_) | Recognised::DistinctSum { .. })
            }
            Stated::Holds(_) => false,
        };
        let has_bands = model.is_for_search()
            && self.slots().len() == 81
            && self.slots().iter().all(|slot| slot.domain.values() == (1..=9))
            && self.constraints.iter().all(is_plain)
            && self.constraints.iter().filter_map(|(_, own)| unit(own)).unique().count() == 27;
        if has_bands {
            model.add(Origin::new("", ""), Bands::default());
        }
        for (rule, stated) in
            self.constraints.iter().filter(|(_, own)| !has_bands || unit(own).is_none())
        {
            let Rule { name, ref sentence, .. } = self.rules[*rule];
            let (mut subject, mut second) = ("the rule", None);
            let constraint: Box<dyn Constraint> = match stated {
                Stated::Clauses(_) if model.is_for_search() => continue,
                Stated::Clauses(range) => {
                    Box::new(Clauses::new(name, "leaves no other way", clauses(range.clone())))
                }
                Stated::Recognised(own) => {
                    (subject, second) = (own.subject(), own.second_rule());
                    own.constraint(self.expressions.shape)
                }
                Stated::Holds(cone) => {
                    let expressions = Arc::clone(&self.expressions);
                    Box::new(Holds {
                        expressions,
                        cone: Arc::clone(cone),
                        scratch: Rc::clone(&scratch),
                    })
                }
            };
            let wording = Wording {
                sentences: Arc::clone(&self.sentences),
                sentence: sentence.clone(),
                second,
            };
            model.add_worded(Origin::new(name, subject), wording, constraint);
        }
        let has_digit_sets = |(_, own): &(usize, Stated)| matches!(own, Stated::Recognised(own) if matches!(**own, Recognised::DistinctSum { .. }));
        if self.constraints.iter().any(has_digit_sets) {
            // Beside sets of digits it takes fewer clauses than pairs do, and no more time.
            model.prefer(pencilsat_cnf::Choice::Nested);
        }
    }
}

impl Expressions {
    /// Adds the truths that must all hold if this one is to.
    pub(super) fn split(
        &mut self,
        whole: Conjunct,
        out: &mut Vec<Conjunct>,
    ) -> Result<(), Exhausted> {
        let mut rest = Truths::from_slice(&[whole.truth]);
        self.required.resize(2 * self.node_count(), false);
        while let Some(truth) = rest.pop() {
            self.budget.spend(4)?;
            if truth == Truth::TRUE || std::mem::replace(&mut self.required[truth.index()], true) {
                continue;
            }
            match self.node(truth) {
                Some(Node::All(members)) if truth.is_positive() => {
                    rest.extend(members.iter().rev().copied())
                }
                _ => out.push(Conjunct { truth, ..whole }),
            }
        }
        Ok(())
    }

    fn note_givens(&mut self, conjuncts: &[Conjunct], has_clue: impl Fn(Cell) -> bool) {
        for conjunct in conjuncts {
            let Some((fact, slot)) =
                self.fact(conjunct.truth).and_then(|fact| Some((fact, fact.slot()?)))
            else {
                continue;
            };
            let (domain, own) = (self.domain(slot), &mut self.slots[slot]);
            if matches!(own.place, Place::Cell(cell) if has_clue(cell))
                && (fact.is_positive || domain.len() == 2)
            {
                own.given.get_or_insert(if fact.is_positive {
                    fact.value
                } else {
                    *domain.start()
                });
            }
        }
    }

    /// Also gives each global its definition. A plain clause is written as it stands, and so is no use of a node.
    fn count_uses(&mut self, conjuncts: &[Conjunct]) -> Result<(), (Exhausted, usize)> {
        let mut rest = Vec::new();
        for &Conjunct { rule, truth } in conjuncts {
            rest.extend((!self.is_plain_clause(truth)).then_some(truth));
            while let Some(truth) = rest.pop() {
                if self.uses.len() <= truth.node() {
                    self.uses.resize(self.node_count(), 0);
                }
                let uses = &mut self.uses[truth.node()];
                *uses = uses.saturating_add(1);
                if *uses == 1 && self.node(truth).is_some() {
                    self.define(truth)
                        .and_then(|_| self.budget.spend(8))
                        .map_err(|cause| (cause, rule))?;
                    self.operands(truth, &mut rest);
                }
            }
        }
        self.uses.resize(self.node_count(), 0);
        Ok(())
    }

    fn is_plain_clause(&self, truth: Truth) -> bool {
        match self.node(truth) {
            Some(Node::All(members)) => {
                !truth.is_positive() && members.iter().all(|&own| self.node(own).is_none())
            }
            node => node.is_none(),
        }
    }

    pub(super) fn is_shared(&self, truth: Truth) -> bool {
        self.uses[truth.node()] > 1
    }

    /// Adds the facts of a truth that is one clause as it stands, and says whether it is.
    fn push_plain_clause(&self, truth: Truth, out: &mut Vec<Fact>) -> bool {
        match self.node(truth) {
            _ if !self.is_plain_clause(truth) => return false,
            Some(Node::All(members)) => {
                out.extend(members.iter().filter_map(|&own| self.fact(!own)))
            }
            _ => out.extend(self.fact(truth).filter(|&fact| fact != Fact::FALSE)),
        }
        out.push(Fact::FALSE);
        true
    }

    /// The short way for most rules, which have facts as their conditions: each clause is `unless` and some facts, of as many slots.
    fn push_simple_form(
        &self,
        truth: Truth,
        unless: &mut Facts,
        depth: usize,
        out: &mut Vec<Fact>,
    ) -> Option<()> {
        let push = |facts: &mut Facts, out: &mut Vec<Fact>| {
            let is_plain = |at: usize| {
                facts[at].slot().is_some()
                    && facts[..at].iter().all(|other| other.slot() != facts[at].slot())
            };
            (facts.len() <= MAX_SIMPLE && (0..facts.len()).all(is_plain))
                .then(|| out.extend(facts.iter().copied().chain([Fact::FALSE])))
        };
        let before = unless.len();
        match self.node(truth) {
            None => {
                unless.extend(self.fact(truth));
                push(unless, out)?
            }
            Some(_) if depth > 0 && self.is_shared(truth) || depth > 3 => return None,
            Some(Node::All(members)) if truth.is_positive() => members
                .iter()
                .try_for_each(|&own| self.push_simple_form(own, unless, depth + 1, out))?,
            Some(Node::All(members)) => {
                // Facts come first among the members.
                let (last, others) = members.split_last()?;
                others.iter().try_for_each(|&own| self.fact(!own).map(|fact| unless.push(fact)))?;
                self.push_simple_form(!*last, unless, depth + 1, out)?
            }
            Some(&Node::AtLeast { sum, least }) => {
                let steps = &self.sums[sum];
                let counted = |step: &Step| {
                    self.fact(step.reached.signed(truth.is_positive()))
                        .filter(|_| step.is_first && step.rise == 1)
                };
                let facts: Facts = steps
                    .iter()
                    .map(counted)
                    .collect::<Option<_>>()
                    .filter(|_| steps.len() <= MAX_SIMPLY_COUNTED)?;
                // Among any so many of them, one holds.
                let length = if truth.is_positive() { facts.len() + 1 - least } else { least };
                for chosen in
                    (0..1u32 << facts.len()).filter(|chosen| chosen.count_ones() as usize == length)
                {
                    unless.truncate(before);
                    unless.extend(
                        (0..facts.len()).filter(|at| chosen >> at & 1 == 1).map(|at| facts[at]),
                    );
                    push(unless, out)?;
                }
            }
            Some(_) => return None,
        }
        unless.truncate(before);
        Some(())
    }

    /// Adds the clauses of a truth, each followed by [`Fact::FALSE`]. It stops if one needs a variable.
    fn push_clauses(&mut self, truth: Truth, facts: &mut Vec<Fact>) -> Option<()> {
        let form = match self.node(truth) {
            Some(&Node::Among(slot, _)) => {
                let lost = self.domain(slot).filter(|&value| !self.allows(truth, value));
                lost.map(|value| [!self.is(slot, value)][..].into()).collect()
            }
            _ => self.clause_form(truth)?,
        };
        for mut clause in form {
            self.budget.record(32 + 8 * clause.len());
            clause.sort_unstable();
            clause.dedup();
            if clause.first() != Some(&Truth::TRUE)
                && !clause.windows(2).any(|pair| pair[0] == !pair[1])
            {
                for own in
                    clause.into_iter().filter(|&own| own != Truth::FALSE).chain([Truth::FALSE])
                {
                    facts.push(self.fact(own)?);
                }
            }
        }
        Some(())
    }
}
