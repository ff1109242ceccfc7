//! Tests that need other programs. `.ci/run` installs those and runs these with `--ignored`.

use itertools::iproduct;
use pencilsat::Solver;

use crate::*;

const SOLVERS: [&str; 4] = ["cadical", "minisat", "picosat", "cryptominisat5"];

#[test]
#[ignore = "needs cadical, minisat, picosat and cryptominisat5"]
fn real_solvers_give_the_same_verdicts() {
    let desk =
        Desk::with(&[("k", KAKURO), ("n", NURIKABE), ("two", TWO_ANSWERS), ("none", NO_ANSWER)]);
    for solver in SOLVERS {
        let ran = desk.run(&format!("solve --json --no-presolve --solver {solver} k n two none"));
        assert_eq!(ran.column("status"), ["unique", "unique", "multiple", "unsat"], "{solver}");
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
        .filter(|&name| name != "propagation")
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
fn completions_know_the_commands_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Desk::new().run(&format!("completions {shell}")).expect(0, "render").stdout;
        assert!(script.contains("no-presolve") && script.contains("varisat"), "{shell}");
    }
}
