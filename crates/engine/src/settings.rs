use std::sync::Arc;

use itertools::Itertools;
use pencilsat_puzzle::Genre;
use pencilsat_sat::{EMBEDDED, Factory};

use crate::{ErrorKind, Result};

/// Room for the largest `direct` formula of a published Kakuro, 13.7 million clauses, which takes
/// a solver about 2 GB.
pub const DEFAULT_MAX_CLAUSES: u64 = 20_000_000;

/// How to go about a puzzle.
#[derive(Clone)]
pub struct Settings {
    /// The genre's default if there is none.
    pub encoding: Option<String>,
    pub backend: Factory,
    pub max_clauses: u64,
    /// Whether an incremental backend gets connectivity as cuts rather than in advance.
    pub lazy: bool,
    pub presolve: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        let backend = Arc::new(EMBEDDED[0].new);
        Settings {
            encoding: None,
            backend,
            max_clauses: DEFAULT_MAX_CLAUSES,
            lazy: true,
            presolve: true,
        }
    }
}

impl Settings {
    pub fn encoding_for(&self, genre: &Genre) -> Result<&'static str> {
        let mut names = genre.encodings.iter().map(|encoding| encoding.name);
        let found = names
            .clone()
            .find(|&name| self.encoding.as_deref().is_none_or(|wanted| wanted == name));
        found.ok_or_else(|| {
            let (genre, wanted) = (genre.name, self.encoding.as_deref().unwrap_or_default());
            ErrorKind::Input.because(format!(
                "{genre} has no encoding {wanted:?}: it has {}",
                names.join(" and ")
            ))
        })
    }
}
