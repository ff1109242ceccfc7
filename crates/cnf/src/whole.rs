//! Constraints that OPB, KNF or MiniZinc state whole, where DIMACS needs many clauses.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::connectivity::Connectivity;
use crate::{Cnf, Emitted, Format, Lit};

#[derive(Clone, Debug)]
pub enum Whole {
    Linear(Linear),
    /// The others are only in MiniZinc.
    Integer(Integer),
    /// The integers of these names.
    AllDifferent(Vec<String>),
    /// The cells that hold form blocks of these lengths.
    Blocks(Vec<Lit>, Vec<usize>),
    Connected(Connectivity),
}

/// Σ factor · variable ≥ bound, or = bound. No variable comes twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    pub terms: Vec<(u32, i128)>,
    pub bound: i128,
    pub is_equation: bool,
}

/// A variable that has exactly one of some values, each with its literal.
#[derive(Clone, Debug)]
pub struct Integer {
    pub name: String,
    pub options: Vec<(i128, Lit)>,
}

impl Linear {
    /// Σ factor · \[literal\] ≥ bound.
    pub fn new(terms: impl IntoIterator<Item = (Lit, i128)>, mut bound: i128) -> Linear {
        let mut factors = BTreeMap::new();
        for (lit, factor) in terms {
            // [¬x] = 1 − x
            let is_negated = lit.dimacs().map_or(lit == Lit::TRUE, |literal| literal < 0);
            bound -= if is_negated { factor } else { 0 };
            if let Some(literal) = lit.dimacs() {
                *factors.entry(literal.unsigned_abs()).or_insert(0) +=
                    if is_negated { -factor } else { factor };
            }
        }
        let terms = factors.into_iter().filter(|&(_, factor)| factor != 0).collect();
        Linear { terms, bound, is_equation: false }
    }

    pub fn of_clause(literals: &[i32]) -> Linear {
        let terms =
            literals.iter().map(|literal| (literal.unsigned_abs(), literal.signum().into()));
        let negated = literals.iter().filter(|&&literal| literal < 0).count();
        Linear { terms: terms.collect(), bound: 1 - negated as i128, is_equation: false }
    }

    /// The same over literals, with positive factors.
    pub fn normal_form(&self) -> (Vec<(Lit, i128)>, i128) {
        let term = |&(variable, factor): &(u32, i128)| {
            let lit = Lit::positive(variable);
            (if factor < 0 { !lit } else { lit }, factor.abs())
        };
        let least: i128 = self.terms.iter().map(|&(_, factor)| factor.min(0)).sum();
        (self.terms.iter().map(term).collect(), self.bound - least)
    }

    /// Whether no values of the variables that have none could meet its bounds.
    pub fn is_broken(&self, value: impl Fn(u32) -> Option<bool>) -> bool {
        let extreme = |open: fn(i128, i128) -> i128| -> i128 {
            let term = |&(variable, factor): &(u32, i128)| {
                value(variable).map_or(open(factor, 0), |holds| factor * i128::from(holds))
            };
            self.terms.iter().map(term).fold(0, i128::saturating_add)
        };
        extreme(i128::max) < self.bound || self.is_equation && extreme(i128::min) > self.bound
    }
}

impl Whole {
    pub fn lits(&self) -> Vec<Lit> {
        match self {
            Whole::Linear(linear) => {
                linear.terms.iter().map(|term| Lit::positive(term.0)).collect()
            }
            Whole::Integer(integer) => integer.options.iter().map(|option| option.1).collect(),
            Whole::AllDifferent(_) => Vec::new(),
            Whole::Blocks(cells, _) => cells.clone(),
            Whole::Connected(graph) => {
                let edges = graph.edges.iter().flatten().map(|edge| &edge.1);
                graph.active.iter().chain(edges).copied().collect()
            }
        }
    }

    #[must_use]
    pub fn renamed(self, rename: impl Fn(Lit) -> Lit) -> Whole {
        match self {
            Whole::Linear(Linear { terms, bound, is_equation }) => {
                let terms = terms.into_iter().map(|(old, by)| (rename(Lit::positive(old)), by));
                Whole::Linear(Linear { is_equation, ..Linear::new(terms, bound) })
            }
            Whole::Integer(Integer { name, options }) => {
                let options = options.into_iter().map(|(value, lit)| (value, rename(lit)));
                Whole::Integer(Integer { name, options: options.collect() })
            }
            Whole::Blocks(cells, lengths) => {
                Whole::Blocks(cells.into_iter().map(rename).collect(), lengths)
            }
            Whole::Connected(graph) => Whole::Connected(graph.renamed(rename)),
            Whole::AllDifferent(_) => self,
        }
    }
}

/// These are only for a format that keeps counts whole.
impl Cnf<'_> {
    /// Requires Σ factor · \[literal\] to lie in `range`.
    pub fn linear(&mut self, terms: &[(Lit, i128)], range: RangeInclusive<i128>) -> Emitted {
        let (least, most) = range.into_inner();
        let above = Linear::new(terms.iter().copied(), least);
        let (normal, degree) = above.normal_form();
        let is_inside = (1..normal.iter().map(|term| term.1).sum()).contains(&degree);
        if least == most && is_inside && self.format() != Format::Knf {
            return self.whole(Whole::Linear(Linear { is_equation: true, ..above }));
        }
        self.at_least_if(Lit::TRUE, terms.iter().copied(), least)?;
        self.at_least_if(Lit::TRUE, terms.iter().map(|&(lit, factor)| (lit, -factor)), -most)
    }

    /// Requires Σ factor · \[literal\] ≥ `least` if `condition` holds. Otherwise ¬condition makes up for all that is missing.
    pub fn at_least_if(
        &mut self,
        condition: Lit,
        terms: impl IntoIterator<Item = (Lit, i128)>,
        least: i128,
    ) -> Emitted {
        let (mut terms, degree) = Linear::new(terms, least).normal_form();
        if degree > terms.iter().map(|term| term.1).sum() {
            return self.clause([!condition]);
        }
        terms.push((!condition, degree.max(0)));
        let linear = Linear::new(terms, degree);
        let (terms, degree) = linear.normal_form();
        if degree <= 0 {
            return Ok(());
        } else if terms.iter().all(|term| term.1 >= degree) {
            return self.clause(terms.into_iter().map(|term| term.0));
        } else if self.format() != Format::Knf {
            return self.whole(Whole::Linear(linear));
        }
        // KNF has no factors, so a literal counts again through new variables that imply it.
        let mut counted = terms.iter().map(|term| (term.0, 1)).collect_vec();
        for (lit, factor) in terms {
            for _ in 1..factor.min(degree) {
                let n = self.serial();
                let copy = self.variable(format_args!("copy{n}: implies {}", lit.named()))?;
                self.clause([!copy, lit])?;
                counted.push((copy, 1));
            }
        }
        self.whole(Whole::Linear(Linear::new(counted, degree)))
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::testing::assignments;
    use crate::{Assignment, Deadline, Formula};

    #[test]
    fn a_linear_constraint_allows_exactly_its_sums_in_each_format() {
        let (random, never) = (&mut ChaCha8Rng::seed_from_u64(1), Deadline::never());
        let lits = [1, -1, 2, -2, 3, -3].map(|literal| Lit::from_dimacs(literal).unwrap());
        let lits = [&lits[..], &[Lit::TRUE, Lit::FALSE]].concat();
        for format in [Format::Opb, Format::Knf].repeat(500) {
            let terms = (0..random.random_range(0..5))
                .map(|_| (*lits.choose(random).unwrap(), random.random_range(-1..3)))
                .collect_vec();
            let least = random.random_range(-1..4);
            let (condition, most) = match random.random() {
                true => (*lits.choose(random).unwrap(), None),
                false => (Lit::TRUE, Some(least + random.random_range(0..2))),
            };
            let mut formula = Formula::new(format);
            let mut cnf = Cnf::new(&mut formula, &never).after(3).in_format(format);
            match most {
                Some(most) => cnf.linear(&terms, least..=most).unwrap(),
                None => cnf.at_least_if(condition, terms.clone(), least).unwrap(),
            }
            let variables = cnf.variables();
            let models = assignments(variables as usize).map(|values| {
                let literals = (1..).zip(values).map(|(v, holds)| if holds { v } else { -v });
                Assignment::from_literals(variables, &literals.collect_vec())
            });
            let inputs = |model: &Assignment| [1, 2, 3].map(|literal| model.holds_dimacs(literal));
            for same in models.into_group_map_by(inputs).values() {
                let holding = terms.iter().filter(|term| same[0].holds(term.0));
                let sum: i128 = holding.map(|term| term.1).sum();
                assert_eq!(
                    same.iter().any(|model| formula.first_broken(model).is_none()),
                    !same[0].holds(condition) || (least..=most.unwrap_or(99)).contains(&sum),
                    "{terms:?} {least} {most:?} {condition:?}"
                );
            }
        }
    }
}
