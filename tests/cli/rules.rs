//! Rule files: every command takes one, and a faulty or hostile one gets a message with its line.

use crate::*;

const NORINORI: &str = include_str!("../../examples/rules/norinori.rules");
const PUZZLE: &str = include_str!("../../examples/rules/norinori.txt");
const ANSWER: &str = include_str!("../../examples/rules/norinori.answer");
const OPENING: &str = "genre('g')\nx = answer(cells, range(3))\n";

fn desk() -> Desk {
    Desk::with(&[("n.rules", NORINORI), ("p.txt", PUZZLE), ("p.answer", ANSWER)])
}

fn rows() -> Value {
    json!(ANSWER.lines().collect_vec())
}

/// Runs a command with these lines below the [`OPENING`], on a blank board.
fn run(command: &str, lines: &str) -> Ran {
    let desk =
        Desk::with(&[("g.rules", &format!("{OPENING}{lines}\n")), ("p.txt", "g\n. .\n. .\n")]);
    desk.run(&format!("{command} --genre g.rules p.txt"))
}

#[test]
fn each_example_file_passes_its_own_test() {
    let files =
        fs::read_dir(in_project("examples/rules")).unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.extension().unwrap() == "rules").collect_vec();
    assert!(files.len() >= 4);
    for file in files {
        let shared =
            in_project("examples/puzzles").join(file.with_extension("txt").file_name().unwrap());
        let puzzle = if shared.exists() { shared } else { file.with_extension("txt") };
        Desk::new().output(
            &format!("test '{}' '{}'", file.display(), puzzle.display()),
            0,
            "passed",
        );
    }
}

#[test]
fn every_command_takes_a_rule_file() {
    let desk = desk();
    let with = |command: &str| format!("{command} --genre n.rules p.txt");
    for options in Solver::backends().map(|name| format!("--backend {name}")).chain([String::new()])
    {
        assert_eq!(desk.records(&with(&format!("solve {options}")), 0)[0]["answer"], rows());
    }
    assert_eq!(desk.records(&with("count"), 0)[0]["count"], 1);
    desk.output(&with("solve --proof"), 0, "proof:");
    desk.output(&with("encode --readable"), 0, "the room at r1c2 has two shaded cells");
    desk.output(&with("encode --encoding compact+cardinality=adder"), 0, "c clauses room-count");
    desk.output(&with("explain"), 0, "has two shaded cells");
    desk.output(&with("compare"), 0, "compact");
    desk.output(&with("render --solved"), 0, "<svg");
    desk.output(&(with("check") + " p.answer"), 0, "right");
    desk.output("encodings n.rules", 0, "norinori");
    desk.output(&with("suite --scramble --out-dir bundle"), 0, "2 instances");
    fs::remove_file(desk.path("n.rules")).unwrap();
    desk.output("bench bundle", 0, "");
}

#[test]
fn dimacs_carries_the_rule_file_as_text() {
    let desk = desk();
    let odd = "note = '''a \u{1b}[2J --x \u{2028}  \n\n\tp cnf 1 1 é'''  \n".to_owned()
        + &"#".repeat(3000);
    desk.write(
        "n.rules",
        format!("{NORINORI}{odd}\nrule('odd', len(note) == 28, 'it is whole')\n"),
    );
    desk.output("encode --genre n.rules p.txt -o p.cnf", 0, "");
    fs::remove_file(desk.path("n.rules")).unwrap();
    let cnf = desk.read("p.cnf");
    assert!(
        cnf.starts_with("c pencilsat-dimacs 2\n")
            && !cnf.contains(['\u{1b}', '\u{2028}', '\t'])
            && !cnf.contains("n.rules")
    );
    assert_eq!(desk.records("solve p.cnf", 0)[0]["answer"], rows());
    desk.write("p.cnf", cnf.replace("c rules \"genre", "c rules genre"));
    desk.output("solve p.cnf", 2, "a `c rules` line is damaged");
}

#[test]
fn a_file_takes_the_place_of_a_built_in_genre_and_of_no_other() {
    let desk = desk();
    let rules = fs::read_to_string(in_project("crates/rules/genres/nurikabe.rules")).unwrap();
    let url = "'https://puzz.link/p?nurikabe/3/3/3k1g1'";
    desk.write("same.rules", &rules);
    let rules = rules.lines().filter(|line| !line.starts_with("puzzlink")).join("\n") + "\n";
    desk.write("other.rules", rules + "rule('corner', shaded[cells[1]], 'r1c2 is shaded')\n");
    desk.output(&format!("solve --genre same.rules {url}"), 0, "unique");
    desk.output(&format!("solve --genre other.rules {url}"), 1, "unsat");
    desk.output(
        &format!("convert --to url --genre other.rules {url}"),
        2,
        "cannot hold a rule file",
    );
    desk.output(
        &format!("solve --genre n.rules {url}"),
        2,
        "a puzzle of nurikabe, but the rule file is for norinori",
    );
}

#[test]
fn a_file_as_people_save_it_means_the_same() {
    let desk = desk();
    let wide: Vec<u8> =
        format!("\u{feff}{NORINORI}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        format!("\u{feff}{NORINORI}"),
        NORINORI.replace('\n', "\r\n"),
        NORINORI.replace('\n', "\r"),
        NORINORI.replace("    ", "\t"),
    ];
    for bytes in forms.map(String::into_bytes).into_iter().chain([wide]) {
        desk.write("n.rules", bytes);
        assert_eq!(desk.records("solve --genre n.rules p.txt", 0)[0]["answer"], rows());
    }
}

#[test]
fn the_checker_names_the_rule_its_sentence_and_its_cells() {
    let desk =
        Desk::with(&[("n.rules", NORINORI), ("p.txt", "norinori\n. . .\n. . .\n\na a b\na b b\n")]);
    let violations = |answer: &str| {
        desk.pipe("check --json --genre n.rules p.txt -", answer).record()["violations"].clone()
    };
    let count = json!({ "rule": "room-count", "message": "the room at r1c3 has two shaded cells", "cells": [[1, 3], [2, 2], [2, 3]] });
    assert_eq!(violations("# . .\n# . ."), json!([count]));
    let rules = |answer| {
        violations(answer)
            .as_array()
            .unwrap()
            .iter()
            .map(|own| text(&own["rule"]).to_owned())
            .collect_vec()
    };
    assert_eq!(rules("? ? .\n? . ?"), ["room-count", "unfilled"]);
    assert_eq!(rules("? ? .\n? ? ?"), ["unfilled"]);
}

#[test]
fn a_shaded_cell_is_not_taken_for_the_clue_that_looks_like_it() {
    let rules = "genre('g')\nclue = clues(['#'])\nx = answer(cells, SHADE)\nrule('r', all(x[c] == (clue[c] == '#') for c in cells), 's')";
    let desk = Desk::with(&[("g.rules", rules), ("p.txt", "g\n# .\n")]);
    desk.pipe("check --genre g.rules p.txt -", "# .").expect(0, "right");
}

#[test]
fn large_numbers_are_multiplied() {
    let rules = "genre('g')\nx = answer(cells, range(1, 201))\nrule('r', x[0, 0] * x[0, 1] == 391 and x[0, 0] < x[0, 1], 's')";
    let desk = Desk::with(&[("g.rules", rules), ("p.txt", "g\n. .\n")]);
    let solved = &desk.records("solve --genre g.rules p.txt", 0)[0];
    assert_eq!([&solved["status"], &solved["answer"]], [&json!("unique"), &json!(["17 23"])]);
}

#[test]
fn an_error_has_its_place_its_cause_and_a_fix() {
    let ran = run("solve", "for c in cells:\n    rule('r', x[neighbors(c)[0]], 's')");
    let excerpt = "  4 |     rule('r', x[neighbors(c)[0]], 's')\n    |                 ^^^^^^^^^\n";
    ran.expect(
        2,
        &format!("g.rules:4:17: there is no `neighbors`: did you mean `neighbours`?\n{excerpt}"),
    );
    for (lines, cause) in [
        (
            "for c in cells:\n    y = x[c.row, c.col + 1]",
            "g.rules:4:9: (0, 2) is off the board (where c is r1c2)",
        ),
        ("y = 2 // x[0, 0]", "divides by 0: test the divisor first (for some answers)"),
        ("y = min(v for v in x.values() if v)", "the list is empty"),
        ("if x[0, 0]:\n    y = 1\nrule('r', y, 's')", "`y` gets a value only for some answers"),
        ("y = (v for v in x.values())\nrule('r', any(y) and all(y), 's')", "has been used already"),
        ("rule('r', x[0, 0])", "write `rule(name, holds, sentence)`"),
        ("if x[0, 0] = 1:\n    pass", "g.rules:3:"),
        ("y = []\ny.append(1)", "cannot be changed"),
        ("y = 1 / 2", "divide with `//`"),
    ] {
        run("solve", lines).expect(2, cause);
    }
}

#[test]
fn a_strangers_file_is_refused_at_a_limit() {
    let doubled =
        |start: &str, step: &str| format!("y = {start}\nfor i in range(100):\n    y = {step}");
    for (lines, cause) in [
        ("import os".into(), "no `import`"),
        ("open('x')".into(), "there is no `open`"),
        ("y = cells.__class__".into(), "there is no `.__class__`"),
        ("while True:\n    pass".into(), "no `while`"),
        ("def f():\n    return f()\nf()".into(), "calls itself"),
        ("y = [0] * 10**15".into(), "million steps"),
        ("y = list(range(10**12))".into(), "million steps"),
        (doubled("[0]", "y + y"), "million steps"),
        (doubled("'ab'", "y + y"), "at most 2000 bytes"),
        (doubled("[]", "[y]"), "over 16 deep"),
        (doubled("3", "y * y"), "too large"),
        (doubled("x[0, 0]", "y + y"), "too large"),
        (format!("y = {}1{}", "(".repeat(1500), ")".repeat(1500)), "deep"),
        (format!("y = {}1", "-".repeat(3000)), "deep"),
        (format!("y = 1{}", "+1".repeat(20_000)), "at most 4000 words"),
        ("y = 1\n".repeat(20_000), "at most 64 KiB"),
    ] {
        run("solve", &lines).expect(2, cause).expect(2, "g.rules:");
    }
    let endless = "for a in range(10**4):\n    for b in range(10**4):\n        y = a * b";
    assert_eq!(
        run("solve --json --timeout 0.01", endless).expect(3, "").record()["status"],
        "unknown"
    );
}

#[test]
fn a_sentence_stays_text() {
    let lines = "rule('r', x[0, 0] > x[0, 1], 'a\\np cnf 0 0\\x1b[2J')";
    for command in ["encode --readable", "explain --first"] {
        assert!(!run(command, lines).expect(0, "a p cnf 0 0 [2J").stdout.contains('\u{1b}'));
    }
    let desk = Desk::with(&[
        ("g.rules", "genre('g')\nclues(['<b>&'])\nanswer(cells, ['<i>'])"),
        ("p.txt", "g\n<b>& .\n"),
    ]);
    let svg = desk.output("render --solved --genre g.rules p.txt", 0, "");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        ["<b>&", "<i>"].iter().all(|&word| document
            .descendants()
            .any(|node| node.text().map(str::trim) == Some(word)))
    );
}

#[test]
fn an_author_learns_what_is_wrong_with_a_file() {
    let desk = desk();
    desk.output("test n.rules p.txt", 0, "yours is the only answer\nEach rule mattered");
    let test = |rules: &str| {
        desk.write("n.rules", rules);
        desk.run("test n.rules p.txt")
    };
    test(&NORINORI.replace("== 1", "== 2")).expect(1, "rejected").expect(1, "domino: a shaded");
    test(&NORINORI.replace("== 1", "<= 1"))
        .expect(1, "another answer than yours")
        .expect(1, ": shaded or unshaded");
    let idle = format!(
        "{NORINORI}rule('some', any(shaded.values()), 's')\nif width > 99:\n    rule('wide', False, 's')\n"
    );
    test(&idle)
        .expect(0, "n.rules:12: the rule some never mattered")
        .expect(0, "n.rules:14: no puzzle reached this rule");
    fs::remove_file(desk.path("p.answer")).unwrap();
    test(&format!("{NORINORI}rule('none', not any(shaded.values()), 's')"))
        .expect(1, "it has one without the rule none");
}
