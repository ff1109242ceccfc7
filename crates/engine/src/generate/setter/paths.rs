//! Random paths, such as thermometers. They go from neighbour to neighbour, and share no cell.

use itertools::Itertools;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Board, Cell, Clue};
use rand::prelude::*;

const LENGTHS: std::ops::RangeInclusive<u8> = 2..=6;

/// Adds one that starts at a free cell or, if there is no room, makes another end there. One that has the cell is turned round.
pub fn change(board: &mut Board, name: &str, start: Cell, random: &mut Random) -> Option<()> {
    let shape = board.shape();
    let taken = board.layers.iter().flat_map(|layer| &layer.clues).filter(|own| own.1.is_empty());
    let taken = taken.flat_map(|own| own.0.clone()).collect_vec();
    let paths = &mut board.layers.iter_mut().find(|layer| layer.name == name)?.clues;
    if taken.contains(&start) {
        paths.iter_mut().find(|own| own.0.contains(&start))?.0.reverse();
        return Some(());
    }
    let mut path = vec![start];
    for _ in 1..random.random_range(LENGTHS) {
        let free = shape
            .neighbours(path[path.len() - 1])
            .filter(|next| !taken.contains(next) && !path.contains(next));
        path.extend(free.choose(random));
    }
    if path.len() > 1 {
        paths.push((path, Clue::Empty));
    } else {
        let ends_beside = |own: &&mut (Vec<Cell>, _)| {
            own.0.last().is_some_and(|last| shape.neighbours(start).contains(last))
        };
        paths.iter_mut().find(ends_beside)?.0.push(start);
    }
    Some(())
}
