//! Making Tents: a tent and its tree wherever they still fit, and the count of every line.

use itertools::Itertools;
use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, ClueAt, Grid, Margins, Shape, Value};
use rand::prelude::*;

use super::{TENTS, TREE};
use crate::shared::drafts::shuffled;

pub static GENERATOR: Generator = Generator {
    genre: &TENTS,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Advanced,
    guessing: Guessing::Never,
    start: |shape, random, deadline| {
        check_clock(deadline)?;
        let mut sketch =
            Sketch { tree_of: Grid::filled(shape, None), trees: Grid::filled(shape, Clue::Empty) };
        sketch.pitch(random);
        Ok(Box::new(sketch))
    },
};

#[derive(Clone)]
struct Sketch {
    /// For each tent, its tree.
    tree_of: Grid<Option<Cell>>,
    trees: Grid<Clue>,
}

impl Sketch {
    fn pitch(&mut self, random: &mut Random) {
        let shape = self.trees.shape();
        for cell in shuffled(shape.cells(), random) {
            if self.trees[cell].is_empty()
                && shape.touching(cell).chain([cell]).all(|next| self.tree_of[next].is_none())
                && let Some(tree) = shape
                    .neighbours(cell)
                    .filter(|&next| self.trees[next].is_empty())
                    .choose(random)
            {
                (self.tree_of[cell], self.trees[tree]) = (Some(tree), Clue::Symbol(TREE));
            }
        }
    }
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        let count = |line: Vec<Cell>| {
            vec![line.iter().filter_map(|&cell| self.tree_of[cell]).count().into()]
        };
        let mut rows = self.trees.shape().lines().map(count).collect_vec();
        let columns = rows.split_off(self.trees.shape().rows);
        Board { margins: Some(Margins::new(rows, columns)), ..Board::new(self.trees.clone()) }
    }

    fn answer(&self) -> Vec<Value> {
        self.tree_of.values().iter().map(|tree| tree.is_some().into()).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let mut revised = self.clone();
        for cell in self.trees.shape().touching(near).chain([near]) {
            revised.tree_of[cell]
                .take()
                .into_iter()
                .for_each(|tree| revised.trees[tree] = Clue::Empty);
        }
        revised.pitch(random);
        Some(Box::new(revised))
    }

    /// Two rows trade a tent, so that the counts still add up to the trees.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let (mut board, (from, to)) =
            (self.board(), shuffled(0..self.trees.shape().rows, random).into_iter().next_tuple()?);
        for (row, step) in [(from, -1), (to, 1)] {
            board.set(
                ClueAt::Row(row),
                board.get(ClueAt::Row(row)).number()?.checked_add_signed(step)?.into(),
            );
        }
        Some((
            board,
            format!(
                "the count of row {} lost one, and that of row {} gained one",
                from + 1,
                to + 1
            ),
        ))
    }
}
