//! Tests that need other programs. `.ci/run` installs those and runs these with `--ignored`.

use itertools::iproduct;
use pencilsat::Solver;

use crate::*;

const SOLVERS: [&str; 6] = ["cadical", "minisat", "picosat", "cryptominisat5", "clasp", "z3"];

#[test]
#[ignore = "needs the solvers"]
fn real_solvers_give_the_same_verdicts() {
    let desk =
        Desk::with(&[("k", KAKURO), ("n", NURIKABE), ("two", TWO_ANSWERS), ("none", NO_ANSWER)]);
    for solver in SOLVERS {
        let ran = desk.run(&format!("solve --json --no-presolve --solver {solver} k n two none"));
        assert_eq!(ran.column("status"), ["unique", "unique", "multiple", "unsat"], "{solver}");
    }
}

#[test]
#[ignore = "needs the solvers"]
fn real_solvers_read_our_files_and_we_decode_their_results() {
    let desk = Desk::with(&[("k", include_str!("../../examples/puzzles/kakuro.txt"))]);
    desk.write("s", format!("sudoku\n{}", format!("{}\n", ". ".repeat(16)).repeat(16)));
    for (solver, puzzle) in iproduct!(SOLVERS, ["k", "s"]) {
        desk.output(&format!("encode {puzzle} -o f.cnf"), 0, "written");
        let script =
            format!("{solver} f.cnf {} result", if solver == "minisat" { "" } else { ">" });
        Command::new("sh").args(["-c", &script]).current_dir(desk.path(".")).output().unwrap();
        assert_eq!(desk.records("decode f.cnf result", 0)[0]["status"], "solved", "{solver}");
    }
}

#[test]
#[ignore = "needs the solvers"]
fn real_solvers_that_stop_at_their_own_limits_leave_a_puzzle_unknown() {
    let desk = Desk::new();
    desk.write("hard", &suite::puzzles_of("--family kakuro-rooms-changed:size=6x4,rooms=6")[0]);
    for solver in [
        "cadical -c 5",
        "minisat -cpu-lim=1",
        "picosat -l 5",
        "cryptominisat5 --maxconfl 5",
        "clasp --time-limit=1",
        "timeout 0.2 minisat",
    ] {
        let records = desk.records(&format!("solve hard --no-presolve --solver '{solver}'"), 3);
        assert_eq!(records[0]["status"], "unknown", "{solver}");
    }
}

#[test]
#[ignore = "needs rate and cadical"]
fn an_outside_checker_confirms_the_proofs() {
    let desk = Desk::with(&[
        ("k", include_str!("../../examples/puzzles/kakuro.txt")),
        ("s", KAKURO),
        ("n", NURIKABE),
        ("none", NO_ANSWER),
        ("small", include_str!("../../examples/puzzles/nurikabe-small.txt")),
        ("easy", "nurikabe\n. . .\n2 . 1"),
        ("odd", "kakuro\n\\ 10\\ 8\\\n\\7 . 3\n\\12 . ."),
    ]);
    let embedded = Solver::backends()
        .filter(|&name| !["kissat", "propagation"].contains(&name))
        .map(|name| format!("--backend {name}"));
    let provers: Vec<_> = embedded.chain(["--solver 'cadical {cnf} {proof}'".into()]).collect();
    let cases = [
        ("k", "compact"),
        ("s", "direct"),
        ("n", "compact"),
        ("small", "textbook"),
        ("easy", "compact"),
        ("odd", "compact"),
        ("none", "compact"),
        ("none", "textbook"),
    ];
    let verified = |formula: &str, proof: &str| {
        Command::new("rate")
            .args([desk.path(formula), desk.path(proof)])
            .output()
            .unwrap()
            .status
            .success()
    };
    for (prover, (name, encoding)) in iproduct!(provers, cases) {
        let record = desk
            .run(&format!("solve --json --proof {prover} --encoding {encoding} {name}"))
            .record();
        let [formula, proof] = ["formula", "proof"]
            .map(|key| record[key].as_str().unwrap_or_else(|| panic!("{record}")));
        assert!(verified(formula, proof), "{prover} on {name} in {encoding}");
    }
    desk.run("encode n -o satisfiable.cnf");
    assert!(!verified("satisfiable.cnf", "cnf-out/n.compact.proved.drat"));
}

#[test]
#[ignore = "needs the solvers"]
fn real_proofs_are_named_for_their_format() {
    let desk = Desk::with(&[("n", NURIKABE)]);
    for (solver, extension) in [
        ("cadical {cnf} {proof}", ".drat"),
        ("cadical --no-binary {cnf} {proof}", ".drat"),
        ("cryptominisat5 {cnf} {proof}", ".frat"),
        ("picosat -R {proof}", ".rup"),
    ] {
        let ran = desk.run(&format!("solve n --json --proof --solver '{solver}'"));
        assert!(text(&ran.record()["proof"]).ends_with(extension), "{ran:?}");
        assert_eq!(ran.stderr.contains("not in DRAT"), extension != ".drat", "{ran:?}");
    }
}

/// On the example of each genre and variant, and on boards with two answers and with none.
fn agrees_on_every_example(solver: &str) {
    let desk = Desk::with(&[("two", TWO_ANSWERS), ("none", NO_ANSWER)]);
    let folders = ["examples/puzzles", "examples/variants"]
        .map(|name| in_project(name).display().to_string());
    let verdicts = |options: &str| {
        let records =
            desk.records(&format!("solve two none '{}' {options}", folders.join("' '")), 1);
        let answer = |own: &Value| (own["status"] == "unique").then(|| own["answer"].clone());
        records.iter().map(|own| json!([own["id"], own["status"], answer(own)])).collect_vec()
    };
    itertools::assert_equal(verdicts(&format!("--solver '{solver}'")), verdicts(""));
    // The same through stored files, which have comments.
    desk.output("suite --family nurikabe-answer:size=5 --family kakuro-second:size=5 --encoding opb,mzn --scramble", 0, "4 instances");
    let standing = &desk.records(&format!("bench --solver '{solver}'"), 0)[0];
    assert_eq!([&standing["sat"], &standing["unsat"], &standing["rank"]], [1, 1, 1]);
}

#[test]
#[ignore = "needs clasp"]
fn clasp_solves_our_opb() {
    agrees_on_every_example("clasp {opb}");
}

#[test]
#[ignore = "needs exact"]
fn a_cutting_planes_solver_solves_our_opb() {
    agrees_on_every_example(&format!(
        "python3 {} {{opb}}",
        in_project("examples/solve_opb_with_exact.py").display()
    ));
}

#[test]
#[ignore = "needs minizinc"]
fn gecode_solves_our_minizinc() {
    agrees_on_every_example("minizinc --solver gecode {mzn}");
}

#[test]
#[ignore = "needs rate and cadical"]
fn an_outside_checker_confirms_the_proofs_in_bench() {
    let desk = Desk::with(&[("liar", "echo 0 >$2; cadical -q $1")]);
    desk.output("suite --family kakuro-rooms-changed:rooms=3", 0, "1 instance");
    let solvers = "--backend varisat --proofs --solver 'cadical {cnf} {proof}' --solver 'sh liar {cnf} {proof}'";
    let standings = desk.records(&format!("bench {solvers}"), 1);
    let rows = standings.iter().map(|own| json!([own["verified"], own["wrong"]])).collect_vec();
    assert_eq!(rows, [json!([1, 0]), json!([1, 0]), json!([0, 1])]);
}

#[test]
fn completions_know_the_commands_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Desk::new().run(&format!("completions {shell}")).expect(0, "render").stdout;
        assert!(script.contains("no-presolve") && script.contains("varisat"), "{shell}");
    }
}
