//! Tiny random boards. Most are read off a random answer, so that they have one, and some are then
//! spoilt.

mod arithmetic;
mod assignments;
mod grids;

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Grid, Shape, write_rows};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

pub use assignments::assignments;

pub fn random(genre: &str, random: &mut ChaCha8Rng) -> String {
    match genre {
        "kakuro" => text(genre, &kakuro(random)),
        "nurikabe" => text(genre, &nurikabe(random)),
        "choco-banana" => grids::choco_banana(random),
        "knossos" => grids::knossos(random),
        "hitori" => grids::hitori(random),
        "heyawake" => grids::heyawake(random),
        "masyu" => grids::masyu(random),
        "sudoku" => grids::sudoku(random),
        "killer-sudoku" => grids::killer_sudoku(random),
        "magic-square" => grids::magic_square(random),
        "pair-sums" => arithmetic::pair_sums(random),
        "hourglass" => arithmetic::hourglass(random),
        "cryptarithm" => arithmetic::cryptarithm(random),
        _ => panic!("{genre} has no random boards"),
    }
}

fn text(heading: &str, cells: &Grid<String>) -> String {
    format!("{heading}\n{}\n", write_rows(cells).join("\n"))
}

fn kakuro(random: &mut ChaCha8Rng) -> Grid<String> {
    let shape = Shape { rows: random.random_range(2..=3), cols: random.random_range(2..=5) };
    // White cells on the top or left edge make runs that cannot have a sum.
    let places = shape
        .cells()
        .filter(|cell| cell.row.min(cell.col) > 0 || random.random_bool(0.1))
        .collect_vec();
    let mut digits = Grid::filled(shape, None);
    for &cell in places.choose_multiple(random, 4) {
        digits[cell] = Some(random.random_range(1..=9));
    }
    Grid::from_fn(shape, |cell| {
        let mut sum = |down, right| {
            let line = std::iter::successors(shape.step(cell, down, right), |&next| {
                shape.step(next, down, right)
            });
            match (line.map_while(|next| digits[next]).sum::<u32>(), random.random_range(0..20)) {
                (0, _) | (_, 0..=2) => String::new(),
                (sum, 3) => (sum + 1).to_string(),
                (sum, _) => sum.to_string(),
            }
        };
        match digits[cell] {
            None => format!("{}\\{}", sum(1, 0), sum(0, 1)),
            Some(digit) if random.random_bool(0.15) => digit.to_string(),
            Some(_) => ".".into(),
        }
    })
}

fn nurikabe(random: &mut ChaCha8Rng) -> Grid<String> {
    let (rows, cols) = *[(1, 1), (1, 5), (2, 2), (2, 6), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4)]
        .choose(random)
        .unwrap();
    let shape = Shape { rows, cols };
    let mut land = Grid::filled(shape, true);
    // A sea that grows cell by cell is connected.
    let mut sea = vec![shape.cells().choose(random).unwrap()];
    for _ in 0..random.random_range(0..3 * shape.area()) {
        let from = *sea.choose(random).unwrap();
        let cell = shape.neighbours(from).choose(random).unwrap_or(from);
        (land[from], land[cell]) = (false, false);
        if shape.squares().any(|square| square.iter().all(|&cell| !land[cell])) {
            land[cell] = true;
        } else if !sea.contains(&cell) {
            sea.push(cell);
        }
    }
    let mut clues = Grid::filled(shape, ".".to_owned());
    for island in areas(&land) {
        clues[*island.choose(random).unwrap()] = match random.random_range(0..20) {
            0 => ".".into(),
            1 => (island.len() + 1).to_string(),
            2..=4 => "?".into(),
            _ => island.len().to_string(),
        };
    }
    clues
}

/// The connected areas of the cells that are `inside`.
fn areas(inside: &Grid<bool>) -> Vec<Vec<Cell>> {
    let (mut left, mut areas) = (inside.clone(), Vec::new());
    for start in inside.shape().cells() {
        let (mut area, mut stack) = (Vec::new(), vec![start]);
        while let Some(cell) = stack.pop() {
            if std::mem::take(&mut left[cell]) {
                area.push(cell);
                stack.extend(inside.shape().neighbours(cell));
            }
        }
        areas.extend((!area.is_empty()).then_some(area));
    }
    areas
}
