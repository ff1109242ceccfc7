//! The changes that can be made to a draft's clues.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::{Itertools, chain, iproduct};
use pencilsat_puzzle::{Board, Cell, Clue, ClueAt, Direction, Domain, Grid, Place, Puzzle};

/// A number moves by at most this much, and a new one is at most this much above the least.
const NUMBER_STEPS: usize = 9;
/// A clue moves by at most this many cells.
const SHIFT: isize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    pub at: ClueAt,
    pub clue: Clue,
}

/// The places of a draft that may change, and what each may hold.
pub struct Editor<'a> {
    draft: &'a Puzzle,
    pub places: Vec<ClueAt>,
    is_free: HashSet<ClueAt>,
    /// For a cell that the solver fills with a number, its values. A clue there is a given.
    entries: Grid<Option<RangeInclusive<usize>>>,
    /// From the least of the draft's numbers to the greatest.
    usual: RangeInclusive<usize>,
    has_blanks: bool,
}

/// The place of each line's clues, if the board has margins.
pub fn margins(board: &Board) -> impl Iterator<Item = ClueAt> {
    let lines = chain!(
        (0..board.shape().rows).map(ClueAt::Row),
        (0..board.shape().cols).map(ClueAt::Column)
    );
    lines.filter(|_| board.margins.is_some())
}

impl<'a> Editor<'a> {
    pub fn new(draft: &'a Puzzle, is_fixed: &Grid<bool>) -> Editor<'a> {
        let (board, mut entries) = (draft.board(), Grid::filled(draft.shape(), None));
        for slot in draft.slots() {
            if let (Place::Cell(cell), Domain::Number { min, max }) = (slot.place, slot.domain) {
                entries[cell] = Some(min.into()..=max.into());
            }
        }
        let is_open_to_clue =
            |&cell: &Cell| match board.region_of(cell).map(|region| &board.regions()[region]) {
                // A room has one number, wherever it stands.
                Some(room) => {
                    room[0] == cell
                        && room.iter().all(|&own| board[own].is_empty() && !is_fixed[own])
                }
                None => board.regions.is_none(),
            };
        let blanks = draft.shape().cells().filter(|&cell| match board[cell] {
            Clue::Empty => is_open_to_clue(&cell),
            clue => clue == Clue::Unknown,
        });
        let givens = board.givens.iter().flat_map(Grid::iter).map(|(cell, _)| ClueAt::Given(cell));
        let is_free =
            |at: &ClueAt| matches!(at, ClueAt::Row(_) | ClueAt::Column(_)) || !is_fixed[at.cell()];
        let written = board.erasable_clues().into_iter().map(|(at, _)| at);
        let places = chain!(written, blanks.map(ClueAt::Cell), givens, margins(board))
            .filter(is_free)
            .unique()
            .collect_vec();
        let numbers = board.clues().filter_map(|(_, clue)| clue.number());
        let usual =
            numbers.minmax().into_option().map_or(1..=usize::MAX, |(least, most)| least..=most);
        let has_blanks = board.cells.values().iter().any(|clue| clue.is_empty());
        Editor {
            draft,
            is_free: places.iter().copied().collect(),
            places,
            entries,
            usual,
            has_blanks,
        }
    }

    /// The edits that turn the draft into `board`.
    pub fn edits(&self, board: &Board) -> Vec<Edit> {
        let is_changed = |&&at: &&ClueAt| match at {
            ClueAt::Row(_) | ClueAt::Column(_) => board.all_at(at) != self.draft.board().all_at(at),
            _ => board.get(at) != self.draft.board().get(at),
        };
        self.places
            .iter()
            .filter(is_changed)
            .map(|&at| Edit { at, clue: board.get(at) })
            .sorted_by_key(|edit| edit.at.cell())
            .collect()
    }

    /// Whether an edit would not stand out among the draft's own clues.
    pub fn is_usual(&self, &Edit { at, clue }: &Edit) -> bool {
        let is_entry = !matches!(at, ClueAt::Cell(cell) if self.entries[cell].is_none());
        is_entry || clue.number().is_none_or(|number| self.usual.contains(&number))
    }

    /// The other clues that a place may hold, with numbers that are at most so many `steps` away.
    pub fn choices(&self, board: &Board, at: ClueAt, steps: usize) -> Vec<Edit> {
        let (notation, now) = (&self.draft.genre.notation, board.get(at));
        let is_given = matches!(at, ClueAt::Given(_))
            || at == ClueAt::Cell(at.cell()) && board.givens.is_none();
        let kinds = if matches!(at, ClueAt::Row(_) | ClueAt::Column(_)) {
            notation.margins
        } else {
            Some(notation.clues)
        };
        let near = |(least, most): (u32, u32)| {
            let centre = now.number().unwrap_or(least as usize);
            centre.saturating_sub(steps).max(least as usize)
                ..=centre.saturating_add(steps).min(most as usize)
        };
        let entries = self.entries[at.cell()].clone().filter(|_| is_given);
        let numbers = entries.or_else(|| kinds?.numbers.map(near)).into_iter().flatten();
        // Where every cell has a number, 0 is as legal as any, but nobody prints it.
        let numbers =
            numbers.filter(|&number| number > 0 || self.has_blanks || *self.usual.start() == 0);
        let numbers = numbers.sorted_by_key(|number| number.abs_diff(now.number().unwrap_or(0)));
        let symbols =
            kinds.into_iter().flat_map(|kinds| kinds.symbols).map(|symbol| Clue::Symbol(symbol));
        let blank = (self.has_blanks && !matches!(at, ClueAt::Down(_) | ClueAt::Across(_)))
            .then_some(Clue::Empty);
        let clues = chain!(numbers.map(Clue::from), symbols, blank).filter(|&clue| clue != now);
        clues.map(|clue| Edit { at, clue }).collect()
    }

    /// Each change of one place, and each pair of changes that belong together.
    pub fn moves(&self, board: &Board, at: ClueAt) -> impl Iterator<Item = Vec<Edit>> {
        let singles = self.choices(board, at, NUMBER_STEPS).into_iter().map(|edit| vec![edit]);
        let pairs = chain!(self.shifts(board, at), self.crossings(board, at));
        singles.chain(
            pairs
                .filter(|pair| pair.iter().all(|edit| self.is_free.contains(&edit.at)))
                .map(Vec::from),
        )
    }

    /// Where each clue has an area of its own, one can neither come nor go easily, but it can move.
    fn shifts(&self, board: &Board, at: ClueAt) -> Vec<[Edit; 2]> {
        let clue = board.get(at);
        if self.draft.genre.erased != Some(Clue::Unknown) || clue.is_empty() {
            return Vec::new();
        }
        let near = iproduct!(-SHIFT..=SHIFT, -SHIFT..=SHIFT)
            .filter_map(|(down, right)| board.shape().step(at.cell(), down, right));
        let empty = near.filter(|&cell| board[cell].is_empty());
        empty
            .map(|cell| [Edit { at, clue: Clue::Empty }, Edit { at: ClueAt::Cell(cell), clue }])
            .collect()
    }

    /// The sums across and down have one total, so an across sum changes together with one that it crosses.
    fn crossings(&self, board: &Board, at: ClueAt) -> Vec<[Edit; 2]> {
        let ClueAt::Across(start) = at else { return Vec::new() };
        let line = |cell, way| {
            std::iter::successors(board.shape().next(cell, way), move |&cell| {
                board.shape().next(cell, way)
            })
        };
        let is_black = |cell: &Cell| matches!(board[*cell], Clue::Black { .. });
        let run = line(start, Direction::Right).take_while(|cell| !is_black(cell));
        let crossing =
            run.filter_map(|cell| line(cell, Direction::Up).find(is_black)).map(ClueAt::Down);
        let moved = |at, step: isize| {
            let sum = board.get(at).number()?.checked_add_signed(step).filter(|&sum| sum > 0)?;
            Some(Edit { at, clue: sum.into() })
        };
        let steps = (1..NUMBER_STEPS as isize).flat_map(|step| [step, -step]);
        iproduct!(crossing, steps)
            .filter_map(|(down, step)| Some([moved(at, step)?, moved(down, step)?]))
            .collect()
    }
}
