//! Exact counts that share facts. Each way to meet one of them must leave the others a way too.

use itertools::Itertools;

use crate::constraints::subsets::ones;
use crate::deduction::Deduced;
use crate::{Fact, Origin, Reason, Store, Technique, words};

/// Exactly `count` of at most eight facts hold.
#[derive(Clone)]
pub struct Count {
    pub name: Origin,
    pub facts: Vec<Fact>,
    pub count: usize,
}

/// What is left of another count, as the first sees it.
struct Other<'a> {
    count: &'a Count,
    missing: usize,
    /// A bit for each of the first one's open facts that it has too.
    shared: u64,
    rest: Vec<Fact>,
}

impl Count {
    pub fn open(&self, store: &Store) -> Vec<Fact> {
        self.facts.iter().copied().filter(|&fact| store.truth(fact).is_none()).collect()
    }

    pub fn missing(&self, store: &Store) -> usize {
        self.count.saturating_sub(self.facts.iter().filter(|&&fact| store.is_true(fact)).count())
    }

    /// Such as "the 3 at r1c2 needs 2 more mines among r1c1, r2c1 and r2c2".
    pub fn need(&self, counted: &str, store: &Store) -> String {
        let (missing, open) = (self.missing(store), self.open(store));
        let counted = if missing < self.count { format!("more {counted}") } else { counted.into() };
        let places =
            open.iter().filter_map(|fact| Some(words::subject(&store.slots[fact.slot()?])));
        format!(
            "{} needs {} among {}",
            self.name,
            words::count(missing, &counted),
            words::and(places)
        )
    }

    /// Concludes what holds however this count and the `others` are met.
    pub fn meet(
        &self,
        others: &[&Count],
        counted: &str,
        technique: &Technique,
        store: &mut Store,
    ) -> Deduced<bool> {
        let (open, missing) = (self.open(store), self.missing(store));
        let other = |&count: &&'_ Count| {
            let own = count.open(store);
            let shared =
                open.iter().positions(|fact| own.contains(fact)).map(|place| 1 << place).sum();
            (
                count.missing(store),
                shared,
                own.into_iter().filter(|fact| !open.contains(fact)).collect(),
            )
        };
        let others = others.iter().map(|count| {
            let (missing, shared, rest) = other(count);
            Other { count, missing, shared, rest }
        });
        let others = others.filter(|other| other.shared != 0).collect_vec();
        if others.is_empty() {
            return Ok(false);
        }
        store.spend(others.len() << open.len());
        let left = |other: &Other, way: u64| {
            other
                .missing
                .checked_sub((way & other.shared).count_ones() as usize)
                .filter(|&left| left <= other.rest.len())
        };
        let ways = (0..1u64 << open.len()).filter(|&way| {
            way.count_ones() as usize == missing
                && others.iter().all(|other| left(other, way).is_some())
        });
        let ways = ways.collect_vec();
        let (always, ever) =
            ways.iter().fold((!0, 0), |(always, ever), way| (always & way, ever | way));
        let all = (1 << open.len()) - 1;
        let mut facts = ones(all & always)
            .map(|place| open[place])
            .chain(ones(all & !ever).map(|place| !open[place]))
            .collect_vec();
        for other in &others {
            match ways.iter().map(|&way| left(other, way)).all_equal_value() {
                Ok(Some(0)) => facts.extend(other.rest.iter().map(|&fact| !fact)),
                Ok(Some(left)) if left == other.rest.len() => facts.extend(&other.rest),
                _ => {}
            }
        }
        store.infer_all(
            if ways.is_empty() { vec![Fact::FALSE] } else { facts },
            technique,
            |store| {
                let counts = || [self].into_iter().chain(others.iter().map(|other| other.count));
                let needs =
                    words::clauses(counts().map(|count| count.need(counted, store)).collect());
                let ending = match &others[..] {
                    _ if ways.is_empty() => "That cannot all be met".into(),
                    [only] => format!(
                        "The cells that they share must hold {}",
                        words::or(
                            ways.iter()
                                .map(|way| (way & only.shared).count_ones())
                                .sorted()
                                .dedup()
                        )
                    ),
                    _ => {
                        let cells = |&way: &u64| {
                            words::and(ones(way).filter_map(|place| {
                                Some(words::subject(&store.slots[open[place].slot()?]))
                            }))
                        };
                        format!(
                            "That leaves the first only {}",
                            ways.iter().map(cells).join("; or ")
                        )
                    }
                };
                let facts = || counts().flat_map(|count| count.facts.iter().copied());
                Reason::new(store.decided(facts()), format!("{needs}. {ending}"))
                    .at(counts().filter_map(|count| count.name.clue))
            },
        )
    }
}
