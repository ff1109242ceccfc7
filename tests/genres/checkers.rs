use itertools::Itertools;

use crate::{lines, puzzle};

/// Each broken rule with its cells, as in `wrong-sum 11 12`.
fn broken(text: &str, answer: &str) -> String {
    let broken = puzzle(text).check(&lines(answer)).unwrap();
    let cells = |cells: Vec<(usize, usize)>| cells.iter().map(|(r, c)| format!(" {r}{c}")).join("");
    broken.iter().map(|broken| broken.rule().to_owned() + &cells(broken.cells())).join(", ")
}

#[track_caller]
fn assert_broken(cases: &[(&str, &str, &str)]) {
    for (text, answer, expected) in cases {
        assert_eq!(broken(text, answer), *expected, "{text} with {answer}");
    }
}

#[test]
fn shading_rules_are_named() {
    assert_broken(&[
        ("choco-banana/3 ./. 1", ". ./. #", ""),
        ("choco-banana/. ./. .", "# #/# .", "shaded-shape 11 12 21, unshaded-shape 22"),
        ("choco-banana/3 ./. 2", ". ./. #", "wrong-size 22"),
        ("hitori/1 1/? ?", "# ./. .", ""),
        ("hitori/1 1/1 2", ". ./. .", "repeated-number 11 12, repeated-number 11 21"),
        ("hitori/1 2/3 4", "# #/. .", "shaded-neighbours 11 12"),
        ("hitori/1 2 3 4", ". # . .", "split-unshaded 11"),
        ("heyawake/. . .//a b a", ". . .", "long-run 11 12 13"),
        ("heyawake/. 0 .//a a b", "# . .", "wrong-count 11 12"),
        ("heyawake/. 1 .//a a b", "# . ?", "unfilled 13"),
    ]);
}

#[test]
fn rules_of_loops_and_walls_are_named() {
    let ring = "es ew sw/ns . ns/ne ew nw";
    assert_broken(&[
        ("masyu/b w ./. . ./. . .", ring, ""),
        ("masyu/w b ./. w ./. . .", ring, "white-pearl 11, black-pearl 12, missed-pearl 22"),
        ("masyu/b ./. .", "es sw/ne nw", "black-pearl 11"),
        ("masyu/. . w . ./. . . . .", "es ew ew ew sw/ne ew ew ew nw", "white-pearl 13"),
        ("masyu/. . . ./. . . .", "es sw es sw/ne nw ne nw", "several-loops 13 14 23 24"),
        ("masyu/. . ./. . .", "es esw sw/ne new nw", "branch 12, branch 22"),
        ("masyu/. .", ". .", "no-loop"),
        ("masyu/. ./. .", "es sw/ne ?", "unfilled 12 21 22"),
        ("masyu/. .", "e w", "loose-end 11, loose-end 12"),
        ("masyu/. ./. .", "es sw/ne .", "loose-end 12 22"),
        ("masyu/. ./. .", "nw sw/ne nw", "loose-end 11"),
        ("knossos/6 . ?", "7 7 2", ""),
        ("knossos/6 . ?", "1 1 1", "several-clues 11 12 13"),
        ("knossos/6 . ?", "1 2 3", "wrong-perimeter 11, no-clue 12"),
        ("knossos/4 4 4", "1 2 1", "split-room 11 13"),
        ("knossos/? . ./. 4 ./. . 4", "1 1 1/1 2 1/1 1 3", ""),
        ("knossos/? . ./. 4 ./. . .", "1 1 1/1 2 1/1 1 1", "nested-room 11 12 13 21 23 31 32 33"),
    ]);
}

#[test]
fn rules_of_numbers_are_named() {
    let empty = "sudoku/. . . ./. . . ./. . . ./. . . .";
    let latin = "1 2 3 4/2 3 4 1/3 4 1 2/4 1 2 3";
    assert!(broken(empty, latin).starts_with("repeated-number 12 21, repeated-number 14 23"));
    assert_broken(&[
        ("sudoku/2 ./. .", "1 2/2 1", "given-number 11"),
        ("sudoku/. ./. .", "1 2/1 2", "repeated-number 11 21, repeated-number 12 22"),
        ("sudoku/. ./. .", "1 1/2 2", "repeated-number 11 12, repeated-number 21 22"),
        ("killer-sudoku/. 4/. .//a a/. .", "1 2/2 1", "wrong-sum 11 12"),
        ("killer-sudoku/. ./. .//a ./. a", "1 2/2 1", "repeated-number 11 22"),
        ("magic-square/. . ./. . ./. . .", "2 7 6/9 5 1/4 3 8", ""),
        (
            "magic-square/. . ./. . ./. . .",
            "9 5 1/2 7 6/4 3 8",
            "wrong-sum 11 22 33, wrong-sum 13 22 31",
        ),
        (
            "magic-square/. . ./. . ./. . .",
            "5 5 5/5 5 5/5 5 5",
            "repeated-number 11 12 13 21 22 23 31 32 33",
        ),
        ("pair-sums/./2 .", "3/1 2", "given-number 21"),
        ("pair-sums/./. .", "2/1 1", "repeated-number 21 22"),
        ("pair-sums/./. .", "1/2 3", "wrong-sum 11 21 22"),
        ("hourglass 3/1 1 1/1 1/1", "1 2 1", "broken-path 11 22"),
        ("hourglass 3/1 2/1", "1 1", "wrong-sum 11 21"),
        ("cryptarithm/AB - A = 9", "10 - 1 = 9", ""),
        ("cryptarithm/A + B = C", "1 + 1 = 2", "repeated-digit 12 22"),
        ("cryptarithm/A + B = C", "1 + 2 = 4", "wrong-sum 12 22 32"),
        ("cryptarithm/AB = B", "01 = 1", "leading-zero 12"),
        ("cryptarithm/A + A = C", "1 + 2 = 3", "two-digits 12 22"),
        ("cryptarithm/A + 1 = C", "1 + 2 = 3", "given-digit 22"),
        ("cryptarithm/A + B = C", "1 + ? = C", "unfilled 22 32"),
        ("cryptarithm/A + A = C", "1 + A = 2", "unfilled 12 22"),
    ]);
}

#[test]
fn a_long_word_is_added_up_exactly() {
    let nines = "9".repeat(2500);
    let long = puzzle(&format!("cryptarithm/{nines} + A = 1{}", "0".repeat(2500)));
    let answer = |digit| format!("{nines} + {digit} = 1{}", "0".repeat(2500));
    assert_eq!([1, 2].map(|digit| long.check(&answer(digit)).unwrap().len()), [0, 1]);
}

#[test]
fn rules_of_marks_blocks_and_fences_are_named() {
    assert_broken(&[
        ("nonogram/1 1//1/0/1", "# . #", ""),
        ("nonogram/1 1//?/?/?", "# # .", "wrong-blocks 11 12 13"),
        ("minesweeper 1/1 . .", ". . *", "wrong-count 11 12"),
        ("minesweeper 1/1 . .", "1 * *", "wrong-total"),
        ("minesweeper/? .", "* .", "marked-clue 11"),
        ("tents/+ . . . . ./. . T . T .", "* . * . .", ""),
        ("tents/+ . . . . ./. . T . . T", "* . * . .", "unpaired-tree 15, unpaired-tent 13"),
        ("tents/+ . ./. T ./. . T", ". */* .", "touching-tents 12 21"),
        ("tents/+ . 0/. T .", "T *", "wrong-count 12"),
        ("akari/. . # .", "* * . .", "bulbs-in-sight 11 12, unlit-cell 14"),
        ("akari/. 1 .", "o 1 o", "wrong-count 11 12 13"),
        ("slitherlink/3 3", "es ew sw/ne ew nw", ""),
        ("slitherlink/3 3", "14 11", ""),
        ("slitherlink/3 .", "es sw ./ne nw .", "wrong-count 11"),
        ("slitherlink/0", ". ./. .", "no-loop"),
        ("slitherlink/4 ./. 4", "es sw ./ne nesw sw/. ne nw", "branch 11 12 21 22"),
    ]);
}
