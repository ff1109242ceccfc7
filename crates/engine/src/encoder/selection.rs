//! Several encoders at once, for commands that take puzzles of any genre.

use std::sync::Arc;

use itertools::Itertools;
use pencilsat_cnf::Part;
use pencilsat_puzzle::Genre;

use super::{Encoder, Program, parts_of};
use crate::Result;

#[derive(Clone, Default)]
pub struct Selection {
    /// A genre takes those that it has. `all` stands for each of its encodings in DIMACS.
    pub names: Vec<String>,
    /// Each `compact` among those also comes with each choice for one of these parts at a time.
    pub varied: Vec<Part>,
    pub programs: Vec<Arc<Program>>,
}

impl Selection {
    /// In the order of the genre's encodings, and the programs last. Fails if there is none.
    pub fn encoders(&self, genre: &'static Genre) -> Result<Vec<Encoder>> {
        let all = genre.encodings().map(|encoding| encoding.name).collect_vec();
        let names = self
            .names
            .iter()
            .flat_map(|name| if name == "all" { all.clone() } else { vec![&**name] });
        let (mut named, lacking): (Vec<_>, Vec<_>) =
            names.map(|name| Encoder::named(genre, Some(name))).partition_result();
        if let (Some(error), [], []) = (lacking.first(), &named[..], &self.programs[..]) {
            return Err(error.clone());
        }
        named.sort_by_key(|encoder: &Encoder| {
            let is_own = |&name: &&str| encoder.encoding().is_some_and(|own| own.name == name);
            (encoder.format() as usize, all.iter().position(is_own))
        });
        let varied = named.into_iter().flat_map(|encoder| self.variations(encoder, genre));
        let programs = self.programs.iter().cloned().map(Encoder::Program);
        Ok(varied.chain(programs).unique_by(Encoder::name).collect())
    }

    /// The encoder itself comes first.
    fn variations(&self, encoder: Encoder, genre: &'static Genre) -> Vec<Encoder> {
        let mut all = vec![encoder.clone()];
        if let Encoder::Encoding(encoding, parts, format) = encoder
            && encoding.is_compact()
        {
            for &part in self.varied.iter().filter(|part| parts_of(genre).contains(part)) {
                let choices = part.choices().iter().map(|choice| parts.with(part, choice));
                all.extend(choices.map(|parts| Encoder::Encoding(encoding, parts, format)));
            }
        }
        all
    }
}
