//! The rules of deduction, and the solver and the presolve that use them.

#[path = "../../examples/benchmark/planted.rs"]
mod planted;

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use pencilsat::GENRES;
use pencilsat_cnf::Deadline;
use pencilsat_engine::dimacs::Export;
use pencilsat_engine::explain::{Hint, Replay, explain, hint};
use pencilsat_engine::propagation::{Step, UnitPropagation};
use pencilsat_engine::{Answers, Method, Settings};
use pencilsat_puzzle::deduction::{Deducer, Level};
use pencilsat_puzzle::{Place, Puzzle, Shape, Value};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::formulas::decoded_models;
use crate::{AnswerSet, MOST_ANSWERS, for_each_board};

fn answers(puzzle: &Puzzle, settings: &Settings) -> Vec<Vec<Value>> {
    let deadline = Deadline::never();
    Answers::new(puzzle, settings, &deadline)
        .unwrap()
        .take(MOST_ANSWERS + 1)
        .map(Result::unwrap)
        .sorted()
        .collect()
}

/// Tiny boards of every genre. The harder rules need room, so there are also larger boards of the
/// genres that have rules of their own; their answers come from the SAT solver, with no deduction.
fn for_small_and_larger_boards(seed: u64, count: usize, mut test: impl FnMut(&Puzzle, &AnswerSet)) {
    for_each_board(seed, 60, &mut test);
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let soak = std::env::var("PENCILSAT_SOAK").map_or(1, |factor| factor.parse().unwrap());
    for _ in 0..count * soak {
        let shape = Shape { rows: random.random_range(4..=7), cols: random.random_range(4..=7) };
        let (givens, largest) = (random.random_range(0.0..0.2), random.random_range(4..40));
        for text in [
            planted::kakuro(shape, givens, &mut random),
            planted::nurikabe(shape, largest, 0.05, &mut random),
        ] {
            let puzzle = Puzzle::parse(&text, GENRES, None).unwrap();
            let answers = answers(&puzzle, &Settings { presolve: false, ..Settings::default() });
            if answers.len() <= MOST_ANSWERS {
                println!("{text}");
                test(&puzzle, &answers.into_iter().collect());
            }
        }
    }
}

fn candidates(deducer: &dyn Deducer, slots: usize) -> Vec<Vec<Value>> {
    let of_slot = |slot| {
        let mut values = Vec::new();
        deducer.candidates(slot, &mut values);
        values
    };
    (0..slots).map(of_slot).collect()
}

/// Makes random choices, right and wrong, and holds each fixpoint against the answers that fit them.
fn wander(
    deducer: &mut dyn Deducer,
    level: Level,
    slots: usize,
    answers: &[&Vec<Value>],
    random: &mut ChaCha8Rng,
) {
    if deducer.propagate(level, u64::MAX).is_err() {
        return assert_eq!(answers, [] as [&Vec<Value>; 0], "a contradiction at {level}");
    }
    let before = candidates(deducer, slots);
    for (answer, slot) in iproduct!(answers, 0..slots) {
        assert!(
            before[slot].contains(&answer[slot]),
            "slot {slot} lost {} at {level}",
            answer[slot]
        );
    }
    let mark = deducer.mark();
    for _ in 0..if answers.len() > 1 { 2 } else { 1 } {
        let Some(slot) = (0..slots).filter(|&slot| before[slot].len() > 1).choose(random) else {
            return;
        };
        let (value, keep) = (*before[slot].choose(random).unwrap(), random.random_bool(0.5));
        let fitting =
            answers.iter().copied().filter(|answer| (answer[slot] == value) == keep).collect_vec();
        match if keep { deducer.assign(slot, value) } else { deducer.exclude(slot, value) } {
            Ok(()) => wander(deducer, level, slots, &fitting, random),
            Err(_) => assert!(fitting.is_empty()),
        }
        deducer.undo(mark);
        assert_eq!(candidates(deducer, slots), before);
    }
}

#[test]
fn no_rule_removes_a_value_that_an_answer_uses() {
    let (mut random, mut fired) = (ChaCha8Rng::seed_from_u64(6), BTreeMap::new());
    for_small_and_larger_boards(6, 600, |puzzle, answers| {
        let (slots, answers) = (puzzle.rules.slots().len(), answers.iter().collect_vec());
        for level in [Level::Basic, Level::Intermediate, Level::Advanced] {
            if let Some(mut deducer) = puzzle.rules.deducer(false) {
                wander(&mut *deducer, level, slots, &answers, &mut random);
                let ledger = deducer.ledger();
                for (rule, &times) in ledger.rules.iter().zip(&ledger.fired) {
                    assert!(times == 0 || rule.level <= level, "{} fired at {level}", rule.name);
                    *fired.entry(rule.name).or_insert(0) += times;
                }
            }
        }
        let mut units =
            UnitPropagation::new(puzzle, &Settings::default(), &Deadline::never(), true).unwrap();
        wander(&mut units, Level::Basic, slots, &answers, &mut random);
    });
    assert!(fired.values().all(|&times| times > 0), "some rules went untested: {fired:?}");
}

/// Scattered cells of an answer give the rules positions that they would never deduce their way to.
#[test]
fn no_rule_contradicts_an_answer_that_is_partly_revealed() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    for_small_and_larger_boards(12, 400, |puzzle, answers| {
        for (_, level) in iproduct!(0..40, [Level::Basic, Level::Advanced]) {
            let (Some(mut deducer), Some(answer)) =
                (puzzle.rules.deducer(false), answers.iter().choose(&mut random))
            else {
                return;
            };
            let chances = [random.random_range(0.0..0.7), random.random_range(0.0..0.3)];
            for (slot, &value) in answer.iter().enumerate() {
                if deducer.value(slot).is_none()
                    && random.random_bool(chances[usize::from(value > 0)])
                {
                    deducer.assign(slot, value).unwrap();
                }
            }
            assert_eq!(deducer.propagate(level, u64::MAX), Ok(true), "at {level}");
            let left = candidates(&*deducer, answer.len());
            assert!(
                left.iter().zip(answer).all(|(left, value)| left.contains(value)),
                "at {level}"
            );
        }
    });
}

#[test]
fn the_propagation_solver_finds_exactly_the_answers_at_every_level() {
    for_small_and_larger_boards(7, 150, |puzzle, expected| {
        for rules in Level::ALL {
            let settings = Settings { method: Method::Propagation, rules, ..Settings::default() };
            assert_eq!(
                answers(puzzle, &settings),
                expected.iter().cloned().collect_vec(),
                "at {rules}"
            );
        }
    });
}

#[test]
fn the_presolve_loses_and_adds_nothing_wherever_its_budget_ends() {
    let mut random = ChaCha8Rng::seed_from_u64(8);
    for_small_and_larger_boards(8, 120, |puzzle, expected| {
        let encodings = puzzle.genre.encodings.iter().take(if puzzle.rules.slots().len() <= 16 {
            2
        } else {
            1
        });
        for (encoding, round) in iproduct!(encodings, 0..5) {
            let settings = Settings {
                encoding: Some(encoding.name.into()),
                method: Method::named(Method::names().choose(&mut random).unwrap()).unwrap(),
                lazy: random.random(),
                second_core: round == 4,
                least_part: random.random_range(1..8),
                presolve_budget: (round > 0)
                    .then(|| 2f64.powf(random.random_range(0.0..16.0)) as u64),
                ..Settings::default()
            };
            let budget = settings.presolve_budget;
            assert_eq!(
                answers(puzzle, &settings),
                expected.iter().cloned().collect_vec(),
                "{budget:?}"
            );
            if round < 2 && expected.len() < 20 {
                let export = Export::new(puzzle, &settings, &Deadline::never(), None).unwrap();
                assert_eq!(&decoded_models(&export), expected, "exported with {budget:?}");
            }
        }
    });
}

#[test]
fn an_explanation_is_true_step_by_step_and_counts_as_the_silent_solver_does() {
    for_small_and_larger_boards(9, 80, |puzzle, expected| {
        let empty = vec![None; puzzle.rules.slots().len()];
        for rules in [Level::Basic, Level::Trial] {
            let settings = Settings { method: Method::Propagation, rules, ..Settings::default() };
            let mut replay = Replay::new(&empty);
            let (steps, verdict) =
                explain(puzzle, &empty, &settings, &Deadline::never(), 2, usize::MAX).unwrap();
            // The answers that fit the guesses so far, and what they were before each guess.
            let (mut fitting, mut before) = (expected.iter().collect_vec(), Vec::new());
            for step in &steps {
                let sentence = step.sentence(puzzle);
                replay.follow(step);
                match *step {
                    Step::Guess { slot, value } => {
                        before.push(fitting.clone());
                        fitting.retain(|answer| answer[slot] == value);
                    }
                    Step::Backtrack { slot, value, .. } => {
                        fitting = before.pop().unwrap();
                        fitting.retain(|answer| answer[slot] != value);
                    }
                    Step::DeadEnd(_) => assert!(fitting.is_empty(), "{sentence}"),
                    Step::Answer => {
                        let told = replay
                            .values()
                            .enumerate()
                            .map(|(slot, value)| value.or(puzzle.rules.given(slot)));
                        assert_eq!(fitting, [&told.flatten().collect_vec()]);
                    }
                    _ => {}
                }
                assert!(
                    iproduct!(step.changes(), &fitting)
                        .all(|(change, answer)| change.left.contains(&answer[change.slot])),
                    "{sentence}"
                );
            }
            let silent = pencilsat_engine::solve(puzzle, &settings, &Deadline::never(), 2).unwrap();
            let [told, silent] =
                [verdict, silent].map(|verdict| verdict.effort.propagation.unwrap());
            assert_eq!(
                (&told.fired, told.guesses, told.backtracks),
                (&silent.fired, silent.guesses, silent.backtracks)
            );
            assert_eq!(
                [replay.deductions, replay.guesses, replay.backtracks].map(|count| count as u64),
                [told.deductions, told.guesses, told.backtracks]
            );
        }
    });
}

#[test]
fn following_hints_ends_in_an_answer_and_a_slip_is_pointed_out() {
    for_small_and_larger_boards(10, 20, |puzzle, answers| {
        let slots = puzzle.rules.slots();
        let ask = |filled: &[Option<Value>]| {
            hint(puzzle, filled, &Settings::default(), &Deadline::never()).unwrap()
        };
        let mut filled = vec![None; slots.len()];
        loop {
            let before = filled.clone();
            match ask(&filled) {
                Hint::Unsolvable => return assert!(answers.is_empty()),
                Hint::Finished => break,
                Hint::Mistake(slots) => panic!("a hint led to a mistake in {slots:?}"),
                Hint::Reveal { slot, value } => filled[slot] = Some(value),
                Hint::Step { step, .. } => {
                    step.changes()
                        .iter()
                        .filter(|change| change.left.len() == 1)
                        .for_each(|change| filled[change.slot] = Some(change.left[0]));
                }
            }
            assert_ne!(filled, before);
        }
        assert!(answers.contains(&filled.iter().flatten().copied().collect_vec()));
        let mut slips = (0..slots.len())
            .flat_map(|slot| slots[slot].domain.values().map(move |value| (slot, value)));
        if let Some((slot, value)) =
            slips.find(|&(slot, value)| answers.iter().all(|answer| answer[slot] != value))
        {
            filled[slot] = Some(value);
            assert_eq!(ask(&filled), Hint::Mistake(vec![(slot, value)]));
        }
    });
}

#[test]
fn every_answer_obeys_the_linear_analysis() {
    let mut joints = BTreeSet::new();
    for_small_and_larger_boards(11, 200, |puzzle, answers| {
        let Some(analysis) = puzzle.rules.analysis() else { return };
        assert_eq!(analysis.expressions.len(), analysis.unknowns);
        for answer in answers {
            let slot = |cell| {
                puzzle
                    .rules
                    .slots()
                    .iter()
                    .position(|slot| slot.place == Place::Cell(cell))
                    .unwrap()
            };
            let at = |cell| i64::from(answer[slot(cell)]);
            assert_eq!(analysis.conflict, None);
            for line in &analysis.expressions {
                assert!(line.terms.iter().all(|(_, cell)| analysis.free.contains(cell)));
                let value = line.constant
                    + line.terms.iter().map(|&(factor, cell)| factor * at(cell)).sum::<i64>();
                assert!(value == at(line.cell) && line.range.contains(&value), "{line:?}");
            }
            for block in &analysis.blocks {
                assert_eq!(
                    block.joint.iter().map(|&cell| at(cell)).sum::<i64>(),
                    block.sum,
                    "{block:?}"
                );
                joints.insert(block.joint.len().min(2));
            }
        }
    });
    assert_eq!(
        joints.len(),
        3,
        "blocks that hand on nothing, a cell and a part-sum must all occur"
    );
}
