//! Each point has two links or none. The links that are drawn merge into chains whose ends know
//! each other, so a link that would close a loop too early is refused at once.

use itertools::Itertools;

use super::explain::Stretch;
use super::point::{Point, Verdict};
use super::{SingleLoop, parity};
use crate::Fact;
use crate::Relaxation;
use crate::constraints::Propagate;
use crate::constraints::subsets::ones;
use crate::deduction::{Contradiction, Deduced};
use crate::kernel::{Inference, Memory, Reason, Store, Technique, Watches};

const NO_BRANCH: Technique = Technique::basic("no-branch");
const NO_DEAD_END: Technique = Technique::basic("no-dead-end");
const EARLY_LOOP: Technique = Technique::basic("early-loop");
const ONE_LOOP: Technique = Technique::basic("one-loop");

/// Stands for a link that a point at the edge lacks.
const NO_LINK: (u32, Fact) = (u32::MAX, Fact::FALSE);

/// The places of the totals: the chains that have a link, the required points that have none, and the absent links.
const CHAINS: usize = 0;
const UNVISITED: usize = 1;
const ABSENT: usize = 2;

/// What follows from the links that have been noticed.
#[derive(Default)]
pub struct Chains {
    /// Each point's links, with the point at the other end: down, right, up and left.
    pub(super) around: Vec<[(u32, Fact); 4]>,
    pub(super) required: usize,
    /// If each link says that a slot of the values 0 and 1 is 1: the slots of each point's links, which are faster to read.
    pub(super) slots: Vec<[u32; 4]>,
    pub(super) stretches: Vec<Option<Stretch>>,
    /// For each point, the latest of the explanations that has visited it.
    pub(super) visits: Vec<u64>,
    pub(super) explanations: u64,
    /// Whether each link has been noticed. It is not kept where a link is noticed only once and nobody asks.
    is_counted: Memory,
    /// For each end of a chain, the other. A point with no link is a chain of its own.
    other_end: Memory,
    totals: Memory,
}

impl Propagate for SingleLoop {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        let (is_required, points) = (self.required.values(), self.required.shape().area());
        let mut around = vec![[NO_LINK; 4]; points];
        for (index, &(a, b, link)) in self.links.iter().enumerate() {
            let way = usize::from(b != a + self.required.shape().cols);
            (around[a][way], around[b][2 + way]) = ((b as u32, link), (a as u32, link));
            watches.now_on(link, index);
        }
        watches.part([]);
        if store.is_grading() {
            watches.part_for(&parity::PARITY, []);
            watches.sweep_last();
        }
        let required = is_required.iter().filter(|&&is_required| is_required).count();
        let is_plain = store.stride() == 1
            && self.links.iter().all(|&(.., link)| {
                link.slot().is_some_and(|slot| {
                    link == Fact::is(slot, 1) && store.slots[slot].domain.values() == (0..=1)
                })
            });
        let absent = store.zero_word();
        let slots = |links: &[(u32, Fact); 4]| {
            std::array::from_fn(|way| links[way].1.slot().unwrap_or(absent) as u32)
        };
        self.chains = Chains {
            required,
            slots: if is_plain { around.iter().map(slots).collect() } else { Vec::new() },
            is_counted: store.allocate(
                if is_plain && !store.is_grading() { 0 } else { self.links.len() },
                |_| 0,
            ),
            other_end: store.allocate(points, |point| point),
            totals: store.allocate(3, |total| if total == UNVISITED { required } else { 0 }),
            around,
            ..Chains::default()
        };
    }

    fn notice(&mut self, index: usize, store: &mut Store) -> Deduced {
        let (a, b, link) = self.links[index];
        store.spend(12);
        if store.is_grading() || self.chains.slots.is_empty() {
            return self.notice_in_full(index, store);
        }
        // A slot of two values changes only once.
        self.follow([a, b], store)?;
        match link.slot().is_some_and(|slot| store.narrow_bits(slot) == 0b10) {
            true => self.join(a, b, store),
            false if self.chains.required > 0 => Ok(()),
            false => self.count_absent(store),
        }
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        if part > 0 {
            return self.use_parity(store);
        }
        if self.links.is_empty() {
            return store.fail(&ONE_LOOP, |store| self.no_room(store));
        }
        for point in 0..self.chains.around.len() {
            if self.point(point, store).summary().verdict != Verdict::Nothing {
                self.check_point(point, store)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        let is_plain = !self.chains.slots.is_empty();
        if is_plain {
            self.give_premises(inference);
        }
        is_plain
    }

    fn refute(&mut self, store: &mut Store) -> Option<Vec<Fact>> {
        self.find_bad_cut(store)
    }

    fn relax(&self, rows: &mut Relaxation) {
        for (point, links) in self.chains.around.iter().enumerate() {
            let is_visited =
                self.required.values()[point] || self.point(point, rows.store).summary().drawn != 0;
            rows.count(links.map(|(_, link)| link), 2 * usize::from(is_visited)..=2);
        }
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.links.iter().filter_map(|(.., link)| link.slot()).collect()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        // Only the chains' ends matter, and which belong together.
        for point in (0..self.chains.around.len())
            .filter(|&point| self.point(point, store).summary().is_end())
        {
            key.push((point as u64) << 32 | store.get(self.chains.other_end, point) as u64);
        }
        true
    }
}

impl SingleLoop {
    #[inline(always)]
    pub(super) fn point(&self, point: usize, store: &Store) -> Point {
        let is_required = self.required.values()[point];
        match self.chains.slots.get(point) {
            Some(slots) => Point::new(is_required, |way| store.narrow_bits(slots[way] as usize)),
            None => Point::of_truths(
                is_required,
                self.chains.around[point].map(|(_, link)| store.truth(link)),
            ),
        }
    }

    #[inline(never)]
    fn notice_in_full(&self, index: usize, store: &mut Store) -> Deduced {
        let (is_counted, (a, b, link)) = (self.chains.is_counted, self.links[index]);
        let Some(is_drawn) = store.truth(link).filter(|_| store.get(is_counted, index) == 0) else {
            return Ok(());
        };
        self.check_point(a, store)?;
        self.check_point(b, store)?;
        store.set(is_counted, index, 1);
        if is_drawn { self.join(a, b, store) } else { self.count_absent(store) }
    }

    /// The count stops once a link is drawn, as a board with no room then has a dead end.
    #[inline]
    fn count_absent(&self, store: &mut Store) -> Deduced {
        let totals = self.chains.totals;
        if store.get(totals, CHAINS) == 0 {
            store.set(totals, ABSENT, store.get(totals, ABSENT) + 1);
            if store.get(totals, ABSENT) == self.links.len() {
                return store.fail(&ONE_LOOP, |store| self.no_room(store));
            }
        }
        Ok(())
    }

    /// The same as checking both points, with fewer branches.
    #[inline(always)]
    fn follow(&self, points: [usize; 2], store: &mut Store) -> Deduced {
        let (a, b) =
            (self.point(points[0], store).summary(), self.point(points[1], store).summary());
        if a.verdict.is_contradiction() | b.verdict.is_contradiction() {
            return Err(Contradiction);
        }
        for news in ones(u64::from(a.settled | b.settled << 4)) {
            let (point, verdict) =
                if news < 4 { (points[0], a.verdict) } else { (points[1], b.verdict) };
            let slot = self.chains.slots[point][news % 4] as usize;
            store.keep_silently(slot, 1 << u8::from(verdict == Verdict::MustPass))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn check_point(&self, point: usize, store: &mut Store) -> Deduced {
        let (links, state) = (&self.chains.around[point], self.point(point, store).summary());
        let reason = |store: &Store| self.at_point(point, store);
        let (draw, technique) = match state.verdict {
            Verdict::Nothing => return Ok(()),
            Verdict::Branch => return store.fail(&NO_BRANCH, reason),
            Verdict::DeadEnd => return store.fail(&NO_DEAD_END, reason),
            Verdict::Passed => (false, &NO_BRANCH),
            Verdict::MustPass => (true, &NO_DEAD_END),
            Verdict::CannotPass => (false, &NO_DEAD_END),
        };
        let news = ones(state.settled.into()).map(|way| links[way % 4].1);
        store
            .infer_all(news.map(|link| if draw { link } else { !link }), technique, reason)
            .map(drop)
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

    /// Links two ends of chains, or the two of one.
    fn join(&self, a: usize, b: usize, store: &mut Store) -> Deduced {
        let Chains { other_end, totals, .. } = &self.chains;
        let (first, last) = (store.get(*other_end, a), store.get(*other_end, b));
        if first == b && !store.is_grading() {
            return self.close_silently(store);
        }
        if first == b {
            return self.close(a, store);
        }
        let is_waiting =
            |point: usize, end: usize| usize::from((point == end) & self.required.values()[point]);
        let chains =
            store.get(*totals, CHAINS) + 1 - usize::from(first != a) - usize::from(last != b);
        let unvisited = store.get(*totals, UNVISITED) - is_waiting(a, first) - is_waiting(b, last);
        store.set(*totals, CHAINS, chains);
        store.set(*totals, UNVISITED, unvisited);
        store.set(*other_end, first, last);
        store.set(*other_end, last, first);
        let is_near =
            (first.abs_diff(last) == 1) | (first.abs_diff(last) == self.required.shape().cols);
        if !(is_near & ((first != a) | (last != b)) & ((chains > 1) | (unvisited > 0))) {
            return Ok(());
        }
        self.keep_open(first, last, unvisited, store)
    }

    /// Refuses the link that would close a chain, if there is one.
    #[inline(never)]
    fn keep_open(&self, first: usize, last: usize, unvisited: usize, store: &mut Store) -> Deduced {
        match self.chains.around[first].iter().find(|&&(next, _)| next as usize == last) {
            Some(&(_, link)) => store.infer(!link, &EARLY_LOOP, |store| {
                let (chain, others) = self.counted_links(first, store);
                let [a, b] = [first.min(last), first.max(last)].map(|end| self.name(end));
                let text = format!("{a} and {b} are the two ends of one line, and closing it would leave out the rest of {}", store.name());
                Reason::new(chain.into_iter().chain(others.first().copied().filter(|_| unvisited == 0)), text)
            }),
            None => Ok(()),
        }
    }

    /// Trials close many loops, and need no list of their links.
    #[inline(never)]
    fn close_silently(&self, store: &mut Store) -> Deduced {
        let totals = &self.chains.totals;
        let is_whole = store.get(*totals, CHAINS) == 1 && store.get(*totals, UNVISITED) == 0;
        store.require(if is_whole { Fact::TRUE } else { Fact::FALSE })?;
        store.spend(self.links.len());
        // A link that is drawn but not yet noticed will be a dead end, a branch or a second loop.
        self.links.iter().try_for_each(|&(.., link)| match store.is_true(link) {
            true => Ok(()),
            false => store.require(!link),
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
