//! Writes a bundle: each formula with its task file, and last the manifest that lists them.

mod benchexec;
mod description;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_engine::dimacs::Export;
use pencilsat_engine::{Error, Result, Settings, files, generate};

use crate::scramble::scramble;
use crate::sheet::Sheet;
use crate::{Expected, Instance, Manifest, Problem};

pub struct Bundle {
    pub folder: PathBuf,
    pub preset: Option<&'static str>,
    pub seed: u64,
    pub scrambled: bool,
    pub max_clauses: u64,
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
    /// How many instances were left out because an earlier one has the same clauses.
    pub duplicates: usize,
    /// How many instances of an earlier bundle in the folder were removed.
    pub replaced: usize,
}

impl Bundle {
    /// Makes the folder, and reads the manifest of the bundle that this one is to replace. A file
    /// of that name that is no manifest is an error, so that it is not overwritten.
    pub fn prepare(&self) -> Result<Option<Manifest>> {
        let cannot = |error| {
            Error::from(error)
                .within(format_args!("cannot make the folder {}", self.folder.display()))
        };
        fs::create_dir_all(&self.folder).map_err(cannot)?;
        Manifest::path(&self.folder).exists().then(|| Manifest::read(&self.folder)).transpose()
    }

    pub fn write(&self, problem: &Problem, encoding: &str, deadline: &Deadline) -> Result<Written> {
        let sheet = self.encode(problem, encoding, deadline)?;
        let name = format!(
            "{}-{encoding}{}",
            problem.name,
            if self.scrambled { "-scrambled" } else { "" }
        );
        let (hash, shape) = (sheet.gbd_hash(), problem.puzzle.rules.shape());
        let instance = Instance {
            file: format!("{hash}-{name}.cnf.xz"),
            task: format!("{hash}-{name}.yml"),
            name,
            hash,
            family: problem.family.clone(),
            genre: problem.puzzle.genre.name.into(),
            parameters: problem.parameters.clone(),
            seed: self.seed,
            number: problem.number,
            encoding: encoding.into(),
            scrambled: self.scrambled,
            rows: shape.rows,
            columns: shape.cols,
            variables: sheet.variables,
            clauses: sheet.formula.len() as u64,
            expected: problem.claim.expected,
            known_by: problem.claim.known_by.clone(),
        };
        files::save(&self.folder.join(&instance.file), |out| Ok(sheet.write(out)?))?;
        save_text(&self.folder.join(&instance.task), &benchexec::task(&instance))?;
        Ok(Written { instance, description: problem.description.clone() })
    }

    fn encode(&self, problem: &Problem, encoding: &str, deadline: &Deadline) -> Result<Sheet> {
        let settings = Settings {
            encoding: Some(encoding.into()),
            presolve: false,
            max_clauses: self.max_clauses,
            ..Settings::default()
        };
        let excluded =
            problem.claim.answer.clone().filter(|_| problem.claim.expected == Expected::Unsat);
        let mut text = Vec::new();
        Export::new(&problem.puzzle, &settings, deadline, excluded)?.write(&mut text)?;
        let mut sheet = Sheet::read(&text[..])?;
        drop(text);

        let mut origin = vec![format!("family {}", problem.family)];
        if let Some(number) = problem.number {
            origin.push(format!("parameters {}", description::parameters(&problem.parameters)));
            origin.push(format!("seed {} number {number}", self.seed));
        }
        if self.scrambled {
            origin.push(format!("scrambled {}", self.seed));
            // Puzzles take their streams from the bottom.
            sheet = scramble(sheet, &mut generate::random(self.seed, !problem.number.unwrap_or(0)));
        }
        // The line that names the format stays first.
        sheet.comments.splice(1..1, origin);
        Ok(sheet)
    }

    /// Writes what speaks of the bundle as a whole, and clears away what is no part of it.
    pub fn finish(&self, written: Vec<Written>, earlier: Option<Manifest>) -> Result<Finished> {
        let (mut manifest, mut families) = (Manifest::new(self.preset, self.seed), BTreeMap::new());
        let (mut hashes, mut duplicates) = (HashSet::new(), Vec::new());
        for Written { instance, description } in written {
            if hashes.insert(instance.hash.clone()) {
                families.insert(instance.family.clone(), description);
                manifest.instances.push(instance);
            } else {
                duplicates.push(instance);
            }
        }
        save_text(&self.folder.join(benchexec::PROPERTY_FILE), benchexec::PROPERTY)?;
        save_text(&self.folder.join(description::FILE), &description::write(&manifest, &families))?;
        manifest.save(&self.folder)?;

        let kept: HashSet<_> = manifest.instances.iter().map(|instance| &instance.file).collect();
        let is_stale = |instance: &&Instance| !kept.contains(&instance.file);
        let replaced =
            earlier.iter().flat_map(|earlier| &earlier.instances).filter(is_stale).collect_vec();
        for instance in duplicates.iter().filter(is_stale).chain(replaced.iter().copied()) {
            remove(&self.folder.join(&instance.file))?;
            remove(&self.folder.join(&instance.task))?;
        }
        Ok(Finished { duplicates: duplicates.len(), replaced: replaced.len(), manifest })
    }
}

fn save_text(path: &Path, text: &str) -> Result<()> {
    files::save(path, |out| Ok(out.write_all(text.as_bytes())?))
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(Error::from(error).within(format_args!("cannot remove {}", path.display())))
        }
        _ => Ok(()),
    }
}
