//! The presolve on boards that are too large for brute force, against the SAT solver alone.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use pencilsat::{Solver, Status};
use pencilsat_cnf::Deadline;
use pencilsat_core::registry::find;
use pencilsat_engine::generate::{Request, generate, random};
use pencilsat_engine::{Answers, Settings};
use pencilsat_puzzle::{Puzzle, Shape, Value};
use rand::prelude::*;

use crate::{board, puzzle};

const MAX_ANSWERS: usize = 150;

fn answers(puzzle: &Puzzle, presolve: bool) -> Vec<Vec<Value>> {
    let settings =
        Settings { presolve, presolve_budget: Some(u64::MAX / 4), ..Settings::default() };
    let never = Deadline::never();
    Answers::new(puzzle, &settings, &never)
        .unwrap()
        .take(MAX_ANSWERS)
        .map(Result::unwrap)
        .sorted()
        .collect()
}

/// Clues are erased from generated puzzles until there are too many answers.
#[test]
fn each_search_lists_the_answers_of_the_formula() {
    let (mut compared, random) = (BTreeSet::new(), &mut random(17, 3));
    let sides = [
        ("masyu", 10),
        ("slitherlink", 8),
        ("heyawake", 9),
        ("hitori", 8),
        ("akari", 10),
        ("tents", 9),
        ("minesweeper", 9),
        ("sudoku", 9),
        ("killer-sudoku", 9),
        ("kakuro", 9),
    ];
    for ((name, side), _) in iproduct!(sides, 0..2) {
        let request =
            Request { size: Shape { rows: side, cols: side }, ..Request::new(find(name).unwrap()) };
        let made = generate(&request, random, &Deadline::never()).unwrap().puzzle;
        let (mut board, genre) = (made.board().clone(), made.genre);
        let mut clues = board.erasable_clues();
        clues.shuffle(random);
        for (at, _) in clues {
            board.set(at, genre.erased.unwrap());
            let loose = Puzzle::new(genre, board.clone());
            let found = answers(&loose, true);
            if found.len() == MAX_ANSWERS {
                break;
            }
            assert_eq!(found, answers(&loose, false), "{}", loose.text());
            compared.extend((found.len() > 1).then_some(name));
        }
    }
    assert_eq!(compared.len(), sides.len(), "{compared:?}");
}

/// It takes thousands of conflicts, so clauses are forgotten on the way. The number is from OEIS A140517.
#[test]
fn a_long_list_has_every_loop_once() {
    let count = Solver::new().count(&puzzle(&board("masyu", 5, &[])), 100_000).unwrap();
    assert_eq!((count.found(), count.is_exact()), (9_349, true));
}

#[test]
fn loose_boards_give_two_answers_without_a_formula() {
    let pearls = |step: usize| iproduct!((1..32).step_by(step), (1..32).step_by(step));
    for text in [
        board("magic-square", 7, &[(0, 0, "1")]),
        board("magic-square", 9, &[(2, 5, "80"), (4, 4, "3")]),
        board("masyu", 33, &pearls(4).map(|(row, col)| (row, col, "w")).collect_vec()),
        board(
            "masyu",
            33,
            &pearls(6).map(|(row, col)| (row, col, ["w", "b"][row % 4 / 2])).collect_vec(),
        ),
    ] {
        let solution = Solver::new().max_clauses(1).solve(&puzzle(&text)).unwrap();
        assert_eq!(solution.status(), Status::Multiple, "{text}");
    }
}

/// The sea has just the cells to go round the small island, and meets itself at one of four corners.
#[test]
fn a_scarce_sea_may_go_round_an_island() {
    for (side, clues) in [(5, [(0, 0, "17"), (2, 2, "1")]), (6, [(0, 0, "21"), (2, 2, "4")])] {
        let puzzle = puzzle(&board("nurikabe", side, &clues)).0;
        let eager = Settings { presolve: false, lazy: false, ..Settings::default() };
        let never = Deadline::never();
        let expected = Answers::new(&puzzle, &eager, &never).unwrap().map(Result::unwrap);
        let expected = expected.sorted().collect_vec();
        assert!(expected.len() >= 4);
        assert_eq!(answers(&puzzle, false), expected);
    }
}
