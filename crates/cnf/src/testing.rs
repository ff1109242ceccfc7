//! Brute force, against which this crate's constraints are tested.

use crate::{Cnf, Deadline, Emitted, Formula, Lit};

/// The formula that `encode` writes over the variables 1 to `inputs`.
pub fn build<T>(
    inputs: usize,
    encode: impl FnOnce(&mut Cnf, &[Lit]) -> Emitted<T>,
) -> (Formula, T) {
    let (mut formula, deadline) = (Formula::default(), Deadline::never());
    let mut cnf = Cnf::new(&mut formula, &deadline);
    let lits: Vec<Lit> = (0..inputs).map(|_| cnf.variable().unwrap()).collect();
    let result = encode(&mut cnf, &lits).unwrap();
    (formula, result)
}

pub fn assignments(inputs: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1u32 << inputs).map(move |bits| (0..inputs).map(|i| bits >> i & 1 == 1).collect())
}

/// Whether the formula has a model that starts with `inputs`.
pub fn extends(formula: &Formula, inputs: &[bool]) -> bool {
    let mut values: Vec<Option<bool>> = inputs.iter().copied().map(Some).collect();
    values.resize(values.len().max(formula.variables() as usize), None);
    search(formula, values)
}

fn search(formula: &Formula, mut values: Vec<Option<bool>>) -> bool {
    let index = |literal: i32| literal.unsigned_abs() as usize - 1;
    loop {
        let (mut forced, mut branch) = (false, None);
        for clause in formula.iter() {
            if clause.iter().any(|&l| values[index(l)] == Some(l > 0)) {
                continue;
            }
            let mut open = clause.iter().filter(|&&l| values[index(l)].is_none());
            match (open.next(), open.next()) {
                (None, _) => return false,
                (Some(&l), None) => (values[index(l)], forced) = (Some(l > 0), true),
                (Some(&l), _) => branch = Some(index(l)),
            }
        }
        if !forced {
            let Some(branch) = branch else { return true };
            return [true, false].into_iter().any(|value| {
                values[branch] = Some(value);
                search(formula, values.clone())
            });
        }
    }
}

/// Asserts that the clauses allow exactly the assignments of their inputs that `allowed` does.
pub fn assert_accepts(
    inputs: usize,
    encode: impl FnOnce(&mut Cnf, &[Lit]) -> Emitted,
    allowed: impl Fn(&[bool]) -> bool,
) {
    let (formula, ()) = build(inputs, encode);
    for values in assignments(inputs) {
        assert_eq!(extends(&formula, &values), allowed(&values), "for {values:?}");
    }
}
