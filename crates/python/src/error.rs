use pencilsat::{Error, ErrorKind};
use pyo3::{PyErr, import_exception};

import_exception!(pencilsat._errors, InputError);
import_exception!(pencilsat._errors, GaveUp);
import_exception!(pencilsat._errors, SolverError);

/// The exception for an error of the library.
pub fn raised(mut error: Error) -> PyErr {
    error.spell_out_setting(|setting| format!("; see the argument {}", setting.replace('-', "_")));
    let message = format!("{error:#}");
    match error.kind() {
        ErrorKind::Input => InputError::new_err(message),
        ErrorKind::GaveUp => GaveUp::new_err(message),
        ErrorKind::Io(kind) => std::io::Error::new(kind, message).into(),
        _ => SolverError::new_err(message),
    }
}
