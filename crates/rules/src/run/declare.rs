//! The words that say what a puzzle gives, and how that is written and drawn.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_board::{Clue, Glyph, Shape, Symbol};
use pencilsat_read::pzpr::Pzpr;
use pencilsat_read::sets::Puzzlekit;
use pencilsat_read::{Words, is_unprintable};

use super::{Machine, Reading};
use crate::declared::{DRAWN_LOOKS, Drawn, ONLY_ONCE, PATH_LOOKS, Rooms};
use crate::fault::{Outcome, fail};
use crate::limits::MAX_NAME_BYTES;
use crate::tree::Container;
use crate::value::{Dict, Index, Origin, Value};
use crate::words::Declaration;

pub fn refuse_odd_word(word: &str) -> Outcome<()> {
    let is_odd = |c: char| c.is_whitespace() || c == ':' || is_unprintable(c);
    match word.is_empty() || word.len() > MAX_NAME_BYTES || word.contains(is_odd) {
        true => {
            fail(format!("a word in a grid has 1 to {MAX_NAME_BYTES} bytes, and no space or colon"))
        }
        false => Ok(()),
    }
}

/// The arguments of a call. One that is left out is `None`.
#[derive(Clone, Copy)]
pub struct Arguments<'v>(pub &'v [Value]);

impl<'v> Arguments<'v> {
    pub fn get(self, at: usize) -> Option<&'v Value> {
        self.0.get(at).filter(|value| !matches!(value, Value::None))
    }

    pub fn is_set(self, at: usize) -> bool {
        self.get(at).is_some_and(|value| value.int() != Some(0))
    }

    /// It is empty if there is none.
    pub fn text(self, at: usize) -> Outcome<&'v str> {
        match self.get(at) {
            None => Ok(""),
            Some(Value::Text(text)) if !text.contains(is_unprintable) => Ok(text),
            Some(other) => fail(format!("expected one line of text, but this is {}", other.kind())),
        }
    }

    pub fn look(self, at: usize, looks: &[&'static str]) -> Outcome<&'static str> {
        let text = self.text(at)?;
        let known = looks.iter().chain(&[""]).find(|&&look| look == text).copied();
        known.map_or_else(|| fail(format!("the looks are \"{}\"", looks.join("\", \""))), Ok)
    }
}

impl Machine<'_> {
    pub(super) fn refuse_if_guarded(&self) -> Outcome<()> {
        match self.guards.is_empty() && self.passed.is_empty() && !self.is_out_of_turn {
            true => Ok(()),
            false => fail("this cannot depend on the answer: move it to the top of the file"),
        }
    }

    pub(super) fn is_declaring(&self) -> bool {
        matches!(self.reading, Reading::Declarations)
    }

    /// `call` is where it stands.
    pub(super) fn declare(
        &mut self,
        word: Declaration,
        arguments: &[Value],
        call: usize,
    ) -> Outcome<Value> {
        self.refuse_if_guarded()?;
        let is_counted = !matches!(word, Declaration::Named | Declaration::Answer);
        let (is_new, is_choosing) =
            (self.is_declaring() && is_counted, matches!(self.reading, Reading::Choices));
        let is_repeated = is_new && self.findings.declarations.contains(&call);
        if is_repeated && word != Declaration::Symbol {
            return fail(ONLY_ONCE);
        }
        let (board, given) = (self.board, Arguments(arguments));
        let value = match word {
            Declaration::Named => Value::None,
            Declaration::Answer => self.answer(given)?,
            Declaration::Clues => self.clues(given, call)?,
            Declaration::Margins => self.margins(given, call)?,
            Declaration::Paths => self.paths(given, call)?,
            Declaration::Sums => self.sums()?,
            Declaration::Regions => self.regions(given)?,
            Declaration::Parameter => {
                let usual = given.get(0).and_then(Value::int).and_then(|own| own.try_into().ok());
                self.findings.declared.parameter = Some(usual);
                board.parameter.map_or(given.get(0).cloned().unwrap_or(Value::None), |own| {
                    Value::Int(own as i64)
                })
            }
            Declaration::Symbol => {
                let symbol = is_new.then(|| symbol(given)).transpose()?;
                self.findings.declared.symbols.extend(symbol);
                arguments[0].clone()
            }
            Declaration::Without if is_new => {
                let names: Vec<_> = (0..arguments.len())
                    .map(|at| given.text(at).map(String::from))
                    .try_collect()?;
                self.findings.declared.dropped.extend(names);
                Value::None
            }
            Declaration::Puzzlink if is_new => {
                self.findings.declared.pzpr = Some(puzzlink(given)?);
                Value::None
            }
            Declaration::Puzzlekit if is_new => {
                let [problem, solution] =
                    [0, 1].map(|at| Words::listed(given.text(at)?).or_else(fail));
                let variant = Some(kept(given.text(2)?)).filter(|own| !own.is_empty());
                let own = Puzzlekit { problem: problem?, solution: solution?, variant };
                self.findings.declared.puzzlekit = Some(Box::leak(Box::new(own)));
                Value::None
            }
            Declaration::Style if is_new || is_choosing => {
                self.style(given).map(|()| Value::None)?
            }
            Declaration::Without
            | Declaration::Puzzlink
            | Declaration::Puzzlekit
            | Declaration::Style => Value::None,
        };
        if (is_new || is_choosing && is_counted) && !self.findings.declarations.contains(&call) {
            self.findings.declarations.push(call);
        }
        Ok(value)
    }

    /// A dict with a value for each cell, or for each point.
    pub(super) fn grid(&mut self, shape: Shape, values: Vec<Value>) -> Outcome<Value> {
        self.allocate(20 * values.len())?;
        let keys = shape.cells().map(Value::from).collect_vec();
        let keys = self.new_list(Container::View, keys.into(), Origin::Plain)?;
        let index = Index::Cells(shape, (0..values.len() as u32).map(Some).collect());
        Ok(Value::Dict(Rc::new(Dict::new(keys, values, index, 2))))
    }

    fn sums(&mut self) -> Outcome<Value> {
        let (board, declared) = (self.board, &mut self.findings.declared);
        declared.has_sums = true;
        if declared.regions.is_some() {
            return fail(SUMS_AND_REGIONS);
        }
        let is_stray = |clue: &Clue| self.declared.layers.is_empty() && clue.number().is_some();
        if let Some((cell, clue)) = board.cells.iter().find(|(_, clue)| is_stray(clue)) {
            return fail(format!("the puzzle gives {clue} at {cell}, but the file has no `clues`"));
        }
        let sum = |sum: Option<u32>| sum.map_or(Value::None, |sum| Value::Int(sum.into()));
        let pair = |&clue: &Clue| match clue {
            Clue::Black { down, across } => self.tuple(vec![sum(down), sum(across)]),
            _ => Ok(Value::None),
        };
        let pairs = board.cells.values().iter().map(pair).try_collect()?;
        self.grid(self.shape, pairs)
    }

    fn regions(&mut self, given: Arguments) -> Outcome<Value> {
        let rooms =
            Rooms { has_gaps: given.is_set(0), are_cages: given.look(1, &["cages"])? == "cages" };
        if self.findings.declared.regions.is_none() && self.is_in_variant {
            return fail("a variant cannot add regions: write a genre that `extends` the other");
        }
        self.findings.declared.regions.get_or_insert(rooms);
        if self.findings.declared.has_sums {
            return fail(SUMS_AND_REGIONS);
        }
        let board = self.board;
        let room = |cells: &Vec<_>| {
            self.list(
                Container::List,
                cells.iter().copied().map(Value::from).collect_vec().into(),
                Origin::Room,
            )
        };
        let rooms: Vec<_> = board.regions().iter().map(room).try_collect()?;
        self.list_of(rooms)
    }

    /// `draw(look, cells, text)`.
    pub(super) fn draw(&mut self, given: Arguments) -> Outcome<()> {
        self.refuse_if_guarded()?;
        let look = given.look(0, &[&PATH_LOOKS[..], &DRAWN_LOOKS].concat())?;
        let items = self.whole(&given.0[1])?;
        let place = |item| {
            self.as_point(item).filter(|_| look == "wall").map_or_else(|| self.cell(item), Ok)
        };
        let cells: Vec<_> = items.items.iter().map(place).try_collect()?;
        let text = match given.get(2) {
            Some(Value::Int(number)) => number.to_string(),
            _ => given.text(2)?.into(),
        };
        self.allocate(100 + (100 + text.len()) * cells.len())?;
        if !self.declared.dropped.iter().any(|own| own == look) {
            self.findings.drawn.push(Drawn { look, cells, text });
        }
        Ok(())
    }
}

const SUMS_AND_REGIONS: &str = "a board cannot have both sums and regions";

fn kept(text: &str) -> &'static str {
    String::from(text).leak()
}

fn symbol(given: Arguments) -> Outcome<&'static Symbol> {
    let (word, name, picture) = (given.text(0)?, given.text(1)?, given.text(2)?);
    refuse_odd_word(word)?;
    let glyph = match picture.chars().at_most_one() {
        Ok(None) => Glyph::Word,
        Ok(Some(sign)) => {
            Glyph::ALL.iter().find(|own| own.0 == sign).map_or(Glyph::Sign(sign), |own| own.1)
        }
        Err(_) => return fail("a symbol's picture is one character"),
    };
    let spellings = given.text(3)?.split_whitespace().chain(picture.split_whitespace()).map(kept);
    Ok(Box::leak(Box::new(Symbol {
        word: kept(word),
        name: kept(name),
        spellings: spellings.collect_vec().leak(),
        glyph,
    })))
}

fn puzzlink(given: Arguments) -> Outcome<Pzpr> {
    let names = given.text(0)?.split_whitespace().map(kept).collect_vec();
    let flag = |text: &str| {
        let (flag, variant) = text.split_once('=').unwrap_or((text, ""));
        (kept(flag), Some(variant).filter(|own| !own.is_empty()).map(kept))
    };
    let flags = given.text(3)?.split_whitespace().map(flag).collect_vec();
    if names.is_empty() {
        return fail("expected the genre's name on puzz.link");
    }
    Pzpr::described(names.leak(), flags.leak(), given.text(1)?, given.text(2)?).or_else(fail)
}
