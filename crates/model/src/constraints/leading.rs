//! Along each of some rays, count the facts that hold before the first that fails. The total lies in a range.
//!
//! With reach(r, k) for "the first k facts of the ray r hold", each count is a number in unary, and a totalizer adds them:
//!
//! ```text
//! reach(r, k) ↔ reach(r, k − 1) ∧ fact(r, k)
//! ```
//!
//! The propagator gives each ray the bounds that the others leave it.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Emitted, Lit};
use smallvec::SmallVec;

use super::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::kernel::{Inference, Reason, Store, Technique, Watches};
use crate::{Fact, Lowering};

const GOES_ON: Technique = Technique::basic("ray-goes-on").in_place(1);
const ENDS: Technique = Technique::basic("ray-ends").in_place(1);

#[derive(Clone)]
pub struct Leading {
    rays: Vec<Vec<Fact>>,
    range: RangeInclusive<usize>,
}

/// For each ray, its least and its greatest count.
type Bounds = SmallVec<[(usize, usize); 8]>;

impl Leading {
    /// Each fact is about a slot of its own.
    pub fn new(mut rays: Vec<Vec<Fact>>, range: RangeInclusive<usize>) -> Leading {
        rays.iter_mut().for_each(|ray| ray.truncate(range.end() + 1));
        Leading { rays, range }
    }

    fn bounds(&self, store: &Store) -> Bounds {
        let of_ray = |ray: &Vec<Fact>| {
            let sure = ray.iter().take_while(|&&fact| store.is_true(fact)).count();
            (sure, sure + ray[sure..].iter().take_while(|&&fact| !store.is_false(fact)).count())
        };
        self.rays.iter().map(of_ray).collect()
    }

    /// What ends the rays other than `own`.
    fn ends(&self, bounds: &Bounds, own: Option<usize>) -> impl Iterator<Item = Fact> {
        let others = (0..self.rays.len()).filter(move |&ray| Some(ray) != own);
        others.filter_map(|ray| Some(!*self.rays[ray].get(bounds[ray].1)?))
    }

    /// What is counted for sure, and what `own` would add beyond its first open fact until the total is too high.
    fn counted(&self, bounds: &Bounds, own: Option<usize>) -> impl Iterator<Item = Fact> {
        let spare = self.range.end().saturating_sub(bounds.iter().map(|bound| bound.0).sum());
        let beyond = own.map(|own| &self.rays[own][bounds[own].0 + 1..][..spare]);
        let sure = self.rays.iter().zip(bounds).flat_map(|(ray, bound)| &ray[..bound.0]);
        sure.chain(beyond.into_iter().flatten()).copied()
    }
}

impl Lower for Leading {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let mut counts = Vec::new();
        for ray in &self.rays {
            let (n, mut reach) = (to.cnf.serial(), Vec::new());
            let lits = ray
                .iter()
                .map(|&fact| to.lit(fact))
                .take_while(|&lit| lit != Lit::FALSE)
                .collect_vec();
            let sure = lits.iter().take_while(|&&lit| lit == Lit::TRUE).count();
            for (k, &lit) in (1..).zip(&lits).skip(sure) {
                reach.push(match reach.last() {
                    None => lit,
                    Some(&before) if lit == Lit::TRUE => before,
                    Some(&before) => {
                        let own = Unary::step(
                            to.cnf,
                            n,
                            k,
                            format_args!("how far it goes from {}", lits[sure].named()),
                        )?;
                        [before, lit].into_iter().try_for_each(|part| to.clause([!own, part]))?;
                        to.clause([!before, !lit, own]).map(|()| own)?
                    }
                });
            }
            counts.push(Unary::from_steps(n, sure, reach));
        }
        unary::bound(to.cnf, &counts, self.range.clone())
    }
}

impl Propagate for Leading {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        watches.part_for(&ENDS, self.scope(0));
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let bounds = self.bounds(store);
        let (least, most) = bounds.iter().fold((0, 0), |all, own| (all.0 + own.0, all.1 + own.1));
        store.spend(10 + 2 * most);
        let too_few =
            |own| Reason::new(self.ends(&bounds, own), "the other ways give too few".into());
        let too_many =
            |own| Reason::new(self.counted(&bounds, own), "one more would make too many".into());
        let (Some(spare), Some(slack)) =
            (self.range.end().checked_sub(least), most.checked_sub(*self.range.start()))
        else {
            return match most < *self.range.start() {
                true => store.fail(&GOES_ON, |_| too_few(None)),
                false => store.fail(&ENDS, |_| too_many(None)),
            };
        };
        for (own, (ray, &(sure, possible))) in self.rays.iter().zip(&bounds).enumerate() {
            let is_joined = |beyond: &[Fact]| beyond.iter().all(|&fact| store.is_true(fact));
            if sure + spare < possible && is_joined(&ray[sure + 1..][..spare]) {
                store.infer(!ray[sure], &ENDS, |_| too_many(Some(own)))?;
            }
            if sure + slack < possible {
                store.infer_all(ray[sure..possible - slack].iter().copied(), &GOES_ON, |_| {
                    too_few(Some(own))
                })?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        let bounds = self.bounds(inference.store);
        let concluded = self.rays.iter().enumerate().find_map(|(own, ray)| {
            Some((own, *ray.iter().find(|fact| fact.slot() == inference.slot())?))
        });
        let is_short = concluded.map_or_else(
            || bounds.iter().map(|bound| bound.1).sum::<usize>() < *self.range.start(),
            |(_, fact)| inference.concludes(fact),
        );
        match (is_short, concluded.map(|(own, _)| own)) {
            (true, own) => inference.rests_on(self.ends(&bounds, own)),
            (false, own) => inference.rests_on(self.counted(&bounds, own)),
        }
        true
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.rays.iter().flatten().filter_map(|fact| fact.slot()).collect()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        let bounds = self.bounds(store);
        key.extend(bounds.iter().flat_map(|&(sure, possible)| [sure as u64, possible as u64]));
        bounds.iter().any(|(sure, possible)| sure < possible)
    }
}
