//! Whether a file's clauses are still those of the puzzle in its comments.
//!
//! No encoder is run, as a later release encodes differently.

use std::io::BufRead;

use itertools::Itertools;
use pencilsat_cnf::formats::DIGEST;
use pencilsat_cnf::{Assignment, Digest, Format, Formula, Lit};
use pencilsat_puzzle::{Genre, Value};
use pencilsat_sat::{Outcome, load};

use super::comments::{Comments, Legend};
use super::{any_reader, moment};
use crate::{ErrorKind, Result, Settings, count};

/// The limits for comparing a formula's models with the answers.
const MAX_CLAUSES: u64 = 2_000_000;
const MAX_ANSWERS: u64 = 1_000;

/// The text of the puzzle that the file `cnf` was written for, and the genre of its rule file if it has one. It is an error if the clauses were
/// changed since, as a verdict on the puzzle would be taken for one on them.
pub fn puzzle_text(
    cnf: impl BufRead,
    genres: &[&'static Genre],
) -> Result<(String, Option<&'static Genre>)> {
    let reader = any_reader(cnf)?;
    let (comments, clauses) = (Comments::new(&reader.comments)?, reader.clauses);
    let has_digest = comments.values(DIGEST).next().is_some();
    let is_small = clauses.max(reader.variables.into()) <= MAX_CLAUSES;
    let (mut digest, mut kept) =
        (Digest::default(), (!has_digest && is_small).then(Formula::default));
    if reader.format == Format::Cnf {
        reader.for_each_clause(|clause, _| {
            digest.add(clause);
            kept.iter_mut().for_each(|formula| formula.push(clause));
        })?;
    } else {
        reader.for_each_line(|line, _| {
            digest.add_line(line);
            true
        })?;
    }
    let is_changed = match kept {
        _ if belies(&comments, digest, clauses) => true,
        Some(formula) => models_differ(&Legend::read(&comments, genres)?, &formula)?,
        None => false,
    };
    if is_changed {
        return Err(ErrorKind::Input.because(
            "its clauses were changed after it was written, so it no longer stands for the puzzle \
             in its comments: run a SAT solver on it, and `decode` the result",
        ));
    }
    Ok((comments.values("puzzle").join("\n"), comments.genre()?))
}

/// Whether the comments state another digest or, if they have none, another number of clauses.
pub(super) fn belies(comments: &Comments, digest: Digest, clauses: u64) -> bool {
    if let Some(stated) = comments.values(DIGEST).next() {
        return stated != digest.to_string();
    }
    let size = |group: &str| group.rsplit(' ').next()?.parse::<u64>().ok();
    let stated = comments.values("clauses").filter_map(size).reduce(u64::saturating_add);
    stated.is_some_and(|stated| stated != clauses)
}

/// For a file with no digest: whether a short search finds an answer that is no model, or a model
/// that is no answer.
fn models_differ(legend: &Legend, formula: &Formula) -> Result<bool> {
    let Legend { puzzle, lits, excluded } = legend;
    if lits.variables().last().is_some_and(|&last| last > formula.variables()) {
        return Ok(true);
    }
    let (settings, mut answers) = (Settings::default(), Vec::new());
    count(puzzle, &settings, &moment(), MAX_ANSWERS, |answer| answers.push(answer))?;
    answers.retain(|answer| Some(answer) != excluded.as_ref());

    let (mut solver, deadline) = (settings.sat_solver(), moment());
    if load(&mut *solver, formula, &deadline).is_err() {
        return Ok(false);
    }
    let blocking = |answer: &[Value]| lits.other_than(answer).filter_map(Lit::dimacs).collect_vec();
    for answer in &answers {
        let assumptions = blocking(answer).iter().map(|literal| -literal).collect_vec();
        match solver.solve(&assumptions, &deadline)? {
            _ if lits.other_than(answer).contains(&Lit::TRUE) => return Ok(true),
            Outcome::Unsatisfiable => return Ok(true),
            Outcome::Satisfiable(_) => solver.add_clause(&blocking(answer)),
            _ => return Ok(false),
        }
    }
    for _ in 0..MAX_ANSWERS {
        let Outcome::Satisfiable(model) = solver.solve(&[], &deadline)? else { break };
        let model = Assignment::from_literals(formula.variables(), &model);
        match legend.answer(|lit| model.holds(lit)) {
            Ok(answer) => solver.add_clause(&blocking(&answer)),
            Err(_) => return Ok(true),
        }
    }
    Ok(false)
}
