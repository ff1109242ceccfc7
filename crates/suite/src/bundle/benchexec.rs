//! Task files for BenchExec, which ties an expected verdict to a property file.

use crate::{Expected, Instance};

pub const PROPERTY_FILE: &str = "sat.prp";
pub const PROPERTY: &str = "The formula is satisfiable.\n";

pub fn task(instance: &Instance) -> String {
    // A JSON string is a YAML string too.
    let file = serde_json::Value::from(instance.file.as_str());
    let verdict = match instance.expected {
        Expected::Sat => "    expected_verdict: true\n",
        Expected::Unsat => "    expected_verdict: false\n",
        Expected::Unknown => "",
    };
    format!(
        "format_version: \"2.0\"\ninput_files: {file}\nproperties:\n  - property_file: {PROPERTY_FILE}\n{verdict}"
    )
}
