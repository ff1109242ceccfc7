//! The puzzle of any genre that the rest of the program sees.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use pencilsat_cnf::{Deadline, Emitted};
use pencilsat_rules::{Compiled, RuleError, RuleFile, Selection};

use crate::analysis::Analysis;
use crate::deduction::{Deducer, Purpose};
use crate::read::answer::{self, Filled};
use crate::read::{self, Notation, Options, Progress, PuzzleData, Reading};
use crate::{
    Board, Genre, Kernel, Model, ParseError, Scene, Shape, Slot, Value, Violation, file_picture,
};

/// A board under a genre's rules. An answer is a value from each slot's domain, in the order of the slots.
#[derive(Clone)]
pub struct Puzzle {
    pub genre: &'static Genre,
    shared: Arc<Shared>,
}

struct Shared {
    data: PuzzleData,
    /// The genre's rule file on this board, if it has one.
    compiled: Option<Compiled>,
    derived: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// Why a text gives no puzzle.
#[derive(Clone, Debug)]
pub enum Unreadable {
    Text(ParseError),
    Rules(RuleError),
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl Puzzle {
    /// The genre must have no rule file, as that can fail on a board.
    pub fn new(genre: &'static Genre, board: Board) -> Puzzle {
        let genre = genre.whole();
        assert!(genre.rule_file.is_none());
        Puzzle::of(genre, PuzzleData::new(&genre.notation, board), None)
    }

    fn of(genre: &'static Genre, data: PuzzleData, compiled: Option<Compiled>) -> Puzzle {
        Puzzle { genre, shared: Arc::new(Shared { data, compiled, derived: OnceLock::new() }) }
    }

    fn compiled(
        genre: &'static Genre,
        mut data: PuzzleData,
        selection: Selection,
        deadline: &Deadline,
    ) -> Result<Puzzle, RuleError> {
        let Some(file) = genre.rule_file else { return Ok(Puzzle::of(genre, data, None)) };
        let compiled = file.compile(&data.board, selection, deadline)?;
        data.slots = compiled.statement.slots().to_vec();
        Ok(Puzzle::of(genre, data, Some(compiled)))
    }

    /// A board under a selection from its genre's rule file.
    pub fn compiled_on(
        genre: &'static Genre,
        board: Board,
        selection: Selection,
        deadline: &Deadline,
    ) -> Result<Puzzle, RuleError> {
        Puzzle::compiled(
            genre,
            PuzzleData { genre: &genre.notation, board, slots: Vec::new() },
            selection,
            deadline,
        )
    }

    /// A board that was made under the genre [as it is `stated`](Genre::as_stated), read from its text like any other.
    pub fn reread(
        genre: &'static Genre,
        stated: &'static Genre,
        board: Board,
    ) -> Result<Puzzle, Unreadable> {
        let data = PuzzleData { genre: &stated.notation, board, slots: Vec::new() };
        let data = data.reread(&genre.notation).map_err(Unreadable::Text)?;
        Puzzle::compiled(genre, data, Selection::All, &Deadline::never()).map_err(Unreadable::Rules)
    }

    /// The same board under another selection from its rule file.
    pub fn under(&self, selection: Selection, deadline: &Deadline) -> Result<Puzzle, RuleError> {
        Puzzle::compiled(self.genre, self.shared.data.clone(), selection, deadline)
    }

    /// The genre's rule file, and what that states on this board.
    pub fn rules(&self) -> Option<(&'static RuleFile, &Compiled)> {
        self.genre.rule_file.zip(self.shared.compiled.as_ref())
    }

    /// Reads a puzzle in any form. The deadline is for running a rule file on it.
    pub fn read(
        text: &str,
        genres: &[&'static Genre],
        options: &Options,
        deadline: &Deadline,
    ) -> Result<Reading<Puzzle>, Unreadable> {
        let notations: Vec<&Notation> = genres.iter().map(|genre| &genre.notation).collect();
        let Reading { puzzle, passed_over, doubt, cells } =
            read::puzzle(text, &notations, options).map_err(Unreadable::Text)?;
        let genre =
            genres.iter().copied().find(|genre| std::ptr::eq(&genre.notation, puzzle.genre));
        let genre = genre
            .or_else(|| Genre::of_notation(puzzle.genre))
            .expect("it was read as one of the genres");
        let puzzle =
            Puzzle::compiled(genre, puzzle, Selection::All, deadline).map_err(Unreadable::Rules)?;
        Ok(Reading { puzzle, passed_over, doubt, cells })
    }

    /// The same for text that names its genre.
    pub fn parse(text: &str, genres: &[&'static Genre]) -> Result<Puzzle, Unreadable> {
        Puzzle::read(text, genres, &Options::default(), &Deadline::never())
            .map(|reading| reading.puzzle)
    }

    pub fn board(&self) -> &Board {
        &self.shared.data.board
    }

    pub fn shape(&self) -> Shape {
        self.board().shape()
    }

    pub fn slots(&self) -> &[Slot] {
        &self.shared.data.slots
    }

    /// The puzzle in the standard form, which [`Puzzle::parse`] reads back.
    pub fn text(&self) -> String {
        self.shared.data.text()
    }

    /// Its URL on puzz.link, or why it has none.
    pub fn url(&self) -> Result<String, String> {
        match self
            .genre
            .own_file()
            .filter(|own| own.heading.on_pzpr.is_empty() && self.genre.notation.pzpr.is_some())
        {
            Some(_) => Err("a puzz.link URL cannot hold a rule file".into()),
            None => read::link::write(
                &self.shared.data,
                self.rules().and_then(|own| own.1.usual_parameter),
            ),
        }
    }

    pub fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        self.shared.data.write_answer(answer)
    }

    /// Reads an answer in which slots may be left open.
    pub fn read_answer(&self, text: &str) -> Filled {
        answer::read(&self.shared.data, text, Progress::Finished)
    }

    /// Reads work in progress.
    pub fn read_notes(&self, text: &str) -> Filled {
        Ok(self.read_position(text)?.filled)
    }

    /// The same with its pencil marks.
    #[doc(hidden)]
    pub fn read_position(&self, text: &str) -> Result<answer::Position, ParseError> {
        answer::read_position(&self.shared.data, text)
    }

    /// Every way in which `answer` breaks the rules.
    pub fn check(&self, answer: &[Value]) -> Vec<Violation> {
        if let Some((file, compiled)) = self.rules() {
            let mut broken = file.check(self.board(), answer);
            broken.retain(|broken| Some(broken.rule) != compiled.left_out);
            return broken;
        }
        let broken = (self.genre.check)(self.board(), answer);
        if !broken.is_empty() {
            return broken;
        }
        // A checker may take the givens for granted.
        let changed = |(slot, &value): (&Slot, &Value)| {
            let given = slot.given.filter(|&given| given != value)?;
            Some(Violation::new("given-value", slot.fact("is given as", given), slot.place.cells()))
        };
        self.slots().iter().zip(answer).filter_map(changed).collect()
    }

    pub fn model(&self) -> Model<'_> {
        let mut model = Model::new(self.slots());
        self.state_rules(&mut model);
        model
    }

    fn state_rules(&self, model: &mut Model) {
        match self.rules() {
            Some((_, compiled)) => compiled.statement.add_to(model),
            None => (self.genre.model)(self.board(), model),
        }
    }

    pub fn deducer(&self, purpose: Purpose) -> Box<dyn Deducer + '_> {
        self.tuned_deducer(purpose).unwrap_or_else(|| Box::new(self.kernel(purpose)))
    }

    pub fn tuned_deducer(&self, purpose: Purpose) -> Option<Box<dyn Deducer + '_>> {
        let mut deducer = self.genre.deducer?(self, purpose);
        deducer.stats().counting = purpose != Purpose::Search;
        Some(deducer)
    }

    pub fn kernel(&self, purpose: Purpose) -> Kernel<'_> {
        let mut model = match purpose {
            Purpose::Search => Model::for_search(self.slots(), self.board()),
            Purpose::Grade | Purpose::Explain => Model::new(self.slots()),
        };
        self.state_rules(&mut model);
        if let Some(techniques) = self.genre.techniques.filter(|_| purpose != Purpose::Search) {
            techniques(self.board(), &mut model);
        }
        Kernel::new(model, purpose)
    }

    pub fn analysis(&self, deadline: &Deadline) -> Option<Emitted<Analysis>> {
        self.genre.analysis.map(|analyse| analyse(self, deadline))
    }

    /// The board with each slot that has a value drawn in.
    pub fn scene(&self, values: impl IntoIterator<Item = Option<Value>>) -> Scene {
        if let Some((file, compiled)) = self.rules() {
            return file_picture::scene(
                self.board(),
                self.slots(),
                &file.declared,
                compiled,
                values,
            );
        }
        let mut scene = Scene::new(self.board(), self.slots());
        (self.genre.draw)(self.board(), &mut scene);

        scene.fill_in(self.slots(), values);
        scene
    }

    /// The genre's own index of the board, such as Kakuro's runs. It is made once, and kept for all who
    /// borrow it.
    pub fn derived<T: Any + Send + Sync>(&self, derive: fn(&Board) -> T) -> &T {
        let derived = self.shared.derived.get_or_init(|| Box::new(derive(self.board())));
        derived.downcast_ref().expect("a genre derives one type")
    }
}
