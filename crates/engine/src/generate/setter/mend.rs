//! Mending a draft with the setter's own steps. The draft is its first board, and each change that can be spared is taken back.

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Board, Grid, Puzzle};

use super::spots::{Spot, Spots};
use super::{Setter, Sketch};
use crate::draft::{Alteration, Mended};
use crate::generate::{Generated, Grade, Request};
use crate::{ErrorKind, Result};

/// Of so many mended boards, that with the fewest changes is taken.
const CANDIDATES: usize = 4;

/// Rooms and paths stay as they are.
pub fn mend(
    draft: &Puzzle,
    is_fixed: &Grid<bool>,
    request: &Request,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Mended> {
    let mut setter = Setter::new(request, random, deadline)?;
    setter.spots = Spots::new(setter.stated, setter.file, draft.shape(), draft.board().parameter);
    setter.spots.paths.clear();
    (setter.is_fixed, setter.is_styled, setter.may_move_rooms) = (is_fixed.clone(), false, false);
    if !setter.spots.all().into_iter().any(|spot| setter.may_become(spot, true)) {
        return Err(ErrorKind::GaveUp.because("there is no clue that could change"));
    }
    let (mut found, draft) = (Vec::new(), draft.board());
    let changes =
        |setter: &Setter, made: &Generated| setter.changed_spots(draft, made.puzzle.board());
    while found.len() < CANDIDATES && found.iter().all(|made| changes(&setter, made).len() > 1) {
        match setter.begin_attempt() {
            Ok(()) => found.extend(
                setter.mended(draft).map(|own| setter.certify(&own)).transpose()?.flatten(),
            ),
            Err(error) if found.is_empty() || deadline.has_passed() => return Err(error),
            Err(_) => break,
        }
        found.retain(|made: &Generated| request.grade.is_none_or(|grade| grade == made.grade));
    }
    let best = found
        .into_iter()
        .min_by_key(|made| changes(&setter, made).len())
        .expect("one has been found");
    let alteration = |spot: Spot| Alteration {
        cell: setter.spots.cell(spot),
        place: setter.spots.in_words(spot),
        from: setter.spots.get(draft, spot),
        to: setter.spots.get(best.puzzle.board(), spot),
    };
    let alterations = changes(&setter, &best).into_iter().map(alteration).collect();
    Ok(Mended { alterations, puzzle: best.puzzle, answer: best.answer })
}

impl Setter<'_> {
    fn changed_spots(&self, draft: &Board, board: &Board) -> Vec<Spot> {
        self.spots
            .all()
            .into_iter()
            .filter(|&spot| self.spots.get(draft, spot) != self.spots.get(board, spot))
            .collect()
    }

    fn mended(&mut self, draft: &Board) -> Option<Sketch> {
        let mut sketch = self.plant(draft.clone())?;
        // A draft may lack the symmetry that is asked for.
        for spot in self.spots.all().into_iter().filter(|_| self.request.theme.symmetry.is_some()) {
            let images =
                self.request.theme.symmetry.iter().flat_map(|&own| self.spots.images(spot, own));
            let is_matched = images
                .collect_vec()
                .iter()
                .all(|&image| self.spots.get(&sketch.board, image).is_empty());
            if self.spots.get(&sketch.board, spot).is_empty() && !is_matched {
                sketch.board =
                    self.with_true_clue(&sketch, spot).filter(|_| self.may_become(spot, true))?;
            }
        }
        let mut sketch = self.pin(sketch)?;
        let level = self.request.grade.filter(|&grade| grade != Grade::Guessing).map(Grade::level);
        let easier = self.request.grade.and_then(Grade::easier);
        if easier.is_some_and(|level| self.settles(&sketch, level)) {
            sketch = self.thin(sketch);
        }
        if let Some(level) = level {
            sketch = self.ease(sketch, level)?;
        }
        for spot in self.changed_spots(draft, &sketch.board) {
            let Some(board) =
                self.with(&sketch.board, spot, &self.spots.get(draft, spot), Some(&sketch.answer))
            else {
                continue;
            };
            let fewer = Sketch { board, ..sketch.clone() };
            if self.changed_spots(draft, &fewer.board).len()
                < self.changed_spots(draft, &sketch.board).len()
                && self.keeps_unique(&fewer.board, &fewer.answer)
                && level.is_none_or(|level| self.settles(&fewer, level))
                && !easier.is_some_and(|level| self.settles(&fewer, level))
            {
                sketch = fewer;
            }
        }
        Some(sketch)
    }

    fn settles(&mut self, sketch: &Sketch, level: Level) -> bool {
        self.open_cells(&sketch.board, level).is_some_and(|open| open.is_empty())
    }
}
