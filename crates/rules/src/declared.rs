//! What a file says that its boards have. The reader must know that before there is a board, so the file is asked on one that is made up.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use pencilsat_board::{Board, Cell, Clue, Grid, Regions, Shape, Site, Symbol};
use pencilsat_cnf::Deadline;
use pencilsat_model::expression::Budget;
use pencilsat_read::board_text::ClueKinds;
use pencilsat_read::pzpr::Pzpr;
use pencilsat_read::sets::Puzzlekit;

use crate::Style;
use crate::fault::{Outcome, fail_at};
use crate::run::{Machine, Reading};
use crate::tree::{Program, Span};
use crate::words::{Declaration, Word};

const TRIAL_SIDE: usize = 12;
const TRIAL_STEPS: u64 = 1_000_000;

#[derive(Clone, Default)]
pub struct Declared {
    pub layers: Vec<ClueLayer>,
    /// Whether a number may follow the name, and the one that is meant if none does.
    pub parameter: Option<Option<u32>>,
    pub regions: Option<Rooms>,
    pub has_sums: bool,
    pub pzpr: Option<Pzpr>,
    pub puzzlekit: Option<&'static Puzzlekit>,
    pub style: Style,
    pub symbols: Vec<&'static Symbol>,
    /// The rules of earlier files that do not apply.
    pub dropped: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Rooms {
    pub has_gaps: bool,
    pub are_cages: bool,
}

#[derive(Clone, Copy)]
pub struct ClueLayer {
    /// It is empty for the first grid, and for margins around that.
    pub name: &'static str,
    pub site: Site,
    pub clues: ClueKinds,
    pub look: &'static str,
    /// Of margins.
    pub sides: usize,
    pub has_lists: bool,
    /// Whether its section is there even with no clue.
    pub needs_heading: bool,
    /// Where it is declared.
    pub(crate) call: usize,
}

/// How clues may be printed, besides plainly.
pub const CLUE_LOOKS: [&str; 5] = ["black", "grey", "circle", "corner", "hidden"];
/// The same for lines through cells, and then for sets of cells.
pub const PATH_LOOKS: [&str; 5] = ["line", "thermometer", "arrow", "green line", "purple line"];
pub const DRAWN_LOOKS: [&str; 12] = [
    "outline",
    "areas",
    "white",
    "grey",
    "black",
    "blank",
    "circle",
    "grey circle",
    "dot",
    "black dot",
    "wall",
    "caption",
];

pub(crate) const ONLY_ONCE: &str =
    "this can be declared only once: take it out of its loop or function";

/// What `draw` was called with.
pub struct Drawn {
    pub look: &'static str,
    pub cells: Vec<Cell>,
    pub text: String,
}

/// It has no clue, and each row is a room.
pub(crate) fn made_up_board(shape: Shape) -> Board {
    let regions = Regions::new(&Grid::from_fn(shape, |cell| Some(cell.row)), true);
    Board { regions: Some(regions), ..Board::new(Grid::filled(shape, Clue::Empty)) }
}

impl Program {
    /// The calls that say what its boards have.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = &Span> + Clone {
        let is_wanted = |word: Word| matches!(word, Word::Declaration(own) if own != Declaration::Answer && own != Declaration::Named);
        self.calls.iter().filter(move |call| is_wanted(call.0)).map(|call| &call.1)
    }
}

impl Declared {
    pub(crate) fn by(program: &Program) -> Outcome<Declared> {
        let (calls, board) =
            (program.declarations(), made_up_board(Shape { rows: TRIAL_SIDE, cols: TRIAL_SIDE }));
        let (nothing, budget) = (Declared::default(), Budget::new(TRIAL_STEPS, Deadline::never()));
        let mut machine = Machine::new(program, &nothing, &board, Reading::Declarations, budget);
        let outcome = machine.run_to_declarations(calls.clone().count());
        match (
            calls.into_iter().find(|call| !machine.findings.declarations.contains(&call.start)),
            outcome,
        ) {
            (_, Err(fault)) if fault.cause == ONLY_ONCE => Err(fault),
            (None, _) => machine.findings.declared.with_known_rules(program),
            (_, Err(fault)) if fault.exhausted.is_none() => Err(fault),
            (Some(call), _) => fail_at(
                call.clone(),
                "this must come before any long work, and not within a `for` or an `if`: move it to the top",
            ),
        }
    }

    /// `without` can drop only what another call names.
    fn with_known_rules(self, program: &Program) -> Outcome<Declared> {
        let is_named = |name: &&String| program.texts.iter().filter(|own| own == name).count() > 1;
        let call =
            program.calls.iter().rfind(|call| call.0 == Word::Declaration(Declaration::Without));
        match self.dropped.iter().find(|name| !is_named(name)).zip(call) {
            Some((name, call)) => {
                fail_at(call.1.clone(), format!("there is no rule `{name}` to drop"))
            }
            None => Ok(self),
        }
    }

    /// Slots and clues refer to their symbols for ever, so each list of them is made once.
    pub(crate) fn symbols_for<'w>(
        &self,
        words: impl Iterator<Item = &'w str>,
    ) -> &'static [&'static Symbol] {
        static PLAIN: Mutex<BTreeMap<String, &Symbol>> = Mutex::new(BTreeMap::new());
        static LISTS: Mutex<BTreeMap<Vec<usize>, &[&Symbol]>> = Mutex::new(BTreeMap::new());
        let plain = |word: &String| {
            let word: &str = word.clone().leak();
            &*Box::leak(Box::new(Symbol::new(word, if word == "." { "empty" } else { word })))
        };
        let symbol = |word: &str| match self.symbols.iter().find(|own| own.word == word) {
            Some(&own) => own,
            None => *PLAIN
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(word.into())
                .or_insert_with_key(plain),
        };
        let symbols: Vec<&'static Symbol> = words.map(symbol).collect();
        let addresses = symbols.iter().map(|&own| std::ptr::from_ref(own).addr()).collect();
        LISTS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(addresses)
            .or_insert_with(|| symbols.leak())
    }
}
