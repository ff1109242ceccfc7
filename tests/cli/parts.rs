//! Choosing the parts of an encoding, and reading its clauses.

use std::collections::HashMap;

use crate::*;

fn example(genre: &str) -> String {
    fs::read_to_string(in_project(&format!("examples/puzzles/{genre}.txt"))).unwrap()
}

fn clauses_of(dimacs: &str) -> Vec<Vec<i64>> {
    let lines = dimacs.split_once("\np cnf ").unwrap().1.lines().skip(1);
    lines
        .map(|line| line.split(' ').map(|word| word.parse().unwrap()).dropping_back(1).collect())
        .collect()
}

#[test]
fn each_genre_lists_the_parts_that_its_model_has() {
    let records = Desk::new().records("encodings", 0);
    let parts = |record: &Value| record["parts"].as_object().unwrap().keys().join(" ");
    let listed: HashMap<_, _> =
        records.iter().map(|record| (text(&record["genre"]), parts(record))).collect();
    for (genre, expected) in [
        ("kakuro", "amo sum"),
        ("nurikabe", "amo cardinality connectivity"),
        ("choco-banana", "cardinality connectivity"),
        ("knossos", "amo cardinality connectivity"),
        ("hitori", "amo connectivity"),
        ("heyawake", "cardinality connectivity"),
        ("masyu", "connectivity"),
        ("sudoku", "amo"),
        ("killer-sudoku", "amo sum"),
        ("hourglass", "amo"),
        ("nonogram", "blocks"),
        ("minesweeper", "cardinality"),
        ("tents", "amo cardinality"),
        ("slitherlink", "cardinality connectivity"),
        ("akari", "amo cardinality"),
    ] {
        assert_eq!(listed[genre], expected, "{genre}");
    }
    assert_eq!(records[0]["encodings"], json!(["compact", "direct"]));
    Desk::new().run("encodings kakuro").expect(0, "(Chen, 2010)");
    Desk::new().run("encodings kakura").expect(2, "there is no genre");
}

/// A choice that gave way to another, by size or by mistake, would write the same clauses.
#[test]
fn each_choice_writes_a_formula_of_its_own_and_records_its_name() {
    for (genre, part) in [
        ("kakuro", "amo"),
        ("kakuro", "sum"),
        ("killer-sudoku", "sum"),
        ("nurikabe", "cardinality"),
        ("heyawake", "cardinality"),
        ("nurikabe", "connectivity"),
        ("nonogram", "blocks"),
        ("slitherlink", "connectivity"),
        ("masyu", "connectivity"),
    ] {
        let puzzle: Puzzle = example(genre).parse().unwrap();
        let (_, choices) = puzzle.parts().find(|(name, _)| *name == part).unwrap();
        let formula = |choice: &&str| {
            let (name, mut file) = (format!("compact+{part}={choice}"), Vec::new());
            Solver::new().encoding(&name).encode(&puzzle).unwrap().write(&mut file).unwrap();
            let file = String::from_utf8(file).unwrap();
            assert!(file.contains(&format!("\nc encoding {name}\n")));
            clauses_of(&file)
        };
        assert!(
            choices.iter().filter(|&&choice| choice != "lazy-cuts").map(formula).all_unique(),
            "{genre} {part}"
        );
    }
}

#[test]
fn a_chosen_form_is_kept_on_a_board_where_the_default_changes() {
    let blank = format!("masyu\n{}", format!("{}\n", ["."; 28].join(" ")).repeat(28));
    let desk = Desk::with(&[("m", &blank)]);
    let clauses = |parts: &str| {
        clauses_of(&desk.run(&format!("encode m --encoding compact{parts}")).stdout).len()
    };
    assert_eq!(clauses(""), clauses("+connectivity=winding"));
    assert!(clauses("+connectivity=elimination") > clauses(""));
}

#[test]
fn what_cannot_be_chosen_is_refused_with_its_cause() {
    let desk = Desk::with(&[("k", KAKURO), ("n", NURIKABE)]);
    for (arguments, cause) in [
        (
            "solve k --encoding compact+connectivity=winding",
            "kakuro has no part connectivity: it has amo, sum",
        ),
        ("solve k --encoding compact+amo=stairs", "it has pairwise, ladder"),
        ("solve k --encoding direct+amo=ladder", "only compact has"),
        ("solve k --encoding dense", "there is no encoding \"dense\""),
        ("compare k --encoding compact+cardinality=adder", "kakuro has no part cardinality"),
        ("encode n --encoding compact+connectivity=cuts", "cannot go into a file"),
        ("solve n --proof --encoding compact+connectivity=cuts", "cannot go into a proof"),
        ("suite n --encoding compact+connectivity=cuts", "cannot go into a file"),
    ] {
        desk.run(arguments).expect(2, cause);
    }
    desk.run("solve n --no-presolve --encoding compact+connectivity=cuts").expect(0, "unique");
    desk.pipe("solve - --why --encoding compact+connectivity=cuts", TWO_ANSWERS)
        .expect(0, "multiple");
}

#[test]
fn the_readable_clauses_are_those_of_the_file() {
    for (genre, options) in [
        ("kakuro-small", ""),
        ("kakuro-small", "--encoding direct --uniqueness"),
        ("nurikabe-small", "--encoding textbook"),
        ("knossos", "--encoding compact+amo=product+cardinality=sorting+connectivity=tree"),
        ("cryptarithm", "--presolve"),
    ] {
        let desk = Desk::with(&[("p", &example(genre))]);
        let encode = |form: &str| desk.output(&format!("encode p {options} {form}"), 0, "");
        let map: Value = serde_json::from_str(&encode("--map")).unwrap();
        let number =
            |entry: &Value| (text(&entry["name"]).to_owned(), entry["variable"].as_i64().unwrap());
        let numbers: HashMap<_, _> = map["map"].as_array().unwrap().iter().map(number).collect();
        let literal = |name: &str| {
            name.strip_prefix('¬').map_or_else(|| numbers[name], |name| -numbers[name])
        };
        let readable = encode("--readable");
        let lines = readable
            .split_once("\nClauses\n")
            .unwrap()
            .1
            .lines()
            .filter_map(|line| line.split_once(": "));
        let clauses =
            lines.map(|(_, clause)| clause.split(" ∨ ").map(literal).collect_vec()).collect_vec();
        assert_eq!(clauses, clauses_of(&encode("")), "{genre} {options}");
    }
}

#[test]
fn a_readable_clause_names_its_clue_and_the_map_its_slots() {
    let desk = Desk::with(&[("k", "kakuro\n\\ \\ \\ \\\n\\17 . . .\n"), ("n", TWO_ANSWERS)]);
    desk.run("encode --readable k")
        .expect(0, "\n[no-repeat]\nrow 2, 17 across: ¬r2c2=1 ∨ ¬r2c3=1\n")
        .expect(0, "the digits are 1, 7, 9 (row 2, 17 across)");
    let record = desk.run("encode --readable --json n").record();
    assert_eq!(
        record["map"][0],
        json!({
            "variable": 1, "name": "r1c2=shaded", "meaning": "r1c2 is shaded, or else unshaded",
            "constraint": "r1c2", "group": "one-value", "slot": "r1c2", "value": "shaded", "otherwise": "unshaded",
        })
    );
    assert!(desk.read(text(&record["file"])).contains("\nClauses\n"));
}
