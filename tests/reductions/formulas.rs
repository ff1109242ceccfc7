//! Random formulas against brute force.

use itertools::Itertools;
use pencilsat_reduce::{Kind, Problem, Reduced};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::{answers, tiled_genres};

pub fn dimacs(variables: i32, clauses: &[Vec<i32>]) -> String {
    let lines = clauses.iter().map(|clause| format!("{}\n", clause.iter().chain(&[0]).join(" ")));
    format!("p cnf {variables} {}\n{}", clauses.len(), lines.format(""))
}

fn answers_are_the_models(kind: Kind, variables: i32, clauses: &[Vec<i32>]) -> usize {
    let holds = |model: &Vec<i32>| {
        let held =
            |clause: &Vec<i32>| clause.iter().filter(|literal| model.contains(literal)).count();
        clauses
            .iter()
            .all(|clause| if kind == Kind::Sat { held(clause) > 0 } else { held(clause) == 1 })
    };
    let models = (1..=variables)
        .map(|variable| [-variable, variable])
        .multi_cartesian_product()
        .filter(holds);
    let (models, text) = (models.sorted().collect_vec(), dimacs(variables, clauses));
    for genre in tiled_genres() {
        let reduced = Reduced::new(Problem::read(kind, &text).unwrap(), genre).unwrap();
        let found =
            answers(reduced.puzzle()).into_iter().map(|answer| reduced.model(&answer).unwrap());
        assert_eq!(found.sorted().collect_vec(), models, "{} from\n{text}", genre.name);
    }
    models.len()
}

#[test]
fn a_formula_has_one_answer_for_each_model() {
    let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for _ in 0..60 {
        let (variables, mut clauses) = (random.random_range(1..=5), Vec::<Vec<i32>>::new());
        for _ in 0..random.random_range(0..=7) {
            let len = *[0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 8]
                .choose(&mut random)
                .unwrap();
            // A variable keeps its sign in most clauses, or few long ones would say anything.
            let signs =
                (0..=variables).map(|_| *[-1, 1].choose(&mut random).unwrap()).collect_vec();
            let literal = |_| {
                let variable = random.random_range(1..=variables);
                variable * signs[variable as usize] * if random.random_bool(0.03) { -1 } else { 1 }
            };
            let new = (0..len).map(literal).collect_vec();
            clauses.push(
                clauses
                    .choose(&mut random)
                    .filter(|_| random.random_bool(0.1))
                    .cloned()
                    .unwrap_or(new),
            );
        }
        counts.push(answers_are_the_models(
            Kind::Sat,
            variables + random.random_range(0..=1),
            &clauses,
        ));
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.iter().unique().count() > 10);
}

#[test]
fn so_has_a_formula_of_one_in_three() {
    let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(2), Vec::new());
    for _ in 0..40 {
        let (variables, len) = (random.random_range(3..=7), random.random_range(0..=4));
        let clauses = (0..len)
            .map(|_| (0..3).map(|_| random.random_range(1..=variables)).collect())
            .collect_vec();
        counts.push(answers_are_the_models(Kind::OneInThree, variables, &clauses));
    }
    assert!(counts.contains(&0) && counts.iter().unique().count() > 5);
}

#[test]
fn a_formula_may_have_no_variable_and_a_clause_every_variable() {
    assert_eq!(answers_are_the_models(Kind::Sat, 0, &[]), 1);
    assert_eq!(answers_are_the_models(Kind::Sat, 0, &[vec![]]), 0);
    assert_eq!(answers_are_the_models(Kind::Sat, 6, &[vec![1, -2, 3, -4, -5, 6]]), 63);
    // K(3, 3) is not planar.
    assert_eq!(answers_are_the_models(Kind::OneInThree, 3, &vec![vec![1, 2, 3]; 3]), 3);
}
