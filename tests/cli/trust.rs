//! What `bench` believes, and what it records. Shell commands stand in for solvers and checkers.

use crate::*;

fn with_unsat_bundle() -> Desk {
    let desk = Desk::with(&[("denier", "echo s UNSATISFIABLE")]);
    desk.output("suite --family kakuro-rooms-changed:rooms=2..3", 0, "2 instances");
    desk
}

#[test]
fn a_solver_that_only_says_unsat_is_not_ranked() {
    let desk = with_unsat_bundle();
    for command in ["bench --backend varisat --solver 'sh denier'", "bench --report"] {
        let standings = desk.records(command, 1);
        let rows =
            standings.iter().map(|own| json!([own["solver"], own["rank"], own["unverified"]]));
        assert_eq!(
            rows.collect_vec(),
            [json!(["embedded varisat", 1, 2]), json!(["sh denier", null, 2])]
        );
    }
    // Results with no control, as an earlier release left them.
    let results = desk.read("cnf-out/results/all.jsonl");
    desk.write(
        "cnf-out/results/all.jsonl",
        results.lines().filter(|line| !line.contains("\"control\"")).join("\n"),
    );
    desk.output("bench --report", 0, "not ranked: embedded varisat was never seen to find a model");
}

#[test]
fn a_refutation_is_verified_only_if_the_checker_says_so() {
    for (checker, code, verified, said) in [
        ("test -s $1 && test -s $2 && echo s VERIFIED", 0, 2, "unsat"),
        ("echo s VERIFIED NO CONCLUSION", 0, 0, "not verified: sh checker ended with"),
        ("exit 0", 0, 0, "not verified"),
        ("echo s NOT VERIFIED", 1, 0, "rejects its proof"),
    ] {
        let desk = with_unsat_bundle();
        desk.write("checker", checker);
        let command = "bench --backend varisat --proofs --checker 'sh checker'";
        desk.output(command, code, said);
        assert_eq!(desk.records(command, code)[0]["verified"], verified);
    }
}

#[test]
fn results_state_the_program_the_machine_and_what_a_run_took() {
    let desk = with_unsat_bundle();
    desk.write("told", "[ $1 = --version ] && echo told 1.2 || echo s UNKNOWN");
    desk.output(
        "bench --backend varisat --solver 'env sh told'",
        0,
        "sh told: told 1.2; SHA-256 of",
    );
    for record in json_lines(&desk.read("cnf-out/results/all.jsonl")) {
        assert!(
            record["cpu_seconds"].is_f64() && record["machine"]["cores"].as_u64() > Some(0),
            "{record}"
        );
        assert!(
            record["peak_bytes"].is_u64()
                || record["solver"] == "env sh told"
                || !cfg!(target_os = "linux")
        );
        assert_eq!([&record["limit"], &record["jobs"]], [&json!(60.0), &json!(1)]);
        if record["solver"] == "env sh told" {
            assert_eq!(
                record["program"]["sha256"]["told"],
                "17ef7655d8f4ad5a43570d771f7ac8f6d71af6fa3061608bd565781ab4693103"
            );
        }
    }
}

#[test]
fn a_solver_of_puzzles_is_ranked_beside_the_others() {
    let desk = Desk::with(&[("k", KAKURO), ("two", TWO_ANSWERS), ("none", NO_ANSWER)]);
    desk.output("suite k two none", 0, "4 instances");
    desk.write("plain", "grep -q '^2 \\.' $1 && printf '. .\\n# #\\n' || echo unknown");
    desk.write("wrong", "printf '# #\\n# #\\nunique\\n'");
    let solvers =
        format!("--solver '{BINARY} solve --json {{puzzle}}' --solver 'sh plain {{puzzle}}'");
    let standings = desk.records(&format!("bench --backend varisat {solvers}"), 0);
    let counts = standings.iter().map(|own| json!([own["rank"], own["sat"], own["unsat"]]));
    assert_eq!(counts.collect_vec(), [json!([1, 2, 2]), json!([2, 2, 2]), json!([3, 1, 0])]);
    desk.output("bench --solver 'sh wrong {puzzle}'", 2, "its answer breaks a rule");
    assert_eq!(
        desk.records(&format!("compare two {solvers}"), 0)[0]["puzzle_solvers"][1]["status"],
        "solved"
    );
    desk.output("compare two --solver 'sh wrong {puzzle}'", 2, "breaks a rule");
    desk.output("solve two --solver 'sh plain {puzzle}'", 2, "only be compared or benchmarked");
}

#[test]
fn each_solver_gets_the_formats_that_it_reads() {
    let desk = Desk::with(&[("opb", "grep -q '#variable=' $1 && echo s UNKNOWN")]);
    desk.output(
        "suite --family kakuro-planted:size=5 --encoding compact,opb,knf,mzn --scramble",
        0,
        "4 instances",
    );
    let standings = desk.records("bench --backend varisat --solver 'sh opb {opb}'", 0);
    let rows = standings.iter().map(|own| json!([own["encoding"], own["solver"], own["unknown"]]));
    assert_eq!(
        rows.collect_vec(),
        [json!(["compact", "embedded varisat", 0]), json!(["opb", "sh opb {opb}", 1])]
    );
    desk.output("suite --family kakuro-planted:size=5 --encoding opb", 0, "1 instance");
    desk.output("bench --backend varisat", 2, "reads none of the instances, which are in OPB");
}

/// Checks each step by its hints alone.
#[cfg(feature = "cadical")]
#[test]
fn an_lrat_proof_derives_the_empty_clause() {
    let desk = Desk::with(&[("n", NURIKABE), ("k", KAKURO), ("none", NO_ANSWER)]);
    for record in desk.records("solve --proof --proof-format lrat n k none", 1) {
        let numbers =
            |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<i64>>();
        let formula = desk.read(text(&record["formula"]));
        let given = formula.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers);
        let mut clauses: std::collections::HashMap<i64, Vec<i64>> = (1..).zip(given).collect();
        let mut is_refuted = false;
        for line in desk.read(text(&record["proof"])).lines() {
            let step = numbers(line);
            if line.contains('d') {
                step[1..].iter().for_each(|number| drop(clauses.remove(number)));
                continue;
            }
            let (clause, hints, _) = step[1..].split(|&own| own == 0).collect_tuple().unwrap();
            let mut false_ones = [clause, &[0]].concat();
            let ends_in_conflict = hints.iter().any(|hint| {
                let open = clauses[hint]
                    .iter()
                    .filter(|own| !false_ones.contains(own))
                    .at_most_one()
                    .unwrap()
                    .copied();
                false_ones.extend(open.map(|unit| -unit));
                open.is_none()
            });
            assert!(ends_in_conflict && clauses.insert(step[0], clause.into()).is_none(), "{line}");
            is_refuted |= clause.is_empty();
        }
        assert!(is_refuted && text(&record["proof"]).ends_with(".lrat"));
    }
    desk.output("solve --proof --proof-format lrat --backend varisat k", 2, "cannot write LRAT");
}
