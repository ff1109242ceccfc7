//! What is said of an answer while it is being filled in.

use std::collections::BTreeSet;

use itertools::Itertools;
use pencilsat::GENRES;
use pencilsat_puzzle::{Value, partial};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::{boards, for_each_board};

#[test]
fn a_rule_is_called_broken_only_if_no_answer_fits_what_is_filled_in() {
    let (random, mut caught_early) = (&mut ChaCha8Rng::seed_from_u64(5), BTreeSet::new());
    for_each_board(12, 40, |puzzle, answers| {
        let rules = &*puzzle.rules;
        let any = boards::assignments(puzzle).take(3000).choose_multiple(random, 10);
        for full in any.iter().chain(answers.iter().take(10)).cycle().take(100) {
            let share = random.random();
            let kept = |&value: &Value| random.random_bool(share).then_some(value);
            let filled = full.iter().map(kept).collect_vec();
            let fits = |answer: &Vec<Value>| {
                filled.iter().zip(answer).all(|(a, b)| a.is_none_or(|a| a == *b))
            };
            let Some(fault) = partial::broken(rules, &filled).pop() else { continue };
            assert!(!answers.iter().any(fits), "{filled:?}: {fault}");
            if filled.contains(&None) {
                caught_early.insert(puzzle.genre.name);
            }
        }
    });
    assert_eq!(caught_early.len(), GENRES.len(), "{caught_early:?}");
}

#[test]
fn every_answer_has_the_given_values() {
    for_each_board(13, 40, |puzzle, answers| {
        for (slot, &value) in answers.iter().flat_map(|answer| answer.iter().enumerate()) {
            assert_eq!(puzzle.rules.given(slot).unwrap_or(value), value);
        }
    });
}
