//! What a generator asks of a rule file: which clues it allows, and which rules an answer breaks on a board that is still changing.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use foldhash::fast::FixedState;
use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Place, Shape, Value};
use pencilsat_cnf::Deadline;
use pencilsat_model::expression::{Budget, Refuter};

use crate::declared::made_up_board;
use crate::limits::MAX_STEPS;
use crate::run::{Machine, Reading};
use crate::{ClueLayer, RuleFile, Selection};

/// An answer by its places, so that it outlasts a change of the slots. A place that it lacks has its least value.
pub type Planted = HashMap<Place, Value, FixedState>;

/// The hints of `style`.
#[derive(Clone, Default)]
pub struct Style {
    pub size: Option<Shape>,
    /// The percentage of the places that have a clue at the start.
    pub share: Option<usize>,
    pub rooms: Option<RangeInclusive<usize>>,
    pub parameter: Option<u32>,
}

/// Which rules hold while a puzzle is made.
#[derive(Clone, Default)]
pub struct Terms {
    /// Whether those of `prefer` do.
    pub is_styled: bool,
    /// Whether those of `implied` are left out, as they are anyway when a rule is.
    pub lacks_implied: bool,
    /// The rules that are put off, by their names or one by one.
    pub waived_names: Vec<&'static str>,
    pub waived: HashSet<(&'static str, String), FixedState>,
}

impl Terms {
    pub(crate) fn waives(&self, name: &'static str, sentence: &str) -> bool {
        self.waived_names.contains(&name)
            || !self.waived.is_empty() && self.waived.contains(&(name, sentence.into()))
    }

    pub fn are_whole(&self) -> bool {
        !self.lacks_implied && self.waived.is_empty() && self.waived_names.is_empty()
    }
}

/// One call of `rule` or `prefer` that an answer breaks, as it is stated on the blank board.
#[derive(Clone)]
pub struct Unmet {
    pub name: &'static str,
    pub sentence: String,
    pub cells: Vec<Cell>,
}

impl RuleFile {
    /// Each layer with the clues that a generator may put there on a board of this size.
    pub fn choices(&self, shape: Shape, parameter: Option<u128>) -> Vec<(ClueLayer, Vec<Clue>)> {
        let board = Board { parameter, ..made_up_board(shape) };
        let budget = Budget::new(MAX_STEPS, Deadline::never());
        let mut machine =
            Machine::new(&self.program, &self.declared, &board, Reading::Choices, budget);
        // What fails on the made-up board has no bearing on the layers.
        let _ = machine.run_to_declarations(self.program.declarations().count());
        machine.choices()
    }

    /// How many rules the answer breaks, unless that is more than `most` or the file refuses the board. It adds its steps to `work`.
    pub fn faults(
        &self,
        board: &Board,
        answer: &Planted,
        (is_styled, most): (bool, usize),
        work: &mut u64,
    ) -> Option<usize> {
        let reading = Reading::Count { answer, is_styled, most };
        let budget = Budget::new(MAX_STEPS, Deadline::never());
        let mut machine = Machine::new(&self.program, &self.declared, board, reading, budget);
        let outcome = machine.run();
        *work += machine.expressions.budget.spent();
        outcome.ok().map(|()| machine.findings.faults)
    }

    /// Those rules themselves.
    pub fn unmet(
        &self,
        board: &Board,
        answer: &Planted,
        is_styled: bool,
        work: &mut u64,
    ) -> Option<Vec<Unmet>> {
        let terms = Terms { is_styled, lacks_implied: true, ..Terms::default() };
        let Machine { expressions, findings, .. } =
            self.run_blank(board, Selection::Planting(&terms), &Deadline::never()).ok()?;
        *work += 3 * expressions.budget.spent();
        let value = |slot: &pencilsat_board::Slot| {
            Some(answer.get(&slot.place).copied().unwrap_or(*slot.domain.values().start()))
        };
        let filled = expressions.slots().iter().map(value).collect_vec();
        let mut refuter = Refuter::new(expressions, findings.rules.iter().map(|rule| rule.holds));
        let unmet = |(at, cells): (usize, Vec<Cell>)| {
            let rule = &findings.rules[at];
            Unmet {
                name: rule.name,
                sentence: findings.sentences[rule.sentence.clone()].into(),
                cells,
            }
        };
        Some(
            refuter
                .refuted(&filled, Budget::new(MAX_STEPS, Deadline::never()))
                .into_iter()
                .map(unmet)
                .collect(),
        )
    }
}
