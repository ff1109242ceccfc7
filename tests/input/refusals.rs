//! What must not be read, because the result could be a different puzzle than was meant.

use crate::*;

#[test]
fn a_row_with_a_slip_is_never_taken_for_a_title() {
    let cases = [
        (
            ". two . .\n. . . .\n3 . . 1",
            "line 1, column 3: expected `.`, a number or `?`, but found `two`",
        ),
        (
            ". 2 . .\n. . . .\n3 . . one",
            "line 3, column 7: expected `.`, a number or `?`, but found `one`",
        ),
        (
            "# 2 . .\n. . . .\n3 . . 1",
            "line 1, column 1: expected `.`, a number or `?`, but found `#`",
        ),
        (".ab.\n....\n3..1", "line 1, column 2: expected `.`, a number or `?`, but found `a`"),
        ("(3),,\n,,\n,,\n1,,1", "line 1, column 1"),
        (
            "#N/A,,,\n,,,\n3,,,1",
            "line 1, column 1: expected `.`, a number or `?`, but found `#N/A`",
        ),
        ("two . . five\n. . . .\n3 . . 1", "line 1, column 1: `two` is no cell"),
        (".abc\n....\n3..1", "line 1, column 2: `a` is no cell"),
        (",,tow,\n,,,\n3,,,1", "line 1, column 3: `tow` is no cell"),
        ("three,,,\n,,,\n3,,,1", "line 1, column 1: `three` is no cell"),
        ("3,,,1\n,,,\n,,,2 or 3", "line 3, column 4: `2 or 3` is no cell"),
        ("Row 1: 0 2 0\n0 0 0\n3 0 1", "line 1"),
        (". 2 .\n. . . .\n3 . . 1", "this row has"),
        (". 12 .\n. . . .\n3 . . 1", "this row has"),
        (".12..\n....\n3..1", "this row has"),
        ("0200\n000\n3001", "this row has"),
        (". 2 . .\nand so on\n3 . . 1", "line 2, column 1: text stands between the rows"),
        (". 2 . .\n. 0 . .\n3 . . 1", "line 2, column 3: a clue cannot be 0"),
    ];
    assert_refused(&reader("nurikabe"), &cases);
}

#[test]
fn an_ambiguous_text_names_the_option_that_settles_it() {
    let cases = [
        (
            "5 4\n. 2 . .\n. . . .\n3 . . 1",
            "given as 5x4, but the grid is 3x4: mend the file, or give the size 3x4",
        ),
        ("rows 4\ncols 3\n. 2 . .\n. . . .\n3 . . 1", "given as 4x3"),
        ("2 3\n. 2 . .\n. . . .\n3 . . 1", "given as 2x3"),
        ("2 2\n1 .\n. .", "give the size 2x2 or 3x2"),
        (". 2 .\n1 . .\n\n. . 1\n2 . .", "line 4, column 1: a blank line or a rule ended"),
        (". 2 .\n1 . .\n\n. . 1", "give the size 3x3 if they are one grid"),
        (". 2 .\n1 . .\n-----\n. . 1\n2 . .", "a blank line or a rule ended the grid"),
        (". 2 .\n1 . .\n# the next\n. . 1\n2 . .", "a comment ended the grid"),
        (". 2 .     1 . .\n1 . .     . . 2", "two grids side by side"),
        ("0,2,,1,0\n1,0,,0,2", "a blank row or column may part two grids"),
        (",2\n,,,\n3,,,1", "give the size 3x4"),
        (" 2\n\n3  1", "give the size 3x4"),
        ("0,1,2\n3,,\n,,\n1,,1", "the numbers of the columns: give the size"),
        ("  2    \n       \n3     1", "how wide a cell is"),
    ];
    assert_refused(&reader("nurikabe"), &cases);
    assert_refused(
        &reader(""),
        &[
            (". 2\n. .", "or give the genre"),
            ("Toroidal Sudoku\n1 .\n. .", "the variant `Toroidal`"),
        ],
    );
    assert_refused(
        &reader("nurikabe").size(2, 2),
        &[("1 . .", "the grid is 1x3, but the size is given as 2x2")],
    );
}

#[test]
fn a_refusal_names_the_true_cause() {
    let cases = [
        ("1 .\n. .", "the text does not say which genre it is"),
        ("nuricabe\n1 .\n. .", "`nuricabe` is not a genre"),
        ("AB / C = D", "division is not implemented"),
        ("masyu\n0-1\n---", "either kind"),
        ("masyu\nw*b\n**.", "`*` may be a clue or an empty cell"),
        ("sudoku\n1234 2 3 4\n. . . .\n. . . .\n. . . .", "pencil marks"),
        ("sudoku\n1..h\n....\n....\n....", "`h` would be the number 17"),
        ("killer\n2 1\n3;0,0;0,1", "a list of cages"),
        ("heyawake\n+---+\n|1..|\n+--+.|\n|..|.|", "regions that are drawn"),
        ("heyawake\n1 .\n\n\u{fffd} \u{fffd}", "save the file as UTF-8"),
        ("nurikabe\n1\u{fffd}.\u{fffd}.", "save the file as UTF-8"),
        ("sudoku\n2x2k:p,l____________,10c10c10c10c", "this is a killer-sudoku"),
    ];
    assert_refused(&reader(""), &cases);
}

#[test]
fn boxes_that_are_drawn_must_be_the_usual_ones() {
    let board = |row: &str, rule: &str, tall: usize| {
        format!("sudoku\n{}", vec![format!("{row}\n").repeat(tall); 6 / tall].join(rule))
    };
    let empty = board(". . . . . .", "", 6);
    let usual = [board(". . . | . . .", "------+------\n", 2), board("... ...", "\n", 2)];
    assert_read(&reader(""), &empty, &usual.each_ref().map(String::as_str));
    let tall = [
        board(". . | . . | . .", "----+-----+----\n", 3),
        board(". . ! . . ! . .", "", 6),
        board(".. .. ..", "", 6),
        board(". .  . .  . .", "", 6),
        board(". . . . . .", "\n", 3),
        board("|.|.||.|.||.|.|", "", 6),
    ];
    for text in &tall[..5] {
        assert_refused(&reader(""), &[(text, "boxes that are 3 tall and 2 wide")]);
    }
    assert!(tall[5].parse::<Puzzle>().is_err());
    let cases = [
        ("sudoku\n1 . | . .\n. | . . .\n. . | . .\n. . | . .", "jigsaw regions"),
        ("sudoku\n1...\n....\n....\n....\n\nAAAB\nACBB\nCCDB\nCDDD", "jigsaw regions"),
        ("sudoku\n1...\n....\n....\n....\n\n1112\n1322\n3342\n3444", "jigsaw regions"),
        ("sudoku\n1 . . .\n. . . .\n. . . .\n. . . .\nRegions\n1", "`jigsaw-sudoku`"),
    ];
    assert_refused(&reader(""), &cases);
}

#[test]
fn other_formats_are_refused() {
    let cases = [
        ("1,3,1\n2,5,4\n4,0,2", "a list of coordinates"),
        ("5 5\n1 3 1\n2 5 4\n4 1 2", "a list of coordinates"),
        ("5 5\nisland at 1 3 1\nisland at 2 5 4", "another format"),
        (". . . . .\n. . . . .\nclue 1 3 1\nclue 2 1 4", "another format"),
        ("<board>\n<cell x=\"1\" y=\"0\"/>\n</board>", "another format"),
        ("{\"rows\": 2, \"tiles\": []}", "has no \"puzzle\" text"),
        ("[problem]\n1 -\n[areas]\na b", "has no regions"),
        ("1 .\nSolution\n. #\nPuzzle 2\n. 1", "line 4, column 1: a second puzzle"),
    ];
    assert_refused(&reader("nurikabe"), &cases);
    let cases = [
        ("0 0 0\n0 1 1\n0 1 1", "no cell has sums"),
        ("0 4/0 3/0\n0/3 0 0\n0/4 0 0", "`0` stands for both white and black"),
        ("x 4 3\\\n\\3 _ _\n\\4 _ _", "a sum or a given digit"),
        ("x 4\\ 3\\\n\\3 _ _\n\\4 _ q", "`q` is not a Kakuro cell"),
        ("4 4\nx 4\\ 3\\\n\\3 _ _\n\\4 _ _", "given as 4x4"),
    ];
    assert_refused(&reader("kakuro"), &cases);
    let cases = [
        ("0 0 2\n0 0 0\n\na a b\nc c b", "0 is a clue in this genre"),
        ("1 1 2\n3 3 2\n\n0 . 2\n. . .", "the clues must come first"),
        ("heyawake\n1 1 2\n3 3 2\n\n0 . 2\n. . .", "the clues must come first"),
        ("0 . 2\n. . .\n. 1 .\n. . .", "the grid of region labels"),
        ("0,,2\n,,\n\na,a,b\nc,,b", "line 5, column 3: this cell needs the label"),
    ];
    assert_refused(&reader("heyawake"), &cases);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let board = |rows: usize, row: String| format!("nurikabe\n{}", (row + "\n").repeat(rows));
    assert!(board(2, ". ".repeat(600)).parse::<Puzzle>().is_ok());
    assert!(board(600, ",".into()).parse::<Puzzle>().is_ok());
    let texts = [
        board(2, ". ".repeat(601)),
        board(601, ",".into()),
        board(2, ".".repeat(5000)),
        "https://puzz.link/p?nurikabe/601/1/z".into(),
        "https://puzz.link/p?kakuro/601/1/z".into(),
        "https://puzz.link/p?mashu/99999999999999999999999/1/0".into(),
        "pzprv3\nhitori\n70000\n70000\n1".into(),
    ];
    assert_refused(
        &reader(""),
        &texts.each_ref().map(|text| (&**text, "the limit is 600 cells a side")),
    );
    let cases = [
        (&*"1\n".repeat(10_001), "10000 lines"),
        (&*",".repeat(3 << 20), "the limit of 2 MiB"),
        (&*" ".repeat(17 << 20), "the limit of 16 MiB"),
    ];
    assert_refused(&reader(""), &cases);
}
