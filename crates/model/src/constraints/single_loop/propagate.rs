//! Each point has two links or none. The links that are drawn merge into chains whose ends know
//! each other, so a link that would close a loop too early is refused at once.

use itertools::Itertools;

use super::{SingleLoop, parity};
use crate::Fact;
use crate::constraints::Propagate;
use crate::deduction::Deduced;
use crate::propagation::{Memory, Reason, Store, Technique, Watches};

const NO_BRANCH: Technique = Technique::basic("no-branch");
const NO_DEAD_END: Technique = Technique::basic("no-dead-end");
const EARLY_LOOP: Technique = Technique::basic("early-loop");
const ONE_LOOP: Technique = Technique::basic("one-loop");

/// Stands for a link that a point at the edge lacks.
const NO_LINK: (u32, Fact) = (u32::MAX, Fact::FALSE);

#[derive(Default)]
pub struct Chains {
    /// Each point's links, with the point at the other end.
    pub(super) around: Vec<[(u32, Fact); 4]>,
    required: usize,
    /// For each link, whether it has been counted as drawn or as absent.
    is_counted: Memory,
    /// How many are counted as absent, and how many as drawn.
    totals: Memory,
    /// For each end of a chain: the other end, the chain's links, and its required points. A point
    /// with no link is a chain of its own.
    other_end: Memory,
    length: Memory,
    passed: Memory,
}

impl Propagate for SingleLoop {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        let (required, points) = (self.required.values(), self.required.shape().area());
        let mut around = vec![[NO_LINK; 4]; points];
        for (index, &(a, b, link)) in self.links.iter().enumerate() {
            let is_across = usize::from(b == a + 1 && self.required.shape().cols > 1);
            (around[a][is_across], around[b][2 + is_across]) = ((b as u32, link), (a as u32, link));
            watches.now_on(link, index);
        }
        watches.part([]);
        if store.is_grading() {
            watches.part_for(&parity::PARITY, []);
            watches.sweep_last();
        }
        self.chains = Chains {
            around,
            required: required.iter().filter(|&&is_required| is_required).count(),
            is_counted: store.allocate(self.links.len(), |_| 0),
            totals: store.allocate(2, |_| 0),
            other_end: store.allocate(points, |point| point),
            length: store.allocate(points, |_| 0),
            passed: store.allocate(points, |point| required[point].into()),
        };
    }

    fn notice(&mut self, index: usize, store: &mut Store) -> Deduced {
        let (Chains { is_counted, totals, .. }, (a, b, link)) = (&self.chains, self.links[index]);
        let Some(is_drawn) = store.truth(link).filter(|_| store.get(*is_counted, index) == 0)
        else {
            return Ok(());
        };
        store.spend(20);
        self.check_point(a, store)?;
        self.check_point(b, store)?;
        let total = store.get(*totals, is_drawn.into()) + 1;
        store.set(*is_counted, index, 1);
        store.set(*totals, is_drawn.into(), total);
        match is_drawn {
            true => self.join(a, b, total, store),
            false if total == self.links.len() => {
                store.fail(&ONE_LOOP, |store| self.no_room(store))
            }
            false => Ok(()),
        }
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        if part > 0 {
            return self.use_parity(store);
        }
        if self.links.is_empty() {
            return store.fail(&ONE_LOOP, |store| self.no_room(store));
        }
        (0..self.chains.around.len()).try_for_each(|point| self.check_point(point, store))
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.links.iter().filter_map(|(.., link)| link.slot()).collect()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        // Only the chains' ends matter, and which belong together.
        for (point, around) in self.chains.around.iter().enumerate() {
            if around.iter().filter(|&&(_, link)| store.is_true(link)).count() == 1 {
                key.push((point as u64) << 32 | store.get(self.chains.other_end, point) as u64);
            }
        }
        true
    }
}

impl SingleLoop {
    fn check_point(&self, point: usize, store: &mut Store) -> Deduced {
        let links = self.chains.around[point].map(|(_, link)| link);
        let truths = links.map(|link| store.truth(link));
        let count = |truth| truths.iter().filter(|&&own| own == truth).count();
        let (drawn, open) = (count(Some(true)), count(None));
        let is_visited = drawn > 0 || self.required.values()[point];
        let (draw, technique) = match (drawn, drawn + open) {
            (3.., _) => return store.fail(&NO_BRANCH, |store| self.at_point(point, store)),
            (_, 0 | 1) if is_visited => {
                return store.fail(&NO_DEAD_END, |store| self.at_point(point, store));
            }
            _ if open == 0 => return Ok(()),
            (2, _) => (false, &NO_BRANCH),
            (_, 2) if is_visited => (true, &NO_DEAD_END),
            (_, 1) => (false, &NO_DEAD_END),
            _ => return Ok(()),
        };
        let news = (0..4).filter(|&way| truths[way].is_none());
        let news = news.map(|way| if draw { links[way] } else { !links[way] });
        store.infer_all(news, technique, |store| self.at_point(point, store)).map(drop)
    }

    /// Why the links of a point are settled, or cannot be.
    fn at_point(&self, point: usize, store: &Store) -> Reason {
        let (name, cell) = (store.name(), self.name(point));
        let links = self.chains.around[point].map(|(_, link)| link);
        let count = |truth| links.iter().filter(|&&link| store.truth(link) == truth).count();
        let (drawn, open) = (count(Some(true)), count(None));
        let text = match (drawn, open) {
            (3.., _) => format!("{name} branches at {cell}"),
            (2, _) => format!("{name} already enters and leaves {cell}"),
            (1, 0) => format!("{name} comes to a dead end at {cell}"),
            (1, _) => format!("{name} has only one way on from {cell}"),
            (_, 2) => format!("{name} must pass through {cell}, which has only two ways left"),
            _ if self.required.values()[point] => {
                format!("{name} must pass through {cell}, but cannot both enter and leave it")
            }
            _ => format!("{cell} would be a dead end"),
        };
        let bears = |&link: &Fact| match drawn {
            2.. => store.is_true(link),
            _ => store.truth(link).is_some(),
        };
        Reason::new(store.decided(links.into_iter().filter(bears)), text).at([self.cell(point)])
    }

    /// Links the ends `a` and `b` of two chains, or of one. `total` links are now counted as drawn.
    fn join(&self, a: usize, b: usize, total: usize, store: &mut Store) -> Deduced {
        let Chains { around, required, other_end, length, passed, .. } = &self.chains;
        let (first, last) = (store.get(*other_end, a), store.get(*other_end, b));
        if first == b && !store.is_grading() {
            return self.close_silently(store.get(*length, a) + 1 == total, store);
        }
        if first == b {
            return self.close(a, store);
        }
        let sum = |memory: Memory| store.get(memory, a) + store.get(memory, b);
        let (links, points) = (sum(*length) + 1, sum(*passed));
        for (end, other) in [(first, last), (last, first)] {
            store.set(*other_end, end, other);
            store.set(*length, end, links);
            store.set(*passed, end, points);
        }
        let closing = around[first].iter().find(|&&(next, _)| next as usize == last);
        match closing.filter(|_| links > 1 && (links < total || points < *required)) {
            Some(&(_, link)) => store.infer(!link, &EARLY_LOOP, |store| {
                let (chain, others) = self.counted_links(first, store);
                let [a, b] = [first.min(last), first.max(last)].map(|end| self.name(end));
                let other = others.first().copied().filter(|_| points == *required);
                let text = format!("{a} and {b} are the two ends of one line, and closing it would leave out the rest of {}", store.name());
                Reason::new(chain.into_iter().chain(other), text)
            }),
            None => Ok(()),
        }
    }

    /// Trials close many loops, and need no list of their links.
    fn close_silently(&self, has_all_drawn: bool, store: &mut Store) -> Deduced {
        store.require(if has_all_drawn { Fact::TRUE } else { Fact::FALSE })?;
        store.spend(self.links.len());
        (0..).zip(&self.links).try_for_each(|(index, &(.., link))| {
            match store.get(self.chains.is_counted, index) {
                0 => store.require(!link),
                _ => Ok(()),
            }
        })
    }

    /// The loop through `point` is the whole of it.
    #[cold]
    fn close(&self, point: usize, store: &mut Store) -> Deduced {
        store.spend(10 * self.links.len());
        let (chain, _) = self.counted_links(point, store);
        let sorted = chain.iter().sorted_unstable().collect_vec();
        let others = self.links.iter().filter(|(.., link)| sorted.binary_search(&link).is_err());
        if others.clone().any(|&(.., link)| store.is_true(link)) {
            let (cell, other) = (self.name(point), others.map(|&(.., link)| link));
            return store.fail(&ONE_LOOP, |store| {
                let premises =
                    chain.iter().copied().chain(other.filter(|&link| store.is_true(link)).take(1));
                Reason::new(
                    premises,
                    format!("a loop closes at {cell}, and leaves out other lines"),
                )
            });
        }
        let reason = |store: &Store| {
            Reason::new(
                chain.iter().copied(),
                format!("{} is closed, so there are no other lines", store.name()),
            )
            .concluded()
        };
        store.infer_all(others.map(|&(.., link)| !link), &ONE_LOOP, reason).map(drop)
    }

    /// The links that are counted as drawn: those of the chain that `point` is on, and the others.
    fn counted_links(&self, point: usize, store: &Store) -> (Vec<Fact>, Vec<Fact>) {
        let shape = self.required.shape();
        let is_counted = |index: usize| {
            store.get(self.chains.is_counted, index) == 1 && store.is_true(self.links[index].2)
        };
        let (mut is_on_chain, mut stack) = (vec![false; shape.area()], vec![point]);
        while let Some(point) = stack.pop() {
            if !std::mem::replace(&mut is_on_chain[point], true) {
                let around = self.chains.around[point].iter().filter(|&&link| link != NO_LINK);
                let next = around.map(|&(next, _)| next as usize);
                stack.extend(next.filter(|&next| {
                    is_counted(shape.edge_index(shape.cell(point), shape.cell(next)))
                }));
            }
        }
        let counted =
            (0..self.links.len()).filter(|&index| is_counted(index)).map(|index| self.links[index]);
        counted.partition_map(|(a, _, link)| {
            if is_on_chain[a] {
                itertools::Either::Left(link)
            } else {
                itertools::Either::Right(link)
            }
        })
    }

    fn no_room(&self, store: &Store) -> Reason {
        let known = store.decided(self.links.iter().map(|&(.., link)| link));
        Reason::new(known, format!("there is no room for {}", store.name()))
    }
}
