//! The kinds of instance that a bundle can hold.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::generator::{Construction, Parameter};
use pencilsat_puzzle::{Genre, Shape};

use crate::formulas::{FORMULA_FAMILIES, FormulaFamily};
use crate::squares::{HOLES, SQUARE_FAMILIES, SquareFamily};

/// What the families are made from.
pub struct Families {
    pub constructions: Vec<&'static Construction>,
    pub generated: Vec<&'static Genre>,
    pub genres: &'static [&'static Genre],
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
    /// A question about a generated puzzle. Every genre gives these three families.
    Generated(&'static Genre, Question),
    /// A Latin square or a Sudoku with holes.
    Square(&'static Genre, &'static SquareFamily),
    /// A formula that is laid out as a puzzle.
    Reduced(&'static Genre, &'static FormulaFamily),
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
        let generated = self.generated.iter().cartesian_product(questions);
        let constructed =
            self.constructions.iter().map(|&construction| Family::Constructed(construction));
        let tiled = self.genres.iter().filter(|genre| genre.tiles.is_some());
        let reduced = tiled.cartesian_product(&FORMULA_FAMILIES);
        let squares = SQUARE_FAMILIES.iter().filter_map(|squares| {
            Some(Family::Square(
                self.genres.iter().find(|genre| genre.name == squares.genre)?,
                squares,
            ))
        });
        constructed
            .chain(squares)
            .chain(reduced.map(|(&genre, formulas)| Family::Reduced(genre, formulas)))
            .chain(generated.map(|(&genre, question)| Family::Generated(genre, question)))
    }

    pub fn find(&self, name: &str) -> Result<Family> {
        self.iter().find(|family| family.name() == name).ok_or_else(|| {
            let names = self.iter().filter(|own| !matches!(own, Family::Generated(..))).map(Family::name).join(", ");
            ErrorKind::Input
                .because(format!("there is no family {name:?}: the families are {names}, and GENRE-answer, GENRE-second and GENRE-changed"))
        })
    }
}

impl Family {
    pub fn name(self) -> String {
        match self {
            Family::Constructed(construction) => construction.name.to_owned(),
            Family::Generated(genre, question) => question.name_for(genre.name),
            Family::Square(_, squares) => squares.name.to_owned(),
            Family::Reduced(genre, formulas) => format!("{}-{}", genre.name, formulas.name),
        }
    }

    pub fn genre(self) -> &'static Genre {
        match self {
            Family::Constructed(construction) => construction.genre,
            Family::Generated(genre, _) | Family::Reduced(genre, _) | Family::Square(genre, _) => {
                genre.whole()
            }
        }
    }

    /// A formula takes the board that it needs, and has none.
    pub fn usual_size(self) -> Option<Shape> {
        match self {
            Family::Constructed(construction) => Some(construction.usual_size),
            Family::Generated(..) => Some(self.genre().usual_size()),
            Family::Square(_, own) => Some(Shape { rows: own.usual_order, cols: own.usual_order }),
            Family::Reduced(..) => None,
        }
    }

    /// Its numeric parameters. A generated family takes a `difficulty` instead.
    pub fn parameters(self) -> &'static [Parameter] {
        match self {
            Family::Constructed(construction) => construction.parameters,
            Family::Generated(..) => &[],
            Family::Square(..) => &HOLES,
            Family::Reduced(_, formulas) => formulas.parameters,
        }
    }

    pub fn description(self) -> String {
        match self {
            Family::Constructed(construction) => construction.description.to_owned(),
            Family::Square(_, squares) => squares.description.to_owned(),
            Family::Reduced(_, formulas) => {
                format!(
                    "A formula is laid out as a puzzle with one answer for each model. {}",
                    formulas.description
                )
            }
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
                "A clue or two are then changed by a little, so that no answer is left, if possible \
                 in a way that neither a count of the clues nor the basic rules of deduction give away."
            }
        }
    }
}
