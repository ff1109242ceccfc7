//! Writes a bundle: each formula with its task file, and last the manifest that lists them.

mod benchexec;
mod description;
mod folder;

use std::collections::{BTreeMap, HashSet};
use std::io::Write;

use pencilsat_cnf::{Deadline, Paced};
use pencilsat_engine::dimacs::Export;
use pencilsat_engine::encoder::Encoder;
use pencilsat_engine::{Result, Settings, files, generate};

use crate::formula_file::FormulaFile;
use crate::scramble::scramble;
use crate::{Instance, Manifest, Problem};
pub use folder::{Folder, Kept};

pub struct Bundle {
    pub folder: Folder,
    /// What follows a formula's extension, such as `.xz`.
    pub packing: &'static str,
    pub preset: Option<&'static str>,
    pub seed: u64,
    pub scrambled: bool,
    pub max_clauses: u64,
}

/// A formula that is in the folder.
pub struct Stored {
    name: String,
    hash: String,
    file: String,
    encoding: String,
    variables: u32,
    clauses: u64,
}

/// An instance whose files are in the folder.
pub struct Written {
    pub instance: Instance,
    /// Of its family.
    description: String,
}

/// What finishing a bundle came to.
pub struct Finished {
    pub manifest: Manifest,
    /// How many instances were left out because an earlier one of their encoding has the same clauses. Those
    /// of different encodings stay, so that encodings are compared on the same puzzles.
    pub duplicates: usize,
    /// How many instances of an earlier bundle in the folder were removed.
    pub replaced: usize,
    pub kept: Vec<Kept>,
}

impl Bundle {
    /// Writes a problem's formula, which does not depend on its verdict.
    pub fn store(
        &self,
        problem: &Problem,
        encoder: &Encoder,
        deadline: &Deadline,
    ) -> Result<Stored> {
        let dimacs = self.encode(problem, encoder, deadline)?;
        let name = format!(
            "{}-{}{}",
            problem.name,
            encoder.file_name(),
            if self.scrambled { "-scrambled" } else { "" }
        );
        let hash = dimacs.hash(deadline)?;
        let file = format!("{hash}-{name}.{}{}", encoder.format().name(), self.packing);
        self.folder.add(&file, |out| Ok(dimacs.write(&mut Paced(out, deadline))?))?;
        // The verdict might not hold for the clauses that are there.
        if self.folder.is_edited(&file)? {
            return Err(files::not_ours(&self.folder.path().join(file)));
        }
        let FormulaFile { variables, formula, .. } = dimacs;
        let clauses = (formula.len() + formula.wholes.len() - formula.integers().count()) as u64;
        Ok(Stored { name, hash, file, encoding: encoder.name(), variables, clauses })
    }

    /// Writes the task that goes with a stored formula.
    pub fn describe(&self, problem: &Problem, stored: Stored) -> Result<Written> {
        let Stored { name, hash, file, encoding, variables, clauses } = stored;
        let shape = problem.puzzle.shape();
        let instance = Instance {
            file,
            task: format!("{hash}-{name}.yml"),
            name,
            hash,
            family: problem.family.clone(),
            genre: problem.puzzle.genre.name.into(),
            parameters: problem.parameters.clone(),
            seed: self.seed,
            number: problem.number,
            encoding,
            scrambled: self.scrambled,
            rows: shape.rows,
            columns: shape.cols,
            variables,
            clauses,
            expected: problem.claim.expected,
            known_by: problem.claim.known_by.clone(),
            measured: problem.measured.clone(),
        };
        self.folder.add(&instance.task, text(benchexec::task(&instance)))?;
        Ok(Written { instance, description: problem.description.clone() })
    }

    fn encode(
        &self,
        problem: &Problem,
        encoder: &Encoder,
        deadline: &Deadline,
    ) -> Result<FormulaFile> {
        let settings = Settings {
            encoder: Some(encoder.clone()),
            presolve: false,
            max_clauses: self.max_clauses,
            ..Settings::default()
        };
        let export = Export::new(&problem.puzzle, &settings, deadline, problem.excluded())?;
        let (comments, variables) = (export.comments()?, export.size().variables);
        let mut dimacs = FormulaFile { comments, variables, formula: export.formula(deadline)? };

        let mut origin = vec![format!("family {}", problem.family)];
        if let Some(number) = problem.number {
            origin.push(format!("parameters {}", description::parameters(&problem.parameters)));
            origin.push(format!("seed {} number {number}", self.seed));
        }
        if self.scrambled {
            origin.push(format!("scrambled {}", self.seed));
            // Puzzles use the low stream numbers, so scrambling uses the high ones.
            let random = &mut generate::random(self.seed, !problem.number.unwrap_or(0));
            dimacs = scramble(dimacs, random, deadline)?;
        }
        // The line that names the format stays first.
        dimacs.comments.splice(1..1, origin);
        Ok(dimacs)
    }

    /// Writes the files that describe the whole bundle, and removes those left from an earlier one.
    pub fn finish(self, written: Vec<Written>) -> Result<Finished> {
        let (mut manifest, mut families) = (Manifest::new(self.preset, self.seed), BTreeMap::new());
        let (mut hashes, total) = (HashSet::new(), written.len());
        for Written { instance, description } in written {
            if hashes.insert((instance.hash.clone(), instance.encoding.clone())) {
                families.insert(instance.family.clone(), description);
                manifest.instances.push(instance);
            }
        }
        let tasks: HashSet<_> = manifest.instances.iter().map(|instance| &instance.task).collect();
        let earlier = self.folder.manifest().into_iter().flat_map(|earlier| &earlier.instances);
        let replaced = earlier.filter(|instance| !tasks.contains(&instance.task)).count();

        let pages = [
            (benchexec::PROPERTY_FILE, benchexec::PROPERTY.into()),
            (description::MARKDOWN_FILE, description::markdown(&manifest, &families)),
            (description::PAPER_FILE, description::paper(&manifest, &families)),
        ];
        let mut names: Vec<String> = manifest.instance_files().cloned().collect();
        for (name, page) in pages {
            self.folder.hold(name, text(page))?;
            names.push(name.into());
        }
        let kept = self.folder.commit(&mut manifest, &names)?;
        Ok(Finished { duplicates: total - manifest.instances.len(), replaced, manifest, kept })
    }
}

fn text(text: String) -> impl FnOnce(&mut dyn Write) -> Result<()> {
    move |out| Ok(out.write_all(text.as_bytes())?)
}
