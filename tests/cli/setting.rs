//! `generate` from rule files, with a setter's theme, and in series.

use crate::*;

fn generate(desk: &Desk, arguments: &str) -> Value {
    let record = desk.records(&format!("generate {arguments}"), 0).remove(0);
    desk.write("made", text(&record["puzzle"]));
    record
}

/// Which cells of the first grid have clues.
fn places(record: &Value) -> Vec<Vec<bool>> {
    let rows = text(&record["puzzle"]).lines().skip(1).take_while(|row| !row.is_empty());
    rows.map(|row| row.split_whitespace().map(|word| word != ".").collect()).collect()
}

#[test]
fn each_kind_of_layer_is_generated_with_one_answer() {
    let desk = Desk::new();
    for genre in [
        "kurodoko",
        "star-battle",
        "skyscrapers",
        "slant",
        "futoshiki",
        "yajilin",
        "shikaku",
        "sudoku+thermometers --size 4",
        "cryptarithm",
        "hourglass",
        "pair-sums",
    ] {
        let record = generate(&desk, genre);
        let solved = &desk.records("solve --no-presolve made", 0)[0];
        assert_eq!([&solved["status"], &solved["answer"]], [&json!("unique"), &record["answer"]]);
        assert_eq!(generate(&desk, genre)["puzzle"], record["puzzle"]);
    }
}

#[test]
fn a_users_file_gets_each_grade_that_is_asked_for() {
    let desk = Desk::with(&[("my.rules", include_str!("../../examples/rules/kurodoko.rules"))]);
    for (rank, grade) in (1..).zip(["basic", "intermediate", "advanced"]) {
        generate(&desk, &format!("my.rules --size 5 --difficulty {grade}"));
        let told = &desk.records("explain --genre my.rules made", 0)[0];
        assert_eq!(told["grade"], grade);
        assert_eq!(told["difficulty"].as_f64().unwrap() as u64, rank);
    }
}

#[test]
fn a_theme_is_kept() {
    let desk = Desk::with(&[
        ("pattern", "#..#.\n.....\n.#.#.\n.....\n#...#\n"),
        ("part", "1 2 3 4\n? ? ? ?\n? ? ? ?\n? ? ? ?\n"),
    ]);
    let turned = places(&generate(&desk, "sudoku --size 6 --symmetric quarter-turn"));
    assert!((0..36).all(|at| turned[at / 6][at % 6] == turned[at % 6][5 - at / 6]));
    let mirrored = places(&generate(&desk, "kurodoko --size 5 --symmetric left-right"));
    assert!(mirrored.iter().all(|row| row.iter().eq(row.iter().rev())));

    let patterned = places(&generate(&desk, "kurodoko --pattern pattern")).concat();
    assert_eq!(
        patterned.iter().positions(|&is_clue| is_clue).collect_vec(),
        [0, 3, 11, 13, 20, 24]
    );
    assert_eq!(generate(&desk, "skyscrapers --size 4 --part part")["answer"][0], "1 2 3 4");
    desk.output("generate kurodoko --size 4x5 --symmetric diagonal", 2, "needs a square board");
    desk.output("generate kurodoko --pattern pattern --symmetric", 2, "lacks the symmetry");
}

#[test]
fn mending_keeps_a_symmetry_and_reaches_a_grade() {
    let desk = Desk::with(&[("draft", "kurodoko\n3 . . 3\n. . . .\n. . . .\n3 . . 3\n")]);
    let mended = generate(&desk, "--from draft --symmetric --difficulty easy --fixed r1c1");
    let clues = places(&mended).concat();
    assert!(clues.iter().eq(clues.iter().rev()));
    assert!(text(&mended["puzzle"]).starts_with("kurodoko\n3 "));
    assert_eq!(desk.records("explain made", 0)[0]["grade"], "basic");
}

#[test]
fn a_series_has_no_repeat_and_says_when_there_are_no_more() {
    let desk = Desk::new();
    let ran = desk
        .run("generate latin-square --size 2 --count 30 --json")
        .expect(3, "only 8 different puzzles");
    let records = json_lines(&ran.stdout);
    assert_eq!(records.iter().filter_map(|own| own["puzzle"].as_str()).unique().count(), 8);
    desk.write("made.jsonl", &ran.stdout);
    desk.output("solve made.jsonl", 0, "8 unique");
}
