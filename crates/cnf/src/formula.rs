use crate::{Emitted, Sink};

/// Clauses held in memory, in one flat vector.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    /// Each clause's length, then its literals.
    words: Vec<i32>,
    clauses: usize,
    variables: u32,
}

impl Formula {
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
}
