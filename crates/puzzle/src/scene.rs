//! A picture of a board that knows no genre and no medium.

use crate::{Cell, Domain, Grid, Place, SHADED, Slot, Value};

#[derive(Clone, Debug)]
pub struct Scene {
    pub tiles: Grid<Tile>,
    /// Whether lines between the cells are needed to read it, as with digits.
    pub ruled: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub fill: Fill,
    pub label: Label,
    /// Whether it is pointed out: it differs between two answers, or breaks a rule.
    pub marked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    #[default]
    Blank,
    Shaded,
    /// Known not to be shaded.
    Unshaded,
    /// No part of the answer, like Kakuro's black cells.
    Blocked,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Label {
    #[default]
    None,
    Clue(String),
    /// Two clues either side of a diagonal.
    Split {
        down: Option<u32>,
        across: Option<u32>,
    },
    /// What the solver wrote.
    Entry(Value),
}

impl Scene {
    /// Draws in each slot that has a value.
    pub fn fill_in(&mut self, slots: &[Slot], values: impl IntoIterator<Item = Option<Value>>) {
        for (slot, value) in slots.iter().zip(values) {
            if let (Place::Cell(cell), Some(value)) = (slot.place, value) {
                let tile = &mut self.tiles[cell];
                match slot.domain {
                    Domain::Number { .. } if tile.label == Label::None => {
                        tile.label = Label::Entry(value)
                    }
                    Domain::Shade => {
                        tile.fill = if value == SHADED { Fill::Shaded } else { Fill::Unshaded }
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.tiles[cell].marked = true;
        }
    }

    /// Marks the slots in which two answers differ.
    pub fn mark_differences(&mut self, slots: &[Slot], first: &[Value], second: &[Value]) {
        for (slot, _) in slots.iter().zip(first.iter().zip(second)).filter(|(_, (a, b))| a != b) {
            match slot.place {
                Place::Cell(cell) => self.mark([cell]),
                Place::Between(one, other) => self.mark([one, other]),
            }
        }
    }
}
