//! Mending where the clues are read off a picture. No clue can change alone there, so cells of the picture do.

use itertools::Itertools;
use pencilsat_puzzle::{Board, Clue, Grid, SHADED};

use super::{BUDGET, Probe, ROUND, Search};
use crate::Result;
use crate::draft::edits::margins;

impl Search<'_> {
    /// Flips one cell after another where two answers differ, each time the one that leaves least open.
    pub(super) fn redraw(
        &mut self,
        draft: Probe,
        of_picture: fn(&Grid<bool>) -> Board,
        is_fixed: &Grid<bool>,
    ) -> Result<Option<Probe>> {
        let shape = is_fixed.shape();
        let nearest = if draft.count > 0 { draft } else { self.without_faulty_lines()? };
        let Some(answer) = nearest.answers.first() else { return Ok(None) };
        let mut picture = Grid::new(shape, answer.iter().map(|&value| value == SHADED).collect());
        let (mut best, mut is_kept) = (self.probe(of_picture(&picture), 2, 10)?, is_fixed.clone());
        while !best.is_unique() && self.spent < BUDGET {
            let near = Search::fault(&best)
                .into_iter()
                .flat_map(|cell| [cell].into_iter().chain(shape.neighbours(cell)));
            let (end, mut tried) = (self.spent + ROUND, Vec::new());
            for cell in near.unique().filter(|&cell| !is_kept[cell]) {
                picture[cell] ^= true;
                tried.push((cell, self.probe(of_picture(&picture), 2, 1)?));
                picture[cell] ^= true;
                if self.spent > end {
                    break;
                }
            }
            let rank = |(_, probe): &(_, Probe)| {
                (!probe.is_unique(), probe.count == 0, probe.open, self.changes(probe))
            };
            let Some((cell, probe)) = tried.into_iter().min_by_key(rank) else { break };
            (picture[cell], is_kept[cell], best) = (!picture[cell], true, probe);
        }
        Ok(Some(best).filter(Probe::is_unique))
    }

    /// The draft without the clue of one line if that leaves an answer, or else with as many as can be put back in turn.
    fn without_faulty_lines(&mut self) -> Result<Probe> {
        let (draft, mut bare) = (self.draft.board(), self.draft.board().clone());
        for at in margins(draft) {
            let mut board = draft.clone();
            board.set(at, Clue::Empty);
            bare.set(at, Clue::Empty);
            match self.probe(board, 1, 1)? {
                probe if probe.count > 0 || self.spent > BUDGET => return Ok(probe),
                _ => {}
            }
        }
        let mut best = self.probe(bare, 1, 10)?;
        for at in margins(draft) {
            let mut board = best.puzzle.board().clone();
            board.copy(at, draft);
            match self.probe(board, 1, 1)? {
                probe if probe.count > 0 => best = probe,
                probe if self.spent > BUDGET => return Ok(probe),
                _ => {}
            }
        }
        Ok(best)
    }
}
