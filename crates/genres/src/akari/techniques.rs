//! Akari as people solve it: beyond the rules, they ask what a bulb would take away from a number or from a dark cell.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::{Count, Lighting};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Model, Reason, Shape, Store, Technique, words};

use crate::shared::marks;

const STARVED_NUMBER: Technique = Technique::intermediate("starved-number").in_place(1);
const LEFT_DARK: Technique = Technique::advanced("left-dark");

pub fn add(board: &Board, model: &mut Model) {
    let (shape, lighting) = (board.shape(), Rc::new(super::lighting(board)));
    let counts = marks::counts(board, Shape::neighbours).collect_vec();
    marks::compare_pairs(&counts, "bulbs", model);
    for count in counts {
        let (lighting, watched) =
            (Rc::clone(&lighting), count.facts.iter().filter_map(|fact| fact.slot()).collect_vec());
        model.technique(&STARVED_NUMBER, watched, move |store| {
            spare_number(&lighting, shape, &count, store)
        });
    }
    for cell in shape.cells().filter(|&cell| board[cell].is_empty()) {
        let lighting = Rc::clone(&lighting);
        model.far_technique(&LEFT_DARK, [shape.index(cell)], move |store| {
            spare_light(&lighting, cell, store)
        });
    }
}

fn spare_number(
    lighting: &Lighting,
    shape: Shape,
    count: &Count,
    store: &mut Store,
) -> Deduced<bool> {
    let places =
        count.open(store).iter().filter_map(|fact| Some(shape.cell(fact.slot()?))).collect_vec();
    let spare = places.len().saturating_sub(count.missing(store));
    let in_sight = places.iter().flat_map(|&place| lighting.sight(place)).unique();
    let harmful = in_sight
        .filter(|&cell| places.iter().filter(|&&place| lighting.see(cell, place)).count() > spare);
    store.infer_all(harmful.map(|cell| !lighting.lamp(cell)), &STARVED_NUMBER, |store| {
        let text = format!(
            "{}, and a bulb elsewhere may not light {} of those",
            count.need("bulbs", store),
            if spare == 0 { "any".into() } else { (spare + 1).to_string() }
        );
        Reason::new(store.decided(count.facts.iter().copied()), text).at(places.iter().copied())
    })
}

fn spare_light(lighting: &Lighting, dark: Cell, store: &mut Store) -> Deduced<bool> {
    let places =
        lighting.sight(dark).filter(|&cell| !store.is_false(lighting.lamp(cell))).collect_vec();
    store.spend(4 * lighting.sight(dark).count());
    let Some(&first) = places.first() else { return Ok(false) };
    let harmful = lighting.sight(first).filter(|&cell| {
        places.iter().all(|&place| lighting.see(cell, place))
            && !lighting.see(cell, dark)
            && cell != dark
    });
    store.infer_all(harmful.map(|cell| !lighting.lamp(cell)), &LEFT_DARK, |store| {
        let text = format!(
            "only {} can still light {dark}, and no bulb elsewhere may shine on all of those",
            words::or(&places)
        );
        Reason::new(store.decided(lighting.sight(dark).map(|cell| lighting.lamp(cell))), text)
            .at(places.iter().copied().chain([dark]))
    })
}
