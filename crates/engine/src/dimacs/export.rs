//! Writes a formula in two passes: one to measure it for the header, one to stream its clauses.

use std::io::{BufWriter, Write};
use std::path::Path;

use itertools::Itertools;
use pencilsat_cnf::{
    Deadline, Digest, Emitted, Format, Formula, FormulaStats, Group, Paced, Sink, Size, dimacs,
    formats,
};
use pencilsat_puzzle::{Puzzle, Value};

use super::comments;
use crate::answers::presolved;
use crate::compile::{Compiled, Recipe};
use crate::encoder::Encoder;
use crate::{Result, Settings, files};

/// A complete formula that is measured and ready to be written.
pub struct Export {
    pub(super) recipe: Recipe,
    pub(crate) compiled: Compiled,
    pub(super) deadline: Deadline,
    stats: FormulaStats,
    /// The comments after the opening.
    comments: String,
    /// All of a file that is not DIMACS, as that is not written in a stream.
    text: Option<Vec<u8>>,
    padding: Vec<Vec<i32>>,
}

impl Export {
    /// The puzzle's formula, or with `excluded` the formula of its other answers. It is reduced
    /// by deduction if `settings` ask for a presolve.
    pub fn new(
        puzzle: &Puzzle,
        settings: &Settings,
        deadline: &Deadline,
        excluded: Option<Vec<Value>>,
    ) -> Result<Export> {
        let known = presolved(puzzle, settings, deadline)?;
        let recipe = Recipe {
            excluded: excluded.into_iter().collect(),
            ..Recipe::within(puzzle, settings, known, deadline)?.complete()?.for_a_file()
        };
        let (stats, compiled) = recipe.measure(deadline)?;
        Export::measured(recipe, stats, compiled, deadline)
    }

    pub(crate) fn measured(
        recipe: Recipe,
        mut stats: FormulaStats,
        mut compiled: Compiled,
        deadline: &Deadline,
    ) -> Result<Export> {
        let mut shown = compiled.lits.variables();
        let padding = pad(&mut stats, &mut shown)?;
        compiled.variables = stats.total().variables;
        let comments = comments::write(&recipe, &compiled.lits, &shown, &stats, deadline)?;
        let deadline = deadline.clone();
        let mut export =
            Export { recipe, compiled, deadline, stats, comments, text: None, padding };
        if export.encoder().format() != Format::Cnf {
            let (mut text, formula) = (Vec::new(), export.formula(&export.deadline)?);
            formats::write(&mut text, &export.comments()?, export.compiled.variables, &formula)?;
            export.text = Some(text);
        }
        Ok(export)
    }

    pub fn encoder(&self) -> &Encoder {
        &self.recipe.encoder
    }

    /// The size of the whole file, before any compression.
    pub fn size(&self) -> Size {
        let clauses = self.stats.total();
        let bytes = self.text.as_ref().map_or_else(
            || clauses.bytes + self.preamble(Digest::default()).len() as u64,
            |text| text.len() as u64,
        );
        Size { bytes, ..clauses }
    }

    fn preamble(&self, digest: Digest) -> String {
        let Size { variables, clauses, .. } = self.stats.total();
        let opening = comments::opening(self.recipe.puzzle.genre, digest);
        format!("{opening}{}p cnf {variables} {clauses}\n", self.comments)
    }

    /// Without their mark.
    pub fn comments(&self) -> Emitted<Vec<String>> {
        let preamble = self.preamble(self.digest()?);
        Ok(preamble.lines().filter_map(|line| line.strip_prefix("c ")).map(Into::into).collect())
    }

    pub fn answer_variables(&self) -> Vec<u32> {
        self.compiled.lits.variables()
    }

    pub fn groups(&self) -> Vec<Group> {
        self.stats.groups().cloned().collect()
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, Paced(out, &self.deadline));
        if let Some(text) = &self.text {
            return Ok(out.write_all(text).and_then(|()| out.flush())?);
        }
        out.write_all(self.preamble(self.digest()?).as_bytes())?;
        let mut writer = dimacs::Writer::new(out);
        self.emit(&mut writer)?;
        Ok(writer.flush()?)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        files::Format::Formula(self.encoder().format()).admit(path)?;
        files::save(path, |out| self.write(out))
    }

    /// It takes a pass of its own if the measuring skipped some clauses.
    fn digest(&self) -> Emitted<Digest> {
        let mut digest = Digest::default();
        self.stats.digest().map_or_else(|| self.emit(&mut digest).map(|()| digest), Ok)
    }

    /// The file's clauses in memory, within a time limit of their own.
    pub fn formula(&self, deadline: &Deadline) -> Emitted<Formula> {
        let mut formula = Formula::new(self.encoder().format());
        self.emit_until(&mut formula, deadline).map(|()| formula)
    }

    pub(crate) fn emit(&self, sink: &mut dyn Sink) -> Emitted {
        self.emit_until(sink, &self.deadline)
    }

    fn emit_until(&self, sink: &mut dyn Sink, deadline: &Deadline) -> Emitted {
        self.recipe.emit(sink, u64::MAX, deadline)?;
        if !self.padding.is_empty() {
            sink.origin(&"the variables that no rule mentions");
            sink.group("padding");
            sink.variable(&"always: is true, so that a clause can mention the others");
        }
        self.padding.iter().try_for_each(|clause| sink.clause(clause))
    }
}

/// Clauses that mention the variables that no other clause does, such as a cell that is free to be
/// either colour. A new variable satisfies them, so they forbid nothing.
///
/// That variable is also `shown` if no other is, as a model counter may take none to mean all.
fn pad(stats: &mut FormulaStats, shown: &mut Vec<u32>) -> Emitted<Vec<Vec<i32>>> {
    let mut free = stats.unmentioned().map(|variable| variable as i32).collect_vec();
    if free.is_empty() && !shown.is_empty() {
        return Ok(Vec::new());
    }
    let always = stats.total().variables + 1;
    if shown.is_empty() {
        shown.push(always);
    }
    free.push(always as i32);
    let mut padding = vec![vec![always as i32], free];
    padding.dedup();
    stats.enter("padding");
    stats.declare(always);
    padding.iter().try_for_each(|clause| stats.clause(clause))?;
    Ok(padding)
}
