//! Reading puzzles and answers in every form but the standard one.

mod answers;
mod files;
mod formats;
mod fuzzed;
mod genre_forms;
mod layers;
mod links;
mod margins;
mod minesweepers;
mod nonograms;
mod programs;
mod properties;
mod refusals;
mod rewritten;
mod strays;
mod tables;
mod tatham;
mod variants;
mod workbooks;

use pencilsat::{Puzzle, Reader};

fn reader(genre: &str) -> Reader {
    if genre.is_empty() { Reader::new() } else { Reader::new().genre(genre).unwrap() }
}

/// The example of each genre, in the standard form.
fn examples() -> impl Iterator<Item = Puzzle> {
    Puzzle::genres().map(|genre| {
        let path = format!("{}/examples/puzzles/{genre}.txt", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap().parse().unwrap()
    })
}

/// Each text must be read as `expected`. All that are not are reported at once.
#[track_caller]
fn assert_read(reader: &Reader, expected: &str, texts: &[&str]) {
    let fault = |text: &&str| match reader.parse(text) {
        Ok(puzzle) if puzzle.to_string() == expected => None,
        Ok(puzzle) => Some(format!("{text:?} is misread as {:?}", puzzle.to_string())),
        Err(error) => Some(format!("{text:?} is refused: {error}")),
    };
    let faults: Vec<String> = texts.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Each text must be refused, with the words beside it in the message.
#[track_caller]
fn assert_refused(reader: &Reader, cases: &[(&str, &str)]) {
    let fault = |&(text, words): &(&str, &str)| match reader.parse(text) {
        Ok(puzzle) => Some(format!("{text:?} is read as {:?}", puzzle.to_string())),
        Err(error) if error.to_string().contains(words) => None,
        Err(error) => Some(format!("{text:?} is refused for another reason: {error}")),
    };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
