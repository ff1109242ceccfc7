//! Where a constraint comes from, and what a person would call it.

use std::fmt;

use pencilsat_board::{Cell, Shape};

/// The rule that a constraint stands for, and its name in sentences. It displays as that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) rule: &'static str,
    name: &'static str,
    number: Option<usize>,
    pub(crate) clue: Option<Cell>,
}

impl Origin {
    /// `rule` is one word, such as `no-repeat`. It names the clauses in DIMACS comments, and for plain
    /// clauses the steps of an explanation too.
    ///
    /// `name` is what a person would say: `"the sea"`, `"row {number}"`, `"the {number} at {cell}"`.
    pub const fn new(rule: &'static str, name: &'static str) -> Origin {
        Origin { rule, name, number: None, clue: None }
    }

    /// Gives the name its `{number}`.
    #[must_use]
    pub const fn number(self, number: usize) -> Origin {
        Origin { number: Some(number), ..self }
    }

    /// Ties the constraint to the clue in a cell, which is the name's `{cell}`, in its `{row}` and `{column}`.
    #[must_use]
    pub const fn at(self, cell: Cell) -> Origin {
        Origin { clue: Some(cell), ..self }
    }

    /// "row 3" or "column 5", for the line at this `index` of [`Shape::lines`].
    pub const fn line(rule: &'static str, shape: Shape, index: usize) -> Origin {
        match index.checked_sub(shape.rows) {
            None => Origin::new(rule, "row {number}").number(index + 1),
            Some(col) => Origin::new(rule, "column {number}").number(col + 1),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number.map_or("?".into(), |number| number.to_string());
        let cell = self.clue.map_or("?".into(), |cell| cell.to_string());
        let mut name = self.name.replace("{number}", &number).replace("{cell}", &cell);
        if let Some(Cell { row, col }) = self.clue {
            name = name.replace("{row}", &(row + 1).to_string());
            name = name.replace("{column}", &(col + 1).to_string());
        }
        f.write_str(&name)
    }
}
