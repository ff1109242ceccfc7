//! Measures each encoding of a puzzle, and prints the default one as DIMACS:
//! `cargo run --example write_dimacs`.

use pencilsat::{Error, Puzzle, Solver};

fn main() -> Result<(), Error> {
    let puzzle: Puzzle = include_str!("puzzles/kakuro-small.txt").parse()?;
    for encoding in puzzle.encodings() {
        let dimacs = Solver::new().encoding(encoding).encode(&puzzle)?;
        eprintln!("{encoding}: {} variables, {} clauses", dimacs.variables(), dimacs.clauses());
    }
    Solver::new().encode(&puzzle)?.write(std::io::stdout())
}
