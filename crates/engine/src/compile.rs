//! From a puzzle to clauses: the one place where an encoder is run.

use std::sync::Arc;
use std::time::Duration;

use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Deadline, Distinct, Emitted, Formula, FormulaStats, Sink, Stop};
use pencilsat_puzzle::{AnswerLits, Candidates, Estimate, Puzzle, Value};
use pencilsat_sat::Backend;

use crate::encoder::{Encoder, Output};
use crate::{DEFAULT_MAX_CLAUSES, Error, ErrorKind, Result, Settings};

/// A formula of up to this many clauses is simply built. A larger one is measured first, so that
/// one beyond the limit is refused before a solver has spent memory on it.
const SMALL_FORMULA: u64 = 1_000_000;

/// All that determines a formula. Running it again gives the same clauses.
#[derive(Clone)]
pub struct Recipe {
    pub puzzle: Puzzle,
    pub encoder: Encoder,
    /// What the encoder wrote, if it is a program.
    pub output: Option<Arc<Output>>,
    pub known: Candidates,
    /// Answers that the formula rules out.
    pub excluded: Vec<Vec<Value>>,
    pub lazy: bool,
    /// Whether a clause that comes again is left out. A solver drops it sooner than we could.
    pub is_distinct: bool,
    pub max_clauses: u64,
}

/// What is needed to understand a formula's models.
#[derive(Clone)]
pub struct Compiled {
    pub lits: AnswerLits,
    pub variables: u32,
    pub deferred: Vec<Connectivity>,
}

impl Recipe {
    /// The formula of the answers that lie within `known`. An encoder that is a program runs now.
    pub fn within(
        puzzle: &Puzzle,
        settings: &Settings,
        known: Candidates,
        deadline: &Deadline,
    ) -> Result<Recipe> {
        let encoder = settings.encoder_for(puzzle.genre)?;
        let output = match &encoder {
            Encoder::Program(program) => {
                Some(program.run(puzzle, settings.max_clauses, deadline)?.into())
            }
            Encoder::Encoding(..) => None,
        };
        Ok(Recipe {
            puzzle: puzzle.clone(),
            encoder,
            output,
            known,
            excluded: Vec::new(),
            lazy: false,
            is_distinct: false,
            max_clauses: settings.max_clauses,
        })
    }

    /// Fails if the clauses would leave something out.
    pub fn complete(self) -> Result<Recipe> {
        match self.encoder.parts().has_cuts() {
            true => Err(cuts_refused("a file")),
            false => Ok(self),
        }
    }

    /// An encoding from the literature, or of a user's, keeps the clauses that it repeats.
    pub fn for_a_file(self) -> Recipe {
        Recipe { is_distinct: self.encoder.is_compact(), ..self }
    }

    /// How long the encoder took, if it is a program.
    pub fn program_time(&self) -> Duration {
        self.output.as_ref().map_or(Duration::ZERO, |output| output.time)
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
        let mut cnf = Cnf::new(sink, deadline)
            .limited(allowance)
            .lazy(self.lazy)
            .in_format(self.encoder.format());
        cnf.check_clock()?;
        cnf.choose(self.encoder.parts());
        let lits = match (&self.output, self.encoder.encoding()) {
            (Some(output), _) => output.encode(&mut cnf)?,
            (None, encoding) => {
                encoding.expect("a program has run").encode(&self.puzzle, &self.known, &mut cnf)?
            }
        };
        // These fold away if the encoding has made use of what is known.
        cnf.origin("deduction");
        cnf.group("presolve");
        for slot in 0..self.puzzle.slots().len() {
            let mut removed =
                lits.options(slot).filter(|&(value, _)| !self.known.allows(slot, value));
            removed.try_for_each(|(_, lit)| cnf.clause([!lit]))?;
        }
        cnf.origin("the known answer");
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
            Err(Stop::TooLarge) => Err(self.too_large(match self.estimate() {
                Some(estimate) if estimate.clauses > allowance.into() => {
                    format!("about {}", with_commas(estimate.clauses))
                }
                _ => format!(
                    "more than {}",
                    with_commas(allowance.max(stats.total().clauses).into())
                ),
            })),
            Err(stop) => Err(stop.into()),
        }
    }

    /// The formula in memory.
    pub fn build(&self, deadline: &Deadline) -> Result<(Formula, Compiled)> {
        let mut formula = Formula::new(self.encoder.format());
        let compiled = match self.emit(&mut formula, self.max_clauses.min(SMALL_FORMULA), deadline)
        {
            Err(Stop::TooLarge) => {
                formula = Formula::new(self.encoder.format());
                self.measure(deadline)?;
                self.emit(&mut formula, u64::MAX, deadline)?
            }
            result => result?,
        };
        Ok((formula, compiled))
    }

    pub fn estimate(&self) -> Option<Estimate> {
        Some(self.encoder.encoding()?.estimate?(&self.puzzle))
    }

    pub fn too_large(&self, size: String) -> Error {
        let (encoding, limit) = (self.encoder.name(), with_commas(self.max_clauses.into()));
        ErrorKind::GaveUp
            .because(format!(
                "the {encoding} formula has {size} clauses, above the limit of {limit}"
            ))
            .with_setting("max-clauses")
    }
}

pub fn cuts_refused(place: &str) -> Error {
    ErrorKind::Input.because(format!(
        "lazy cuts are added while an embedded solver runs, so they cannot go into {place}: choose another connectivity"
    ))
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
