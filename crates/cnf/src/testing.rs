//! Brute force, against which this crate's constraints are tested.

use itertools::Itertools;
use varisat::{ExtendFormula, Solver};

use crate::{Cnf, Deadline, Emitted, Formula, Listing, Lit, Part, Parts};

/// The formula that `encode` writes over the variables 1 to `inputs`.
pub fn build<T>(
    inputs: usize,
    encode: impl FnOnce(&mut Cnf, &[Lit]) -> Emitted<T>,
) -> (Formula, T) {
    let (mut formula, deadline) = (Formula::default(), Deadline::never());
    let mut cnf = Cnf::new(&mut formula, &deadline);
    let lits: Vec<Lit> = (0..inputs).map(|_| cnf.variable("x").unwrap()).collect();
    let result = encode(&mut cnf, &lits).unwrap();
    (formula, result)
}

pub fn choose(cnf: &mut Cnf, part: Part, listed: &'static Listing) {
    cnf.choose(Parts::default().with(part, listed));
}

pub fn ones(values: &[bool]) -> usize {
    values.iter().filter(|&&value| value).count()
}

pub fn assignments(inputs: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1u32 << inputs).map(move |bits| (0..inputs).map(|i| bits >> i & 1 == 1).collect())
}

/// Tells for any values of the first variables whether the formula has a model that starts with them.
pub fn extends(formula: &Formula) -> impl FnMut(&[bool]) -> bool {
    let lit = |literal: i32| varisat::Lit::from_dimacs(literal as isize);
    let mut solver = Solver::new();
    formula
        .iter()
        .for_each(|clause| solver.add_clause(&clause.iter().copied().map(lit).collect_vec()));
    move |inputs| {
        let assumed = (1..).zip(inputs).map(|(v, &holds)| lit(if holds { v } else { -v }));
        solver.assume(&assumed.collect_vec());
        solver.solve().unwrap()
    }
}

/// Asserts that the clauses allow exactly the assignments of their inputs that `allowed` does.
pub fn assert_accepts(
    inputs: usize,
    encode: impl FnOnce(&mut Cnf, &[Lit]) -> Emitted,
    allowed: impl Fn(&[bool]) -> bool,
) {
    let (formula, ()) = build(inputs, encode);
    let mut extends = extends(&formula);
    for values in assignments(inputs) {
        assert_eq!(extends(&values), allowed(&values), "for {values:?}");
    }
}
