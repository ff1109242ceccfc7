use crate::*;

fn violations(puzzle: &str, answer: &str) -> Value {
    let record =
        Desk::with(&[("p", puzzle), ("a", answer)]).run("check --json p a").expect(1, "").record();
    record["violations"]
        .as_array()
        .unwrap()
        .iter()
        .map(|broken| json!([broken["rule"], broken["cells"]]))
        .collect()
}

#[test]
fn every_broken_kakuro_rule_is_named_with_its_cells() {
    let found = violations("kakuro\n\\ 4\\ \\\n\\3 . 2\n\\ . .", "# # #\n# 1 1\n# 3 5");
    let expected = json!([
        ["repeated-digit", [[2, 2], [2, 3]]],
        ["wrong-sum", [[2, 2], [2, 3]]],
        ["given-digit", [[2, 3]]]
    ]);
    assert_eq!(found, expected);
    assert_eq!(violations("kakuro\n\\3 . .", "# 1 ."), json!([["unfilled", [[1, 3]]]]));
    let found = violations("kakuro\n\\3 . .\n\\9 . .", "# 1 3\n# . .");
    assert_eq!(found, json!([["wrong-sum", [[1, 2], [1, 3]]], ["unfilled", [[2, 2], [2, 3]]]]));
}

#[test]
fn every_broken_nurikabe_rule_is_named_with_its_cells() {
    let found = violations("nurikabe\n1 . 1 . . .\n. . 1 . . 2", "# # . # . #\n# # . # # .");
    let expected = json!([
        ["shaded-clue", [[1, 1]]],
        ["pool", [[1, 1], [1, 2], [2, 1], [2, 2]]],
        ["several-clues", [[1, 3], [2, 3]]],
        ["no-clue", [[1, 5]]],
        ["wrong-size", [[2, 6]]],
        ["split-sea", [[1, 4], [2, 4], [2, 5]]],
        ["split-sea", [[1, 6]]],
    ]);
    assert_eq!(found, expected);
}

#[test]
fn what_an_unfinished_answer_has_already_broken_is_named() {
    for (puzzle, answer, rule) in [
        ("kakuro\n\\20 . . . .", "# 1 1 ? ?", "repeated-digit"),
        ("kakuro\n\\25 . . . .", "# 9 ? 9 ?", "repeated-digit"),
        ("kakuro\n\\10 . . .", "# 9 ? ?", "wrong-sum"),
        ("kakuro\n\\23 . . .", "# 4 ? ?", "wrong-sum"),
        ("nurikabe\n2 . . . 1", "? . . ? ?", "wrong-size"),
        ("nurikabe\n3 . . . 1", "? ? # ? ?", "wrong-size"),
        ("nurikabe\n2 . 2 .", "? . ? ?", "several-clues"),
        ("hitori\n1 2 1 1", ". ? . ?", "repeated-number"),
        ("cryptarithm\nAB + C = DE", "1? + 1 = ??", "repeated-digit"),
    ] {
        let found = violations(puzzle, answer);
        assert_eq!(
            [&found[0][0], &found[1][0], &found[2]],
            [&json!(rule), &json!("unfilled"), &Value::Null],
            "{answer}"
        );
    }
}

#[test]
fn an_answer_that_does_not_fit_is_bad_input() {
    let desk = Desk::with(&[("p", "kakuro\n\\3 . .")]);
    desk.pipe("check p -", "# 1 2").expect(0, "p: right");
    desk.pipe("check p -", "# 1 3")
        .expect(1, "wrong-sum: the run across adds up to 4, not 3 (r1c2 r1c3)");
    desk.pipe("check p -", "# 1 2 3").expect(2, "the answer is 1x4, but the puzzle is 1x3");
    desk.pipe("check p -", "# 10 3").expect(2, "line 1, column 3: expected a number from 1 to 9");
    desk.pipe("check p -", "1 1 2").expect(2, "expected `#` for the black cell");
}

#[test]
fn the_output_of_solve_can_be_checked() {
    let desk = Desk::with(&[("c.jsonl", &collection(&[("k", KAKURO), ("n", NURIKABE)]))]);
    desk.pipe("check c.jsonl -", &desk.run("solve --json c.jsonl").stdout).expect(0, "2 right");
    desk.write("k", KAKURO);
    desk.pipe("check k -", &desk.run("solve k").stdout).expect(2, "give its --json instead");
    desk.run("generate hitori --size 4 --count 3 --out-dir book").expect(0, "written");
    desk.run("check book book").expect(0, "3 right");
}

#[test]
fn a_game_id_stands_where_a_file_can() {
    Desk::new().pipe("check 3x2:a1aBb -", "* . .\n. . *").expect(0, "3x2:a1aBb: right");
}

#[test]
fn the_sets_of_puzzlekit_are_read_in_each_genre_with_their_solutions() {
    for (name, problem, solution) in [
        ("Nonogram", "1 3\n1\n0\n1\n1 1", "1 3\nx - x"),
        ("Minesweeper", "1 3 1\n# 1 -", "1 3 1\n- - x"),
        ("Tent", "2 3\n0 1 0\n1 0\nx - -\n- - -", "2 3\nx o -\n- - -"),
        ("Slitherlink", "1 3\n3 2 3", "1 3\n14 10 11"),
        ("Akari", "2 3\n- 1 -\nx - -", "2 3\no 1 -\nx - o"),
    ] {
        let set = serde_json::json!({"name": name, "data": {"a": {"problem": problem, "solution": solution}}});
        let desk = Desk::with(&[("set.json", &set.to_string())]);
        assert_eq!(desk.records("solve set.json", 0)[0]["status"], "unique", "{name}");
        desk.output("check set.json set.json", 0, "");
    }
}

#[test]
fn each_attempt_at_a_puzzle_has_its_own_outcome() {
    let attempts = [
        "# # # .\n# . . .\n# # # #\n# . . .",
        "? ? ? ?\n? ? ? .\n? ? ? #\n? ? ? .",
        "# # # #\n? ? ? .\n? ? ? #\n? ? ? .",
        "# # # #\n# . . .\n# # # #\n# . . .",
        "I give up",
    ];
    let lines = attempts.map(|answer| json!({ "id": "a", "answer": answer })).iter().join("\n");
    let puzzle = collection(&[("a", "nurikabe\n. . . .\n. . . 4\n. . . .\n. . . 3")]);
    let desk = Desk::with(&[("p.jsonl", &puzzle), ("a.jsonl", &lines)]);
    let record = desk.run("check --json p.jsonl a.jsonl").record();
    let found = record["attempts"].as_array().unwrap().iter();
    let found =
        found.map(|own| json!([own["outcome"], own["can_be_finished"], own["first_wrong"]]));
    assert_eq!(
        found.collect_vec()[..3],
        [
            json!(["right", null, null]),
            json!(["unfinished", true, null]),
            json!(["unfinished", false, "r1c4"])
        ]
    );
    assert_eq!(
        [&record["attempts"][3]["outcome"], &record["attempts"][4]["outcome"]],
        ["wrong", "unreadable"]
    );
}
