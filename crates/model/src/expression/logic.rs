//! And, or and if. Truths about the same one or two slots are merged into one.

use itertools::Itertools;

use super::{Expressions, Node, Truth, Truths};
use crate::Value;

/// A longer conjunction stays a node of its own within another, so that a chain of them does not grow with its square.
const MAX_ABSORBED: usize = 4;

/// The most values that a slot of a [`Node::Pair`] may have.
pub(super) const MAX_PAIRED: usize = u32::BITS as usize;

impl Expressions {
    pub fn all(&mut self, truths: impl IntoIterator<Item = Truth>) -> Truth {
        let mut members = Truths::new();
        for truth in truths {
            match self.node(truth) {
                None if truth == Truth::TRUE => {}
                None if truth == Truth::FALSE => return truth,
                Some(Node::All(own)) if truth.is_positive() && own.len() <= MAX_ABSORBED => {
                    members.extend_from_slice(own)
                }
                _ => members.push(truth),
            }
        }
        self.conjunction(members)
    }

    pub fn any(&mut self, truths: impl IntoIterator<Item = Truth>) -> Truth {
        !self.all(truths.into_iter().map(|truth| !truth))
    }

    #[inline]
    pub fn and(&mut self, a: Truth, b: Truth) -> Truth {
        match (a, b) {
            (Truth::TRUE, only) | (only, Truth::TRUE) => only,
            (Truth::FALSE, _) | (_, Truth::FALSE) => Truth::FALSE,
            _ => self.all([a, b]),
        }
    }

    #[inline]
    pub fn or(&mut self, a: Truth, b: Truth) -> Truth {
        !self.and(!a, !b)
    }

    /// `then` if `condition` holds, and else `otherwise`.
    pub fn either(&mut self, condition: Truth, then: Truth, otherwise: Truth) -> Truth {
        match (then, otherwise) {
            _ if then == otherwise => then,
            (Truth::FALSE, _) => self.and(!condition, otherwise),
            _ if otherwise == Truth::FALSE || otherwise == condition => self.and(condition, then),
            _ if then == condition => self.or(condition, otherwise),
            _ => {
                let halves = [self.or(!condition, then), self.or(condition, otherwise)];
                self.all(halves)
            }
        }
    }

    fn conjunction(&mut self, mut members: Truths) -> Truth {
        if members.len() > 1 && members.iter().any(|&member| self.scope(member).is_some()) {
            members = self.merged(members);
            members.retain(|&mut member| member != Truth::TRUE);
        }
        members.sort_unstable();
        members.dedup();
        match members[..] {
            [] => Truth::TRUE,
            [only] | [only @ Truth::FALSE, ..] => only,
            _ if members.windows(2).any(|pair| pair[0] == !pair[1]) => Truth::FALSE,
            _ => {
                let bytes = size_of_val(&members[..]);
                self.add(Node::All(members), bytes)
            }
        }
    }

    /// The slots of a truth that may merge with others. One slot is named twice.
    fn scope(&self, truth: Truth) -> Option<[usize; 2]> {
        match self.node(truth) {
            Some(&Node::Among(slot, _)) => Some([slot; 2]),
            Some(&Node::Pair(slots, _)) => Some(slots),
            Some(_) => None,
            None => {
                let slot = self.fact(truth)?.slot()?;
                (self.domain(slot).len() > 2).then_some([slot; 2])
            }
        }
    }

    fn merged(&mut self, members: Truths) -> Truths {
        let scoped = members.into_iter().map(|member| (self.scope(member), member));
        let scoped = scoped.sorted_unstable().collect_vec();
        let merge = |same: &[(Option<[usize; 2]>, Truth)]| match same {
            [(Some([a, b]), _), _, ..] if a == b => {
                self.budget.record(8 * same.len() * self.domain(*a).len());
                let is_allowed = |&value: &Value| same.iter().all(|own| self.allows(own.1, value));
                self.among(*a, self.domain(*a).filter(is_allowed).collect())
            }
            [(Some(slots), _), _, ..] => {
                let row = |row| same.iter().fold(u32::MAX, |bits, own| bits & self.row(own.1, row));
                self.pair(*slots, (0..self.domain(slots[0]).len()).map(row).collect())
            }
            _ => same[0].1,
        };
        scoped.chunk_by(|a, b| a.0.is_some() && a.0 == b.0).map(merge).collect()
    }

    /// Whether a truth about one slot holds if that has this value.
    pub(super) fn allows(&self, truth: Truth, value: Value) -> bool {
        truth.is_positive()
            == match self.node(truth) {
                Some(Node::Among(_, values)) => values.binary_search(&value).is_ok(),
                _ => self.facts[truth.node()].value == value,
            }
    }

    /// Under a truth about a pair, the values of the second slot that go with one of the first.
    pub(super) fn row(&self, truth: Truth, row: usize) -> u32 {
        let Some(Node::Pair([_, second], rows)) = self.node(truth) else { unreachable!() };
        if truth.is_positive() { rows[row] } else { rows[row] ^ self.full_row(*second) }
    }

    pub(super) fn full_row(&self, slot: usize) -> u32 {
        u32::MAX >> (MAX_PAIRED - self.domain(slot).len())
    }

    /// That a slot has one of these values, which rise.
    pub(super) fn among(&mut self, slot: usize, values: Vec<Value>) -> Truth {
        let domain = self.domain(slot);
        let rest = domain.len() - values.len();
        match values[..] {
            [] => Truth::FALSE,
            [only] => self.is(slot, only),
            [least, ..]
                if rest < values.len() || rest == values.len() && least == *domain.start() =>
            {
                self.budget.record(8 * domain.len());
                !self.among(slot, domain.filter(|v| values.binary_search(v).is_err()).collect())
            }
            _ => {
                let bytes = size_of_val(&values[..]);
                self.add(Node::Among(slot, values.into()), bytes)
            }
        }
    }

    pub(super) fn pair(&mut self, slots: [usize; 2], mut rows: Box<[u32]>) -> Truth {
        let (is_positive, full) = (rows[0] & 1 == 0, self.full_row(slots[1]));
        rows.iter_mut().for_each(|row| *row ^= if is_positive { 0 } else { full });
        let bytes = size_of_val(&rows[..]);
        match rows.iter().all(|&row| row == 0) {
            true => Truth::FALSE,
            false => self.add(Node::Pair(slots, rows), bytes),
        }
        .signed(is_positive)
    }
}
