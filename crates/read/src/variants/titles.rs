//! A title that names a genre and variants which are shipped, as `Anti-Knight Sudoku X, no. 12` does.

use itertools::Itertools;

use super::{named_in, qualifiers};
use crate::{Notation, names, prose};

/// The words of the longest name.
const MAX_WORDS: usize = 3;
/// A line with more words besides the names is a sentence, which may say anything about them.
const MAX_OTHER_WORDS: usize = 4;
const JOINING: &str = "and plus variant variants with";

#[derive(Default)]
pub struct Title<'a> {
    /// Each variant's name, with the words that stand for it.
    pub variants: Vec<(&'a str, &'a str)>,
    /// Such words as `variant` and `with`.
    pub joining: Vec<&'a str>,
    /// The genre, if its name has a word that would otherwise be a variant's, as in `Jigsaw Sudoku`.
    pub genre: Option<(&'a str, &'static Notation)>,
}

impl<'a> Title<'a> {
    /// The words that have been understood.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.variants
            .iter()
            .map(|own| own.0)
            .chain(self.genre.map(|own| own.0))
            .chain(self.joining.iter().copied())
    }
}

pub fn read<'a>(line: &'a str, genres: &[&'static Notation]) -> Option<Title<'a>> {
    if !names::is_short(line) || !prose::has_long_word(line) || line.contains(['?', '/']) {
        return None;
    }
    let loader = genres.iter().find_map(|genre| genre.loader)?;
    let (words, suspect) = (prose::words(line).take(20).collect_vec(), named_in(line, genres));
    let (mut variants, mut genre, mut is_name) = (Vec::new(), None, Vec::new());
    while is_name.len() < words.len() {
        let rest = &words[is_name.len()..];
        let name = (1..=MAX_WORDS.min(rest.len())).rev().find(|&count| {
            let phrase =
                &line[prose::span(line, rest[0]).start..prose::span(line, rest[count - 1]).end];
            if let Some(&own) = genres.iter().find(|genre| genre.is_called(phrase)) {
                return genre
                    .replace((phrase, own))
                    .is_none_or(|(_, other)| other.name == own.name);
            }
            // A letter alone is mostly something else, as in `9 x 9`.
            let variant =
                (loader.variant_called)(phrase).filter(|_| phrase.len() > 1 || suspect.is_some());
            variant.inspect(|&name| variants.push((phrase, name))).is_some()
        });
        is_name.extend(std::iter::repeat_n(name.is_some(), name.unwrap_or(1)));
    }
    let (first, last) =
        (is_name.iter().position(|&own| own)?, is_name.iter().rposition(|&own| own)?);
    let is_joined = (first..=last).all(|at| is_name[at] || prose::is_in(JOINING, words[at]));
    let is_denied =
        words[..first].last().is_some_and(|word| prose::is_in("no non not without", word));
    let is_short = words.len() - (last + 1 - first) <= MAX_OTHER_WORDS;
    let joining = words
        .iter()
        .copied()
        .filter(|word| prose::is_in(JOINING, word) || qualifiers::is_key(word))
        .collect();
    let holds = |phrase: &str| {
        suspect
            .is_some_and(|word| prose::span(line, phrase).contains(&prose::span(line, word).start))
    };
    let has_key = genre.is_some() || suspect.is_some() || qualifiers::is_key(words[0]);
    let genre = genre.filter(|(phrase, _)| holds(phrase));
    let is_explained = match suspect {
        Some(_) => genre.is_some() || variants.iter().any(|(phrase, _)| holds(phrase)),
        None => !variants.is_empty(),
    };
    (is_joined && !is_denied && is_short && has_key && is_explained).then_some(Title {
        variants,
        joining,
        genre,
    })
}
