//! Following a pencilled line for as long as it has only one way on.

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Direction};

use super::sketch::{Obstacle, Sketch, sideways};

/// A line is followed for at most this many steps. Anything longer is a trial.
const MAX_STEPS: usize = 8;

/// The cells of a forced stretch, from where it starts.
pub type Stretch = Vec<Cell>;

impl Sketch<'_> {
    /// Leaves a loose end in one direction, as the pearls there require.
    pub fn step(&mut self, end: Cell, way: Direction) -> Result<Cell, Obstacle> {
        let (next, back) =
            (self.pearls.shape().next(end, way).ok_or(Obstacle::Edge)?, way.opposite());
        if !self.is_possible(end, way) {
            return Err(Obstacle::Barred(end, next));
        }
        for (pearl, way) in [(end, way), (next, back)] {
            if self.is_black(pearl) && self.is_drawn(pearl, way.opposite()) {
                return Err(Obstacle::Black(pearl));
            }
            if self.is_black(pearl) || self.is_white(pearl) {
                self.draw(pearl, way, true)?;
            }
        }
        if !self.is_drawn(end, way) {
            self.join(end, way, next);
        }
        // A white pearl that the line now runs straight from needs its turn on the other side.
        for (cell, way) in [(end, back), (next, way)] {
            let onward =
                |cell| self.pearls.shape().next(cell, way).filter(|_| self.is_drawn(cell, way));
            let Some(white) =
                self.pearls.shape().next(cell, way).filter(|&next| self.is_white(next))
            else {
                continue;
            };
            if onward(cell).and_then(onward).and_then(onward).is_some() {
                return Err(Obstacle::NoTurn(white));
            }
        }
        if self.closes_early(end) { Err(Obstacle::EarlyLoop) } else { Ok(next) }
    }

    /// Whether a link leads into empty cells that have no other way out.
    fn is_blind(&self, mut cell: Cell, mut way: Direction) -> bool {
        for _ in 0..MAX_STEPS {
            let Some(next) =
                self.pearls.shape().next(cell, way).filter(|&next| self.degree(next) == 0)
            else {
                break;
            };
            match sideways(way)
                .into_iter()
                .chain([way])
                .filter(|&on| self.is_possible(next, on))
                .at_most_one()
            {
                Ok(None) => return true,
                Ok(Some(on)) => (cell, way) = (next, on),
                Err(_) => break,
            }
        }
        false
    }

    /// Draws on from the ends of the line through `start`, and of those that it pushes aside, while they are forced.
    pub fn follow(&mut self, start: Cell, stretches: &mut Vec<Stretch>) -> Result<(), Obstacle> {
        for _ in 0..MAX_STEPS {
            let beside = self.cells.iter().flat_map(|&cell| self.pearls.shape().neighbours(cell));
            let pushed =
                beside.filter(|&cell| self.degree(cell) == 1).take_while(|_| stretches.len() < 3);
            let latest = stretches
                .last()
                .and_then(|stretch| stretch.last())
                .filter(|&&cell| self.degree(cell) == 1)
                .copied();
            let mut forced = None;
            for end in latest.into_iter().chain(self.ends(start)).chain(pushed).unique() {
                let ways = Direction::ALL.into_iter().filter(|&way| {
                    !self.is_drawn(end, way)
                        && self.is_possible(end, way)
                        && !self.is_blind(end, way)
                });
                let tried = ways.map(|way| (way, self.clone().step(end, way))).collect_vec();
                match (
                    tried.iter().filter(|(_, outcome)| outcome.is_ok()).at_most_one(),
                    &tried[..],
                ) {
                    (Ok(None), &[(way, _)]) => forced = Some((end, way)),
                    (Ok(None), _) => return Err(Obstacle::Stuck(end)),
                    (Ok(Some(&(way, _))), _) => forced = forced.or(Some((end, way))),
                    _ => {}
                }
            }
            let Some((end, way)) = forced else { break };
            if stretches.last().is_none_or(|stretch| stretch.last() != Some(&end)) {
                stretches.push(vec![end]);
            }
            stretches
                .last_mut()
                .into_iter()
                .for_each(|stretch| stretch.extend(self.pearls.shape().next(end, way)));
            self.step(end, way)?;
        }
        Ok(())
    }
}
