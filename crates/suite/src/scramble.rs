//! A [shuffled](shuffle) file. The comments that name variables are rewritten, so it can still be decoded
//! and counted.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Digest, Emitted, check_clock, paced};
use pencilsat_engine::shuffle::shuffle;
use pencilsat_puzzle::generator::Random;

use crate::formula_file::FormulaFile;

/// A slot's comment goes on in a new line after this many words, which keeps each line short.
const WORDS_PER_LINE: usize = 32;

pub fn scramble(
    dimacs: FormulaFile,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<FormulaFile> {
    let (formula, renaming) = shuffle(&dimacs.formula, dimacs.variables, random, deadline)?;
    let rename = |literal: i32| renaming.literal(literal);
    let (mut comments, mut digest) = (Vec::new(), Digest::default());
    for clause in paced(formula.iter(), deadline) {
        digest.add(clause?);
    }
    // A line that starts with `+` goes on with the comment before it.
    for lines in dimacs.comments.chunk_by(|_, next| next.starts_with('+')) {
        comments.extend(rewrite(lines, rename, digest, deadline)?);
    }
    Ok(FormulaFile { comments, formula, ..dimacs })
}

fn rewrite(
    lines: &[String],
    rename: impl Fn(i32) -> i32,
    digest: Digest,
    deadline: &Deadline,
) -> Emitted<Vec<String>> {
    check_clock(deadline)?;
    let comment: String = lines.iter().map(|line| line.strip_prefix('+').unwrap_or(line)).collect();
    let literal = |text: &str| text.parse().ok().filter(|&literal| literal != 0).map(&rename);
    let words = comment.split(' ');
    Ok(match comment.split(' ').next() {
        // The groups no longer lie together.
        Some("clauses" | "variables") => Vec::new(),
        Some(key @ "digest") => vec![format!("{key} {digest}")],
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
