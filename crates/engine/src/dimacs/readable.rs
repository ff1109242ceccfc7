//! A formula for people: its variables by name, and each clause with the clue that it comes from.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{BufWriter, Write};

use itertools::Itertools;
use pencilsat_cnf::{Emitted, Names, Paced, Sink, paced};

use super::Export;
use crate::{ErrorKind, Result, with_commas};

/// All names are held in memory, at about 300 bytes each.
const MAX_VARIABLES: u32 = 2_000_000;

pub struct Readable<'a> {
    export: &'a Export,
    names: Names,
}

/// An entry of the variable map.
pub struct MappedVariable {
    pub variable: u32,
    pub name: String,
    pub meaning: String,
    /// The clue or rule that brought it in.
    pub constraint: String,
    pub group: &'static str,
    /// For a variable of the answer.
    pub slot: Option<String>,
    /// The slot's value if the variable is true.
    pub value: Option<String>,
    /// Its value if the variable is false, for a slot that has only two.
    pub otherwise: Option<String>,
}

impl Export {
    pub fn readable(&self) -> Result<Readable<'_>> {
        if self.encoder().format() != pencilsat_cnf::Format::Cnf {
            return Err(ErrorKind::Input.because("only DIMACS has a readable form and a map"));
        }
        let variables = self.size().variables;
        if variables > MAX_VARIABLES {
            let [variables, most] =
                [variables, MAX_VARIABLES].map(|count| with_commas(count.into()));
            return Err(ErrorKind::GaveUp.because(format!(
                "the formula has {variables} variables, and no more than {most} can be named"
            )));
        }
        let mut names = Names::default();
        self.emit(&mut names)?;
        Ok(Readable { export: self, names })
    }
}

impl Readable<'_> {
    pub fn map(&self) -> Result<Vec<MappedVariable>> {
        let Export { recipe, compiled, deadline, .. } = self.export;
        let mut answer = HashMap::new();
        for (index, slot) in recipe.puzzle.slots().iter().enumerate() {
            let options = compiled.lits.options(index);
            answer.extend(options.filter_map(|(value, lit)| Some((lit.dimacs()?, (slot, value)))));
        }
        let entry = |variable: u32| {
            let [value, otherwise] = [1, -1].map(|sign| answer.get(&(sign * variable as i32)));
            let (constraint, group) = self.names.source(variable);
            MappedVariable {
                variable,
                name: self.names.literal(variable as i32),
                meaning: self.names.meaning(variable),
                constraint: constraint.to_owned(),
                group,
                slot: value.map(|(slot, _)| slot.place.to_string()),
                value: value.map(|&(slot, value)| slot.domain.word(value)),
                otherwise: otherwise.map(|&(slot, value)| slot.domain.word(value)),
            }
        };
        Ok(paced(1..=compiled.variables, deadline).map_ok(entry).collect::<Emitted<_>>()?)
    }

    /// The variables and the clauses come in the order of the DIMACS file.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let (export, names, size) = (self.export, &self.names, self.export.size());
        let mut out = BufWriter::with_capacity(1 << 16, Paced(out, &export.deadline));
        writeln!(out, "{}", export.recipe.puzzle.text())?;
        writeln!(
            out,
            "{}: {} variables, {} clauses",
            export.encoder().name(),
            size.variables,
            size.clauses
        )?;

        writeln!(out, "\nVariables")?;
        let width = size.variables.to_string().len();
        for MappedVariable { variable, name, meaning, constraint, slot, .. } in self.map()? {
            let source = if slot.is_some() { String::new() } else { format!(" ({constraint})") };
            writeln!(out, "  {variable:width$}  {name:12}  {}", (meaning + &source).trim_start())?;
        }

        writeln!(out, "\nClauses")?;
        let mut printer = Printer { out, names, origin: String::new(), group: "", heading: "" };
        export.emit(&mut printer)?;
        Ok(printer.out.flush()?)
    }
}

struct Printer<'a, W> {
    out: W,
    names: &'a Names,
    origin: String,
    group: &'static str,
    /// The group of the clause before.
    heading: &'static str,
}

impl<W: Write> Sink for Printer<'_, W> {
    fn clause(&mut self, literals: &[i32]) -> Emitted {
        if std::mem::replace(&mut self.heading, self.group) != self.group {
            writeln!(self.out, "\n[{}]", self.group)?;
        }
        let named = literals.iter().map(|&literal| self.names.literal(literal));
        Ok(writeln!(self.out, "{}: {}", self.origin, named.format(" ∨ "))?)
    }

    fn group(&mut self, name: &'static str) {
        self.group = name;
    }

    fn wants_names(&self) -> bool {
        true
    }

    fn origin(&mut self, origin: &dyn Display) {
        self.origin = origin.to_string();
    }
}
