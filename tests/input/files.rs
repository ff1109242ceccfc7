//! Files with several puzzles, and files in other encodings.

use crate::*;

/// Each id with its puzzle's text, or with its error.
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<(String, String)> {
    let text = |puzzle: Result<Puzzle, _>| {
        puzzle.map_or_else(|error: pencilsat::Error| error.to_string(), |p| p.to_string())
    };
    Reader::new().read(name, bytes.as_ref()).map(|(id, puzzle)| (id, text(puzzle))).collect()
}

#[track_caller]
fn assert_items(found: Vec<(String, String)>, expected: &[(&str, &str)]) {
    let fits = |((id, text), (wanted, start)): (&(String, String), &(&str, &str))| {
        id == wanted && text.starts_with(start)
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(fits), "{found:#?}");
}

#[test]
fn the_extension_may_tell_the_genre() {
    assert_items(read("a.Nurikabe", "1 ."), &[("a.Nurikabe", "nurikabe\n1 .\n")]);
    assert_items(read("a.sdk", "1.\n.."), &[("a.sdk", "sudoku\n1 .\n. .\n")]);
    assert_items(read("a.sdk", "hitori\n1"), &[("a.sdk", "hitori\n1\n")]);
}

#[test]
fn a_file_may_list_urls_or_hold_several_texts() {
    let list = "My list\n# remark\nhttps://puzz.link/p?hitori/1/1/1\n\n17\nb,https://puzz.link/p?hitori/2/1/1\nhitori/1/1/2\n";
    let expected = [
        ("l:3", "hitori\n1\n"),
        ("l:5", "line 5, column 1"),
        ("l:6", "line 6, column 35: the URL is cut short"),
        ("l:7", "hitori\n2\n"),
    ];
    assert_items(read("l", list), &expected);
    let texts = "heyawake\n1\n\na\n\nhitori\n1 %\n\nhourglass 3\n3\n";
    let expected =
        [("t:1", "heyawake\n1\n\na\n"), ("t:6", "line 7, column 3"), ("t:9", "hourglass 3\n3\n")];
    assert_items(read("t", texts), &expected);
}

#[test]
fn sudoku_may_be_listed_one_a_line() {
    let line = "12.......".repeat(9);
    let expected = [("s:2", "sudoku\n1 2 ."), ("s:3", "sudoku\n1 2 ."), ("s:4", "line 4")];
    assert_items(read("s", format!("# my list\n{line}\n{line}\n{}", &line[1..])), &expected);
    let wide = format!("{}\n", "1.1......".repeat(9)).repeat(2);
    assert_items(read("w.nurikabe", wide), &[("w.nurikabe", "nurikabe\n1 . 1")]);
}

#[test]
fn a_set_of_puzzlekit_is_read_as_it_is() {
    let set = serde_json::json!({
        "count": 3, "name": "KillerSudoku",
        "data": {
            "b_2x2": { "problem": "2 2\n3 -\n3 -\n1 1\n2 2", "solution": "", "source": "" },
            "a_2x2": { "problem": "2 2\n3 -\n" },
            "c": {},
        },
    });
    let expected = [
        ("b_2x2", "killer-sudoku\n3 .\n3 .\n\n1 1\n2 2\n"),
        ("a_2x2", "line "),
        ("c", "it has no \"problem\""),
    ];
    for text in [format!("{set}"), format!("{set:#}\n")] {
        assert_items(read("set.json", &text), &expected);
        let variant = text.replace("Killer", "Clone");
        assert_items(read("set.json", variant), &[("set.json", "the set is of \"CloneSudoku\"")]);
    }
}

#[test]
fn json_lines_survive_utf_16_and_a_line_past_the_limit() {
    let line = "{\"id\": \"é\", \"puzzle\": \"hitori\\n1\", \"data\": [1]}\r\n";
    let wide: Vec<u8> =
        format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_items(read("c.jsonl", wide), &[("é", "hitori\n1\n")]);
    let lines = format!("{{\"puzzle\": \"{}\"}}\n{line}", " ".repeat(16 << 20));
    assert_items(
        read("c", lines),
        &[("c:1", "line 1: the line is longer than the limit of 16 MiB"), ("é", "hitori")],
    );
}

#[test]
fn endless_input_is_refused() {
    for (name, byte, words) in
        [("a", b'.', "16 MiB"), ("a.jsonl", b' ', "16 MiB"), ("a.jsonl", b'\n', "blank lines")]
    {
        let errors: Vec<_> = Reader::new()
            .read(name, std::io::repeat(byte))
            .map(|(_, puzzle)| puzzle.unwrap_err())
            .collect();
        assert!(matches!(&errors[..], [error] if error.to_string().contains(words)), "{errors:?}");
    }
    let error = pencilsat::decode(std::io::repeat(b'c'), "s UNKNOWN").unwrap_err();
    assert!(error.to_string().contains("a line is longer than the limit"), "{error}");
    let error = pencilsat::decode("c\n".repeat(2_000_001).as_bytes(), "s UNKNOWN").unwrap_err();
    assert!(error.to_string().contains("its comments pass the limit"), "{error}");
}

#[test]
fn json_may_be_an_array_or_have_any_line_ends() {
    let [a, b] = [("a", 1), ("b", 2)]
        .map(|(id, n)| serde_json::json!({ "id": id, "puzzle": format!("hitori\n{n}") }));
    let expected = [("a", "hitori\n1\n"), ("b", "hitori\n2\n")];
    let array = serde_json::json!([a, b]);
    for end in ["\n", "\r\n", "\r"] {
        for text in [
            format!("{a}\n{b}\n"),
            format!("{array}"),
            format!("{array:#}\n"),
            format!("[\n{a},\n{b}\n]"),
        ] {
            assert_items(read("c.json", text.replace('\n', end)), &expected);
        }
        let bad = format!("{a}\n\n{{\n{b}").replace('\n', end);
        assert_items(read("c", bad), &[expected[0], ("c:3", "line 3, column"), expected[1]]);
    }
    let mixed = "[\"hitori\\n1\", {\"puzzle\": \"hitori\\n2\"},\n 7]";
    assert_items(
        read("c", mixed),
        &[("c:1", "hitori\n1"), ("c:2", "hitori\n2"), ("c:3", "line 2")],
    );
}

#[test]
fn grids_may_be_numbered() {
    for [first, second] in [
        ["Grid 01", "Grid 02"],
        ["[1]", "[2]"],
        ["# 1", "# 2"],
        ["Puzzle 9 (easy)", "Puzzle 10 (hard)"],
    ] {
        let text =
            format!("My Sudoku book\n2\n{first}\n10\n00\n\n{second}\n02\n00\nSolution\n12\n21\n");
        assert_items(
            read("b", &text),
            &[("b:3", "sudoku\n1 .\n. .\n"), ("b:7", "sudoku\n. 2\n. .\n")],
        );
        let variant = text.replace("My", "My diagonal");
        assert_items(read("b", variant), &[("b", "line 1, column 4: the variant `diagonal`")]);
    }
    let rows = "hitori\n# row 1\n1 2\n# row 2\n2 1\n# row 3\n3 3";
    assert_items(read("h", rows), &[("h", "hitori\n1 2\n2 1\n3 3\n")]);
}

#[test]
fn equations_may_be_listed_one_a_line() {
    let text = "Three sums\n1. A + B = C\nEasy: AB x C == DE # a product\nA + B = \n";
    let expected = [
        ("e:2", "cryptarithm\nA + B = C\n"),
        ("e:3", "cryptarithm\nAB * C = DE\n"),
        ("e:4", "line 4"),
    ];
    assert_items(read("e", text), &expected);
}

#[test]
fn our_dimacs_files_carry_their_puzzle() {
    for puzzle in examples() {
        let mut cnf = Vec::new();
        pencilsat::Solver::new().encode(&puzzle).unwrap().write(&mut cnf).unwrap();
        assert_eq!(read("p.cnf", &cnf), [("p.cnf".into(), puzzle.to_string())]);
        assert_read(&reader(""), &puzzle.to_string(), &[std::str::from_utf8(&cnf).unwrap()]);
    }
    assert_items(
        read("x", "c mine\np cnf 1 1\n1 0\n"),
        &[("x", "there is no `c pencilsat-dimacs` line")],
    );
}

#[test]
fn a_title_in_another_encoding_does_no_harm() {
    let reader = Reader::new();
    let mut read = reader.read("old.txt", &b"R\xe4tsel 12\nnurikabe\n3 . .\n. . .\n"[..]);
    assert_eq!(read.next().unwrap().1.unwrap().to_string(), "nurikabe\n3 . .\n. . .\n");
}

#[test]
fn a_set_keeps_puzzles_whose_ids_are_the_same() {
    let member = |clue: usize| format!(r#""a": {{"problem": "1 3\n{clue} - -"}}"#);
    let set = format!(r#"{{"name": "Nurikabe", "data": {{{}, {}}}}}"#, member(1), member(2));
    let reader = Reader::new();
    let texts: Vec<String> = reader
        .read("set.json", set.as_bytes())
        .map(|(_, puzzle)| puzzle.unwrap().to_string())
        .collect();
    assert_eq!(texts, ["nurikabe\n1 . .\n", "nurikabe\n2 . .\n"]);
}

#[test]
fn an_error_names_the_setting_that_settles_it() {
    for (text, setting) in [
        (". 2\n. .", "genre"),
        ("Nurikabe\n2 2\n1 .\n. .", "size"),
        ("kakuro\n\\ \\4\n4\\ .", "across-first"),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert_eq!(
            (error.setting(), error.to_string().contains("--")),
            (Some(setting), false),
            "{error}"
        );
    }
}
