//! Plugs in a SAT solver, here plain DPLL: `cargo run --example custom_backend`.

use pencilsat::{Backend, BackendError, Deadline, Error, Outcome, Puzzle, Solver};

#[derive(Default)]
struct Dpll {
    clauses: Vec<Vec<i32>>,
}

impl Backend for Dpll {
    fn add_clause(&mut self, literals: &[i32]) {
        self.clauses.push(literals.to_vec());
    }

    fn solve(&mut self, assumptions: &[i32], deadline: &Deadline) -> Result<Outcome, BackendError> {
        let mut clauses = self.clauses.clone();
        clauses.extend(assumptions.iter().map(|&literal| vec![literal]));
        Ok(search(&clauses, deadline))
    }
}

/// Branches on a shortest clause, which takes care of unit propagation too.
fn search(clauses: &[Vec<i32>], deadline: &Deadline) -> Outcome {
    let literal = match clauses.iter().min_by_key(|clause| clause.len()).map(Vec::as_slice) {
        _ if deadline.has_passed() => return Outcome::Unknown,
        None => return Outcome::Satisfiable(Vec::new()),
        Some([]) => return Outcome::Unsatisfiable,
        Some([first, ..]) => *first,
    };
    for choice in [literal, -literal] {
        let open = clauses.iter().filter(|clause| !clause.contains(&choice));
        let rest: Vec<Vec<i32>> =
            open.map(|clause| clause.iter().copied().filter(|&l| l != -choice).collect()).collect();
        match search(&rest, deadline) {
            Outcome::Satisfiable(model) => {
                return Outcome::Satisfiable([model, vec![choice]].concat());
            }
            Outcome::Unsatisfiable => {}
            gave_up => return gave_up,
        }
    }
    Outcome::Unsatisfiable
}

fn main() -> Result<(), Error> {
    let puzzle: Puzzle = include_str!("puzzles/kakuro-small.txt").parse()?;
    let solution = Solver::new().custom(Dpll::default).presolve(false).solve(&puzzle)?;
    if let Some(answer) = solution.answer() {
        print!("{answer}");
    }
    println!("{}", solution.status());
    Ok(())
}
