//! A bundle's puzzles once more, as a user's programs encode them.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use pencilsat_conformance::Auditor;
use pencilsat_core::registry;
use pencilsat_engine::encoder::{Encoder, Program};
use pencilsat_engine::{DEFAULT_MAX_CLAUSES, Result};
use pencilsat_suite::bundle::{Bundle, Folder};
use pencilsat_suite::{Instance, Manifest, Problem};
use tempfile::TempDir;

use crate::interrupt;

/// Instances that are no part of the bundle. Each one's `file` is its whole path.
pub struct Added {
    pub instances: Vec<Instance>,
    _files: (Bundle, TempDir),
}

/// There are none without a command.
pub fn encode(commands: &[String], manifest: &Manifest, folder: &Path) -> Result<Option<Added>> {
    if commands.is_empty() {
        return Ok(None);
    }
    interrupt::catch_signals()?;
    let encoders: Vec<Encoder> = commands
        .iter()
        .unique()
        .map(|command| Program::new(command).map(|program| Encoder::Program(Arc::new(program))))
        .try_collect()?;
    let problems: Vec<Problem> = manifest
        .instances
        .iter()
        .map(|instance| Problem::behind(instance, folder, registry::genres()))
        .try_collect()?;
    let temporary = tempfile::Builder::new().prefix("pencilsat-").tempdir()?;
    let bundle = Bundle {
        folder: Folder::open(temporary.path())?,
        packing: "",
        preset: None,
        seed: manifest.seed,
        scrambled: manifest.instances.iter().any(|instance| instance.scrambled),
        max_clauses: DEFAULT_MAX_CLAUSES,
    };
    let (auditor, mut instances) = (Auditor::default(), Vec::new());
    for (problem, encoder) in
        problems.iter().unique_by(|problem| problem.question()).cartesian_product(&encoders)
    {
        let write = || {
            auditor.check(&problem.puzzle, encoder, &interrupt::deadline)?;
            bundle.describe(problem, bundle.store(problem, encoder, &interrupt::deadline())?)
        };
        let instance = write().map_err(|error| error.within(&problem.name))?.instance;
        let file =
            std::path::absolute(temporary.path().join(&instance.file))?.display().to_string();
        instances.push(Instance { file, ..instance });
    }
    Ok(Some(Added { instances, _files: (bundle, temporary) }))
}
