//! The classic families of formulas, to be laid out as puzzles.

use itertools::Itertools;
use pencilsat_cnf::{Assignment, Deadline, Formula, Stop};
use pencilsat_engine::{ErrorKind, Result, Settings};
use pencilsat_puzzle::generator::{Parameter, Random};
use pencilsat_sat::{Outcome, load};
use rand::prelude::*;

#[derive(Debug)]
pub struct FormulaFamily {
    pub name: &'static str,
    pub description: &'static str,
    pub parameters: &'static [Parameter],
    /// Takes a value for each parameter, in their order.
    pub build: fn(&[usize], &mut Random, &Deadline) -> Result<Posed>,
}

/// A formula with its verdict, and the reason for that.
pub struct Posed {
    pub clauses: Formula,
    pub variables: u32,
    pub is_satisfiable: bool,
    pub reason: String,
}

pub static FORMULA_FAMILIES: [FormulaFamily; 3] = [
    FormulaFamily {
        name: "3-sat",
        description: "The formula is a random 3-CNF with 4.26 clauses for each variable, where about half of the large \
            ones have a model.",
        parameters: &[Parameter {
            name: "variables",
            meaning: "of the formula",
            range: 3..=99,
            usual: 10,
        }],
        build: random_3_sat,
    },
    FormulaFamily {
        name: "pigeonhole",
        description: "The formula puts each pigeon in a hole, and no two in one. With a pigeon too many, every \
            resolution proof grows exponentially.",
        parameters: &[
            Parameter { name: "holes", meaning: "of the formula", range: 1..=9, usual: 4 },
            Parameter {
                name: "extra",
                meaning: "pigeons beyond the holes",
                range: 0..=1,
                usual: 1,
            },
        ],
        build: pigeonhole,
    },
    FormulaFamily {
        name: "parity",
        description: "The formula is Tseitin's: each edge of a random graph of degree three is a variable, and each \
            vertex fixes the parity of its edges. Gaussian elimination settles it at once, and resolution does not.",
        parameters: &[
            Parameter { name: "pairs", meaning: "of vertices", range: 2..=33, usual: 6 },
            Parameter {
                name: "odd",
                meaning: "1 if the parities add up to an odd number, so that there is no model",
                range: 0..=1,
                usual: 1,
            },
        ],
        build: parity,
    },
];

/// In hundredths.
const THRESHOLD: usize = 426;

fn either_sign(variable: usize, random: &mut Random) -> i32 {
    if random.random() { variable as i32 } else { -(variable as i32) }
}

fn random_3_sat(values: &[usize], random: &mut Random, deadline: &Deadline) -> Result<Posed> {
    let (variables, mut clauses) = (values[0], Formula::default());
    for _ in 0..(variables * THRESHOLD + 50) / 100 {
        let chosen = rand::seq::index::sample(random, variables, 3);
        clauses.push(&chosen.into_iter().map(|index| either_sign(index + 1, random)).collect_vec());
    }
    let mut solver = Settings::default().sat_solver();
    load(&mut *solver, &clauses, deadline)?;
    let (is_satisfiable, reason) = match solver.solve(&[], deadline)? {
        Outcome::Satisfiable(literals) => {
            let model = Assignment::from_literals(variables as u32, &literals);
            if !clauses.iter().all(|clause| model.satisfies(clause)) {
                return Err(ErrorKind::Solver.because("the solver gave a wrong model"));
            }
            (true, "A SAT solver found a model of the small formula itself, which was checked.")
        }
        Outcome::Unsatisfiable => (false, "A SAT solver refuted the small formula itself."),
        _ => return Err(Stop::OutOfTime.into()),
    };
    Ok(Posed { clauses, variables: variables as u32, is_satisfiable, reason: reason.into() })
}

/// A hole's variables are neighbours, so that the clauses of different holes share rows of the board.
fn pigeonhole(values: &[usize], random: &mut Random, _: &Deadline) -> Result<Posed> {
    let (holes, pigeons, mut clauses) = (values[0], values[0] + values[1], Formula::default());
    let of_hole = |hole: usize| {
        let mut literals =
            (1..=pigeons).map(|pigeon| either_sign(hole * pigeons + pigeon, random)).collect_vec();
        literals.shuffle(random);
        literals
    };
    let sits = (0..holes).map(of_hole).collect_vec();
    (0..pigeons)
        .for_each(|pigeon| clauses.push(&sits.iter().map(|hole| hole[pigeon]).collect_vec()));
    sits.iter()
        .flat_map(|hole| hole.iter().tuple_combinations())
        .for_each(|(a, b)| clauses.push(&[-a, -b]));
    let reason = format!("The formula has {pigeons} pigeons for {holes} holes.");
    Ok(Posed {
        clauses,
        variables: (holes * pigeons) as u32,
        is_satisfiable: pigeons <= holes,
        reason,
    })
}

/// The graph is a cycle, which keeps it connected, with a random matching of its vertices.
fn parity(values: &[usize], random: &mut Random, _: &Deadline) -> Result<Posed> {
    let (vertices, is_odd) = (2 * values[0], values[1] == 1);
    let mut matched = (0..vertices).collect_vec();
    matched.shuffle(random);
    let chords = matched.into_iter().tuples().map(|(a, b)| (a.min(b), a.max(b)));
    let edges = (0..vertices)
        .map(|vertex| (vertex, (vertex + 1) % vertices))
        .chain(chords)
        .sorted()
        .collect_vec();

    let mut charges = (1..vertices).map(|_| random.random()).collect_vec();
    charges.push(charges.iter().fold(is_odd, |sum, charge| sum ^ charge));
    let mut clauses = Formula::default();
    for (vertex, charge) in charges.into_iter().enumerate() {
        let own = edges
            .iter()
            .positions(|&(a, b)| a == vertex || b == vertex)
            .map(|index| index as i32 + 1);
        // A clause forbids the values that make its literals false.
        for clause in own.map(|variable| [variable, -variable]).multi_cartesian_product() {
            if (clause.iter().filter(|&&literal| literal < 0).count() % 2 == 1) != charge {
                clauses.push(&clause);
            }
        }
    }
    let total = if is_odd {
        "odd, but each edge counts twice in it"
    } else {
        "even, and the graph is connected"
    };
    let reason = format!("The sum of the vertices' parities is {total}.");
    Ok(Posed { clauses, variables: edges.len() as u32, is_satisfiable: !is_odd, reason })
}
