//! The library from outside, through its public items alone.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use pencilsat::{
    CompareRequest, ComparisonSummary, ErrorKind, GenerateRequest, Puzzle, Reader, Solver, Status,
};
use serde_json::{Value as Json, json};

const KAKURO: &str = "kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . .";
const TWO_ANSWERS: &str = "nurikabe\n2 .\n. .";
const NO_ANSWER: &str = "nurikabe\n1 1\n. .";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// What a command prints for `input`, without the keys that only the command line has.
fn printed(command: &str, input: &str) -> Json {
    let mut child = Command::new(env!("CARGO_BIN_EXE_pencilsat"))
        .args(command.split(' ').chain(["--json", "--jobs", "1"]))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let mut record: Json =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    record.as_object_mut().unwrap().retain(|key, _| key != "id" && key != "seconds");
    record
}

#[test]
fn results_serialise_as_the_commands_print_them() {
    let (solver, kakuro, draft) = (Solver::new(), puzzle(KAKURO), puzzle(TWO_ANSWERS));
    assert_eq!(json!(solver.solve(&draft).unwrap()), printed("solve -", TWO_ANSWERS));
    assert_eq!(json!(solver.count(&draft, 9).unwrap()), printed("count -", TWO_ANSWERS));
    assert_eq!(json!(solver.hint(&kakuro, None).unwrap()), printed("explain - --hint", KAKURO));
    assert_eq!(json!(kakuro.analyze().unwrap()), printed("analyze -", KAKURO));

    let sizes = CompareRequest::new().sizes_only(true);
    assert_eq!(
        json!(solver.compare(&kakuro, &sizes).unwrap()),
        printed("compare --sizes -", KAKURO)
    );

    let mut steps = Vec::new();
    let mut explained = json!(solver.explain(&draft, |step| steps.push(step)).unwrap());
    explained["steps"] = json!(steps);
    assert_eq!(explained, printed("explain -", TWO_ANSWERS));

    let request = GenerateRequest::new("hitori").unwrap().size(5, 5).seed(4);
    let made = solver.generate(&request).unwrap();
    assert_eq!(json!(made), printed("generate hitori --size 5 --seed 4", ""));
}

#[test]
fn a_violation_serialises_with_its_cells() {
    let broken = puzzle(KAKURO).check("# # #\n# 1 2\n# 3 3").unwrap();
    let repeated = broken.iter().find(|broken| broken.to_string().contains("repeats")).unwrap();
    let record = json!(repeated);
    assert_eq!(
        (&record["rule"], &record["cells"]),
        (&json!(repeated.rule()), &json!([[3, 2], [3, 3]]))
    );
}

#[test]
fn steps_lead_to_the_verdict_and_the_grade() {
    let (solver, mut steps) = (Solver::new(), Vec::new());
    let explanation = solver.explain(&puzzle(KAKURO), |step| steps.push(step)).unwrap();
    assert_eq!(
        (explanation.solution().status(), explanation.grade()),
        (Status::Unique, Some("basic"))
    );
    assert!(
        steps[0].rule().is_some()
            && !steps[0].cells().is_empty()
            && !steps[0].evidence().is_empty()
    );
    assert_eq!(steps.last().unwrap().kind(), "answer");

    steps.clear();
    let explanation = solver.explain_first(&puzzle(TWO_ANSWERS), |step| steps.push(step)).unwrap();
    assert_eq!(
        (explanation.solution().status(), explanation.grade()),
        (Status::Solved, Some("guessing"))
    );
    assert_eq!(steps.last().unwrap().depth(), 1);
    assert_eq!(solver.rules("hard").unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_trial_has_a_refutation_that_ends_in_a_dead_end() {
    let request = GenerateRequest::new("sudoku").unwrap().difficulty("trial").unwrap();
    let made = Solver::new().generate(&request).unwrap();
    let trials = |solver: Solver| {
        let mut trials = Vec::new();
        solver.explain(made.puzzle(), |step| trials.extend(step.refutation().pop())).unwrap();
        trials
    };
    let ends = trials(Solver::new());
    assert!(!ends.is_empty() && ends.iter().all(|end| end.kind() == "dead-end"));
    assert!(trials(Solver::new().rules("basic").unwrap()).is_empty());
}

#[test]
fn a_hint_is_a_step_or_says_why_there_is_none() {
    let hint = |text, notes| Solver::new().hint(&puzzle(text), notes);
    let next = hint(KAKURO, Some("# # #\n# 1 2\n# 3 ?")).unwrap();
    assert_eq!((next.kind(), next.cells()), ("step", vec![(3, 3)]));
    assert_eq!(next.step().unwrap().to_string(), next.to_string());
    let wrong = hint(KAKURO, Some("# # #\n# 2 ?\n# ? ?")).unwrap();
    assert_eq!((wrong.kind(), wrong.cells()), ("mistake", vec![(2, 2)]));
    assert_eq!(hint(KAKURO, Some("# # #\n# 1 2\n# 3 1")).unwrap().kind(), "finished");
    assert_eq!(hint(NO_ANSWER, None).unwrap().kind(), "unsat");
    assert_eq!(hint(KAKURO, Some("1 2")).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn why_finds_the_conflict_or_the_open_cells() {
    let why = |text| {
        let solver = Solver::new();
        solver.why(&solver.solve(&puzzle(text)).unwrap()).unwrap()
    };
    assert!(why(KAKURO).is_none());
    assert_eq!(why(TWO_ANSWERS).unwrap().cells(), [(1, 2), (2, 1)]);
    let impossible = "sudoku\n1 . . 1\n. . 2 .\n. . . .\n. . . .";
    let conflict = why(impossible).unwrap();
    assert_eq!(conflict.cells(), [(1, 1), (1, 4)]);
    assert_eq!(json!(conflict), printed("solve --why -", impossible)["why"]);
}

#[test]
fn comparisons_add_up() {
    let request = CompareRequest::new().encoding("compact").backend("varisat").unwrap();
    let mut summary = ComparisonSummary::new();
    for text in [TWO_ANSWERS, NO_ANSWER] {
        summary.add(&Solver::new().compare(&puzzle(text), &request).unwrap());
    }
    let record = json!(summary);
    assert_eq!((summary.puzzles(), record["encodings"].as_array().unwrap().len()), (2, 1));
    let backends = record["backends"].as_array().unwrap().iter();
    let finished = backends.map(|row| json!([row["backend"], row["finished"]]));
    assert_eq!(Json::from_iter(finished), json!([["varisat", 2], ["propagation", 2]]));
}

#[test]
fn a_generated_puzzle_has_its_answer_and_grade() {
    let request = GenerateRequest::new("kakuro").unwrap().size(5, 5).difficulty("basic").unwrap();
    let solver = Solver::new();
    let [first, second] = [1, 2].map(|n| solver.generate(&request.clone().number(n)).unwrap());
    assert_ne!(first.puzzle().to_string(), second.puzzle().to_string());
    let solution = solver.solve(first.puzzle()).unwrap();
    assert_eq!(
        (solution.status(), solution.answer().unwrap().rows()),
        (Status::Unique, first.answer().rows())
    );
    assert_eq!((first.grade(), solver.grade(first.puzzle()).unwrap()), ("basic", "basic"));

    assert_eq!(solver.generate(&request.clone().size(0, 5)).unwrap_err().kind(), ErrorKind::Input);
    let late = solver.timeout(Duration::ZERO).generate(&request);
    assert_eq!(late.unwrap_err().kind(), ErrorKind::GaveUp);
    assert!(GenerateRequest::new("crossword").is_err() && request.difficulty("mild").is_err());
}

#[test]
fn a_reading_tells_what_it_passed_over() {
    let text = "A puzzle for Monday\nnurikabe\n2 .\n. .\n";
    let reading = Reader::new().readings("-", text.as_bytes()).next().unwrap().1.unwrap();
    let [title] = reading.passed_over() else { panic!("{reading:?}") };
    assert_eq!((title.lines(), title.text()), (1..=1, "A puzzle for Monday"));
    assert_eq!(json!(reading), printed("convert -", text));
}

#[test]
fn an_error_names_a_setting_and_only_the_command_line_a_flag() {
    let kakuro = puzzle(KAKURO);
    let too_large = Solver::new().max_clauses(1).encode(&kakuro).unwrap_err();
    let unsolved = Solver::new().presolve(false).max_clauses(1).solve(&kakuro).unwrap();
    let explained = Solver::new().max_steps(1).explain(&kakuro, drop).unwrap();
    assert_eq!(explained.solution().status(), Status::Unknown);
    for (error, setting, command) in [
        (unsolved.gave_up().unwrap(), "max-clauses", "solve --no-presolve --max-clauses 1 -"),
        (unsolved.gave_up().unwrap(), "max-clauses", "count --no-presolve --max-clauses 1 -"),
        (&too_large, "max-clauses", "encode --max-clauses 1 -"),
        (explained.solution().gave_up().unwrap(), "max-steps", "explain --max-steps 1 -"),
    ] {
        assert!(error.setting() == Some(setting) && !error.to_string().contains("--"));
        let reason = printed(command, KAKURO)["reason"].to_string();
        assert!(reason.contains(&format!("{error}; --{setting} N")), "{reason}");
    }
}

#[test]
fn a_puzzle_is_debugged_as_its_text() {
    assert_eq!(format!("{:?}", puzzle("masyu\nw .")), r#"Puzzle("masyu\nw .\n")"#);
}
