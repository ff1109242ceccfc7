//! The sums as linear equations, solved without elimination.
//!
//! The equations' matrix is that of the graph in [`crate::blocks`]. So the cells outside a spanning
//! forest are free, and a cell of the forest is fixed by the sums of the subtree below it and the
//! free cells that lead out of that subtree, each with the coefficient 1 or −1.

use itertools::Itertools;
use pencilsat_puzzle::analysis::{Analysis, Block, Expression};
use pencilsat_puzzle::constraints::digit_sets::Digits;
use pencilsat_puzzle::deduction::Agenda;

use crate::blocks::{Forest, Joint, sign};
use crate::board::Kakuro;
use crate::totals::Totals;

/// A cell's value as a constant and multiples of free cells.
#[derive(Clone, Default)]
struct Linear {
    constant: i64,
    terms: Vec<(i64, usize)>,
}

pub fn analyse(puzzle: &Kakuro) -> Analysis {
    let forest = Forest::new(puzzle, |cell| puzzle.givens[cell]);
    let open = (0..puzzle.places.len()).filter(|&cell| forest.open[cell]).collect_vec();
    let (free, values) = solve(puzzle, &forest, &open);
    let ranges = ranges(puzzle, &open, &values);
    let joints = forest.joints();

    let unbalanced =
        joints.iter().find(|joint| joint.cells.is_empty() && joint.sum != 0).map(|joint| {
            let (run, gap) = (puzzle.name(&puzzle.runs[joint.run]), joint.sum.abs());
            format!("in the block with {run}, the sums across and the sums down differ by {gap}")
        });
    let given_total = |run| {
        puzzle
            .cells(run)
            .iter()
            .map(|&cell| puzzle.givens[cell].map(usize::from))
            .sum::<Option<usize>>()
    };
    let wrong = puzzle
        .runs
        .iter()
        .find(|run| given_total(run).zip(run.sum).is_some_and(|(total, sum)| total != sum));
    let squeezed = (0..ranges.len()).find(|&cell| ranges[cell].0 > ranges[cell].1);
    let conflict = unbalanced
        .or(wrong.map(|run| format!("the given digits do not make {}", puzzle.name(run))))
        .or(squeezed.map(|cell| format!("no digit from 1 to 9 is left for {}", puzzle.cell(cell))))
        .or_else(|| {
            let digits = puzzle.givens.iter().map(|given| given.map_or(Digits::ALL, Digits::only));
            Totals::new(puzzle).conflict(&digits.collect_vec()).map(|(text, _)| text)
        });

    let expression = |&cell: &usize| Expression {
        cell: puzzle.cell(cell),
        constant: values[cell].constant,
        terms: values[cell]
            .terms
            .iter()
            .map(|&(factor, free)| (factor, puzzle.cell(free)))
            .collect(),
        range: ranges[cell].0..=ranges[cell].1,
    };
    Analysis {
        unknowns: open.len(),
        equations: puzzle.runs.iter().filter(|run| run.sum.is_some()).count(),
        free: free.iter().map(|&cell| puzzle.cell(cell)).collect(),
        expressions: open.iter().map(expression).collect(),
        blocks: blocks(puzzle, &forest, &joints),
        conflict,
    }
}

/// The free cells, and every cell in terms of them.
fn solve(puzzle: &Kakuro, forest: &Forest, open: &[usize]) -> (Vec<usize>, Vec<Linear>) {
    let (mut values, mut in_tree) =
        (vec![Linear::default(); puzzle.places.len()], vec![false; puzzle.places.len()]);
    for &vertex in &forest.order {
        if let Some((cell, _)) = forest.vertices[vertex].parent {
            values[cell].constant = sign(puzzle.runs[vertex].way) * forest.vertices[vertex].balance;
            in_tree[cell] = true;
        }
    }
    let free = open.iter().copied().filter(|&cell| !in_tree[cell]).collect_vec();
    for &cell in &free {
        values[cell].terms.push((1, cell));
        // It leads out of each subtree on the way from its lower end up to its upper end.
        let [across, down] = forest.ends(cell);
        let (mut vertex, upper, way) =
            if forest.is_below(across, down) { (across, down, 1) } else { (down, across, -1) };
        while let Some((edge, parent)) = forest.vertices[vertex].parent.filter(|_| vertex != upper)
        {
            values[edge].terms.push((-way * sign(puzzle.runs[vertex].way), cell));
            vertex = parent;
        }
    }
    (free, values)
}

/// Each cell's least and greatest value, by propagating bounds through the runs and the expressions.
fn ranges(puzzle: &Kakuro, open: &[usize], values: &[Linear]) -> Vec<(i64, i64)> {
    // Each of these comes to 0.
    let runs = puzzle.runs.iter().filter_map(|run| {
        Some(Linear {
            constant: -(run.sum? as i64),
            terms: puzzle.cells(run).iter().map(|&cell| (1, cell)).collect(),
        })
    });
    let bound = open.iter().filter(|&&cell| values[cell].terms != [(1, cell)]);
    let expressions = bound.map(|&cell| Linear {
        terms: [&values[cell].terms[..], &[(-1, cell)]].concat(),
        ..values[cell]
    });
    let equations = runs.chain(expressions).collect_vec();

    let mut ranges = puzzle
        .givens
        .iter()
        .map(|given| given.map_or((1, 9), |digit| (digit.into(), digit.into())))
        .collect_vec();
    let (mut users, mut agenda) = (vec![Vec::new(); values.len()], Agenda::full(equations.len()));
    for (index, equation) in equations.iter().enumerate() {
        equation.terms.iter().for_each(|&(_, cell)| users[cell].push(index));
    }
    let scaled =
        |factor: i64, (low, high): (i64, i64)| if factor > 0 { (low, high) } else { (-high, -low) };
    while let Some(index) = agenda.pop() {
        let Linear { constant, terms } = &equations[index];
        let parts = terms.iter().map(|&(factor, cell)| scaled(factor, ranges[cell])).collect_vec();
        let (low, high) =
            parts.iter().fold((*constant, *constant), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        for (&(factor, cell), part) in terms.iter().zip(parts) {
            let allowed = scaled(factor, (part.0.max(part.1 - high), part.1.min(part.0 - low)));
            if std::mem::replace(&mut ranges[cell], allowed) != allowed {
                users[cell].iter().for_each(|&user| agenda.push(user));
            }
            if allowed.0 > allowed.1 {
                return ranges;
            }
        }
    }
    ranges
}

/// Of the two sides of a cut, the smaller is listed. A board in one piece is not.
fn blocks(puzzle: &Kakuro, forest: &Forest, joints: &[Joint]) -> Vec<Block> {
    let open_cells = |top: usize| {
        let runs = forest.subtree(top).iter().filter_map(|&vertex| puzzle.runs.get(vertex));
        runs.flat_map(|run| puzzle.cells(run))
            .copied()
            .filter(|&cell| forest.open[cell])
            .sorted()
            .dedup()
            .collect_vec()
    };
    let (total, mut piece, mut blocks) =
        (forest.open.iter().filter(|&&open| open).count(), Vec::new(), Vec::new());
    for (index, joint) in joints.iter().enumerate() {
        let Some(top) = joint.subtree else { continue };
        let (mut cells, mut joint, mut sum) = (open_cells(top), joint.cells.clone(), joint.sum);
        if joint.is_empty() {
            piece.clone_from(&cells);
        } else if 2 * cells.len() > piece.len() && !piece.is_empty() {
            let rest = &joints[index + 1];
            cells =
                piece.iter().copied().filter(|cell| cells.binary_search(cell).is_err()).collect();
            joint = rest.cells.iter().copied().filter(|&cell| forest.open[cell]).collect();
            sum = rest.sum
                - rest
                    .cells
                    .iter()
                    .filter_map(|&cell| puzzle.givens[cell])
                    .map(i64::from)
                    .sum::<i64>();
        }
        if cells.len() < total {
            let places =
                |cells: Vec<usize>| cells.into_iter().map(|cell| puzzle.cell(cell)).collect();
            blocks.push(Block { cells: places(cells), joint: places(joint), sum });
        }
    }
    // A single cell is the joint of both its runs.
    blocks.sort_by_key(|block| (block.joint.clone(), block.cells.len()));
    blocks.dedup_by(|a, b| !a.joint.is_empty() && a.joint == b.joint);
    blocks
}
