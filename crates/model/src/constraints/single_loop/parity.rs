//! The loop leaves any area as often as it enters it.
//!
//! So if one open link is all that joins an area to the other open links, the loose ends in the area decide it. Such
//! a link is a bridge, and a depth-first search finds them all.

use super::SingleLoop;
use crate::deduction::Deduced;
use crate::{Fact, Reason, Store, Technique, words};

pub const PARITY: Technique = Technique::advanced("parity").in_place(4);

#[derive(Clone, Copy, Default)]
struct Visit {
    /// Its place in the order of the search, from 1; 0 until it is found.
    found: usize,
    /// The earliest place that an open link from its subtree leads to.
    low: usize,
    /// The loose ends in its subtree.
    ends: usize,
}

impl SingleLoop {
    pub(super) fn use_parity(&self, store: &mut Store) -> Deduced {
        let around = &self.chains.around;
        let (mut visits, mut order) = (vec![Visit::default(); around.len()], Vec::new());
        store.spend(20 * around.len());
        for root in 0..around.len() {
            let (start, mut bridges) = (order.len(), Vec::new());
            // Each point on the path, the link that led to it, and how many of its own have been followed.
            let mut path =
                Vec::from_iter((visits[root].found == 0).then_some((root, Fact::FALSE, 0)));
            while let Some(&mut (point, entry, ref mut way)) = path.last_mut() {
                if *way == 0 {
                    order.push(point);
                    let ends =
                        around[point].iter().filter(|&&(_, link)| store.is_true(link)).count() % 2;
                    visits[point] = Visit { found: order.len(), low: order.len(), ends };
                }
                *way += 1;
                match around[point].get(*way - 1).map(|&(next, link)| (next as usize, link)) {
                    Some((_, link)) if link == entry || store.truth(link).is_some() => {}
                    Some((next, link)) if visits[next].found == 0 => path.push((next, link, 0)),
                    Some((next, _)) => {
                        visits[point].low = visits[point].low.min(visits[next].found)
                    }
                    None => {
                        path.pop();
                        let (Some(&(parent, ..)), own) = (path.last(), visits[point]) else {
                            break;
                        };
                        visits[parent].low = visits[parent].low.min(own.low);
                        visits[parent].ends += own.ends;
                        bridges.extend((own.low == own.found).then_some((
                            entry,
                            own.found - 1..order.len(),
                            own.ends,
                        )));
                    }
                }
            }
            if order.len() > start && visits[root].ends % 2 == 1 {
                return store
                    .fail(&PARITY, |store| self.count_ends(&order[start..], "no way out", store));
            }
            let smaller_side = |inside: usize| inside.min(order.len() - start - inside);
            let Some((link, inside, ends)) =
                bridges.into_iter().min_by_key(|(_, inside, _)| smaller_side(inside.len()))
            else {
                continue;
            };
            store.infer(if ends % 2 == 1 { link } else { !link }, &PARITY, |store| {
                let area = match smaller_side(inside.len()) == inside.len() {
                    true => order[inside].to_vec(),
                    false => [&order[start..inside.start], &order[inside.end..]].concat(),
                };
                self.count_ends(&area, "only one way out", store)
            })?;
        }
        Ok(())
    }

    fn count_ends(&self, area: &[usize], exits: &str, store: &Store) -> Reason {
        let links = |point: usize| self.chains.around[point].map(|(_, link)| link);
        let is_end = |&&point: &&usize| {
            links(point).iter().filter(|&&link| store.is_true(link)).count() % 2 == 1
        };
        let mut ends: Vec<_> = area.iter().filter(is_end).copied().collect();
        ends.sort_unstable();
        let loose = match ends.len() {
            0 => "no loose end".into(),
            count => format!(
                "{}, at {}",
                words::count(count, "loose ends"),
                words::and(ends.into_iter().map(|end| self.name(end)))
            ),
        };
        let text = format!(
            "the open area of {} around {} has {exits}, and {loose}; ends must pair up",
            words::count(area.len(), if self.is_on_corners { "corners" } else { "cells" }),
            self.name(area[0])
        );
        Reason::new(store.decided(area.iter().flat_map(|&point| links(point))), text)
            .at(area.iter().map(|&point| self.cell(point)))
    }
}
