//! One solver, and the values that it finds for some of the slots.

use std::collections::HashSet;

use itertools::Itertools;
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Deadline, Formula, Lit, Model, Stop};
use pencilsat_puzzle::Value;
use pencilsat_sat::Backend;

use super::{Found, decide, wrong_model};
use crate::Result;
use crate::compile::Loader;

/// Cuts are cheapest when a few rounds suffice. When they do not, the full clauses are: their extra
/// variables let the solver learn about all the ways round a wall at once.
const ROUNDS_OF_CUTS: u64 = 64;

/// Connectivity that takes more clauses than this stays with cuts.
const MOST_CLAUSES_TO_EXPAND: u64 = 1_000_000;

/// A slot, and its values with their literals.
pub type Options = (usize, Vec<(Value, Lit)>);

pub struct Part {
    backend: Box<dyn Backend>,
    variables: u32,
    slots: Vec<Options>,
    deferred: Vec<Connectivity>,
    rounds: u64,
    /// Each answer as the place of its value among each slot's options.
    answers: Vec<Vec<u16>>,
    /// The same, to catch a solver that repeats itself.
    seen: HashSet<Vec<u16>>,
    /// How many of the answers the solver has been told to avoid.
    blocked: usize,
    exhausted: bool,
}

impl Part {
    pub fn new(
        backend: Box<dyn Backend>,
        variables: u32,
        slots: Vec<Options>,
        deferred: Vec<Connectivity>,
    ) -> Part {
        let (answers, seen) = (Vec::new(), HashSet::new());
        Part {
            backend,
            variables,
            slots,
            deferred,
            rounds: 0,
            answers,
            seen,
            blocked: 0,
            exhausted: false,
        }
    }

    pub fn conflicts(&self) -> Option<u64> {
        self.backend.conflicts()
    }

    pub fn fill_in(&self, index: usize, answer: &mut [Value]) {
        for ((slot, options), &choice) in self.slots.iter().zip(&self.answers[index]) {
            answer[*slot] = options[usize::from(choice)].0;
        }
    }

    /// Makes sure of the answer with this index, which is at most one beyond those found.
    pub fn find(
        &mut self,
        index: usize,
        slice: Option<u64>,
        deadline: &Deadline,
    ) -> Result<Found<()>> {
        while index == self.answers.len() && !self.exhausted {
            if let Some(last) = self.answers.get(self.blocked) {
                // Only the answer's literals: with the others, one answer would come back many times.
                let others = self
                    .slots
                    .iter()
                    .zip(last)
                    .map(|((_, options), &choice)| !options[usize::from(choice)].1);
                self.add(others.collect(), deadline)?;
                self.blocked += 1;
            }
            match decide(&mut *self.backend, slice, deadline)? {
                Found::One(literals) => {
                    let model = Model::from_literals(self.variables, &literals);
                    let cuts =
                        self.deferred.iter().flat_map(|graph| graph.cuts(&model)).collect_vec();
                    if cuts.is_empty() {
                        self.accept(&model)?;
                        continue;
                    }
                    self.refine(cuts, deadline)?;
                    if slice.is_some() && self.rounds.is_multiple_of(4 * ROUNDS_OF_CUTS) {
                        return Ok(Found::Paused);
                    }
                }
                Found::NoMore => self.exhausted = true,
                Found::Paused => return Ok(Found::Paused),
            }
        }
        Ok(if index < self.answers.len() { Found::One(()) } else { Found::NoMore })
    }

    fn refine(&mut self, cuts: Vec<Vec<Lit>>, deadline: &Deadline) -> Result<()> {
        cuts.into_iter().try_for_each(|cut| self.add(cut, deadline))?;
        self.rounds += 1;
        if self.rounds != crate::propagation::knob("ROUNDS", ROUNDS_OF_CUTS) {
            return Ok(());
        }
        let mut formula = Formula::default();
        let mut cnf =
            Cnf::new(&mut formula, deadline).after(self.variables).limited(MOST_CLAUSES_TO_EXPAND);
        match self.deferred.iter().try_for_each(|graph| cnf.connected(graph.clone())) {
            Err(Stop::TooLarge) => return Ok(()),
            result => result?,
        }
        self.deferred.clear();
        Loader(&mut *self.backend).load(&formula, deadline)
    }

    fn accept(&mut self, model: &Model) -> Result<()> {
        let choice = |(_, options): &Options| {
            options.iter().positions(|&(_, lit)| model.holds(lit)).exactly_one().ok()
        };
        let answer: Option<Vec<u16>> =
            self.slots.iter().map(|slot| Some(choice(slot)? as u16)).collect();
        let answer = answer.ok_or_else(|| wrong_model("is not a whole answer"))?;
        if !self.seen.insert(answer.clone()) {
            return Err(wrong_model("repeats an answer that was ruled out"));
        }
        self.answers.push(answer);
        Ok(())
    }

    fn add(&mut self, clause: Vec<Lit>, deadline: &Deadline) -> Result<()> {
        Ok(Cnf::new(&mut Loader(&mut *self.backend), deadline).clause(clause)?)
    }
}
