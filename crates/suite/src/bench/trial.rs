//! Runs on problems that are in no bundle.

use itertools::Itertools;
use pencilsat_engine::encoder::Encoder;
use pencilsat_engine::{DEFAULT_MAX_CLAUSES, Result};
use pencilsat_puzzle::Puzzle;
use pencilsat_sat::ExternalSolver;

use super::{Entrant, Record, Referee};
use crate::bundle::{Bundle, Folder};
use crate::{Expected, Instance, Problem};

/// What the results call the instance on which a solver shows that it can find a model.
pub(super) const CONTROL: &str = "control";

impl Referee<'_> {
    /// The run on the very file that a bundle of this `seed` would have.
    pub fn try_out(
        &self,
        entrant: &Entrant,
        (problem, encoder): (&Problem, &Encoder),
        seed: u64,
        scrambled: bool,
    ) -> Result<Record> {
        let temporary = ExternalSolver::folder()?;
        let folder = Folder::open(temporary.path())?;
        let bundle = Bundle {
            folder,
            packing: "",
            preset: None,
            seed,
            scrambled,
            max_clauses: DEFAULT_MAX_CLAUSES,
        };
        let written = bundle.describe(problem, bundle.store(problem, encoder, &self.cancelled)?)?;
        Referee { folder: temporary.path(), cancelled: self.cancelled.clone(), ..*self }
            .run(entrant, &written.instance)
    }

    /// The run on a tiny puzzle that has an answer, in the format of `instance` and if possible of its genre.
    pub fn control(&self, entrant: &Entrant, instance: &Instance) -> Result<Record> {
        let genres = self.genres.iter().sorted_by_key(|genre| genre.name != instance.genre);
        for text in genres.flat_map(|genre| genre.whole().sample_texts()) {
            let mut problem = Problem::own(CONTROL, &Puzzle::parse(&text, self.genres)?);
            problem.settle(None, &self.cancelled)?;
            if problem.claim.expected == Expected::Sat {
                let name = pencilsat_cnf::Format::of_encoding(instance.format().name())
                    .map(|own| own.name());
                let encoder = Encoder::named(problem.puzzle.genre, name)?;
                let mut record = self.try_out(entrant, (&problem, &encoder), 1, false)?;
                record.instance = CONTROL.into();
                return Ok(record);
            }
        }
        unreachable!("some genre has a sample with an answer")
    }
}
