//! The interpreter. On a full answer it is plain Python; on the blank board some values are expressions in the answer.

mod answer;
mod clues;
mod compare;
mod declare;
mod expression;
mod geometry;
mod globals;
mod graphs;
mod guards;
mod index;
mod lists;
mod operators;
mod python;
mod reads;
mod rule;
mod sentence;
mod shapes;
mod statement;
mod style;

use std::ops::Range;
use std::rc::Rc;

use pencilsat_board::{Board, Shape, Violation};
use pencilsat_model::expression::{Budget, Expressions, Rule, Truth};

use crate::fault::{Outcome, fail};
use crate::tree::{Part, Program, Span, Statement};
use crate::value::Value;
use guards::Join;
use reads::Reads;
use statement::Jumps;

use crate::declared::{Declared, Drawn};
use crate::{ClueLayer, Planted, Selection};

/// What the file is run for.
pub enum Reading<'a> {
    /// To state the rules in terms of an unknown answer.
    Compile(Selection<'a>),
    /// To find the rules that this answer breaks.
    Check(&'a [pencilsat_board::Value]),
    /// To learn what its boards have, before there is one.
    Declarations,
    /// To learn which clues a board of this size may have.
    Choices,
    /// To count the rules that an answer breaks. It fails once there are over `most`.
    Count { answer: &'a Planted, is_styled: bool, most: usize },
}

/// What a run has found.
#[derive(Default)]
pub struct Findings {
    pub rules: Vec<Rule>,
    /// Where each of those is stated.
    pub spans: Vec<Span>,
    pub sentences: String,
    /// The name of each rule that was reached, and the start of each call that has stated it.
    pub reached: Vec<(&'static str, usize)>,
    pub broken: Vec<Violation>,
    pub faults: usize,
    /// What each layer may hold, and what `style` narrows that to.
    allowed: Vec<(ClueLayer, clues::Allowed)>,
    styled_clues: Option<clues::Allowed>,
    /// What `draw` was called with.
    pub drawn: Vec<Drawn>,
    pub declared: Declared,
    /// The start of each call that has gone into that.
    pub declarations: Vec<usize>,
}

pub struct Machine<'a> {
    program: &'a Program,
    declared: &'a Declared,
    board: &'a Board,
    shape: Shape,
    reading: Reading<'a>,
    pub expressions: Expressions,
    pub findings: Findings,
    variables: Vec<Value>,
    /// How often each variable has been assigned over an earlier value.
    assignments: Vec<u64>,
    texts: Vec<Rc<String>>,
    /// For each text, the rule's name that it has been found to be.
    rule_names: Vec<Option<&'static str>>,
    /// The conditions under which the present code runs.
    guards: Vec<Truth>,
    /// Further ones: what `any`, `all` and `leading` have found so far, or they would have stopped.
    passed: Vec<Truth>,
    joins: Vec<Join>,
    /// The present function's variables, and the paths that have left it and its innermost loop.
    locals: Range<usize>,
    returns: Jumps<Value>,
    loop_exits: Jumps<(bool, Vec<Value>)>,
    is_running: Vec<bool>,
    /// How deep the calls that are running lie.
    depth: usize,
    /// Whether the present code is a sentence or a generator, which we do not run when Python would.
    is_out_of_turn: bool,
    /// For each `answer` so far, its number of slots and whether those are cells.
    answers: Vec<(usize, bool)>,
    /// Their values, if the answer is known.
    filled: Vec<pencilsat_board::Value>,
    /// The name of the file that is running, and its kind.
    part_name: &'static str,
    is_in_variant: bool,
    /// Only in a check that is to name the cells of each broken rule.
    reads: Option<Reads>,
}

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        declared: &'a Declared,
        board: &'a Board,
        reading: Reading<'a>,
        budget: Budget,
    ) -> Machine<'a> {
        Machine {
            program,
            declared,
            board,
            shape: board.shape(),
            reading,
            expressions: Expressions::new(board.shape(), budget),
            findings: Findings::default(),
            variables: vec![Value::Unset; program.variables.len()],
            assignments: vec![0; program.variables.len()],
            texts: program.texts.iter().cloned().map(Rc::new).collect(),
            rule_names: vec![None; program.texts.len()],
            guards: Vec::new(),
            passed: Vec::new(),
            joins: Vec::new(),
            locals: 0..0,
            returns: Jumps::from(0),
            loop_exits: Jumps::from(0),
            is_running: vec![false; program.functions.len()],
            depth: 0,
            is_out_of_turn: false,
            answers: Vec::new(),
            filled: Vec::new(),
            part_name: "",
            is_in_variant: false,
            reads: None,
        }
    }

    #[must_use]
    pub fn naming_cells(self) -> Machine<'a> {
        Machine { reads: Some(Reads::new(self.variables.len())), ..self }
    }

    pub fn run(&mut self) -> Outcome<()> {
        self.start()?;
        for part in &self.program.parts {
            self.enter(part);
            self.block(&part.body)?;
        }
        match !self.answers.is_empty() {
            true => Ok(()),
            false => fail(
                "the file does not say what is filled in: add a line such as `shaded = answer(cells, SHADE)`",
            ),
        }
    }

    /// Runs only the assignments and definitions of the files' own level, until so many declarations are made. The board is made up, so
    /// what fails on it is passed over.
    pub fn run_to_declarations(&mut self, count: usize) -> Outcome<()> {
        let mut outcome = self.start();
        let may_matter = |own: &&Statement| !matches!(own, Statement::If(..) | Statement::For(..));
        for part in &self.program.parts {
            self.enter(part);
            for statement in part.body.iter().filter(may_matter) {
                if self.findings.declarations.len() == count {
                    return Ok(());
                }
                outcome = outcome.and(self.statement(statement).map(drop));
            }
        }
        outcome
    }

    fn enter(&mut self, part: &Part) {
        (self.locals, self.part_name, self.is_in_variant) =
            (part.globals.clone(), part.name, part.is_variant);
    }

    fn start(&mut self) -> Outcome<()> {
        for &(constant, variable) in &self.program.constants {
            self.variables[variable] = self.constant(constant)?;
        }
        Ok(())
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Outcome<()> {
        Ok(self.expressions.budget.spend(steps)?)
    }

    #[inline]
    fn allocate(&mut self, bytes: usize) -> Outcome<()> {
        Ok(self.expressions.budget.allocate(bytes)?)
    }
}
