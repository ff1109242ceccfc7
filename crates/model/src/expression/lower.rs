//! An expression as clauses. A node gets one variable, which implies it only if it is used as it stands, and whose
//! negation refutes it only if it is used negated (Plaisted and Greenbaum, 1986).
//!
//! A long sum is a totalizer with only the thresholds that are asked of it. For two halves l and r:
//!
//! ```text
//! l ≥ i ∧ r ≥ k − i → sum ≥ k          l ≤ i ∧ r < k − i → sum < k
//! ```

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_board::Grid;
use pencilsat_cnf::unary::Unary;
use pencilsat_cnf::{Cnf, Emitted, Format, Lit, Part, cardinality};
use smallvec::SmallVec;

use super::evaluate::Valuation;
use super::network::Network;
use super::{Expressions, Node, Step, Table, Truth, height, terms};
use crate::{AnswerLits, words};

/// What one formula has of its expressions so far.
#[derive(Default)]
pub(crate) struct Gates {
    /// Each node's variable, and whether its clauses are written for the negation and for the node.
    variables: Table<usize, (Lit, [bool; 2])>,
    sums: Table<usize, Unary>,
    areas: Table<usize, Unary>,
    /// For the paths to some vertices, as they are required and as they are refuted: a literal for each start.
    pub(super) paths: Table<(Network, bool), Vec<Lit>>,
    pub(super) places: Option<Grid<usize>>,
}

pub(super) struct Lowerer<'a, 'c> {
    pub expressions: &'a Expressions,
    pub known: &'a Valuation<'a>,
    pub gates: &'a mut Gates,
    cnf: &'a mut Cnf<'c>,
    lits: &'a AnswerLits,
    /// Each truth that is still to be required, unless its literal holds.
    pending: Vec<(Lit, Truth)>,
}

impl<'a, 'c> Lowerer<'a, 'c> {
    pub fn new(
        expressions: &'a Expressions,
        known: &'a Valuation<'a>,
        cnf: &'a mut Cnf<'c>,
        lits: &'a AnswerLits,
        gates: &'a mut Gates,
    ) -> Lowerer<'a, 'c> {
        Lowerer { expressions, known, gates, cnf, lits, pending: Vec::new() }
    }

    pub fn cnf(&mut self) -> &mut Cnf<'c> {
        self.cnf
    }

    pub fn run(mut self, root: Truth) -> Emitted {
        if let Some(holds) = self.known.get(root) {
            return self.cnf.clause([Lit::constant(holds)]);
        }
        self.pending.push((Lit::FALSE, root));
        while let Some((unless, truth)) = self.pending.pop() {
            self.require(unless, truth)?;
        }
        Ok(())
    }

    /// A literal that holds only if `truth` does, and that may hold whenever that does.
    pub fn implying(&mut self, truth: Truth) -> Emitted<Lit> {
        if let Some(holds) = self.known.get(truth) {
            return Ok(Lit::constant(holds));
        }
        if let Some(fact) = self.expressions.fact(truth) {
            return Ok(self.lits.of_fact(fact));
        }
        if !self.gates.variables.contains_key(&truth.node()) {
            let (n, meaning) =
                (self.cnf.serial(), InWords(self.expressions, Truth::of_node(truth.node()), 0));
            let variable = self.cnf.variable(format_args!("e{n}: {meaning}"))?;
            self.gates.variables.insert(truth.node(), (variable, [false; 2]));
        }
        let (variable, is_written) =
            self.gates.variables.get_mut(&truth.node()).expect("it has been added");
        let lit = if truth.is_positive() { *variable } else { !*variable };
        if !std::mem::replace(&mut is_written[usize::from(truth.is_positive())], true) {
            self.pending.push((!lit, truth));
        }
        Ok(lit)
    }

    pub fn exactly(&mut self, truth: Truth) -> Emitted<Lit> {
        self.implying(!truth)?;
        self.implying(truth)
    }

    fn require(&mut self, unless: Lit, truth: Truth) -> Emitted {
        let (expressions, holds) = (self.expressions, truth.is_positive());
        let signed = |lit: Lit| if holds { lit } else { !lit };
        if let Some(&Node::Among(slot, _)) = expressions.node(truth) {
            // These follow from the clause below, but unit propagation would not find them.
            for value in expressions.domain(slot).filter(|&value| !expressions.allows(truth, value))
            {
                self.cnf.clause([unless, !self.lits.get(slot, value)])?;
            }
        }
        if let Some(form) = expressions.clause_form(truth) {
            for clause in
                form.into_iter().filter(|clause| !clause.iter().any(|&own| self.known.holds(own)))
            {
                // What is required outright needs no variable.
                if let (Lit::FALSE, &[only]) = (unless, &clause[..])
                    && only != truth
                    && self.known.get(only).is_none()
                    && !expressions.is_shared(only)
                {
                    self.pending.push((unless, only));
                    continue;
                }
                let lits: SmallVec<[Lit; 8]> =
                    clause.into_iter().map(|own| self.implying(own)).try_collect()?;
                self.cnf.clause([unless].into_iter().chain(lits))?;
            }
            return Ok(());
        }
        match expressions.node(truth) {
            Some(&Node::AtLeast { sum, least }) => {
                let steps = &expressions.sums[sum];
                let is_count = steps.iter().all(|step| step.is_first && step.rise == 1);
                if !is_count
                    && height(steps) < 1 << 30
                    && self.cnf.format() != Format::Cnf
                    && self.cnf.keeps(Part::Sum)
                {
                    return self.linear(unless, steps, least, holds);
                } else if is_count && self.cnf.choice(Part::Cardinality).is_some() {
                    let lits: Vec<Lit> = steps
                        .iter()
                        .map(|step| self.implying(step.reached.signed(holds)))
                        .try_collect()?;
                    let (all, least) =
                        (lits.len(), if holds { least } else { lits.len() + 1 - least });
                    return cardinality::count_if(self.cnf, !unless, lits, least..=all);
                }
                if !self.gates.sums.contains_key(&sum) {
                    let terms: Vec<Unary> =
                        terms(steps).map(|term| self.term(term)).try_collect()?;
                    let total =
                        totalizer(self.cnf, &terms, expressions.asked_of_sums[sum].clone())?;
                    self.gates.sums.insert(sum, total);
                }
                self.cnf.clause([unless, signed(self.gates.sums[&sum].at_least(least))])
            }
            Some(&Node::AreaAtLeast { area, least }) => {
                if !self.gates.areas.contains_key(&area) {
                    let others = expressions.lower_area(area, self)?;
                    self.gates.areas.insert(area, others);
                }
                self.cnf.clause([unless, signed(self.gates.areas[&area].at_least(least - 1))])
            }
            Some(Node::Network(network)) => network.lower(holds, unless, self),
            _ => unreachable!("all other nodes have a clause form"),
        }
    }

    /// Requires a sum to reach `least` if that `holds`, or else to stay below. A step that is about one slot counts through its values.
    fn linear(&mut self, unless: Lit, steps: &[Step], least: usize, holds: bool) -> Emitted {
        let (expressions, mut terms) = (self.expressions, Vec::new());
        let (sign, least) = if holds { (1, least as i128) } else { (-1, 1 - least as i128) };
        for step in steps {
            let factor = sign * step.rise as i128;
            if let Some(&Node::Among(slot, _)) = expressions.node(step.reached) {
                let values =
                    expressions.domain(slot).filter(|&own| expressions.allows(step.reached, own));
                terms.extend(values.map(|value| (self.lits.get(slot, value), factor)));
            } else {
                let lit = self.implying(step.reached.signed(holds))?;
                terms.push((if holds { lit } else { !lit }, factor));
            }
        }
        self.cnf.at_least_if(!unless, terms, least)
    }

    fn term(&mut self, steps: &[Step]) -> Emitted<Unary> {
        if let [only] = steps {
            return Ok(Unary::weighted(self.exactly(only.reached)?, only.rise));
        }
        let mut above = Vec::with_capacity(height(steps));
        for step in steps {
            above.resize(above.len() + step.rise, self.exactly(step.reached)?);
        }
        Ok(Unary::from_steps(self.cnf.serial(), 0, above))
    }
}

/// The sum of some terms, but no lower than just below the thresholds that are `asked` of it, and no higher than the last.
fn totalizer(cnf: &mut Cnf, terms: &[Unary], asked: RangeInclusive<usize>) -> Emitted<Unary> {
    let (left, right) = match terms {
        [only] => return Ok(only.clone()),
        _ => terms.split_at(terms.len() / 2),
    };
    let extent =
        |terms: &[Unary]| (terms.iter().map(Unary::min).sum(), terms.iter().map(Unary::max).sum());
    let beside = |(least, most): (usize, usize)| {
        asked.start().saturating_sub(most)..=asked.end().saturating_sub(least)
    };
    let (left, right) = (
        totalizer(cnf, left, beside(extent(right)))?,
        totalizer(cnf, right, beside(extent(left)))?,
    );
    let (least, most): (usize, usize) = extent(terms);
    let range =
        asked.start().saturating_sub(1).clamp(least, most)..=(*asked.end()).clamp(least, most);
    let sum = Unary::new(cnf, range, format_args!("{left} + {right}"))?;
    for k in sum.min() + 1..=sum.max() {
        for i in left.min().max(k.saturating_sub(right.max() + 1))..=left.max().min(k) {
            cnf.clause([!left.at_least(i), !right.at_least(k - i), sum.at_least(k)])?;
            cnf.clause([!left.at_most(i), right.at_least(k - i), !sum.at_least(k)])?;
        }
    }
    Ok(sum)
}

/// A truth for people to read, at some depth within another.
struct InWords<'a>(&'a Expressions, Truth, usize);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LISTED: usize = 6;
        let &InWords(expressions, truth, depth) = self;
        let (slots, holds) = (&expressions.slots, truth.is_positive());
        let list = |truths: &mut dyn Iterator<Item = Truth>, joint: &str| {
            let mut shown = truths
                .take(MAX_LISTED + 1)
                .map(|own| InWords(expressions, own, depth + 1).to_string())
                .collect_vec();
            shown.iter_mut().skip(MAX_LISTED).for_each(|more| *more = "…".into());
            if depth > 0 { format!("({})", shown.join(joint)) } else { shown.join(joint) }
        };
        let (not, bound) = if holds { ("", "at least") } else { ("not ", "less than") };
        match expressions.node(truth) {
            None => f.write_str(&words::facts(slots, expressions.fact(truth))),
            Some(Node::Among(slot, values)) => {
                write!(f, "{} is {not}{}", slots[*slot].place, words::values(&slots[*slot], values))
            }
            Some(Node::Pair([a, b], rows)) => {
                let (a, b, full) = (&slots[*a], &slots[*b], expressions.full_row(*b));
                let differ = a.domain == b.domain
                    && rows.iter().enumerate().all(|(value, &row)| row == full ^ 1 << value);
                write!(
                    f,
                    "{} and {} are {not}{}",
                    a.place,
                    b.place,
                    if differ { "different" } else { "as the rule compares them" }
                )
            }
            Some(_) if depth > 1 => f.write_str("…"),
            Some(Node::All(members)) => f.write_str(&list(
                &mut members.iter().map(|own| own.signed(holds)),
                if holds { " and " } else { " or " },
            )),
            Some(&Node::AtLeast { sum, least }) => {
                let steps = list(&mut expressions.sums[sum].iter().map(|step| step.reached), "; ");
                write!(f, "the sum is {bound} {least} over {steps}")
            }
            Some(&Node::AreaAtLeast { area, least }) => {
                write!(f, "the area of {} has {bound} {least} cells", expressions.areas[area].1)
            }
            Some(Node::Network(_)) => write!(f, "the cells are {not}joined"),
            Some(Node::Global(_)) => {
                InWords(expressions, expressions.definition(truth), depth).fmt(f)
            }
        }
    }
}
