//! Which cells of the answer a broken rule has read: itself, in the conditions around it, or through its variables.

use std::collections::HashSet;
use std::ops::Range;

use pencilsat_board::{Cell, Shape};

use super::Machine;
use crate::fault::Outcome;
use crate::tree::Statement;

#[derive(Clone, Copy)]
enum Read {
    Cell(Cell),
    Group(usize),
}

pub struct Reads {
    /// What the present statement, and the conditions and calls around it, have read.
    log: Vec<Read>,
    groups: Vec<Vec<Read>>,
    /// The group that went into each variable's value.
    of_variable: Vec<Option<usize>>,
    /// Entries that were made or gone through, and that the budget has not yet been charged for.
    unpaid: usize,
}

impl Reads {
    pub fn new(variables: usize) -> Reads {
        Reads { log: Vec::new(), groups: Vec::new(), of_variable: vec![None; variables], unpaid: 0 }
    }

    pub fn cells(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let before = self.log.len();
        self.log.extend(cells.into_iter().map(Read::Cell));
        self.unpaid += self.log.len() - before;
    }

    pub fn variable(&mut self, variable: usize) {
        self.log.extend(self.of_variable[variable].map(Read::Group));
    }

    /// Gives a variable what has been read in this part of the log.
    pub fn assign(&mut self, variable: usize, part: Range<usize>) {
        self.unpaid += part.len();
        self.of_variable[variable] = (!part.is_empty()).then(|| {
            self.groups.push(self.log[part].to_vec());
            self.groups.len() - 1
        });
    }

    /// Makes one entry of all that has been read from `since` on, so that it is quick to pass on.
    fn summarise(&mut self, since: usize) {
        if self.log.len() > since + 1 {
            self.groups.push(self.log.split_off(since));
            self.log.push(Read::Group(self.groups.len() - 1));
        }
    }

    /// An area reads only its own cells and those around it, however its list was made.
    pub fn replace(&mut self, since: usize, start: Cell, area: &[Cell], shape: Shape) {
        self.log.truncate(since);
        self.cells(area.iter().flat_map(|&cell| shape.neighbours(cell)).chain([start]));
    }

    pub fn all(&mut self) -> Vec<Cell> {
        let (mut rest, mut seen, mut cells) = (self.log.clone(), HashSet::new(), Vec::new());
        while let Some(read) = rest.pop() {
            self.unpaid += 1;
            match read {
                Read::Cell(cell) => cells.push(cell),
                Read::Group(group) if seen.insert(group) => rest.extend(&self.groups[group]),
                Read::Group(_) => {}
            }
        }
        cells
    }
}

/// Whether a statement may leave the loop or the function that it is in.
fn may_jump(statement: &Statement, breaks_count: bool) -> bool {
    match statement {
        Statement::Return(_) => true,
        Statement::Break | Statement::Continue => breaks_count,
        Statement::If(_, branches, _) => {
            branches.iter().flatten().any(|own| may_jump(own, breaks_count))
        }
        Statement::For(.., body) => body.iter().any(|own| may_jump(own, false)),
        _ => false,
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn pay_for_reads(&mut self) -> Outcome<()> {
        let unpaid = self.reads.as_mut().map_or(0, |reads| std::mem::take(&mut reads.unpaid));
        self.allocate(unpaid * size_of::<Read>())
    }

    #[inline]
    pub(super) fn reads_so_far(&self) -> usize {
        self.reads.as_ref().map_or(0, |reads| reads.log.len())
    }

    /// What has been read from `since` on, in one entry.
    #[inline]
    pub(super) fn reads_since(&mut self, since: usize) -> Range<usize> {
        self.reads.iter_mut().for_each(|reads| reads.summarise(since));
        since..self.reads_so_far()
    }

    /// Forgets what some statements have read, unless that has decided whether the code after them runs.
    #[inline]
    pub(super) fn forget_reads(
        &mut self,
        since: usize,
        statements: &[Statement],
        breaks_count: bool,
    ) {
        match &mut self.reads {
            Some(reads) if statements.iter().any(|own| may_jump(own, breaks_count)) => {
                reads.summarise(since)
            }
            Some(reads) => reads.log.truncate(since),
            None => {}
        }
    }
}
