//! How many answers there are, and how many have a mine in each cell, without listing them.
//!
//! The open cells beside numbers fall into fronts, which share no number. A front is walked cell by cell. The state is what its
//! half-met numbers still need, and each state counts its ways by the mines that they use. The f cells beside no number take
//! the m mines that are left in C(f, m) ways. A second walk, backwards, counts the ways to finish from each state. A cell's
//! answers with a mine are then the ways to it times the ways on from it.

use std::collections::HashMap;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, Stop, check_clock};
use pencilsat_puzzle::chances::{BigUint, Chances};
use pencilsat_puzzle::{Board, Shape, Value};

use crate::shared::marks::{self, MARKED};

/// The counts of one board may take about this many bytes.
const MAX_BYTES: usize = 1 << 30;

/// Counts by the number of mines used, from `least` on.
#[derive(Clone, Default)]
struct ByMines {
    least: usize,
    ways: Vec<BigUint>,
}

impl ByMines {
    fn one() -> ByMines {
        ByMines { least: 0, ways: vec![1u8.into()] }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &BigUint)> {
        (self.least..).zip(&self.ways).filter(|(_, ways)| **ways != BigUint::ZERO)
    }

    fn get(&self, mines: usize) -> Option<&BigUint> {
        self.ways.get(mines.checked_sub(self.least)?)
    }

    fn add(&mut self, mines: usize, ways: &BigUint) {
        if self.ways.is_empty() || mines < self.least {
            let gap = if self.ways.is_empty() { 0 } else { self.least - mines };
            self.ways.splice(..0, vec![BigUint::ZERO; gap]);
            self.least = mines;
        }
        self.ways.resize(self.ways.len().max(mines - self.least + 1), BigUint::ZERO);
        self.ways[mines - self.least] += ways;
    }

    /// The ways to finish in all, if `more` mines are used before it goes `on`.
    fn finished(&self, more: usize, on: &ByMines) -> BigUint {
        self.iter().filter_map(|(mines, ways)| Some(ways * on.get(mines + more)?)).sum()
    }

    /// For each number of mines in this, the ways to go on with the `other` and then finish.
    fn completions(&self, other: &ByMines, on: &ByMines) -> ByMines {
        ByMines {
            least: self.least,
            ways: (self.least..)
                .take(self.ways.len())
                .map(|mines| other.finished(mines, on))
                .collect(),
        }
    }
}

/// A state of a walk: the ways to it, and the states after a safe cell and after a mine.
type Node = (ByMines, [Option<usize>; 2]);

struct Field<'a> {
    values: Vec<Option<Value>>,
    /// For each number, its open cells and the mines that it needs among them.
    numbers: Vec<(Vec<usize>, usize)>,
    numbers_at: Vec<Vec<usize>>,
    /// The mines that are left, and what a mine counts for. Without a total, both are 0.
    left: usize,
    weight: usize,
    bytes: usize,
    deadline: &'a Deadline,
}

pub fn count(board: &Board, filled: &[Option<Value>], deadline: &Deadline) -> Emitted<Chances> {
    let mut marked = vec![BigUint::ZERO; filled.len()];
    let Some(mut field) = Field::new(board, filled, deadline) else {
        return Ok(Chances { answers: BigUint::ZERO, marked });
    };
    // Each cell gets a count of up to a bit for each open one.
    let open = field.values.iter().filter(|value| value.is_none()).count();
    field.spend(filled.len().saturating_mul(open / 8))?;
    let (mut walks, mut before) = (Vec::new(), ByMines::one());
    for front in field.fronts() {
        let layers = field.walk(&front)?;
        let (own, mut after) = (
            layers[front.len()].first().map(|node| node.0.clone()).unwrap_or_default(),
            ByMines::default(),
        );
        for ((a, first), (b, second)) in before
            .iter()
            .cartesian_product(own.iter().collect_vec())
            .filter(|((a, _), (b, _))| a + b <= field.left)
        {
            after.add(a + b, &(first * second));
        }
        field.spend(size(&after))?;
        walks.push((front, layers, own, std::mem::replace(&mut before, after)));
    }
    let free = (0..filled.len())
        .filter(|&cell| field.values[cell].is_none() && field.numbers_at[cell].is_empty())
        .collect_vec();
    let mut on = field.spread(free.len())?;
    let (answers, in_free) = (
        before.finished(0, &on),
        before.finished(field.weight, &field.spread(free.len().saturating_sub(1))?),
    );
    free.iter().for_each(|&cell| marked[cell] = in_free.clone());
    field
        .values
        .iter()
        .positions(|&value| value == Some(MARKED))
        .for_each(|cell| marked[cell] = answers.clone());
    for (front, layers, own, before) in walks.into_iter().rev() {
        let mut onward = vec![own.completions(&before, &on)];
        for (&cell, layer) in front.iter().zip(&layers).rev() {
            check_clock(deadline)?;
            let back = |(ways, next): &Node| {
                marked[cell] += next[1]
                    .map(|next| ways.finished(field.weight, &onward[next]))
                    .unwrap_or_default();
                let finish = |mines: usize| {
                    (0..2)
                        .filter_map(|mine| onward[next[mine]?].get(mines + mine * field.weight))
                        .sum()
                };
                ByMines {
                    least: ways.least,
                    ways: (ways.least..).take(ways.ways.len()).map(finish).collect(),
                }
            };
            onward = layer.iter().map(back).collect();
        }
        on = before.completions(&own, &on);
    }
    Ok(Chances { answers, marked })
}

fn size(counts: &ByMines) -> usize {
    counts.ways.iter().map(|ways| 48 + ways.bits() as usize / 8).sum::<usize>() + 80
}

impl<'a> Field<'a> {
    /// Fills in what single numbers settle, which parts the fronts. There is none if that shows a fault.
    fn new(board: &Board, filled: &[Option<Value>], deadline: &'a Deadline) -> Option<Field<'a>> {
        let mut values = filled.to_vec();
        board.clues().try_for_each(|(cell, _)| {
            (values[board.shape().index(cell)].replace(0) != Some(MARKED)).then_some(())
        })?;
        let numbers = marks::counts(board, Shape::touching).map(|count| {
            (count.facts.iter().filter_map(|fact| fact.slot()).collect_vec(), count.count)
        });
        let (mut numbers, mut numbers_at) = (numbers.collect_vec(), vec![Vec::new(); values.len()]);
        numbers.iter().enumerate().for_each(|(index, (cells, _))| {
            cells.iter().for_each(|&cell| numbers_at[cell].push(index))
        });
        let mut due = (0..numbers.len()).collect_vec();
        while let Some(index) = due.pop() {
            let (cells, needed) = &mut numbers[index];
            *needed = needed
                .checked_sub(cells.iter().filter(|&&cell| values[cell] == Some(MARKED)).count())?;
            cells.retain(|&cell| values[cell].is_none());
            if cells.len().checked_sub(*needed)? == 0 || *needed == 0 {
                for cell in std::mem::take(cells) {
                    values[cell] = Some((*needed > 0).into());
                    due.extend(std::mem::take(&mut numbers_at[cell]));
                }
                *needed = 0;
            }
        }
        let found = values.iter().filter(|&&value| value == Some(MARKED)).count();
        let left = super::total(board).map_or(Some(0), |total| total.checked_sub(found))?;
        Some(Field {
            values,
            numbers,
            numbers_at,
            left,
            weight: board.parameter.is_some().into(),
            bytes: 0,
            deadline,
        })
    }

    fn spend(&mut self, bytes: usize) -> Emitted {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES { Err(Stop::TooLarge) } else { check_clock(self.deadline) }
    }

    /// The cells of each front, in an order that leaves few numbers half met: the next number is one that starts the fewest others.
    fn fronts(&self) -> Vec<Vec<usize>> {
        let (mut is_taken, mut is_started, mut fronts) =
            (vec![false; self.values.len()], vec![false; self.numbers.len()], Vec::new());
        for first in 0..self.numbers.len() {
            let (mut front, mut started) = (Vec::new(), vec![first]);
            loop {
                let open = |number: usize| {
                    self.numbers[number].0.iter().copied().filter(|&cell| !is_taken[cell])
                };
                started.retain(|&number| open(number).next().is_some());
                let starts = |&number: &usize| {
                    open(number)
                        .flat_map(|cell| &self.numbers_at[cell])
                        .filter(|&&other| !is_started[other])
                        .unique()
                        .count()
                };
                let Some(next) = started.iter().copied().min_by_key(starts) else { break };
                for cell in open(next).collect_vec() {
                    is_taken[cell] = true;
                    started.extend(
                        self.numbers_at[cell]
                            .iter()
                            .filter(|&&other| !std::mem::replace(&mut is_started[other], true)),
                    );
                    front.push(cell);
                }
            }
            fronts.extend((!front.is_empty()).then_some(front));
        }
        fronts
    }

    /// The states before each cell of a front, and the one after the last.
    fn walk(&mut self, front: &[usize]) -> Emitted<Vec<Vec<Node>>> {
        let (mut layers, mut states) =
            (vec![vec![(ByMines::one(), [None; 2])]], vec![Vec::<u8>::new()]);
        // The half-met numbers, each with its cells that are still to come.
        let mut half_met: Vec<(usize, usize)> = Vec::new();
        for (step, &cell) in front.iter().enumerate() {
            let own = &self.numbers_at[cell];
            let fresh = own
                .iter()
                .copied()
                .filter(|&number| half_met.iter().all(|&(other, _)| other != number))
                .collect_vec();
            half_met.extend(fresh.iter().map(|&number| (number, self.numbers[number].0.len())));
            half_met
                .iter_mut()
                .for_each(|(number, room)| *room -= usize::from(own.contains(number)));
            let after = |state: &[u8], mine: u8| {
                let needs = state
                    .iter()
                    .copied()
                    .chain(fresh.iter().map(|&number| self.numbers[number].1 as u8));
                let mut after = Vec::with_capacity(half_met.len());
                for (need, (number, room)) in needs.zip(&half_met) {
                    let need = need
                        .checked_sub(mine * u8::from(own.contains(number)))
                        .filter(|&need| usize::from(need) <= *room)?;
                    after.extend((*room > 0).then_some(need));
                }
                Some(after)
            };
            let (mut places, mut layer) = (HashMap::new(), Vec::<Node>::new());
            for (state, (ways, next)) in states.iter().zip(&mut layers[step]) {
                for (mine, state) in
                    (0..2).filter_map(|mine| Some((usize::from(mine), after(state, mine)?)))
                {
                    let place = *places.entry(state).or_insert(layer.len());
                    layer.resize(layer.len().max(place + 1), Node::default());
                    let used = ways.iter().map(|(mines, ways)| (mines + mine * self.weight, ways));
                    used.filter(|&(mines, _)| mines <= self.left)
                        .for_each(|(mines, ways)| layer[place].0.add(mines, ways));
                    next[mine] = Some(place);
                }
            }
            states = places
                .into_iter()
                .sorted_unstable_by_key(|&(_, place)| place)
                .map(|(state, _)| state)
                .collect();
            half_met.retain(|&(_, room)| room > 0);
            self.spend(layer.iter().map(|node| size(&node.0)).sum())?;
            layers.push(layer);
        }
        Ok(layers)
    }

    /// For each number of mines that the fronts use, the ways to put the rest in so many cells.
    fn spread(&mut self, cells: usize) -> Emitted<ByMines> {
        if self.weight == 0 {
            return Ok(ByMines { least: 0, ways: vec![BigUint::from(1u8) << cells] });
        }
        let mut ways = vec![BigUint::from(1u8)];
        for mines in 0..self.left.min(cells) {
            ways.push(&ways[mines] * (cells - mines) / (mines + 1));
            self.spend(ways[mines].bits() as usize / 8)?;
        }
        ways.reverse();
        Ok(ByMines { least: self.left.saturating_sub(cells), ways })
    }
}
