//! From a conflict to a clause that would have prevented it.
//!
//! The lost values that the conflict rests on are replaced by their causes, the latest first, until only one change of the
//! present level is left. That is the first unique implication point. The store is undone along the way, so a propagator
//! that is asked for its reason sees the board just as it did when it drew the conclusion.

use itertools::Itertools;

use super::super::store::Cause;
use super::super::{Call, Lit, Source};
use super::graph::Node;
use super::{Inference, Search};
use crate::tuning;

#[derive(Default)]
pub struct Analysis {
    /// The false literals of the conflict, or of the reason that is being resolved with.
    pub premises: Vec<Lit>,
    /// The learned clause. Its first literal is of the conflict's level, and its second the latest of another slot.
    pub learned: Vec<Lit>,
    /// The nodes that are needed, and others that have been looked at.
    seen: Vec<u32>,
    /// The earlier levels of the learned clause, the latest first.
    pub levels: Vec<u32>,
    earlier: Vec<u32>,
    bumped: Vec<(u64, usize)>,
    /// Each word's place in the learned clause. It is stale unless that place has the word.
    places: Vec<u32>,
}

impl Search<'_> {
    /// Lists the premises of the contradiction that the last cause has met.
    pub(super) fn load_conflict(&mut self) {
        let (last, store) = (self.kernel.store.causes.len() - 1, &mut self.kernel.store);
        let Some(slot) = store.refused.take() else { return self.load_reason(last, None) };
        let words = slot * store.stride()..(slot + 1) * store.stride();
        let left: Vec<Lit> = words.map(|word| Lit::new(word, store.narrow_bits(word))).collect();
        for lit in left {
            self.analysis.premises.push(Lit::new(lit.word as usize, !lit.values));
            if lit.values != 0 {
                self.load_reason(last, Some(lit));
            }
        }
    }

    /// Lists the false literals from which a cause made `lost` false too, or found a contradiction.
    #[inline(always)]
    pub(super) fn load_reason(&mut self, cause: usize, lost: Option<Lit>) {
        let Cause { before, source, .. } = self.kernel.store.causes[cause];
        let is_explained = match source {
            Source::Decision | Source::Unit => true,
            Source::Decisions => false,
            Source::Clause(clause) => {
                let slot = |lit: Lit| self.kernel.store.slot_of(lit.word as usize);
                let lits = self.kernel.clauses.lits(clause).iter();
                self.analysis
                    .premises
                    .extend(lits.filter(|&&lit| Some(slot(lit)) != lost.map(slot)));
                self.kernel.clauses.note_use(clause);
                true
            }
            Source::Call(call) => {
                self.kernel.store.undo(before);
                self.ask(call, lost) || self.replay(call, lost)
            }
        };
        if !is_explained {
            let earlier = self.levels.iter().take_while(|level| level.cause < cause);
            self.analysis.premises.extend(earlier.map(|level| level.refused));
        }
    }

    fn ask(&mut self, call: Call, lost: Option<Lit>) -> bool {
        let ((constraint, tag), store) = (self.kernel.callee(call), &self.kernel.store);
        let in_slot = |Lit { word, values, .. }: Lit| {
            let slot = store.slot_of(word as usize);
            (slot, word as usize - slot * store.stride(), values)
        };
        self.kernel.constraints[constraint].constraint.explain(&mut Inference {
            tag,
            is_part: matches!(call, Call::Examine { .. }),
            lost: lost.map(in_slot),
            store,
            graph: &self.graph,
            premises: &mut self.analysis.premises,
        })
    }

    /// Makes the call again, and takes the reasons that it would give a reader.
    #[inline(never)]
    fn replay(&mut self, call: Call, lost: Option<Lit>) -> bool {
        let before = self.kernel.store.begin_replay(lost);
        let _ = self.kernel.run(call);
        let Some(facts) = self.kernel.store.end_replay(before) else { return false };
        self.analysis
            .premises
            .extend(facts.into_iter().flat_map(|fact| self.kernel.store.lits(!fact)));
        true
    }

    /// The latest level that the premises rest on.
    pub(super) fn conflict_level(&self) -> usize {
        let level = |&lit: &Lit| {
            let (node, _) = self.graph.next_loss(&mut self.graph.latest(lit.word as usize), lit)?;
            Some(self.graph.nodes[node].level as usize)
        };
        let levels = self.analysis.premises.iter().filter_map(level);
        if levels.clone().contains(&self.levels.len()) {
            self.levels.len()
        } else {
            levels.max().unwrap_or(0)
        }
    }

    /// Resolves the premises of a conflict of this level. Returns the level at which the learned clause has one slot left.
    pub(super) fn analyse(&mut self, level: u32) -> usize {
        let (mut unresolved, mut place) = (0, self.graph.nodes.len());
        let implication_point = loop {
            let Analysis { premises, seen, earlier, .. } = &mut self.analysis;
            self.kernel.store.spend(10 + 4 * premises.len());
            for lit in premises.drain(..) {
                let mut next = self.graph.latest(lit.word as usize);
                while let Some((index, values)) = self.graph.next_loss(&mut next, lit) {
                    let node = &mut self.graph.nodes[index];
                    if node.needed == 0 {
                        seen.push(index as u32);
                        if node.level == level {
                            unresolved += 1
                        } else {
                            earlier.push(index as u32)
                        }
                    }
                    node.needed |= values;
                }
            }
            let latest = self.graph.nodes[..place].iter().rposition(|node| node.needed != 0);
            (place, unresolved) =
                (latest.expect("the conflict rests on its level"), unresolved - 1);
            let Node { word, needed, cause, .. } = self.graph.nodes[place];
            if unresolved == 0 {
                break Lit::new(word as usize, needed);
            }
            self.load_reason(cause as usize, Some(Lit::new(word as usize, needed)));
        };
        let Search { analysis: Analysis { seen, bumped, .. }, graph, order, kernel, .. } = self;
        let slot = |&node: &u32| kernel.store.slot_of(graph.nodes[node as usize].word as usize);
        // A long search does better if the slots keep their order, and if the clause is minimised. In a short one that does not pay.
        let is_long = self.conflicts >= self.schedule.short_search;
        bumped.extend(seen.iter().rev().map(slot).map(|slot| (order.stamp(slot), slot)));
        if is_long {
            bumped.sort_unstable();
        }
        order.bump(bumped.drain(..).map(|(_, slot)| slot), &kernel.store);
        let mut earlier = std::mem::take(&mut self.analysis.earlier);
        earlier.retain(|&node| {
            !(is_long && self.is_redundant(node as usize, tuning::MINIMISING_DEPTH))
        });
        let outcome = self.write_clause(implication_point, &mut earlier);
        for node in self.analysis.seen.drain(..) {
            let node = &mut self.graph.nodes[node as usize];
            (node.needed, node.is_redundant) = (0, None);
        }
        earlier.clear();
        self.analysis.earlier = earlier;
        outcome
    }

    /// Whether clauses lead to a node from those that are needed. Propagators are not asked, as the store cannot go back so far.
    fn is_redundant(&mut self, index: usize, depth: usize) -> bool {
        let Node { word, cause, is_redundant, .. } = self.graph.nodes[index];
        let (Source::Clause(clause), None, 1..) =
            (self.kernel.store.causes[cause as usize].source, is_redundant, depth)
        else {
            return is_redundant == Some(true);
        };
        let own = self.kernel.store.slot_of(word as usize);
        let is_redundant = (0..self.kernel.clauses.lits(clause).len()).all(|place| {
            let lit = self.kernel.clauses.lits(clause)[place];
            let mut next = self.graph.latest(lit.word as usize);
            self.kernel.store.spend(3);
            while let Some((node, values)) = self
                .graph
                .next_loss(&mut next, lit)
                .filter(|_| self.kernel.store.slot_of(lit.word as usize) != own)
            {
                if values & !self.graph.nodes[node].needed != 0
                    && !self.is_redundant(node, depth - 1)
                {
                    return false;
                }
            }
            true
        });
        self.graph.nodes[index].is_redundant = Some(is_redundant);
        self.analysis.seen.push(index as u32);
        is_redundant
    }

    fn write_clause(&mut self, implication_point: Lit, earlier: &mut [u32]) -> usize {
        let (learned, nodes, store) =
            (&mut self.analysis.learned, &self.graph.nodes, &self.kernel.store);
        earlier.sort_unstable_by(|a, b| b.cmp(a));
        learned.clear();
        learned.push(implication_point);
        self.analysis.places.resize(store.words(), 0);
        let (places, mut second) = (&mut self.analysis.places, None);
        self.analysis.levels.clear();
        places[implication_point.word as usize] = 0;
        for &Node { word, needed, level, .. } in earlier.iter().map(|&node| &nodes[node as usize]) {
            if self.analysis.levels.last() != Some(&level) {
                self.analysis.levels.push(level);
            }
            let place = &mut places[word as usize];
            match learned.get_mut(*place as usize).filter(|lit| lit.word == word) {
                Some(lit) => lit.values |= needed,
                None => {
                    *place = learned.len() as u32;
                    learned.push(Lit::new(word as usize, needed));
                }
            }
            if store.slot_of(word as usize) != store.slot_of(implication_point.word as usize) {
                second.get_or_insert((*place as usize, level as usize));
            }
        }
        second.map_or(0, |(place, level)| {
            learned.swap(1, place);
            level
        })
    }
}
