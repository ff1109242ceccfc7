use pencilsat::{ErrorKind, Puzzle};

use crate::{lines, puzzle};

#[test]
fn bad_puzzles_are_refused_with_their_place_and_cause() {
    for (text, expected) in [
        ("choco-banana/. 0", "line 2, column 3: a clue cannot be 0"),
        ("choco-banana/1 +2", "line 2, column 3: expected `.`, a number or `?`, but found `+2`"),
        ("knossos/4294967296", "line 2, column 1: the number `4294967296` is too large"),
        ("hitori/4 5/3", "line 3, column 1: this row has 1 cell"),
        ("hitori 2x2/1 2", "line 1, column 8: the size is given as 2x2"),
        (
            "heyawake/1 .",
            "line 2, column 4: expected a blank line and then the grid of region labels",
        ),
        (
            "heyawake/1 .//a",
            "line 4, column 1: the grid of region labels is 1x1, but the puzzle is 1x2",
        ),
        ("masyu/w x", "line 2, column 3: expected `.`, `w`"),
        ("sudoku/1 2", "line 2, column 1: the grid is 1x2, but it must be square"),
        ("sudoku/1 ./. 3", "line 3, column 3: expected `.` or a number from 1 to 2, but found `3`"),
        ("killer-sudoku/. 3/. .//a ./a .", "line 2, column 3: the sum 3 is in no cage"),
        ("magic-square/. 5/. .", "line 2, column 3: expected `.` or a number from 1 to 4"),
        ("pair-sums/. .", "line 2, column 1: expected two rows"),
        ("pair-sums/. ./. .", "line 3, column 1: the lower row needs 3 cells"),
        ("pair-sums/./. ./. . .", "line 4, column 1: expected two rows"),
        ("hourglass/1 2/3/4 5", "line 2, column 1: expected the target first"),
        ("hourglass -3/1", "line 1, column 11: expected a number as the target"),
        ("hourglass 3 4/1", "line 1, column 11: expected a number as the target, but found `3 4`"),
        ("hourglass 3/1 2/3 4", "line 3, column 3: this row's length is 2, not 1"),
        ("hourglass 3/1 2 3/4 5", "line 3, column 1: the rows end before"),
        (
            "hourglass 3/18446744073709551616",
            "line 2, column 1: the number `18446744073709551616` is too",
        ),
        ("nonogram/1/1", "expected the rows' clues, a blank line"),
        ("nonogram/1 0//1", "line 2, column 3: a block cannot have length 0"),
        ("minesweeper/9 .", "line 2, column 1: expected `.`, a number from 0 to 8"),
        ("tents/+ 1:1/1 .", "a row or a column has only one count"),
        ("slitherlink/5 .", "line 2, column 1: expected `.`, a number from 0 to 4"),
        ("akari/. ?", "line 2, column 3: expected `.`, a number from 0 to 4 or `#`"),
        ("cryptarithm", "expected a row, but the text ends"),
        ("cryptarithm/A&B=C", "line 2, column 2: expected a letter, a digit"),
        ("cryptarithm/A + B", "line 2, column 5: the equation has no `=`"),
        ("cryptarithm/A = B = C", "line 2, column 7: the equation has a second `=`"),
        (
            "cryptarithm/A B = C",
            "line 2, column 3: expected `+`, `-`, `*` or `=` between two words",
        ),
        ("cryptarithm/A +- B = C", "line 2, column 4: expected a word before `-`"),
        ("cryptarithm/= C", "line 2, column 1: expected a word before `=`"),
        ("cryptarithm/A = C +", "line 2, column 7: the equation ends with a sign"),
        ("cryptarithm/A + 07 = C", "line 2, column 5: a number cannot start with 0"),
    ] {
        let error = lines(text).parse::<Puzzle>().expect_err(text);
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(expected), "{text}: {error}");
    }
}

#[test]
fn boards_beyond_the_limits_are_refused() {
    let row = |cells: usize| ". ".repeat(cells) + "\n";
    for (text, expected) in [
        (format!("sudoku\n{}", row(65).repeat(65)), "64x64 is the largest"),
        (format!("magic-square\n{}", row(33).repeat(33)), "32x32 is the largest"),
        (format!("pair-sums\n{}{}", row(512), row(513)), "at most 512 cells"),
        (format!("hourglass 1\n{}", "0 ".repeat(1025)), "at most 1024 numbers"),
        (format!("cryptarithm\n{}={}A", "A".repeat(2000), "A+".repeat(600)), "too large"),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn puzzles_are_written_in_one_form() {
    for (text, expected) in [
        ("cryptarithm/-ab+c/=-d-é", "cryptarithm/- AB + C = - D - É/"),
        ("heyawake/. 0 .//7 . 7", "heyawake/. 0 .//a b a/"),
        ("heyawake/. 0 .//7 0 7", "heyawake/. 0 .//1 2 1/"),
        ("killer-sudoku/. 3/. .//X X/. Y", "killer-sudoku/. 3/. .//a a/. b/"),
        ("MASYU/W . B", "masyu/w . b/"),
        ("hourglass/16/2 6/ 8/2 4", "hourglass 16/2 6/8/2 4/"),
    ] {
        assert_eq!(puzzle(text).to_string(), lines(expected));
    }
    let headless = pencilsat::Reader::new().genre("hourglass").unwrap().parse("5\n5").unwrap();
    assert_eq!(headless.to_string(), "hourglass 5\n5\n");
}

#[test]
fn answers_that_do_not_fit_the_board_are_refused() {
    for (text, answer, expected) in [
        ("masyu/. ./. .", "es sw/ne up", "line 2, column 4: expected `.` or ways"),
        ("knossos/4 4", "1 %", "line 1, column 3: expected a room's number"),
        ("knossos/4 4", "1/2", "the answer is 2x1, but the puzzle is 1x2"),
        ("pair-sums/./. .", "3 4/1 2 5", "the answer has 5 cells, but the puzzle has 3"),
        ("hourglass 1/1 0/0", "1", "a position for each of the 2 rows, but found 1"),
        ("hourglass 1/1 0/0", "1 2", "line 1, column 3: expected a number from 1 to 1 at row2"),
        ("cryptarithm/A + B = C", "1 + 2 = 33", "line 1, column 9: from here"),
        ("cryptarithm/A + B = C", "1 - 2 = 3", "line 1, column 5: from here"),
        ("cryptarithm/A + B = C", "1 + 2 = 3 + 0", "line 1, column 13: from here"),
    ] {
        let error = puzzle(text).check(&lines(answer)).expect_err(answer).to_string();
        assert!(error.contains(expected), "{answer}: {error}");
    }
}
