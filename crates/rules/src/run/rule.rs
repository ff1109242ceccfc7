//! `rule`: in a check it notes a broken rule, and otherwise it states "the guards imply this".

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use pencilsat_board::Violation;
use pencilsat_model::expression::{Rule, Truth};

use super::{Machine, Reading};
use crate::fault::{Located, Outcome, fail, unfit};
use crate::limits::{MAX_NAME_BYTES, MAX_RULE_NAMES};
use crate::tree::{Expr, Kind, Span};
use crate::value::Value;
use crate::words::Word;
use crate::{Selection, Terms};

/// Violations and groups of clauses refer to a name for ever, so each is kept once.
fn kept(name: &str) -> &'static str {
    static KNOWN: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(name).copied().unwrap_or_else(|| {
        let name = String::from(name).leak();
        known.insert(name);
        name
    })
}

impl<'a> Machine<'a> {
    pub(super) fn rule(&mut self, arguments: &'a [Expr], span: &Span) -> Outcome<()> {
        let [name, holds, sentence] = arguments else {
            unreachable!("the parser has counted them")
        };
        if self.is_out_of_turn {
            return fail(
                "a rule cannot be stated from within a generator or a sentence: use a `for`",
            );
        }
        let name = match name.kind {
            Kind::Text(text) if let Some(known) = self.rule_names[text] => known,
            _ => self.rule_name(name, span.start).at(&name.span)?,
        };
        if self.declared.dropped.iter().any(|own| own == name) {
            return Ok(());
        }
        let mut holds = self.test(holds)?;
        if holds != Truth::TRUE && !(self.guards.is_empty() && self.passed.is_empty()) {
            let guard = self.guard()?;
            holds = self.expressions.or(!guard, holds);
        }
        if holds == Truth::TRUE {
            return Ok(());
        }
        if let Reading::Count { most, .. } = self.reading {
            self.findings.faults += 1;
            return if self.findings.faults > most { fail("") } else { Ok(()) };
        }
        let (mut sentences, cells) = (
            std::mem::take(&mut self.findings.sentences),
            self.reads.as_mut().map(|reads| reads.all()),
        );
        let start = sentences.len();
        self.is_out_of_turn = true;
        let written = self.write_sentence(sentence, &mut sentences);
        self.is_out_of_turn = false;
        if matches!(self.reading, Reading::Check(_)) {
            self.findings.broken.push(Violation::new(
                name,
                sentences.split_off(start),
                cells.unwrap_or_default(),
            ));
        } else if let Reading::Compile(Selection::Planting(terms)) = self.reading
            && terms.waives(name, &sentences[start..])
        {
            sentences.truncate(start);
        } else if written.is_ok() {
            self.findings.rules.push(Rule { name, sentence: start..sentences.len(), holds });
            self.findings.spans.push(span.clone());
        }
        let bytes = sentences.len() - start;
        self.findings.sentences = sentences;
        written.and_then(|()| self.allocate(200 + 3 * bytes))
    }

    /// A file's hints hold under its own rules. With fewer, one that was implied may not be, and with more, the simplest answer may be gone.
    pub(super) fn takes_hint(&self, word: Word, call: usize) -> bool {
        let is_in_last_file = call >= self.program.last_start;
        match (&self.reading, word) {
            (
                Reading::Compile(Selection::Planting(Terms { is_styled, .. }))
                | Reading::Count { is_styled, .. },
                Word::Prefer,
            ) => *is_styled,
            (Reading::Compile(Selection::Planting(terms)), _) if !terms.are_whole() => false,
            (Reading::Compile(Selection::Simplest), Word::Simplest) => is_in_last_file,
            (Reading::Compile(Selection::Without(_) | Selection::Unhinted), _)
            | (_, Word::Simplest | Word::Prefer) => false,
            (Reading::Compile(_), _) => is_in_last_file || self.declared.dropped.is_empty(),
            _ => false,
        }
    }

    /// Refuses a board that is no puzzle of the genre.
    pub(super) fn require(&mut self, holds: &'a Expr, sentence: &'a Expr) -> Outcome<()> {
        self.refuse_if_guarded()?;
        let mut cause = String::new();
        match self.test(holds)?.as_constant() {
            Some(true) => Ok(()),
            Some(false) => self.write_sentence(sentence, &mut cause).and_then(|()| unfit(cause)),
            None => fail("this depends on the answer: make it a `rule`"),
        }
    }

    fn rule_name(&mut self, expression: &'a Expr, call: usize) -> Outcome<&'static str> {
        let value = self.evaluate(expression)?;
        let Value::Text(name) = &value else {
            return fail(format!(
                "expected the rule's name, such as \"room-count\", but this is {}",
                value.kind()
            ));
        };
        let reached = &mut self.findings.reached;
        self.expressions.budget.record(reached.len());
        if let Some(&(known, _)) =
            reached.iter().find(|own| own.1 == call && own.0 == name.as_str())
        {
            return Ok(known);
        }
        let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
        if name.is_empty() || name.len() > MAX_NAME_BYTES || !name.chars().all(is_plain) {
            return fail(format!(
                "a rule's name is one word of up to {MAX_NAME_BYTES} letters, digits and dashes, such as \"room-count\""
            ));
        }
        if reached.len() == MAX_RULE_NAMES {
            return fail(format!(
                "a file states at most {MAX_RULE_NAMES} different rules: put what varies into the sentence"
            ));
        }
        let name = kept(name);
        reached.push((name, call));
        if let Kind::Text(text) = expression.kind {
            self.rule_names[text] = Some(name);
        }
        Ok(name)
    }
}
