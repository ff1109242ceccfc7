//! What a cage's combinations mean for the houses around it, and they for it.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::subsets::ones;
use pencilsat_puzzle::constraints::{DistinctSum, Gap};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Fact, Model, Origin, Reason, Store, Technique, Value, words};

use super::{constraint, fillings};
use crate::sudoku::techniques::Houses;

const CLAIMS: Technique = Technique::intermediate("cage-claims").in_place(3);
const ORDERS: Technique = Technique::intermediate("cage-orders").in_place(6);
const CONFLICTS: Technique = Technique::advanced("conflicting-combination").in_place(1);

struct Cage {
    name: Origin,
    cells: Vec<usize>,
    sum: DistinctSum,
    houses: Rc<Houses>,
    /// The other cells of its cells' houses.
    peers: Vec<usize>,
}

pub fn add(name: Origin, board: &Board, cells: &[Cell], houses: &Rc<Houses>, model: &mut Model) {
    let (sum, cells) = (
        constraint(board, cells),
        cells.iter().map(|&cell| houses.shape.index(cell)).collect_vec(),
    );
    let around = cells
        .iter()
        .flat_map(|&cell| houses.of(cell))
        .flat_map(|house| house.cells.iter().copied());
    let peers = around.sorted_unstable().dedup().filter(|peer| !cells.contains(peer)).collect();
    let cage = Rc::new(Cage { name, cells, sum, houses: Rc::clone(houses), peers });
    let (first, second, third) = (Rc::clone(&cage), Rc::clone(&cage), Rc::clone(&cage));
    model.technique(&CLAIMS, cage.cells.iter().copied(), move |store| first.claim(store));
    model.technique(&ORDERS, cage.cells.iter().copied(), move |store| second.order(store));
    model.technique(&CONFLICTS, cage.cells.iter().chain(&cage.peers).copied(), move |store| {
        third.avoid_conflicts(store)
    });
}

impl Cage {
    fn combinations(&self, store: &Store) -> Option<(Gap, Vec<u32>)> {
        let gap = self.sum.gap(store).filter(|gap| gap.open().len() > 1)?;
        gap.sets().filter(|sets| !sets.is_empty()).map(|sets| (gap, sets))
    }

    /// Such as "the open cells of the 12 cage at r1c1 are 1+3 or 2+4".
    fn in_words(&self, gap: &Gap, sets: &[u32]) -> String {
        let lead = if gap.open().len() < self.cells.len() { "the rest of " } else { "" };
        format!("{lead}{} is {}", self.name, Gap::in_words(sets))
    }

    /// A digit that the cage must have is in no cell that sees all its places.
    fn claim(&self, store: &mut Store) -> Deduced<bool> {
        let Some((gap, sets)) = self.combinations(store) else { return Ok(false) };
        for digit in ones(sets.iter().fold(u32::MAX, |all, set| all & set).into())
            .map(|digit| digit as Value)
        {
            let places =
                self.cells.iter().copied().filter(|&cell| store.allows(cell, digit)).collect_vec();
            let seeing = self
                .peers
                .iter()
                .filter(|&&peer| places.iter().all(|&place| self.houses.see(peer, place)));
            store.spend(self.peers.len());
            if store.infer_all(seeing.map(|&peer| !Fact::is(peer, digit)), &CLAIMS, |store| {
                let places = words::or(self.houses.cells(&places));
                let text = format!(
                    "{}, which puts {} at {places}",
                    self.in_words(&gap, &sets),
                    words::a(digit)
                );
                Reason::new(store.state(self.cells.iter().copied()), text)
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A candidate stays only if the other cells can complete the sum around it.
    fn order(&self, store: &mut Store) -> Deduced<bool> {
        let Some((gap, _)) = self.combinations(store) else { return Ok(false) };
        let terms = gap.open().iter().map(|&(cell, _)| (cell, 1)).collect_vec();
        let Some(supported) = fillings::supported(&terms, gap.rest() as i64, |_, _| true, store)
        else {
            return Ok(false);
        };
        let Some((&(cell, digits), kept)) = gap
            .open()
            .iter()
            .zip(supported)
            .find(|&(&(_, digits), kept)| u64::from(digits) != kept)
        else {
            return Ok(false);
        };
        store.keep_all([(cell, kept)], &ORDERS, |store| {
            let lost = words::or(ones(u64::from(digits) & !kept));
            let text = format!(
                "with {lost} at {}, the candidates of the other cells could not complete {}",
                self.houses.cell(cell),
                self.name
            );
            Reason::new(store.state(self.cells.iter().copied()), text)
        })
    }

    /// A combination is out if it would leave a cell outside the cage no digit, or a house no place for one.
    fn avoid_conflicts(&self, store: &mut Store) -> Deduced<bool> {
        let Some((gap, sets)) = self.combinations(store).filter(|(_, sets)| sets.len() > 1) else {
            return Ok(false);
        };
        let has = |cell: usize, digit: usize| store.allows(cell, digit as Value);
        let open = || gap.open().iter().map(|&(cell, _)| cell);
        let pool = u64::from(sets.iter().fold(0, |pool, set| pool | set));
        // A peer that the cage would empty if it had all of that peer's candidates.
        let is_exposed = |&peer: &usize| {
            let digits = store.bits(peer, 0);
            digits & !pool == 0
                && ones(digits).all(|digit| {
                    open().all(|cell| !has(cell, digit) || self.houses.see(cell, peer))
                })
        };
        let exposed = self.peers.iter().copied().filter(is_exposed).collect_vec();
        let houses = open()
            .flat_map(|cell| self.houses.of(cell))
            .unique_by(|house| (house.cells[0], house.cells.last()));
        let confined = houses.cartesian_product(ones(pool)).filter(|&(house, digit)| {
            house.cells.iter().all(|&cell| !has(cell, digit) || self.cells.contains(&cell))
        });
        let confined = confined.collect_vec();
        let emptied = |set: u32| {
            exposed.iter().copied().find(|&peer| store.bits(peer, 0) & !u64::from(set) == 0)
        };
        let starved = |set: u32| confined.iter().copied().find(|&(_, digit)| set >> digit & 1 == 0);
        let (mut kept, mut peers, mut needs) = (Vec::new(), Vec::new(), Vec::new());
        for &set in &sets {
            match (starved(set), emptied(set)) {
                (Some(need), _) => needs.push(need),
                (_, Some(peer)) => peers.push(peer),
                _ => kept.push(set),
            }
        }
        store.spend(20 * self.peers.len());
        let usable = u64::from(kept.iter().fold(0, |usable, set| usable | set));
        store.keep_all(open().map(|cell| (cell, usable)), &CONFLICTS, |store| {
            let needed = needs
                .iter()
                .map(|(house, digit)| format!("it must hold the {digit} of {}", house.name));
            let spared = peers.iter().map(|&peer| {
                format!(
                    "it must leave {} its {}",
                    self.houses.cell(peer),
                    words::or(store.values(peer))
                )
            });
            let conditions = words::clauses(needed.chain(spared).unique().collect());
            let text = format!(
                "{}, but {conditions}. That leaves {}",
                self.in_words(&gap, &sets),
                Gap::in_words(&kept)
            );
            let lacking =
                needs.iter().flat_map(|&(house, digit)| house.lacking(digit as Value, store));
            Reason::new(
                store.state(self.cells.iter().chain(&peers).copied()).into_iter().chain(lacking),
                text,
            )
        })
    }
}
