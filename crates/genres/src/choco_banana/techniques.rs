//! What players of Choco Banana know beyond its constraints: neighbouring numbers, and the shapes of an unshaded area.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Polyominoes;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Clue, Fact, Grid, Model, Reason, Store, Technique, words};

const DIFFERENT_NUMBERS: Technique = Technique::basic("different-numbers");
const SHAPES: Technique = Technique::advanced("area-shapes");

/// A larger area has too many shapes to list.
const MAX_SIZE: usize = 12;
/// Shapes that add more cells than this in all are too many to keep in mind.
const MAX_LISTED: usize = 32;

pub fn add(board: &Board, model: &mut Model) {
    let (shape, clues) = (board.shape(), Rc::new(board.cells.clone()));
    for (a, b) in shape.edges() {
        let Some((of_a, of_b)) = board[a].number().zip(board[b].number()).filter(|(a, b)| a != b)
        else {
            continue;
        };
        model.technique(&DIFFERENT_NUMBERS, [a, b].map(|cell| shape.index(cell)), move |store| {
            let known = |cell| store.decided([Fact::shaded(shape, cell)]).pop();
            let Some((fact, cell, other)) = [(a, b), (b, a)]
                .into_iter()
                .find_map(|(cell, other)| Some((known(cell)?, cell, other)))
            else {
                return Ok(false);
            };
            let opposite = if fact == Fact::shaded(shape, cell) {
                !Fact::shaded(shape, other)
            } else {
                Fact::shaded(shape, other)
            };
            store.infer_all([opposite], &DIFFERENT_NUMBERS, |store| {
                let text = format!(
                    "the {of_a} at {a} and the {of_b} at {b} cannot be in one area, and {}",
                    words::facts(store.slots, [fact])
                );
                Reason::new([fact], text)
            })
        });
    }
    for (cell, size) in board.clues().filter_map(|(cell, clue)| Some((cell, clue.number()?))) {
        if (3..=MAX_SIZE).contains(&size) {
            let near = (-3..=3)
                .cartesian_product(-3..=3)
                .filter_map(|(down, right)| shape.step(cell, down, right));
            let clues = Rc::clone(&clues);
            model.far_technique(&SHAPES, near.map(|cell| shape.index(cell)), move |store| {
                use_shapes(&clues, cell, size, store)
            });
        }
    }
}

/// Lists the unshaded areas that a clue could have. If there is none it is shaded, and if it is unshaded, what they share holds.
fn use_shapes(clues: &Grid<Clue>, clue: Cell, size: usize, store: &mut Store) -> Deduced<bool> {
    let shape = clues.shape();
    let shaded = |cell| Fact::shaded(shape, cell);
    if store.is_true(shaded(clue)) {
        return Ok(false);
    }
    // The cells within reach, the nearest first.
    let (mut reach, mut done) = (vec![(clue, 1)], 0);
    while let Some(&(cell, length)) = reach.get(done).filter(|_| reach.len() <= 64) {
        done += 1;
        for next in shape
            .neighbours(cell)
            .filter(|&next| !store.is_true(shaded(next)) && clues[next].allows(size))
        {
            if length < size && reach.iter().all(|&(other, _)| other != next) {
                reach.push((next, length + 1));
            }
        }
    }
    let reach = reach.into_iter().map(|(cell, _)| cell).collect_vec();
    let Some(sets) = Polyominoes::within(reach.clone()) else { return Ok(false) };
    let mut areas = Vec::new();
    let visited = sets.search(1, |area| {
        let is_full = area.count_ones() as usize == size;
        areas.extend((is_full && is_legal(&sets, area, clues, store)).then_some(area));
        !is_full
    });
    store.spend(40 * visited.unwrap_or(2_000));
    if visited.is_none() || !areas.is_empty() && !store.is_false(shaded(clue)) {
        return Ok(false);
    }

    let added = |&area: &u64| {
        sets.cells(area).filter(|&cell| !store.is_false(shaded(cell))).sorted().collect_vec()
    };
    let ways = areas.iter().take(MAX_LISTED + 1).map(added).collect_vec();
    if ways.iter().map(Vec::len).sum::<usize>() > MAX_LISTED {
        return Ok(false);
    }
    let always = areas.iter().fold(u64::MAX, |always, area| always & area);
    let is_beside = |cell: Cell, area: u64| {
        !sets.cells(area).contains(&cell)
            && sets.cells(area).any(|own| shape.neighbours(own).contains(&cell))
    };
    let facts = match areas.first() {
        None => vec![shaded(clue)],
        Some(&first) => {
            let border = sets.cells(first).flat_map(|cell| shape.neighbours(cell));
            let border = border.filter(|&cell| areas.iter().all(|&area| is_beside(cell, area)));
            sets.cells(always).map(|cell| !shaded(cell)).chain(border.map(shaded)).collect()
        }
    };
    store.infer_all(facts, &SHAPES, |store| {
        let lead = format!("an unshaded area for the {size} at {clue} must not be a rectangle, and the shaded cells round it must lie in rectangles");
        let ways = match ways.len() {
            0 => "No such area fits".into(),
            _ => format!("It can only add {}", ways.iter().map(words::and).join("; or ")),
        };
        let near = reach.iter().flat_map(|&cell| shape.neighbours(cell)).flat_map(|cell| shape.neighbours(cell).chain([cell]));
        Reason::new(store.decided(near.map(shaded)), format!("{lead}. {ways}")).at(reach.iter().copied().filter(|&cell| store.is_false(shaded(cell))).chain([clue]))
    })
}

/// Whether an area is no rectangle, can be closed, and then leaves no 2x2 block with just three shaded cells.
fn is_legal(sets: &Polyominoes, area: u64, clues: &Grid<Clue>, store: &Store) -> bool {
    let (shape, (height, width), cells) =
        (clues.shape(), sets.extent(area), sets.cells(area).collect_vec());
    let truth = |cell| store.truth(Fact::shaded(shape, cell));
    let is_border = |cell: Cell| {
        !cells.contains(&cell) && shape.neighbours(cell).any(|next| cells.contains(&next))
    };
    let is_shaded = |cell: Cell| is_border(cell) || truth(cell) == Some(true);
    let is_notched = |&cell: &Cell| {
        [-1, 1].into_iter().cartesian_product([-1, 1]).any(|(down, right)| {
            [(down, 0), (0, right), (down, right)]
                .into_iter()
                .all(|(down, right)| shape.step(cell, down, right).is_some_and(is_shaded))
        })
    };
    height * width != cells.len()
        && cells
            .iter()
            .flat_map(|&cell| shape.neighbours(cell))
            .all(|next| cells.contains(&next) || truth(next) != Some(false))
        && !cells.iter().any(is_notched)
}
