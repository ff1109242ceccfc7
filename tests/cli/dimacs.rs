use pencilsat::{Deadline, Outcome, Puzzle, Solver};
use pencilsat_cnf::dimacs::Reader;
use pencilsat_sat::EMBEDDED;

use crate::*;

fn model_of(cnf: &str) -> Option<Vec<i32>> {
    let mut backend = (EMBEDDED[0].new)();
    Reader::new(cnf.as_bytes())
        .unwrap()
        .for_each_clause(|clause, _| backend.add_clause(clause))
        .unwrap();
    match backend.solve(&[], &Deadline::never()).unwrap() {
        Outcome::Satisfiable(model) => Some(model),
        _ => None,
    }
}

fn printed(model: &[i32]) -> String {
    format!(
        "s SATISFIABLE\nv {}0\n",
        model.iter().map(|literal| format!("{literal} ")).collect::<String>()
    )
}

/// What a solver would print for `cnf`.
pub fn result_of(cnf: &str) -> String {
    model_of(cnf).map_or("s UNSATISFIABLE\n".into(), |model| printed(&model))
}

#[test]
fn direct_has_the_size_of_its_formula() {
    // 7 cells at 37; runs of two: 4 at 9 + 72, less 2 orders of 3, 4, 1 and 2 sets for 12, 11, 17
    // and 14; runs of three: 2 at 27 + 504, less 6 orders of 7 and 4 sets for 18 and 10.
    let clauses = 7 * 37 + 4 * (9 + 72) - 2 * (3 + 4 + 1 + 2) + 2 * (27 + 504) - 6 * (7 + 4);
    Desk::new()
        .pipe("encode --encoding direct -", KAKURO)
        .expect(0, &format!("\np cnf 63 {clauses}\n"));
    // A given digit and a run without a sum.
    Desk::new().pipe("encode --encoding direct -", "kakuro\n5 .").expect(0, "\np cnf 18 83\n");
}

#[test]
fn the_samples_in_cnf_out_are_current() {
    for name in ["kakuro-small", "nurikabe-small"] {
        let puzzle: Puzzle =
            fs::read_to_string(in_project(&format!("examples/puzzles/{name}.txt")))
                .unwrap()
                .parse()
                .unwrap();
        for encoding in puzzle.encodings() {
            let mut fresh = Vec::new();
            Solver::new().encoding(encoding).encode(&puzzle).unwrap().write(&mut fresh).unwrap();
            let sample = fs::read(in_project(&format!("cnf-out/{name}.{encoding}.cnf"))).unwrap();
            assert!(
                sample == fresh,
                "run: pencilsat encode -o cnf-out/{name}.{encoding}.cnf --encoding {encoding} examples/puzzles/{name}.txt"
            );
        }
    }
}

#[test]
fn one_line_shows_the_answers_variables_and_several_still_decode() {
    let desk = Desk::with(&[("s", &format!("sudoku\n{}", ". . . . . . . . .\n".repeat(9)))]);
    let shown = format!("c p show {} 0\n", (1..=729).join(" "));
    for options in ["--uniqueness", "--presolve", ""] {
        let cnf = desk.output(&format!("encode s {options}"), 0, &format!("\n{shown}p cnf "));
        assert_eq!(cnf.matches("c p show").count(), 1, "{options}");
    }
    let cnf = desk.run("encode s").stdout;
    desk.write("old.cnf", cnf.replace(&shown, &shown.replace(" 65 ", " 0\nc p show 65 ")));
    desk.pipe("decode old.cnf -", &result_of(&cnf)).expect(0, "solved");
}

#[test]
fn compressed_files_come_back_as_grids() {
    let desk = Desk::with(&[("k", KAKURO)]);
    let result = result_of(&desk.run("encode k").stdout);
    for (name, start) in [("k.cnf", b'c'), ("k.cnf.gz", 0x1f), ("k.cnf.xz", 0xfd)] {
        desk.run(&format!("encode k -o {name}")).expect(0, "written");
        assert_eq!(fs::read(desk.path(name)).unwrap()[0], start);
        desk.pipe(&format!("decode --json {name} -"), &result).expect(0, "\"# 9 1 8\"");
    }
}

#[test]
fn many_puzzles_go_to_a_folder_under_safe_names() {
    let desk = Desk::with(&[(
        "c.jsonl",
        &collection(&[("../up", KAKURO), ("up", NO_ANSWER), ("bad", "x")]),
    )]);
    desk.run("encode c.jsonl").expect(2, "2 written, 1 error");
    assert_eq!(desk.list("cnf-out"), ["up-2.compact.cnf", "up.compact.cnf"]);
    desk.run("encode c.jsonl -o one.cnf").expect(2, "-o takes one puzzle");
    assert_eq!(desk.list("."), ["c.jsonl", "cnf-out"]);
}

#[test]
fn an_enormous_formula_is_refused_with_its_size_and_the_flag() {
    let desk = Desk::with(&[("k", &format!("kakuro\n{}", "\\44 . . . . . . . . .\n".repeat(60)))]);
    // 540 cells at 37, 60 rows at 9·36 + 9!, and 9 columns at 9·C(60, 2).
    desk.run("encode --encoding direct k -o k.cnf")
        .expect(3, "has 21,955,590 clauses")
        .expect(3, "--max-clauses");
    assert_eq!(desk.list("."), ["k"]);
}

#[test]
fn uniqueness_formulas_decode_to_verdicts() {
    let desk = Desk::new();
    for (puzzle, status) in [(KAKURO, "unique"), (TWO_ANSWERS, "multiple")] {
        desk.pipe("encode --uniqueness - -o u.cnf", puzzle).expect(0, "");
        assert_eq!(
            desk.pipe("decode --json u.cnf -", &result_of(&desk.read("u.cnf"))).record()["status"],
            status
        );
    }
    assert_eq!(
        desk.pipe("encode --uniqueness -", NO_ANSWER).expect(1, "no first answer").stdout,
        ""
    );
}

#[test]
fn a_proof_comes_with_the_formula_that_it_refutes() {
    let desk = Desk::with(&[("k", KAKURO), ("two", TWO_ANSWERS), ("none", NO_ANSWER)]);
    desk.run("solve --proof --out-dir p k two none").expect(1, "k.compact.proved.drat");
    let files = [
        "k.compact.proved.cnf",
        "k.compact.proved.drat",
        "none.compact.proved.cnf",
        "none.compact.proved.drat",
    ];
    assert_eq!(desk.list("p"), files);
    assert_eq!(desk.read("p/k.compact.proved.cnf"), desk.run("encode --uniqueness k").stdout);
}

#[cfg(unix)]
#[test]
fn a_proof_that_is_not_drat_gets_another_name_and_a_warning() {
    for (proof, extension) in
        [("o 1 1 0", "frat"), ("%RUPD32 1 2", "rup"), ("3 0 1 2 0", "lrat"), ("?", "proof")]
    {
        let script = format!("echo '{proof}' > \"$1\"; echo s UNSATISFIABLE");
        let desk = Desk::with(&[("n", NO_ANSWER), ("prover", &script)]);
        let ran = desk.run("solve n --json --proof --solver 'sh prover {proof}'");
        let name = format!("n.compact.proved.{extension}");
        assert_eq!(ran.expect(1, "not in DRAT").record()["proof"], format!("cnf-out/{name}"));
        assert_eq!(desk.list("cnf-out"), ["n.compact.proved.cnf", &name]);
    }
}

#[test]
fn decode_reads_partial_models_and_refuses_wrong_ones() {
    let desk = Desk::with(&[("n", NURIKABE), ("k", KAKURO)]);
    let (cnf, other) = (desk.run("encode k").stdout, desk.run("encode n").stdout);
    desk.write("k.cnf", &cnf);
    let model = model_of(&cnf).unwrap();
    let decode = |result: &str| {
        let ran = desk.pipe("decode k.cnf -", result);
        assert!(ran.code != 2 || ran.stdout.is_empty());
        ran
    };
    let positive: Vec<i32> = model.iter().copied().filter(|&literal| literal > 0).collect();
    decode(&printed(&positive)).expect(0, "solved");
    decode(&printed(&model).replace("s SATISFIABLE\nv", "SAT\n")).expect(0, "solved");
    decode(&printed(&model).replace("s SATISFIABLE\nv ", "")).expect(0, "solved");
    decode(&printed(&model).replace(" 0\n", " \n")).expect(0, "solved");
    decode(&printed(&model[..5]).replace(" 0\n", " \n")).expect(2, "cut short");
    decode("s UNKNOWN\n").expect(3, "unknown");
    decode("s INDETERMINATE\n").expect(3, "unknown");

    decode(&printed(&model)[..40]).expect(2, "cut short");
    decode(&printed(&model[..5])).expect(2, "cut short");
    decode(&result_of(&other)).expect(2, "belongs to another file");
    decode(&printed(&model.iter().map(|literal| -literal).collect::<Vec<_>>()))
        .expect(2, "breaks the clause on line");
    decode(&printed(&[1, -1])).expect(2, "both true and false");
    decode("s UNSATISFIABLE\n").expect(2, "this formula has a model");
    decode("").expect(2, "there is no verdict");

    let damaged = |cnf: &str| {
        desk.write("k.cnf", cnf);
        decode(&printed(&model))
    };
    damaged(&cnf.replace("\\18", "\\19")).expect(2, "breaks a rule: wrong-sum");
    damaged(&cnf[..cnf.len() - 30]).expect(2, "the header promises");
    damaged(&cnf.replace("dimacs 1", "dimacs 99")).expect(2, "format \"99\"");
    damaged(&cnf.replace("c slot r2c2", "c slot r9c9")).expect(2, "r2c2 is damaged");
    damaged("p cnf 1 1\n1 0\n").expect(2, "did not write this file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    Desk::with(&[("k", KAKURO)]).run("encode k -o /dev/full").expect(2, "cannot write /dev/full");
}

#[test]
fn a_board_with_nothing_open_shows_one_variable_that_is_true() {
    let desk = Desk::with(&[("k", KAKURO), ("none", NO_ANSWER)]);
    let cnf = desk.output("encode --presolve k", 0, "\nc p show 1 0\np cnf 1 1\n1 0\n");
    desk.write("k.cnf", &cnf);
    desk.pipe("decode --json k.cnf -", &result_of(&cnf)).expect(0, "\"# 9 1 8\"");
    for options in ["--presolve none", "--presolve --uniqueness k"] {
        let cnf = desk.output(&format!("encode {options}"), 0, "\nc p show ");
        assert!(!cnf.contains("c p show 0") && model_of(&cnf).is_none(), "{cnf}");
    }
}

#[test]
fn decode_says_whether_it_could_confirm_that_there_is_no_model() {
    let desk = Desk::with(&[("k", KAKURO), ("none", NO_ANSWER), ("said", "s UNSATISFIABLE\n")]);
    desk.run("encode --uniqueness k -o unique.cnf");
    desk.run("encode none -o unsat.cnf");
    // The claim is all that is looked at, so the clauses of this board can be left out.
    let rows = endless().lines().map(|line| format!("c puzzle {line}\n")).join("");
    let cells = itertools::iproduct!(1..=40, 1..=40);
    let slots = cells.map(|(row, col)| format!("c slot r{row}c{col}\n")).join("");
    desk.write("hard.cnf", format!("c pencilsat-dimacs 1\n{rows}{slots}p cnf 0 0\n"));
    for (name, code, status, verified, words) in [
        ("unique", 0, "unique", true, "unique, verified"),
        ("unsat", 1, "unsat", true, "unsat, verified"),
        ("hard", 1, "unsat", false, "unsat, says the solver; not verified"),
    ] {
        let record = &desk.records(&format!("decode {name}.cnf said"), code)[0];
        assert_eq!((&record["status"], &record["verified"]), (&json!(status), &json!(verified)));
        desk.output(&format!("decode {name}.cnf said"), code, words);
    }
    let solution = pencilsat::decode(desk.read("unsat.cnf").as_bytes(), "UNSAT").unwrap();
    assert_eq!(solution.verified(), Some(true));
    assert_eq!(desk.records("solve none", 1)[0].get("verified"), None);
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let desk = Desk::with(&[("k", KAKURO)]);
    for name in ["x.lp", "x.FZN", "x.wcnf.xz", "x.smt2", "x.json", "x.svg"] {
        desk.output(&format!("encode k -o {name}"), 2, "what is written is DIMACS");
    }
    desk.output("encode k --map -o x.cnf", 2, "end the name in .json");
    desk.output("encode k --readable -o x.cnf.gz", 2, "end the name in .txt");
    desk.output("encode k -o x.tar.gz", 2, "only .xz and .gz");
    let dimacs = Solver::new().encode(&KAKURO.parse().unwrap()).unwrap();
    for name in ["x.opb", "x.cnf.zst"] {
        assert_eq!(dimacs.save(desk.path(name)).unwrap_err().kind(), pencilsat::ErrorKind::Input);
    }
    assert_eq!(desk.list("."), ["k"]);
    for options in ["-o x", "-o x.dimacs", "-o x.txt", "-o run.3", "--map -o x.json.gz"] {
        desk.output(&format!("encode k {options}"), 0, "written");
    }
}
