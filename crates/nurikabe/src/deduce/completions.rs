//! Every way to complete an island that has few: what all of them use is land, and what all of them
//! border is sea.
//!
//! A completion is a set of the neighbourhood's cells, as the bits of one word.

use itertools::Itertools;
use pencilsat_puzzle::constraints::subsets::ones;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::words;

use super::neighbourhood::{Neighbourhood, OUTSIDE};
use super::state::State;
use super::{COMPLETIONS, NurikabeDeducer};

/// The listing is abandoned after this many partial shapes.
const MAX_SHAPES: usize = 400;

/// It is not begun if the cells to choose from, times the fewer of those to take and those to
/// leave, are more than this.
const MAX_SPREAD: usize = 140;

const MAX_DUTIES: usize = 16;
/// A sentence lists the completions if they add at most this many cells in all.
const MAX_LISTED: usize = 30;

struct Listing<'a> {
    links: [u64; 64],
    land: u64,
    duties: &'a [u64],
    found: &'a mut Vec<u64>,
    allowance: usize,
}

impl Listing<'_> {
    /// Adds `missing` cells, one or more, to `shape` in every way, each once: a cell of the `fringe` that has
    /// been tried is `seen`, and stays out of the later shapes. Returns false to give up.
    fn grow(&mut self, shape: u64, mut fringe: u64, seen: u64, missing: usize) -> bool {
        while fringe != 0 {
            // Land beside the shape is part of it, like it or not.
            let forced = fringe & self.land;
            let cell = if forced != 0 { forced } else { fringe }.trailing_zeros() as usize;
            fringe &= !(1 << cell);
            let new = self.links[cell] & !seen;
            let (shape, fringe) = (shape | 1 << cell, fringe | new);
            self.allowance -= 1;
            if self.allowance == 0
                || (missing > 1 && !self.grow(shape, fringe, seen | new, missing - 1))
            {
                return false;
            }
            if missing == 1
                && fringe & self.land == 0
                && self.duties.iter().all(|duty| duty & shape != 0)
            {
                self.found.push(shape);
            }
            if forced != 0 {
                break;
            }
        }
        true
    }
}

fn mask(cells: [u32; 4]) -> u64 {
    cells.into_iter().filter(|&cell| cell != OUTSIDE).fold(0, |mask, cell| mask | 1 << cell)
}

fn flags(flags: &[bool]) -> u64 {
    flags.iter().rev().fold(0, |mask, &flag| mask << 1 | u64::from(flag))
}

impl<const TRACE: bool> NurikabeDeducer<'_, TRACE> {
    /// Leaves the island's completions in the scratch list, unless they are too many.
    pub(super) fn list_completions(
        &mut self,
        island: usize,
        area: &Neighbourhood,
        spare: usize,
    ) -> bool {
        let len = area.cells.len();
        let hopeless = spare.min(len.saturating_sub(spare)) * len > MAX_SPREAD;
        if len > 64 || hopeless || !self.puzzle.islands[island].sized {
            return false;
        }
        let mut duties = [0; MAX_DUTIES];
        let count =
            duties.iter_mut().zip(&area.duties).map(|(slot, &duty)| *slot = mask(duty)).count();
        self.scratch.completions.clear();
        let mut listing = Listing {
            links: [0; 64],
            land: flags(&area.is_land),
            duties: &duties[..count],
            found: &mut self.scratch.completions,
            allowance: MAX_SHAPES,
        };
        listing.links.iter_mut().zip(&area.links).for_each(|(slot, &links)| *slot = mask(links));
        let fringe = flags(&area.touches_core);
        let complete = listing.grow(0, fringe, fringe, spare);
        self.stats.work += 2 * (MAX_SHAPES - listing.allowance) as u64;
        complete
    }

    pub(super) fn apply_completions(&mut self, island: usize, area: &Neighbourhood) -> Deduced {
        let (core, _) = self.core(island);
        let shapes = &self.scratch.completions;
        let Some(&sample) = shapes.first() else {
            return self.refute(COMPLETIONS, |pencil| pencil.about(core, "cannot be completed"));
        };
        let (always, ever) =
            shapes.iter().fold((!0, 0), |(always, ever), shape| (always & shape, ever | shape));
        let members = |set: u64| {
            area.cells
                .iter()
                .enumerate()
                .filter(move |(bit, _)| set >> bit & 1 == 1)
                .map(|(_, &cell)| cell)
        };
        let bit = |pencil: &Self, cell: usize| match pencil.scratch.stamps[cell] == area.stamp {
            true => 1 << pencil.scratch.numbers[cell],
            false => 0,
        };
        let always_bordered = |&cell: &usize| {
            let beside = || {
                self.state.neighbours(cell).into_iter().fold(0, |mask, next| mask | bit(self, next))
            };
            self.state.state[cell] == State::Open && bit(self, cell) & ever == 0 && {
                let beside = beside();
                shapes.iter().all(|shape| shape & beside != 0)
            }
        };
        let bordered: Vec<usize> = members(sample)
            .flat_map(|cell| self.state.neighbours(cell))
            .filter(always_bordered)
            .collect();

        let why = |ending: &'static str| {
            move |pencil: &Self| {
                (
                    pencil.completions_in_words(island, area) + ending,
                    vec![pencil.puzzle.islands[island].clue],
                )
            }
        };
        let unused = why(". No other island can reach the cells that this leaves out");
        self.keep_claims(
            island,
            |pencil, cell| bit(pencil, cell) & !ever == 0,
            COMPLETIONS,
            unused,
        )?;
        members(always)
            .try_for_each(|cell| self.conclude(cell, State::Land, COMPLETIONS, why("")))?;
        bordered.into_iter().try_for_each(|cell| {
            self.conclude(cell, State::Sea, COMPLETIONS, why(", and is then walled in"))
        })
    }

    fn completions_in_words(&self, island: usize, area: &Neighbourhood) -> String {
        let places = |set: u64| {
            self.places(ones(set).filter(|&bit| !area.is_land[bit]).map(|bit| area.cells[bit]))
        };
        let duties = area
            .duties
            .iter()
            .take(MAX_DUTIES)
            .map(|&duty| words::or(self.places(ones(mask(duty)).map(|bit| area.cells[bit]))));
        let duties = match duties.unique().collect_vec() {
            duties if duties.is_empty() => String::new(),
            duties => format!(
                " must get to {}, as no other island can, and a 2x2 block or some land there needs one. It",
                duties.join(", and to ")
            ),
        };
        let shapes = self.scratch.completions.iter().map(|&shape| places(shape)).collect_vec();
        let ways =
            match shapes.len() == 1 || shapes.iter().map(Vec::len).sum::<usize>() <= MAX_LISTED {
                true => format!("only by adding {}", shapes.iter().map(words::and).join("; or ")),
                false => format!("in {} ways, which all agree about a few cells", shapes.len()),
            };
        format!("{}{duties} can be completed {ways}", self.name(island))
    }
}
