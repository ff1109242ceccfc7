use crate::*;

#[test]
fn sizes_are_those_of_the_files_that_encode_writes() {
    let desk = Desk::with(&[("k", KAKURO), ("n", NURIKABE)]);
    for name in ["k", "n"] {
        let record = desk.run(&format!("compare --json --sizes --max-clauses 10 {name}")).record();
        assert_eq!(record["encodings"].as_array().unwrap().len(), 2);
        for encoding in record["encodings"].as_array().unwrap() {
            let file = desk.run(&format!("encode --encoding {} {name}", encoding["name"])).stdout;
            assert!(
                file.contains(&format!(
                    "\np cnf {} {}\n",
                    encoding["variables"], encoding["clauses"]
                ))
            );
            assert_eq!(encoding["bytes"], file.len());
            let grouped: u64 = encoding["groups"]
                .as_array()
                .unwrap()
                .iter()
                .map(|group| group["clauses"].as_u64().unwrap())
                .sum();
            assert_eq!(encoding["clauses"], grouped);
        }
    }
}

#[test]
fn the_textbook_estimate_follows_its_formula() {
    // N = 4, E = 4, K = 1, n = 2, L = 2, B = 1.
    let record = Desk::new().pipe("compare --json --encoding textbook -", TWO_ANSWERS).record();
    assert_eq!(
        record["encodings"][0]["estimate"],
        json!({ "variables": 4 + 4 + 16 + 8, "clauses": 8 + 1 + 36 + 16 + 5 })
    );
}

#[test]
fn every_backend_and_the_propagation_solver_report() {
    let desk = Desk::with(&[("k", KAKURO), ("one", "kakuro\n\\7 .")]);
    let record = desk.run("compare --json --backend varisat,splr k").record();
    let runs = &record["encodings"][1]["backends"];
    assert_eq!(
        json!([runs[0]["name"], runs[0]["status"], runs[0]["conflicts"], runs[1]["status"]]),
        json!(["varisat", "unique", null, "unique"])
    );
    assert_eq!(
        json!([record["propagation"]["status"], record["propagation"]["fixed_before_guess"]]),
        json!(["unique", 1.0])
    );
    assert_eq!(record["encodings"][1]["fixed_by_units"], 0.0);
    assert_eq!(desk.run("compare --json one").record()["encodings"][1]["fixed_by_units"], 1.0);
    desk.run("compare --max-clauses 500 k").expect(0, "too large").expect(0, "1,559");
}

#[test]
fn tables_come_as_text_markdown_and_csv() {
    let desk =
        Desk::with(&[("c.jsonl", &collection(&[("=a,\"b\"", KAKURO), ("n|1", TWO_ANSWERS)]))]);
    desk.run("compare c.jsonl").expect(0, "Summary\n").expect(0, "  wrong-sum ");
    desk.run("compare --format markdown c.jsonl")
        .expect(0, "### n\\|1 (nurikabe, 2x2)\n")
        .expect(0, "\n| variables | 45 | 63 |");
    let csv = desk.run("compare --format csv c.jsonl").stdout;
    assert!(
        csv.starts_with("id,genre,cells,encoding,")
            && csv.contains("\n\"'=a,\"\"b\"\"\",kakuro,16,direct,63,1559,"),
        "{csv}"
    );
    assert_eq!(csv.lines().count(), 7);
    assert_eq!(
        desk.run("compare --summary --json c.jsonl").record()["encodings"][1]["clauses"],
        1559
    );

    desk.run("compare --plot p.svg c.jsonl").expect(0, "");
    assert!(
        ["<svg", "Size against board size", "Solved against time", "kakuro direct"]
            .iter()
            .all(|text| desk.read("p.svg").contains(text))
    );
}

#[cfg(unix)]
#[test]
fn disagreeing_verdicts_are_an_error() {
    Desk::with(&[("k", KAKURO)])
        .run("compare k --solver 'sh -c \"echo s UNSATISFIABLE\"'")
        .expect(2, "the verdicts disagree");
}
