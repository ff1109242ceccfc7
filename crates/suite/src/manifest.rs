//! `manifest.json`, which says what a bundle holds. Every later release must go on reading it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pencilsat_cnf::Format;
use pencilsat_engine::{Error, ErrorKind, Result, files};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "pencilsat-suite";
const VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format: String,
    version: u64,
    /// The release that wrote it.
    pub written_by: String,
    pub preset: Option<String>,
    pub seed: u64,
    pub instances: Vec<Instance>,
    /// Of each file as it was written, by its name. Release 0.1 wrote none.
    #[serde(default)]
    pub(crate) checksums: BTreeMap<String, String>,
    /// Of the manifest's own text, in which this is empty.
    #[serde(default)]
    checksum: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    pub name: String,
    /// The formula and its BenchExec task, beside the manifest.
    pub file: String,
    pub task: String,
    pub hash: String,
    pub family: String,
    pub genre: String,
    pub parameters: serde_json::Map<String, serde_json::Value>,
    pub seed: u64,
    pub number: Option<u64>,
    pub encoding: String,
    pub scrambled: bool,
    /// The board's size, and then the formula's.
    pub rows: usize,
    pub columns: usize,
    pub variables: u32,
    pub clauses: u64,
    pub expected: Expected,
    pub known_by: String,
    /// If it was chosen for its hardness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<Measurement>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    pub solver: String,
    pub seconds: f64,
}

impl Instance {
    pub fn format(&self) -> Format {
        Format::of_encoding(self.encoding.split('+').next().unwrap_or_default()).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expected {
    Sat,
    Unsat,
    /// It takes a search, which gave up.
    Unknown,
}

impl Expected {
    pub fn name(self) -> &'static str {
        match self {
            Expected::Sat => "sat",
            Expected::Unsat => "unsat",
            Expected::Unknown => "unknown",
        }
    }
}

impl Manifest {
    pub(crate) const FILE: &str = "manifest.json";

    pub(crate) fn new(preset: Option<&str>, seed: u64) -> Manifest {
        Manifest {
            format: FORMAT.into(),
            version: VERSION,
            written_by: concat!("pencilsat ", env!("CARGO_PKG_VERSION")).into(),
            preset: preset.map(str::to_owned),
            seed,
            instances: Vec::new(),
            checksums: BTreeMap::new(),
            checksum: String::new(),
        }
    }

    pub fn path(folder: &Path) -> PathBuf {
        folder.join(Manifest::FILE)
    }

    pub fn read(folder: &Path) -> Result<Manifest> {
        let path = Manifest::path(folder);
        let read = || {
            let manifest: Manifest = read_versioned(&fs::read(&path)?, FORMAT, VERSION)?;
            for name in manifest.instance_files().chain(manifest.checksums.keys()) {
                if Path::new(name).file_name() != Some(name.as_ref()) {
                    return Err(
                        ErrorKind::Input.because(format!("{name:?} is not a file beside it"))
                    );
                }
            }
            Ok(manifest)
        };
        read().map_err(|error: Error| error.within(format_args!("cannot read {}", path.display())))
    }

    pub(crate) fn instance_files(&self) -> impl Iterator<Item = &String> {
        self.instances.iter().flat_map(|instance| [&instance.file, &instance.task])
    }

    /// Whether its file in `folder` was changed after it was written.
    pub(crate) fn is_edited(&self, folder: &Path) -> Result<bool> {
        let text = fs::read_to_string(Manifest::path(folder))?.replace(&self.checksum, "");
        Ok(!self.checksum.is_empty() && files::checksum(text.as_bytes())? != self.checksum)
    }

    pub(crate) fn save(&mut self, folder: &Path) -> Result<()> {
        self.checksum = files::checksum(self.text().as_bytes())?;
        files::save(&Manifest::path(folder), |out| Ok(out.write_all(self.text().as_bytes())?))
    }

    fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest has only text keys") + "\n"
    }
}

/// Reads a JSON object that names its format and version. Those are looked at first, so that a
/// newer file is refused for what it is, and not for some field.
pub(crate) fn read_versioned<T: serde::de::DeserializeOwned>(
    json: &[u8],
    format: &str,
    version: u64,
) -> Result<T> {
    let damaged = |error| ErrorKind::Input.because(error);
    let object: serde_json::Value = serde_json::from_slice(json).map_err(damaged)?;
    if object["format"] != format {
        return Err(ErrorKind::Input.because(format!("its \"format\" is not {format:?}")));
    }
    if object["version"] != version {
        return Err(ErrorKind::Input
            .because(format!("version {} is not one that this release reads", object["version"])));
    }
    serde_json::from_value(object).map_err(damaged)
}
