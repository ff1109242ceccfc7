//! Encoders that are programs. Shell scripts around `pencilsat encode` stand in for a researcher's.

use crate::*;

/// A desk with the script `e`, which passes our own `direct` formula through `filter`.
fn desk_with_encoder(filter: &str) -> Desk {
    let script = format!("'{BINARY}' encode --encoding direct - | {filter}");
    Desk::with(&[("k", KAKURO), ("e", &script)])
}

#[test]
fn a_right_encoder_is_compared_bundled_and_benched() {
    let desk = desk_with_encoder("grep -v '^c [^s]'");
    let record = desk.run("compare --json --encoder 'sh e' --repeat 2 k").record();
    let [_, direct, own] = &record["encodings"].as_array().unwrap()[..] else { panic!("{record}") };
    assert_eq!((text(&own["name"]), &own["clauses"]), ("sh e (external)", &direct["clauses"]));
    assert_eq!(own["backends"][0]["status"], "unique");
    assert!(own["checked_boards"].as_u64() > Some(30));

    let instances = desk.records("suite --encoder 'sh e' --scramble k", 0);
    assert_eq!(
        instances.iter().map(|instance| text(&instance["encoding"])).collect_vec(),
        ["sh e (external)"; 2]
    );
    assert_eq!(desk.records("bench --backend varisat", 0)[0]["solved"], 2);

    desk.run("suite k --out-dir ours").expect(0, "");
    let rows = desk.records("bench ours --backend varisat --encoder 'sh e'", 0);
    assert_eq!(
        rows.iter().map(|row| json!([row["encoding"], row["sat"], row["unsat"]])).collect_vec(),
        [json!(["compact", 1, 1]), json!(["sh e (external)", 1, 1])]
    );
}

#[test]
fn an_encoder_that_allows_too_much_or_too_little_is_found_out() {
    let with_clause = r#"awk '/^p cnf/ { $4 += 1; print; print "-9 0"; next } { print }'"#;
    // Both leave the puzzle itself its one answer.
    let with_tautologies = r#"awk 'NF == 3 && $1 < 0 && $2 % 9 == 0 && $1 % 9 == 0 { print "1 -1 0"; next } { print }'"#;
    for (filter, fault) in
        [(with_clause, "where ours is"), (with_tautologies, "has a model that breaks a rule")]
    {
        let desk = desk_with_encoder(filter);
        desk.run("suite k").expect(0, "");
        for command in ["compare k", "compare --sizes k", "suite k --out-dir own", "bench"] {
            desk.run(&format!("{command} --encoder 'sh e'"))
                .expect(2, "sh e (external) is wrong")
                .expect(2, fault);
        }
    }
}

#[test]
fn output_that_makes_no_sense_is_refused_with_its_cause() {
    for (filter, cause) in [
        (
            "{ echo no such rule >&2; exit 4; }",
            "failed with exit status: 4; its last line was \"no such rule\"",
        ),
        ("grep -v '^c slot r2c3'", "there is no `c slot` line for r2c3"),
        ("sed 's/^c slot r2c3/c slot r1c1/'", "\"r1c1\" is nothing to fill in"),
        ("sed '/^c slot r2c3/p'", "r2c3 comes a second time"),
        ("sed '/^c slot r2c3/s/$/ 0:1/'", "\"0:1\" is not a value of r2c3"),
        ("sed '/^c slot r2c3/s/ 1:/ 1:99/'", "beyond the header's 63 variables"),
        ("sed 's/^c puzzle kakuro/c puzzle sudoku/'", "not the puzzle that it was given"),
        ("sed '$d'", "the header promises 1559 clauses"),
        ("sed 's/^p cnf.*//'", "expected the header"),
    ] {
        desk_with_encoder(filter)
            .run("compare k --encoder 'sh e'")
            .expect(2, "the encoder \"sh e\"")
            .expect(2, cause);
    }
    let desk = Desk::with(&[("k", KAKURO)]);
    desk.run("compare k --encoder no-such-program")
        .expect(2, "the encoder \"no-such-program\" was not found");
    desk.run("compare k --timeout 0.1 --encoder 'sleep 60'").expect(3, "out of time");
}

#[test]
#[ignore = "needs Python"]
fn the_example_encoder_is_right() {
    let script = in_project("examples/kakuro_encoder.py");
    let command = format!("compare --json --encoder 'python3 {}' k", script.display());
    let record = Desk::with(&[("k", KAKURO)]).run(&command).record();
    assert_eq!(record["encodings"][2]["checked_boards"], 37);
}
