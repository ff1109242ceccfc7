//! The rule files that are shipped: `genres/NAME.rules` and `variants/NAME.rules`, each with an example of its name.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use pencilsat_read::are_alike;

use crate::source::{HEADING_WORDS, Heading, Source};

static GENRE_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/genres");
static VARIANT_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/variants");
pub static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../examples/puzzles");
static VARIANT_EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../examples/variants");

/// In the order of their names.
pub static GENRES: LazyLock<Vec<Source>> = LazyLock::new(|| sources(&GENRE_FILES, &EXAMPLES));
pub static VARIANTS: LazyLock<Vec<Source>> =
    LazyLock::new(|| sources(&VARIANT_FILES, &VARIANT_EXAMPLES));

pub fn called(sources: &'static [Source], name: &str) -> Option<&'static Source> {
    let by_other_name =
        || sources.iter().find(|own| own.heading.names.iter().any(|own| are_alike(own, name)));
    sources.iter().find(|own| own.name() == name).or_else(by_other_name)
}

fn sources(files: &'static Dir, examples: &'static Dir) -> Vec<Source> {
    let named = |file: &'static include_dir::File| {
        (file.path().to_str().expect("its name is text"), file.contents_utf8().expect("it is text"))
    };
    let mut examples = examples.files().map(named).peekable();
    let source = |(file, text): (&'static str, _)| {
        let heading = scanned(text);
        let is_own = |name: &str| name.strip_suffix(".txt") == Some(heading.names[0]);
        // Both folders are in order.
        let example =
            examples.find(|own| is_own(own.0)).unwrap_or_else(|| panic!("{file} needs an example"));
        Source { file, text, heading, example: Some(example.1) }
    };
    files.files().map(named).map(source).collect()
}

/// To parse a hundred files would take longer than most puzzles do. Ours have each of these calls on one line, with no escapes before
/// the strings that matter.
fn scanned(text: &'static str) -> Heading {
    let mut heading = Heading::default();
    for line in text.lines().filter(|line| line.ends_with(')')) {
        if let Some(word) = HEADING_WORDS
            .iter()
            .find(|&word| line.strip_prefix(word).is_some_and(|rest| rest.starts_with('(')))
        {
            heading.add(word, line.split('"').skip(1).step_by(2));
        }
    }
    heading
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scan_finds_what_the_parser_does() {
        for source in GENRES.iter().chain(&*VARIANTS) {
            assert_eq!(
                Source::keep(source.file, source.text.into()).unwrap().heading,
                source.heading
            );
            assert_eq!(source.file, format!("{}.rules", source.name()));
        }
    }
}
