use crate::Lit;

/// A truth value for every variable. One that was never set is false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    values: Vec<bool>,
}

impl Assignment {
    /// Reads DIMACS literals, leaving out variables beyond `variables`.
    pub fn from_literals(variables: u32, literals: &[i32]) -> Assignment {
        let mut values = vec![false; variables as usize + 1];
        for &literal in literals {
            if let Some(value) = values.get_mut(literal.unsigned_abs() as usize) {
                *value = literal > 0;
            }
        }
        Assignment { values }
    }

    pub fn holds(&self, lit: Lit) -> bool {
        lit.dimacs().map_or(lit == Lit::TRUE, |literal| self.holds_dimacs(literal))
    }

    pub fn holds_dimacs(&self, literal: i32) -> bool {
        let value = self.values.get(literal.unsigned_abs() as usize);
        value.copied().unwrap_or(false) == (literal > 0)
    }

    pub fn satisfies(&self, clause: &[i32]) -> bool {
        clause.iter().any(|&literal| self.holds_dimacs(literal))
    }
}
