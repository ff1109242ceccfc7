//! A puzzle's rules as constraints on its slots.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;

use pencilsat_board::{Board, Cell, Grid, Shape};
use pencilsat_cnf::{Choice, Cnf, Emitted, KeptGroup};

use crate::constraints::{
    AllDifferent, Application, Cardinality, Clauses, Connected, Constraint, SingleLoop, Sum,
};
use crate::deduction::Deduced;
use crate::expression::{Settled, Wording};
use crate::{AnswerLits, Candidates, Fact, Lowering, Origin, Slot, Store, Technique};

/// A puzzle's rules as constraints on its slots, which are known by their index.
///
/// From these come the `compact` encoding, the presolve, explanations, hints and grades.
pub struct Model<'a> {
    pub(crate) slots: &'a [Slot],
    pub(crate) constraints: Vec<Entry>,
    preferred: Vec<Choice>,
    pub(crate) settled: Option<Settled>,
    /// Only in a model for search, which needs no names: all its plain clauses, each followed by [`Fact::FALSE`].
    pub(crate) pooled: Option<Vec<Fact>>,
    /// In such a model, its board and what is to be added only if that is needed.
    pub(crate) board: Option<&'a Board>,
    pub(crate) later: VecDeque<Addition>,
}

pub(crate) struct Addition {
    pub add: fn(&Board, &mut Model),
    pub waits_for_slowness: bool,
}

pub(crate) struct Entry {
    pub origin: Origin,
    pub constraint: Box<dyn Constraint>,
    /// False for one that follows from the others, and only helps deduction.
    pub is_lowered: bool,
    pub is_propagated: bool,
    /// Only for a constraint from a rule file.
    pub wording: Option<Rc<Wording>>,
}

impl Entry {
    pub fn new(origin: Origin, constraint: Box<dyn Constraint>) -> Entry {
        Entry { origin, constraint, is_lowered: true, is_propagated: true, wording: None }
    }
}

impl<'a> Model<'a> {
    #[doc(hidden)]
    pub fn new(slots: &'a [Slot]) -> Model<'a> {
        Model {
            slots,
            constraints: Vec::with_capacity(8),
            preferred: Vec::new(),
            settled: None,
            pooled: None,
            board: None,
            later: VecDeque::new(),
        }
    }

    /// A model that is never lowered, counted or explained.
    #[doc(hidden)]
    pub fn for_search(slots: &'a [Slot], board: &'a Board) -> Model<'a> {
        Model { pooled: Some(Vec::new()), board: Some(board), ..Model::new(slots) }
    }

    /// Whether a genre may state its rules in whatever form is propagated fastest.
    #[doc(hidden)]
    pub fn is_for_search(&self) -> bool {
        self.pooled.is_some()
    }

    /// Each set of slots in which no value repeats, such as a row or a run.
    #[doc(hidden)]
    pub fn distinct_sets(&self) -> impl Iterator<Item = &[usize]> {
        self.constraints
            .iter()
            .map(|entry| entry.constraint.distinct())
            .filter(|set| !set.is_empty())
    }

    /// How many constraints state the rules.
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        let stated = self.constraints.iter().filter(|entry| entry.is_lowered);
        stated.map(|entry| entry.constraint.size()).sum()
    }

    /// Makes `choice` this genre's default for its part.
    #[doc(hidden)]
    pub fn prefer(&mut self, choice: Choice) {
        self.preferred.push(choice);
    }

    #[doc(hidden)]
    pub fn add(&mut self, origin: Origin, constraint: impl Constraint + 'static) {
        self.constraints.push(Entry::new(origin, Box::new(constraint)));
    }

    pub(crate) fn add_worded(
        &mut self,
        origin: Origin,
        wording: Wording,
        constraint: Box<dyn Constraint>,
    ) {
        self.constraints
            .push(Entry { wording: Some(Rc::new(wording)), ..Entry::new(origin, constraint) });
    }

    /// Adds a constraint that follows from the others. Deduction uses it, and formulas leave it out.
    #[doc(hidden)]
    pub fn add_implied(&mut self, origin: Origin, constraint: impl Constraint + 'static) {
        self.constraints
            .push(Entry { is_lowered: false, ..Entry::new(origin, Box::new(constraint)) });
    }

    /// For a search: has implied constraints added once all before them leave some slot open. Only later changes wake them.
    #[doc(hidden)]
    pub fn when_stuck(&mut self, add: fn(&Board, &mut Model)) {
        self.later.push_back(Addition { add, waits_for_slowness: false });
    }

    /// The same for constraints that a search seldom misses. Until it has taken long, it leaves them to the rule checker.
    #[doc(hidden)]
    pub fn when_slow(&mut self, add: fn(&Board, &mut Model)) {
        self.later.push_back(Addition { add, waits_for_slowness: true });
    }

    /// Says that the techniques to come put these rules in a player's words, so that their own propagators stay silent.
    #[doc(hidden)]
    pub fn restate(&mut self, rules: &[&str]) {
        self.constraints
            .iter_mut()
            .for_each(|entry| entry.is_propagated &= !rules.contains(&entry.origin.rule));
    }

    /// Adds one place where a technique may apply. `apply` is called when no easier technique has anything to say,
    /// at the start and after one of the `watched` slots has changed. It should stop at its first finding.
    #[doc(hidden)]
    pub fn technique(
        &mut self,
        technique: &Technique,
        watched: impl IntoIterator<Item = usize>,
        apply: impl Fn(&mut Store) -> Deduced<bool> + 'static,
    ) {
        self.add_implied(Origin::new("", ""), Application::new(technique, watched, false, apply));
    }

    /// The same for a technique that may follow a chain or a line beyond the slots that it watches.
    #[doc(hidden)]
    pub fn far_technique(
        &mut self,
        technique: &Technique,
        watched: impl IntoIterator<Item = usize>,
        apply: impl Fn(&mut Store) -> Deduced<bool> + 'static,
    ) {
        self.add_implied(Origin::new("", ""), Application::new(technique, watched, true, apply));
    }

    /// In each of the `clauses`, at least one fact holds.
    ///
    /// `statement` follows the origin's name in a sentence: `"has no three equal digits in a row"`.
    pub fn clauses<C: IntoIterator<Item = Fact>>(
        &mut self,
        origin: Origin,
        statement: &'static str,
        clauses: impl IntoIterator<Item = C>,
    ) {
        match &mut self.pooled {
            Some(pooled) => Clauses::append(pooled, clauses),
            None => self.add(origin, Clauses::new(origin.rule, statement, clauses)),
        }
    }

    /// The number of `facts` that hold lies in `range`.
    ///
    /// `counted` is what sentences call them, in a plural that ends in s: `"shaded cells"`.
    pub fn count(
        &mut self,
        origin: Origin,
        counted: &'static str,
        facts: impl IntoIterator<Item = Fact>,
        range: RangeInclusive<usize>,
    ) {
        self.add(origin, Cardinality::new(counted, facts, range));
    }

    /// The `slots` have different values. None may be listed twice.
    pub fn all_different(&mut self, origin: Origin, slots: impl IntoIterator<Item = usize>) {
        self.add(origin, AllDifferent::new(slots));
    }

    /// The values of some slots, each times its factor, add up to `total`. None may be listed twice.
    pub fn sum(
        &mut self,
        origin: Origin,
        terms: impl IntoIterator<Item = (usize, i64)>,
        total: i64,
    ) {
        let terms = terms.into_iter().map(|(slot, factor)| (slot, factor.into()));
        self.add(origin, Sum::of_multiples(terms, total.into()));
    }

    /// The cells whose fact holds are connected through their edges. There may be none.
    pub fn connected(&mut self, origin: Origin, shape: Shape, fact: impl FnMut(Cell) -> Fact) {
        self.add(origin, Connected::cells(Grid::from_fn(shape, fact)));
    }

    /// The `link`s that hold form one closed loop, which passes through each cell that `is_required`. Each
    /// pair of neighbours has a link about a slot of its own.
    pub fn single_loop(
        &mut self,
        origin: Origin,
        shape: Shape,
        link: impl Fn(Cell, Cell) -> Fact,
        is_required: impl FnMut(Cell) -> bool,
    ) {
        self.add(origin, SingleLoop::new(Grid::from_fn(shape, is_required), link));
    }

    /// Writes the formula whose models are the answers that lie within `known`.
    #[doc(hidden)]
    pub fn lower(&self, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        self.preferred.iter().for_each(|&choice| cnf.prefer(choice));
        let lowered = || self.constraints.iter().filter(|entry| entry.is_lowered);
        let mut candidates = known.with_givens(self.slots);
        self.settled.iter().for_each(|settled| settled.narrow(&mut candidates));
        lowered()
            .try_for_each(|entry| entry.constraint.narrow(self.slots, &mut candidates, cnf))?;
        let mut lowering = Lowering::new(cnf, self.slots, candidates)?;
        for Entry { origin, constraint, wording, .. } in lowered() {
            if lowering.cnf.is_refuted() {
                break;
            }
            lowering.group(origin.rule);
            let Some(wording) = wording else {
                lowering.origin(origin);
                constraint.lower(&mut lowering)?;
                continue;
            };
            lowering.origin(wording.sentence());
            lowering
                .cnf
                .keep_group(Some(KeptGroup { name: origin.rule, exception: wording.second }));
            constraint.lower(&mut lowering)?;
            lowering.cnf.keep_group(None);
        }
        Ok(lowering.lits)
    }
}
