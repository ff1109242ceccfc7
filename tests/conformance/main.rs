//! Every genre of the registry, in every encoding, on every backend, against brute force.
//!
//! Brute force tries each assignment of the slots on the rule checker. A new genre joins the suite
//! by adding a maker of tiny random boards to `boards.rs`.

mod boards;
mod deductions;
mod formulas;
mod unfinished;

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::thread;

use pencilsat::GENRES;
use pencilsat_puzzle::{Puzzle, Value};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

type AnswerSet = BTreeSet<Vec<Value>>;

/// Boards with more answers than this take long to enumerate and show nothing new.
const MOST_ANSWERS: usize = 80;
const BOARDS_A_GENRE: usize = 120;

fn brute_force(puzzle: &Puzzle) -> AnswerSet {
    boards::assignments(puzzle).filter(|answer| puzzle.rules.check(answer).is_empty()).collect()
}

/// Random boards of each genre with their answers. Brute force is slow, so the tests share them.
static BOARDS: LazyLock<Vec<Vec<(Puzzle, AnswerSet)>>> = LazyLock::new(|| {
    thread::scope(|scope| {
        let making: Vec<_> =
            GENRES.iter().map(|genre| scope.spawn(|| boards_of(genre.name))).collect();
        making.into_iter().map(|boards| boards.join().unwrap()).collect()
    })
});

fn boards_of(genre: &str) -> Vec<(Puzzle, AnswerSet)> {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let board = || {
        let text = boards::random(genre, &mut random);
        let puzzle =
            Puzzle::parse(&text, GENRES, None).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let answers = brute_force(&puzzle);
        (puzzle, answers)
    };
    let few = std::iter::repeat_with(board).filter(|(_, answers)| answers.len() <= MOST_ANSWERS);
    let boards: Vec<_> = few.take(BOARDS_A_GENRE).collect();
    let kinds: BTreeSet<_> = boards.iter().map(|(_, answers)| answers.len().min(2)).collect();
    assert_eq!(kinds.len(), 3, "{genre} needs boards with no, one and several answers");
    boards
}

/// Gives `test` `count` of each genre's boards, chosen by the seed.
fn for_each_board(seed: u64, count: usize, mut test: impl FnMut(&Puzzle, &AnswerSet)) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    for boards in BOARDS.iter() {
        for (puzzle, answers) in boards.choose_multiple(&mut random, count) {
            println!("{}", puzzle.text());
            test(puzzle, answers);
        }
    }
}

#[test]
fn puzzles_and_answers_survive_their_text() {
    for_each_board(1, 60, |puzzle, answers| {
        let again = Puzzle::parse(&puzzle.text(), GENRES, None).unwrap();
        assert_eq!(again.text(), puzzle.text());
        for answer in answers {
            assert_eq!(again.rules.check(answer), []);
            let read = puzzle.read_answer(&puzzle.rules.write_answer(answer).join("\n")).unwrap();
            assert_eq!(read.into_iter().collect::<Option<Vec<_>>>().as_ref(), Some(answer));
        }
    });
}
