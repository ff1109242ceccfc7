//! A picture of a board that knows no genre and no medium.

use crate::{Cell, DRAWN, Domain, Grid, Place, SHADED, Slot, Value};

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
    /// Small print that stays beside an entry: a cage's sum, or the letter that a digit replaces.
    pub note: Option<String>,
    pub right: Side,
    pub below: Side,
}

/// What lies between a tile and its neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// The border of a room or a box.
    pub wall: bool,
    /// The border of a cage.
    pub cage: bool,
    /// A line from the middle of one tile to the middle of the other.
    pub line: bool,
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
    /// On the path.
    Picked,
    /// Past the end of a short row. The rows of such a board are centred, like bricks.
    Outside,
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
    Pearl {
        black: bool,
    },
    /// What the solver wrote.
    Entry(Value),
}

impl Tile {
    /// A blank tile with a clue, if there is one.
    pub fn clue(clue: Option<impl ToString>) -> Tile {
        let label = clue.map_or(Label::None, |clue| Label::Clue(clue.to_string()));
        Tile { label, ..Tile::default() }
    }

    fn enter(&mut self, value: Value) {
        if self.label == Label::None {
            self.label = Label::Entry(value);
        }
    }
}

impl Scene {
    /// What lies between two neighbours.
    pub fn side(&mut self, a: Cell, b: Cell) -> &mut Side {
        let tile = &mut self.tiles[a.min(b)];
        if a.row == b.row { &mut tile.right } else { &mut tile.below }
    }

    /// Draws in each slot that has a value.
    pub fn fill_in(&mut self, slots: &[Slot], values: impl IntoIterator<Item = Option<Value>>) {
        for (slot, value) in slots.iter().zip(values) {
            let Some(value) = value else { continue };
            match (slot.place, slot.domain) {
                (Place::Between(a, b), Domain::Wall) => self.side(a, b).wall = value == DRAWN,
                (Place::Between(a, b), _) => self.side(a, b).line = value == DRAWN,
                (Place::Cell(cell), Domain::Shade) => {
                    self.tiles[cell].fill =
                        if value == SHADED { Fill::Shaded } else { Fill::Unshaded }
                }
                (place @ Place::Row { .. }, _) => self
                    .showing(place, value)
                    .iter()
                    .for_each(|&c| self.tiles[c].fill = Fill::Picked),
                (place, _) => {
                    self.showing(place, value).iter().for_each(|&c| self.tiles[c].enter(value))
                }
            }
        }
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.tiles[cell].marked = true;
        }
    }

    /// Marks the slots in which two answers differ, where the first shows them.
    pub fn mark_differences(&mut self, slots: &[Slot], first: &[Value], second: &[Value]) {
        for (slot, (&value, other)) in slots.iter().zip(first.iter().zip(second)) {
            if value != *other {
                self.mark(self.showing(slot.place, value));
            }
        }
    }

    /// The tiles that show a place's value.
    fn showing(&self, place: Place, value: Value) -> Vec<Cell> {
        match place {
            Place::Row { row, .. } => vec![Cell { row, col: usize::from(value) - 1 }],
            Place::Letter(letter) => {
                let letter = Some(letter.to_string());
                let noted = self.tiles.iter().filter(|(_, tile)| tile.note == letter);
                noted.map(|(cell, _)| cell).collect()
            }
            _ => place.cells(),
        }
    }
}
