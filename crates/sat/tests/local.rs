//! The local search, on formulas with enough conflicts for restarts and for undoing old levels.

use pencilsat_cnf::{Assignment, Deadline};
use pencilsat_sat::{Backend, BackendError, EMBEDDED, LocalFirst, Outcome};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Fails the test if it has to take over.
struct Unused;

impl Backend for Unused {
    fn add_clause(&mut self, _: &[i32]) {
        panic!("the local search gave up");
    }

    fn solve(&mut self, _: &[i32], _: &Deadline) -> Result<Outcome, BackendError> {
        panic!("the local search gave up");
    }
}

/// Each clause has variables from one stretch of `width`.
fn clause(variables: i32, width: i32, random: &mut ChaCha8Rng) -> Vec<i32> {
    let first = random.random_range(1..=variables - width + 1);
    let length = *[2, 3, 3, 3, 3, 3, 3, 3, 4, 6].choose(random).unwrap();
    let mut literal = |_| (first + random.random_range(0..width)) * [1, -1].choose(random).unwrap();
    (0..length).map(&mut literal).collect()
}

#[test]
fn it_agrees_with_a_full_solver_as_clauses_are_added() {
    let (random, never, mut conflicts) = (&mut ChaCha8Rng::seed_from_u64(9), Deadline::never(), 0);
    for _ in 0..150 {
        let variables = random.random_range(20..400);
        let width = random.random_range(10..=variables.min(150));
        let (mut local, mut full) =
            (LocalFirst::new(Box::new(Unused), u64::MAX), (EMBEDDED[0].new)());
        let mut clauses = Vec::new();
        loop {
            for _ in 0..random.random_range(1..variables) {
                let mut clause = clause(variables, width, random);
                clause.truncate(if random.random_ratio(1, 200) { 1 } else { usize::MAX });
                local.add_clause(&clause);
                full.add_clause(&clause);
                clauses.push(clause);
            }
            let outcome = loop {
                assert!(local.limit_work(random.random_range(0..20_000)));
                match local.solve(&[], &never).unwrap() {
                    Outcome::Unknown => {}
                    outcome => break outcome,
                }
            };
            let Outcome::Satisfiable(literals) = outcome else { break };
            let model = Assignment::from_literals(variables as u32, &literals);
            assert!(clauses.iter().all(|clause| clause.iter().any(|&lit| model.holds_dimacs(lit))));
        }
        assert_eq!(full.solve(&[], &never).unwrap(), Outcome::Unsatisfiable);
        conflicts += local.conflicts().unwrap();
    }
    assert!(conflicts > 10_000, "{conflicts}");
}
