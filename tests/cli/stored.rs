//! What a release wrote must open in every later one. These fixtures are never made again.
//! The bundle and the results of `tests/fixtures/suite-1` are opened in `bench.rs`.

use crate::*;

#[test]
fn puzzles_and_answers_of_the_first_release_still_open() {
    let (desk, path) = (Desk::new(), fixture("text-1.jsonl"));
    let stored = json_lines(&fs::read_to_string(&path).unwrap());
    let solved = desk.records(&format!("solve '{}'", path.display()), 0);
    assert_eq!(solved.len(), 13);
    for (stored, solved) in stored.iter().zip(&solved) {
        assert_eq!([&solved["genre"], &solved["answer"]], [&stored["id"], &stored["answer"]]);
    }
    desk.output(&format!("check '{0}' '{0}'", path.display()), 0, "13 right");
}

#[test]
fn dimacs_of_format_1_still_decodes() {
    for (name, status, row) in [
        ("kakuro", "solved", "# 9 1 8"),
        ("nurikabe-uniqueness", "multiple", ". #"),
        ("knossos", "solved", "1 2"),
        ("masyu", "solved", "ns . ns"),
        ("hourglass", "solved", "2 1 2"),
        ("cryptarithm", "solved", "4 + 4 = 8"),
    ] {
        let path = fixture(&format!("dimacs-1/{name}"));
        let ran = Desk::new().run(&format!("decode --json '{0}.cnf' '{0}.result'", path.display()));
        assert_eq!(ran.expect(0, row).record()["status"], status);
    }
}

#[test]
fn opb_knf_and_minizinc_of_format_1_still_decode() {
    let answers = ["opb", "knf", "mzn"].map(|format| {
        let path = fixture(&format!("formats-1/nurikabe.{format}"));
        let mut records =
            Desk::new().records(&format!("decode '{0}' '{0}.result'", path.display()), 0);
        assert_eq!(records[0]["status"], "solved");
        records.remove(0)["answer"].take()
    });
    assert!(answers[0].is_array() && answers.iter().all_equal(), "{answers:?}");
}

#[test]
fn rule_files_of_format_1_and_dimacs_of_format_2_keep_their_meaning() {
    let (desk, path) = (Desk::new(), fixture("rules-1/every-word"));
    let solved = desk.records(&format!("solve --genre '{0}.rules' '{0}.txt'", path.display()), 0);
    let answer = json!(["# . #", "# # #", ". . #"]);
    assert_eq!([&solved[0]["status"], &solved[0]["answer"]], [&json!("unique"), &answer]);
    let decoded = desk.records(&format!("decode '{0}.cnf' '{0}.result'", path.display()), 0);
    assert_eq!(decoded[0]["answer"], answer);
}
