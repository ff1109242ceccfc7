//! A picture of a board that knows no genre and no medium.

use std::collections::{BTreeMap, HashMap};

use pencilsat_board::{
    Board, Cell, Clue, DRAWN, Direction, Domain, Glyph, Grid, Margins, Place, SHADED, Slot, Symbol,
    Value,
};

#[derive(Clone, Debug)]
pub struct Scene {
    pub tiles: Grid<Tile>,
    pub ruling: Ruling,
    pub margins: Option<Margins>,
    /// The parts of the border that are to be solved. If there are any, the board has no frame.
    pub border: HashMap<(Cell, Direction), Side>,
    /// A clue that has no tile, to go below the board.
    pub caption: Option<String>,
    /// Whether it is work in progress, in which "not shaded" and "no line" are worth a mark.
    pub is_draft: bool,
    /// Whether lines or walls are to be drawn on it, which an outline would be taken for.
    pub has_edges: bool,
    /// Whether a terminal numbers its rows and columns.
    pub has_rulers: bool,
    /// Only figures show these.
    pub highlights: Vec<Highlight>,
    /// Clues on the points where the grid's lines meet, and between two neighbours.
    pub points: BTreeMap<Cell, Label>,
    pub edges: BTreeMap<(Cell, Cell), Label>,
    pub paths: Vec<(PathStyle, Vec<Cell>)>,
}

/// How a line through the middles of some cells is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStyle {
    Thin,
    /// With a bulb in its first cell.
    Thermometer,
    /// From a circle in its first cell.
    Arrow,
    Green,
    Purple,
}

impl PathStyle {
    pub const ALL: [(&str, PathStyle); 5] = [
        ("line", PathStyle::Thin),
        ("thermometer", PathStyle::Thermometer),
        ("arrow", PathStyle::Arrow),
        ("green line", PathStyle::Green),
        ("purple line", PathStyle::Purple),
    ];

    pub fn name(self) -> &'static str {
        PathStyle::ALL[self as usize].0
    }
}

/// A rectangle of tiles that plays a part in a reduction.
#[derive(Clone, Debug)]
pub struct Highlight {
    pub first: Cell,
    pub last: Cell,
    pub tint: Tint,
    /// It stands on the row above.
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Variable,
    Clause,
    Wire,
    /// A wire with its signal.
    True,
    False,
}

/// The thin lines between the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The board cannot be read without them, as with digits.
    Needed,
    /// They are drawn where there is room: on paper, but not in a terminal.
    Optional,
    /// The same, and every fifth is darker, for counting.
    Fives,
    /// Only the points where they would meet.
    Dots,
    None,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub fill: Fill,
    pub label: Label,
    /// Whether it is pointed out: it differs between two answers, or breaks a rule.
    pub marked: bool,
    /// Small print that stays beside an entry: a cage's sum, or the letter that a digit replaces.
    pub note: Option<String>,
    pub caged: bool,
    pub ring: Ring,
    pub is_tinted: bool,
    /// Pencil marks.
    pub candidates: Vec<String>,
    pub light: Light,
    pub right: Side,
    pub below: Side,
}

/// The circle behind a tile's label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ring {
    #[default]
    None,
    White,
    Grey,
    Black,
}

/// A tile's part in a step of reasoning, or what else tints it while it is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Light {
    #[default]
    None,
    /// A bulb shines on it.
    Lit,
    Evidence,
    AtStake,
}

/// What lies between a tile and its neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// The border of a room or a box.
    pub wall: bool,
    /// Whether that wall is printed, whatever the solver decides there.
    pub is_printed: bool,
    /// The border of a cage.
    pub cage: bool,
    /// A line from the middle of one tile to the middle of the other.
    pub line: bool,
    /// Whether that line is two bridges.
    pub is_double: bool,
    /// Whether the solver has decided it, even if for nothing to be there.
    pub is_entry: bool,
}

impl Side {
    pub const WALL: Side = Side {
        wall: true,
        is_printed: true,
        cage: false,
        line: false,
        is_double: false,
        is_entry: false,
    };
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
    /// No part of the board, whose frame goes around it.
    Hole,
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
    Symbol {
        symbol: &'static Symbol,
        is_entry: bool,
    },
    /// A number that points one way.
    Arrow(String, Direction),
    /// Several numbers.
    List(Vec<String>),
    /// An empty cell that a line may pass through.
    Point,
    /// What the solver wrote.
    Entry(Value),
}

impl Label {
    /// It in plain characters.
    pub fn text(&self) -> String {
        match self {
            Label::Clue(clue) => clue.clone(),
            Label::Entry(value) => value.to_string(),
            Label::Split { down, across } => {
                Clue::Black { down: *down, across: *across }.to_string()
            }
            Label::Symbol { symbol, .. } => symbol.printed(),
            Label::Arrow(number, way) => {
                number.chars().chain(Glyph::Arrow(*way).character()).collect()
            }
            Label::List(numbers) => numbers.join(","),
            Label::None | Label::Point => String::new(),
        }
    }
}

impl Tile {
    pub fn of(clue: Clue) -> Tile {
        let (fill, label, note) = match clue {
            Clue::Empty => (Fill::Blank, Label::None, None),
            Clue::Symbol(&Symbol { glyph: Glyph::Square, .. }) => {
                (Fill::Shaded, Label::Clue(String::new()), None)
            }
            Clue::Symbol(symbol) => (Fill::Blank, Label::Symbol { symbol, is_entry: false }, None),
            Clue::Letter(letter) => (Fill::Blank, Label::None, Some(letter.into())),
            Clue::Black { down: None, across: None } => (Fill::Blocked, Label::None, None),
            Clue::Black { down, across } => (Fill::Blocked, Label::Split { down, across }, None),
            Clue::Outside => (Fill::Outside, Label::None, None),
            Clue::Tagged(number, &Symbol { glyph: Glyph::Arrow(way), .. }) => {
                (Fill::Blank, Label::Arrow(number.to_string(), way), None)
            }
            Clue::Tagged(number, &Symbol { glyph: Glyph::Square, .. }) => {
                (Fill::Shaded, Label::Clue(number.to_string()), None)
            }
            Clue::Tagged(number, &Symbol { glyph: glyph @ (Glyph::Circle | Glyph::Disc), .. }) => {
                let ring = if glyph == Glyph::Disc { Ring::Black } else { Ring::White };
                return Tile { ring, label: Label::Clue(number.to_string()), ..Tile::default() };
            }
            Clue::Tagged(number, tag) => {
                (Fill::Blank, Label::Clue(format!("{number}{}", tag.printed())), None)
            }
            Clue::List(numbers) => (
                Fill::Blank,
                Label::List(numbers.iter().map(|own| own.to_string()).collect()),
                None,
            ),
            _ => (Fill::Blank, Label::Clue(clue.to_string()), None),
        };
        Tile { fill, label, note, ..Tile::default() }
    }

    fn enter(&mut self, domain: Domain, value: Value) {
        if matches!(self.label, Label::None | Label::Point) {
            self.label = match domain {
                Domain::Symbols(symbols) => {
                    Label::Symbol { symbol: symbols[usize::from(value)], is_entry: true }
                }
                _ => Label::Entry(value),
            };
        }
    }
}

impl Scene {
    /// The board with its clues and nothing filled in. The borders of its regions are walls.
    pub fn new(board: &Board, slots: &[Slot]) -> Scene {
        let tiles = board.cells.map(|&clue| Tile::of(clue));
        let margins = board.margins.clone();
        let mut scene = Scene {
            tiles,
            ruling: Ruling::Optional,
            margins,
            border: HashMap::new(),
            caption: None,
            is_draft: false,
            has_rulers: false,
            has_edges: slots
                .iter()
                .any(|slot| matches!(slot.place, Place::Between(..) | Place::Border(..))),
            highlights: Vec::new(),
            points: BTreeMap::new(),
            edges: BTreeMap::new(),
            paths: Vec::new(),
        };
        for (a, b) in board.regions.iter().flat_map(|regions| regions.borders()) {
            *scene.side(a, b) = Side::WALL;
        }
        for slot in slots {
            if slot.domain == Domain::Fence {
                scene.ruling = Ruling::Dots;
            }
            match (slot.place, slot.domain) {
                (Place::Cell(_), Domain::Number { .. } | Domain::Symbols(_)) => {
                    scene.ruling = Ruling::Needed
                }
                (Place::Between(..), Domain::Number { .. }) => scene.ruling = Ruling::None,
                (Place::Border(cell, side), _) => {
                    scene.border.extend([((cell, side), Side::default())])
                }
                (Place::Between(a, b), Domain::Line) => [a, b]
                    .into_iter()
                    .filter(|&cell| board[cell] == Clue::Empty)
                    .for_each(|cell| scene.tiles[cell].label = Label::Point),
                _ => {}
            }
        }
        scene
    }

    /// What lies between two neighbours.
    pub fn between(&self, a: Cell, b: Cell) -> Side {
        let tile = &self.tiles[a.min(b)];
        if a.row == b.row { tile.right } else { tile.below }
    }

    pub fn side(&mut self, a: Cell, b: Cell) -> &mut Side {
        let tile = &mut self.tiles[a.min(b)];
        if a.row == b.row { &mut tile.right } else { &mut tile.below }
    }

    /// Draws in each slot that has a value.
    pub fn fill_in(&mut self, slots: &[Slot], values: impl IntoIterator<Item = Option<Value>>) {
        for (slot, value) in slots.iter().zip(values) {
            let Some(value) = value else { continue };
            match (slot.place, slot.domain) {
                (Place::Between(a, b), Domain::Number { .. }) => {
                    // Another bridge may cross this one's cells, but none shares a step with it.
                    for (from, to) in a.steps_to(b) {
                        let side = self.side(from, to);
                        (side.line, side.is_double, side.is_entry) =
                            (value > 0, value > 1, value > 0);
                    }
                }
                (Place::Between(a, b), domain) => {
                    let side = self.side(a, b);
                    side.is_entry = true;
                    *(if domain == Domain::Line { &mut side.line } else { &mut side.wall }) =
                        value == DRAWN;
                }
                (Place::Border(cell, side), _) => {
                    self.border.insert(
                        (cell, side),
                        Side { wall: value == DRAWN, is_entry: true, ..Side::default() },
                    );
                }
                // A cell that is printed black stays so.
                (Place::Cell(cell), Domain::Shade)
                    if self.tiles[cell].fill != Fill::Blank && value != SHADED => {}
                (Place::Cell(cell), Domain::Shade) => {
                    self.tiles[cell].fill =
                        if value == SHADED { Fill::Shaded } else { Fill::Unshaded }
                }
                (place @ Place::Row { .. }, _) => self
                    .showing(place, value)
                    .iter()
                    .for_each(|&c| self.tiles[c].fill = Fill::Picked),
                (place, domain) => self
                    .showing(place, value)
                    .iter()
                    .for_each(|&c| self.tiles[c].enter(domain, value)),
            }
        }
    }

    /// Notes the values that an open slot may still take, if it is one to write in.
    pub fn pencil(&mut self, slot: &Slot, candidates: &[Value]) {
        let text = |&value: &Value| match slot.domain {
            Domain::Symbols(symbols) => symbols[usize::from(value)].printed(),
            _ => value.to_string(),
        };
        if matches!(slot.place, Place::Cell(_) | Place::Letter(_)) && slot.domain != Domain::Shade {
            for cell in self.cells_of(slot.place) {
                self.tiles[cell].candidates = candidates.iter().map(text).collect();
            }
        }
    }

    /// Each bulb shines along its row and column, up to a black tile.
    pub fn light_bulbs(&mut self) {
        let shape = self.tiles.shape();
        let is_bulb = |own: &(Cell, &Tile)| matches!(own.1.label, Label::Symbol { symbol, .. } if symbol.glyph == Glyph::Bulb);
        let bulbs: Vec<_> = self.tiles.iter().filter(is_bulb).map(|own| own.0).collect();
        for (bulb, way) in bulbs.into_iter().flat_map(|bulb| Direction::ALL.map(|way| (bulb, way)))
        {
            for cell in std::iter::successors(Some(bulb), |&cell| shape.next(cell, way)) {
                if self.tiles[cell].fill != Fill::Blank {
                    break;
                }
                self.tiles[cell].light = Light::Lit;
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

    /// The tiles that a place touches, which for a letter only the scene knows.
    pub fn cells_of(&self, place: Place) -> Vec<Cell> {
        let Place::Letter(letter) = place else { return place.cells() };
        let letter = Some(letter.to_string());
        self.tiles.iter().filter(|(_, tile)| tile.note == letter).map(|(cell, _)| cell).collect()
    }

    /// The tiles that show a place's value.
    fn showing(&self, place: Place, value: Value) -> Vec<Cell> {
        match place {
            Place::Row { row, .. } => vec![Cell { row, col: usize::from(value) - 1 }],
            _ => self.cells_of(place),
        }
    }
}
