//! The owners can all be paired and so can the marks, exactly if each can by itself. So one matching gives the owners
//! places, and shows the places that they cannot do without. Another gives the marks owners, and shows the owners that are taken.

use itertools::Itertools;
use pencilsat_board::{Cell, Grid};

use super::Pairing;
use super::matching::{Graph, Neighbours};
use crate::constraints::Propagate;
use crate::deduction::Deduced;
use crate::kernel::{Inference, Reason, Store, Technique, Watches};
use crate::{Fact, Relaxation, words};

const NO_PARTNER: Technique = Technique::basic("no-partner");
const LAST_PLACE: Technique = Technique::basic("last-place").in_place(1);
const TAKEN: Technique = Technique::basic("partner-taken").in_place(1);
const SHARED_PLACES: Technique = Technique::intermediate("shared-partners").in_place(1);

/// Owners and places that are connected through possible pairs.
pub struct Cluster {
    cells: Vec<Cell>,
    /// Each one's being marked. An owner has none.
    facts: Vec<Option<Fact>>,
    edges: Vec<Neighbours>,
}

impl Propagate for Pairing {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        watches.part([]);
        let mut places = Grid::filled(self.shape(), None);
        for start in self.shape().cells().filter(|&cell| self.is_owner[cell]).collect_vec() {
            if places[start].is_some() {
                continue;
            }
            let (mut cells, mut edges) = (vec![start], Vec::new());
            places[start] = Some(0);
            while let Some(&cell) = cells.get(edges.len()) {
                let place = |next: Cell| {
                    *places[next].get_or_insert_with(|| {
                        cells.push(next);
                        cells.len() - 1
                    })
                };
                edges.push(self.partners(cell).map(place).collect());
            }
            let facts = cells
                .iter()
                .map(|&cell| (!self.is_owner[cell]).then(|| self.marked(cell)))
                .collect_vec();
            watches.part(facts.iter().filter_map(|&fact| fact?.slot()));
            self.clusters.push(Cluster { cells, facts, edges });
        }
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        let Some(cluster) = part.checked_sub(1) else {
            let [owner, mark] = self.nouns.map(|noun| noun.trim_end_matches('s'));
            let reason = |_: &Store| {
                Reason::new([], format!("no {mark} is in a cell that has no {owner} beside it"))
                    .concluded()
            };
            return store
                .infer_all(self.barred().map(|cell| !self.marked(cell)), &NO_PARTNER, reason)
                .map(drop);
        };
        store.spend(12 * self.clusters[cluster].cells.len());
        self.place_owners(cluster, store)?;
        self.pair_marks(cluster, store)
    }

    fn relax(&self, rows: &mut Relaxation) {
        for Cluster { facts, .. } in &self.clusters {
            let owners = facts.iter().filter(|fact| fact.is_none()).count();
            rows.count(facts.iter().flatten().copied(), owners..=owners);
        }
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        if let Some(cluster) = inference.tag.checked_sub(1) {
            inference.rests_on(self.clusters[cluster].facts.iter().flatten().copied());
        }
        true
    }
}

impl Pairing {
    fn place_owners(&mut self, cluster: usize, store: &mut Store) -> Deduced {
        let Cluster { facts, edges, .. } = &self.clusters[cluster];
        let usable = |vertex: usize| facts[vertex].is_some_and(|fact| !store.is_false(fact));
        let outcome = self.matching.find(&Graph {
            edges,
            needy: |vertex: usize| facts[vertex].is_none(),
            usable,
        });
        if let Err(owner) = outcome {
            return store.fail(&LAST_PLACE, |store| self.short_of_places(cluster, owner, store));
        }
        for (vertex, fact) in
            facts.iter().enumerate().filter_map(|(vertex, &fact)| Some((vertex, fact?)))
        {
            let Some(owner) = self.matching.taker(vertex).filter(|_| !store.is_true(fact)) else {
                continue;
            };
            let is_alone =
                !store.is_grading() || self.matching.rivals(vec![owner], edges)[0].len() == 1;
            store.infer(fact, if is_alone { &LAST_PLACE } else { &SHARED_PLACES }, |store| {
                self.short_of_places(cluster, owner, store)
            })?;
        }
        Ok(())
    }

    fn pair_marks(&mut self, cluster: usize, store: &mut Store) -> Deduced {
        let Cluster { cells, facts, edges } = &self.clusters[cluster];
        let needy = |vertex: usize| facts[vertex].is_some_and(|fact| store.is_true(fact));
        let outcome = self.matching.find(&Graph {
            edges,
            needy,
            usable: |vertex: usize| facts[vertex].is_none(),
        });
        if let Err(mark) = outcome {
            return store.fail(&TAKEN, |_| self.short_of_owners(cluster, vec![mark], None));
        }
        for (vertex, fact) in
            facts.iter().enumerate().filter_map(|(vertex, &fact)| Some((vertex, fact?)))
        {
            let takers = || edges[vertex].iter().map(|&owner| self.matching.taker(owner));
            if store.truth(fact).is_none() && takers().all(|taker| taker.is_some()) {
                let is_plain = !store.is_grading()
                    || takers()
                        .flatten()
                        .all(|mark| self.matching.rivals(vec![mark], edges)[0].len() <= 2);
                let reason = |_: &Store| {
                    self.short_of_owners(cluster, takers().flatten().collect(), Some(cells[vertex]))
                };
                store.infer(!fact, if is_plain { &TAKEN } else { &SHARED_PLACES }, reason)?;
            }
        }
        Ok(())
    }

    /// Such as "the trees at r1c2 and r2c1", for the owners' noun or the marks'.
    fn those(&self, noun: usize, cells: &[Cell]) -> String {
        format!(
            "the {} at {}",
            words::agreeing(cells.len(), self.nouns[noun].trim_end_matches('s'), self.nouns[noun]),
            words::and(cells)
        )
    }

    fn rivals(&self, cluster: usize, needy: Vec<usize>) -> [Vec<Cell>; 2] {
        let Cluster { cells, edges, .. } = &self.clusters[cluster];
        self.matching
            .rivals(needy, edges)
            .map(|side| side.into_iter().map(|vertex| cells[vertex]).sorted().collect())
    }

    fn short_of_places(&self, cluster: usize, owner: usize, store: &Store) -> Reason {
        let [owners, places] = self.rivals(cluster, vec![owner]);
        let room = if places.is_empty() {
            "no place".into()
        } else {
            format!("only {}", words::and(&places))
        };
        let (have, marks) = if owners.len() == 1 {
            ("has", format!("its {}", self.nouns[1].trim_end_matches('s')))
        } else {
            ("have", format!("their {}", self.nouns[1]))
        };
        let around =
            owners.iter().flat_map(|&owner| self.partners(owner)).map(|cell| !self.marked(cell));
        Reason::new(
            around.filter(|&fact| store.is_true(fact)),
            format!("{} {have} {room} left for {marks}", self.those(0, &owners)),
        )
        .at(owners)
    }

    fn short_of_owners(&self, cluster: usize, marks: Vec<usize>, beside: Option<Cell>) -> Reason {
        let [marks, owners] = self.rivals(cluster, marks);
        let need =
            format!("{} can only belong to {}", self.those(1, &marks), self.those(0, &owners));
        let text =
            beside.map_or(need.clone(), |cell| format!("{need}, and {cell} is beside no other"));
        Reason::new(marks.iter().map(|&cell| self.marked(cell)), text)
            .at(owners.into_iter().chain(marks.iter().copied()))
    }
}
