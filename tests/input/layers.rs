//! The kinds of layer as people write them, and variants in a first line, a title or a link.

use pencilsat::{Puzzle, Reader};

use crate::{assert_read, assert_refused, reader};

const GRID: &str = "1 . . .\n. . . .\n. . . .\n. . . .\n";

#[test]
fn arrows_signs_and_lists_have_several_spellings() {
    let any = Reader::new();
    assert_read(
        &any,
        "yajilin\n2e . #\n. ?n 0w\n",
        &["Yajilin\n2→ - x\n- ?↑ ←0", "arrow ring\n2R,,#\n,?u,0<\n"],
    );
    assert_read(
        &any,
        "tapa\n1:3 . .\n. 1:?:2 7\n",
        &["tapa\n13 . .\n. 1?2 7", "tapa\n1,3 . .\n. 1,?,2 7", "Tapa\n1:3;;\n;1:?:2;7"],
    );
    assert_read(
        &any,
        "kenken\n2* 3+\n. .\n\na b\na b\n",
        &["KenKen\n2x +3\n- -\n\nA B\nA B", "calcudoku\n2× 3+\n. .\n\na b\na b"],
    );
    assert_refused(
        &any,
        &[
            ("yajilin\n2q .\n. .", "line 2, column 1"),
            ("yajilin\n2 .\n. .", "the 2 at r1c1 has no arrow"),
            ("tapa\n1:9 .\n. .", "line 2, column 1"),
            ("slant\n. 5\n. .", "the clue 5 at r1c2"),
            ("latin-square\n. . .\n. . .", "must be square"),
            ("jigsaw-sudoku\n. .\n. .\n\na a\na b", "the room at r1c1 has 3 cells"),
        ],
    );
}

#[test]
fn margins_on_four_sides_and_rooms_without_clues() {
    let any = Reader::new();
    assert_read(
        &any,
        "skyscrapers\n+ 1 . +\n. . . 2\n. . 2 .\n+ . 1 +\n",
        &[
            "skyscrapers\n1 .\n. . . 2\n. . 2 .\n. 1",
            "towers\n,1,,\n,,,2\n,,2,\n,,1,",
            "Skyscrapers\n2 2\n1 -\n- 1\n- -\n2 -\n- -\n- 2",
            "https://puzz.link/p?skyscrapers/2/2/1h1h2gi2",
        ],
    );
    assert_read(
        &any,
        "star-battle 2\n. . .\n. . .\n\na a b\nc c b\n",
        &["star-battle 2\na a b\nc c b", "Star Battle 2\nA,A,B\nC,C,B", "Star Battle 2\nAAB\nCCB"],
    );
}

#[test]
fn a_first_line_or_a_title_adds_variants() {
    let titled = |title: &str| format!("{title}\n{GRID}");
    let titles = [
        "sudoku + diagonal + anti-knight",
        "Sudoku+Antiknight+X",
        "Anti-Knight Sudoku X, no. 12",
        "sudoku\n# variant: diagonal and anti-knight",
    ];
    assert_read(
        &Reader::new(),
        &titled("sudoku + anti-knight + diagonal"),
        &titles.map(titled).each_ref().map(String::as_str),
    );
    assert_read(
        &reader("sudoku + diagonal"),
        &titled("sudoku + diagonal"),
        &[GRID, &titled("Diagonal Sudoku")],
    );
    assert_read(
        &reader("sudoku").plain_rules(true),
        &titled("sudoku"),
        &[&titled("Diagonal Sudoku")],
    );
    assert_read(&Reader::new(), &titled("sudoku"), &[&titled("Sudoku 4 x 4")]);
    assert_refused(
        &reader("sudoku"),
        &[
            (&titled("sudoku + diagnal"), "line 1, column 10: there is no variant `diagnal`"),
            (&titled("Thermo Sudoku"), "expected a line `thermometers`"),
            (&titled("Jigsaw Sudoku\nsudoku"), "the grid of region labels"),
            (&titled("Toroidal Diagonal Sudoku"), "the variant `Toroidal`"),
            ("nurikabe + diagonal\n1 .\n. .", "the variant diagonal does not go with nurikabe"),
        ],
    );
}

#[test]
fn a_variant_has_its_clues_in_a_section() {
    let text =
        |sections: &str| format!("sudoku + kropki + sandwich + thermometers\n{GRID}\n{sections}");
    let standard = text(
        "kropki\nr1c1|r1c2 w\n\nsandwich\ntop . 5 . .\nleft . . . .\n\nthermometers\nr2c1 r3c2\n",
    );
    assert_read(
        &Reader::new(),
        &standard,
        &[&text(
            "Thermometers:\nR2C1, R3C2\n[Sandwich]\ntop - 5 - -\nKropki\n# one dot\nr1c2|r1c1 white",
        )],
    );
    let rest = "\n\nsandwich\n\nthermometers\n";
    assert_refused(
        &Reader::new(),
        &[
            (&text(&format!("kropki\nr1c1|r2c2 w{rest}")), "r1c1 and r2c2 are no neighbours"),
            (&text(&format!("kropki\nr1c1|r1c2 w\nr1c2|r1c1 b{rest}")), "has a clue already"),
            (&text(&format!("kropki{rest}r1c1 r1c3")), "r1c3 does not touch r1c1"),
            (&text(&format!("kropki{rest}r4c4 r5c4")), "r5c4 lies outside the board"),
            (&text("kropki\n\nthermometers\n\nsandwich\ntop 1 2"), "expected 4 clues or dots"),
        ],
    );
    let killer = "killer-sudoku + thermometers\n3 .\n. .\n\na a\n. .\n\nthermometers\nr1c1 r1c2\n";
    assert_read(&Reader::new(), killer, &[killer]);
}

#[test]
fn links_carry_flags_and_parameters_both_ways() {
    for (link, text) in [
        ("mashu/f/2/2/90", "masyu + every-cell\nw .\n. .\n"),
        ("slither/f/2/1/8", "slitherlink + every-cell\n3 .\n"),
        ("yajilin/o/3/1/41a+/", "yajilin + shaded-outside\n1e . #\n"),
        ("fillomino/t/2/1/2g", "fillomino + max-three\n2 .\n"),
        ("starbattle/2/1/3/g", "star-battle 3\n. .\n\n1 2\n"),
        ("tapa/3/1/a99.", "tapa\n1:3 1:1:1:1 ?\n"),
        ("gokigen/1/1/b2", "slant\n1 .\n. 2\n"),
    ] {
        let puzzle: Puzzle = format!("https://puzz.link/p?{link}").parse().unwrap();
        assert_eq!(puzzle.to_string(), text);
        assert_eq!(puzzle.url().unwrap().parse::<Puzzle>().unwrap().to_string(), text);
    }
    let diagonal: Puzzle = format!("sudoku + diagonal\n{GRID}").parse().unwrap();
    assert!(diagonal.url().unwrap_err().to_string().contains("cannot hold the variant diagonal"));
}

#[test]
fn bridges_walls_and_two_layers_are_read_as_answers() {
    let rules = |puzzle: &str, answer: &str| {
        let broken = puzzle.parse::<Puzzle>().unwrap().check(answer).unwrap();
        broken.iter().map(|own| own.rule).collect::<Vec<_>>()
    };
    let hashi = "hashi\n3 . 2\n. . .\n1 . .";
    for answer in [
        "ees eeww ww\nns . .\nn . .",
        "3 = 2\n| . .\n1 . .",
        "- 2 -\na - -\n- - -",
        "pzprv3\nhashikake\n3\n3\n3 . 2\n. . .\n1 . .\n2 2\n0 0\n0 -1\n1 0 0\n1 0 0",
    ] {
        assert_eq!(rules(hashi, answer), [""; 0], "{answer}");
    }
    assert_eq!(rules(hashi, "3 - 2\n| . .\n1 . ."), ["wrong-count"; 2]);
    assert_eq!(rules(hashi, "3 = 2\n| | .\n1 . ."), ["loose-end"]);
    assert_eq!(rules(hashi, "ees ew ww\nns . .\nn . ."), ["loose-end"]);
    assert_eq!(rules("shikaku\n2 .\n. 2", "a a\nb b"), [""; 0]);
    // A wall ends inside the room.
    assert!(
        rules("shikaku\n4 .\n. .", "pzprv3\nshikaku\n2\n2\n4 .\n. .\n1\n0\n0 0")
            .contains(&"rectangle")
    );
    let yajilin = "yajilin\n. . 1s\n. . .";
    assert_eq!(rules(yajilin, "es sw 1s\nne nw x"), [""; 0]);
    assert_eq!(rules(yajilin, "#es sw .\nne nw #"), ["shaded-or-passed"]);
}

#[test]
fn a_spreadsheet_keeps_its_blank_rows_and_columns_beside_margins_and_sections() {
    let tents = "tents\n+ 1 0 .\n. T . .\n1 . . .\n. . . .\n";
    assert_read(&Reader::new(), tents, &["tents\n+;1;0;\n;T;;\n1;;;\n;;;"]);
    // Where every line has its count, more are only padding.
    assert_read(&Reader::new(), "tents\n+ 0 1\n1 T .\n", &["tents\n+;0;1;\n1;T;;\n;;;"]);
    let dotted = "sudoku + kropki\n. . 2 .\n. . . .\n. . . .\n. . . .\n\nkropki\nr1c1|r2c1 w\n";
    let saved = ["", ",,,"]
        .map(|gap| format!("sudoku + kropki\n,,2,\n,,,\n,,,\n,,,\n{gap}\nkropki\nr1c1|r2c1,w"));
    assert_read(&Reader::new(), dotted, &[&saved[0], &saved[1]]);
}

#[test]
fn a_section_that_is_called_like_a_genre_does_not_select_it() {
    for (variant, clue) in [("kropki", "r1c1|r2c1 w"), ("thermometers", "r2c1 r3c2")] {
        let (genre, body) = (format!("sudoku + {variant}"), format!("{GRID}\n{variant}\n{clue}\n"));
        assert_read(&reader(&genre), &format!("{genre}\n{body}"), &[&body]);
    }
}
