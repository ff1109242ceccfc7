//! The board with its variables, wires and clauses tinted and labelled.

use pencilsat_puzzle::tiles::Gadget;
use pencilsat_puzzle::{Cell, Direction, Highlight, Scene, Tint, Value};

use crate::layout::column;
use crate::{Reduced, Tiling};

impl Reduced {
    /// With an `answer` that is drawn in, and each wire has the tint of its signal.
    pub fn scene(&self, answer: Option<&[Value]>) -> Scene {
        let (tiling, mut scene) = (&self.tiling, self.tiling.scene(answer));
        let name = |literal: i32| match literal.unsigned_abs() {
            variable if variable > self.problem.variables => "empty".into(),
            variable => format!("{}x{variable}", if literal < 0 { "¬" } else { "" }),
        };
        let mut label = |tile: Cell, tint: Tint, text: String| {
            let [first, last] = tiling.inside(tile);
            scene.highlights.push(Highlight { first, last, tint, label: Some(text) });
        };
        let choices = tiling
            .tiles
            .iter()
            .filter(|(tile, placed)| tile.row == 0 && placed.gadget == Gadget::Choice);
        for (tile, _) in choices {
            let signal =
                answer.and_then(|answer| tiling.signals(tile, answer)[Direction::Down as usize]);
            let value = signal.map(|signal| format!(" = {}", u8::from(signal))).unwrap_or_default();
            label(tile, Tint::Variable, name(tile.col as i32 + 1) + &value);
        }
        for line in &self.layout.lines {
            for &literal in &line.literals {
                let tile = Cell { row: line.row, col: column(literal) };
                label(tile, Tint::Clause, format!("C{}: {}", line.clause + 1, name(literal)));
            }
        }
        scene
    }
}

impl Tiling {
    /// The board with a band through each port, from the middle of one tile to that of the next.
    pub fn scene(&self, answer: Option<&[Value]>) -> Scene {
        let mut scene = self.puzzle.scene(answer.into_iter().flatten().copied().map(Some));
        for (a, b) in self.tiles.shape().edges() {
            let side = if a.row == b.row { Direction::Right } else { Direction::Down };
            let tint = match answer.and_then(|answer| self.signals(a, answer)[side as usize]) {
                _ if !self.tiles[a].is_open(side) => continue,
                Some(true) => Tint::True,
                Some(false) => Tint::False,
                None => Tint::Wire,
            };
            scene.highlights.push(Highlight {
                first: self.centre(a),
                last: self.centre(b),
                tint,
                label: None,
            });
        }
        scene
    }
}
