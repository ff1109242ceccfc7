//! `Bands` against the rules of Sudoku. It is for search alone, so it has no lowering and no reasons.

use pencilsat_board::{Domain, Shape};

use super::*;
use crate::constraints::Bands;

/// The row, the column and the box of a slot, numbered from 0 to 26.
fn units(slot: usize) -> [usize; 3] {
    [slot / 9, 9 + slot % 9, 18 + slot / 27 * 3 + slot % 9 / 3]
}

/// Adds each way to fill the cells that hold 0, up to `most` ways in all.
fn fill(board: &mut [Value], most: usize, found: &mut BTreeSet<Vec<Value>>, random: &mut Random) {
    let mut has = [[false; 10]; 27];
    for (slot, &digit) in board.iter().enumerate().filter(|&(_, &digit)| digit > 0) {
        for unit in units(slot) {
            if std::mem::replace(&mut has[unit][usize::from(digit)], true) {
                return;
            }
        }
    }
    let unused = |slot| {
        (1..=9).filter(move |&digit| !units(slot).iter().any(|&unit| has[unit][usize::from(digit)]))
    };
    let open = board.iter().positions(|&digit| digit == 0);
    let Some(slot) = open.min_by_key(|&slot| unused(slot).count()) else {
        found.insert(board.to_vec());
        return;
    };
    let mut digits = unused(slot).collect_vec();
    digits.shuffle(random);
    for digit in digits {
        if found.len() < most {
            board[slot] = digit;
            fill(board, most, found, random);
        }
    }
    board[slot] = 0;
}

/// Part of a full board, in which now and then one digit is changed.
fn instance(random: &mut Random) -> Instance {
    let (mut full, mut allowed) = (BTreeSet::new(), BTreeSet::new());
    fill(&mut [0; 81], 1, &mut full, random);
    let (mut board, erased) = (full.pop_first().unwrap(), random.random_range(40..=50));
    (0..81).choose_multiple(random, erased).into_iter().for_each(|slot| board[slot] = 0);
    if random.random_bool(0.3) {
        board[random.random_range(0..81)] = random.random_range(1..=9);
    }
    fill(&mut board, usize::MAX, &mut allowed, random);
    let mut slots = Slot::in_cells(Shape { rows: 9, cols: 9 }, Domain::Number { min: 1, max: 9 });
    slots.iter_mut().zip(board).for_each(|(slot, digit)| slot.given = (digit > 0).then_some(digit));
    let state = Box::new(|model: &mut Model| model.add(ORIGIN, Bands::default()));
    Instance { slots, state, allowed, at_rest: Box::new(no_single_or_locked_candidate_is_left) }
}

fn no_single_or_locked_candidate_is_left(store: &Store, _: &[&Vec<Value>]) {
    for digit in 1..=9 {
        let mut places = [const { Vec::new() }; 27];
        for slot in (0..81).filter(|&slot| store.allows(slot, digit)) {
            units(slot).into_iter().for_each(|unit| places[unit].push(slot));
        }
        for own in &places {
            assert!(!own.is_empty(), "{digit} has no place");
            let is_placed = own.iter().any(|&slot| store.value(slot).is_some());
            assert_eq!(own.len() == 1, is_placed, "{digit} is a single among {own:?}");
            for other in units(own[0]).map(|unit| &places[unit]) {
                let is_within = own.iter().all(|slot| other.contains(slot));
                assert!(!is_within || own == other, "{digit} is locked in {own:?}");
            }
        }
    }
}

#[test]
fn bands() {
    let (random, mut counts) = (&mut Random::seed_from_u64(12), BTreeSet::new());
    for round in 0..60 * soak() {
        println!("round {round}");
        let instance = instance(random);
        counts.insert(instance.allowed.len().min(2));
        search_finds_each_answer_once(&instance, random);
        let mut deducer = Kernel::new(instance.model(), Purpose::Search);
        let fitting = instance.allowed.iter().collect_vec();
        walk(&mut deducer, &instance, &fitting, &mut BTreeSet::new(), random);
    }
    assert_eq!(counts.len(), 3, "boards with no, one and several answers must all occur");
}
