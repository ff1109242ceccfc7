use pencilsat::Solver;

use crate::puzzle;

#[track_caller]
fn assert_picture(text: &str, expected: &[&str]) {
    let solution = Solver::new().solve(&puzzle(text)).unwrap();
    let picture = solution.answer().unwrap().picture();
    assert_eq!(picture.lines().collect::<Vec<_>>(), expected, "\n{picture}");
}

#[rustfmt::skip]
#[test]
fn loops_walls_and_cages_are_drawn() {
    assert_picture("masyu/b . ./. . w/. w .", &[
        "┌───────────┐",
        "│ ●━━━━━━━┓ │",
        "│ ┃       ┃ │",
        "│ ┃   ·   ○ │",
        "│ ┃       ┃ │",
        "│ ┗━━━○━━━┛ │",
        "└───────────┘",
    ]);
    assert_picture("knossos/8 ./. 4", &[
        "┏━━━━━━━┓",
        "┃ 8     ┃",
        "┃   ┏━━━┫",
        "┃   ┃ 4 ┃",
        "┗━━━┻━━━┛",
    ]);
    assert_picture("killer-sudoku/3 1/. .//a b/a .", &[
        "┏━━━┯━━━┓",
        "┃3  │1  ┃",
        "┃ 2 │ 1 ┃",
        "┣╍╍╍┿━━━┫",
        "┃   │   ┃",
        "┃ 1 │ 2 ┃",
        "┗━━━┷━━━┛",
    ]);
}

#[rustfmt::skip]
#[test]
fn rows_of_different_lengths_are_centred() {
    assert_picture("pair-sums/./1 .", &[
        "  ┌───┐",
        "  │ 3 │",
        "┌─┴─┬─┴─┐",
        "│ 1 │ 2 │",
        "└───┴───┘",
    ]);
    assert_picture("hourglass 12/1 2/3/4 7", &[
        "  1  (2)",
        "     ╱",
        "   (3)",
        "     ╲",
        "  4  (7)",
    ]);
}

#[rustfmt::skip]
#[test]
fn digits_stand_below_their_letters() {
    assert_picture("cryptarithm/A = 7", &[
        "┏━━━━━━━┓",
        "┃     A ┃",
        "┃     7 ┃",
        "┣━━━━━━━┫",
        "┃       ┃",
        "┃ =   7 ┃",
        "┗━━━━━━━┛",
    ]);
}
