//! Binairo, a genre that pencilsat does not ship, with the whole command line around it.
//!
//! Try `cargo run --example binairo -- explain examples/binairo.txt`, and `cargo test --example binairo`.

use std::process::ExitCode;

use pencilsat::Violation;
use pencilsat::genre::{self, Board, Cell, Clue, Domain, Fact, Genre, Model, Origin, Slot, Value};

const RULES: &str = "Fill the grid with 0 and 1. Each row and column has as many of one as of the other, \
                     and never three equal digits in a row. No two rows are the same, nor two columns.";

static BINAIRO: Genre = Genre::new("binairo", RULES, slots, model, check)
    .numbers(0..=1)
    .accepts(has_even_sides)
    .erased_as(Clue::Empty)
    .samples(&[
        "1 . . .\n. . 0 .\n. 0 . .\n. . . 1",
        "0 0 . .\n. . . .\n. . . .\n. 1 . .",
        ". .\n. 1",
    ]);

/// The model lists the balanced lines, and there are 208 of this length.
const MAX_SIDE: usize = 12;

fn has_even_sides(board: &Board) -> Result<(), String> {
    let sides = [board.shape().rows, board.shape().cols];
    match sides.iter().all(|side| side % 2 == 0 && *side <= MAX_SIDE) {
        true => Ok(()),
        false => Err(format!("the sides of a Binairo are even, and at most {MAX_SIDE}")),
    }
}

fn slots(board: &Board) -> Vec<Slot> {
    Slot::filling(board, Domain::Number { min: 0, max: 1 })
}

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let is = |cell: Cell, digit: Value| Fact::is(shape.index(cell), digit);
    let lines: Vec<Vec<Cell>> = shape.lines().collect();
    let named = |rule, index| Origin::line(rule, shape, index);
    for (index, line) in lines.iter().enumerate() {
        let (ones, half) = (line.iter().map(|&cell| is(cell, 1)), line.len() / 2);
        model.count(named("balance", index), "ones", ones, half..=half);

        let triples = line
            .windows(3)
            .flat_map(|cells| [0, 1].map(|digit| cells.iter().map(move |&cell| is(cell, digit))));
        model.clauses(named("no-triple", index), "has no three equal digits in a row", triples);
    }
    let (rows, columns) = lines.split_at(shape.rows);
    for (first, parallel) in [(0, rows), (shape.rows, columns)] {
        let patterns = patterns(parallel[0].len());
        for (index, line) in parallel.iter().enumerate() {
            // Two balanced lines are the same if they have their ones in the same places.
            let pairs = parallel[..index]
                .iter()
                .flat_map(|earlier| patterns.iter().map(move |ones| (earlier, ones)));
            let differ = pairs.map(|(earlier, ones)| {
                ones.iter().flat_map(|&at| [is(earlier[at], 0), is(line[at], 0)])
            });
            model.clauses(named("no-twins", first + index), "differs from those before it", differ);
        }
    }
}

/// The places of the ones in each line of this length that is balanced and has no triple.
fn patterns(length: usize) -> Vec<Vec<usize>> {
    let has_triple = |bits: usize| (2..length).any(|at| [0, 7].contains(&(bits >> (at - 2) & 7)));
    let lines = (0..1usize << length)
        .filter(|&bits| bits.count_ones() as usize == length / 2 && !has_triple(bits));
    lines.map(|bits| (0..length).filter(|at| bits >> at & 1 == 1).collect()).collect()
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let shape = board.shape();
    let digits =
        |cells: &[Cell]| cells.iter().map(|&cell| answer[shape.index(cell)]).collect::<Vec<_>>();
    let lines: Vec<Vec<Cell>> = shape.lines().collect();
    let mut broken = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let ones = digits(line).iter().filter(|&&digit| digit == 1).count();
        if 2 * ones != line.len() {
            broken.push(Violation::new(
                "balance",
                format!("a line has {ones} ones in {} cells", line.len()),
                line.clone(),
            ));
        }
        for cells in
            line.windows(3).filter(|cells| matches!(digits(cells)[..], [0, 0, 0] | [1, 1, 1]))
        {
            broken.push(Violation::new(
                "no-triple",
                "three equal digits are in a row",
                cells.to_vec(),
            ));
        }
        let first_parallel = if index < shape.rows { 0 } else { shape.rows };
        for earlier in
            lines[first_parallel..index].iter().filter(|earlier| digits(earlier) == digits(line))
        {
            broken.push(Violation::new(
                "no-twins",
                "two lines are the same",
                [&earlier[..], line].concat(),
            ));
        }
    }
    broken
}

fn main() -> Result<ExitCode, pencilsat::Error> {
    genre::register(&BINAIRO)?;
    Ok(pencilsat::run_command_line())
}

#[test]
fn binairo_conforms() {
    genre::register(&BINAIRO).unwrap();
    if let Err(error) = genre::check_conformance("binairo") {
        panic!("{error}");
    }
}
