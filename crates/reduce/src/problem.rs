//! A formula, and what its clauses ask for.

use pencilsat_cnf::Formula;
use pencilsat_cnf::dimacs::Reader;
use pencilsat_engine::{ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// At least one literal of each clause holds.
    Sat,
    /// Each clause has three positive literals, and exactly one of them holds.
    OneInThree,
}

impl Kind {
    pub const ALL: [Kind; 2] = [Kind::Sat, Kind::OneInThree];

    pub fn name(self) -> &'static str {
        ["sat", "one-in-three"][self as usize]
    }

    /// The genre for which its reduction was first published.
    pub fn usual_genre(self) -> &'static str {
        ["knossos", "choco-banana"][self as usize]
    }
}

pub struct Problem {
    pub kind: Kind,
    /// As the header declares them, used or not.
    pub variables: u32,
    pub clauses: Formula,
}

impl Problem {
    pub fn read(kind: Kind, dimacs: &str) -> Result<Problem> {
        let dimacs = dimacs.replace("\r\n", "\n").replace('\r', "\n");
        let reader = Reader::new(dimacs.as_bytes())?;
        let (variables, mut clauses, mut fault) = (reader.variables, Formula::default(), None);
        reader.for_each_clause(|clause, line| {
            let cause = match (kind, clause.iter().find(|&&literal| literal < 0)) {
                (Kind::Sat, _) => None,
                (_, Some(literal)) => Some(format!("{literal} is negative")),
                _ => (clause.len() != 3).then(|| format!("this one has {}", clause.len())),
            };
            fault = fault.take().or(cause.map(|cause| (line, cause)));
            clauses.push(clause);
        })?;
        match fault {
            None => Ok(Problem { kind, variables, clauses }),
            Some((line, cause)) => Err(ErrorKind::Input.because(format!(
                "line {line}: a clause of one-in-three has three positive literals, but {cause}"
            ))),
        }
    }

    /// The first clause that does not hold. `model` has a literal for each variable, in order.
    pub fn broken_clause(&self, model: &[i32]) -> Option<usize> {
        self.clauses.iter().position(|clause| {
            let held = clause
                .iter()
                .filter(|&&literal| model[literal.unsigned_abs() as usize - 1] == literal)
                .count();
            held == 0 || held > 1 && self.kind == Kind::OneInThree
        })
    }
}
