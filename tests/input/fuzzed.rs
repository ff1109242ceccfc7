//! A short, seeded run of what the fuzz targets check.

use pencilsat::Solver;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::properties::DIVIDER;
use crate::*;

/// Checks each seed, and copies of it with a few bytes changed, added or lost.
fn mutate(name: &str, seeds: impl IntoIterator<Item = String>, check: fn(&[u8])) {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for (index, seed) in seeds.into_iter().enumerate() {
        // The fuzz targets start from these seeds too.
        if let Some(corpus) = std::env::var_os("PENCILSAT_FUZZ_SEEDS") {
            let folder = std::path::Path::new(&corpus).join(name);
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(format!("seed-{index}")), &seed).unwrap();
        }
        for changes in (0..4).cycle().take(100) {
            let mut bytes = seed.clone().into_bytes();
            for _ in 0..changes {
                let at = rng.random_range(0..bytes.len());
                let new =
                    b"\n\t ,;|\"#\\/-.019x?\xe2".choose(rng).copied().filter(|_| rng.random());
                bytes.splice(at..at + usize::from(new.is_none() || rng.random()), new);
            }
            check(&bytes);
        }
    }
}

#[test]
fn puzzles_and_answers() {
    let seeds = examples().enumerate().flat_map(|(index, puzzle)| {
        let answer = Solver::new().solve_first(&puzzle).unwrap().answer().unwrap().to_string();
        let (text, genre) = (format!("{puzzle}{DIVIDER}{answer}"), char::from(index as u8));
        let json = serde_json::json!({ "id": 1, "puzzle": puzzle.to_string() }).to_string();
        let forms = [" ", ",", "\t", " | ", ""].map(|separator| text.replace(' ', separator));
        forms.into_iter().chain([json]).map(move |text| format!("{genre}{text}"))
    });
    mutate("puzzle", seeds, properties::puzzle);
}

#[test]
fn rule_files() {
    let seeds = [
        [include_str!("../../examples/rules/suguru.rules"), "suguru\n1 .\n. .\n\na a\na a"],
        [include_str!("../../crates/rules/genres/masyu.rules"), "masyu\nb . .\n. . w\n. . ."],
        [include_str!("../../crates/rules/genres/kakuro.rules"), "kakuro\n\\ 4\\\n\\4 ."],
        [
            include_str!("../fixtures/rules-1/every-word.rules"),
            include_str!("../fixtures/rules-1/every-word.txt"),
        ],
    ];
    mutate("rules", seeds.map(|seed| seed.join(DIVIDER)), properties::rules);
}

#[test]
fn formats_of_other_programs() {
    let seeds = [
        "nonogram\n2 3\n1 1\n\n#\n1\n\n1\n",
        "nonogram\ncolumns 2\n1\n\nRow clues:\n1\ngoal\n10",
        "$1\n1\n0\n0\n1\n$2\n1\n1",
        r#"{"width": 2, "rows": [[1]], "cols": ["1", []]}"#,
        r#"<puzzle><clues type="rows"><line><count>1</count></line></clues><clues type="columns"><line/></clues></puzzle>"#,
        "<puzzleset><puzzle><solution><image>|X.|</image></solution></puzzle></puzzleset>",
        "minesweeper\n3x2x1\n01F\n01H",
        "minesweeper\n0 1 ?\n. 1 ?\n1 mine",
        "tents\n2 3\nT.. 1\n... 0\n0 1 0",
        "SAVEFILE:1:S\nGAME:5:Mines\nCPARAMS:3:3x3\nDESC:8:0,0,u220\nSTATEPOS:1:2\nMOVE:4:C1,1",
        "killer-sudoku\nsolo:2x2k:1_2e2b4b3b,l____________,10c10c10c10c",
    ];
    mutate("puzzle", seeds.map(|text| format!("\0{text}")), properties::puzzle);
}

#[test]
fn urls() {
    let urls =
        examples().filter_map(|puzzle| Some(puzzle.url().ok()?.split_once('?')?.1.to_owned()));
    let saved = [
        "pzprv3/kakuro/1/2/0 1 -1/1 . 0,0/1 .",
        "pzprv3.1/heyawake/2/2/1/0/0 1/1 ./. -",
        "pzprv3/mashu/1/2/1 2/0",
    ];
    mutate("url", urls.chain(saved.map(|text| text.replace(' ', "%20"))), properties::url);
}

#[test]
fn dimacs_files() {
    let seeds = [
        "nurikabe\n2 .\n. .",
        "kakuro\n\\3 . .",
        "masyu\n. .\n. .",
        "knossos\n4 4",
        "cryptarithm\nA + 8 = 9",
    ];
    let seeds = seeds.into_iter().flat_map(|text| {
        let (puzzle, solver) = (text.parse().unwrap(), Solver::new());
        [solver.encode(&puzzle).unwrap(), solver.encode_uniqueness(&puzzle).unwrap().unwrap()].map(
            |dimacs| {
                let mut cnf = Vec::new();
                dimacs.write(&mut cnf).unwrap();
                let cnf = String::from_utf8(cnf).unwrap();
                format!("{cnf}{DIVIDER}{}0", model(&cnf))
            },
        )
    });
    mutate("dimacs", seeds, properties::dimacs);
}

/// A model of a formula, or no literal if it has none.
fn model(cnf: &str) -> String {
    let mut solver = (pencilsat_sat::EMBEDDED[0].new)();
    for line in cnf.lines().filter(|line| !line.starts_with(['c', 'p'])) {
        let literals = line.split(' ').map(|literal| literal.parse().unwrap());
        solver.add_clause(&literals.filter(|&literal| literal != 0).collect::<Vec<i32>>());
    }
    match solver.solve(&[], &pencilsat::Deadline::never()).unwrap() {
        pencilsat::Outcome::Satisfiable(model) => {
            model.iter().map(|literal| format!("{literal} ")).collect()
        }
        _ => String::new(),
    }
}

#[test]
fn solver_outputs() {
    let seeds = [
        "c hello\ns SATISFIABLE\nv 1 -2\nv 30 0\n",
        "SAT\n1 -2 30 0\n",
        "s UNSATISFIABLE\n",
        "s UNKNOWN\n",
    ];
    mutate("solver_output", seeds.map(String::from), properties::solver_output);
}
