//! A truth as clauses, as far as that takes few. What is left stands in them as a literal, and needs a variable.
//!
//! ```text
//! a ∧ b             the clauses of both
//! a ∨ b             each clause of a joined with each of b, unless a variable would take fewer
//! one slot          its values
//! a pair of slots   for each value of one, the values of the other that go with it, or those that do not
//! a short sum ≥ k   for each way to fall just short of k, some term is higher than that
//! ```

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::{Expressions, Node, Step, Truth, Truths, height, terms};

pub(super) type ClauseForm = SmallVec<[Truths; 1]>;

/// How deep in a truth its operands are still spelt out.
const MAX_DEPTH: usize = 6;
/// A truth that others share is spelt out in each, if it has no more literals than this.
const MAX_REPEATED: usize = 4;
/// A sum of more terms is added up by a totalizer, and so is one of over two that would take more clauses.
const MAX_SPELT_TERMS: usize = 8;
const MAX_SUM_CLAUSES: usize = 20;
/// What a new variable is worth, in clauses.
const VARIABLE_PRICE: usize = 2;
/// Clauses with more literals than this are not copied.
const MAX_COPIED: usize = 12;

impl Expressions {
    /// It is `None` for what takes variables of its own: a long sum, an area or a network.
    pub(super) fn clause_form(&self, truth: Truth) -> Option<ClauseForm> {
        self.form(truth, 0)
    }

    fn form(&self, truth: Truth, depth: usize) -> Option<ClauseForm> {
        let operand = |truth: Truth| self.operand_form(truth, depth + 1);
        Some(match self.node(truth) {
            None => smallvec![smallvec![truth]],
            Some(&Node::Among(slot, _)) => {
                let values = self.domain(slot).filter(|&value| self.allows(truth, value));
                smallvec![values.map(|value| self.is(slot, value)).collect()]
            }
            Some(&Node::Pair(slots, _)) => self.pair_form(truth, slots),
            Some(Node::All(members)) if truth.is_positive() => {
                let mut form = ClauseForm::new();
                members.iter().for_each(|&own| form.extend(operand(own)));
                form
            }
            Some(Node::All(members)) => self.disjunction(members.iter().map(|&own| !own), depth),
            Some(&Node::AtLeast { sum, least }) => {
                let (clauses, mut form) =
                    (sum_form(&self.sums[sum], least, truth.is_positive())?, ClauseForm::new());
                if self.sums[sum].iter().all(|step| self.node(step.reached).is_none()) {
                    return Some(clauses);
                }
                clauses.iter().for_each(|clause| {
                    form.extend(self.disjunction(clause.iter().copied(), depth))
                });
                form
            }
            Some(Node::Global(_)) => operand(self.definition(truth)),
            Some(Node::AreaAtLeast { .. } | Node::Network(_)) => return None,
        })
    }

    fn operand_form(&self, truth: Truth, depth: usize) -> ClauseForm {
        let is_worth_it = match self.node(truth) {
            None => true,
            Some(Node::All(members)) if self.is_shared(truth) => {
                members.len() <= MAX_REPEATED
                    && members.iter().all(|&member| self.node(member).is_none())
            }
            Some(&Node::Among(slot, ref values)) if self.is_shared(truth) => {
                let count = if truth.is_positive() {
                    values.len()
                } else {
                    self.domain(slot).len() - values.len()
                };
                count <= MAX_REPEATED
            }
            Some(_) => depth <= MAX_DEPTH && !self.is_shared(truth),
        };
        is_worth_it
            .then(|| self.form(truth, depth))
            .flatten()
            .unwrap_or_else(|| smallvec![smallvec![truth]])
    }

    /// Supports take a clause for each value of both slots, and conflicts one for each two values that do not go together.
    fn pair_form(&self, truth: Truth, [first, second]: [usize; 2]) -> ClauseForm {
        let facts =
            |slot: usize| self.domain(slot).map(move |value| self.is(slot, value)).enumerate();
        let goes = |row: usize, column: usize| self.row(truth, row) >> column & 1 == 1;
        let (rows, columns) = (self.domain(first).len(), self.domain(second).len());
        let conflicts: u32 = (0..rows).map(|row| self.row(!truth, row).count_ones()).sum();
        if conflicts as usize <= rows + columns {
            let pairs = facts(first).cartesian_product(facts(second));
            return pairs
                .filter(|(a, b)| !goes(a.0, b.0))
                .map(|(a, b)| smallvec![!a.1, !b.1])
                .collect();
        }
        let supports = |own: usize, other: usize, goes: &dyn Fn(usize, usize) -> bool| {
            let clause = |(at, fact): (usize, Truth)| {
                let partners =
                    facts(other).filter(|partner| goes(at, partner.0)).map(|partner| partner.1);
                [!fact].into_iter().chain(partners).collect::<Truths>()
            };
            facts(own)
                .map(clause)
                .filter(|clause| clause.len() <= self.domain(other).len())
                .collect_vec()
        };
        [supports(first, second, &goes), supports(second, first, &|column, row| goes(row, column))]
            .concat()
            .into()
    }

    /// That one of some truths holds.
    fn disjunction(&self, options: impl Iterator<Item = Truth>, depth: usize) -> ClauseForm {
        let (mut common, mut longer) = (Truths::new(), SmallVec::<[_; 2]>::new());
        for truth in options {
            if self.node(truth).is_none() {
                common.push(truth);
                continue;
            }
            let form = self.operand_form(truth, depth + 1);
            match &form[..] {
                [] => return form,
                [only] => common.extend_from_slice(only),
                _ => longer.push((truth, form)),
            }
        }
        longer.sort_by_key(|(_, form)| form.len());
        let (mut product, others) =
            (ClauseForm::from_buf([Truths::new()]), common.len() + longer.len());
        for (truth, form) in longer {
            match others <= MAX_COPIED
                && product.len() * form.len() <= product.len() + form.len() + VARIABLE_PRICE
            {
                true => {
                    product = product
                        .iter()
                        .cartesian_product(&form)
                        .map(|(a, b)| a.iter().chain(b).copied().collect())
                        .collect()
                }
                false => common.push(truth),
            }
        }
        product.iter_mut().for_each(|clause| clause.extend_from_slice(&common));
        product
    }
}

/// That a sum reaches `least` or, unless it `holds`, that it does not.
fn sum_form(sum: &[Step], least: usize, holds: bool) -> Option<ClauseForm> {
    let terms: SmallVec<[_; MAX_SPELT_TERMS + 1]> =
        terms(sum).map(|term| (term, height(term))).take(MAX_SPELT_TERMS + 1).collect();
    let (total, most) = (height(sum), if terms.len() <= 2 { usize::MAX } else { MAX_SUM_CLAUSES });
    let mut ways = Shortfalls { holds, most, clause: Truths::new(), clauses: ClauseForm::new() };
    let short = if holds { least - 1 } else { total - least };
    (terms.len() <= MAX_SPELT_TERMS && ways.add(&terms, total, short)).then_some(ways.clauses)
}

struct Shortfalls {
    /// To stay below a threshold is to reach one from the other end.
    holds: bool,
    most: usize,
    clause: Truths,
    clauses: ClauseForm,
}

impl Shortfalls {
    /// Adds a clause for each way in which terms of this `total` height add up to `short` at most, and none could be higher. It is false once there are too many.
    fn add(&mut self, terms: &[(&[Step], usize)], total: usize, short: usize) -> bool {
        let [(term, own), others @ ..] = terms else {
            self.clauses.push(Truths::from_slice(&self.clause));
            return self.clauses.len() <= self.most;
        };
        let (rest, len, mut value) = (total - own, self.clause.len(), 0);
        for index in 0..=term.len() {
            let next =
                term.get(if self.holds { index } else { term.len().wrapping_sub(index + 1) });
            let higher = next.map_or(usize::MAX / 2, |step| value + step.rise);
            if higher + rest > short {
                self.clause.extend(next.map(|step| step.reached.signed(self.holds)));
                if !self.add(others, rest, short - value) {
                    return false;
                }
                self.clause.truncate(len);
            }
            if higher > short {
                break;
            }
            value = higher;
        }
        true
    }
}
