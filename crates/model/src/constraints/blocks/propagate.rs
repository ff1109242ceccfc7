//! What all matches of a line agree on holds. A person finds most of that from the first and the last place of each block.

use itertools::Itertools;

use super::Blocks;
use crate::constraints::Propagate;
use crate::deduction::Deduced;
use crate::kernel::{Inference, Reason, Store, Technique, Watches};
use crate::{Fact, Relaxation, words};

const OVERLAP: Technique = Technique::basic("overlap");
const OUT_OF_REACH: Technique = Technique::basic("out-of-reach");
const ALL_WAYS: Technique = Technique::intermediate("whole-line");

impl Propagate for Blocks {
    fn weigh(&mut self, odds: &mut [f64], store: &mut Store) -> bool {
        self.count_matches(odds, store);
        !self.slots.is_empty()
    }

    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        watches.part(self.facts.iter().filter_map(|fact| fact.slot()));
        if !store.is_grading() && self.line.words > 0 {
            self.slots = store.plain_slots(self.facts.iter().copied()).unwrap_or_default();
            watches.last_is_thorough();
        }
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        if !self.slots.is_empty() {
            return self.narrow_silently(store);
        }
        store.spend(self.facts.len() * (3 + self.facts.len() / 64));
        if !self.line.solve(|place| store.truth(self.facts[place])) {
            return store.fail(&OVERLAP, |store| {
                self.reason(format!("{} cannot be completed", self.title(store)), store)
            });
        }
        if store.is_grading() && self.use_ranges(store)? {
            return Ok(());
        }
        let settled = (0..).zip(&self.facts).filter_map(|(place, &fact)| {
            Some(if self.line.settled(place)? { fact } else { !fact })
        });
        let reason = |store: &Store| {
            let starts = self
                .starts()
                .map(|(length, starts)| format!("the {length} at {}", self.places(&starts, store)));
            self.reason(
                format!(
                    "in {}, the blocks can only start so: {}",
                    store.name(),
                    starts.format("; ")
                ),
                store,
            )
        };
        store.infer_all(settled, &ALL_WAYS, reason).map(drop)
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        if !self.slots.is_empty() {
            self.give_premises(inference);
        }
        !self.slots.is_empty()
    }

    fn relax(&self, rows: &mut Relaxation) {
        let total = self.line.lengths.iter().copied().fold(0, usize::saturating_add);
        rows.count(self.facts.iter().copied(), total..=total);
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.facts.iter().filter_map(|fact| fact.slot()).collect()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        let bits = |facts: &[Fact]| {
            facts.iter().fold(0, |bits, &fact| bits << 1 | u64::from(store.is_true(fact)))
        };
        key.extend(self.facts.chunks(64).map(bits));
        true
    }
}

impl Blocks {
    /// Each block's length, and the places where it can start.
    fn starts(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        self.line.blocks().map(|(length, state)| {
            (
                length,
                (state - 1..self.facts.len())
                    .filter(|&place| self.line.is_alive(place, state))
                    .collect(),
            )
        })
    }

    fn use_ranges(&self, store: &mut Store) -> Deduced<bool> {
        let ranges = self
            .starts()
            .map(|(length, starts)| (length, starts[0], starts[starts.len() - 1] + length))
            .collect_vec();
        store.spend(ranges.len() * self.facts.len());
        for (index, &(length, first, end)) in ranges.iter().enumerate() {
            let covered = self.facts.iter().take(first + length).skip(end - length).copied();
            if store.infer_all(covered, &OVERLAP, |store| {
                let has_twin =
                    self.line.lengths.iter().filter(|&&other| other == length).count() > 1;
                let block = if has_twin {
                    format!("block {}, the {length},", index + 1)
                } else {
                    format!("the {length}")
                };
                let (from, to) = (self.place(first, store), self.place(end - 1, store));
                let fit = match end - first {
                    1 => format!("fits only at {from}"),
                    room if room == length => format!("fits only from {from} to {to}"),
                    _ => format!(
                        "lies within {from} to {to}, and covers the middle of that wherever it is"
                    ),
                };
                self.reason(format!("in {}, {block} {fit}", self.title(store)), store)
            })? {
                return Ok(true);
            }
        }
        let beyond = (0..).zip(&self.facts).filter(|(place, _)| {
            ranges.iter().all(|&(_, first, end)| !(first..end).contains(place))
        });
        store.infer_all(beyond.map(|(_, &fact)| !fact), &OUT_OF_REACH, |store| {
            let extents = ranges
                .iter()
                .map(|&(_, first, end)| (first, end))
                .coalesce(|a, b| if b.0 <= a.1 { Ok((a.0, b.1)) } else { Err((a, b)) });
            let extents = extents.map(|(first, end)| {
                [first, end - 1]
                    .into_iter()
                    .dedup()
                    .map(|place| self.place(place, store))
                    .join(" to ")
            });
            let text = match ranges.iter().all(|&(length, first, end)| end - first == length) {
                _ if ranges.is_empty() => format!("{} has no block", store.name()),
                true => format!("{} has all its blocks", self.title(store)),
                false => format!(
                    "the blocks of {} can reach only {}",
                    self.title(store),
                    words::and(extents)
                ),
            };
            self.reason(text, store)
        })
    }

    /// Such as "row 3 (2 1 4)".
    fn title(&self, store: &Store) -> String {
        format!(
            "{} ({})",
            store.name(),
            self.line.lengths.iter().chain(self.line.lengths.is_empty().then_some(&0)).format(" ")
        )
    }

    fn place(&self, place: usize, store: &Store) -> String {
        self.facts[place]
            .slot()
            .map_or(format!("place {}", place + 1), |slot| words::subject(&store.slots[slot]))
    }

    fn places(&self, places: &[usize], store: &Store) -> String {
        let runs = places.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match *run {
            [first, _, .., last] => {
                vec![format!("{} to {}", self.place(first, store), self.place(last, store))]
            }
            _ => run.iter().map(|&place| self.place(place, store)).collect(),
        });
        words::or(runs)
    }

    fn reason(&self, text: String, store: &Store) -> Reason {
        let cells = self
            .facts
            .iter()
            .copied()
            .filter_map(Fact::slot)
            .flat_map(|slot| store.slots[slot].place.cells());
        Reason::new(store.decided(self.facts.iter().copied()), text).at(cells)
    }
}
