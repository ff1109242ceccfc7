//! From a puzzle to clauses: the one place where an encoder is run.

use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Deadline, Distinct, Emitted, Formula, FormulaStats, Sink, Stop};
use pencilsat_puzzle::{AnswerLits, Candidates, Encoding, Puzzle, Value};
use pencilsat_sat::Backend;

use crate::{DEFAULT_MAX_CLAUSES, Error, ErrorKind, Result, Settings};

/// A formula of up to this many clauses is simply built. A larger one is measured first, so that
/// one beyond the limit is refused before a solver has spent memory on it.
const SMALL_FORMULA: u64 = 1_000_000;

/// All that determines a formula. Running it again gives the same clauses.
#[derive(Clone)]
pub struct Recipe {
    pub puzzle: Puzzle,
    pub encoding: &'static Encoding,
    pub known: Candidates,
    /// Answers that the formula rules out.
    pub excluded: Vec<Vec<Value>>,
    pub lazy: bool,
    /// Whether a clause that comes again is left out. A solver drops it sooner than we could.
    pub is_distinct: bool,
    pub max_clauses: u64,
}

/// What is needed to understand a formula's models.
pub struct Compiled {
    pub lits: AnswerLits,
    pub variables: u32,
    pub deferred: Vec<Connectivity>,
}

impl Recipe {
    /// The complete formula, with nothing deduced or left for later.
    pub fn new(puzzle: &Puzzle, settings: &Settings) -> Result<Recipe> {
        Recipe::within(puzzle, settings, Candidates::all(puzzle.slots()))
    }

    /// The formula of the answers that lie within `known`.
    pub fn within(puzzle: &Puzzle, settings: &Settings, known: Candidates) -> Result<Recipe> {
        Ok(Recipe {
            puzzle: puzzle.clone(),
            encoding: settings.encoding_for(puzzle.genre)?,
            known,
            excluded: Vec::new(),
            lazy: false,
            is_distinct: false,
            max_clauses: settings.max_clauses,
        })
    }

    /// Streams the clauses into `sink`, enumerating no more than `allowance`.
    pub fn emit(
        &self,
        sink: &mut dyn Sink,
        allowance: u64,
        deadline: &Deadline,
    ) -> Emitted<Compiled> {
        let mut distinct;
        let sink: &mut dyn Sink = if self.is_distinct {
            distinct = Distinct::new(sink);
            &mut distinct
        } else {
            sink
        };
        let mut cnf = Cnf::new(sink, deadline).limited(allowance).lazy(self.lazy);
        cnf.check_clock()?;
        let lits = self.encoding.encode(&self.puzzle, &self.known, &mut cnf)?;
        // These fold away if the encoding has made use of what is known.
        cnf.group("presolve");
        for slot in 0..self.puzzle.slots().len() {
            let mut removed =
                lits.options(slot).filter(|&(value, _)| !self.known.allows(slot, value));
            removed.try_for_each(|(_, lit)| cnf.clause([!lit]))?;
        }
        cnf.group("other-answer");
        for answer in &self.excluded {
            cnf.clause(lits.other_than(answer))?;
        }
        Ok(Compiled { lits, variables: cnf.variables(), deferred: cnf.into_deferred() })
    }

    /// The formula's size, if that is within the limit.
    pub fn measure(&self, deadline: &Deadline) -> Result<(FormulaStats, Compiled)> {
        // A low limit still gets the exact size in its refusal.
        let allowance = self.max_clauses.max(DEFAULT_MAX_CLAUSES);
        let mut stats = FormulaStats::default();
        match self.emit(&mut stats, allowance, deadline) {
            Ok(compiled) if stats.total().clauses <= self.max_clauses => Ok((stats, compiled)),
            Ok(_) => Err(self.too_large(with_commas(stats.total().clauses.into()))),
            Err(Stop::TooLarge) => Err(self.too_large(
                match self.encoding.estimate.map(|estimate| estimate(&self.puzzle)) {
                    Some(estimate) if estimate.clauses > allowance.into() => {
                        format!("about {}", with_commas(estimate.clauses))
                    }
                    _ => format!(
                        "more than {}",
                        with_commas(allowance.max(stats.total().clauses).into())
                    ),
                },
            )),
            Err(stop) => Err(stop.into()),
        }
    }

    /// The formula in memory.
    pub fn build(&self, deadline: &Deadline) -> Result<(Formula, Compiled)> {
        let mut formula = Formula::default();
        let compiled = match self.emit(&mut formula, self.max_clauses.min(SMALL_FORMULA), deadline)
        {
            Err(Stop::TooLarge) => {
                formula = Formula::default();
                self.measure(deadline)?;
                self.emit(&mut formula, u64::MAX, deadline)?
            }
            result => result?,
        };
        Ok((formula, compiled))
    }

    fn too_large(&self, size: String) -> Error {
        let (encoding, limit) = (self.encoding.name, with_commas(self.max_clauses.into()));
        ErrorKind::GaveUp
            .because(format!(
                "the {encoding} formula has {size} clauses, above the limit of {limit}"
            ))
            .with_setting("max-clauses")
    }
}

/// A backend as a sink.
pub struct Loader<'a>(pub &'a mut dyn Backend);

impl Sink for Loader<'_> {
    fn clause(&mut self, literals: &[i32]) -> Emitted {
        self.0.add_clause(literals);
        Ok(())
    }
}

pub fn with_commas(number: u128) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
