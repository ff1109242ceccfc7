use itertools::Itertools;
use pencilsat_engine::generate::{self, Grade, Request, Symmetry};
use pencilsat_puzzle::read::answer;
use pencilsat_puzzle::{Genre, Shape};
use serde::{Serialize, Serializer};

use crate::{Answer, Error, ErrorKind, Puzzle, RuleFile, Solver, Status, registry};

/// Which puzzle [`Solver::generate`] is to make. The same request gives the same puzzle.
#[derive(Clone, Debug)]
pub struct GenerateRequest {
    pub(crate) request: Request,
    seed: u64,
    number: u64,
}

impl GenerateRequest {
    /// The first puzzle of seed 1, in a usual size for the genre, of any grade that needs no trial. Variants may follow the name.
    ///
    /// # Errors
    ///
    /// If there is no generator for this genre.
    pub fn new(genre: &str) -> Result<GenerateRequest, Error> {
        GenerateRequest::checked(registry::find_varied(genre)?)
    }

    /// The same for the genre of a rule file.
    ///
    /// # Errors
    ///
    /// If the file is a variant's.
    pub fn for_rule_file(file: RuleFile) -> Result<GenerateRequest, Error> {
        GenerateRequest::checked(file.0)
    }

    fn checked(genre: &'static Genre) -> Result<GenerateRequest, Error> {
        match genre.name {
            _ if genre.can_be_generated() => Ok(GenerateRequest::of(genre)),
            name if genre.is_variant() => Err(ErrorKind::Input.because(format!(
                "{name} is a variant: to generate it, write a genre that `extends` another"
            ))),
            name => Err(ErrorKind::Input.because(format!("there is no generator for {name}"))),
        }
    }

    #[doc(hidden)]
    pub fn of(genre: &'static Genre) -> GenerateRequest {
        GenerateRequest { request: Request::new(genre), seed: 1, number: 1 }
    }

    /// The symmetry of the clues' places: `half-turn`, `quarter-turn`, `left-right`, `top-bottom`, `both-mirrors`, `diagonal`,
    /// `anti-diagonal` or `full`.
    ///
    /// # Errors
    ///
    /// If there is no such symmetry.
    pub fn symmetry(mut self, name: &str) -> Result<GenerateRequest, Error> {
        let found = Symmetry::ALL.into_iter().find(|own| own.name.eq_ignore_ascii_case(name));
        let unknown = || {
            ErrorKind::Input.because(format!(
                "there is no symmetry {name:?}: they are {}",
                Symmetry::ALL.map(|own| own.name).join(", ")
            ))
        };
        self.request.theme.symmetry = Some(found.ok_or_else(unknown)?);
        Ok(self)
    }

    /// The cells that are to have clues, as a picture with `#` for those and `.` for the others. It also sets the size.
    ///
    /// # Errors
    ///
    /// If the text is no such picture.
    pub fn pattern(mut self, picture: &str) -> Result<GenerateRequest, Error> {
        let pattern = answer::picture(picture)?;
        (self.request.size, self.request.theme.pattern) = (pattern.shape(), Some(pattern));
        Ok(self)
    }

    /// What the answer is to have, as answer text with `?` wherever any value will do. The size must be set first.
    ///
    /// # Errors
    ///
    /// If the text does not fit a board of that size.
    pub fn part_of_answer(mut self, text: &str) -> Result<GenerateRequest, Error> {
        let puzzle = generate::any_board(&self.request)?;
        let values = puzzle.slots().iter().zip(puzzle.read_notes(text)?);
        self.request.theme.part =
            values.filter_map(|(slot, value)| Some((slot.place, value?))).collect();
        Ok(self)
    }

    /// The size of the board, as it is written in puzzle text.
    #[must_use]
    pub fn size(mut self, rows: usize, columns: usize) -> GenerateRequest {
        self.request.size = Shape { rows, cols: columns };
        self
    }

    /// The grade that [`Solver::grade`] is to give the puzzle. The five also go by `easy`, `medium`, `hard`, `expert`
    /// and `extreme`.
    ///
    /// # Errors
    ///
    /// If there is no such grade.
    pub fn difficulty(mut self, grade: &str) -> Result<GenerateRequest, Error> {
        let found = Grade::named(grade).ok_or_else(|| {
            let names = Grade::all().join(", ");
            ErrorKind::Input.because(format!("there is no grade {grade:?}: the grades are {names}"))
        })?;
        self.request.grade = Some(found);
        Ok(self)
    }

    /// Chooses a series of puzzles.
    #[must_use]
    pub fn seed(self, seed: u64) -> GenerateRequest {
        GenerateRequest { seed, ..self }
    }

    /// Chooses a puzzle of the series, counting from 1. They can be made in any order.
    #[must_use]
    pub fn number(self, number: u64) -> GenerateRequest {
        GenerateRequest { number, ..self }
    }

    /// A name for the puzzle, such as `kakuro-6x6-basic-1-2`.
    #[doc(hidden)]
    pub fn id(&self) -> String {
        let Request { genre, size: Shape { rows, cols }, grade, .. } = self.request;
        let name = [&[genre.name], genre.notation.variants].concat().join("-");
        let grade = grade.map(|grade| format!("-{grade}")).unwrap_or_default();
        format!("{name}-{rows}x{cols}{grade}-{}-{}", self.seed, self.number)
    }
}

impl Solver {
    /// Makes a puzzle with exactly one answer. Of this solver's options, only the time limits apply.
    ///
    /// # Errors
    ///
    /// If the board has no cells, or with [`GaveUp`](ErrorKind::GaveUp) if no such puzzle is found.
    pub fn generate(&self, request: &GenerateRequest) -> Result<Generated, Error> {
        let &GenerateRequest { ref request, seed, number } = request;
        if request.size.rows == 0 || request.size.cols == 0 {
            let error = ErrorKind::Input.because("a board needs at least one row and one column");
            return Err(error.with_setting("size"));
        }
        let made = generate::generate(request, &mut generate::random(seed, number), &self.start())?;
        let answer = Answer { puzzle: Puzzle(made.puzzle), values: made.answer };
        Ok(Generated { answer, grade: made.grade })
    }
}

/// A new puzzle. It serialises as `genre`, `status`, `puzzle`, `answer` and `grade`.
#[derive(Clone, Debug)]
pub struct Generated {
    answer: Answer,
    grade: Grade,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.answer.puzzle
    }

    /// Its only answer.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Its grade, as [`Solver::grade`] gives it.
    pub fn grade(&self) -> &'static str {
        self.grade.name()
    }
}

impl Serialize for Generated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            genre: &'a str,
            status: Status,
            puzzle: String,
            answer: &'a Answer,
            grade: &'a str,
        }
        let record = Record {
            genre: self.puzzle().genre(),
            status: Status::Unique,
            puzzle: self.puzzle().to_string(),
            answer: &self.answer,
            grade: self.grade(),
        };
        record.serialize(serializer)
    }
}
