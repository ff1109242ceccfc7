use crate::*;

#[test]
fn each_step_is_a_sentence_with_its_rule_and_the_grade_comes_last() {
    let desk = Desk::with(&[("k", "kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . .\n")]);
    let ran = desk.run("explain k").expect(
        0,
        "   1. [digit-sets] The 3 across from r2c2 needs 1+2, so r2c2 and r2c3 can only be 1 or 2.\n",
    );
    assert!(
        ran.stdout
            .ends_with("Grade: basic (easy), the weakest level of rules that needs no guess.\n"),
        "{ran:?}"
    );
    desk.run("explain --board k").expect(0, "[ 1 ]");

    let record = desk.run("explain --json k").record();
    assert_eq!(
        json!([record["status"], record["grade"], record["propagation"]["guesses"]]),
        json!(["unique", "basic", 0])
    );
    assert_eq!(record["steps"][0]["cells"], json!([[2, 2], [2, 3]]));
    assert_eq!(record["steps"][0]["changes"][0], json!({ "slot": "r2c2", "values": ["1", "2"] }));
}

#[test]
fn guesses_and_dead_ends_are_told() {
    let desk = Desk::with(&[("two", TWO_ANSWERS), ("none", NO_ANSWER), ("n", NURIKABE)]);
    desk.run("explain two")
        .expect(0, "[guess] No rule applies")
        .expect(0, "[backtrack] Take back")
        .expect(0, "Grade: guessing");
    desk.run("explain none").expect(1, "Dead end: the sea at r1c");
    desk.run("explain --max-steps 2 n").expect(3, "--max-steps");
    let record = desk.run("solve --json --backend propagation --rules basic two").record();
    assert_eq!(
        json!([record["propagation"]["guesses"], record["propagation"]["backtracks"]]),
        json!([1, 1])
    );
    assert_eq!(record["propagation"]["rules"].as_object().unwrap().len(), 6);
}

#[test]
fn a_trial_is_told_from_its_supposition_to_its_dead_end() {
    let desk = Desk::with(&[("c", include_str!("../../examples/puzzles/cryptarithm.txt"))]);
    let told = desk.output("explain c", 0, "");
    let trial = told.lines().skip_while(|line| !line.contains("] Suppose that"));
    let trial =
        trial.take_while_inclusive(|line| !line.trim_start().starts_with("So ")).collect_vec();
    assert!(trial.len() > 2 && trial[trial.len() - 2].contains("] Dead end: "), "{trial:?}");
}

#[test]
fn a_batch_has_the_same_steps_in_the_order_of_its_input() {
    let desk = Desk::with(&[("n", NURIKABE), ("k", KAKURO), ("full", "sudoku\n1")]);
    let batch = desk.records("explain n k full --jobs 3", 0);
    for (record, id) in batch.iter().zip_eq(["n", "k", "full"]) {
        let alone = &desk.records(&format!("explain {id}"), 0)[0];
        assert_eq!([&record["id"], &record["steps"]], [&json!(id), &alone["steps"]]);
    }
    assert_eq!(desk.records("explain n --max-steps 0", 3)[0]["steps"], json!([]));
}

#[test]
fn a_hint_is_one_step_or_a_mistake() {
    let desk = Desk::with(&[("n", "nurikabe\n3 . .\n. . .\n1 . 1")]);
    let hint = |answer| desk.pipe("explain n --hint -", answer);
    let ran = hint(". ? ?\n? ? ?\n. ? .")
        .expect(0, "[complete-island] The 1 at r3c1 is complete, so r2c1 and r3c2 are shaded.");
    assert_eq!(ran.stdout.lines().count(), 1);
    hint(". # ?\n? ? ?\n. ? .").expect(1, "There is a mistake: in fact r1c2 is unshaded.");
    hint(". . .\n# # #\n. # .").expect(0, "complete and right");
    hint(". .").expect(2, "the answer is 1x2");
    assert_eq!(desk.run("explain n --json --hint").record()["step"]["rule"], "complete-island");
}

#[test]
fn a_hint_that_reveals_a_cell_speaks_of_one_answer_only_if_there_are_others() {
    let desk = Desk::with(&[("two", TWO_ANSWERS)]);
    desk.pipe("explain two --hint -", ". ?\n? #").expect(0, "In one answer, r1c2 is");
    let hard = desk.output("generate nurikabe --size 6x6 --difficulty trial", 0, "");
    let (solver, puzzle) = (Solver::new().rules("basic").unwrap(), hard.parse().unwrap());
    let mut filled = [None; 36];
    let guess = loop {
        let hint = solver.hint_from(&puzzle, &filled[..].into()).unwrap();
        if hint.kind() != "step" {
            break hint.to_string();
        }
        hint.changes.iter().for_each(|change| filled[change.slot] = Some(change.left[0]));
    };
    assert!(guess.starts_with("No rule fills a cell from here. In the answer, "), "{guess}");
}

#[test]
fn a_hint_reads_a_slot_from_any_one_of_its_places() {
    let desk = Desk::with(&[("c", "cryptarithm\nA + A + A = BA"), ("m", "masyu\n. .\n. .")]);
    desk.pipe("explain c --hint -", "? + 4 + ? = ??").expect(1, "A cannot be 4");
    desk.pipe("explain m --hint -", ". ?\n? ?").expect(1, "There is a mistake");
}

#[test]
fn combos_lists_digit_sets() {
    let desk = Desk::new();
    assert_eq!(desk.run("combos 8 3").stdout, "8 in 3: 2 sets\n1 2 5\n1 3 4\n");
    for (arguments, sets) in
        [("17 2", 1), ("29 6", 8), ("29 6 --include 1,9", 4), ("29 6 --include 9 --exclude 12", 0)]
    {
        let record = desk
            .run(&format!("combos --json {arguments}"))
            .expect(i32::from(sets == 0), "")
            .record();
        assert_eq!(record["sets"].as_array().unwrap().len(), sets, "{arguments}");
    }
    assert_eq!(desk.run("combos --unique").stdout.lines().count(), 34);
    desk.run("combos 8 3 --include 0").expect(2, "expected digits from 1 to 9");
}

#[test]
fn analyze_solves_the_equations() {
    // Two squares that share a corner: each has one degree of freedom, and hands on a part-sum.
    let desk = Desk::with(&[
        ("k", KAKURO),
        ("n", NURIKABE),
        ("odd", "kakuro\n\\ 4\\ 4\\\n\\3 . .\n\\4 . .\n"),
    ]);
    let record = desk.run("analyze --json k").record();
    assert_eq!(
        json!([record["unknowns"], record["equations"], record["free_variables"]]),
        json!([7, 6, 2])
    );
    desk.run("analyze odd").expect(1, "the sums across and the sums down differ by 1");
    desk.run("analyze n").expect(2, "cannot be read as linear equations");

    let bridged = "kakuro\n\\ 4\\ 6\\ \\ \\\n\\3 . . 11\\ 16\\\n\\21 . . . .\n\\ \\ \\13 . .\n";
    desk.pipe("analyze -", bridged).expect(0, "2 free variables").expect(0, "gives r3c");
    let record = desk.pipe("analyze --json -", bridged).record();
    assert!(
        [json!([[[3, 2], [3, 3]], 7]), json!([[[3, 4], [3, 5]], 14])]
            .contains(&json!([record["blocks"][0]["joint"], record["blocks"][0]["sum"]]))
    );
}

#[test]
fn a_position_may_have_lines_crosses_and_pencil_marks() {
    let desk = Desk::with(&[
        ("loop", "slitherlink\n3 .\n. 1"),
        ("k", include_str!("../../examples/puzzles/kakuro-small.txt")),
        ("crosses", "r1c1|top x\nr1c1|left x"),
        ("marks", "r2c2 5 7"),
        ("wrong", "r2c2 1 2"),
        ("far", "r9c9 1"),
    ]);
    desk.run("explain loop --hint crosses --board")
        .expect(1, "There is a mistake")
        .expect(1, "r1 ×");
    desk.output("explain k --hint marks", 0, "leaves r2c2 as 5");
    desk.output("explain k --hint wrong", 1, "There is a mistake");
    desk.output("explain k --hint far", 2, "is no place of this puzzle's answer");
}

#[test]
fn key_steps_leave_out_the_routine_but_no_chain() {
    let desk = Desk::new();
    desk.write("s", &desk.run("generate slitherlink --size 5 --difficulty hard").stdout);
    let [all, key] = ["", "--key-steps"]
        .map(|option| desk.output(&format!("explain s {option}"), 0, "[answer]"));
    let count = |told: &str, words: &str| told.matches(words).count();
    assert!(3 * count(&key, ". [") < 2 * count(&all, ". ["), "{key}");
    assert!(count(&key, "[chain]") + count(&key, "[parity]") > 0, "{key}");
}

#[test]
fn where_trials_end_a_step_names_the_rules_that_leave_no_case() {
    // No one cell shows that four rooks cannot stand in three columns.
    let rules = r#"
genre("crowded")
rook = answer(cells, SHADE)
for line in rows:
    rule("row", rook[cells[0]] or any(rook[c] for c in line[1:]), f"{line} has a rook")
    rule("margin", not any(rook[c] for c in line[:1] if c != cells[0]), f"{line} starts empty")
for line in columns[1:]:
    for a in line:
        rule("column", not rook[a] or not any(rook[b] for b in line if b != a), f"{a} is alone")
rule("all-or-none", not rook[cells[0]] or sum(rook[c] for c in cells) == 1, "the corner is alone")
"#;
    let desk =
        Desk::with(&[("c.rules", rules), ("c", "crowded\n. . . .\n. . . .\n. . . .\n. . . .")]);
    let record = &desk.records("explain --genre c.rules c", 0)[0];
    let first = record["steps"].as_array().unwrap().iter().find(|step| step["rule"] == "cases");
    assert!(text(&first.unwrap()["text"]).contains("has a rook"), "{record}");
    assert_eq!([&record["grade"], &record["status"]], ["trial", "unique"]);
}

#[test]
fn a_noun_agrees_with_its_number() {
    let desk = Desk::with(&[("p", "aqre\n1 . 2 .\n\na a b b"), ("a", ". . . .")]);
    desk.run("check p a").expect(1, "has 1 shaded cell (").expect(1, "has 2 shaded cells (");
}
