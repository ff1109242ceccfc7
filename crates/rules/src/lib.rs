//! Rule files: a genre in a subset of Python, which is run on an answer to check it and on the blank board to compile it.
//!
//! This crate is internal to `pencilsat`: its items may change in any release. docs/compiler.md explains it.

mod declared;
mod fault;
pub mod library;
pub mod limits;
mod parse;
mod planting;
mod run;
mod source;
mod tree;
mod value;
mod words;

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use pencilsat_board::{Board, Value, Violation};
use pencilsat_cnf::Deadline;
use pencilsat_model::expression::{Budget, Refuter, Rule, Statement};

pub use declared::{ClueLayer, Declared, Drawn};
pub use fault::RuleError;
use fault::{Located, Outcome};
use limits::MAX_STEPS;
pub use planting::{Planted, Style, Terms, Unmet};
use run::{Machine, Reading};
pub use source::Source;
use tree::{Program, Span};
use words::Word;

/// A genre's file, parsed together with those that it extends and with its variants.
pub struct RuleFile {
    pub sources: Vec<&'static Source>,
    pub declared: Declared,
    program: Program,
}

/// Which of a file's rules are stated.
#[derive(Clone, Copy)]
pub enum Selection<'a> {
    All,
    /// Those of `rule` alone.
    Unhinted,
    /// The same, but for those of this name.
    Without(&'static str),
    /// Those of `simplest` too. Any other answer leads to one of these, by steps that each fill in at most two places.
    Simplest,
    /// All, for the answers from which one such step may lead to this one.
    Before(&'a [Value]),
    /// Those that hold while a puzzle is made.
    Planting(&'a Terms),
}

const STEP: i64 = 2;

/// A rule file's rules on one board.
pub struct Compiled {
    pub statement: Statement,
    pub left_out: Option<&'static str>,
    /// Each rule that the board gave occasion to state, with the start of its call.
    pub reached: Vec<(&'static str, usize)>,
    pub drawn: Vec<Drawn>,
    /// What stands for the number after the genre's name on this board, if that is left out.
    pub usual_parameter: Option<u32>,
    /// What the run of the file took.
    pub steps: u64,
    /// For unfinished answers, once there has been one: the rules, and their sentences.
    refuter: Mutex<Option<(Refuter, Vec<Rule>, String)>>,
}

impl RuleFile {
    pub fn parse(sources: Vec<&'static Source>) -> Result<RuleFile, RuleError> {
        let text = sources.iter().flat_map(|source| [source.text, "\n"]).collect::<String>();
        let parsed = parse::parse(&text, &sources)
            .and_then(|program| Ok((Declared::by(&program)?, program)));
        let (declared, program) = parsed.map_err(|fault| fault.in_sources(&sources))?;
        Ok(RuleFile { sources, declared, program })
    }

    /// Whether [`Selection::Simplest`] differs from all rules.
    pub fn has_simplest(&self) -> bool {
        self.program
            .calls
            .iter()
            .any(|call| call.0 == Word::Simplest && call.1.start >= self.program.last_start)
    }

    pub fn compile(
        &self,
        board: &Board,
        selection: Selection,
        deadline: &Deadline,
    ) -> Result<Compiled, RuleError> {
        let left_out = if let Selection::Without(name) = selection { Some(name) } else { None };
        let compile = || {
            let Machine { mut expressions, mut findings, .. } =
                self.run_blank(board, selection, deadline)?;
            if let Selection::Before(answer) = selection {
                let filled = answer.iter().enumerate().filter(|(_, value)| **value > 0);
                let missing = expressions
                    .count(filled.map(|(slot, &value)| !expressions.is(slot, value)).collect_vec());
                findings.rules.push(Rule {
                    name: "step",
                    sentence: 0..0,
                    holds: expressions.between(&missing, 0, STEP)?,
                });
                findings.spans.push(0..0);
            }
            let steps = expressions.budget.spent();
            let stated = findings
                .rules
                .into_iter()
                .zip(findings.spans)
                .filter(|(rule, _)| Some(rule.name) != left_out);
            let (rules, spans): (_, Vec<Span>) = stated.unzip();
            let statement = Statement::new(expressions, rules, &findings.sentences, |cell| {
                !board.givens.as_ref().unwrap_or(&board.cells)[cell].is_empty()
            });
            let statement =
                statement.or_else(|(exhausted, rule)| Err(exhausted.into()).at(&spans[rule]))?;
            Ok(Compiled {
                statement,
                left_out,
                reached: findings.reached,
                drawn: findings.drawn,
                usual_parameter: findings.declared.parameter.flatten(),
                steps,
                refuter: Mutex::default(),
            })
        };
        compile().map_err(|fault: Box<fault::Fault>| fault.in_sources(&self.sources))
    }

    fn run_blank<'a>(
        &'a self,
        board: &'a Board,
        selection: Selection<'a>,
        deadline: &Deadline,
    ) -> Outcome<Machine<'a>> {
        let mut machine = Machine::new(
            &self.program,
            &self.declared,
            board,
            Reading::Compile(selection),
            Budget::new(MAX_STEPS, deadline.clone()),
        );
        machine.run().map(|()| machine)
    }

    /// Each rule that a full answer breaks. The file must have compiled on this board, which shows that it ends, and cannot fail.
    pub fn check(&self, board: &Board, answer: &[Value]) -> Vec<Violation> {
        let machine = |steps| {
            Machine::new(
                &self.program,
                &self.declared,
                board,
                Reading::Check(answer),
                Budget::new(steps, Deadline::never()),
            )
        };
        let mut plain = machine(u64::MAX - 1);
        if let Err(fault) = plain.run() {
            plain.findings.broken.push(Violation::new("rule-file", fault.cause, []));
        }
        if plain.findings.broken.is_empty() {
            return Vec::new();
        }
        // To follow what each rule has read can cost far more than the run. Then the rules go without their cells.
        let mut naming = machine(MAX_STEPS).naming_cells();
        let named = if naming.run().is_ok() { naming } else { plain };
        named.findings.broken.into_iter().unique().collect()
    }

    /// The rules that are broken however the open slots are `filled`, as far as propagation within each rule shows.
    pub fn check_partial(
        &self,
        board: &Board,
        compiled: &Compiled,
        filled: &[Option<Value>],
    ) -> Vec<Violation> {
        let mut kept = compiled.refuter.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.is_none()
            && let Ok(Machine { expressions, findings, .. }) =
                self.run_blank(board, Selection::Unhinted, &Deadline::never())
        {
            let refuter = Refuter::new(expressions, findings.rules.iter().map(|rule| rule.holds));
            *kept = Some((refuter, findings.rules, findings.sentences));
        }
        let Some((refuter, rules, sentences)) = &mut *kept else { return Vec::new() };
        let refuted =
            refuter.refuted(filled, Budget::new(MAX_STEPS, Deadline::never())).into_iter();
        refuted
            .map(|(at, cells)| {
                Violation::new(rules[at].name, &sentences[rules[at].sentence.clone()], cells)
            })
            .unique()
            .collect()
    }

    /// The user's own file among the sources, if there is one.
    pub fn own(&self) -> Option<&'static Source> {
        self.sources.iter().copied().find(|source| !source.is_shipped())
    }

    /// Where each call of `rule` in that file starts, with its line.
    pub fn rule_calls(&self) -> impl Iterator<Item = (usize, usize)> {
        let start: usize = self
            .sources
            .iter()
            .take_while(|own| own.is_shipped())
            .map(|own| own.text.len() + 1)
            .sum();
        let line = move |at: usize| {
            Some(self.own()?.text.get(..at.checked_sub(start)?)?.matches('\n').count() + 1)
        };
        let calls = self.program.calls.iter().filter(|call| call.0 == Word::Rule);
        calls.filter_map(move |call| Some((call.1.start, line(call.1.start)?)))
    }
}
