//! Writes the proof from Rust, because CaDiCaL's own writer says nothing of a full disk.
//!
//! A panic in a callback would abort the process, so a failure is kept for `finish`.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use cadical_sys::ProofTracer;
use itertools::Itertools;

pub struct Proof {
    out: BufWriter<File>,
    /// Only for LRAT.
    numbers: Option<Numbers>,
    failure: Option<io::Error>,
    refuted: bool,
}

/// LRAT numbers the formula's clauses first, but CaDiCaL derives some while it is given the others.
struct Numbers {
    by_id: HashMap<i64, u64>,
    given: u64,
    latest: u64,
}

impl Proof {
    /// In DRAT, or in LRAT for a formula of so many clauses.
    pub fn create(path: &Path, lrat_after: Option<u64>) -> io::Result<Proof> {
        let numbers = lrat_after.map(|latest| Numbers { by_id: HashMap::new(), given: 0, latest });
        Ok(Proof {
            out: BufWriter::new(File::create(path)?),
            numbers,
            failure: None,
            refuted: false,
        })
    }

    fn step(&mut self, line: std::fmt::Arguments) {
        if self.failure.is_none() && !self.refuted {
            self.failure = writeln!(self.out, "{line}").err();
        }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        if self.numbers.is_none() {
            self.step(format_args!("0"));
        }
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }
}

fn ended(literals: &[i32]) -> impl std::fmt::Display {
    literals.iter().chain(&[0]).format(" ")
}

impl ProofTracer for Proof {
    fn add_original_clause(&mut self, id: i64, _: bool, _: &[i32], is_restored: bool) {
        if let Some(numbers) = self.numbers.as_mut().filter(|_| !is_restored) {
            numbers.given += 1;
            numbers.by_id.insert(id, numbers.given);
        }
    }

    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], reasons: &[i64]) {
        match &mut self.numbers {
            None => self.step(format_args!("{}", ended(clause))),
            Some(Numbers { by_id, latest, .. }) => {
                *latest += 1;
                by_id.insert(id, *latest);
                let hints = reasons.iter().filter_map(|id| by_id.get(id)).chain(&[0]).join(" ");
                let number = *latest;
                self.step(format_args!("{number} {} {hints}", ended(clause)));
            }
        }
        self.refuted |= clause.is_empty();
    }

    fn delete_clause(&mut self, id: i64, _: bool, clause: &[i32]) {
        match self.numbers.as_mut().map(|own| (own.latest, own.by_id.remove(&id))) {
            None => self.step(format_args!("d {}", ended(clause))),
            Some((latest, Some(number))) => self.step(format_args!("{latest} d {number} 0")),
            Some((_, None)) => {}
        }
    }

    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
