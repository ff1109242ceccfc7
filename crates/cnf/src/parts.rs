//! The parts of an encoding that can be chosen, and the choices for each.

use std::fmt;

use itertools::Itertools;

/// A kind of constraint that can be written as clauses in several ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Amo,
    Cardinality,
    Sum,
    Connectivity,
    Blocks,
}

/// One way to write a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Pairwise,
    Ladder,
    Commander,
    Product,
    Bimander,
    Nested,
    Totalizer,
    SequentialCounter,
    ModuloTotalizer,
    SortingNetwork,
    Adder,
    DigitSets,
    ForbiddenTuples,
    DecisionDiagram,
    RunningSums,
    UsedDigits,
    DistanceLayers,
    SpanningTree,
    VertexElimination,
    Winding,
    LazyCuts,
    Positions,
    Automaton,
    /// As one constraint, in a [`Format`](crate::Format) that has such.
    Whole,
}

/// A choice as `pencilsat encodings` lists it.
#[derive(Debug)]
pub struct Listing {
    pub choice: Choice,
    pub name: &'static str,
    pub summary: &'static str,
    pub source: &'static str,
}

const fn listing(
    choice: Choice,
    name: &'static str,
    summary: &'static str,
    source: &'static str,
) -> Listing {
    Listing { choice, name, summary, source }
}

const OURS: &str = "pencilsat";
const JANOTA: &str = "after Janota, Grigore and Manquinho, 2017";

#[rustfmt::skip]
const AMO: &[Listing] = &[
    listing(Choice::Pairwise, "pairwise", "forbids each pair", "Prestwich, 2009"),
    listing(Choice::Ladder, "ladder", "passes \"one has held\" along the list", "Gent and Nightingale, 2004"),
    listing(Choice::Commander, "commander", "lets a variable stand for each group of three", "Klieber and Kwon, 2007"),
    listing(Choice::Product, "product", "lays out a grid, with one row and one column in use", "Chen, 2010"),
    listing(Choice::Bimander, "bimander", "numbers the groups of two in binary", "Nguyen and Mai, 2015"),
    listing(Choice::Nested, "nested", "puts one variable for three, until four are left", "Biere, Le Berre, Lonca and Manthey, 2014"),
];

#[rustfmt::skip]
const CARDINALITY: &[Listing] = &[
    listing(Choice::Totalizer, "totalizer", "adds up in unary, in a balanced tree", "Bailleux and Boufkhad, 2003"),
    listing(Choice::SequentialCounter, "sequential-counter", "adds up in unary, one by one", "Sinz, 2005"),
    listing(Choice::ModuloTotalizer, "modulo-totalizer", "adds up a quotient and a remainder, in a tree", "Ogawa and others, 2013"),
    listing(Choice::SortingNetwork, "sorting-network", "sorts by odd-even merging, as far as the bound", "Batcher, 1968; Asín and others, 2009"),
    listing(Choice::Adder, "adder", "adds up in binary, with full adders", "Warners, 1998"),
];

#[rustfmt::skip]
const SUM: &[Listing] = &[
    listing(Choice::DigitSets, "digit-sets", "chooses one of the sets of digits with the sum", OURS),
    listing(Choice::ForbiddenTuples, "forbidden-tuples", "forbids each tuple of digits with another sum", "Prestwich, 2009"),
    listing(Choice::DecisionDiagram, "decision-diagram", "follows a path through the digits used so far", "Abío and others, 2016"),
    listing(Choice::RunningSums, "running-sums", "adds cell after cell, in the order encoding", "Tamura and others, 2009"),
    listing(Choice::UsedDigits, "used-digits", "counts and adds up the digits that are used", OURS),
];

#[rustfmt::skip]
const CONNECTIVITY: &[Listing] = &[
    listing(Choice::DistanceLayers, "distance-layers", "has a variable for each cell and distance from a root", JANOTA),
    listing(Choice::SpanningTree, "spanning-tree", "gives each cell a parent with a lower number, in binary", JANOTA),
    listing(Choice::VertexElimination, "vertex-elimination", "removes cell after cell, and joins its neighbours", "after Rankooh and Rintanen, 2022"),
    listing(Choice::Winding, "winding", "gives each cell a parent, and a bit that forbids cycles", OURS),
    listing(Choice::LazyCuts, "lazy-cuts", "adds a clause when a model falls apart; embedded solvers only", "after Dantzig, Fulkerson and Johnson, 1954"),
];

#[rustfmt::skip]
const BLOCKS: &[Listing] = &[
    listing(Choice::Positions, "block-positions", "says where each block starts, in the order encoding", "after Tamura and others, 2009"),
    listing(Choice::Automaton, "automaton", "follows a path through the states of the line's pattern", "after Pesant, 2004"),
];

impl Part {
    pub const ALL: [Part; 5] =
        [Part::Amo, Part::Cardinality, Part::Sum, Part::Connectivity, Part::Blocks];

    pub fn name(self) -> &'static str {
        ["amo", "cardinality", "sum", "connectivity", "blocks"][self as usize]
    }

    pub fn summary(self) -> &'static str {
        [
            "at most one of some literals holds",
            "a given number of them hold",
            "different digits have a given sum",
            "some cells or lines are in one piece",
            "a line has blocks of given lengths, in order",
        ][self as usize]
    }

    pub fn choices(self) -> &'static [Listing] {
        [AMO, CARDINALITY, SUM, CONNECTIVITY, BLOCKS][self as usize]
    }

    pub fn named(name: &str) -> Result<Part, String> {
        Part::ALL.into_iter().find(|part| part.name() == name).ok_or_else(|| {
            let names = Part::ALL.map(Part::name).join(", ");
            format!("there is no part {name:.40?}: the parts are {names}")
        })
    }

    /// One word of a name stands for the first choice that has it.
    fn choice(self, name: &str) -> Result<&'static Listing, String> {
        let is_meant = |listed: &&Listing| {
            listed.name == name || listed.name.split('-').any(|word| word == name)
        };
        self.choices().iter().find(is_meant).ok_or_else(|| {
            let names = self.choices().iter().map(|listed| listed.name).join(", ");
            format!("{} has no choice {name:.40?}: it has {names}", self.name())
        })
    }
}

/// A choice for some of the parts. Each lowering has its own default for the others.
///
/// It displays as it follows an encoding's name: `+amo=ladder+connectivity=winding`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts([Option<&'static Listing>; Part::ALL.len()]);

impl Parts {
    /// Splits `compact+amo=ladder` into the name and the parts.
    pub fn split(text: &str) -> Result<(&str, Parts), String> {
        let (mut pieces, mut parts) = (text.split('+').map(str::trim), Parts::default());
        let name = pieces.next().unwrap_or_default();
        if name.contains('=') {
            return Err(format!("parts follow an encoding's name, as in compact+{name:.40}"));
        }
        for piece in pieces {
            let (part, choice) = piece.split_once('=').ok_or_else(|| {
                format!("expected PART=CHOICE after +, such as amo=ladder, but found {piece:.40?}")
            })?;
            let part = Part::named(part.trim())?;
            if parts.get(part).is_some() {
                return Err(format!("{} is chosen twice", part.name()));
            }
            parts = parts.with(part, part.choice(choice.trim())?);
        }
        Ok((name, parts))
    }

    #[must_use]
    pub fn with(mut self, part: Part, choice: &'static Listing) -> Parts {
        self.0[part as usize] = Some(choice);
        self
    }

    /// These, with `choice` for its part unless another was made.
    #[must_use]
    pub fn or(mut self, choice: Choice) -> Parts {
        for (chosen, part) in self.0.iter_mut().zip(Part::ALL) {
            *chosen = chosen.or(part.choices().iter().find(|listed| listed.choice == choice));
        }
        self
    }

    pub fn get(self, part: Part) -> Option<Choice> {
        self.0[part as usize].map(|listed| listed.choice)
    }

    pub fn iter(self) -> impl Iterator<Item = (Part, &'static Listing)> {
        Part::ALL.into_iter().zip(self.0).filter_map(|(part, listed)| Some((part, listed?)))
    }

    /// Whether the clauses leave connectivity out, so that they are not the whole formula.
    pub fn has_cuts(self) -> bool {
        self.get(Part::Connectivity) == Some(Choice::LazyCuts)
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(part, listed)| write!(f, "+{}={}", part.name(), listed.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> Result<String, String> {
        Parts::split(text).map(|(name, parts)| format!("{name}{parts}"))
    }

    #[test]
    fn each_name_stands_for_its_own_choice() {
        for part in Part::ALL {
            for listed in part.choices() {
                assert_eq!(part.choice(listed.name).unwrap().choice, listed.choice);
            }
        }
    }

    #[test]
    fn parts_are_written_in_one_order_and_in_full() {
        assert_eq!(
            canonical("compact+connectivity=tree + amo=ladder").unwrap(),
            "compact+amo=ladder+connectivity=spanning-tree"
        );
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("amo=ladder", "as in compact+amo=ladder"),
            ("compact+", "expected PART=CHOICE"),
            ("compact+ladder", "expected PART=CHOICE"),
            ("compact+alo=ladder", "there is no part \"alo\""),
            ("compact+amo=winding", "amo has no choice \"winding\""),
            ("compact+amo=", "amo has no choice \"\""),
            ("compact+amo=ladder+amo=ladder", "amo is chosen twice"),
        ] {
            assert!(canonical(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
