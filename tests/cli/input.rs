use crate::*;

#[test]
fn a_parse_error_shows_the_line_the_place_and_the_cause() {
    let ran = Desk::with(&[("p", "nurikabe\n. 2\n. x\n")]).run("solve p");
    let expected = "error: p: line 3, column 3: expected `.`, a number or `?`, but found `x`\n  3 | . x\n    |   ^\n";
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.as_str()), (2, "", expected));
}

#[test]
fn bad_puzzles_are_refused_with_their_cause() {
    let desk = Desk::new();
    for (text, message) in [
        ("", "line 1, column 1: there is no puzzle"),
        ("1 .\n. .", "line 1, column 1: the text does not say which genre it is"),
        ("kakuro 3 3\n.", "line 1, column 8: the size is given as 3x3, but the grid is 1x1"),
        ("kakuro\n", "expected rows of cells"),
        ("nurikabe\n1 .\n.", "line 3, column 1: this row has 1 cell, but the first row has 2"),
        ("nurikabe\n1 .\n\n. .", "line 4, column 1: a blank line or a rule ended the grid"),
        ("nurikabe\n-1 .", "but found `-1`"),
        ("nurikabe\n99999999999999999999 .", "is too large"),
        ("kakuro\n\\+3 . .", "is not a Kakuro cell"),
        ("kakuro\n\\3 . 10", "line 2, column 6: `10` is not a Kakuro cell"),
        ("kakuro\n3\\ . .", "the sum 3 has no white cell below it"),
    ] {
        desk.pipe("solve -", text).expect(2, message);
    }
    desk.write("binary", b"kakuro\n\xff\0");
    desk.run("solve binary").expect(2, "line 2: this is binary data");
    desk.run("solve missing").expect(2, "missing: cannot read it");
    desk.run("solve --timeout=-1 binary").expect(2, "expected a number of seconds");
}

#[test]
fn huge_clues_are_unsat_and_no_error() {
    for text in [
        "nurikabe\n4000000000 .\n. ?",
        "kakuro\n\\4000000000 . .",
        "kakuro\n. . . . . . . . . . . .",
    ] {
        Desk::new().pipe("solve --json -", text).expect(1, "unsat");
    }
}

#[test]
fn convert_prints_the_standard_form() {
    let desk = Desk::new();
    let standard = "kakuro\n\\ 4\\ 3\\\n\\3 . 2\n\\4 . .\n";
    assert_eq!(
        desk.pipe("convert -", "\u{feff}Kakuro\r\n0\\0\t4\\  3\\\r\n\\3 . 2\r\n\\04 . .\r\n\r\n")
            .stdout,
        standard
    );
    assert_eq!(desk.pipe("convert --genre nurikabe -", "? . 1").stdout, "nurikabe\n? . 1\n");
    assert_eq!(desk.pipe("convert --json -", standard).record()["puzzle"], standard);
}

#[test]
fn folders_are_walked_in_order_and_bad_lines_stop_nothing() {
    let lines = format!(
        "{}\n{{\"id\": 7}}\nnot json\n{{\"puzzle\": \"nurikabe\\n1\"}}\n",
        collection(&[("first", KAKURO)])
    );
    let desk = Desk::with(&[
        ("d/b.txt", KAKURO),
        ("d/a/c.jsonl", &lines),
        ("d/.hidden", "x"),
        ("d/README.md", "x"),
    ]);
    let ran =
        desk.run("solve --json d").expect(2, "line 4, column 2: expected one JSON object a line");
    let ids: Vec<String> = ran.column("id").iter().map(|id| id.replace('\\', "/")).collect();
    assert_eq!(ids, ["first", "7", "d/a/c.jsonl:4", "d/a/c.jsonl:5", "d/b.txt"]);
    assert_eq!(ran.column("status"), ["unique", "error", "error", "unique", "unique"]);
    fs::create_dir(desk.path("empty")).unwrap();
    desk.run("solve empty").expect(2, "holds no puzzle files");
}

#[test]
fn convert_tells_what_it_passed_over() {
    let text =
        "My first\n# try\nnurikabe\n2 3\n1 . . # a remark\n. . .\n\nSolution\n. # #\n# # #\n";
    let ran = Desk::new().pipe("convert -", text);
    assert_eq!(ran.stdout, "nurikabe\n1 . .\n. . .\n");
    let notes = ["lines 1 to 2: My first", "line 5: # a remark", "lines 8 to 9: Solution"];
    assert_eq!(ran.stderr, notes.map(|note| format!("note: -: passed over in {note}\n")).concat());
    let record = Desk::new().pipe("convert --json -", text).record();
    let first = serde_json::json!({ "line": 1, "last_line": 2, "text": "My first" });
    assert_eq!(record["passed_over"][0], first);
}

#[test]
fn no_command_takes_a_variant_for_the_plain_puzzle() {
    let board = "1 . . .\n. . . .\n. . . .\n. . . .";
    let answer = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
    for title in ["Toroidal Sudoku", "Argyle Sudoku"] {
        let desk = Desk::with(&[("p", &format!("{title}\n{board}")), ("a", answer)]);
        for command in [
            "solve p",
            "solve p --genre sudoku",
            "count p",
            "convert p",
            "encode p",
            "explain p",
            "analyze p",
            "compare p",
            "render p",
            "check p a",
            "generate --from p",
            "suite p",
        ] {
            desk.run(command).expect(2, "if they are meant; see --plain-rules");
            let plain = desk.run(&format!("{command} --plain-rules"));
            // Only a Kakuro has an analysis.
            let expected = if command == "analyze p" { (2, "linear equations") } else { (0, "") };
            plain.expect(expected.0, expected.1);
        }
    }
}

#[test]
fn the_time_limit_holds_while_a_title_is_in_doubt() {
    let desk = Desk::with(&[("p", "Argyle Nurikabe\n3 . .\n. . .\n1 . 1")]);
    for command in ["solve", "count", "encode", "explain", "compare", "generate --from", "suite"] {
        desk.run(&format!("{command} p --timeout 0")).expect(3, "`Argyle` may ask for other rules");
    }
}
