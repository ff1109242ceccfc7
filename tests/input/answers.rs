//! Answers have the same tolerance as puzzles.

use crate::*;

/// The rules that each answer breaks must be exactly `expected`.
#[track_caller]
fn assert_breaks(puzzle: &str, expected: &[&str], answers: &[&str]) {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    for answer in answers {
        let broken = puzzle.check(answer).unwrap_or_else(|error| panic!("{answer:?}: {error}"));
        assert_eq!(
            broken.iter().map(|broken| broken.rule()).collect::<Vec<_>>(),
            expected,
            "{answer:?}"
        );
    }
}

#[test]
fn shading_may_be_written_in_many_ways() {
    let puzzle = "nurikabe\n3 . .\n. . .\n1 . 1";
    let right = [
        "...\n###\n.#.",
        "3 3\n- - -\nx x x\n- x -",
        "My answer,,\n3,,\nX,X,X\n1,X,1\n",
        "nurikabe\r\n# mine\r\n3□□\r\n■■■\r\n１■１\r\n",
        "   \n###\n # ",
        "[problem]\n3 - -\n- - -\n1 - 1\n[solution]\n- - -\nx x x\n- x -\n[end]",
        "pzprv3\nnurikabe\n3\n3\n3 + .\n# # #\n1 # 1",
    ];
    assert_breaks(puzzle, &[], &right);
    assert_breaks(puzzle, &["unfilled"], &[".,.,\n#,#,#\n.,#,."]);
    assert_breaks("hitori\n1 1\n1 2", &[], &["# 1\n1 2", "pzprv3/hitori/2/2/1 1/1 2/# ./+ ."]);
    // Either digit could be the shaded one.
    let error = puzzle.parse::<Puzzle>().unwrap().check("0 0 0\n1 1 1\n0 1 0").unwrap_err();
    assert!(error.to_string().contains("expected `#` for shaded"), "{error}");
}

#[test]
fn numbers_lines_and_rooms_may_too() {
    let puzzle = "kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . .";
    let right = [
        "- - -\n- 1 2\n- 3 1",
        "\\ 4\\ 3\\\n\\3 1 2\n\\4 3 1",
        ",,\n,1,2\n,3,1",
        "XXX\nX12\nX31",
        "pzprv3/kakuro/2/2/0 4 3/3 . ./4 . ./1 2/3 1",
    ];
    assert_breaks(puzzle, &[], &right);
    assert_breaks(puzzle, &["unfilled"], &["0 0 0\n0 1 2\n0 3 0"]);
    assert_breaks(
        "sudoku\n1 .\n. .",
        &[],
        &["12\n21", "1221", "2 2\n1 2\n2 1", "pzprv3/sudoku/2/1 ./. ./. 2/2 1"],
    );
    assert_breaks(
        "masyu\n. . .\n. . .",
        &[],
        &["SE,SW,\nEN,NW,", "se sw -\nne nw -", "pzprv3/mashu/2/3/. . ./. . ./1 0/1 -1/1 1 0"],
    );
    assert_breaks("knossos\n6 . 4", &[], &["aab", "7;7;0"]);
    assert_breaks("hourglass 16\n2 6\n8\n2 4", &[], &["2,1,1", "Path:\n2\n1\n1"]);
    assert_breaks("cryptarithm\nTO + GO = OUT", &[], &["  21\n+ 81\n----\n 102"]);
}

#[test]
fn the_pieces_of_an_unfinished_room_must_be_able_to_meet() {
    assert_breaks("knossos\n. . 12 . .", &["unfilled"], &["1 ? ? ? 1"]);
    assert_breaks("knossos\n. . 12 . .", &["split-room"], &["1 ? 2 ? 1"]);
    for puzzle in ["knossos\n4 . . . 10", "knossos\n. ? . ? .", "knossos\n. . 8 . ."] {
        assert_breaks(puzzle, &["split-room"], &["1 ? ? ? 1"]);
    }
}
