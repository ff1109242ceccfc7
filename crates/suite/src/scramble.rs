//! An equivalent formula, with variables renamed and negated, clauses and literals shuffled.
//!
//! A solver's time on it shows how much it depends on the order of the encoder's output. The
//! comments that name variables are rewritten, so the file can still be decoded and counted.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, Formula, check_clock, paced};
use pencilsat_puzzle::generator::Random;
use rand::prelude::*;

use crate::dimacs_file::DimacsFile;

/// A slot's comment goes on in a new line after this many words, which keeps each line short.
const WORDS_PER_LINE: usize = 32;

pub fn scramble(
    dimacs: DimacsFile,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<DimacsFile> {
    let mut images = shuffled(1..=dimacs.variables as i32, random, deadline)?;
    for image in paced(&mut images, deadline) {
        *image? *= if random.random() { 1 } else { -1 };
    }
    let rename = |literal: i32| literal.signum() * images[literal.unsigned_abs() as usize - 1];

    let mut formula = Formula::default();
    for clause in paced(shuffled(dimacs.formula.iter(), random, deadline)?, deadline) {
        let mut renamed = clause?.iter().copied().map(rename).collect_vec();
        renamed.shuffle(random);
        formula.push(&renamed);
    }
    let mut comments = Vec::new();
    // A line that starts with `+` goes on with the comment before it.
    for lines in dimacs.comments.chunk_by(|_, next| next.starts_with('+')) {
        comments.extend(rewrite(lines, rename, deadline)?);
    }
    Ok(DimacsFile { comments, formula, ..dimacs })
}

/// `shuffle` would take a second over millions of clauses, and read no clock.
fn shuffled<T>(
    items: impl Iterator<Item = T>,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<Vec<T>> {
    let mut shuffled = Vec::new();
    for (index, item) in paced(items, deadline).enumerate() {
        shuffled.push(item?);
        shuffled.swap(index, random.random_range(0..=index));
    }
    Ok(shuffled)
}

fn rewrite(
    lines: &[String],
    rename: impl Fn(i32) -> i32,
    deadline: &Deadline,
) -> Emitted<Vec<String>> {
    check_clock(deadline)?;
    let comment: String = lines.iter().map(|line| line.strip_prefix('+').unwrap_or(line)).collect();
    let literal = |text: &str| text.parse().ok().filter(|&literal| literal != 0).map(&rename);
    let words = comment.split(' ');
    Ok(match comment.split(' ').next() {
        // The groups no longer lie together.
        Some("clauses" | "variables") => Vec::new(),
        Some("p") => {
            let variable =
                |word| literal(word).map_or(word.into(), |literal| literal.abs().to_string());
            vec![
                paced(words, deadline)
                    .map_ok(variable)
                    .process_results(|mut words| words.join(" "))?,
            ]
        }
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
    })
}
