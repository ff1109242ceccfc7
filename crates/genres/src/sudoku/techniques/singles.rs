//! Singles, which people find by the digits on the board. Pencil marks are brought up to date only when there is none.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::subsets::ones;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Fact, Model, Reason, Store, Technique, Value, words};

use super::{House, Houses};

const NO_REPEAT: Technique = Technique::basic("no-repeat");
const FULL_HOUSE: Technique = Technique::basic("full-house");
const HIDDEN: Technique = Technique::basic("hidden-single");
const NAKED: Technique = Technique::basic("naked-single");
const MARKS: Technique = Technique::basic("pencil-marks").in_place(1);

pub fn add(houses: &Rc<Houses>, model: &mut Model) {
    let (first, second) = (Rc::clone(houses), Rc::clone(houses));
    model.technique(&HIDDEN, 0..houses.shape.area(), move |store| first.place_single(store));
    model.technique(&MARKS, 0..houses.shape.area(), move |store| second.strike_marks(store));
}

impl Houses {
    /// For each cell, the digits that are placed in its houses. A full cell gets none.
    fn seen(&self, store: &mut Store) -> Deduced<Vec<u64>> {
        let mut placed = Vec::with_capacity(self.all.len());
        for house in &self.all {
            let mut digits = 0u64;
            for digit in house.cells.iter().filter_map(|&cell| store.value(cell)).collect_vec() {
                if digits >> digit & 1 == 1 {
                    return store.fail(&NO_REPEAT, |store| {
                        let twice = house
                            .cells
                            .iter()
                            .copied()
                            .filter(|&cell| store.value(cell) == Some(digit))
                            .collect_vec();
                        let text = format!(
                            "{} has {} at both {}",
                            house.name,
                            words::a(digit),
                            words::and(self.cells(&twice[..2]))
                        );
                        Reason::new(twice[..2].iter().map(|&cell| Fact::is(cell, digit)), text)
                    });
                }
                digits |= 1 << digit;
            }
            placed.push(digits);
        }
        let seen = |(cell, houses): (usize, &Vec<usize>)| match store.value(cell) {
            Some(_) => 0,
            None => houses.iter().fold(0, |seen, &house| seen | placed[house]),
        };
        Ok(self.of_cell.iter().enumerate().map(seen).collect())
    }

    /// The placed digit that keeps the same digit out of a cell.
    fn witness(&self, cell: usize, digit: Value, store: &Store) -> Option<usize> {
        let peers = self.of(cell).flat_map(|house| &house.cells);
        peers.copied().find(|&peer| peer != cell && store.value(peer) == Some(digit))
    }

    /// Why a cell cannot hold a digit.
    fn bar(&self, cell: usize, digit: Value, store: &Store) -> Fact {
        match (store.value(cell), self.witness(cell, digit, store)) {
            (_, Some(peer)) if store.allows(cell, digit) || store.value(cell).is_none() => {
                Fact::is(peer, digit)
            }
            _ => !Fact::is(cell, digit),
        }
    }

    fn place_single(&self, store: &mut Store) -> Deduced<bool> {
        let seen = self.seen(store)?;
        let left = (0..seen.len()).map(|cell| store.bits(cell, 0) & !seen[cell]).collect_vec();
        let all = (2 << self.shape.rows) - 2;
        let mut hidden: Option<(&House, u64, usize)> = None;
        // The boxes come last, and are scanned first.
        for house in
            self.all.iter().skip(2 * self.shape.rows).chain(&self.all[..2 * self.shape.rows])
        {
            let (mut once, mut twice, mut open) = (0, 0, 0);
            for &cell in &house.cells {
                let is_open = store.value(cell).is_none();
                twice |= if is_open { once & left[cell] } else { left[cell] };
                (once, open) = (once | left[cell], open + usize::from(is_open));
            }
            if let Some(digit) = ones(all & !once).next() {
                return store
                    .fail(&HIDDEN, |store| self.places_left(house, digit as Value, None, store));
            }
            if once != twice && hidden.is_none_or(|(.., fewest)| open == 1 && fewest > 1) {
                hidden = Some((house, once & !twice, open));
            }
        }
        let is_open = |&cell: &usize| store.value(cell).is_none();
        let naked = (0..left.len()).filter(is_open).min_by_key(|&cell| left[cell].count_ones());
        match (hidden, naked.filter(|&cell| left[cell].count_ones() < 2)) {
            (_, Some(cell)) if left[cell] == 0 => {
                store.fail(&NAKED, |store| self.digits_left(cell, 0, store))
            }
            (Some((house, digits, open)), _) => {
                let digit = digits.trailing_zeros() as Value;
                let place = house.cells.iter().copied().find(|&cell| left[cell] >> digit & 1 == 1);
                let fact = place.map_or(Fact::FALSE, |place| Fact::is(place, digit));
                let technique = if open == 1 { &FULL_HOUSE } else { &HIDDEN };
                store.infer_all([fact], technique, |store| {
                    self.places_left(house, digit, place, store)
                })
            }
            (None, Some(cell)) => {
                let fact = Fact::is(cell, left[cell].trailing_zeros() as Value);
                store.infer_all([fact], &NAKED, |store| self.digits_left(cell, left[cell], store))
            }
            (None, None) => Ok(false),
        }
    }

    fn places_left(
        &self,
        house: &House,
        digit: Value,
        place: Option<usize>,
        store: &Store,
    ) -> Reason {
        let others = house.cells.iter().filter(|&&cell| Some(cell) != place);
        let is_last = others.clone().all(|&cell| store.value(cell).is_some());
        let (name, one) = (house.name, words::a(digit));
        let text = match place.map(|place| self.cell(place)) {
            None => format!("{name} has no place left for {one}"),
            Some(cell) if is_last => format!("{name} lacks only {one}, which goes in {cell}"),
            Some(cell) => format!("{name} has only one place left for {one}: {cell}"),
        };
        let bars = others.map(|&cell| self.bar(cell, digit, store)).collect_vec();
        let cells = bars.iter().filter_map(|fact| fact.slot()).chain(house.cells.iter().copied());
        Reason::new(bars.clone(), text).concluded().at(cells.map(|cell| self.cell(cell)))
    }

    fn digits_left(&self, cell: usize, left: u64, store: &Store) -> Reason {
        let gone = self.digits().filter(|digit| left >> digit & 1 == 0);
        let is_plain = gone.clone().all(|digit| self.witness(cell, digit, store).is_some());
        let (place, rest) = (self.cell(cell), if left == 0 { "" } else { "other " });
        let marks = ones(store.bits(cell, 0) & !left);
        let because = match is_plain {
            true => format!("its row, column and box hold every {rest}number"),
            false => {
                format!(
                    "its only {rest}pencil mark was for {}, which its row, column or box now has",
                    words::or(marks)
                )
            }
        };
        let text = match ones(left).next() {
            Some(digit) => format!("{place} can only be {digit}, as {because}"),
            None => format!("{place} has no number left, as {because}"),
        };
        Reason::new(gone.map(|digit| self.bar(cell, digit, store)), text).concluded()
    }

    /// Strikes one digit from the cells that see it.
    fn strike_marks(&self, store: &mut Store) -> Deduced<bool> {
        let seen = self.seen(store)?;
        let stale = (0..seen.len()).fold(0, |stale, cell| stale | seen[cell] & store.bits(cell, 0));
        let Some(digit) = ones(stale).next().map(|digit| digit as Value) else { return Ok(false) };
        let cells = (0..seen.len())
            .filter(|&cell| (seen[cell] & store.bits(cell, 0)) >> digit & 1 == 1)
            .collect_vec();
        store.infer_all(cells.iter().map(|&cell| !Fact::is(cell, digit)), &MARKS, |store| {
            let placed = cells.iter().filter_map(|&cell| self.witness(cell, digit, store)).sorted().dedup().collect_vec();
            let at = words::and(self.cells(&placed));
            let text = match placed.len() {
                1 => format!("the {digit} at {at} rules out {digit} in the rest of its row, column and box"),
                _ => format!("the {digit}s at {at} rule out {digit} in the rest of their rows, columns and boxes"),
            };
            Reason::new(placed.iter().map(|&cell| Fact::is(cell, digit)), text).concluded()
        })
    }
}
