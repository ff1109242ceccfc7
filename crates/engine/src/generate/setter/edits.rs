//! Small changes of a board near a cell. All keep to the request's symmetry and pattern, and spare what is fixed.

use itertools::Itertools;
use pencilsat_puzzle::{Board, Cell, Clue, Domain, Place, Planted, Site, words};
use rand::prelude::*;

use super::spots::{At, Spot};
use super::{Setter, Sketch, paths, rooms};

/// At most so many clues are tried at one spot.
const MOST_TRIED: usize = 250;

/// What a change is made to.
enum Target {
    Clue(Spot),
    Rooms,
    Paths(&'static str),
}

impl Setter<'_> {
    /// One of these cells, or one close to it or in line with it.
    pub(super) fn near(&mut self, cells: &[Cell]) -> Cell {
        let (shape, random) = (self.request.size, &mut self.random);
        let any = shape.cell(random.random_range(0..shape.area() as u32) as usize);
        let Some(&cell) = cells.choose(random) else { return any };
        let mut step = |most: i8| isize::from(random.random_range(-most..=most));
        match step(5) {
            -5 => Cell { row: any.row, ..cell },
            -4 => Cell { col: any.col, ..cell },
            -3 => shape.step(cell, step(2), step(2)).unwrap_or(cell),
            -2..=0 => shape.step(cell, step(1), step(1)).unwrap_or(cell),
            _ => cell,
        }
    }

    fn target(&mut self, cell: Cell) -> Option<Target> {
        let (layers, paths) = (self.spots.layers.len(), self.spots.paths.len());
        let count = layers + paths + usize::from(self.may_move_rooms);
        Some(match (0..count).choose(&mut self.random)? {
            layer if layer < layers => {
                Target::Clue(self.spots.at(layer, cell, &mut self.random)?)
            }
            at if at < layers + paths => Target::Paths(self.spots.paths[at - layers].name),
            _ => Target::Rooms,
        })
    }

    /// Whether the request's pattern wants a clue there, if it says.
    pub(super) fn is_in_pattern(&self, spot: Spot) -> Option<bool> {
        let pattern = self.request.theme.pattern.as_ref().filter(|_| spot.layer == 0)?;
        matches!(spot.at, At::Grid(_)).then(|| pattern[self.spots.cell(spot)])
    }

    pub(super) fn may_become(&self, spot: Spot, has_clue: bool) -> bool {
        let is_fixed = !matches!(spot.at, At::Margin(..)) && self.is_fixed[self.spots.cell(spot)];
        !is_fixed && self.is_in_pattern(spot).is_none_or(|own| own == has_clue)
    }

    /// The board with these clues at a spot, and with its images filled or emptied to match. Those get clues that `fit` if they can.
    pub(super) fn with(
        &mut self,
        board: &Board,
        spot: Spot,
        clues: &[Clue],
        fit: Option<&Planted>,
    ) -> Option<Board> {
        let mut board = board.clone();
        self.may_become(spot, !clues.is_empty())
            .then(|| self.spots.set(&mut board, spot, clues))?;
        for image in
            self.request.theme.symmetry.map_or(Vec::new(), |own| self.spots.images(spot, own))
        {
            if self.spots.get(&board, image).is_empty() == clues.is_empty() {
                continue;
            }
            self.may_become(image, !clues.is_empty()).then_some(())?;
            let any = Vec::from_iter(
                (!clues.is_empty()).then(|| self.spots.any_clue(image.layer, &mut self.random)),
            );
            let fitting = fit.filter(|_| !clues.is_empty()).and_then(|answer| {
                let most = self.faults(&board, answer, usize::MAX)?;
                self.clues_to_try(image, answer).into_iter().find(|own| {
                    self.spots.set(&mut board, image, own);
                    self.faults(&board, answer, most).is_some()
                })
            });
            self.spots.set(&mut board, image, &fitting.unwrap_or(any));
        }
        Some(board)
    }

    /// Whether a clue only shows a cell of the answer. Such clues come last and go first, so that the genre's own kinds prevail.
    pub(super) fn is_given(&self, spot: Spot, clue: Clue, answer: &Planted) -> bool {
        let value = answer.get(&Place::Cell(self.spots.cell(spot)));
        self.spots.layers[spot.layer].0.site == Site::Cells
            && self.cell_domain.zip(value).is_some_and(|(domain, &value)| match (domain, clue) {
                (Domain::Number { .. }, Clue::Number(number)) => number == u64::from(value),
                (Domain::Symbols(all), Clue::Symbol(own)) => {
                    all.get(usize::from(value)).is_some_and(|it| it.word == own.word)
                }
                _ => false,
            })
    }

    /// In random order, but for what the answer itself has there: a cell's number, or the runs of a line.
    pub(super) fn clues_to_try(&mut self, spot: Spot, answer: &Planted) -> Vec<Vec<Clue>> {
        let (layer, choices) = &self.spots.layers[spot.layer];
        let value = |cell| answer.get(&Place::Cell(cell)).copied().unwrap_or(0);
        if let (At::Margin(side, line), true) = (spot.at, layer.has_lists) {
            let shape = self.request.size;
            let values = shape
                .line(if side % 2 == 0 { shape.rows + line } else { line })
                .map(value)
                .collect_vec();
            let runs = values.split(|&own| own == 0).filter(|run| !run.is_empty());
            let totals = runs.map(|run| run.iter().map(|&own| usize::from(own)).sum::<usize>());
            return vec![totals.pad_using(1, |_| 0).map(Clue::from).collect()];
        }
        let mut clues = choices.clone();
        clues.shuffle(&mut self.random);
        let is_given = |clue: &Clue| self.is_given(spot, *clue, answer);
        clues.retain(|clue| self.may_give || !is_given(clue));
        clues.sort_by_key(|clue| !is_given(clue));
        clues.into_iter().take(MOST_TRIED).map(|clue| vec![clue]).collect()
    }

    fn with_layout_changed(&mut self, board: &Board, target: &Target, cell: Cell) -> Option<Board> {
        let mut board = board.clone();
        match target {
            Target::Paths(name) if !self.is_fixed[cell] => {
                paths::change(&mut board, name, cell, &mut self.random)?
            }
            Target::Rooms => {
                let sizes = self.style.rooms.clone().or_else(|| self.room_sizes());
                board.regions = Some(rooms::changed(
                    board.regions.as_ref()?,
                    cell,
                    sizes.as_ref(),
                    &mut self.random,
                )?)
            }
            _ => return None,
        }
        Some(board)
    }

    /// Two spots trade their clues. Mostly they are neighbours, so that a clue moves by one step.
    fn with_swap(&mut self, board: &Board, spot: Spot, fit: Option<&Planted>) -> Option<Board> {
        let cell = self.spots.cell(spot);
        let cell = if self.random.random_ratio(3, 4) {
            self.request.size.neighbours(cell).choose(&mut self.random)?
        } else {
            self.near(&[])
        };
        let other = self.spots.at(spot.layer, cell, &mut self.random)?;
        let (own, theirs) = (self.spots.get(board, spot), self.spots.get(board, other));
        let board = self.with(board, spot, &theirs, fit).filter(|_| own != theirs)?;
        self.with(&board, other, &own, fit)
    }

    /// The first of some changes at a cell after which the answer has at `most` so many faults, and which `is_wanted`.
    pub(super) fn fitting_change(
        &mut self,
        Sketch { board, answer }: &Sketch,
        cell: Cell,
        most: usize,
        mut is_wanted: impl FnMut(&mut Self, &Board) -> bool,
    ) -> Option<Board> {
        self.work += 100;
        let mut is_good = |setter: &mut Self, board: &Board| {
            setter.faults(board, answer, most).is_some() && is_wanted(setter, board)
        };
        let spot = match self.target(cell)? {
            Target::Clue(spot) => spot,
            other => {
                return self
                    .with_layout_changed(board, &other, cell)
                    .filter(|board| is_good(self, board));
            }
        };
        let (present, mut alone) = (self.spots.get(board, spot), board.clone());
        if !present.is_empty() && self.random.random() {
            return self.with_swap(board, spot, Some(answer)).filter(|board| is_good(self, board));
        }
        self.may_become(spot, true).then_some(())?;
        for clues in self
            .clues_to_try(spot, answer)
            .into_iter()
            .chain([Vec::new()])
            .filter(|own| *own != present)
        {
            self.spots.set(&mut alone, spot, &clues);
            if self.request.theme.symmetry.is_none() || self.faults(&alone, answer, most).is_some()
            {
                let changed = self
                    .with(board, spot, &clues, Some(answer))
                    .filter(|board| is_good(self, board));
                if changed.is_some() {
                    return changed;
                }
            }
        }
        None
    }

    /// A random clue or, in every other attempt, mostly a `?`. That takes its place but asks for no value, which is read off later.
    pub(super) fn loose_clue(&mut self, layer: usize) -> Clue {
        let may_wait = self.is_styled
            && self.attempts % 2 == 1
            && self.spots.layers[layer].0.clues.has_unknown;
        match may_wait && self.random.random_ratio(7, 8) {
            true => Clue::Unknown,
            false => self.spots.any_clue(layer, &mut self.random),
        }
    }

    /// A change at a cell, whatever it does to the answer.
    pub(super) fn any_change(&mut self, board: &Board, cell: Cell) -> Option<Board> {
        self.work += 100;
        let spot = match self.target(cell)? {
            Target::Clue(spot) => spot,
            other => return self.with_layout_changed(board, &other, cell),
        };
        let (present, clue) = (self.spots.get(board, spot), self.loose_clue(spot.layer));
        match (&present[..], self.random.random_range(0..6u8)) {
            ([], 0) | ([_, ..], 0 | 1) => self.with_swap(board, spot, None),
            // Some clues come only in pairs.
            ([], 1) => {
                let cell = self.near(&[cell]);
                let (other, second) = (
                    self.spots.at(spot.layer, cell, &mut self.random)?,
                    self.spots.any_clue(spot.layer, &mut self.random),
                );
                let (board, second) = (
                    self.with(board, spot, &[clue], None)?,
                    if self.random.random() { clue } else { second },
                );
                self.with(&board, other, &[second], None)
            }
            ([_, ..], 2) => self.with(board, spot, &[], None),
            (&[Clue::Number(number)], 3) => {
                let next = Clue::Number(if self.random.random() {
                    number + 1
                } else {
                    number.checked_sub(1)?
                });
                self.with(board, spot, &[next], None)
                    .filter(|_| self.spots.layers[spot.layer].1.contains(&next))
            }
            _ => self.with(board, spot, &[clue], None).filter(|_| present != [clue]),
        }
    }

    /// A clue that is off by a little or, where there is none to be had, a cell in the wrong room.
    pub(super) fn slip(&mut self, board: &Board) -> Option<(Board, String)> {
        let clued =
            self.spots.all().into_iter().filter(|&spot| !self.spots.get(board, spot).is_empty());
        let Some(spot) = clued.choose(&mut self.random).filter(|_| self.random.random_ratio(3, 4))
        else {
            let cell = self.near(&[]);
            return Some((
                self.any_change(board, cell)?,
                format!("the board was changed at or beside {cell}"),
            ));
        };
        let (mut board, old) = (board.clone(), self.spots.get(board, spot));
        let choices = &self.spots.layers[spot.layer].1;
        let at = choices.iter().position(|own| *own == old[0])?;
        let new = *choices.get(if self.random.random() { at + 1 } else { at.checked_sub(1)? })?;
        self.spots.set(&mut board, spot, &[&[new], &old[1..]].concat());
        Some((
            board,
            format!("the {} {} became {}", old[0], self.spots.in_words(spot), words::a(new)),
        ))
    }
}
