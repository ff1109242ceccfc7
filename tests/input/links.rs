//! puzz.link's URLs and saved files. pzprjs writes these very URLs for these boards.

use crate::*;

const PAIRS: [(&str, &str); 9] = [
    ("nurikabe/3/2/g-10.h1", "nurikabe\n. 16 ?\n. . 1\n"),
    ("nurikabe/6/1/+100=000@000*0000$00000./", "nurikabe\n256 4096 8192 12240 77776 ?\n"),
    ("cbanana/11/2/zg3", "choco-banana\n. . . . . . . . . . .\n. . . . . . . . . . 3\n"),
    ("kakuro/3/2/l9-m4b3B", "kakuro\n\\ 4\\ 11\\ \\\n\\3 . . 9\\\n\\21 . . .\n"),
    ("hitori/3/2/1az-10@./", "hitori\n1 10 35\n36 ? .\n"),
    ("heyawake/3/2/io02g", "heyawake\n0 2 .\n. . .\n\n1 2 2\n3 3 2\n"),
    ("heyawake/2/2/gg1g", "heyawake\n1 .\n. .\n\n1 2\n2 2\n"),
    ("mashu/2/2/b9", "masyu\nw .\nb w\n"),
    ("sudoku/4/4/1h4h1h2h4h1", "sudoku\n1 . . 4\n. . 1 .\n. 2 . .\n4 . . 1\n"),
];

#[test]
fn urls_are_read_and_written() {
    for (path, text) in PAIRS {
        let url = format!("https://puzz.link/p?{path}");
        assert_read(&reader(""), text, &[&url]);
        assert_eq!(text.parse::<Puzzle>().unwrap().url().unwrap(), url);
    }
}

#[test]
fn a_url_may_come_from_any_host_in_any_wrapping() {
    let texts = [
        "http://pzv.jp/p.html?mashu/2/2/b9",
        "https://example.org/play/?masyu_edit/2/2/b9/",
        "puzz.link/p?type=player&pearl/2/2/b9&fbclid=x#top",
        "https://puzz.link/p?mashu%2F2%2F2%2Fb9",
        "mashu/2/2/b9",
        "https://puzz.link/p?mashu/2/2/b9%22",
        "https://puzz.link/p?mashu/2/2/b9%29.",
        "# Monday\n[a small one](https://puzz.link/p?mashu/2/2/b9)\r\n",
        "https://puzz.link/p?pzprv3/mashu/2/2/1%20.%20/2%201%20/0%20/0%20/0%200%20/",
        "From https://puzz.link/p?mashu/1/1/0\nmasyu\nw .\nb w",
    ];
    assert_read(&reader(""), "masyu\nw .\nb w\n", &texts);
}

#[test]
fn a_bad_url_is_refused_at_its_fault() {
    let cases = [
        ("https://puzz.link/p?nurikabe/3/2/g-1", "column 37: the URL is cut short"),
        ("https://puzz.link/p?nurikabe/3/2", "cut short"),
        ("https://puzz.link/p?nurikabe/3", "the number of rows is missing"),
        ("https://puzz.link/p?kakuro/3/2/l9-m4b3", "cut short"),
        ("https://puzz.link/p?nurikabe/3/2/l1", "column 35: the URL goes on"),
        ("https://puzz.link/p?nurikabe/3/2/1z", "run past the end"),
        ("https://puzz.link/p?nurikabe/3/2/1Xj", "column 35: `X` means nothing"),
        ("https://puzz.link/p?nurikabe/0/2/", "expected the number of columns"),
        ("https://puzz.link/p?mashu/z/2/2/b9", "the flag `z` asks for variant rules"),
        ("https://puzz.link/p?nurikabe/v:torus/1/1/1", "`v:torus` asks for variant rules"),
        ("https://puzz.link/p?wblink/1/1/g", "genre `wblink` is not read here"),
        ("https://puzz.link/p?sudoku/5/5/zk", "its boxes differ"),
        ("https://example.org/puzzles.html", "not a puzz.link URL"),
    ];
    assert_refused(&reader(""), &cases);
}

#[test]
fn what_a_url_cannot_hold_is_named() {
    for (text, words) in [
        ("knossos\n4", "puzz.link has no knossos"),
        ("kakuro\n\\ 1\\\n\\1 1", "a given digit, as at r2c2"),
        ("kakuro\n\\3 . .", "not framed"),
        ("kakuro\n\\ \\\n\\46 .", "the sum 46"),
        ("masyu\nw ?", "the clue `?` at r1c2"),
        ("hitori\n1296", "the clue `1296` at r1c1"),
        ("nurikabe\n1126352", "the clue `1126352` at r1c1"),
        ("heyawake\n. . .\n\na b a", "a room in several pieces"),
        ("heyawake\n1 1\n\na a", "a room with several numbers"),
    ] {
        let error = text.parse::<Puzzle>().unwrap().url().unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn saved_files_give_their_puzzle_and_not_the_work_on_it() {
    for (saved, text) in [
        ("pzprv3/nurikabe/2/3/# 16 - /+ . 1 /info:{/}", PAIRS[0].1),
        ("pzprv3/kakuro/2/3/0 4 11 7 /3 . . -1,9 /21 . . . /1 . . /.[1,2,,] . . /", PAIRS[3].1),
        ("pzprv3/hitori/2/3/1 10 35/36 - ./# . ./. . .", PAIRS[4].1),
        ("pzprv3/heyawake/2/3/3/0 1 1/2 2 1/0 2 ./. . ./. . ./. . .", PAIRS[5].1),
        ("pzprv3.1/heyawake/2/3/1 0/0 1/1 1 0/0 2 ./. . ./. . ./. . .", PAIRS[5].1),
        ("pzprv3/mashu/2/2/1 ./2 1/0/0/0 0", PAIRS[7].1),
        (
            "pzprv3/sudoku/4/1 . . 4/. . 1 ./. 2 . ./4 . . 1/. 3 . ./. . . ./. . . ./. . . .",
            PAIRS[8].1,
        ),
    ] {
        assert_read(&reader(""), text, &[saved, &saved.replace('/', "\r\n")]);
    }
    let cases = [
        ("pzprv3\nnurikabe\n2\n2\n1 .", "line 5, column 4: the file is cut short"),
        ("pzprv3\nnurikabe\n2\n2\n1 .\n.", "line 6, column 1: expected 2 cells"),
        ("pzprv3\nnurikabe\n1\n2\n1 .\n. 2", "line 6, column 1: expected 1 cells"),
        ("v:\npzprv3\nhitori\n1\n1\n1", "variant rules"),
    ];
    assert_refused(&reader(""), &cases);
}

#[test]
fn a_clue_that_is_not_told_keeps_the_meaning_that_it_has_there() {
    let texts = ["https://puzz.link/p?sudoku/2/2/1.h", "pzprv3/sudoku/2/1 -/. ."];
    assert_read(&reader(""), "sudoku\n1 .\n. .\n", &texts);
    assert_read(&reader(""), "masyu\n? . .\n. . ?\n", &["pzprv3/mashu/2/3/- . ./. . -"]);
    // Of the board's three loops, only the long one passes through both.
    let puzzle = "masyu\n? . .\n. . ?".parse().unwrap();
    let solution = pencilsat::Solver::new().solve(&puzzle).unwrap();
    assert_eq!(solution.status(), pencilsat::Status::Unique);
    assert_eq!(solution.answer().unwrap().rows(), ["es ew sw", "ne ew nw"]);
}

#[test]
fn a_url_has_the_parameter_that_the_boards_size_implies() {
    let puzzle: Puzzle =
        "easy-as-abc\n+ A . . +\n. . . . .\n. . . . .\n. . . . .\n+ . . . +".parse().unwrap();
    assert!(puzzle.url().unwrap().contains("easyasabc/3/3/2/"));
}
