//! Patterns of pencil marks across several houses.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::subsets::{ones, tight};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Fact, Model, Reason, Store, Technique, Value, words};

use super::{House, Houses};

const LOCKED: Technique = Technique::intermediate("locked-candidates").in_place(2);
/// For 2, 3 and 4 lines.
static FISH: [Technique; 3] = [
    Technique::advanced("x-wing").in_place(4),
    Technique::advanced("swordfish").in_place(6),
    Technique::advanced("jellyfish").in_place(7),
];
const XY_WING: Technique = Technique::advanced("xy-wing").in_place(5);

pub fn add(houses: &Rc<Houses>, model: &mut Model) {
    for (index, house) in houses.all.iter().enumerate() {
        let own = Rc::clone(houses);
        model.technique(&LOCKED, house.cells.iter().copied(), move |store| {
            own.lock(&own.all[index], store)
        });
    }
    for (lines, technique) in (2..).zip(&FISH) {
        let own = Rc::clone(houses);
        model.technique(technique, 0..houses.shape.area(), move |store| {
            own.fish(lines, technique, store)
        });
    }
    let own = Rc::clone(houses);
    model.technique(&XY_WING, 0..houses.shape.area(), move |store| own.xy_wing(store));
}

impl Houses {
    /// A digit whose places in one house all lie in another is nowhere else in that one.
    fn lock(&self, house: &House, store: &mut Store) -> Deduced<bool> {
        for digit in self.digits() {
            let places = house.places(digit, store);
            let [first, _, ..] = places[..] else { continue };
            for other in
                self.of(first).filter(|other| places.iter().all(|cell| other.cells.contains(cell)))
            {
                let rest = other.cells.iter().filter(|cell| !places.contains(cell));
                if store.infer_all(rest.map(|&cell| !Fact::is(cell, digit)), &LOCKED, |store| {
                    let cells = self.cells(&places);
                    let text = format!(
                        "the {digit} of {} is at {}, and that is the {digit} of {} too",
                        house.name,
                        words::or(&cells),
                        other.name
                    );
                    Reason::new(house.lacking(digit, store), text).at(cells)
                })? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// If some rows have a digit in just as many columns, those columns have it nowhere else. And the other way round.
    fn fish(&self, size: usize, technique: &Technique, store: &mut Store) -> Deduced<bool> {
        let side = self.shape.rows;
        let (rows, columns) = (&self.all[..side], &self.all[side..2 * side]);
        store.spend(6 * side.pow(3));
        let ways = [(rows, columns, "rows", "columns"), (columns, rows, "columns", "rows")];
        for (digit, (lines, crossing, kind, other_kind)) in self.digits().cartesian_product(ways) {
            let places = |line: &House| {
                line.cells
                    .iter()
                    .rev()
                    .fold(0, |places, &cell| places << 1 | u64::from(store.allows(cell, digit)))
            };
            for (base, cover) in tight(&lines.iter().map(places).collect_vec(), size) {
                let rest = ones(cover).flat_map(|line| {
                    (0..side)
                        .filter(|at| base >> at & 1 == 0)
                        .map(move |at| crossing[line].cells[at])
                });
                if store.infer_all(rest.map(|cell| !Fact::is(cell, digit)), technique, |store| {
                    let numbers = |lines: u64| words::and(ones(lines).map(|line| line + 1));
                    let text = format!(
                        "{kind} {} can have their {digit}s only in {other_kind} {}, and those {other_kind} have no {digit} to spare for other {kind}",
                        numbers(base),
                        numbers(cover)
                    );
                    let cells = ones(base).flat_map(|line| self.cells(&lines[line].places(digit, store)));
                    Reason::new(ones(base).flat_map(|line| lines[line].lacking(digit, store)), text).at(cells)
                })? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A cell that is x or y sees one that is x or z, and one that is y or z. One of those two is z.
    fn xy_wing(&self, store: &mut Store) -> Deduced<bool> {
        let pairs = (0..self.shape.area())
            .map(|cell| (cell, store.bits(cell, 0)))
            .filter(|(_, bits)| bits.count_ones() == 2)
            .collect_vec();
        store.spend(4 * pairs.len().pow(2));
        let digit = |bits: u64| bits.trailing_zeros() as Value;
        for &(pivot, xy) in &pairs {
            let wings = pairs
                .iter()
                .filter(|&&(cell, bits)| self.see(pivot, cell) && (bits & xy).count_ones() == 1)
                .collect_vec();
            for (&(a, xz), &(b, yz)) in
                wings.into_iter().tuple_combinations().filter(|(a, b)| a.1 ^ b.1 == xy)
            {
                let (x, y, z) = (digit(xz & xy), digit(yz & xy), digit(xz & yz));
                let both =
                    (0..self.shape.area()).filter(|&cell| self.see(cell, a) && self.see(cell, b));
                if store.infer_all(both.map(|cell| !Fact::is(cell, z)), &XY_WING, |store| {
                    let [at_pivot, at_a, at_b] = [pivot, a, b].map(|cell| self.cell(cell));
                    let text = format!(
                        "{at_pivot} is {x} or {y}, and {} there leaves {at_a} only {z}, while {} leaves {at_b} only {z}. No cell that sees both {at_a} and {at_b} can be {z}",
                        words::a(x),
                        words::a(y)
                    );
                    Reason::new(store.state([pivot, a, b]), text)
                })? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
