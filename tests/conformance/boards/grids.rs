//! Random boards of the genres whose clues stand in a grid.

use itertools::Itertools;
use pencilsat::GENRES;
use pencilsat_puzzle::{Grid, Puzzle, Shape, Value};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{areas, assignments, text};

fn one_of(shapes: &[(usize, usize)], random: &mut ChaCha8Rng) -> Shape {
    let (rows, cols) = *shapes.choose(random).unwrap();
    Shape { rows, cols }
}

fn numbers(range: std::ops::RangeInclusive<usize>) -> Vec<String> {
    range.map(|number| number.to_string()).collect()
}

/// Picks an answer of the empty board, and tries random clues on it, keeping those that it fits.
/// One board in four then gets a clue that need not fit. `labels` is a second grid, or empty.
fn planted(
    genre: &str,
    shape: Shape,
    labels: &str,
    clues: &[String],
    random: &mut ChaCha8Rng,
) -> String {
    let write = |cells: &Grid<String>| text(genre, cells) + labels;
    let parse = |cells: &Grid<String>| Puzzle::parse(&write(cells), GENRES, None).ok();
    let fits = |puzzle: &Puzzle, answer: &[Value]| puzzle.rules.check(answer).is_empty();
    let mut cells = Grid::filled(shape, ".".to_owned());
    let empty = parse(&cells).unwrap();
    let mut answers = assignments(&empty).collect_vec();
    answers.shuffle(random);
    let Some(answer) = answers.iter().find(|answer| fits(&empty, answer)) else {
        return write(&cells);
    };
    let (tries, spoilt) =
        (random.random_range(0..=shape.area() * clues.len()), random.random_bool(0.25));
    for attempt in 0..=tries {
        let mut more = cells.clone();
        more[shape.cells().choose(random).unwrap()] = clues.choose(random).unwrap().clone();
        if parse(&more).is_some_and(|puzzle| (spoilt && attempt == tries) || fits(&puzzle, answer))
        {
            cells = more;
        }
    }
    write(&cells)
}

/// Labels that tend to repeat their neighbours'. One label may stand for several pieces.
fn labels(shape: Shape, names: &str, random: &mut ChaCha8Rng) -> Grid<String> {
    let mut labels = Grid::from_fn(shape, |_| names.chars().choose(random).unwrap().to_string());
    for (a, b) in shape.edges().filter(|_| random.random_bool(0.3)) {
        labels[b] = labels[a].clone();
    }
    labels
}

const SHADED_SHAPES: &[(usize, usize)] = &[
    (1, 1),
    (1, 3),
    (4, 1),
    (1, 6),
    (2, 2),
    (2, 3),
    (2, 4),
    (5, 2),
    (3, 3),
    (3, 3),
    (3, 4),
    (4, 3),
];

pub fn choco_banana(random: &mut ChaCha8Rng) -> String {
    let shape = one_of(SHADED_SHAPES, random);
    planted("choco-banana", shape, "", &numbers(1..=shape.area()), random)
}

pub fn hitori(random: &mut ChaCha8Rng) -> String {
    let shape = one_of(SHADED_SHAPES, random);
    let clues = ["0", "1", "2", "?"].map(String::from);
    planted("hitori", shape, "", &clues[..random.random_range(1..=4)], random)
}

pub fn heyawake(random: &mut ChaCha8Rng) -> String {
    let shape = one_of(SHADED_SHAPES, random);
    let rooms = text("", &labels(shape, "abcde", random));
    planted("heyawake", shape, &rooms, &numbers(0..=3), random)
}

pub fn masyu(random: &mut ChaCha8Rng) -> String {
    let shapes = [(1, 1), (1, 3), (2, 2), (2, 4), (3, 3), (3, 4), (5, 3), (4, 4), (4, 4), (3, 6)];
    planted("masyu", one_of(&shapes, random), "", &["w", "b"].map(String::from), random)
}

pub fn sudoku(random: &mut ChaCha8Rng) -> String {
    let shape = one_of(&[(1, 1), (2, 2), (3, 3), (4, 4), (4, 4), (4, 4)], random);
    planted("sudoku", shape, "", &numbers(1..=shape.rows), random)
}

pub fn killer_sudoku(random: &mut ChaCha8Rng) -> String {
    let shape = one_of(&[(2, 2), (3, 3), (4, 4), (4, 4), (4, 4)], random);
    let cages = text("", &labels(shape, "abcdefghijklmnop..", random));
    planted("killer-sudoku", shape, &cages, &numbers(1..=10), random)
}

pub fn magic_square(random: &mut ChaCha8Rng) -> String {
    let shape = one_of(&[(1, 1), (2, 2), (3, 3), (3, 3), (3, 3)], random);
    let mut cells = Grid::filled(shape, ".".to_owned());
    let square = [4, 9, 2, 3, 5, 7, 8, 1, 6];
    for (cell, number) in shape.cells().zip(square) {
        match random.random_range(0..20) {
            0 => cells[cell] = random.random_range(1..=shape.area()).to_string(),
            1..=4 if shape.rows == 3 => cells[cell] = number.to_string(),
            _ => {}
        }
    }
    text("magic-square", &cells)
}

pub fn knossos(random: &mut ChaCha8Rng) -> String {
    let shape =
        one_of(&[(1, 1), (1, 5), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 3)], random);
    let labels = labels(shape, &"abcd"[..random.random_range(2..=4)], random);
    let mut clues = Grid::filled(shape, ".".to_owned());
    for name in labels.values().iter().unique() {
        for room in areas(&labels.map(|label| label == name)) {
            let joints =
                shape.edges().filter(|(a, b)| room.contains(a) && room.contains(b)).count();
            let perimeter = 4 * room.len() - 2 * joints;
            clues[*room.choose(random).unwrap()] = match random.random_range(0..20) {
                0 => ".".into(),
                1 => (perimeter + random.random_range(1..=2)).to_string(),
                2..=6 => "?".into(),
                _ => perimeter.to_string(),
            };
        }
    }
    text("knossos", &clues)
}
