//! For a search that learns: areas whose border leaves the loop no way to be one.
//!
//! The loop crosses the border of any area an even number of times. It crosses it at all if it has to be both inside and
//! outside. Without these two rules, a search has to try every way to fill such an area.

use itertools::Itertools;

use super::SingleLoop;
use super::point::Summary;
use crate::constraints::subsets::ones;
use crate::{Fact, Store};

/// The points that some kinds of link join into areas, one area after another.
struct Areas {
    points: Vec<u32>,
    /// For each point, where its area starts in that list.
    start_of: Vec<u32>,
}

const NONE: u32 = u32::MAX;

impl Areas {
    fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.points.chunk_by(|&a, &b| self.start_of[a as usize] == self.start_of[b as usize])
    }
}

impl SingleLoop {
    pub(super) fn find_bad_cut(&self, store: &mut Store) -> Option<Vec<Fact>> {
        store.spend(16 * self.chains.around.len());
        let points = (0..self.chains.around.len())
            .map(|point| *self.point(point, store).summary())
            .collect_vec();
        self.find_odd_area(&points, store).or_else(|| self.find_area_apart(&points, store))
    }

    fn find_odd_area(&self, points: &[Summary], store: &Store) -> Option<Vec<Fact>> {
        let areas = self.areas(|point| points[point].open);
        let ends =
            |area: &[u32]| area.iter().filter(|&&point| points[point as usize].is_end()).count();
        let odd = areas.iter().filter(|area| ends(area) % 2 == 1);
        odd.map(|area| self.border(area, &areas, store)).min_by_key(Vec::len)
    }

    fn find_area_apart(&self, points: &[Summary], store: &Store) -> Option<Vec<Fact>> {
        let areas = self.areas(|point| points[point].open | points[point].drawn);
        let witness = |area: &[u32]| {
            let members = || area.iter().map(|&point| point as usize);
            let drawn = |point: usize| {
                ones(points[point].drawn.into()).next().map(|way| self.chains.around[point][way].1)
            };
            let is_required = members().any(|point| self.required.values()[point]);
            if is_required { Some(Fact::TRUE) } else { members().find_map(drawn) }
        };
        let mut visited: Vec<_> =
            areas.iter().filter_map(|area| Some((area, witness(area)?))).collect();
        visited.sort_by_key(|(area, _)| area.len());
        let [(smallest, inside), .., (_, outside)] = visited[..] else { return None };
        Some([self.border(smallest, &areas, store), vec![inside, outside]].concat())
    }

    /// A point that has none of these `ways` is in no area.
    fn areas(&self, ways: impl Fn(usize) -> u8) -> Areas {
        let around = &self.chains.around;
        let (mut points, mut start_of) = (vec![0; around.len() + 1], vec![NONE; around.len()]);
        let (ways, mut done, mut len) = (|point: usize| u64::from(ways(point)), 0, 0);
        for first in 0..around.len() {
            if (start_of[first] != NONE) | (ways(first) == 0) {
                continue;
            }
            let start = len as u32;
            (start_of[first], points[len], len) = (start, first as u32, len + 1);
            while done < len {
                let point = points[done] as usize;
                done += 1;
                for (next, _) in ones(ways(point)).map(|way| around[point][way]) {
                    // Whether it is new cannot be predicted, so it is written in any case.
                    points[len] = next;
                    len +=
                        usize::from(std::mem::replace(&mut start_of[next as usize], start) == NONE);
                }
            }
        }
        points.truncate(len);
        Areas { points, start_of }
    }

    /// What is known of the links that leave an area.
    fn border(&self, area: &[u32], areas: &Areas, store: &Store) -> Vec<Fact> {
        let own = areas.start_of[area[0] as usize];
        let links = area.iter().flat_map(|&point| self.chains.around[point as usize]);
        let leaving = links.filter(|&(next, _)| {
            areas.start_of.get(next as usize).is_some_and(|&start| start != own)
        });
        store.decided(leaving.map(|(_, link)| link))
    }
}
