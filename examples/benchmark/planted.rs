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

/// The sea grows from one cell, which keeps it connected, into islands larger than a random size
/// of up to `largest`. A clue is `?` with the chance `unknown`.
pub fn nurikabe(shape: Shape, largest: usize, unknown: f64, random: &mut impl Rng) -> String {
    let mut land = Grid::filled(shape, true);
    let mut shore = vec![shape.cells().choose(random).unwrap()];
    while !shore.is_empty() {
        let cell = shore.swap_remove(random.random_range(0..shore.len()));
        let is_sea = |down, right| shape.step(cell, down, right).is_some_and(|other| !land[other]);
        let mut corners = [-1, 1].into_iter().cartesian_product([-1, 1]);
        let pools = corners.any(|(d, r)| is_sea(d, 0) && is_sea(0, r) && is_sea(d, r));
        let size = random.random_range(1..=largest);
        if !pools && island(&land, cell, size + 1).len() > size {
            land[cell] = false;
            // Left to itself, this would chip off a field of ones.
            let chips = shape.neighbours(cell).any(|next| island(&land, next, 2).len() == 1);
            land[cell] = chips && random.random_bool(0.9);
            shore.extend(shape.neighbours(cell).filter(|_| !land[cell]));
        }
    }
    let mut clues = Grid::filled(shape, ".".to_owned());
    for start in shape.cells() {
        let cells = island(&land, start, usize::MAX);
        cells.iter().for_each(|&cell| land[cell] = false);
        if let Some(&clue) = cells.choose(random) {
            clues[clue] =
                if random.random_bool(unknown) { "?".into() } else { cells.len().to_string() };
        }
    }
    text("nurikabe", &clues)
}

/// The land that is joined to `start`, or at least `enough` cells of it.
fn island(land: &Grid<bool>, start: Cell, enough: usize) -> Vec<Cell> {
    let (mut cells, mut done) = (if land[start] { vec![start] } else { Vec::new() }, 0);
    while done < cells.len() && cells.len() < enough {
        for next in land.shape().neighbours(cells[done]) {
            if land[next] && !cells.contains(&next) {
                cells.push(next);
            }
        }
        done += 1;
    }
    cells
}
