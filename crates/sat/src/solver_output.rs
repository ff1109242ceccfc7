//! Reads what a SAT solver printed: the competition's `s` and `v` lines, the result file of
//! MiniSat or Glucose, Z3's forms of both, a pseudo-Boolean solver's `v x1 -x2`, or MiniZinc's values.

use std::collections::HashMap;

use pencilsat_cnf::formats::minizinc;
use pencilsat_cnf::{Integer, dimacs};

use crate::Outcome;

/// How much of a solver's output is read: room for a model of 25 million variables.
pub const MAX_BYTES: usize = 256 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutputError {
    #[error("there is no verdict: no line such as `s SATISFIABLE`, `s UNSATISFIABLE` or `SAT`")]
    NoVerdict,
    #[error(
        "it says satisfiable, but gives no model (MiniSat and Glucose write one to their second argument)"
    )]
    NoModel,
    #[error(
        "there is no verdict: it needs either `----------` after a solution or `=====UNSATISFIABLE=====`"
    )]
    NoMiniZincVerdict,
    #[error("it gives {0} none of its values, so it is cut short or belongs to another file")]
    NoValue(String),
    #[error("the model is cut short: it does not end with 0")]
    CutShort,
    #[error("it is longer than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

/// The outcome that `text` reports. A model may leave variables out, but must end with 0,
/// or be one whole line as Z3's is.
pub fn parse(text: &str) -> Result<Outcome, OutputError> {
    if text.len() > MAX_BYTES {
        return Err(OutputError::TooLong);
    }
    let (mut verdict, mut model, mut closed) = (None, None::<Vec<i32>>, false);
    let (text, mut is_one_whole_line) = (text.trim_start_matches('\u{feff}'), false);
    // Literals come without a leading `v` after MiniSat's `SAT` or Z3's `sat`, and alone in Glucose's file.
    let mut bare =
        text.bytes().all(|byte| matches!(byte, b'-' | b'0'..=b'9' | b' ' | b'\r' | b'\n'));
    for (line, raw) in (1..).zip(text.split_inclusive('\n')) {
        let fault = |cause: String| OutputError::Malformed { line, cause };
        let content = raw.trim();
        if let Some(said) = parse_verdict(content) {
            if verdict.replace(said).is_some_and(|before| before != said) {
                return Err(fault("this verdict contradicts an earlier one".into()));
            }
            bare = matches!(content, "SAT" | "sat");
            continue;
        }
        let mut words = dimacs::words(content).peekable();
        let numeric = content.starts_with(|c: char| c == '-' || c.is_ascii_digit());
        if words.next_if_eq(&"v").is_none() && !(bare && numeric) {
            continue;
        }
        // For a formula with no variables, clasp prints a bare `v` before its verdict.
        let is_alone = model.is_none() && (verdict.is_some() || words.peek().is_none());
        is_one_whole_line = is_alone && raw.ends_with('\n');
        let model = model.get_or_insert_default();
        for word in words {
            // A pseudo-Boolean model has no closing 0, so only its last line end shows that it is whole.
            let named = word
                .trim_start_matches(['-', '~'])
                .strip_prefix('x')
                .and_then(|number| number.parse::<i32>().ok());
            let named = named
                .filter(|&number| number > 0)
                .map(|number| if word.starts_with('x') { number } else { -number });
            is_one_whole_line |= named.is_some() && raw.ends_with('\n');
            match named.map_or_else(|| word.parse::<i32>(), Ok) {
                _ if closed => return Err(fault("the model goes on after its closing 0".into())),
                Ok(0) => closed = true,
                Ok(literal) if literal != i32::MIN => model.push(literal),
                Err(_) if matches!(word, "-" | "-x") => return Err(OutputError::CutShort),
                _ => return Err(fault(format!("{word:.20?} is not a literal"))),
            }
        }
    }
    match (verdict, model) {
        (None, None) => Err(OutputError::NoVerdict),
        (Some(Verdict::Unknown), _) => Ok(Outcome::Unknown),
        (Some(Verdict::Unsatisfiable), None) => Ok(Outcome::Unsatisfiable),
        (Some(Verdict::Unsatisfiable), Some(_)) => {
            let line = text.lines().count();
            Err(OutputError::Malformed {
                line,
                cause: "it says unsatisfiable, but gives a model".into(),
            })
        }
        (Some(Verdict::Satisfiable), None) => Err(OutputError::NoModel),
        (_, Some(model)) if closed || is_one_whole_line => Ok(Outcome::Satisfiable(model)),
        (_, Some(_)) => Err(OutputError::CutShort),
    }
}

/// The outcome that MiniZinc reports for a model with these `integers`, as its usual text or as JSON. Of several solutions, the first counts.
pub fn parse_minizinc<'a>(
    text: &str,
    integers: impl IntoIterator<Item = &'a Integer>,
) -> Result<Outcome, OutputError> {
    let has = |status: &str| text.contains(&format!("====={status}====="));
    let solution = match text.split_once("----------") {
        _ if text.len() > MAX_BYTES => return Err(OutputError::TooLong),
        Some((solution, _)) if !has("UNSATISFIABLE") => solution,
        None if has("UNSATISFIABLE") => return Ok(Outcome::Unsatisfiable),
        None if has("UNKNOWN") => return Ok(Outcome::Unknown),
        _ => return Err(OutputError::NoMiniZincVerdict),
    };
    let pairs = solution.split(['\n', ';', ',']).filter_map(|entry| entry.split_once(['=', ':']));
    let values: HashMap<&str, &str> = pairs
        .map(|(name, value)| (name.trim_matches([' ', '\u{feff}', '"', '{']), value.trim()))
        .collect();
    let mut literals = Vec::new();
    for Integer { name, options } in integers {
        let name = minizinc::identifier(name);
        let value = values.get(&*name).and_then(|value| value.parse().ok());
        let Some(&(_, held)) = options.iter().find(|option| Some(option.0) == value) else {
            return Err(OutputError::NoValue(name));
        };
        let others = options.iter().filter(|option| option.1 != held).map(|option| !option.1);
        literals.extend(others.chain([held]).filter_map(|lit| lit.dimacs()));
    }
    Ok(Outcome::Satisfiable(literals))
}

/// The number of conflicts in a solver's closing statistics.
pub fn conflicts(text: &str) -> Option<u64> {
    let lines = || text.lines().rev().map(|line| line.strip_prefix("c ").unwrap_or(line).trim());
    let told = lines().find_map(|line| match line.split_once(':') {
        Some((key, rest)) if key.trim().eq_ignore_ascii_case("conflicts") => {
            let mut words = rest.split_ascii_whitespace();
            let number = words.next()?.parse().ok();
            // A number that was cut to thousands or millions is no count.
            number.filter(|_| !matches!(words.next(), Some("K" | "M")))
        }
        // PicoSAT.
        _ => line.strip_suffix(" conflicts")?.parse().ok(),
    });
    // CaDiCaL leaves out the statistics that are 0.
    told.or_else(|| lines().any(|line| line.starts_with("--- [ statistics ]")).then_some(0))
}

fn parse_verdict(line: &str) -> Option<Verdict> {
    match line.strip_prefix("s ").map_or(line, str::trim_start) {
        "SAT" | "SATISFIABLE" | "sat" => Some(Verdict::Satisfiable),
        "UNSAT" | "UNSATISFIABLE" | "unsat" => Some(Verdict::Unsatisfiable),
        "INDET" | "INDETERMINATE" | "UNKNOWN" | "c UNKNOWN" => Some(Verdict::Unknown),
        "unknown" | "timeout" => Some(Verdict::Unknown),
        // MiniSat and Glucose, if their limit comes while they read the formula.
        "*** INTERRUPTED ***" => Some(Verdict::Unknown),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_convention_is_read() {
        let model = Ok(Outcome::Satisfiable(vec![1, -2, 4]));
        assert_eq!(parse("c hello\r\ns SATISFIABLE\r\nv 1 -2\r\nv 4 0\r\nc 12 seconds\r\n"), model);
        assert_eq!(parse("v 1 -2 4\nv 0\ns SATISFIABLE\n"), model);
        assert_eq!(parse("SAT\n1 -2 4 0\n"), model);
        assert_eq!(parse("1 -2 4 0\n"), model);
        assert_eq!(parse("s SATISFIABLE\nv x1 -x2\nv x4\n"), model);
        assert_eq!(parse("s SATISFIABLE\nv x1 -x2\nv x4"), Err(OutputError::CutShort));
        assert_eq!(parse("SAT\n 0\n"), Ok(Outcome::Satisfiable(vec![])));
        assert_eq!(parse("s UNSATISFIABLE\n"), Ok(Outcome::Unsatisfiable));
        assert_eq!(parse("UNSAT\n"), Ok(Outcome::Unsatisfiable));
        assert_eq!(parse("s UNKNOWN\n"), Ok(Outcome::Unknown));
        assert_eq!(parse("INDET\n"), Ok(Outcome::Unknown));
    }

    #[test]
    fn z3_ends_its_model_with_the_line() {
        let model = Ok(Outcome::Satisfiable(vec![1, -2, 4]));
        assert_eq!(parse("s SATISFIABLE\nv 1 -2 4 \n(:sat-units 1\n :total-time 0.00)\n"), model);
        assert_eq!(parse("sat\r\n1 -2 4\r\n"), model);
        assert_eq!(parse("unsat\n"), Ok(Outcome::Unsatisfiable));
        assert_eq!(parse("timeout\n"), Ok(Outcome::Unknown));
        assert_eq!(parse("s SATISFIABLE\nv 1 -2 "), Err(OutputError::CutShort));
        assert_eq!(parse("s SATISFIABLE\nv 1\nv -2\n"), Err(OutputError::CutShort));
    }

    #[test]
    fn conflicts_are_read_where_a_solver_tells_them() {
        for (text, expected) in [
            (
                "c chronological: 16 88.89 % of conflicts\nc conflicts:   18  395.44 per second",
                Some(18),
            ),
            ("c --- [ statistics ] ---\nc propagations: 1", Some(0)),
            ("conflicts             : 7     (0 /sec)\nconflict literals     : 30", Some(7)),
            (
                "c conflicts : 3\nc decisions/conflicts : 3.77\nc conflicts : 35\nc Conflicts in UIP : 2",
                Some(35),
            ),
            ("c Conflicts      : 5        (Analyzed: 4)", Some(5)),
            ("c 48 conflicts", Some(48)),
            ("c conflicts : 12 K", None),
            ("s SATISFIABLE", None),
        ] {
            assert_eq!(conflicts(text), expected, "{text}");
        }
    }

    #[test]
    fn damaged_output_is_named() {
        assert_eq!(parse(""), Err(OutputError::NoVerdict));
        assert_eq!(parse("s UNSATISF"), Err(OutputError::NoVerdict));
        assert_eq!(parse("restarts : 1\nSATISFIABLE\n"), Err(OutputError::NoModel));
        assert_eq!(parse("s SATISFIABLE\nv 1 -2"), Err(OutputError::CutShort));
        assert_eq!(parse("SAT\n1 -"), Err(OutputError::CutShort));
        assert_eq!(parse("1 -2 4"), Err(OutputError::CutShort));
        assert_eq!(parse("s SATISFIABLE\nSAT\n"), Err(OutputError::NoModel));
        assert_eq!(parse("1 warning\n"), Err(OutputError::NoVerdict));
        for (text, message) in [
            ("s SATISFIABLE\nv 1 x 0", "line 2: \"x\" is not a literal"),
            ("s SATISFIABLE\nv 1 0\nv -1 0", "line 3: the model goes on after its closing 0"),
            ("s SATISFIABLE\ns UNSATISFIABLE", "line 2: this verdict contradicts an earlier one"),
            ("s UNSATISFIABLE\nv 1 0", "line 2: it says unsatisfiable, but gives a model"),
        ] {
            assert_eq!(parse(text).unwrap_err().to_string(), message);
        }
    }
}
