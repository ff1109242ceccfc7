//! The size of a formula, in seconds however large it is.

use pencilsat_cnf::{Deadline, Emitted, FormulaStats, Group, Stop};
use pencilsat_puzzle::GroupSize;

use crate::compile::Recipe;
use crate::dimacs::Export;
use crate::{DEFAULT_MAX_CLAUSES, Result};

/// Beyond this many variables, a size that can be worked out is not measured.
const MAX_MEASURED_VARIABLES: u128 = 3_000_000;
/// Clauses are counted up to the limit for solving, or up to this many a cell if that is more.
const COUNTED_PER_CELL: u64 = 100;

/// Of the file that `encode` writes.
pub struct Measured {
    pub variables: u128,
    pub clauses: u128,
    pub literals: u128,
    pub bytes: u128,
    pub groups: Vec<GroupSize>,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    #[default]
    Exact,
    /// All but the bytes are exact.
    BytesEstimated,
    /// The counting was stopped, by its limit or the time.
    LowerBound,
}

impl Precision {
    pub fn name(self) -> &'static str {
        match self {
            Precision::Exact => "exact",
            Precision::BytesEstimated => "bytes-estimated",
            Precision::LowerBound => "lower-bound",
        }
    }
}

/// The size, and the formula ready to be made or the reason why it was not counted to the end.
pub fn measure(recipe: &Recipe, deadline: &Deadline) -> Result<(Measured, Emitted<Export>)> {
    if let Some(size) = worked_out(recipe) {
        return Ok((size, Err(Stop::TooLarge)));
    }
    let cells = recipe.puzzle.shape().area() as u64;
    let allowance = recipe.max_clauses.max(DEFAULT_MAX_CLAUSES).max(COUNTED_PER_CELL * cells);
    let mut stats = FormulaStats::default();
    match recipe.emit(&mut stats, allowance, deadline) {
        Ok(compiled) => {
            let export = Export::measured(recipe.clone(), stats, compiled, deadline)?;
            let groups = export.groups().iter().map(widened).collect();
            Ok((Measured::of(groups, export.size().bytes.into(), Precision::Exact), Ok(export)))
        }
        Err(stop) => {
            let (groups, bytes) =
                (stats.groups().map(widened).collect(), stats.total().bytes.into());
            let size = Measured::of(groups, bytes, Precision::LowerBound);
            let passed = if matches!(stop, Stop::TooLarge) { allowance } else { 0 };
            Ok((Measured { clauses: size.clauses.max(passed.into()), ..size }, Err(stop)))
        }
    }
}

/// For a formula that would take long to count, and is too large to solve.
fn worked_out(recipe: &Recipe) -> Option<Measured> {
    let groups = recipe.encoder.encoding()?.exact_size?(&recipe.puzzle);
    // Most of a group's literals are negative, and about as long as the newest variable.
    let (mut newest, mut bytes) = (1u128, 0);
    for group in &groups {
        newest += group.variables;
        bytes += group.literals * (u128::from(newest.ilog10()) + "-1 ".len() as u128)
            + 2 * group.clauses;
    }
    let size = Measured::of(groups, bytes, Precision::BytesEstimated);
    (size.variables > MAX_MEASURED_VARIABLES && size.clauses > recipe.max_clauses.into())
        .then_some(size)
}

fn widened(Group { name, size, .. }: &Group) -> GroupSize {
    GroupSize {
        name,
        variables: size.variables.into(),
        clauses: size.clauses.into(),
        literals: size.literals.into(),
    }
}

impl Measured {
    fn of(groups: Vec<GroupSize>, bytes: u128, precision: Precision) -> Measured {
        let total = |of: fn(&GroupSize) -> u128| groups.iter().map(of).sum();
        Measured {
            variables: total(|group| group.variables),
            clauses: total(|group| group.clauses),
            literals: total(|group| group.literals),
            bytes,
            groups,
            precision,
        }
    }
}
