//! Finds the kinds of constraint in what the rules require outright.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_board::{Cell, DRAWN, Domain, Grid, Place, SHADED, Shape};

use super::globals::Global;
use super::number::Atom;
use super::{Exhausted, Expressions, Node, Number, Rule, Set, Table, Truth};
use crate::constraints::{
    AllDifferent, Area, Areas, Blocks, Cardinality, Constraint, DistinctSum, Leading, OwnSizes,
    SingleLoop, SparseShading,
};
use crate::{Fact, Origin, Value};

/// The highest digit of a [`DistinctSum`].
const MAX_DIGIT: Value = 31;

/// A truth that must hold, and the index of the first rule that says so.
#[derive(Clone, Copy)]
pub(super) struct Conjunct {
    pub rule: usize,
    pub truth: Truth,
}

pub(super) enum Recognised {
    Count(Vec<Fact>, RangeInclusive<usize>),
    AllDifferent(Box<[usize]>),
    /// `no_repeat` is the name of the rule that says that they differ.
    DistinctSum {
        slots: Box<[usize]>,
        total: usize,
        no_repeat: &'static str,
    },
    Blocks(Vec<Fact>, Box<[usize]>),
    Leading(Leading),
    /// With the cells that it must pass through, and the slot of its first link.
    Loop(Grid<bool>, usize),
    /// One along the grid's lines.
    Fence,
    /// With the slot of the first cell.
    OwnSizes(usize),
    SparseShading,
    Islands {
        areas: Vec<Area>,
        sizes: Option<&'static str>,
    },
}

impl Recognised {
    pub fn constraint(&self, shape: Shape) -> Box<dyn Constraint> {
        match self {
            Recognised::Count(facts, range) => {
                Box::new(Cardinality::new("counted cells", facts.clone(), range.clone()))
            }
            Recognised::AllDifferent(slots) => Box::new(AllDifferent::new(slots.clone())),
            Recognised::DistinctSum { slots, total, .. } => {
                Box::new(DistinctSum::new(slots.clone(), Some(*total)))
            }
            Recognised::Blocks(facts, lengths) => {
                Box::new(Blocks::new(facts.clone(), lengths.clone()))
            }
            Recognised::Leading(leading) => Box::new(leading.clone()),
            Recognised::Loop(required, first) => {
                Box::new(SingleLoop::new(required.clone(), |a, b| {
                    Fact::is(first + shape.edge_index(a, b), DRAWN)
                }))
            }
            Recognised::Fence => Box::new(SingleLoop::along_lines(shape)),
            &Recognised::OwnSizes(first) => Box::new(OwnSizes::new(shape, first)),
            Recognised::SparseShading => Box::new(SparseShading::kept_apart(shape)),
            Recognised::Islands { areas, .. } => Box::new(Areas::islands(shape, areas.clone())),
        }
    }

    /// What the constraint's own sentences call it.
    pub fn subject(&self) -> &'static str {
        match self {
            Recognised::Count(..) | Recognised::Leading(_) => "it",
            Recognised::AllDifferent(_) | Recognised::DistinctSum { .. } => "this group",
            Recognised::Blocks(..) => "this line",
            Recognised::Loop(..) | Recognised::Fence => "the loop",
            Recognised::OwnSizes(_) => "an area",
            Recognised::SparseShading => "the shading",
            Recognised::Islands { .. } => "an island",
        }
    }

    pub fn second_rule(&self) -> Option<(&'static str, &'static str)> {
        match *self {
            Recognised::DistinctSum { no_repeat, .. } => Some(("no-repeat", no_repeat)),
            Recognised::Islands { sizes, .. } => Some(("island-size", sizes?)),
            _ => None,
        }
    }
}

struct Finder<'a> {
    expressions: &'a mut Expressions,
    rules: &'a [Rule],
    /// The rule of each conjunct that no constraint has taken.
    left: Table<Truth, usize>,
    found: Vec<(usize, Recognised)>,
    implied: Vec<Conjunct>,
}

/// Takes out of the conjuncts all that has a kind of constraint, and gives those with the index of their rule. A global
/// that has none gives way to its definition.
pub(super) fn take(
    expressions: &mut Expressions,
    rules: &[Rule],
    conjuncts: &mut Vec<Conjunct>,
) -> Result<Vec<(usize, Recognised)>, (Exhausted, usize)> {
    let is_wanted = |own: &&Conjunct| {
        !matches!(
            expressions.node(own.truth),
            None | Some(Node::All(_) | Node::Among(..) | Node::Pair(..))
        )
    };
    let mut wanted = conjuncts.iter().filter(is_wanted).copied().collect_vec();
    let left = wanted.iter().map(|own| (own.truth, own.rule)).collect();
    let mut finder = Finder { expressions, rules, left, found: Vec::new(), implied: Vec::new() };
    // These take other conjuncts with them, so they go first.
    for &Conjunct { rule, truth } in &wanted {
        let found = finder.distinct_sum(truth).or_else(|| finder.islands(rule, truth));
        finder.keep(rule, truth, found);
    }
    let mut next = 0;
    while let Some(&Conjunct { rule, truth }) = wanted.get(next) {
        next += 1;
        if !finder.left.contains_key(&truth) {
            continue;
        }
        let found = finder.alone(truth);
        if found.is_none()
            && let Some(definition) =
                finder.expressions.define(truth).map_err(|cause| (cause, rule))?
        {
            let before = conjuncts.len();
            finder
                .expressions
                .split(Conjunct { rule, truth: definition }, conjuncts)
                .map_err(|cause| (cause, rule))?;
            finder.left.remove(&truth);
            finder.left.extend(conjuncts[before..].iter().map(|own| (own.truth, rule)));
            wanted.extend(&conjuncts[before..]);
        }
        finder.keep(rule, truth, found);
    }
    let taken: Set<Truth> = wanted
        .iter()
        .filter(|own| !finder.left.contains_key(&own.truth))
        .map(|own| own.truth)
        .collect();
    conjuncts.retain(|own| !taken.contains(&own.truth));
    conjuncts.extend(finder.implied);
    Ok(finder.found)
}

impl Finder<'_> {
    fn keep(&mut self, rule: usize, truth: Truth, found: Option<Recognised>) {
        if let Some(found) = found {
            self.left.remove(&truth);
            self.found.push((rule, found));
        }
    }

    fn global(&self, truth: Truth) -> Option<&Global> {
        match self.expressions.node(truth) {
            Some(Node::Global(global)) if truth.is_positive() => Some(global),
            _ => None,
        }
    }

    /// The truth of a node, if there is such a node.
    fn existing(&self, node: &Node) -> Option<Truth> {
        Some(Truth::of_node(
            self.expressions.facts.len() + self.expressions.nodes.get_index_of(node)?,
        ))
    }

    fn is_required(&self, truth: Truth) -> bool {
        self.expressions.required.get(truth.index()) == Some(&true)
    }

    fn alone(&mut self, truth: Truth) -> Option<Recognised> {
        match (self.expressions.node(truth)?, self.global(truth)) {
            (&Node::AtLeast { sum, .. }, _) => self.count(sum, self.left[&truth]),
            (Node::Network(_), _) => self.sparse_shading(truth),
            (_, Some(Global::Distinct(slots))) => Some(Recognised::AllDifferent(slots.clone())),
            (_, Some(Global::Runs(truths, lengths))) => {
                let facts: Vec<Fact> =
                    truths.iter().map(|&own| self.expressions.fact(own)).collect::<Option<_>>()?;
                let has_own_slots = facts.iter().all(|fact| fact.slot().is_some())
                    && facts.iter().map(|fact| fact.slot()).all_unique();
                (has_own_slots && !facts.is_empty())
                    .then(|| Recognised::Blocks(facts, lengths.clone()))
            }
            (_, Some(Global::Leading(number, total))) => self.leading(number, *total),
            (_, Some(Global::Loop(links))) => self.single_loop(&links.clone()),
            (_, Some(&Global::OwnSize(first, Cell { row: 0, col: 0 }))) => self.own_sizes(first),
            _ => None,
        }
    }

    fn own_sizes(&mut self, first: usize) -> Option<Recognised> {
        let own = |cell| {
            self.existing(&Node::Global(Global::OwnSize(first, cell)))
                .filter(|own| self.left.contains_key(own))
        };
        let all: Vec<Truth> = self.expressions.shape.cells().map(own).collect::<Option<_>>()?;
        (*self.expressions.domain(first).start() > 0).then(|| {
            all.iter().for_each(|own| _ = self.left.remove(own));
            Recognised::OwnSizes(first)
        })
    }

    /// All bounds that a rule puts on a count of facts.
    fn count(&mut self, sum: usize, rule: usize) -> Option<Recognised> {
        let steps = self.expressions.sums[sum].iter();
        let counted = steps.map(|step| {
            self.expressions.fact(step.reached).filter(|_| step.is_first && step.rise == 1)
        });
        let facts: Vec<Fact> = counted.collect::<Option<_>>()?;
        let (mut least, mut most) = (0, facts.len());
        for threshold in self.expressions.asked_of_sums[sum].clone() {
            let Some(reached) = self.existing(&Node::AtLeast { sum, least: threshold }) else {
                continue;
            };
            for truth in [reached, !reached] {
                // Another rule's bound keeps its own name and sentence.
                if self.left.get(&truth) == Some(&rule) {
                    self.left.remove(&truth);
                    if truth == reached {
                        least = least.max(threshold)
                    } else {
                        most = most.min(threshold - 1)
                    }
                }
            }
        }
        let all = facts.len();
        Some(match least > all - most {
            true => Recognised::Count(
                facts.into_iter().map(|fact| !fact).collect(),
                all - most..=all - least,
            ),
            false => Recognised::Count(facts, least..=most),
        })
    }

    fn leading(&self, number: &Number, total: i64) -> Option<Recognised> {
        let (x, total) = (&*self.expressions, (total - self.expressions.bounds(number).0) as usize);
        let ray = |&(atom, factor): &(Atom, i64)| match atom {
            Atom::Truth(truth) => Some(vec![x.fact(truth.signed(factor > 0))?]),
            _ => x.ray(atom)?.iter().take(total + 1).map(|&truth| x.fact(truth)).collect(),
        };
        let rays: Vec<Vec<Fact>> = number.multiples.iter().map(ray).collect::<Option<_>>()?;
        let slots = rays.iter().flatten().map(|fact| fact.slot()).sorted_unstable();
        let has_own_slots = [None].into_iter().chain(slots).tuple_windows().all(|(a, b)| a != b);
        has_own_slots.then(|| Recognised::Leading(Leading::new(rays, total..=total)))
    }

    fn distinct_sum(&mut self, truth: Truth) -> Option<Recognised> {
        let Global::Total(slots, total) = self.global(truth)?.clone() else { return None };
        let (least, most) = self.expressions.domain(slots[0]).into_inner();
        let distinct = self.existing(&Node::Global(Global::Distinct(slots.clone())))?;
        let rule = (least == 1 && most <= MAX_DIGIT).then(|| self.left.remove(&distinct))??;
        Some(Recognised::DistinctSum {
            slots,
            total: total as usize,
            no_repeat: self.rules[rule].name,
        })
    }

    /// Its links must be a whole layer of the answer.
    fn single_loop(&mut self, links: &[(Cell, Cell, Truth)]) -> Option<Recognised> {
        let x = &*self.expressions;
        let (shape, first) = (x.shape, x.fact(links.first()?.2)?.slot()?);
        let is_layer = |grid: Shape| {
            let drawn = (first..x.slots.len()).map(|slot| Some(Fact::is(slot, DRAWN)));
            grid.edges().count() == links.len()
                && links.iter().map(|link| (link.0, link.1)).eq(grid.edges())
                && links.iter().map(|link| x.fact(link.2)).eq(drawn.take(links.len()))
        };
        if first == 0 && x.slots[0].domain == Domain::Fence {
            return is_layer(shape.corners()).then_some(Recognised::Fence);
        }
        let is_required = |finder: &mut Self, cell| {
            let own = shape
                .neighbours(cell)
                .map(|next| finder.expressions.is(first + shape.edge_index(cell, next), DRAWN));
            let own = own.collect_vec();
            let is_visited = finder.expressions.any(own);
            finder.is_required(is_visited)
        };
        (x.slots[first].domain == Domain::Line && is_layer(shape))
            .then(|| Recognised::Loop(Grid::from_fn(shape, |cell| is_required(self, cell)), first))
    }

    /// Each cell with "it is shaded", if the answer is a shading of the whole board.
    fn shading(&self) -> Option<Vec<(Cell, Truth)>> {
        let Expressions { shape, slots, .. } = &*self.expressions;
        let is_shading = slots.len() == shape.area()
            && slots.iter().zip(shape.cells()).all(|(slot, cell)| {
                (slot.place, slot.domain) == (Place::Cell(cell), Domain::Shade)
            });
        is_shading.then(|| {
            shape
                .cells()
                .map(|cell| (cell, self.expressions.is(shape.index(cell), SHADED)))
                .collect()
        })
    }

    fn connects(&self, truth: Truth, members: impl Iterator<Item = (Cell, Truth)>) -> bool {
        matches!(self.expressions.node(truth), Some(Node::Network(network)) if truth.is_positive() && network.connects(members))
    }

    fn sparse_shading(&mut self, truth: Truth) -> Option<Recognised> {
        let (shape, x) = (self.expressions.shape, &*self.expressions);
        let unshaded =
            shape.cells().take(x.slots.len()).map(|cell| (cell, !x.is(shape.index(cell), SHADED)));
        let shaded = self.connects(truth, unshaded).then(|| self.shading())??;
        let are_apart = |(a, b)| {
            let both = Node::All([a, b].map(|cell| shaded[shape.index(cell)].1)[..].into());
            self.existing(&both).is_some_and(|both| self.is_required(!both))
        };
        shape.edges().all(are_apart).then_some(Recognised::SparseShading)
    }

    /// Unshaded areas with one marked cell each, in a connected sea.
    fn islands(&mut self, rule: usize, truth: Truth) -> Option<Recognised> {
        let Global::OnePerArea(set, marked) = self.global(truth)?.clone() else { return None };
        let (shape, shaded) = (self.expressions.shape, self.shading()?);
        let is_land = |cell: Cell| !shaded[shape.index(cell)].1;
        let is_whole = self
            .expressions
            .members(set)
            .iter()
            .copied()
            .eq(shape.cells().map(|cell| (cell, is_land(cell))));
        let has_sea = self.left.keys().any(|&other| self.connects(other, shaded.iter().copied()));
        let sizes = marked
            .iter()
            .map(|&clue| {
                self.size(self.expressions.areas.get_index_of(&(set, clue))?, is_land(clue))
            })
            .collect_vec();
        let exists = |(&clue, size): (&Cell, &Option<(usize, _)>)| {
            size.is_some() || self.is_required(is_land(clue))
        };
        if !is_whole || !has_sea || !marked.iter().zip(&sizes).all(exists) {
            return None;
        }
        let bounds = sizes.iter().flatten().flat_map(|size| size.1);
        let name = bounds
            .filter_map(|bound| self.left.remove(&bound))
            .min()
            .map(|rule| self.rules[rule].name);
        let land: Option<usize> = sizes.iter().map(|size| Some(size.as_ref()?.0)).sum();
        if land.is_some_and(|land| land + 1 < shape.area()) {
            for cell in shape.cells() {
                let around = shape.neighbours(cell).map(|next| !is_land(next));
                self.implied.push(Conjunct {
                    rule,
                    truth: self.expressions.any(around.chain([is_land(cell)])),
                });
            }
        }
        let area = |(&clue, size): (&Cell, Option<(usize, _)>)| {
            let origin = Origin::new("", "the clue at {cell}").at(clue);
            Area { origin, clue, size: size.map(|size| size.0) }
        };
        Some(Recognised::Islands {
            areas: marked.iter().zip(sizes).map(area).collect(),
            sizes: name,
        })
    }

    /// The size that an area is required to have, with the two truths that say so. `exists` says that it has a cell.
    fn size(&self, area: usize, exists: Truth) -> Option<(usize, [Truth; 2])> {
        let at_least = |least| {
            if least == 1 {
                Some(exists)
            } else {
                self.existing(&Node::AreaAtLeast { area, least })
            }
        };
        let size = self.expressions.asked_of_areas[area].checked_sub(1)?;
        let bounds = [at_least(size)?, !at_least(size + 1)?];
        bounds.iter().all(|&bound| self.is_required(bound)).then_some((size, bounds))
    }
}
