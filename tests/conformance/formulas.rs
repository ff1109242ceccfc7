//! The encodings, embedded and exported.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use pencilsat::GENRES;
use pencilsat_cnf::Deadline;
use pencilsat_engine::dimacs::{Export, decode};
use pencilsat_engine::{Answers, Method, Settings};
use pencilsat_sat::{EMBEDDED, Outcome};

use crate::{AnswerSet, for_each_board};

#[test]
fn every_encoding_and_backend_finds_exactly_the_answers() {
    for_each_board(2, 120, |puzzle, expected| {
        for (encoding, backend, lazy) in iproduct!(puzzle.genre.encodings, EMBEDDED, [true, false])
        {
            let settings = Settings {
                encoding: Some(encoding.name.into()),
                method: Method::Sat(Arc::new(backend.new)),
                lazy,
                presolve: false,
                ..Settings::default()
            };
            let found: Vec<_> =
                Answers::new(puzzle, &settings, &Deadline::never()).unwrap().try_collect().unwrap();
            let found = found.iter().sorted().collect_vec();
            assert_eq!(
                found,
                expected.iter().collect_vec(),
                "{} on {}, lazy {lazy}",
                encoding.name,
                backend.name
            );
        }
    });
}

#[test]
fn exported_files_are_strict_and_their_models_decode_to_the_answers() {
    for_each_board(3, 60, |puzzle, answers| {
        for (encoding, excluded) in iproduct!(puzzle.genre.encodings, [None, answers.first()]) {
            let settings = Settings {
                encoding: Some(encoding.name.into()),
                presolve: false,
                ..Settings::default()
            };
            let export =
                Export::new(puzzle, &settings, &Deadline::never(), excluded.cloned()).unwrap();
            let expected: AnswerSet =
                answers.iter().filter(|&answer| Some(answer) != excluded).cloned().collect();
            assert_eq!(decoded_models(&export), expected, "{}", encoding.name);
        }
    });
}

/// Enumerates the file's models as a model counter would, on the variables that it shows.
pub fn decoded_models(export: &Export) -> AnswerSet {
    let mut bytes = Vec::new();
    export.write(&mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    assert_eq!(export.size().bytes, text.len() as u64);
    let (clauses, shown) = strict(&text);
    assert_eq!(export.size().literals, clauses.iter().map(Vec::len).sum::<usize>() as u64);

    let (mut backend, mut found) = ((EMBEDDED[0].new)(), AnswerSet::new());
    clauses.iter().for_each(|clause| backend.add_clause(clause));
    while let Outcome::Satisfiable(model) = backend.solve(&[], &Deadline::never()).unwrap() {
        let result = format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" "));
        let (_, mut verdict) = decode(text.as_bytes(), &result, GENRES).unwrap();
        assert!(
            found.insert(verdict.answers.pop().unwrap()),
            "two projected models are one answer"
        );
        backend.add_clause(
            &model.iter().filter(|l| shown.contains(&l.abs())).map(|l| -l).collect_vec(),
        );
    }
    found
}

/// The clauses and the shown variables of a file that keeps every promise of the format.
fn strict(text: &str) -> (Vec<Vec<i32>>, BTreeSet<i32>) {
    let numbers =
        |words: &str| words.split(' ').map(|word| word.parse::<i32>().unwrap()).collect_vec();
    let (comments, rest) = text.split_once("\np cnf ").unwrap();
    assert!(
        comments
            .lines()
            .all(|line| line.starts_with("c ") && line.len() < 1000 && !line.contains("--"))
    );
    let mut lines = rest.lines().map(numbers);
    let header = lines.next().unwrap();
    let mut clauses = lines.collect_vec();
    for clause in &mut clauses {
        assert_eq!(clause.pop(), Some(0));
        assert!(clause.iter().map(|literal| literal.abs()).all_unique());
    }
    assert_eq!(clauses.len(), header[1] as usize);
    let mentioned: BTreeSet<i32> = clauses.iter().flatten().map(|literal| literal.abs()).collect();
    assert_eq!(mentioned, (1..=header[0]).collect());
    (
        clauses,
        comments
            .lines()
            .filter_map(|line| line.strip_prefix("c p show "))
            .flat_map(numbers)
            .collect(),
    )
}
