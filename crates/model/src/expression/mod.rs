//! Expressions in the answer: truths, and the [numbers](Number) that they compare.
//!
//! Equal expressions are one node, and what the operands settle is settled at once. Rules that are stated as truths
//! become a model's constraints through [`Statement`].

mod area;
mod budget;
mod clause_form;
mod compare;
mod evaluate;
mod globals;
mod graphs;
mod holds;
mod logic;
mod lower;
mod network;
mod number;
mod recognise;
mod refute;
mod settled;
mod statement;

use std::collections::{HashMap, HashSet};
use std::ops::{Not, RangeInclusive};

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use pencilsat_board::{Cell, Shape};
use smallvec::SmallVec;

use crate::{Fact, Slot, Value};
pub use budget::{Budget, Exhausted};
use evaluate::Scratch;
pub use globals::CellSet;
use globals::Global;
pub use graphs::Graph;
pub(crate) use lower::Gates;
use network::Network;
pub use number::Number;
use number::{Extent, Term};
pub use refute::Refuter;
pub(crate) use settled::Settled;
pub(crate) use statement::Wording;
pub use statement::{Rule, Statement};

/// A node or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Truth(u32);

impl Truth {
    pub const TRUE: Truth = Truth(0);
    pub const FALSE: Truth = Truth(1);

    pub fn constant(holds: bool) -> Truth {
        Truth((!holds).into())
    }

    pub fn as_constant(self) -> Option<bool> {
        (self.node() == 0).then_some(self == Truth::TRUE)
    }

    fn of_node(node: usize) -> Truth {
        Truth((node as u32) << 1)
    }

    fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// Its place in a table with both signs of each node.
    fn index(self) -> usize {
        self.0 as usize
    }

    fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Itself if `keeps`, and otherwise its negation.
    #[must_use]
    pub fn signed(self, keeps: bool) -> Truth {
        Truth(self.0 ^ u32::from(!keeps))
    }
}

impl Not for Truth {
    type Output = Truth;

    fn not(self) -> Truth {
        self.signed(false)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    /// The slot has one of these values, which are at least two and at most half of its domain.
    Among(usize, Box<[Value]>),
    /// For each value of the first slot, a bit for each value of the second that may go with it. The least values do not go together.
    Pair([usize; 2], Box<[u32]>),
    All(Truths),
    AtLeast {
        sum: usize,
        least: usize,
    },
    AreaAtLeast {
        area: usize,
        least: usize,
    },
    Network(Box<Network>),
    Global(Global),
}

/// One of the rising values of a term: the truth that says it is reached, and how far it lies above the one before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    reached: Truth,
    rise: usize,
    /// Whether a new term of its sum begins here.
    is_first: bool,
}

fn terms(sum: &[Step]) -> impl DoubleEndedIterator<Item = &[Step]> + Clone {
    sum.chunk_by(|_, next| !next.is_first)
}

fn height(steps: &[Step]) -> usize {
    steps.iter().map(|step| step.rise).sum()
}

type Truths = SmallVec<[Truth; 4]>;
type Interned<T> = IndexSet<T, FixedState>;
type Table<K, V> = HashMap<K, V, FixedState>;
type Set<T> = HashSet<T, FixedState>;

/// All expressions about one board.
pub struct Expressions {
    pub budget: Budget,
    shape: Shape,
    slots: Vec<Slot>,
    /// The first nodes: the constant, and then each value of each slot. A slot with two values has only its higher one.
    facts: Vec<Fact>,
    /// Where each slot's facts start.
    first_facts: Vec<usize>,
    /// The nodes that follow those.
    nodes: Interned<Node>,
    definitions: Table<usize, Truth>,
    terms: Interned<Term>,
    extents: Vec<Extent>,
    /// "At least so much", for the terms that it takes work to compare.
    thresholds: Table<(usize, i64), Truth>,
    sums: Interned<Box<[Step]>>,
    /// For each sum, the least and the greatest threshold that a node has.
    asked_of_sums: Vec<RangeInclusive<usize>>,
    cell_sets: Interned<Box<[(Cell, Truth)]>>,
    areas: Interned<(CellSet, Cell)>,
    /// For each area, the greatest threshold that a node has.
    asked_of_areas: Vec<usize>,
    /// For each truth, whether the rules require it outright.
    required: Vec<bool>,
    /// For each node, how many nodes and rules use it.
    uses: Vec<u8>,
    scratch: Scratch,
}

impl Expressions {
    pub fn new(shape: Shape, budget: Budget) -> Expressions {
        Expressions {
            budget,
            shape,
            slots: Vec::new(),
            facts: vec![Fact::TRUE],
            first_facts: Vec::new(),
            nodes: Interned::default(),
            definitions: Table::default(),
            terms: Interned::default(),
            extents: Vec::new(),
            thresholds: Table::default(),
            sums: Interned::default(),
            asked_of_sums: Vec::new(),
            cell_sets: Interned::default(),
            areas: Interned::default(),
            asked_of_areas: Vec::new(),
            required: Vec::new(),
            uses: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Gives the answer more slots, and says where they start. That is too late once there is a node.
    pub fn declare(&mut self, slots: Vec<Slot>) -> Result<Option<usize>, Exhausted> {
        if !self.nodes.is_empty() {
            return Ok(None);
        }
        let first = self.slots.len();
        // Most files make a few nodes for each slot.
        self.nodes.reserve(4 * slots.len());
        self.sums.reserve(slots.len());
        self.budget.allocate(slots.iter().map(|slot| 16 * slot.domain.values().len()).sum())?;
        for (index, slot) in (first..).zip(&slots) {
            self.first_facts.push(self.facts.len());
            let values = slot.domain.values();
            let implied = if values.len() <= 2 { 1 } else { 0 };
            self.facts.extend(values.skip(implied).map(|value| Fact::is(index, value)));
        }
        self.slots.extend(slots);
        Ok(Some(first))
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// That a slot has a value.
    pub fn is(&self, slot: usize, value: Value) -> Truth {
        let (domain, first) = (self.domain(slot), self.first_facts[slot]);
        match domain.len() {
            _ if !domain.contains(&value) => Truth::FALSE,
            1 => Truth::TRUE,
            2 => Truth::of_node(first).signed(value == *domain.end()),
            _ => Truth::of_node(first + usize::from(value - domain.start())),
        }
    }

    fn domain(&self, slot: usize) -> RangeInclusive<Value> {
        self.slots[slot].domain.values()
    }

    /// A constant is a fact too.
    fn fact(&self, truth: Truth) -> Option<Fact> {
        self.facts.get(truth.node()).map(|&fact| if truth.is_positive() { fact } else { !fact })
    }

    /// A fact has none.
    fn node(&self, truth: Truth) -> Option<&Node> {
        Some(&self.nodes[truth.node().checked_sub(self.facts.len())?])
    }

    /// `bytes` is the size of what the node points to.
    fn add(&mut self, node: Node, bytes: usize) -> Truth {
        self.budget.record(100 + bytes);
        Truth::of_node(self.facts.len() + self.nodes.insert_full(node).0)
    }

    fn node_count(&self) -> usize {
        self.facts.len() + self.nodes.len()
    }
}
