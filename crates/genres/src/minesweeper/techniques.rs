//! Minesweeper as people solve it: they compare numbers that share cells, and at the end they count the mines that are left.

use std::collections::HashSet;
use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Count;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Model, Reason, Shape, Store, Technique, words};

use crate::shared::marks;

const THREE_NUMBERS: Technique = Technique::advanced("three-numbers");
const MINES_LEFT: Technique = Technique::advanced("mines-left").in_place(1);

pub fn add(board: &Board, model: &mut Model) {
    let counts: Rc<[Count]> = marks::counts(board, Shape::touching).collect();
    for (index, others) in marks::compare_pairs(&counts, "mines", model).into_iter().enumerate() {
        let watched = others
            .iter()
            .chain([&index])
            .flat_map(|&own| &counts[own].facts)
            .filter_map(|fact| fact.slot())
            .unique()
            .collect_vec();
        let counts = Rc::clone(&counts);
        model.technique(&THREE_NUMBERS, watched, move |store| {
            let open = counts[index].open(store);
            let sharing = others
                .iter()
                .map(|&other| &counts[other])
                .filter(|other| other.facts.iter().any(|fact| open.contains(fact)));
            let mut found = sharing
                .tuple_combinations()
                .map(|(a, b)| counts[index].meet(&[a, b], "mines", &THREE_NUMBERS, store));
            found.find(|found| *found != Ok(false)).unwrap_or(Ok(false))
        });
    }
    if let Some(all) = super::all_mines(board) {
        model.far_technique(&MINES_LEFT, [], move |store| count_off(&all, &counts, store));
    }
}

/// Numbers that share no open cell may account for all the mines that are left, or for so few that all other cells are mines.
fn count_off(all: &Count, counts: &[Count], store: &mut Store) -> Deduced<bool> {
    store.spend(30 * counts.len() + 5 * all.facts.len());
    let (mut covered, mut apart) = (HashSet::new(), Vec::new());
    for count in counts
        .iter()
        .filter(|count| count.missing(store) > 0)
        .sorted_by_key(|count| std::cmp::Reverse(count.missing(store)))
    {
        if count.open(store).iter().all(|fact| !covered.contains(fact)) {
            covered.extend(count.open(store));
            apart.push(count);
        }
    }
    let (left, needed) =
        (all.missing(store), apart.iter().map(|count| count.missing(store)).sum::<usize>());
    let rest = all.open(store).into_iter().filter(|fact| !covered.contains(fact)).collect_vec();
    if apart.is_empty() || left != needed && left != needed + rest.len() {
        return Ok(false);
    }
    store.infer_all(
        rest.into_iter().map(|fact| if left == needed { !fact } else { fact }),
        &MINES_LEFT,
        |store| {
            let needs =
                words::clauses(apart.iter().map(|count| count.need("mines", store)).collect());
            Reason::everything(format!(
                "{needs}. With {} left in all, that leaves {} for the other cells",
                words::count(left, "mines"),
                left - needed
            ))
        },
    )
}
