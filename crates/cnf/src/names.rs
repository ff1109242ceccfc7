//! What each variable means, for formulas that people read.
//!
//! An encoder describes a new variable as `name: meaning`. The meaning may mention other literals.
//! They stand in it as numbers until it is read, as the encoder does not keep their names.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::rc::Rc;

use crate::{Emitted, Lit, Sink};

/// Stands on both sides of a literal's number in a meaning.
const MARK: char = '\u{1}';

impl Lit {
    /// The literal as the meaning of a variable mentions it.
    #[doc(hidden)]
    pub fn named(self) -> impl fmt::Display + Copy {
        Named(self)
    }
}

#[derive(Clone, Copy)]
struct Named(Lit);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.dimacs() {
            Some(literal) => write!(f, "{MARK}{literal}{MARK}"),
            None => (self.0 == Lit::TRUE).fmt(f),
        }
    }
}

struct Variable {
    name: String,
    meaning: String,
    origin: Rc<str>,
    group: &'static str,
}

/// A sink that keeps the descriptions of the variables, and drops the clauses.
#[derive(Default)]
pub struct Names {
    variables: Vec<Variable>,
    /// How often each name has been given.
    uses: HashMap<String, usize>,
    origin: Rc<str>,
    group: &'static str,
}

impl Names {
    pub fn literal(&self, literal: i32) -> String {
        let sign = if literal < 0 { "¬" } else { "" };
        format!("{sign}{}", self.entry(literal.unsigned_abs()).name)
    }

    pub fn meaning(&self, variable: u32) -> String {
        let pieces = self.entry(variable).meaning.split(MARK).enumerate();
        pieces
            .map(|(index, piece)| match piece.parse() {
                Ok(literal) if index % 2 == 1 => self.literal(literal),
                _ => piece.to_owned(),
            })
            .collect()
    }

    /// The clue or rule that brought the variable in, and its group of clauses.
    pub fn source(&self, variable: u32) -> (&str, &'static str) {
        (&self.entry(variable).origin, self.entry(variable).group)
    }

    fn entry(&self, variable: u32) -> &Variable {
        &self.variables[variable as usize - 1]
    }
}

impl Sink for Names {
    fn clause(&mut self, _: &[i32]) -> Emitted {
        Ok(())
    }

    fn group(&mut self, name: &'static str) {
        self.group = name;
    }

    fn wants_names(&self) -> bool {
        true
    }

    fn origin(&mut self, origin: &dyn fmt::Display) {
        self.origin = origin.to_string().into();
    }

    fn variable(&mut self, description: &dyn fmt::Display) {
        let description = description.to_string();
        let (name, meaning) = description.split_once(": ").unwrap_or((&description, ""));
        let (mut name, meaning) = (name.to_owned(), meaning.to_owned());
        let uses = self.uses.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        if *uses > 1 {
            write!(name, "#{uses}").expect("memory can be written to");
        }
        self.variables.push(Variable {
            name,
            meaning,
            origin: self.origin.clone(),
            group: self.group,
        });
    }
}
