//! The same formula in disguise: variables renamed and negated, clauses and literals shuffled.
//!
//! A solver's time on it shows how much it owed to the order in which the encoder wrote. The
//! comments that name variables are rewritten, so the file can still be decoded and counted.

use itertools::Itertools;
use pencilsat_cnf::Formula;
use pencilsat_puzzle::generator::Random;
use rand::prelude::*;

use crate::sheet::Sheet;

/// A slot's comment goes on in a new line after this many words, which keeps each line short.
const WORDS_PER_LINE: usize = 32;

pub fn scramble(sheet: Sheet, random: &mut Random) -> Sheet {
    let mut images = (1..=sheet.variables as i32)
        .map(|variable| if random.random() { variable } else { -variable })
        .collect_vec();
    images.shuffle(random);
    let rename = |literal: i32| literal.signum() * images[literal.unsigned_abs() as usize - 1];

    let (mut clauses, mut formula) = (sheet.formula.iter().collect_vec(), Formula::default());
    clauses.shuffle(random);
    for clause in clauses {
        let mut renamed = clause.iter().copied().map(rename).collect_vec();
        renamed.shuffle(random);
        formula.push(&renamed);
    }
    // A line that starts with `+` goes on with the comment before it.
    let comments = sheet.comments.chunk_by(|_, next| next.starts_with('+'));
    Sheet {
        comments: comments.flat_map(|lines| rewrite(lines, rename)).collect(),
        formula,
        ..sheet
    }
}

fn rewrite(lines: &[String], rename: impl Fn(i32) -> i32) -> Vec<String> {
    let comment: String = lines.iter().map(|line| line.strip_prefix('+').unwrap_or(line)).collect();
    let literal = |text: &str| text.parse().ok().filter(|&literal| literal != 0).map(&rename);
    let words = comment.split(' ');
    match comment.split(' ').next() {
        // The groups no longer lie together.
        Some("clauses" | "variables") => Vec::new(),
        Some("p") => vec![
            words
                .map(|word| literal(word).map_or(word.into(), |literal| literal.abs().to_string()))
                .join(" "),
        ],
        Some("slot") => {
            let option = |word: &str| {
                word.split_once(':')
                    .and_then(|(value, old)| Some(format!("{value}:{}", literal(old)?)))
            };
            let words = words.map(|word| option(word).unwrap_or(word.into())).collect_vec();
            let leads = std::iter::once("").chain(std::iter::repeat("+ "));
            leads
                .zip(words.chunks(WORDS_PER_LINE))
                .map(|(lead, words)| format!("{lead}{}", words.join(" ")))
                .collect()
        }
        _ => lines.to_vec(),
    }
}
