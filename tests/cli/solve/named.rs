//! What is named does the work, and every result says what did.

use pencilsat::{Puzzle, Solver};

use crate::*;

#[test]
fn naming_a_backend_or_an_encoding_turns_the_presolve_off() {
    let desk = Desk::with(&[("k", KAKURO)]);
    let default = Solver::backends().next().unwrap();
    let named = Solver::backends().map(|name| (format!("--backend {name}"), name));
    let others = [
        ("", "presolve"),
        ("--no-presolve", default),
        ("--encoding compact", default),
        ("--presolve --encoding direct --backend splr", "presolve"),
        ("--presolve --backend propagation", "propagation"),
    ];
    for (options, engine) in named.chain(others.map(|(options, name)| (options.into(), name))) {
        for command in ["solve", "count", "count --limit 0"] {
            let line = format!("{command} k {options}");
            assert_eq!(desk.records(&line, 0)[0]["engine"], engine, "{line}");
            desk.output(&line, 0, &format!(" (by {engine}, "));
        }
    }
    desk.output("solve k --encoding direct --max-clauses 1", 3, "above the limit");
    desk.output("solve k --presolve --no-presolve", 2, "cannot be used with");
}

#[cfg(unix)]
#[test]
fn every_command_runs_the_solver_that_is_named() {
    let desk = Desk::with(&[("k", KAKURO), ("f.cnf", "p cnf 1 1\n1 0\n")]);
    for command in ["solve k", "count k", "encode --uniqueness k", "reduce sat f.cnf --solve"] {
        desk.output(&format!("{command} --solver false"), 2, "the solver \"false\" failed");
    }
    desk.output("solve k --solver false --presolve", 0, "unique (by presolve");
    desk.write("none", NO_ANSWER);
    let command = "sh -c \"echo s UNSATISFIABLE\"";
    assert_eq!(desk.records(&format!("solve none --solver '{command}'"), 1)[0]["engine"], command);
    let reduced = desk.records("reduce subset-sum 2 3 --target 5 --solve --backend splr", 0);
    assert_eq!(reduced[0]["engine"], "splr");
}

#[test]
fn the_counter_never_stands_in_for_a_backend() {
    let desk = Desk::with(&[("m", &format!("minesweeper\n{}", ". . . . . . . . .\n".repeat(9)))]);
    assert_eq!(desk.records("count m --limit 0", 0)[0]["engine"], "counter");
    assert_eq!(desk.records("count m --chances", 0)[0]["engine"], "counter");
    for backend in ["varisat", "propagation"] {
        let line = format!("count m --limit 0 --timeout 0.1 --backend {backend}");
        assert_eq!(desk.records(&line, 3)[0]["engine"], backend);
    }
    desk.output("count m --chances --backend splr", 2, "cannot be used with");
}

#[test]
fn the_order_of_the_calls_makes_no_difference() {
    let puzzle: Puzzle = KAKURO.parse().unwrap();
    let calls: [fn(Solver) -> Solver; 3] = [
        |solver| solver.backend("varisat").unwrap(),
        |solver| solver.encoding("direct"),
        |solver| solver.presolve(true),
    ];
    for (len, engine) in [(2, "varisat"), (3, "presolve")] {
        for order in calls[..len].iter().permutations(len) {
            let solver = order.into_iter().fold(Solver::new(), |solver, call| call(solver));
            assert_eq!(solver.solve(&puzzle).unwrap().engine(), Some(engine));
            assert_eq!(solver.count_all(&puzzle).unwrap().engine(), engine);
        }
    }
}

/// With no work allowed to deduction, the formula goes to the backend.
#[test]
fn a_backend_gets_the_credit_only_for_what_the_presolve_leaves_it() {
    let puzzle: Puzzle = format!("hitori\n{}", ". . . . . .\n".repeat(6)).parse().unwrap();
    for (budget, engine) in [(Some(0), "varisat"), (None, "presolve")] {
        let mut solver = Solver::new().backend("varisat").unwrap().presolve(true);
        solver.settings.presolve_budget = budget;
        assert_eq!(solver.solve(&puzzle).unwrap().engine(), Some(engine));
    }
}
