//! The names that every rule file knows.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    Height,
    Width,
    Cells,
    Rows,
    Columns,
    Edges,
    Directions,
    Shade,
    Line,
    Wall,
    Points,
    Segments,
    Borders,
    Diagonals,
    Rim,
    Boxes,
    Contacts,
    Counts,
    Sizes,
    Arrows,
}

pub const CONSTANTS: &[(&str, Constant)] = &[
    ("height", Constant::Height),
    ("width", Constant::Width),
    ("cells", Constant::Cells),
    ("rows", Constant::Rows),
    ("columns", Constant::Columns),
    ("edges", Constant::Edges),
    ("DIRECTIONS", Constant::Directions),
    ("SHADE", Constant::Shade),
    ("LINE", Constant::Line),
    ("WALL", Constant::Wall),
    ("points", Constant::Points),
    ("segments", Constant::Segments),
    ("borders", Constant::Borders),
    ("diagonals", Constant::Diagonals),
    ("rim", Constant::Rim),
    ("boxes", Constant::Boxes),
    ("contacts", Constant::Contacts),
    ("COUNTS", Constant::Counts),
    ("SIZES", Constant::Sizes),
    ("ARROWS", Constant::Arrows),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Declaration(Declaration),
    Rule,
    Implied,
    Simplest,
    Prefer,
    Require,
    Draw,
    Paths(Paths),
    Geometry(Geometry),
    Global(Global),
    /// It looks at truths until one settles it.
    Scan(Scan),
    Python(Python),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// It is read before the file is run.
    Named,
    Without,
    Puzzlink,
    Puzzlekit,
    Style,
    Symbol,
    Parameter,
    Margins,
    Paths,
    Clues,
    Sums,
    Regions,
    Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Row,
    Column,
    Neighbours,
    Touching,
    Ray,
    Steps,
    Windows,
    Stretches,
    Visible,
    Ring,
    Corners,
    Sides,
    Inside,
    Outline,
    Rectangles,
    Placings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paths {
    Connected,
    Reached,
    Joined,
    Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    Distinct,
    Connected,
    Loop,
    Area,
    OnePerArea,
    Patch,
    Runs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    Any,
    All,
    Leading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Python {
    Sum,
    Min,
    Max,
    Abs,
    Len,
    Range,
    Zip,
    Enumerate,
    Reversed,
    Sorted,
    List,
    Tuple,
    Set,
    Int,
    Bool,
    Get,
    Keys,
    Values,
    Items,
    Count,
    Index,
}

/// Each function as it is called. A `?` follows an argument that may be left out, and `…` one that may be repeated. A method's
/// first argument stands before its dot.
pub const FUNCTIONS: &[(&str, Word)] = &[
    ("genre(names…)", Word::Declaration(Declaration::Named)),
    ("variant(names…)", Word::Declaration(Declaration::Named)),
    ("extends(genre)", Word::Declaration(Declaration::Named)),
    ("without(rules…)", Word::Declaration(Declaration::Without)),
    ("puzzlink(names, url, saved, flags?)", Word::Declaration(Declaration::Puzzlink)),
    ("puzzlekit(problem?, solution?, variant?)", Word::Declaration(Declaration::Puzzlekit)),
    ("style(size?, clues?, share?, rooms?, parameter?)", Word::Declaration(Declaration::Style)),
    ("symbol(word, name, picture?, spellings?)", Word::Declaration(Declaration::Symbol)),
    ("parameter(usual?)", Word::Declaration(Declaration::Parameter)),
    ("clues(allowed, on?, look?, name?, tags?, several?)", Word::Declaration(Declaration::Clues)),
    ("margins(allowed, sides?, several?, name?)", Word::Declaration(Declaration::Margins)),
    ("paths(look, name?)", Word::Declaration(Declaration::Paths)),
    ("sums()", Word::Declaration(Declaration::Sums)),
    ("regions(gaps?, look?)", Word::Declaration(Declaration::Regions)),
    ("answer(places, values, zero?)", Word::Declaration(Declaration::Answer)),
    ("rule(name, holds, sentence)", Word::Rule),
    ("implied(name, holds, sentence)", Word::Implied),
    ("simplest(name, holds, sentence)", Word::Simplest),
    ("prefer(name, holds, sentence)", Word::Prefer),
    ("require(holds, sentence)", Word::Require),
    ("draw(look, cells, text?)", Word::Draw),
    ("neighbours(cell)", Word::Geometry(Geometry::Neighbours)),
    ("touching(cell)", Word::Geometry(Geometry::Touching)),
    ("ray(cell, way)", Word::Geometry(Geometry::Ray)),
    ("steps(cell, way)", Word::Geometry(Geometry::Steps)),
    ("windows(height, width)", Word::Geometry(Geometry::Windows)),
    ("stretches(cells, way?)", Word::Geometry(Geometry::Stretches)),
    ("visible(cell, cells)", Word::Geometry(Geometry::Visible)),
    ("ring(cell)", Word::Geometry(Geometry::Ring)),
    ("corners(cell)", Word::Geometry(Geometry::Corners)),
    ("sides(cell)", Word::Geometry(Geometry::Sides)),
    ("inside(cells)", Word::Geometry(Geometry::Inside)),
    ("outline(cells)", Word::Geometry(Geometry::Outline)),
    ("rectangles(cell, area, avoided)", Word::Geometry(Geometry::Rectangles)),
    ("placings(shape, cells)", Word::Geometry(Geometry::Placings)),
    ("reached(cells, starts, links?)", Word::Paths(Paths::Reached)),
    ("joined(first, second, links)", Word::Paths(Paths::Joined)),
    ("part(cell, links)", Word::Paths(Paths::Part)),
    ("patch(cell, values)", Word::Global(Global::Patch)),
    ("distinct(values)", Word::Global(Global::Distinct)),
    ("connected(cells, links?)", Word::Global(Global::Connected)),
    ("loop(edges)", Word::Global(Global::Loop)),
    ("area(cell, cells)", Word::Global(Global::Area)),
    ("one_per_area(marked, cells)", Word::Global(Global::OnePerArea)),
    ("runs(truths)", Word::Global(Global::Runs)),
    ("leading(truths)", Word::Scan(Scan::Leading)),
    ("any(truths)", Word::Scan(Scan::Any)),
    ("all(truths)", Word::Scan(Scan::All)),
    ("sum(numbers, start?)", Word::Python(Python::Sum)),
    ("min(values…)", Word::Python(Python::Min)),
    ("max(values…)", Word::Python(Python::Max)),
    ("abs(number)", Word::Python(Python::Abs)),
    ("len(list)", Word::Python(Python::Len)),
    ("range(start?, stop, step?)", Word::Python(Python::Range)),
    ("zip(lists…)", Word::Python(Python::Zip)),
    ("enumerate(list, start?)", Word::Python(Python::Enumerate)),
    ("reversed(list)", Word::Python(Python::Reversed)),
    ("sorted(list)", Word::Python(Python::Sorted)),
    ("list(values)", Word::Python(Python::List)),
    ("tuple(values)", Word::Python(Python::Tuple)),
    ("set(values)", Word::Python(Python::Set)),
    ("int(value)", Word::Python(Python::Int)),
    ("bool(value)", Word::Python(Python::Bool)),
];

pub const METHODS: &[(&str, Word)] = &[
    ("get(key, default?)", Word::Python(Python::Get)),
    ("keys()", Word::Python(Python::Keys)),
    ("values()", Word::Python(Python::Values)),
    ("items()", Word::Python(Python::Items)),
    ("count(value)", Word::Python(Python::Count)),
    ("index(value)", Word::Python(Python::Index)),
];

pub fn name(usage: &str) -> &str {
    usage.split('(').next().unwrap_or(usage)
}

/// Where an argument of this name goes.
pub fn position(usage: &str, name: &str) -> Option<usize> {
    usage.split(['(', ',', ')']).skip(1).position(|own| own.trim_matches([' ', '?']) == name)
}

pub fn takes(usage: &str, arguments: usize) -> bool {
    let most = if usage.ends_with("()") { 0 } else { usage.matches(',').count() + 1 };
    arguments >= most - usage.matches('?').count() && (arguments <= most || usage.contains('…'))
}

impl Word {
    /// Whether it goes through a generator before it returns, so that nothing can come between.
    pub fn consumes_at_once(self) -> bool {
        use Python::{Count, Enumerate, Get, Index, Len, Reversed, Zip};
        !matches!(
            self,
            Word::Python(Zip | Enumerate | Reversed | Len | Get | Count | Index | Python::Bool)
                | Word::Rule
                | Word::Implied
                | Word::Simplest
                | Word::Prefer
                | Word::Require
        )
    }
}
