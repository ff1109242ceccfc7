//! Lays a formula out as a puzzle with one answer for each model, in any genre that has tiles.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! ```text
//! Problem ─lay out→ a grid of gadgets ─fill in tiles→ Tiling ─answer→ signals ─→ model
//! ```

mod free_ports;
mod layout;
mod picture;
mod problem;
mod tiling;

use pencilsat_engine::{ErrorKind, Result, with_commas};
use pencilsat_puzzle::limits::MAX_SIDE;
use pencilsat_puzzle::{Cell, Direction, Genre, Puzzle, Shape, Value};

pub use free_ports::with_free_ports;
use layout::Layout;
pub use problem::{Kind, Problem};
pub use tiling::{Placed, Tiling};

/// A problem as a puzzle.
pub struct Reduced {
    problem: Problem,
    layout: Layout,
    tiling: Tiling,
}

impl Reduced {
    /// Fails at once if the genre has no tiles, or the board would be too large.
    pub fn new(problem: Problem, genre: &'static Genre) -> Result<Reduced> {
        if genre.tiles.is_none() {
            return Err(
                ErrorKind::Input.because(format!("there is no reduction to {}", genre.name))
            );
        }
        let layout = Layout::new(&problem);
        let Shape { rows, cols } = Tiling::board_shape(genre, layout.shape());
        if rows.max(cols) > MAX_SIDE {
            let [rows, cols] = [rows, cols].map(|side| with_commas(side as u128));
            return Err(ErrorKind::Input.because(format!(
                "the formula is too large: as a {} it would take {rows} rows and {cols} columns, and the limit is {MAX_SIDE} cells a side",
                genre.name
            )));
        }
        Ok(Reduced { tiling: Tiling::new(genre, layout.tiles()), problem, layout })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.tiling.puzzle
    }

    /// The literals of the model that a right answer stands for. It is checked against the formula.
    pub fn model(&self, answer: &[Value]) -> Result<Vec<i32>> {
        let literal = |col: usize| {
            let is_true = self.tiling.signals(Cell { row: 0, col }, answer)
                [Direction::Down as usize]
                == Some(true);
            if is_true { col as i32 + 1 } else { -(col as i32 + 1) }
        };
        let model: Vec<i32> = (0..self.problem.variables as usize).map(literal).collect();
        match self.problem.broken_clause(&model) {
            None => Ok(model),
            Some(index) => Err(ErrorKind::Solver.because(format!(
                "the reduction is wrong: the answer's model breaks clause {}",
                index + 1
            ))),
        }
    }
}
