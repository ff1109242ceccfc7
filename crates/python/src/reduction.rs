use itertools::Itertools;
use pencilsat::{Error, ErrorKind};
use pencilsat_core::registry;
use pencilsat_puzzle::{Value, svg};
use pencilsat_reduce::{Kind, Problem, Reduced};
use pyo3::prelude::*;

use crate::error::raised;
use crate::puzzle::Puzzle;

#[pyclass(frozen)]
pub struct Reduction(Reduced);

impl Reduction {
    fn checked(&self, answer: &str) -> Result<Vec<Value>, Error> {
        self.puzzle().0.right_answer(answer)
    }
}

#[pymethods]
impl Reduction {
    #[new]
    fn new(
        python: Python<'_>,
        problem: &str,
        clauses: Vec<Vec<i32>>,
        variables: u32,
        genre: Option<&str>,
    ) -> PyResult<Reduction> {
        let reduce = || {
            let kind = Kind::named(problem).ok_or_else(|| {
                let names = Kind::ALL.map(Kind::name).iter().join(", ");
                ErrorKind::Input
                    .because(format!("there is no problem {problem:?}: the problems are {names}"))
            })?;
            let genre = registry::find(genre.unwrap_or(kind.usual_genre()))?;
            Reduced::new(Problem::new(kind, variables, &clauses)?, genre)
        };
        python.detach(reduce).map(Reduction).map_err(raised)
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle(pencilsat::Puzzle(self.0.puzzle().clone()))
    }

    fn model(&self, python: Python<'_>, answer: &str) -> PyResult<Vec<i32>> {
        python.detach(|| self.0.model(&self.checked(answer)?)).map_err(raised)
    }

    fn svg(&self, python: Python<'_>, answer: Option<&str>) -> PyResult<String> {
        let draw = || {
            let answer = answer.map(|answer| self.checked(answer)).transpose()?;
            Ok(svg::draw(self.0.puzzle().genre.name, &[self.0.scene(answer.as_deref())]))
        };
        python.detach(draw).map_err(raised)
    }
}
