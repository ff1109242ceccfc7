//! Titles and comments that state other rules, and those that do not.

use std::time::Duration;

use pencilsat::ErrorKind;

use crate::*;

const UNIQUE: &str = "1 . . 4\n. . 1 .\n. 1 . .\n4 . 2 .\n";
const LOOSE: &str = "1 . . .\n. . . .\n. . . .\n. . . .\n";
const BROKEN: &str = "1 1 . .\n. . . .\n. . . .\n. . . .\n";

/// Each with the word that the refusal names.
const UNKNOWN: [(&str, &str); 17] = [
    ("Argyle Sudoku", "Argyle"),
    ("Sudoku Pairs No. 12", "Pairs"),
    ("Sudoku (no 2x2 squares)", "squares"),
    ("Easy girandola sudokus by Jane Doe", "girandola"),
    ("Sudoku by Jane Doe (offset)", "offset"),
    ("Farbsudoku Nr. 3", "Farbsudoku"),
    ("対角線数独", "対角線数独"),
    ("Killer Sudoku of the day", "Killer"),
    ("Sudoku variant", "variant"),
    ("Center Dot", "Center"),
    ("# asterisk", "asterisk"),
    ("# rules: queens", "queens"),
    ("// Normal rules apply, and corners are odd", "apply"),
    ("# Both long lines must hold 1 to 4 as well", "must"),
    ("% equal digits may not touch", "touch"),
    ("sudoku with clones", "clones"),
    ("\"Argyle Sudoku\",,", "Argyle"),
];

fn titled(title: &str, board: &str) -> [String; 2] {
    [format!("{title}\n\n{board}"), format!("{board}\n{title}")]
}

#[test]
fn unknown_words_stand_only_if_the_plain_rules_give_one_answer() {
    for (title, word) in UNKNOWN {
        for (board, found) in [(LOOSE, "several answers"), (BROKEN, "no answer")] {
            let cause = format!(
                "`{word}` may ask for other rules than the usual ones, and the plain rules give {found}"
            );
            for text in titled(title, board) {
                assert_refused(&reader("sudoku"), &[(&text, &cause)]);
                let plain = reader("sudoku").plain_rules(true);
                assert_read(&plain, &format!("sudoku\n{board}"), &[&text]);
            }
        }
        for text in titled(title, UNIQUE) {
            assert_read(&reader("sudoku"), &format!("sudoku\n{UNIQUE}"), &[&text]);
        }
    }
}

#[test]
fn an_ordinary_title_is_harmless_whatever_the_answers() {
    for title in [
        "Sudoku",
        "My first Sudoku",
        "Daily Sudoku No. 12 (very hard), 3rd March 2025",
        "Classic Sudoku 4x4",
        "Sudoku by Jane Arrow",
        "Sudoku for Anna",
        "Grandma's Sudoku",
        "Sudoku, author: Jane Doe",
        "Sudoku © Acme Press",
        "Sudoku from https://example.org/diagonal",
        "Sudoku (example.org)",
        "Sudoku des Tages - schwer",
        "Title: Autumn leaves",
        "Puzzle 7 of 12",
        "Sudoku homework, exercise 4",
        "# an impossible sudoku",
        "# Sudoku input file",
        "# variant: classic",
        "# Standard rules",
        "# needs work",
        "# the top left corner is still too open",
    ] {
        for board in [UNIQUE, LOOSE, BROKEN] {
            let [above, below] = titled(title, board);
            assert_read(&reader("sudoku"), &format!("sudoku\n{board}"), &[&above, &below]);
        }
    }
}

#[test]
fn a_known_or_declared_variant_is_refused_whatever_the_answers() {
    for (title, name) in [
        ("Toroidal Sudoku", "the variant `Toroidal`"),
        ("This sudoku is solved along a diagonal, from the top", "the variant `diagonal`"),
        ("Sudoku (samurai)", "the variant `samurai`"),
        ("# variant: asterisk", "the variant `asterisk`"),
        ("# digits 0-3", "a variant with 0 to 3"),
    ] {
        for text in titled(title, UNIQUE) {
            assert_refused(&reader("sudoku"), &[(&text, name)]);
            assert_eq!(reader("sudoku").parse(&text).unwrap_err().setting(), Some("plain-rules"));
            let plain = reader("sudoku").plain_rules(true);
            assert_read(&plain, &format!("sudoku\n{UNIQUE}"), &[&text]);
        }
    }
    let cases = [
        ("# Leading zeros\nA + B = CD", "the variant `Leading zeros`"),
        ("Kakuro (digits 0-9)\n\\ 1\\\n\\1 .", "a variant with 0 to 9 is not implemented"),
        ("kakuro 0-9\n\\ 1\\\n\\1 .", "a variant with 0 to 9"),
        ("magic-square\n# numbers 5 to 13\n. . .\n. 9 .\n. . .", "is filled with 1 to 9"),
    ];
    assert_refused(&reader(""), &cases);
    for title in [
        "An even easier Sudoku, 2 x 2",
        "Sudoku with an X-Wing",
        "Sudoku, digits 1-2",
        "# Sudoku 0-2, 0 is empty",
    ] {
        assert_read(&reader(""), "sudoku\n1 .\n. .\n", &[&format!("{title}\n1 .\n. .")]);
    }
}

#[test]
fn a_time_out_is_not_one_answer() {
    let text = format!("Argyle Sudoku\n{UNIQUE}");
    let error = reader("").timeout(Duration::ZERO).parse(&text).unwrap_err();
    assert_eq!((error.kind(), error.setting()), (ErrorKind::GaveUp, Some("plain-rules")));
    assert!(error.to_string().starts_with("line 1, column 1: `Argyle`"), "{error}");
}

#[test]
fn a_title_counts_in_every_form() {
    let line = "12.......".to_owned() + &".".repeat(72);
    let cause = "`Pairs` may ask for other rules";
    for text in [
        "Nurikabe Pairs\nhttps://puzz.link/p?nurikabe/3/3/2n".into(),
        "nurikabe\n2 . . # Pairs\n. . .\n. . .".into(),
        "nurikabe\n2 . .\n. . .\n. . .\n[end]\nNurikabe Pairs".into(),
        "Minesweeper Pairs, 2 mines\n1 . .\n. . .\n. . .".into(),
        format!("{line} Pairs"),
        r#"{"puzzle": "Nurikabe Pairs\n2 . .\n. . .\n. . ."}"#.into(),
        r#"{"title": "Nurikabe Pairs", "puzzle": "nurikabe\n2 . .\n. . .\n. . ."}"#.into(),
        r#"{"variant": "Pairs", "puzzle": "nurikabe\n2 . .\n. . .\n. . ."}"#.into(),
    ] as [String; _]
    {
        assert_refused(&reader(""), &[(&text, cause)]);
    }
}

#[test]
fn a_title_in_a_list_counts_for_the_puzzles_below_it() {
    let causes = |text: String| -> Vec<String> {
        let cause = |error: pencilsat::Error| error.to_string().chars().take(26).collect();
        let read = Reader::new().read("list", text.as_bytes()).collect::<Vec<_>>();
        read.into_iter().map(|(_, puzzle)| puzzle.err().map(cause).unwrap_or_default()).collect()
    };
    let book = format!("Argyle Sudoku\n\nGrid 1\n{UNIQUE}\nGrid 2\n{LOOSE}");
    assert_eq!(causes(book), ["", "line 1, column 1: `Argyle`"]);
    let texts = format!("sudoku\n{UNIQUE}\n# Argyle\n\nsudoku\n{LOOSE}\nsudoku\n{LOOSE}");
    assert_eq!(causes(texts), ["", "line 7, column 3: `Argyle`", ""]);
}
