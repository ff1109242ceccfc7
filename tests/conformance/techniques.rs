//! The techniques of the manual, on puzzles that together need them all.

use std::collections::BTreeSet;

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_conformance::{self as conformance, Case, MAX_ANSWERS};
use pencilsat_core::registry::genres;
use pencilsat_engine::explain::explain;
use pencilsat_engine::generate::random;
use pencilsat_engine::{Answers, Settings};
use pencilsat_puzzle::Puzzle;
use rand::prelude::*;

use crate::{run, soak};

fn puzzles() -> impl Iterator<Item = Puzzle> {
    let records = include_str!("../fixtures/techniques.jsonl")
        .lines()
        .map(|line| line.parse::<serde_json::Value>().unwrap());
    records.map(|record| Puzzle::parse(record["puzzle"].as_str().unwrap(), genres()).unwrap())
}

/// Its answers come from the SAT solver, with no deduction.
fn case(puzzle: Puzzle) -> Option<Case> {
    let (settings, never) =
        (Settings { presolve: false, ..Settings::default() }, Deadline::never());
    let answers: BTreeSet<_> = Answers::new(&puzzle, &settings, &never)
        .unwrap()
        .take(MAX_ANSWERS + 1)
        .map(Result::unwrap)
        .collect();
    (answers.len() <= MAX_ANSWERS).then_some(Case { puzzle, answers })
}

#[test]
fn each_technique_of_the_manual_is_used_at_its_level() {
    let mut used = BTreeSet::new();
    for puzzle in puzzles() {
        let blank = vec![None; puzzle.slots().len()];
        let (steps, _) =
            explain(&puzzle, &blank, &Settings::default(), &Deadline::never(), 1, usize::MAX)
                .unwrap();
        let all = steps.iter().flat_map(|step| step.refutation().chain([step.clone()]));
        used.extend(all.filter_map(|step| step.rule()).map(|rule| (rule.level.name(), rule.name)));
    }
    used.retain(|&(level, name)| level != "trial" && name != "chain");
    let rows = include_str!("../../docs/deduction.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split(" | ").next_tuple());
    let rows = rows.filter(|(level, _)| ["basic", "intermediate", "advanced"].contains(level));
    let listed: BTreeSet<_> = rows
        .flat_map(|(level, names)| {
            names.split(", ").map(move |name| (level, name.trim_matches('`')))
        })
        .collect();
    assert_eq!(used.symmetric_difference(&listed).collect_vec(), Vec::<&(&str, &str)>::new());
}

#[test]
fn no_technique_loses_an_answer_or_rests_on_too_little() {
    let (random, mut cases) = (&mut random(12, 1), Vec::new());
    for puzzle in puzzles() {
        // With a few clues erased there are several answers, which a wrong technique is likelier to lose.
        for _ in 0..2 * soak() {
            let (mut board, count) = (puzzle.board().clone(), random.random_range(1..=3));
            for (at, _) in board.erasable_clues().choose_multiple(random, count) {
                board.set(*at, puzzle.genre.erased.unwrap());
            }
            cases.extend(case(Puzzle::new(puzzle.genre, board)));
        }
        cases.extend(case(puzzle));
    }
    assert!(cases.iter().filter(|case| case.answers.len() > 1).count() >= 10);
    run(conformance::rules, &cases);
    run(conformance::revealed_answers, &cases);
    run(conformance::steps, &cases);
    run(conformance::count, &cases);
}
