//! The kinds of instance that a bundle can hold.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::generator::{Construction, Generator, Parameter};
use pencilsat_puzzle::{Genre, Shape};

/// What the families are made from.
pub struct Families {
    pub constructions: Vec<&'static Construction>,
    pub generators: Vec<&'static Generator>,
}

/// A named choice of families.
#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    /// Each as [`Order::parse`](crate::Order::parse) reads it.
    pub orders: &'static [&'static str],
}

#[derive(Clone, Copy, Debug)]
pub enum Family {
    /// The genre builds it, and knows its verdict.
    Constructed(&'static Construction),
    /// A question about a generated puzzle. Every generator gives these three families.
    Generated(&'static Generator, Question),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Has it an answer?
    Answer,
    /// Has it a second one?
    Second,
    /// Has it an answer after a small change of its clues?
    Changed,
}

impl Families {
    pub fn iter(&self) -> impl Iterator<Item = Family> {
        let questions = [Question::Answer, Question::Second, Question::Changed];
        let generated = self.generators.iter().cartesian_product(questions);
        let constructed =
            self.constructions.iter().map(|&construction| Family::Constructed(construction));
        constructed
            .chain(generated.map(|(&generator, question)| Family::Generated(generator, question)))
    }

    pub fn find(&self, name: &str) -> Result<Family> {
        self.iter().find(|family| family.name() == name).ok_or_else(|| {
            let names = self.iter().map(Family::name).join(", ");
            ErrorKind::Input
                .because(format!("there is no family {name:?}: the families are {names}"))
        })
    }
}

impl Family {
    pub fn name(self) -> String {
        match self {
            Family::Constructed(construction) => construction.name.to_owned(),
            Family::Generated(generator, question) => question.name_for(generator.genre.name),
        }
    }

    pub fn genre(self) -> &'static Genre {
        match self {
            Family::Constructed(construction) => construction.genre,
            Family::Generated(generator, _) => generator.genre,
        }
    }

    pub fn usual_size(self) -> Shape {
        match self {
            Family::Constructed(construction) => construction.usual_size,
            Family::Generated(generator, _) => generator.usual_size,
        }
    }

    /// Its numeric parameters. A generated family takes a `difficulty` instead.
    pub fn parameters(self) -> &'static [Parameter] {
        match self {
            Family::Constructed(construction) => construction.parameters,
            Family::Generated(..) => &[],
        }
    }

    pub fn description(self) -> String {
        match self {
            Family::Constructed(construction) => construction.description.to_owned(),
            Family::Generated(_, question) => {
                format!("A generated puzzle with exactly one answer. {}", question.description())
            }
        }
    }
}

impl Question {
    pub fn name_for(self, subject: &str) -> String {
        match self {
            Question::Answer => format!("{subject}-answer"),
            Question::Second => format!("{subject}-second"),
            Question::Changed => format!("{subject}-changed"),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Question::Answer => "The formula asks for an answer.",
            Question::Second => {
                "One more clause rules that answer out, so the formula asks for a second one."
            }
            Question::Changed => {
                "A clue or two are then changed by a little, so that no answer is left, but in a \
                 way that neither a count of the clues nor the basic rules of deduction give away."
            }
        }
    }
}
