//! The first vertex that holds is the root, and a vertex that cannot reach it is false. All that are left are then in one part, so
//! only the surroundings of a new obstacle need a look.

use itertools::Itertools;

use super::cut_vertices::CutVertices;
use super::flood::Floods;
use super::{Connected, Graph};
use crate::constraints::Propagate;
use crate::deduction::Deduced;
use crate::kernel::{Inference, Memory, Reason, Store, Technique, Watches};
use crate::{Fact, tuning};

const CUT_OFF: Technique = Technique::intermediate("cut-off");

#[derive(Default)]
pub struct State {
    /// The root plus one, or 0 until there is one.
    root: Memory,
    /// The vertices beside obstacles that have not been looked at. Some may be from a branch that has been undone.
    disturbed: Vec<usize>,
    floods: Floods,
    cuts: CutVertices,
    /// The work at which the cut vertices may be sought again.
    cuts_due: u64,
    /// The vertices in the order of their slots, once an explanation has needed them.
    by_slot: Vec<usize>,
}

impl Propagate for Connected {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        let Graph { vertices, edges, .. } = &self.graph;
        self.state.root = store.allocate(1, |_| 0);
        let facts = vertices.iter().copied().chain(edges.iter().map(|&(_, edge)| edge));
        facts.clone().enumerate().for_each(|(tag, fact)| watches.now_on(fact, tag));
        watches.part_for(&CUT_OFF, facts.filter_map(Fact::slot));
    }

    fn notice(&mut self, tag: usize, store: &mut Store) -> Deduced {
        let (graph, State { root, disturbed, .. }) = (&self.graph, &mut self.state);
        match tag.checked_sub(graph.vertices.len()).map(|place| graph.edges[place]) {
            _ if store.get(*root, 0) == 0 => {}
            Some((end, edge)) => disturbed.extend(store.is_false(edge).then_some(end as usize)),
            None if store.is_false(graph.vertices[tag]) => {
                disturbed.extend(graph.around(tag).iter().map(|&(next, _)| next as usize))
            }
            None => {}
        }
        Ok(())
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let Some(root) = self.root(store) else {
            store.spend(self.graph.vertices.len());
            return Ok(());
        };
        let (graph, State { root: kept_root, disturbed, floods, cuts, cuts_due, .. }) =
            (&self.graph, &mut self.state);
        if store.get(*kept_root, 0) == 0 {
            store.set(*kept_root, 0, root + 1);
            disturbed.extend(0..graph.vertices.len());
        }
        let steps = floods.spread(graph, disturbed.iter().copied(), |fact| store.is_false(fact));
        store.spend(steps);
        let cut_off = match floods.part_of(root) {
            Some(own) => (0..graph.vertices.len())
                .filter(|&vertex| floods.part_of(vertex) != Some(own))
                .collect(),
            None => floods.enclosed(),
        };
        let held = cut_off.iter().copied().find(|&vertex| store.is_true(graph.vertices[vertex]));
        let reason = |store: &Store| {
            let start = self.shape.expect("only cells are graded").cell(root);
            let walls = cut_off
                .iter()
                .flat_map(|&vertex| graph.around(vertex))
                .map(|&(next, _)| !graph.vertices[next as usize]);
            let text =
                format!("{} must be in one piece, and from {start} it is walled in", store.name());
            Reason::new(
                walls.filter(|&wall| store.is_true(wall)).chain([graph.vertices[root]]),
                text,
            )
        };
        if store.is_grading() {
            let is_done = store.infer_all(
                cut_off.iter().map(|&vertex| !graph.vertices[vertex]),
                &CUT_OFF,
                reason,
            );
            disturbed.clear();
            return is_done.map(drop);
        }
        disturbed.clear();
        held.into_iter()
            .chain(cut_off)
            .try_for_each(|vertex| store.require(!graph.vertices[vertex]))?;
        if store.stats.work >= *cuts_due {
            let steps = 8 * cuts.find(graph, root, store) + graph.vertices.len();
            store.spend(steps);
            *cuts_due = store.stats.work + tuning::CUT_PRICE * steps as u64;
            cuts.needed.iter().try_for_each(|&(vertex, _)| store.require(vertex))?;
        }
        Ok(())
    }

    /// Two vertices that hold, or would if the conclusion did not, and the wall between them.
    fn explain(&mut self, inference: &mut Inference) -> bool {
        let (store, root) = (
            inference.store,
            self.root(inference.store).expect("it has concluded nothing without a root"),
        );
        let (graph, State { floods, by_slot, .. }) = (&self.graph, &mut self.state);
        let is_supposed = |fact: Fact| inference.concludes(!fact) && store.truth(fact).is_none();
        let is_barred = |fact: Fact| store.is_false(fact) || is_supposed(!fact);
        let holds = |vertex: usize| {
            store.is_true(graph.vertices[vertex]) || is_supposed(graph.vertices[vertex])
        };
        let slot = |vertex: &usize| graph.vertices[*vertex].slot();
        if by_slot.is_empty() {
            by_slot.extend((0..graph.vertices.len()).sorted_by_key(slot));
        }
        let about = &by_slot[by_slot.partition_point(|vertex| slot(vertex) < inference.slot())..];
        let about = about.iter().copied().take_while(|vertex| slot(vertex) == inference.slot());
        let starts = about.clone().flat_map(|vertex| {
            graph.around(vertex).iter().map(|&(next, _)| next as usize).chain([vertex])
        });
        floods.spread(graph, starts, is_barred);
        if floods.enclosed().is_empty() {
            floods.spread(graph, about.clone().chain([root]), is_barred);
        }
        let own = floods.part_of(root);
        let enclosed = floods.enclosed();
        let other = match own {
            None => enclosed.into_iter().find(|&vertex| holds(vertex)),
            _ => (0..graph.vertices.len())
                .find(|&vertex| holds(vertex) && floods.part_of(vertex) != own),
        };
        let Some(other) = other else { return false };
        let wall = floods.wall(graph, [root, other], store, is_supposed);
        inference.rests_on(wall.into_iter().chain([root, other].map(|end| graph.vertices[end])));
        true
    }
}

impl Connected {
    fn root(&self, store: &Store) -> Option<usize> {
        store
            .get(self.state.root, 0)
            .checked_sub(1)
            .or_else(|| self.graph.vertices.iter().position(|&fact| store.is_true(fact)))
    }
}
