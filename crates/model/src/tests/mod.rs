//! Each kind of constraint against brute force, on random small instances.

mod bands;
mod grids;
mod marks;
mod numbers;

use std::collections::BTreeSet;

use itertools::Itertools;
use pencilsat_board::{Board, Clue, Grid, Shape};
use pencilsat_cnf::{Choice, Cnf, Deadline, Formula, Part, Parts};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use varisat::{ExtendFormula, Lit, Solver};

use crate::counter::{Counter, Progress};
use crate::deduction::{Deducer, Level, Purpose};
use crate::search::{Search, Stop};
use crate::{Candidates, Fact, Kernel, Model, Origin, Schedule, Slot, Store, Value};

const ORIGIN: Origin = Origin::new("test", "the test");

type Random = ChaCha8Rng;
/// Asserts that a propagator has done all that it promises. It is given the answers that still fit.
type Strength = dyn Fn(&Store, &[&Vec<Value>]);

/// A constraint, and the assignments that satisfy it by its definition.
struct Instance {
    slots: Vec<Slot>,
    state: Box<dyn Fn(&mut Model)>,
    allowed: BTreeSet<Vec<Value>>,
    at_rest: Box<Strength>,
}

impl Instance {
    fn new(
        slots: Vec<Slot>,
        holds: impl Fn(&[Value]) -> bool,
        state: impl Fn(&mut Model) + 'static,
    ) -> Instance {
        let values =
            slots.iter().map(|slot| slot.given.map_or(slot.domain.values(), |given| given..=given));
        let allowed = values.multi_cartesian_product().filter(|values| holds(values)).collect();
        Instance { slots, state: Box::new(state), allowed, at_rest: Box::new(|_, _| {}) }
    }

    /// For a propagator that leaves no value without an answer.
    fn domain_consistent(self) -> Instance {
        let at_rest = |store: &Store, fitting: &[&Vec<Value>]| {
            for slot in 0..store.slots.len() {
                let supported = fitting.iter().map(|values| values[slot]).sorted().dedup();
                assert_eq!(
                    store.values(slot).collect_vec(),
                    supported.collect_vec(),
                    "slot {slot}"
                );
            }
        };
        Instance { at_rest: Box::new(at_rest), ..self }
    }

    fn model(&self) -> Model<'_> {
        let mut model = Model::new(&self.slots);
        (self.state)(&mut model);
        model
    }
}

fn soak() -> usize {
    std::env::var("PENCILSAT_SOAK").map_or(1, |factor| factor.parse().unwrap())
}

/// Tests `rounds` instances of one kind, in which each of the `techniques` must come up.
fn test(rounds: usize, techniques: &[&str], instance: impl Fn(&mut Random) -> Instance) {
    let (random, mut used, mut outcomes) =
        (&mut Random::seed_from_u64(12), BTreeSet::new(), BTreeSet::new());
    for round in 0..rounds * soak() {
        println!("round {round}");
        let instance = instance(random);
        outcomes.insert(instance.allowed.is_empty());
        for parts in [Parts::default(), parts_in_turn(round)] {
            lowering_has_the_right_models(&instance, parts, 0.0, random);
            lowering_has_the_right_models(&instance, parts, 0.1, random);
        }
        if let Some(mut counter) = Counter::new(instance.model()) {
            let progress = std::iter::repeat_with(|| counter.advance(50))
                .find(|progress| *progress != Progress::Paused);
            assert_eq!(progress, Some(Progress::Counted(instance.allowed.len().into())));
        }
        search_finds_each_answer_once(&instance, random);
        for purpose in [Purpose::Search, Purpose::Explain].repeat(3) {
            let mut deducer = Kernel::new(instance.model(), purpose);
            walk(
                &mut deducer,
                &instance,
                &instance.allowed.iter().collect_vec(),
                &mut used,
                random,
            );
        }
    }
    assert_eq!(outcomes.len(), 2, "instances with and without answers must both occur");
    used.remove("only-value");
    // Rare techniques come up only in a soak run.
    used.retain(|name| soak() == 1 || techniques.contains(name));
    assert_eq!(used, techniques.iter().copied().collect());
}

/// Each choice that leaves nothing out comes up every few rounds.
fn parts_in_turn(round: usize) -> Parts {
    Part::ALL.into_iter().fold(Parts::default(), |parts, part| {
        let whole = part.choices().iter().filter(|listed| listed.choice != Choice::LazyCuts);
        parts.with(part, whole.cycle().nth(round).unwrap())
    })
}

/// Each value is known to be ruled out with the chance `removed`.
fn lowering_has_the_right_models(
    instance: &Instance,
    parts: Parts,
    removed: f64,
    random: &mut Random,
) {
    let mut known = Candidates::all(&instance.slots);
    for (index, slot) in instance.slots.iter().enumerate() {
        slot.domain
            .values()
            .filter(|_| random.random_bool(removed))
            .for_each(|value| known.remove(index, value));
    }
    let (mut formula, never) = (Formula::default(), Deadline::never());
    let mut cnf = Cnf::new(&mut formula, &never);
    cnf.choose(parts);
    let lits = instance.model().lower(&known, &mut cnf).unwrap();
    let (variables, mut solver, mut found) = (cnf.variables(), Solver::new(), BTreeSet::new());
    let add = |solver: &mut Solver, clause: &[i32]| {
        solver.add_clause(
            &clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)).collect_vec(),
        )
    };
    solver.new_var_iter(variables as usize).for_each(drop);
    formula.iter().for_each(|clause| add(&mut solver, clause));
    while solver.solve().unwrap() {
        let literals =
            solver.model().unwrap().iter().map(|lit| lit.to_dimacs() as i32).collect_vec();
        let model = pencilsat_cnf::Assignment::from_literals(variables, &literals);
        let values = lits.decode(|lit| model.holds(lit)).unwrap();
        add(&mut solver, &lits.other_than(&values).filter_map(|lit| lit.dimacs()).collect_vec());
        assert!(instance.allowed.contains(&values), "the lowering allows {values:?}");
        found.insert(values);
    }
    let is_known = |values: &&Vec<Value>| {
        values.iter().enumerate().all(|(slot, &value)| known.allows(slot, value))
    };
    assert_eq!(found, instance.allowed.iter().filter(is_known).cloned().collect());
}

/// Each reason must hold in every answer. And however the search is hurried and paused, it must find each answer once.
fn search_finds_each_answer_once(instance: &Instance, random: &mut Random) {
    let (board, never) =
        (Board::new(Grid::filled(Shape { rows: 1, cols: 1 }, Clue::Empty)), Deadline::never());
    let kernel = || {
        let mut model = Model::for_search(&instance.slots, &board);
        (instance.state)(&mut model);
        Kernel::new(model, Purpose::Search)
    };
    for _ in 0..4 {
        let choose = |store: &Store| {
            let slot = (0..store.slots.len())
                .filter(|&slot| store.value(slot).is_none())
                .choose(random)?;
            Some((slot, store.values(slot).choose(random)?))
        };
        let mut search = Search::new(kernel(), Schedule::USUAL, &never);
        search.kernel.constraints.iter_mut().for_each(|entry| entry.is_propagated = true);
        for clause in search.reasons(choose) {
            let breaks = |answer: &&Vec<Value>| {
                !clause
                    .iter()
                    .any(|(slot, values)| answer.get(*slot).is_none_or(|own| values.contains(own)))
            };
            assert_eq!(instance.allowed.iter().find(breaks), None, "{clause:?}");
        }
    }
    for schedule in
        [Schedule::USUAL, Schedule::hurried(random.random()), Schedule::hurried(random.random())]
    {
        let (mut search, mut found) = (Search::new(kernel(), schedule, &never), Vec::new());
        loop {
            let until = search.kernel.stats().work + random.random_range(1..300);
            match search.advance(until) {
                Stop::Full => found.push(search.kernel.values()),
                Stop::Exhausted => break,
                Stop::Paused => {}
            }
        }
        found.retain(|values| instance.allowed.contains(values));
        found.sort();
        assert_eq!(found, Vec::from_iter(instance.allowed.iter().cloned()));
    }
}

/// Makes random choices. No supported value may go, and each reason must hold and imply its conclusion.
fn walk(
    deducer: &mut Kernel,
    instance: &Instance,
    fitting: &[&Vec<Value>],
    used: &mut BTreeSet<&str>,
    random: &mut Random,
) {
    let outcome = deducer.propagate(Level::Advanced, u64::MAX);
    for finding in std::mem::take(&mut deducer.stats().findings) {
        used.insert(finding.rule.name);
        let Some(premises) = &finding.premises else { continue };
        assert!(
            premises.iter().all(|&fact| deducer.store.is_true(fact)),
            "a premise of {finding:?} does not hold"
        );
        let exception = instance.allowed.iter().find(|values| {
            premises.iter().all(|fact| fact.holds_in(values)) && !finding.holds_in(values)
        });
        assert_eq!(exception, None, "{finding:?}");
    }
    if outcome.is_err() {
        return assert_eq!(fitting.first(), None, "a contradiction");
    }
    let slots = 0..instance.slots.len();
    assert!(
        fitting
            .iter()
            .all(|values| slots.clone().all(|slot| deducer.store.allows(slot, values[slot])))
    );
    (instance.at_rest)(&deducer.store, fitting);
    let mark = deducer.mark();
    for _ in 0..1 + usize::from(random.random_bool(0.3)) {
        let Some(slot) = slots.clone().filter(|&slot| deducer.value(slot).is_none()).choose(random)
        else {
            return;
        };
        let (value, is_kept) =
            (deducer.store.values(slot).choose(random).unwrap(), random.random_bool(0.6));
        if is_kept { deducer.assign(slot, value) } else { deducer.exclude(slot, value) }.unwrap();
        let fitting = fitting
            .iter()
            .copied()
            .filter(|values| (values[slot] == value) == is_kept)
            .collect_vec();
        walk(deducer, instance, &fitting, used, random);
        deducer.undo(mark);
    }
}
