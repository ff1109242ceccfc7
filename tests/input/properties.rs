//! What must hold of each parser for any bytes. The targets in `tests/fuzz` call these functions.

use std::time::Duration;

use pencilsat::{Error, ErrorKind, Outcome, Puzzle, Reader, Solver};
use pencilsat_sat::solver_output::{self, OutputError};

/// Parts an input that is two files.
pub const DIVIDER: &str = "\n~~\n";

/// A file of puzzles, and after the [`DIVIDER`] an answer. The first byte chooses the options.
pub fn puzzle(bytes: &[u8]) {
    let Some((&options, bytes)) = bytes.split_first() else { return };
    let (file, answer) = halves(bytes);
    let mut reader = Reader::new().across_first(options & 0x10 != 0);
    if let Some(genre) = Puzzle::genres().nth(usize::from(options & 0xf)) {
        reader = reader.genre(genre).unwrap();
    }
    if let side @ 2.. = usize::from(options >> 5) {
        reader = reader.size(side - 1, side / 2 + 1);
    }
    // What is compressed has more lines than can be seen from here.
    let is_packed = matches!(file, [0x1f, 0x8b, ..] | [0xfd, b'7', ..]);
    for (_, puzzle) in reader.read("file", file).take(20) {
        match puzzle {
            Ok(puzzle) => {
                round_trips(&puzzle);
                if let Err(error) = puzzle.check(&answer) {
                    is_presentable(&error, answer.len());
                }
            }
            Err(error) => is_presentable(&error, if is_packed { usize::MAX } else { file.len() }),
        }
    }
}

/// What follows the `?` of a URL.
pub fn url(bytes: &[u8]) {
    let url = format!("https://puzz.link/p?{}", String::from_utf8_lossy(bytes));
    match url.parse::<Puzzle>() {
        Ok(puzzle) => {
            round_trips(&puzzle);
            // A URL as we write it has no character to spare.
            if let Ok(url) = puzzle.url() {
                let whole = url.trim_end_matches('/');
                assert!(
                    whole[..whole.len() - 1].parse::<Puzzle>().is_err(),
                    "{url} may be cut short"
                );
            }
        }
        Err(error) => is_presentable(&error, url.len()),
    }
}

/// A DIMACS file, and after the [`DIVIDER`] a model.
pub fn dimacs(bytes: &[u8]) {
    let (cnf, model) = halves(bytes);
    // A claim that there is no model would start a solver, which is not what is tested here.
    match pencilsat::decode(cnf, &format!("s SATISFIABLE\nv {model}")) {
        Ok(solution) => {
            let answers = solution.answer().into_iter().chain(solution.other());
            let texts: Vec<String> = answers.map(ToString::to_string).collect();
            assert!(texts.len() == 1 || texts[0] != texts[1]);
            for text in texts {
                assert_eq!(solution.puzzle().check(&text), Ok(Vec::new()));
            }
        }
        Err(error) => is_presentable(&error, usize::MAX),
    }
}

/// What a SAT solver printed.
pub fn solver_output(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let outcome = solver_output::parse(&text);
    let with_comment = format!("{text}\nc 12 seconds\n");
    match &outcome {
        Ok(Outcome::Satisfiable(model)) => {
            assert!(model.iter().all(|&literal| literal != 0 && literal != i32::MIN));
            let literals: String = model.iter().map(|literal| format!("{literal} ")).collect();
            for start in ["s SATISFIABLE\nv ", "SAT\n"] {
                assert_eq!(solver_output::parse(&format!("{start}{literals}0\n")), outcome);
                assert!(solver_output::parse(&format!("{start}{literals}")).is_err());
            }
        }
        Ok(Outcome::Unsatisfiable) => assert!(text.to_uppercase().contains("UNSAT")),
        Ok(_) => {
            let words = ["INDET", "UNKNOWN", "TIMEOUT", "INTERRUPTED"];
            assert!(words.iter().any(|word| text.to_uppercase().contains(word)));
        }
        // The end of its line may make it whole.
        Err(OutputError::CutShort) if !text.ends_with('\n') => return,
        Err(error @ OutputError::Malformed { line, .. }) => {
            assert!((1..=text.lines().count()).contains(line));
            return assert!(!error.to_string().contains(char::is_control));
        }
        Err(_) => {}
    }
    assert_eq!(solver_output::parse(&with_comment), outcome);
}

fn halves(bytes: &[u8]) -> (&[u8], String) {
    match bytes.windows(DIVIDER.len()).position(|window| window == DIVIDER.as_bytes()) {
        Some(at) => (&bytes[..at], String::from_utf8_lossy(&bytes[at + DIVIDER.len()..]).into()),
        None => (bytes, String::new()),
    }
}

/// A puzzle comes back from its text, and from its URL if it has one.
pub fn round_trips(puzzle: &Puzzle) {
    let text = puzzle.to_string();
    assert_eq!(text.parse::<Puzzle>().map(|again| again.to_string()), Ok(text.clone()));
    let Ok(url) = puzzle.url() else { return };
    let again: Puzzle = url.parse().unwrap_or_else(|error| panic!("{url}: {error}"));
    assert_eq!(again.url().as_ref(), Ok(&url));
    // A URL has no labels for rooms, and no place in a room for its number.
    if !text.contains("\n\n") {
        // It always has the number after the name.
        assert!(again.to_string().lines().skip(1).eq(text.lines().skip(1)), "{text}{again}");
        assert!(again.to_string().starts_with(text.lines().next().unwrap()), "{text}{again}");
    }
}

/// An error is one short line that is safe to print, and its place lies in the input.
fn is_presentable(error: &Error, bytes: usize) {
    let (message, with_excerpt) = (error.to_string(), format!("{error:#}"));
    assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::Io(_)), "{message}");
    assert!(!message.contains('\n') && !message.is_empty(), "{message:?}");
    assert!(!with_excerpt.contains(|c: char| c.is_control() && c != '\n'), "{with_excerpt:?}");
    let place = message.strip_prefix("line ").and_then(|rest| rest.split_once(':'));
    if let Some((line, column)) = place.and_then(|(place, _)| place.split_once(", column ")) {
        let [line, column] = [line, column].map(|number| number.parse::<usize>().unwrap());
        assert!(line >= 1 && line + column <= bytes.saturating_add(2), "{message}");
    }
}

/// A rule file, and after the [`DIVIDER`] a puzzle. Whatever is solved has passed the file's own checker.
pub fn rules(bytes: &[u8]) {
    let (source, puzzle) = halves(bytes);
    let limit = Duration::from_millis(200);
    let read = |file| Reader::new().rule_file(file).timeout(limit).parse(&puzzle);
    match String::from_utf8_lossy(source).parse().and_then(read) {
        Ok(puzzle) => {
            let verdict =
                |presolve| Solver::new().presolve(presolve).timeout(limit).solve(&puzzle).unwrap();
            let [deduced, encoded] = [true, false].map(verdict);
            assert!(
                deduced.gave_up().or(encoded.gave_up()).is_some()
                    || deduced.status() == encoded.status()
            );
            if let Some(answer) = deduced.answer() {
                assert_eq!(puzzle.check(&answer.to_string()), Ok(Vec::new()));
            }
        }
        Err(error) if error.kind() == ErrorKind::GaveUp => {}
        Err(error) => is_presentable(&error, usize::MAX),
    }
}
