//! Random puzzles that are read off a random answer, of any size.

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Grid, Shape, write_rows};
use rand::prelude::*;

fn text(genre: &str, cells: &Grid<String>) -> String {
    format!("{genre}\n{}\n", write_rows(cells).join("\n"))
}

/// Each white cell has a given digit with the chance `givens`.
pub fn kakuro(shape: Shape, givens: f64, random: &mut impl Rng) -> String {
    let mut digits: Grid<Option<u32>> = Grid::filled(shape, None);
    let line = |digits: &Grid<Option<u32>>, cell, down, right| {
        let cells = std::iter::successors(shape.step(cell, down, right), |&next| {
            shape.step(next, down, right)
        });
        cells.map_while(|next| digits[next]).collect_vec()
    };
    for cell in shape.cells().filter(|cell| cell.row.min(cell.col) > 0) {
        let taken = [line(&digits, cell, -1, 0), line(&digits, cell, 0, -1)].concat();
        let free = (1..=9).filter(|digit| !taken.contains(digit)).collect_vec();
        // Extreme digits make sums that say more, as setters' do.
        let choices = [free.first(), free.last(), free.choose(random)];
        digits[cell] =
            choices.choose(random).unwrap().copied().filter(|_| random.random_bool(0.75));
    }
    let cells = Grid::from_fn(shape, |cell| {
        let mut sum = |down, right| match line(&digits, cell, down, right).iter().sum::<u32>() {
            sum if sum == 0 || random.random_bool(0.04) => String::new(),
            sum => sum.to_string(),
        };
        match digits[cell] {
            None => format!("{}\\{}", sum(1, 0), sum(0, 1)),
            Some(digit) if random.random_bool(givens) => digit.to_string(),
            Some(_) => ".".into(),
        }
    });
    text("kakuro", &cells)
}

/// The sea grows from one cell, which keeps it connected, until it covers the share `wet`.
pub fn nurikabe(shape: Shape, wet: f64, random: &mut impl Rng) -> String {
    let mut land = Grid::filled(shape, true);
    let mut sea = vec![shape.cells().choose(random).unwrap()];
    land[sea[0]] = false;
    for _ in 0..30 * shape.area() {
        let cell = shape.neighbours(*sea.choose(random).unwrap()).choose(random).unwrap();
        let is_sea = |down, right| shape.step(cell, down, right).is_some_and(|other| !land[other]);
        let pools = [-1, 1]
            .into_iter()
            .cartesian_product([-1, 1])
            .any(|(d, r)| is_sea(d, 0) && is_sea(0, r) && is_sea(d, r));
        if land[cell] && !pools && (sea.len() as f64) < wet * shape.area() as f64 {
            land[cell] = false;
            sea.push(cell);
        }
    }
    let mut clues = Grid::filled(shape, ".".to_owned());
    for start in shape.cells() {
        let (mut island, mut stack): (Vec<Cell>, _) = (Vec::new(), vec![start]);
        while let Some(cell) = stack.pop() {
            if std::mem::take(&mut land[cell]) {
                island.push(cell);
                stack.extend(shape.neighbours(cell));
            }
        }
        if let Some(&clue) = island.choose(random) {
            clues[clue] =
                if random.random_bool(0.05) { "?".into() } else { island.len().to_string() };
        }
    }
    text("nurikabe", &clues)
}
