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

    pub fn named(name: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// Why a problem of this kind cannot have the clause, if it cannot.
    fn objection(self, clause: &[i32]) -> Option<String> {
        let cause = match (self, clause.iter().find(|&&literal| literal < 0)) {
            (Kind::Sat, _) => None,
            (_, Some(literal)) => Some(format!("{literal} is negative")),
            _ => (clause.len() != 3).then(|| format!("this one has {}", clause.len())),
        };
        cause.map(|cause| {
            format!("a clause of one-in-three has three positive literals, but {cause}")
        })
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
    /// It has at least so many `variables`, and all that its clauses name.
    pub fn new(kind: Kind, variables: u32, listed: &[Vec<i32>]) -> Result<Problem> {
        let mut clauses = Formula::default();
        for (index, clause) in listed.iter().enumerate() {
            let zero = clause.contains(&0).then(|| "0 is no literal".to_owned());
            if let Some(cause) = zero.or_else(|| kind.objection(clause)) {
                return Err(ErrorKind::Input.because(format!("clause {}: {cause}", index + 1)));
            }
            clauses.push(clause);
        }
        match variables.max(clauses.variables()) {
            variables if variables < i32::MAX as u32 => Ok(Problem { kind, variables, clauses }),
            variables => {
                Err(ErrorKind::Input.because(format!("{variables} variables are too many")))
            }
        }
    }

    pub fn read(kind: Kind, dimacs: &str) -> Result<Problem> {
        let dimacs = dimacs.replace("\r\n", "\n").replace('\r', "\n");
        let reader = Reader::new(dimacs.as_bytes())?;
        let (variables, mut clauses, mut fault) = (reader.variables, Formula::default(), None);
        reader.for_each_clause(|clause, line| {
            fault =
                fault.take().or_else(|| Some(format!("line {line}: {}", kind.objection(clause)?)));
            clauses.push(clause);
        })?;
        fault.map_or(Ok(Problem { kind, variables, clauses }), |fault| {
            Err(ErrorKind::Input.because(fault))
        })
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
