//! Rule files against their own checker, which runs them as plain Python on every way to fill the board.

use itertools::Itertools;
use pencilsat::Reader;
use pencilsat_cnf::Deadline;
use pencilsat_conformance::{CHECKS, Case, Check, MAX_ANSWERS, search};
use pencilsat_core::registry::genres;
use pencilsat_engine::generate::random;
use pencilsat_engine::{Settings, count};
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::library;
use rand::Rng;
use rand::prelude::*;
use rand::seq::SliceRandom;
use serde_json::Value;
use std::collections::BTreeSet;

use crate::{cases, soak};

fn expanded(template: &str, grammar: &Value, depth: usize, random: &mut Random) -> String {
    let mut pieces = template.split('$');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let options = grammar[&piece[..1]].as_array().unwrap();
        let is_leaf = depth > 3 && !piece.starts_with('K');
        let chosen = options[..if is_leaf { 2 } else { options.len() }].choose(random).unwrap();
        text += &(expanded(chosen.as_str().unwrap(), grammar, depth + 1, random) + &piece[1..]);
    }
    text
}

fn read(source: &str, puzzle: &str) -> pencilsat_puzzle::Puzzle {
    let puzzle = source.parse().and_then(|file| Reader::new().rule_file(file).parse(puzzle));
    puzzle.unwrap_or_else(|error| panic!("{error:#}\n\n{source}")).0
}

#[test]
fn random_files_conform() {
    let grammar: Value =
        serde_json::from_str(include_str!("../fixtures/rule-grammar.json")).unwrap();
    let (random, mut with_answers) = (&mut random(7, 1), 0);
    for _ in 0..250 * soak() {
        let source = expanded(grammar["opening"].as_str().unwrap(), &grammar, 0, random);
        let puzzle = read(&source, "random\n. . .\n. . .");
        let fillings =
            puzzle.slots().iter().map(|slot| slot.domain.values()).multi_cartesian_product();
        let answers = fillings.filter(|answer| puzzle.check(answer).is_empty()).collect();
        let case = Case { puzzle, answers };
        if case.answers.len() <= MAX_ANSWERS {
            with_answers += usize::from(!case.answers.is_empty());
            let checked = CHECKS.iter().try_for_each(|&check| case.run(check, random));
            checked.unwrap_or_else(|error| panic!("{error}\n\n{source}"));
        }
    }
    assert!(with_answers > 60, "only {with_answers} files have answers");
}

#[test]
fn what_rust_adds_to_a_genre_agrees_with_its_file() {
    let in_rust =
        genres().iter().filter(|genre| genre.source.is_some() && !genre.notation.is_entry);
    for genre in in_rust {
        let (source, random) = (genre.source.unwrap().text, &mut random(8, 1));
        for (number, Case { puzzle, answers }) in cases(genre).unwrap().into_iter().enumerate() {
            let case = Case { puzzle: read(source, &puzzle.text()), answers };
            let slots = |own: &pencilsat_puzzle::Puzzle| {
                own.slots().iter().map(|slot| (slot.place, slot.domain.values())).collect_vec()
            };
            assert_eq!(slots(&case.puzzle), slots(&puzzle), "{}", puzzle.text());
            let checks: &[Check] = if number % 8 == 0 { &CHECKS } else { &[search] };
            checks
                .iter()
                .try_for_each(|&check| case.run(check, random))
                .unwrap_or_else(|error| panic!("{error}"));
            // Both checkers find fault with the same fillings.
            for answer in &case.answers {
                let (mut near, slot) =
                    (answer.clone(), random.random_range(0..answer.len().max(1)));
                near.get_mut(slot).into_iter().for_each(|value| {
                    *value = random.random_range(puzzle.slots()[slot].domain.values())
                });
                assert_eq!(
                    case.puzzle.check(&near).is_empty(),
                    puzzle.check(&near).is_empty(),
                    "{}",
                    puzzle.text()
                );
            }
        }
    }
}

#[test]
fn variants_conform() {
    for variant in library::VARIANTS.iter() {
        let (genre, random) = (
            variant.example.unwrap().parse::<pencilsat::Puzzle>().unwrap().0.genre,
            &mut random(9, 1),
        );
        for case in cases(genre).unwrap().iter().step_by(4) {
            CHECKS
                .iter()
                .try_for_each(|&check| case.run(check, random))
                .unwrap_or_else(|error| panic!("{error}"));
        }
    }
}

/// Boards that are too large for brute force, on which the default search takes ways of its own.
#[test]
fn simplest_answers_and_large_areas_give_the_verdicts_of_the_plain_formula() {
    let (random, never, mut counts) = (&mut random(10, 1), Deadline::never(), BTreeSet::new());
    for round in 0..300 * soak() {
        let (genre, cols, clues) = match round % 30 {
            // A slot of over 64 values takes several words.
            0 => ("fillomino", 70, vec![3, 2]),
            1..10 => ("fillomino", 4, (0..8).map(|_| random.random_range(1..6)).collect()),
            _ => (
                "numberlink",
                2 + round % 3,
                (0..random.random_range(4..=10) / 2 * 2).map(|end| end / 2 + 1).collect(),
            ),
        };
        let mut words = clues
            .iter()
            .map(usize::to_string)
            .pad_using(if cols == 70 { 70 } else { 5 * cols }, |_| ".".into())
            .collect_vec();
        words[..if cols == 70 { 5 } else { 5 * cols }].shuffle(random);
        let text = format!("{genre}\n{}", words.chunks(cols).map(|row| row.join(" ")).join("\n"));
        let puzzle = text.parse::<pencilsat::Puzzle>().unwrap().0;
        let [default, plain] = [true, false].map(|presolve| {
            let mut answers = BTreeSet::new();
            let tally =
                count(&puzzle, &Settings { presolve, ..Settings::default() }, &never, 4, |own| {
                    assert!(answers.insert(own))
                })
                .unwrap();
            (tally.count, tally.exact.then_some(answers))
        });
        assert_eq!(default, plain, "{text}");
        counts.insert((genre, plain.0));
    }
    assert!(
        [0, 1, 2, 4].iter().all(|&count| counts.contains(&("numberlink", count))),
        "{counts:?}"
    );
}
