//! The layers of clues: in cells, on points and edges, in the margins and along paths.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_board::{Cell, Clue, Direction, Glyph, Margins, Place, Site, Symbol, Told};
use pencilsat_model::expression::Truth;
use pencilsat_read::board_text::ClueKinds;
use pencilsat_read::{GIVENS, layers};

use super::declare::{Arguments, refuse_odd_word};
use super::{Machine, Reading};
use crate::declared::{CLUE_LOOKS, ClueLayer, PATH_LOOKS};
use crate::fault::{Outcome, fail, unfit};
use crate::limits::MAX_VALUES;
use crate::tree::Container;
use crate::value::{Dict, Index, Origin, Steps, Value};

const fn arrow(
    word: &'static str,
    name: &'static str,
    spellings: &'static [&'static str],
    way: Direction,
) -> Symbol {
    Symbol { word, name, spellings, glyph: Glyph::Arrow(way) }
}

/// In the order of `DIRECTIONS`.
pub static ARROWS: [Symbol; 4] = [
    arrow("n", "up", &["↑", "^", "u"], Direction::Up),
    arrow("e", "right", &["→", ">", "r"], Direction::Right),
    arrow("s", "down", &["↓", "v", "d"], Direction::Down),
    arrow("w", "left", &["←", "<", "l"], Direction::Left),
];

/// What a layer may hold on this board.
#[derive(Clone, Default)]
pub struct Allowed {
    ranges: Vec<Steps>,
    /// In order.
    numbers: Vec<i64>,
    words: Vec<Rc<String>>,
    /// Each tag's word, and what it is to the file.
    tags: Vec<(Rc<String>, Value)>,
    has_lists: bool,
}

impl Allowed {
    pub fn has(&self, number: i64) -> bool {
        self.ranges.iter().any(|steps| steps.contains(number))
            || self.numbers.binary_search(&number).is_ok()
    }

    pub fn word(&self, text: &str) -> Option<Value> {
        self.words.iter().find(|word| word.as_str() == text).cloned().map(Value::Text)
    }

    fn told(&self, number: Option<u64>) -> Option<Value> {
        number.map_or_else(
            || self.word("?"),
            |own| i64::try_from(own).ok().filter(|&own| self.has(own)).map(Value::Int),
        )
    }

    pub fn bounds(&self) -> Option<(i64, i64)> {
        let ends = self
            .ranges
            .iter()
            .filter(|own| own.len > 0)
            .flat_map(|own| [own.start, own.at(own.len - 1)]);
        ends.chain(self.numbers.iter().copied()).minmax().into_option()
    }
}

impl Machine<'_> {
    pub(super) fn allowed(
        &mut self,
        allowed: &Value,
        tags: Option<&Value>,
        has_lists: bool,
    ) -> Outcome<Allowed> {
        let mut found = Allowed { has_lists, ..Allowed::default() };
        let listed = match allowed {
            Value::Range(_) => {
                self.new_list(Container::List, vec![allowed.clone()].into(), Origin::Plain)?
            }
            _ => self.members(allowed)?,
        };
        for (is_there, member) in listed.iter() {
            match member {
                _ if is_there != Truth::TRUE
                    || found.words.len() + found.ranges.len() >= MAX_VALUES =>
                {
                    return fail(ALLOWED);
                }
                Value::Range(steps) => found.ranges.push(**steps),
                &Value::Int(number) => found.numbers.push(number),
                Value::Text(word) if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                    found.numbers.extend(word.parse::<i64>())
                }
                Value::Text(word) => {
                    found.words.push(refuse_odd_word(word).map(|()| Rc::clone(word))?)
                }
                _ => return fail(ALLOWED),
            }
        }
        self.spend(
            8 * found.numbers.len()
                + (found.words.len() + found.ranges.len()) * self.shape.area() / 8,
        )?;
        found.numbers.sort_unstable();
        let Some(tags) = tags else { return Ok(found) };
        for (at, word) in self.whole(tags)?.items.iter().enumerate() {
            let Value::Text(text) = word else {
                return fail("expected `ARROWS`, or a list of signs");
            };
            refuse_odd_word(text)?;
            found.tags.push((
                Rc::clone(text),
                if let Value::Dict(dict) = tags { dict.values[at].clone() } else { word.clone() },
            ));
        }
        Ok(found)
    }

    /// The layer that this call declares.
    fn layer(
        &mut self,
        call: usize,
        name: &str,
        layer: ClueLayer,
        allowed: &Allowed,
    ) -> Outcome<ClueLayer> {
        if !self.is_declaring() {
            let own = *self
                .declared
                .layers
                .iter()
                .find(|own| own.call == call)
                .expect("it has been declared");
            self.findings
                .allowed
                .extend(matches!(self.reading, Reading::Choices).then(|| (own, allowed.clone())));
            return Ok(own);
        }
        let declared = &mut self.findings.declared;
        let is_margin = |site| site == Site::Margins;
        let is_taken = declared
            .layers
            .iter()
            .any(|own| own.name.is_empty() && is_margin(own.site) == is_margin(layer.site));
        let has_frame =
            declared.layers.iter().any(|own| own.name.is_empty() && own.site != Site::Cells)
                || declared.has_sums;
        let fits_first = layer.site == Site::Cells
            || !has_frame && !matches!(layer.site, Site::Edges | Site::Paths);
        let name = match name {
            "" if fits_first && !is_taken && !self.is_in_variant => "",
            "" => self.part_name,
            _ => refuse_odd_word(name).map(|()| String::from(name).leak())?,
        };
        if declared.layers.iter().any(|own| !name.is_empty() && own.name == name) {
            return fail(
                "two layers of clues have one name: give this one another, as in `name=\"dots\"`",
            );
        }
        if is_margin(layer.site) && declared.layers.iter().any(|own| is_margin(own.site)) {
            return fail("the margins have other clues already");
        }
        let words = allowed
            .words
            .iter()
            .map(|word| word.as_str())
            .filter(|word| !["?", "."].contains(word));
        let is_arrow = |tag: &(_, Value)| !matches!(tag.1, Value::Text(_));
        declared.symbols.extend(ARROWS.iter().filter(|_| allowed.tags.iter().any(is_arrow)));
        // What else is allowed may depend on the board's size.
        let most = allowed
            .bounds()
            .map(|own| own.1)
            .filter(|&most| allowed.has_lists && most < 10 && !is_margin(layer.site));
        let has_numbers = !allowed.ranges.is_empty() || !allowed.numbers.is_empty();
        let clues = ClueKinds {
            numbers: has_numbers
                .then(|| (u32::from(!allowed.has(0)), most.map_or(u32::MAX, |most| most as u32))),
            symbols: declared.symbols_for(words.unique()),
            has_unknown: allowed.word("?").is_some(),
            tags: declared.symbols_for(allowed.tags.iter().map(|tag| tag.0.as_str())),
            has_lists: allowed.has_lists && !is_margin(layer.site),
        };
        declared.layers.push(ClueLayer {
            name,
            clues,
            call,
            needs_heading: self.is_in_variant || name == self.part_name,
            ..layer
        });
        Ok(declared.layers[declared.layers.len() - 1])
    }

    fn clue(
        &mut self,
        clue: Clue,
        allowed: &Allowed,
        place: &dyn std::fmt::Display,
    ) -> Outcome<Value> {
        let told = |own: Told| allowed.told(own.get().map(u64::from));
        let single = match clue {
            Clue::Number(number) => allowed.told(Some(number)),
            Clue::Unknown => allowed.told(None),
            _ => None,
        };
        let value = match (clue, single) {
            (Clue::Empty | Clue::Black { .. }, _) => return Ok(Value::None),
            (Clue::Symbol(symbol), _) => allowed.word(symbol.word),
            (_, Some(only)) if allowed.has_lists => Some(self.list_of([only])?),
            (_, Some(only)) if !allowed.tags.is_empty() => {
                Some(self.tuple(vec![only, Value::None])?)
            }
            (Clue::List(list), _) => list
                .iter()
                .map(told)
                .collect::<Option<Vec<_>>>()
                .map(|own| self.list_of(own))
                .transpose()?,
            (Clue::Tagged(number, tag), _) => {
                let meaning = allowed
                    .tags
                    .iter()
                    .find(|own| own.0.as_str() == tag.word)
                    .map(|own| own.1.clone());
                told(number).zip(meaning).map(|own| self.tuple(vec![own.0, own.1])).transpose()?
            }
            (_, single) => single,
        };
        let refuse = || {
            let numbers = allowed
                .bounds()
                .map(|(least, most)| format!(": its numbers go from {least} to {most}"));
            unfit(format!(
                "the puzzle has the clue {clue} {place}, which the genre does not allow{}",
                numbers.unwrap_or_default()
            ))
        };
        value.map_or_else(refuse, Ok)
    }

    /// `clues(allowed, on, look, name, tags, several)`.
    pub(super) fn clues(&mut self, given: Arguments, call: usize) -> Outcome<Value> {
        let allowed = self.allowed(&given.0[0], given.get(4), given.is_set(5))?;
        let site = match given.get(1) {
            None => Site::Cells,
            Some(Value::List(list)) if let Origin::All(site) = list.origin => site,
            _ => return fail("clues are on `cells`, `points` or `edges`"),
        };
        let ClueLayer { name, .. } =
            self.layer(call, given.text(3)?, plain(site, given.look(2, &CLUE_LOOKS)?), &allowed)?;
        let (board, shape) = (self.board, self.shape);
        let own = board.layers.iter().find(|layer| layer.name == name && layer.site == site);
        if site == Site::Edges {
            let mut values = vec![Value::None; shape.edges().count()];
            for (cells, clue) in own.iter().flat_map(|layer| &layer.clues) {
                let place = Place::Between(cells[0], cells[1]);
                values[shape.edge_index(cells[0], cells[1])] =
                    self.clue(*clue, &allowed, &format_args!("at {place}"))?;
            }
            let keys = shape.edges().map(|(a, b)| Value::Edge(a.into(), b.into())).collect_vec();
            let index = Index::Edges(shape, (0..keys.len() as u32).map(Some).collect());
            let keys = self.new_list(Container::View, keys.into(), Origin::Plain)?;
            return Ok(Value::Dict(Rc::new(Dict::new(keys, values, index, 3))));
        }
        let spread = own.map(|layer| layers::grid(layer, shape));
        let whole = match (name, site) {
            ("", Site::Cells) => Some(&board.cells),
            _ => spread.as_ref().or(board.givens.as_ref().filter(|_| name == GIVENS)),
        };
        let mut values = vec![Value::None; site.grid(shape).area()];
        for (value, (cell, &clue)) in
            values.iter_mut().zip(whole.iter().flat_map(|grid| grid.iter()))
        {
            if !clue.is_empty() {
                *value = self.clue(clue, &allowed, &format_args!("at {cell}"))?;
            }
        }
        self.grid(site.grid(shape), values)
    }

    /// `margins(allowed, sides, several, name)`: each clue with its line, which starts beside it.
    pub(super) fn margins(&mut self, given: Arguments, call: usize) -> Outcome<Value> {
        let allowed = self.allowed(&given.0[0], None, false)?;
        let sides = match given.get(1).map(Value::int) {
            None | Some(Some(2)) => 2,
            Some(Some(4)) => 4,
            _ => return fail("margins are on 2 sides, the top and the left, or on all 4"),
        };
        self.layer(
            call,
            given.text(3)?,
            ClueLayer { sides, has_lists: given.is_set(2), ..plain(Site::Margins, "") },
            &allowed,
        )?;
        let (board, shape, mut found) = (self.board, self.shape, Vec::new());
        for &side in Margins::sides(sides) {
            let lines =
                shape.lines_at(side).zip(board.margins.iter().flat_map(|own| own.side(side)));
            for (at, (index, clues)) in lines.enumerate().filter(|(_, own)| !own.1.is_empty()) {
                let place = format_args!("at place {} of the {} margin", at + 1, side.side());
                let mut values: Vec<_> =
                    clues.iter().map(|&clue| self.clue(clue, &allowed, &place)).try_collect()?;
                let clue = match values.len() {
                    _ if given.is_set(2) => self.list_of(values)?,
                    1 => values.remove(0),
                    _ => {
                        return unfit(format!(
                            "the puzzle has several clues {place}, but the genre allows one"
                        ));
                    }
                };
                let mut cells = shape.line(index).map(Value::from).collect_vec();
                if matches!(side, Direction::Right | Direction::Down) {
                    cells.reverse();
                }
                let origin = if index < shape.rows { Origin::Row } else { Origin::Column };
                let line = self.list(Container::List, cells.into(), origin)?;
                found.push(self.tuple(vec![clue, line])?);
            }
        }
        self.list_of(found)
    }

    /// `paths(look, name)`.
    pub(super) fn paths(&mut self, given: Arguments, call: usize) -> Outcome<Value> {
        let layer = plain(Site::Paths, given.look(0, &PATH_LOOKS)?);
        let ClueLayer { name, .. } =
            self.layer(call, given.text(1)?, layer, &Allowed::default())?;
        let own = self.board.layers.iter().filter(|layer| layer.name == name);
        let path = |(cells, _): &(Vec<Cell>, _)| self.list_of(cells.iter().copied());
        let paths: Vec<_> = own.flat_map(|layer| &layer.clues).map(path).try_collect()?;
        self.list_of(paths)
    }
}

const ALLOWED: &str = "expected a range, or a list of ranges, numbers and up to 4096 words";

fn plain(site: Site, look: &'static str) -> ClueLayer {
    ClueLayer {
        name: "",
        site,
        clues: ClueKinds::NONE,
        look,
        sides: 2,
        has_lists: false,
        needs_heading: false,
        call: 0,
    }
}
