//! The conformance suite on every genre of the registry, and on larger boards where the rules need room.

#[path = "../../examples/benchmark/planted.rs"]
mod planted;
mod rule_files;
mod techniques;

use std::collections::{BTreeMap, BTreeSet};

use pencilsat_cnf::Deadline;
use pencilsat_conformance::{self as conformance, Case, Check, MAX_ANSWERS, cases};
use pencilsat_core::registry::{find, genres};
use pencilsat_engine::generate::random;
use pencilsat_engine::{Answers, Method, Settings, solve};
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::{Place, Puzzle, Schedule, Shape, partial};
use rand::prelude::*;

/// Two tests share the genres, so that they run side by side.
fn check_every_other_genre(first: usize) {
    let mut never_loose = Vec::new();
    for genre in genres().iter().skip(first).step_by(2).map(|genre| genre.whole()) {
        let cases = cases(genre).unwrap_or_else(|error| panic!("{error}"));
        conformance::CHECKS.into_iter().for_each(|check| run(check, &cases));
        let least = if genre.samples.is_empty() { 8 } else { 60 };
        assert!(cases.len() >= least, "{} has only {} boards", genre.name, cases.len());
        let kinds: BTreeSet<_> = cases.iter().map(|case| case.answers.len().min(2)).collect();
        assert!(kinds.contains(&0) && kinds.contains(&1), "{}: {kinds:?}", genre.name);
        never_loose.extend((!kinds.contains(&2)).then_some(genre.name));
        assert!(shows_a_fault_early(&cases), "{}", genre.name);
    }
    // Where a missing clue says something too, a small board seldom has several answers.
    assert!(never_loose.len() <= 5, "{never_loose:?}");
}

fn shows_a_fault_early(cases: &[Case]) -> bool {
    let random = &mut random(5, 1);
    cases.iter().any(|Case { puzzle, .. }| {
        let values = puzzle.slots().iter().map(|slot| slot.domain.values());
        let filled: Vec<_> =
            values.map(|own| own.choose(random).filter(|_| random.random())).collect();
        filled.contains(&None) && !partial::broken(puzzle, &filled).is_empty()
    })
}

#[test]
fn half_of_the_genres_conform() {
    check_every_other_genre(0);
}

#[test]
fn the_other_half_conforms() {
    check_every_other_genre(1);
}

/// How many times as many boards to try.
fn soak() -> usize {
    std::env::var("PENCILSAT_SOAK").map_or(1, |factor| factor.parse().unwrap())
}

/// Boards of the genres with tuned rules. Their answers come from the SAT solver, with no deduction.
fn larger_boards(seed: u64, count: usize) -> Vec<Case> {
    let (random, mut cases) = (&mut random(seed, 1), Vec::new());
    let (settings, never) =
        (Settings { presolve: false, ..Settings::default() }, Deadline::never());
    for _ in 0..count * soak() {
        let shape = Shape { rows: random.random_range(4..=7), cols: random.random_range(4..=7) };
        let (givens, largest) = (random.random_range(0.0..0.2), random.random_range(4..40));
        for text in [
            planted::kakuro(shape, givens, random),
            planted::nurikabe(shape, largest, 0.05, random),
        ] {
            let puzzle = Puzzle::parse(&text, genres()).unwrap();
            let answers: BTreeSet<_> = Answers::new(&puzzle, &settings, &never)
                .unwrap()
                .take(MAX_ANSWERS + 1)
                .map(Result::unwrap)
                .collect();
            cases.extend((answers.len() <= MAX_ANSWERS).then_some(Case { puzzle, answers }));
        }
    }
    cases
}

fn run(check: Check, cases: &[Case]) {
    let random = &mut random(6, 1);
    cases.iter().for_each(|case| case.run(check, random).unwrap_or_else(|error| panic!("{error}")));
}

#[test]
fn the_tuned_rules_all_fire_and_lose_no_answer() {
    let (cases, mut fired) = (larger_boards(6, 600), BTreeMap::new());
    run(conformance::rules, &cases);
    run(conformance::revealed_answers, &cases);
    let settings =
        Settings { method: Method::Propagation, rules: Level::Advanced, ..Settings::default() };
    for Case { puzzle, .. } in &cases {
        let counters = solve(puzzle, &settings, &Deadline::never(), MAX_ANSWERS)
            .unwrap()
            .effort
            .propagation
            .unwrap();
        counters
            .fired
            .iter()
            .for_each(|(rule, times)| *fired.entry(rule.name).or_insert(0) += times);
    }
    // These only refute, which narrows no slot. The fixtures of techniques have a board for each.
    fired.retain(|name, _| !["block-total", "pool-total"].contains(name));
    assert!(fired.values().min() > Some(&0), "some rules went untested: {fired:?}");
}

#[test]
fn search_and_presolve_find_the_answers_of_larger_boards() {
    run(conformance::search, &larger_boards(7, 150));
    run(conformance::presolve, &larger_boards(8, 120));
}

#[test]
fn larger_boards_are_explained_truly() {
    run(conformance::steps, &larger_boards(9, 80));
    run(conformance::hints, &larger_boards(10, 20));
}

#[test]
fn every_answer_obeys_the_linear_analysis() {
    let mut joints = BTreeSet::new();
    for Case { puzzle, answers } in &cases(find("kakuro").unwrap())
        .unwrap()
        .into_iter()
        .chain(larger_boards(11, 200))
        .collect::<Vec<_>>()
    {
        let Some(analysis) = puzzle.analysis(&Deadline::never()).map(Result::unwrap) else {
            continue;
        };
        assert_eq!(analysis.expressions.len(), analysis.unknowns);
        for answer in answers {
            let slot = |cell| {
                puzzle.slots().iter().position(|slot| slot.place == Place::Cell(cell)).unwrap()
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
    }
    assert_eq!(
        joints.len(),
        3,
        "blocks that hand on nothing, a cell and a part-sum must all occur"
    );
}

/// Boards that a tuned deducer leaves open, with the kernel in a hurry.
#[test]
fn searches_that_take_turns_find_each_answer_once() {
    let (random, never, mut compared) = (&mut random(17, 4), Deadline::never(), 0);
    let all = |puzzle: &Puzzle, settings: Settings| {
        let answers = Answers::new(puzzle, &settings, &never).unwrap().take(200);
        let mut answers: Vec<_> = answers.map(Result::unwrap).collect();
        answers.sort();
        answers
    };
    for _ in 0..40 * soak() {
        let shape = Shape { rows: 6, cols: 10 };
        for text in [planted::kakuro(shape, 0.1, random), planted::nurikabe(shape, 9, 0.0, random)]
        {
            let puzzle = Puzzle::parse(&text, genres()).unwrap();
            let expected = all(&puzzle, Settings { presolve: false, ..Settings::default() });
            for (rules, budget) in [(Level::Trial, 300), (Level::Basic, 20_000)] {
                let (presolve_budget, usual) = (Some(budget), Settings::default());
                let found = all(
                    &puzzle,
                    Settings {
                        schedule: Schedule::hurried(random.random()),
                        rules,
                        presolve_budget,
                        ..usual
                    },
                );
                assert!(expected.len() == 200 || found == expected, "{text}");
                compared += usize::from(expected.len() < 200);
            }
        }
    }
    assert!(compared > 40, "{compared}");
}
