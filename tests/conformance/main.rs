//! Every genre of the registry, in every encoding, on every backend, against brute force.
//!
//! Brute force tries each assignment of the slots on the rule checker. A new genre joins the suite
//! by adding a maker of tiny random boards to `boards.rs`.

mod boards;
mod deductions;
mod formulas;
mod unfinished;

use std::collections::BTreeSet;

use pencilsat::GENRES;
use pencilsat_puzzle::{Puzzle, Value};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

type AnswerSet = BTreeSet<Vec<Value>>;

/// Boards with more answers than this take long to enumerate and show nothing new.
const MOST_ANSWERS: usize = 80;

fn brute_force(puzzle: &Puzzle) -> AnswerSet {
    boards::assignments(puzzle).filter(|answer| puzzle.rules.check(answer).is_empty()).collect()
}

/// Gives `test` `count` random boards of each genre with their answers.
fn for_each_board(seed: u64, count: usize, mut test: impl FnMut(&Puzzle, &AnswerSet)) {
    for genre in GENRES {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut tested, mut kinds) = (0, BTreeSet::new());
        while tested < count || (kinds.len() < 3 && tested < count + 100) {
            let text = boards::random(genre.name, &mut random);
            let puzzle = Puzzle::parse(&text, GENRES, None)
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            let answers = brute_force(&puzzle);
            if answers.len() <= MOST_ANSWERS {
                println!("{text}");
                test(&puzzle, &answers);
                kinds.insert(answers.len().min(2));
                tested += 1;
            }
        }
        assert_eq!(kinds.len(), 3, "{} needs boards with no, one and several answers", genre.name);
    }
}

#[test]
fn puzzles_and_answers_survive_their_text() {
    for_each_board(1, 60, |puzzle, answers| {
        let again = Puzzle::parse(&puzzle.text(), GENRES, None).unwrap();
        assert_eq!(again.text(), puzzle.text());
        assert_eq!(&brute_force(&again), answers);
        for answer in answers {
            let read = puzzle.read_answer(&puzzle.rules.write_answer(answer).join("\n")).unwrap();
            assert_eq!(read.into_iter().collect::<Option<Vec<_>>>().as_ref(), Some(answer));
        }
    });
}
