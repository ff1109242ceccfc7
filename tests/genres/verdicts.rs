//! Counts that are known by other means, on boards too large or too odd for the conformance suite.

use std::fs;

use pencilsat::{Puzzle, Solver, Status};
use serde_json::Value;

use crate::{board, puzzle};

#[track_caller]
fn count(puzzle: &Puzzle) -> u64 {
    let count = Solver::new().presolve(false).count(puzzle, 1000).unwrap();
    assert!(count.is_exact(), "{puzzle}");
    count.found()
}

#[test]
fn the_corner_cases_have_their_counts_and_answers() {
    for line in include_str!("../fixtures/corners-other.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let puzzle: Puzzle = case["puzzle"].as_str().unwrap().parse().unwrap();
        assert_eq!(count(&puzzle), case["count"], "{}", case["id"]);
        let solution = Solver::new().solve(&puzzle).unwrap();
        assert_eq!(solution.status().to_string(), case["status"], "{}", case["id"]);
        if let Some(answer) = case.get("answer") {
            assert_eq!(&Value::from(solution.answer().unwrap().rows()), answer);
        }
    }
}

#[test]
fn pairings_loops_blocks_and_totals_are_counted_by_their_answers() {
    for (text, answers) in [
        // The four corners pair off in two ways, and are one answer.
        ("tents/+ 2 0 2/2 . T ./0 T . T/2 . T .", 1),
        ("tents/+ 1 0 1 0 0/2 . T . . T", 0),
        // The cycles of a grid of 3 by 5 points.
        ("slitherlink/. . . ./. . . .", 108),
        ("slitherlink/0 0 0", 0),
        ("slitherlink/. 4/4 .", 0),
        ("nonogram/1/1/1/1/1//1/1/1/1/1", 120),
        ("nonogram/2 1//?/?/?/?/?/?/?", 10),
        ("nonogram/4000000000//1", 0),
        ("minesweeper 2/. . . . . .", 15),
        ("minesweeper 7/. . . . . .", 0),
        ("akari/. . . ./. . . ./. . . .", 24),
    ] {
        assert_eq!(count(&puzzle(text)), answers, "{text}");
        assert_eq!(Solver::new().count(&puzzle(text), 1000).unwrap().found(), answers, "{text}");
    }
}

#[test]
fn each_genre_has_an_example_with_one_answer() {
    for genre in Puzzle::genres() {
        let path = format!("{}/examples/puzzles/{genre}.txt", env!("CARGO_MANIFEST_DIR"));
        let puzzle: Puzzle = fs::read_to_string(&path).expect(&path).parse().unwrap();
        assert_eq!((puzzle.genre(), count(&puzzle)), (genre, 1));
    }
}

#[test]
fn large_areas_are_connected_and_counted() {
    // Any one other cell is shaded.
    assert_eq!(count(&puzzle(&board("choco-banana", 8, &[(0, 0, "63")]))), 63);
    assert_eq!(count(&puzzle(&board("choco-banana", 8, &[(0, 0, "64")]))), 1);
    // The domino lies along either edge. In the middle, the other room would surround it.
    assert_eq!(count(&puzzle(&board("knossos", 7, &[(0, 0, "6"), (6, 6, "?")]))), 2);
    assert_eq!(count(&puzzle(&board("knossos", 7, &[(3, 3, "6"), (6, 6, "?")]))), 0);
}

#[test]
fn cages_hold_numbers_above_nine() {
    for (sum, status) in [("23", Status::Multiple), ("24", Status::Unsat)] {
        let cages = board("", 12, &[(0, 0, "a"), (5, 7, "a")]);
        let text = board("killer-sudoku", 12, &[(0, 0, sum)]) + "/" + &cages;
        assert_eq!(Solver::new().solve(&puzzle(&text)).unwrap().status(), status);
    }
}

#[test]
fn numbers_of_any_size_are_exact() {
    let (half, long) = (1u128 << 63, "AB".repeat(30));
    for (text, answers) in [
        (format!("hourglass {}/{half} 1/{half}/0 {half}", 3 * half), 1),
        (format!("hourglass {half}/{half} {half}/{half}/{half} {half}"), 0),
        (format!("hourglass {}/1", u128::MAX), 0),
        (format!("cryptarithm/{long} + {long} = {}", "24".repeat(30)), 1),
        (format!("cryptarithm/{}B = 2997", "A + ".repeat(333)), 1),
    ] {
        assert_eq!(count(&puzzle(&text)), answers, "{text}");
    }
}

#[test]
fn impossible_clues_are_unsat_and_still_compile() {
    for text in [
        "choco-banana/4294967295 ./. .",
        "knossos/4294967294 ./. .",
        "knossos/2 ./. .",
        "knossos/. ./. .",
        "heyawake/4294967295 .//a a",
        "heyawake/0 1//a a",
        "killer-sudoku/4294967295 ./. .//a a/b b",
        "killer-sudoku/. ./. .//a a/a b",
        "masyu/.",
        "sudoku/1 1/. .",
        "cryptarithm/ABCDEF + GHIJK = ABCDEF",
        "cryptarithm/1 + 1 = 3",
    ] {
        let puzzle = puzzle(text);
        assert_eq!(count(&puzzle), 0, "{text}");
        let mut file = Vec::new();
        Solver::new().encode(&puzzle).unwrap().write(&mut file).unwrap();
        assert!(String::from_utf8(file).unwrap().contains("\np cnf "));
    }
}
