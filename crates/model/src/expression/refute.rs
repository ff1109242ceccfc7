//! Showing that a truth fails however the open slots are filled: by its form, by propagation, and by trying the values of a few slots.

use pencilsat_board::Cell;

use super::evaluate::{Cone, Valuation};
use super::globals::Global;
use super::{Budget, Exhausted, Expressions, Interned, Node, Set, Table, Truth};
use crate::{Fact, Value};
use pencilsat_board::Shape;

/// The open slots are tried if they can be filled in no more ways than this.
const MAX_TRIED: usize = 1024;
/// The same for those ways times the size of the truth.
const MAX_WORK: usize = 20_000;
/// There is more for a truth that is asked about only once, as a file is refused if that fails.
const MAX_WORK_ONCE: usize = 2_000_000;

/// The values that are left to the slots that have lost some.
type Left = Table<usize, Vec<Value>>;

/// Some truths, ready to be refuted on one filling after another.
pub struct Refuter {
    expressions: Expressions,
    /// Each with what was last found, and the values of its slots at that time.
    cones: Vec<(Cone, Option<Refuted>)>,
}

type Refuted = (Vec<Option<Value>>, Option<Vec<Cell>>);

impl Refuter {
    /// It leaves out the truths that the budget does not reach.
    pub fn new(mut expressions: Expressions, truths: impl Iterator<Item = Truth>) -> Refuter {
        let cone = |root| match expressions.own_size(root) {
            Some(_) => Some(Cone { root, nodes: Vec::new(), slots: Vec::new(), size: 0 }),
            None => expressions.cone(root).ok(),
        };
        let cones = truths.map_while(cone).map(|cone| (cone, None)).collect();
        Refuter { expressions, cones }
    }

    /// The index of each truth that fails, with the filled cells that it is about.
    pub fn refuted(&mut self, filled: &[Option<Value>], budget: Budget) -> Vec<(usize, Vec<Cell>)> {
        self.expressions.budget = budget;
        let mut found = Vec::new();
        for (index, (cone, last)) in self.cones.iter_mut().enumerate() {
            if let Some((first, cell)) = self.expressions.own_size(cone.root) {
                found.extend(
                    wrong_size(self.expressions.shape, &filled[first..], cell)
                        .map(|cells| (index, cells)),
                );
                continue;
            }
            let values = cone.slots.iter().map(|&slot| filled[slot]);
            if last.as_ref().is_none_or(|last| !values.clone().eq(last.0.iter().copied())) {
                let Ok(cells) = self.expressions.refutation_of(cone, filled, MAX_WORK) else {
                    break;
                };
                *last = Some((values.collect(), cells));
            }
            found.extend(last.as_ref().and_then(|last| Some((index, last.1.clone()?))));
        }
        found
    }
}

/// The area around a cell, if it is too large for its number or has no room for that. Its definition would take a node for each cell and number.
fn wrong_size(shape: Shape, filled: &[Option<Value>], start: Cell) -> Option<Vec<Cell>> {
    let size = filled[shape.index(start)]?;
    let flood =
        |is_open_too: bool| {
            let (mut cells, mut done) = (Interned::from_iter([start]), 0);
            while let Some(&cell) = cells.get_index(done).filter(|_| cells.len() <= size.into()) {
                cells.extend(shape.neighbours(cell).filter(|&next| {
                    filled[shape.index(next)].map_or(is_open_too, |own| own == size)
                }));
                done += 1;
            }
            Vec::from_iter(cells)
        };
    let sure = flood(false);
    (sure.len() > size.into() || flood(true).len() < size.into()).then_some(sure)
}

impl Expressions {
    fn own_size(&self, truth: Truth) -> Option<(usize, Cell)> {
        match self.node(truth) {
            Some(&Node::Global(Global::OwnSize(first, cell))) if truth.is_positive() => {
                Some((first, cell))
            }
            _ => None,
        }
    }

    /// If `truth` is shown to fail however the open slots are `filled`, the filled cells that it is about.
    pub fn refutation(
        &mut self,
        truth: Truth,
        filled: &[Option<Value>],
    ) -> Result<Option<Vec<Cell>>, Exhausted> {
        let cone = self.cone(truth)?;
        self.refutation_of(&cone, filled, MAX_WORK_ONCE)
    }

    fn refutation_of(
        &mut self,
        cone: &Cone,
        filled: &[Option<Value>],
        most_work: usize,
    ) -> Result<Option<Vec<Cell>>, Exhausted> {
        let truth = cone.root;
        let left: Left = cone
            .slots
            .iter()
            .filter_map(|&slot| Some((slot, vec![(*filled.get(slot)?)?])))
            .collect();
        let reason =
            self.within(cone, &left, |known| known.holds(!truth).then(|| known.justify(!truth)))?;
        let involved = match reason {
            Some(facts) => facts.iter().filter_map(|fact| fact.slot()).collect(),
            None if self.denies_itself(truth)
                || self.is_refuted(cone, left.clone(), most_work)? =>
            {
                Vec::from_iter(left.into_keys())
            }
            None => return Ok(None),
        };
        Ok(Some(involved.into_iter().flat_map(|slot| self.slots[slot].place.cells()).collect()))
    }

    fn within<T>(
        &mut self,
        cone: &Cone,
        left: &Left,
        ask: impl FnOnce(&mut Valuation) -> T,
    ) -> Result<T, Exhausted> {
        self.budget.spend(4 * cone.size)?;
        let view = |fact: Fact| {
            let values = left.get(&fact.slot()?)?;
            let is = if values.contains(&fact.value) {
                (values.len() == 1).then_some(true)
            } else {
                Some(false)
            };
            is.map(|is| is == fact.is_positive)
        };
        let mut scratch = std::mem::take(&mut self.scratch);
        let found = ask(&mut Valuation::new(self, cone, &view, &mut scratch));
        self.scratch = scratch;
        Ok(found)
    }

    /// Whether it requires some truths, and also that they do not all hold.
    fn denies_itself(&self, truth: Truth) -> bool {
        let (mut required, mut rest) = (Set::default(), vec![truth]);
        while let Some(next) = rest.pop() {
            if let (true, true, Some(Node::All(members))) =
                (required.insert(next), next.is_positive(), self.node(next))
            {
                rest.extend(members);
            }
        }
        required.iter().any(|&own| match self.node(own) {
            Some(Node::All(members)) if !own.is_positive() => {
                members.iter().all(|member| required.contains(member))
            }
            _ => false,
        })
    }

    fn is_refuted(
        &mut self,
        cone: &Cone,
        mut left: Left,
        most_work: usize,
    ) -> Result<bool, Exhausted> {
        loop {
            let (news, is_contradictory) = match self
                .within(cone, &left, |known| known.get(cone.root).ok_or_else(|| known.force()))?
            {
                Ok(holds) => return Ok(!holds),
                Err(forced) => forced,
            };
            for fact in &news {
                let slot = fact.slot().expect("a constant is no news");
                let values = left.entry(slot).or_insert_with(|| self.domain(slot).collect());
                values.retain(|&value| (value == fact.value) == fact.is_positive);
            }
            if is_contradictory || left.values().any(Vec::is_empty) {
                return Ok(true);
            }
            if news.is_empty() {
                break;
            }
        }
        let count = |slot: &usize| left.get(slot).map_or(self.domain(*slot).len(), Vec::len);
        let ways = cone.slots.iter().map(count).fold(1, usize::saturating_mul);
        let Some(&slot) = cone
            .slots
            .iter()
            .find(|slot| ways <= MAX_TRIED && ways * cone.size <= most_work && count(slot) > 1)
        else {
            return Ok(false);
        };
        for value in left.remove(&slot).unwrap_or_else(|| self.domain(slot).collect()) {
            left.insert(slot, vec![value]);
            if !self.is_refuted(cone, left.clone(), most_work)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
