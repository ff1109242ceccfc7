use std::path::PathBuf;

use pyo3::prelude::*;

use crate::error::raised;

#[pyclass(frozen)]
pub struct RuleFile(pub pencilsat::RuleFile);

#[pymethods]
impl RuleFile {
    #[new]
    fn new(source: &str) -> PyResult<RuleFile> {
        source.parse().map(RuleFile).map_err(raised)
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<RuleFile> {
        pencilsat::RuleFile::load(path).map(RuleFile).map_err(raised)
    }

    fn genre(&self) -> &'static str {
        self.0.genre()
    }

    fn summary(&self) -> String {
        self.0.summary()
    }

    fn source(&self) -> &'static str {
        self.0.source()
    }
}
