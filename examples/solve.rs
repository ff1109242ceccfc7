//! Solves a puzzle: `cargo run --example solve`.

use pencilsat::{Error, Puzzle, Solver};

fn main() -> Result<(), Error> {
    let puzzle: Puzzle = include_str!("puzzles/nurikabe.txt").parse()?;
    let solution = Solver::new().solve(&puzzle)?;
    if let Some(answer) = solution.answer() {
        print!("{}", answer.picture());
    }
    println!("{}", solution.status());
    Ok(())
}
