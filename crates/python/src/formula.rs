use std::path::PathBuf;

use itertools::Itertools;
use pencilsat::{Dimacs, Error};
use pencilsat_cnf::Paced;
use pencilsat_cnf::dimacs::Reader;
use pencilsat_engine::files;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{InputError, raised};
use crate::{interruptible, to_json};

/// Ctrl-C is looked for once in so many clauses.
const CLAUSES_PER_POLL: usize = 1 << 14;

/// The text of a DIMACS file. It is a small part of what its clauses take as Python lists.
#[pyclass(frozen)]
pub struct Formula {
    #[pyo3(get)]
    text: String,
    #[pyo3(get)]
    variables: u64,
    #[pyo3(get)]
    clause_count: u64,
    #[pyo3(get)]
    answer_variables: Vec<u32>,
    format: pencilsat_cnf::Format,
}

impl Formula {
    pub fn written(dimacs: &Dimacs) -> Result<Formula, Error> {
        let mut bytes = Vec::with_capacity(dimacs.0.size().bytes as usize);
        dimacs.write(&mut bytes)?;
        Ok(Formula {
            text: String::from_utf8(bytes).expect("DIMACS is written as text"),
            variables: dimacs.variables(),
            clause_count: dimacs.clauses(),
            answer_variables: dimacs.0.answer_variables(),
            format: dimacs.0.encoder().format(),
        })
    }
}

#[pymethods]
impl Formula {
    fn clauses<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let formula = interruptible::run(python, |deadline| {
            let mut formula = pencilsat_cnf::Formula::default();
            let input = std::io::BufReader::new(Paced(self.text.as_bytes(), &deadline));
            Reader::new(input)?.for_each_clause(|clause, _| formula.push(clause))?;
            Ok(formula)
        })?;
        let clauses = PyList::empty(python);
        for (index, clause) in formula.iter().enumerate() {
            if index % CLAUSES_PER_POLL == 0 {
                python.detach(|| ());
                python.check_signals()?;
            }
            clauses.append(PyList::new(python, clause)?)?;
        }
        Ok(clauses)
    }

    fn decode(&self, python: Python<'_>, model: Vec<i32>) -> PyResult<String> {
        let literals = model.strip_suffix(&[0]).unwrap_or(&model);
        if literals.contains(&0) {
            return Err(InputError::new_err(
                "a model is a list of literals such as [1, -2, 3], and 0 is no literal",
            ));
        }
        self.decode_output(python, &format!("s SATISFIABLE\nv {} 0\n", literals.iter().format(" ")))
    }

    fn decode_output(&self, python: Python<'_>, output: &str) -> PyResult<String> {
        let decode =
            || pencilsat::decode(self.text.as_bytes(), output).map(|found| to_json(&found));
        python.detach(decode).map_err(raised)
    }

    fn save(&self, python: Python<'_>, path: PathBuf) -> PyResult<()> {
        interruptible::run(python, |deadline| {
            files::Format::Formula(self.format).admit(&path)?;
            files::save(&path, |out| {
                Ok(std::io::Write::write_all(&mut Paced(out, &deadline), self.text.as_bytes())?)
            })
        })
    }
}
