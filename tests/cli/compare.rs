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
    desk.run("compare --details c.jsonl").expect(0, "Summary\n").expect(0, "  wrong-sum ");
    desk.run("compare --details --format markdown c.jsonl")
        .expect(0, "### n\\|1 (nurikabe, 2x2)\n")
        .expect(0, "\n| variables | 48 | 63 |");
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

fn names(record: &Value) -> Vec<&str> {
    record["encodings"].as_array().unwrap().iter().map(|encoding| text(&encoding["name"])).collect()
}

#[test]
fn varying_changes_one_part_at_a_time() {
    let desk = Desk::with(&[("k", KAKURO), ("n", NURIKABE)]);
    let records =
        desk.records("compare --sizes --vary sum,cardinality --encoding compact+amo=ladder k n", 0);
    assert_eq!(
        names(&records[0])[..2],
        ["compact+amo=ladder", "compact+amo=ladder+sum=digit-sets"]
    );
    assert_eq!(names(&records[1])[5..], ["compact+amo=ladder+cardinality=adder"]);
    assert_eq!(
        records[1]["encodings"][5]["parts"],
        json!({ "amo": "ladder", "cardinality": "adder" })
    );
    desk.run("compare --vary all n").expect(0, "\ncompact+connectivity=lazy-cuts ");
}

#[test]
fn shuffles_follow_the_seed_and_have_a_median_and_a_spread() {
    let desk = Desk::with(&[("k", include_str!("../../examples/puzzles/kakuro.txt"))]);
    let run = |seed| {
        let command = format!("compare --json --encoding direct --repeat 5 --seed {seed} k");
        desk.run(&command).record()["encodings"][0]["backends"][0].clone()
    };
    let sorted = |run: &Value, key: &str| {
        let values =
            run["repeats"].as_array().unwrap().iter().filter_map(|repeat| repeat[key].as_f64());
        values.sorted_by(f64::total_cmp).collect_vec()
    };
    let first = run(1);
    let times = sorted(&first, "solve_seconds");
    assert_eq!(first["spread"]["solve_seconds"], json!({ "min": times[0], "max": times[4] }));
    if cfg!(feature = "cadical") {
        let conflicts = sorted(&first, "conflicts");
        assert!(conflicts[0] < conflicts[4] && first["conflicts"] == conflicts[2]);
        assert_eq!(conflicts, sorted(&run(1), "conflicts"));
        assert_ne!(conflicts, sorted(&run(2), "conflicts"));
    }
}

#[test]
fn partial_answers_tell_apart_encodings_that_fix_nothing_on_the_blank_board() {
    let record = Desk::with(&[("k", KAKURO)]).run("compare --json k").record();
    let [compact, direct] = [0, 1].map(|index| &record["encodings"][index]);
    assert_eq!([&compact["fixed_by_units"], &direct["fixed_by_units"]], [0.0; 2]);
    assert_eq!(compact["fixed_from_partial"][1]["revealed"], 0.25);
    let fixed = |encoding: &Value, index: usize| {
        encoding["fixed_from_partial"][index]["fixed"].as_f64().unwrap()
    };
    assert!(fixed(compact, 1) > fixed(direct, 1) && fixed(direct, 3) > fixed(direct, 1));
}

#[cfg(unix)]
#[test]
fn an_external_solver_gets_the_clauses_of_the_file_and_no_cuts() {
    let script = "cp \"$1\" seen.cnf; echo 'c conflicts: 7'; echo s UNKNOWN";
    let desk = Desk::with(&[("n", NURIKABE), ("s", script)]);
    let record = desk.run("compare --json --backend varisat --solver 'sh s' --encoding compact,compact+connectivity=cuts n").record();
    assert!(desk.run("encode n").stdout.ends_with(&desk.read("seen.cnf")));
    assert_eq!(record["encodings"][0]["backends"][1]["conflicts"], 7);
    assert_eq!(record["encodings"][1]["backends"].as_array().unwrap().len(), 1);
}

#[test]
fn the_textbook_size_is_worked_out_as_it_is_measured() {
    let cases = pencilsat_conformance::cases(&pencilsat_nurikabe::NURIKABE).unwrap();
    let too_large = "nurikabe\n9 . 8\n. . .".parse::<Puzzle>().unwrap().0;
    for puzzle in cases.into_iter().map(|case| case.puzzle).chain([too_large]) {
        let exact_size = puzzle.genre.encodings().nth(1).unwrap().exact_size.unwrap();
        let worked_out = exact_size(&puzzle)
            .into_iter()
            .map(|group| (group.name, [group.variables, group.clauses, group.literals]));
        let dimacs = Solver::new().encoding("textbook").encode(&Puzzle(puzzle.clone())).unwrap();
        let measured = dimacs.0.groups().into_iter().map(|group| {
            (
                group.name,
                [
                    group.size.variables.into(),
                    group.size.clauses.into(),
                    group.size.literals.into(),
                ],
            )
        });
        assert_eq!(
            worked_out.sorted().collect_vec(),
            measured.sorted().collect_vec(),
            "{}",
            puzzle.text()
        );
    }
}

#[test]
fn a_formula_with_too_many_variables_to_write_still_has_a_size() {
    let row = |row: usize| {
        (0..301).map(|col| if row % 2 == 1 && col % 2 == 1 { "1" } else { "." }).join(" ")
    };
    let record = Desk::new()
        .pipe("compare --sizes --json -", &format!("nurikabe\n{}", (0..301).map(row).join("\n")))
        .record();
    let [compact, textbook] = [0, 1].map(|index| &record["encodings"][index]);
    assert_eq!([&compact["precision"], &textbook["precision"]], ["exact", "bytes-estimated"]);
    assert!(textbook["variables"].as_u64() > Some(1 << 32));
}

#[test]
fn a_plot_names_each_of_many_series_within_its_frame() {
    let desk = Desk::with(&[("k", KAKURO), ("n", NURIKABE)]);
    let command = "compare --summary --vary all --encoding all --max-clauses 1500 --plot p.svg k n";
    let (summary, svg) = (desk.records(command, 0).remove(0), desk.read("p.svg"));
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let number =
        |node: roxmltree::Node, key| node.attribute(key).unwrap().parse::<usize>().unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text")).collect_vec();
    for row in summary["encodings"].as_array().unwrap() {
        let name = text(&row["encoding"]);
        let entries = texts.iter().filter(|node| {
            node.attribute("text-anchor") == Some("start")
                && node.text().is_some_and(|text| text.trim() == name)
        });
        let ends = entries.map(|&node| number(node, "x") + 7 * name.len()).collect_vec();
        assert!(
            !ends.is_empty()
                && ends.iter().all(|&end| end < number(picture.root_element(), "width")),
            "{name}"
        );
    }
    assert!(svg.contains("direct (none)"), "a series with no finished run stays in the legend");
}

#[test]
fn tables_come_as_latex() {
    Desk::with(&[("a_b", KAKURO)])
        .run("compare --format latex a_b")
        .expect(0, "% a_b (kakuro, 4x4)\n\\begin{tabular}{lrrr}\n\\hline\n")
        .expect(0, "\nfixed without search & 0\\% & 0\\% & 100\\% \\\\\n");
}

#[test]
fn a_formula_that_was_not_solved_has_no_time_and_no_conflicts() {
    let desk = Desk::with(&[("k", KAKURO), ("hard", &endless())]);
    let refused = &desk.records("compare k --max-clauses 500", 0)[0]["encodings"][1]["backends"][0];
    let summary = &desk.records("compare k --max-clauses 500 --summary", 0)[0]["backends"][1];
    assert_eq!([&refused["status"], &summary["encoding"]], ["unknown", "direct"]);
    assert!(
        ["solve_seconds", "gave_up_seconds", "conflicts"].iter().all(|key| refused[key].is_null())
    );
    assert!(
        ["total_seconds", "against_first", "conflicts"].iter().all(|key| summary[key].is_null())
    );

    let late = &desk.records("compare hard --encoding compact --backend splr --timeout 1", 0)[0];
    let run = &late["encodings"][0]["backends"][0];
    assert!(run["solve_seconds"].is_null() && run["conflicts"] != 0, "{run}");
    assert!(
        late["propagation"]["seconds"].is_null() && late["propagation"]["gave_up_seconds"].is_f64()
    );
}

/// The solver gives up on each formula that has the header of one of the files `stop*`.
#[cfg(unix)]
#[test]
fn a_ratio_that_includes_an_unfinished_run_is_a_bound() {
    let script = "echo 'c conflicts: 7'
        if cat stop* | grep -qx \"$(grep '^p cnf' \"$1\")\"; then echo s UNKNOWN; else echo s UNSATISFIABLE; fi";
    let none = |sum| format!("kakuro\n\\ 4\\ {sum}\\\n\\3 . .\n\\4 . .");
    for (stopped, bound, word, legend) in [
        (&[][..], "exact", "", ""),
        (&["direct a"], "lower", "over", ", at least"),
        (&["compact a"], "upper", "under", ", at most"),
        (&["direct a", "compact b"], "neither", "unknown", ""),
        (&["direct a", "compact a"], "exact", "", ""),
    ] {
        let desk = Desk::with(&[
            ("a", &none(5)),
            ("b", &format!("{}\n\\9 . .", none(9))),
            ("s", script),
            ("stop", ""),
        ]);
        for (index, formula) in stopped.iter().enumerate() {
            desk.output(&format!("encode --encoding {formula} -o stop{index}.cnf"), 0, "");
        }
        let command =
            "compare a b --summary --solver 'sh s' --encoding compact,direct,compact+amo=ladder";
        let summary = desk.records(&format!("{command} --plot p.svg"), 0).remove(0);
        let rows = summary["backends"].as_array().unwrap();
        let direct = rows.iter().find(|row| row["encoding"] == "direct").unwrap();
        assert_eq!(direct["against_first_bound"], bound, "{stopped:?}");
        assert_eq!(direct["against_first"].is_null(), bound == "neither");
        let total = if stopped.contains(&"direct a") { "lower" } else { "exact" };
        assert_eq!([&direct["total_seconds_bound"], &direct["conflicts_bound"]], [total; 2]);
        assert!(desk.read("p.svg").contains(&format!("(external){legend}")));

        let tables = desk.output(&format!("{command} --details"), 0, "");
        let last = tables.lines().rfind(|line| line.contains(" direct ")).unwrap();
        let marks = ["over", "under", "unknown"].into_iter().filter(|mark| last.contains(mark));
        assert_eq!(marks.collect::<String>(), word, "{last}");
        let csv = desk.output(
            &format!("{command} --format csv"),
            0,
            ",against_first,against_first_bound,",
        );
        let column = csv.split(',').position(|key| key == "against_first_bound").unwrap();
        let row = csv.lines().rfind(|line| line.contains(",direct,")).unwrap();
        assert_eq!(row.split(',').nth(column), Some(bound));
    }
}
