//! From a DIMACS file and a solver's output back to a checked answer.

use std::collections::HashMap;
use std::io::BufRead;

use itertools::Itertools;
use pencilsat_cnf::{Digest, Format, Lit};
use pencilsat_puzzle::{Genre, Puzzle, Value};
use pencilsat_sat::Outcome;
use pencilsat_sat::solver_output::{self, OutputError};

use super::comments::{self, Comments, Legend};
use super::{any_reader, integrity, moment};
use crate::{Error, ErrorKind, Result, Settings, Verdict, solve};

/// The puzzle in the file `cnf`, and what `result` says about it. A claim that there is no
/// model is `verified` if a short search of our own comes to the same end.
pub fn decode(
    cnf: impl BufRead,
    result: &str,
    genres: &[&'static Genre],
) -> Result<(Puzzle, Verdict)> {
    decode_run(cnf, result, genres, |outcome| outcome.map_err(|error| in_result(error.to_string())))
}

fn in_result(cause: String) -> Error {
    ErrorKind::Input.because(cause).within("the solver's result")
}

/// The same, where `judge` has the last word on what the result is taken to say.
pub fn decode_run(
    cnf: impl BufRead,
    result: &str,
    genres: &[&'static Genre],
    judge: impl FnOnce(std::result::Result<Outcome, OutputError>) -> Result<Outcome>,
) -> Result<(Puzzle, Verdict)> {
    let reader = any_reader(cnf).map_err(|error| error.within("the DIMACS file"))?;
    let (format, clauses) = (reader.format, reader.clauses);
    let in_formula = |error: Error| error.within(format_args!("the {} file", format.title()));
    let comments = Comments::new(&reader.comments).map_err(in_formula)?;
    let legend = Legend::read(&comments, genres).map_err(in_formula)?;
    let (outcome, variables) = if format == Format::MiniZinc {
        let slots = legend.puzzle.slots();
        let integers = (0..slots.len()).map(|slot| legend.lits.integer(slots, slot)).collect_vec();
        (solver_output::parse_minizinc(result, &integers), Lit::MAX_VARIABLE)
    } else {
        (solver_output::parse(result), reader.variables)
    };
    let outcome = judge(outcome)?;

    let literals = if let Outcome::Satisfiable(literals) = &outcome { &literals[..] } else { &[] };
    let model = PartialModel::new(literals, variables).map_err(in_result)?;
    let (mut broken_line, mut digest) = (None, Digest::default());
    let read = match format {
        Format::Cnf => reader.for_each_clause(|clause, line| {
            digest.add(clause);
            let is_broken = clause.iter().all(|&literal| model.value(literal) == Some(false));
            broken_line = broken_line.or(is_broken.then_some(line));
        }),
        _ => reader.for_each_line(|text, line| {
            digest.add_line(text);
            let linear = format.read_line(text).filter(|_| format != Format::MiniZinc);
            let is_broken =
                linear.iter().any(|own| own.is_broken(|variable| model.0.get(&variable).copied()));
            broken_line = broken_line.or(is_broken.then_some(line));
            linear.is_some() || format == Format::MiniZinc
        }),
    };
    read.map_err(|error| in_formula(error.into()))?;

    let mut verdict =
        Verdict { answers: legend.excluded.iter().cloned().collect(), ..Verdict::default() };
    let is_verified = match outcome {
        Outcome::Satisfiable(_) => {
            verdict.answers.push(answer(&legend, &model, broken_line).map_err(in_result)?);
            true
        }
        Outcome::Unsatisfiable => {
            let wanted = verdict.answers.len() + 1;
            let own = solve(&legend.puzzle, &Settings::default(), &moment(), wanted)?;
            if own.answers.len() == wanted {
                let cause = if integrity::belies(&comments, digest, clauses) {
                    "that is for clauses which were changed: as it was written, this formula has a model"
                } else {
                    "this formula has a model; it may belong to another file"
                };
                return Err(in_result(format!("it says unsatisfiable, but {cause}")));
            }
            verdict.exhausted = true;
            own.exhausted
        }
        _ => {
            verdict.gave_up =
                Some(ErrorKind::GaveUp.because("the solver stopped without a verdict"));
            false
        }
    };
    verdict.verified = Some(is_verified);
    Ok((legend.puzzle, verdict))
}

/// Whether a file starts as a formula does: with comments, and then with ours or with the header.
pub fn is_formula(start: &[u8]) -> bool {
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    let is_ours = |line: &[u8]| matches!(line, [b'c' | b'*' | b'%', b' ', rest @ ..] if rest.starts_with(comments::FORMAT.as_bytes()));
    let mut lines = start.split(|&byte| byte == b'\n');
    let telling = lines.find(|line| {
        is_ours(line) || !line.starts_with(b"c") && !line.starts_with(b"* #variable=")
    });
    telling.is_some_and(|line| is_ours(line) || line.starts_with(b"p cnf "))
}

/// The puzzle of the file `cnf`, and the answer that it rules out, if there is one.
pub fn question(
    cnf: impl BufRead,
    genres: &[&'static Genre],
) -> Result<(Puzzle, Option<Vec<Value>>)> {
    let Legend { puzzle, excluded, .. } =
        Legend::read(&Comments::new(&any_reader(cnf)?.comments)?, genres)?;
    Ok((puzzle, excluded))
}

fn answer(
    legend: &Legend,
    model: &PartialModel,
    broken_line: Option<u64>,
) -> std::result::Result<Vec<Value>, String> {
    let grid = legend.answer(|lit| model.holds(lit));
    let missing = legend
        .lits
        .variables()
        .iter()
        .filter(|&&variable| model.value(variable as i32).is_none())
        .count();
    match (grid, broken_line) {
        (Ok(answer), None) => Ok(answer),
        (grid, Some(line)) => {
            let also = grid.err().map(|fault| format!("; {fault}")).unwrap_or_default();
            Err(format!(
                "the model breaks the clause on line {line}, so it is wrong or belongs to another file{also}"
            ))
        }
        (Err(fault), None) if missing > 0 => Err(format!(
            "the model is cut short or belongs to another file: it lacks {missing} of the answer's variables, and {fault}"
        )),
        (Err(fault), None) => Err(format!("the model is no answer: {fault}")),
    }
}

/// The variables that a solver gave values.
struct PartialModel(HashMap<u32, bool>);

impl PartialModel {
    fn new(literals: &[i32], variables: u32) -> std::result::Result<PartialModel, String> {
        let mut values = HashMap::new();
        for &literal in literals {
            let variable = literal.unsigned_abs();
            if variable > variables {
                return Err(format!(
                    "the model has variable {variable} and the formula only {variables}, so it belongs to another file"
                ));
            }
            if values.insert(variable, literal > 0) == Some(literal < 0) {
                return Err(format!("the model makes variable {variable} both true and false"));
            }
        }
        Ok(PartialModel(values))
    }

    fn value(&self, literal: i32) -> Option<bool> {
        self.0.get(&literal.unsigned_abs()).map(|&value| value == (literal > 0))
    }

    /// A variable that is left out counts as false: solvers omit those, and those that do not matter.
    fn holds(&self, lit: Lit) -> bool {
        lit.dimacs().map_or(lit == Lit::TRUE, |literal| self.value(literal).unwrap_or(literal < 0))
    }
}
