use crate::{Assignment, Emitted, Format, Integer, Linear, Sink, Whole};

/// Clauses held in memory, in one flat vector.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    /// Each clause's length, then its literals.
    words: Vec<i32>,
    clauses: usize,
    variables: u32,
    pub format: Format,
    /// There are none in DIMACS.
    pub wholes: Vec<Whole>,
}

impl Formula {
    pub fn new(format: Format) -> Formula {
        Formula { format, ..Formula::default() }
    }

    pub fn push_whole(&mut self, whole: Whole) {
        let literals = whole.lits().into_iter().filter_map(|lit| lit.dimacs());
        self.variables = literals.map(i32::unsigned_abs).fold(self.variables, u32::max);
        self.wholes.push(whole);
    }

    pub fn linear(&self) -> impl Iterator<Item = &Linear> {
        self.wholes.iter().filter_map(|whole| match whole {
            Whole::Linear(linear) => Some(linear),
            _ => None,
        })
    }

    pub fn integers(&self) -> impl Iterator<Item = &Integer> {
        self.wholes.iter().filter_map(|whole| match whole {
            Whole::Integer(integer) => Some(integer),
            _ => None,
        })
    }

    /// The place of the first linear constraint or clause that `model` breaks, in the order of a file and from 1.
    pub fn first_broken(&self, model: &Assignment) -> Option<usize> {
        let value = |variable| Some(model.holds_dimacs(variable as i32));
        let sums = self.linear().map(|linear| linear.is_broken(value));
        let mut all = sums.chain(self.iter().map(|clause| !model.satisfies(clause)));
        all.position(|is_broken| is_broken).map(|index| index + 1)
    }

    pub fn push(&mut self, clause: &[i32]) {
        self.words.push(clause.len() as i32);
        self.words.extend_from_slice(clause);
        self.clauses += 1;
        self.variables = clause.iter().fold(self.variables, |most, l| most.max(l.unsigned_abs()));
    }

    pub fn len(&self) -> usize {
        self.clauses
    }

    pub fn is_empty(&self) -> bool {
        self.clauses == 0
    }

    /// The highest variable in any clause.
    pub fn variables(&self) -> u32 {
        self.variables
    }

    pub fn iter(&self) -> impl Iterator<Item = &[i32]> {
        let mut rest = self.words.as_slice();
        std::iter::from_fn(move || {
            let (&length, tail) = rest.split_first()?;
            let (clause, tail) = tail.split_at(length as usize);
            rest = tail;
            Some(clause)
        })
    }
}

impl Sink for Formula {
    fn clause(&mut self, literals: &[i32]) -> Emitted {
        self.push(literals);
        Ok(())
    }

    fn whole(&mut self, whole: Whole) {
        self.push_whole(whole);
    }
}
